"""A piece's journey in words."""

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.language.numbers import abbreviated
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.formulas import Formula, formula_for, has_obstacles
from chalkgrid.solvers.kings.moves import CUSTOM
from chalkgrid.solvers.kings.paths import legs_of, ordered_sums, path_to
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.arrows import arrow
from chalkgrid.tabs.kings.words.counts import MAX_TERMS, READABLE_DIGITS
from chalkgrid.tabs.kings.words.puzzle import Puzzle, Terms

PIECE_NAMES = {
    "king2": tr_noop("King, two moves"),
    "king": tr_noop("King, three moves"),
    "rook": tr_noop("Rook"),
    "bishop": tr_noop("Bishop"),
    "queen": tr_noop("Queen"),
    "knight": tr_noop("Knight"),
    CUSTOM: tr_noop("Your own moves"),
}
_OBSTACLES = {
    "blocked": tr_noop("{square} is blocked, so no path can end there."),
    "behind": tr_noop("{square} is behind the start: these moves never lead there."),
    "above_diagonal": tr_noop("{square} is above the diagonal, where the piece may not go."),
    "start_blocked": tr_noop("The start, {start}, is blocked, so no path can begin."),
}
_LARGEST_READABLE_SIDE = 16


class JourneyPuzzle(Puzzle):
    asking = tr_noop("How many paths?")
    start_sentence = tr_noop("The piece starts on {square}: one path, with no moves.")
    sum_sentence = tr_noop("Add the squares one move behind: {sum}.")
    wave_sentence = tr_noop("Diagonal {number} adds only squares before it: {counts}.")
    path_sentence = tr_noop("Path {number} of {count} to {square}: {word}")
    question = tr_noop("How many paths lead to {square}?")
    wrong_sum = tr_noop("The last move comes from a framed square: add up their numbers.")
    wave_counter = tr_noop("diagonal {wave} of {last}")
    by_waves = tr_noop("A whole diagonal at each step")

    def __init__(self, journey: Journey) -> None:
        self._journey, self.stands_on_corner = journey, journey.goes_right_and_up
        if journey.fill == "rows":
            self.wave_counter = tr_noop("row {wave} of {last}")
            self.first_wave = journey.start.row

    def name(self, square: Square) -> str:
        return square.name(self._journey.columns)

    def values(self, square: Square) -> dict[str, object]:
        journey = self._journey
        return {
            "square": self.name(square),
            "start": self.name(journey.start),
            "target": self.name(journey.target),
            "piece": tr(PIECE_NAMES[journey.piece]),
        }

    def counted(self, count: int) -> str:
        if count >= 10**READABLE_DIGITS:
            return tr("{size} paths", size=abbreviated(count))
        return trn("{n} path", "{n} paths", count)

    def why_none(self, square: Square) -> str:
        values = self.values(square)
        if obstacle := self._journey.obstacle(square):
            return tr(_OBSTACLES[obstacle], **values)
        if has_obstacles(self._journey, square):
            return tr("No moves of this piece get past the obstacles to {square}.", **values)
        return tr("No moves of this piece lead from {start} to {square}.", **values)

    def task(self) -> str:
        moves = " ".join(arrow(move) + ("…" if move.slides else "") for move in self._journey.moves)
        values = self.values(self._journey.target) | {"moves": moves}
        if self._journey.under_diagonal:
            return tr(
                "How many paths lead from {start} to {target} with the moves {moves}, "
                "never going above the diagonal?",
                **values,
            )
        return tr("How many paths lead from {start} to {target} with the moves {moves}?", **values)

    def full_task(self) -> str:
        journey, parts = self._journey, [self.task()]
        if journey.slides:
            parts.append(tr("A move with “…” goes any distance."))
        if any(move.length > 1 for move in journey.moves):
            parts.append(tr("A move in brackets is one jump."))
        if journey.blocks:
            parts.append(tr("Crossed cells are blocked."))
        if journey.walls:
            parts.append(tr("Thick lines are walls."))
        return " ".join(parts)

    def hint(self) -> str:
        if max(self._journey.columns, self._journey.rows) > _LARGEST_READABLE_SIDE:
            return tr(
                "Space counts. The wheel or a pinch zooms in on the numbers; a click explains one."
            )
        return tr("Space counts. Drag the piece or the flag; a right click blocks a square.")

    def subject(self) -> str:
        return tr("{piece}: from {start} to {target}", **self.values(self._journey.target))

    def spelled(
        self, state: KingsState, square: Square, rank: int, most: int | None = None
    ) -> list[str]:
        """A path as a word of arrows, where a slide carries its length; then its ordered sums."""
        legs = legs_of(self._journey, path_to(state.board, state.tables.counts, square, rank))
        word = [
            arrow(leg.move) + (str(leg.times) if leg.move.slides else "") for leg in legs[:most]
        ]
        if len(word) < len(legs):
            return [" ".join([*word, "…"])]
        sums = ordered_sums(self._journey, legs).items()
        lines = (
            f"{arrow(move)} {sum(parts)} = {' + '.join(map(str, parts))}" for move, parts in sums
        )
        return [" ".join(word) or tr("no moves at all"), *lines]

    def is_routine(self, count: int, terms: Terms) -> bool:
        return count == 0 or (count == 1 and len(terms) <= 1)

    def function(self, square: Square) -> str:
        return f"F({square.column}, {square.row})"

    def formula(self, square: Square) -> Formula | None:
        return formula_for(self._journey, square)

    def terms(self, state: KingsState, square: Square) -> tuple[Terms, int]:
        """In the order of the moves."""
        terms, many = super().terms(state, square)
        if many > MAX_TERMS:
            assert isinstance(state.board, Chessboard)
            return terms[:3], sum(state.board.rays(square).values())

        def which_move(term: tuple[Square, int]) -> int:
            shift = square.column - term[0].column, square.row - term[0].row
            return next(i for i, move in enumerate(self._journey.moves) if move.times_in(*shift))

        return sorted(terms, key=which_move), many
