"""A piece's journey in words."""

from collections.abc import Iterator

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.language.numbers import abbreviated
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.formulas import Formula, formula_for, has_obstacles
from chalkgrid.solvers.kings.moves import CUSTOM
from chalkgrid.solvers.kings.paths import legs_of, ordered_sums, path_to
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.tabs.frame.arrows import arrow
from chalkgrid.tabs.kings.words.puzzle import MAX_TERMS, READABLE_DIGITS, Puzzle, Terms

PIECE_NAMES = {
    "king2": tr_noop("King (right and up)"),
    "king": tr_noop("King (also diagonally)"),
    "rook": tr_noop("Rook"),
    "bishop": tr_noop("Bishop"),
    "queen": tr_noop("Queen"),
    "knight": tr_noop("Knight"),
    CUSTOM: tr_noop("Your own moves"),
}
_HOW_IT_MOVES = {
    "king2": tr_noop(
        "A king stands on {start}. In one move it goes one square to the right or one square up."
    ),
    "king": tr_noop(
        "A king stands on {start}. In one move it goes one square to the right, one "
        "square up, or one square diagonally up and to the right."
    ),
    "rook": tr_noop(
        "A rook stands on {start}. In one move it goes any distance to the right or any"
        " distance up."
    ),
    "bishop": tr_noop(
        "A bishop stands on {start}. In one move it goes any distance diagonally up and"
        " to the right."
    ),
    "queen": tr_noop(
        "A queen stands on {start}. In one move it goes any distance to the right, up, "
        "or diagonally up and to the right."
    ),
    "knight": tr_noop(
        "A knight stands on {start}. Each move is one jump: two squares to the right "
        "and one up, or one to the right and two up."
    ),
    CUSTOM: tr_noop("A piece stands on {start}. Each of its moves is one of these: {moves}."),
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
    sum_sentence = tr_noop("Add the numbers in the squares that lead here: {sum}.")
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
        journey = self._journey
        values = self.values(journey.target) | {"moves": "; ".join(map(_in_words, journey.moves))}
        size = {"columns": journey.columns, "rows": journey.rows}
        parts = [tr("A board has {columns} × {rows} squares.", **size)]
        if journey.columns > len(LETTERS):
            parts.append(tr("A square is named by its column and its row, from the bottom left."))
        parts += [tr(_HOW_IT_MOVES[journey.piece], **values), *_conditions(journey)]
        asked = tr(
            "How many different paths can the piece take from {start} to {target}?", **values
        )
        return " ".join([*parts, asked])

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


def _conditions(journey: Journey) -> Iterator[str]:
    """What else decides the answer. It names no obstacle's square, so it fits every variant."""
    if journey.blocks:
        yield tr("The piece may not stand on a crossed square.")
        if journey.slides:
            yield tr("It cannot slide through such a square either.")
        if any(move.length > 1 for move in journey.moves):
            yield tr("A jump may pass over such a square.")
    if journey.walls:
        yield tr("Thick lines are walls, which the piece cannot cross.")
        if any(move.right and move.up for move in journey.moves):
            yield tr(
                "A slanting move is allowed if at least one of the shortest ways to make it in "
                "horizontal and vertical steps crosses no wall."
            )
    if journey.under_diagonal:
        yield tr(
            "The piece may stand on the diagonal that rises to the right from its first "
            "square, but never above it."
        )
    if journey.slides:
        yield tr("Two paths are different if the piece stops on different squares.")


def _in_words(move: Move) -> str:
    right, up = abs(move.right), abs(move.up)
    if move.right > 0:
        across = trn("{n} square to the right", "{n} squares to the right", right)
    else:
        across = trn("{n} square to the left", "{n} squares to the left", right)
    if move.up > 0:
        along = trn("{n} square up", "{n} squares up", up)
    else:
        along = trn("{n} square down", "{n} squares down", up)
    words = across if right else along
    if right and up:
        words = tr("{across} and {along}", across=across, along=along)
    return tr("{move}, any number of times in one go", move=words) if move.slides else words
