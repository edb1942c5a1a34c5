"""Two tasks that turn the count round: paths through a square, and choosing the weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from chalkgrid.errors import InputError
from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import whole
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import MAX_CELLS, Answer
from chalkgrid.questions.question import (
    NumberQuestion,
    Unknown,
    UsualMistake,
    require_at_most,
)
from chalkgrid.questions.tasks import Brief
from chalkgrid.questions.verdict import (
    RIGHT,
    Highlight,
    ShownWork,
    Verdict,
    to_look_at,
    unfinished,
    wrong,
)
from chalkgrid.solvers.kings.counting import count_paths
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.kings.words.puzzles import puzzle_of

MASSES_IN_A_ROW = 8
_MAX_CHOSEN = 5
_LARGEST_TYPED = 10**30


def count_through(problem: KingsProblem, brief: Brief) -> NumberQuestion:
    require_at_most(problem.rows * problem.columns, MAX_CELLS)
    square = brief.settings.get("square")
    if not isinstance(problem, Journey) or square in (None, problem.start, problem.target):
        raise InputError("Click a square between the start and the target first.")
    every, there = count_paths(problem), count_paths(problem.with_target(square))
    through = every - count_paths(replace(problem, blocks=problem.blocks | {square}))
    if not 0 < through < _LARGEST_TYPED:
        raise InputError("Choose a square that some paths pass, on a smaller board.")
    onward, name, rows = through // there, square.name(problem.columns), problem.rows
    start, cell, target = (each.cell(rows) for each in (problem.start, square, problem.target))
    first, second = Highlight(start, "read", cell), Highlight(cell, "read", target)
    added = tr("Each way there goes with each way on, so the two counts are not added.")
    half = tr("That counts only one part of the path.")
    usual = [
        UsualMistake(there + onward, "product", added, [first, second]),
        UsualMistake(there, "left_out", half, [first]),
        UsualMistake(onward, "left_out", half, [second]),
        UsualMistake(every, "rule", tr("That is all the paths, also those that miss the square.")),
        UsualMistake(every - through, "opposite", tr("That many paths miss the square.")),
    ]
    advice = tr("Count the paths to {square}, and then the paths from it.", square=name)
    asked = tr("Count only the paths that pass through {square}.", square=name)
    about = ShownWork("kings", problem, {"square": square})
    return NumberQuestion(
        statement=f"{puzzle_of(problem).full_task()} {asked}",
        instruction=tr("Work it out, and type the answer."),
        highlights=[Highlight(cell, "current")],
        about=about,
        fixed={"square": None},
        unknowns=[Unknown(through, advice, tr("Number of paths"), whole(through), lambda: usual)],
        solution=ShownWork("kings", problem, {"square": square, "colouring": "through"}, END),
    )


@dataclass(frozen=True, kw_only=True)
class WeightsQuestion(NumberQuestion):
    """Any weights that balance every mass are right; the unknowns hold one such set."""

    problem: Weighing

    def ways(self, answer: Answer) -> dict[int, str]:
        """The masses that the weights typed so far can balance, each with a way: 9−3−1."""
        weights = sorted(self._weights(answer), reverse=True)
        ways: dict[int, str] = {}
        for signs in product((0, 1, -1)[: self.problem.pans + 1], repeat=len(weights)):
            terms = [sign * weight for sign, weight in zip(signs, weights, strict=True) if sign]
            written = "".join(f"{term:+}" for term in sorted(terms, reverse=True))
            ways.setdefault(sum(terms), written.removeprefix("+").replace("-", "−"))
        return {mass: way for mass, way in ways.items() if 1 <= mass <= self.problem.mass}

    def judge(self, answer: Answer) -> Verdict:
        said = "; ".join(number.text.strip() for number in answer.numbers)
        return self._verdict(answer)._replace(answer=said, shown=self.solution)

    def _verdict(self, answer: Answer) -> Verdict:
        if complaint := self.unreadable(answer):
            return to_look_at("damaged", complaint)
        ways, most = self.ways(answer), self.problem.mass
        missed = next((mass for mass in range(1, most + 1) if mass not in ways), None)
        if missed is None:
            return RIGHT
        if len(weights := self._weights(answer)) < len(self.unknowns):
            return unfinished(tr("Give every weight, as a whole number from 1."))
        why = tr("These weights cannot balance {mass} g.", mass=missed)
        if missed > sum(weights):
            why = tr(
                "{mass} is more than the weights together: {total}.",
                mass=missed,
                total=sum(weights),
            )
        return wrong("number", why, [Highlight(cell_of_mass(missed), "rejected")], told=why)

    def _weights(self, answer: Answer) -> Sequence[int]:
        values = (
            v for number in answer.numbers[: len(self.unknowns)] for v in number.readings()[:1]
        )
        return [int(value) for value in values if value >= 1 and value == int(value)]


def cell_of_mass(mass: int) -> Cell:
    return divmod(mass - 1, MASSES_IN_A_ROW)


def choose_weights(problem: KingsProblem, brief: Brief) -> WeightsQuestion:
    """Only the number of the teacher's weights matters, so the slide need not give the answer."""
    if not isinstance(problem, Weighing) or len(problem.weights) > _MAX_CHOSEN:
        raise InputError(
            "This task needs a weighing with at most {limit} weights.", limit=_MAX_CHOSEN
        )
    best = _best_weights(len(problem.weights), problem.pans)
    if not 1 <= problem.mass <= sum(best):
        raise InputError("So few weights balance every mass only up to {most}.", most=sum(best))
    asked = trn(
        "Choose {n} weight with which a balance can weigh every whole mass from 1 to {mass} g.",
        "Choose {n} weights with which a balance can weigh every whole mass from 1 to {mass} g.",
        len(best),
        mass=problem.mass,
    )
    pans = tr("Weights may be put on either pan, also beside the load.")
    if problem.pans == 1:
        pans = tr("Weights may be put only on the other pan.")
    return WeightsQuestion(
        statement=f"{asked} {pans}",
        instruction=tr("Type the weights in grams. The masses that they balance light up."),
        about=ShownWork("kings", problem, {}),
        problem=problem,
        unknowns=[
            Unknown(weight, "", tr("Weight {number}", number=number), str(weight))
            for number, weight in enumerate(best, 1)
        ],
        solution=ShownWork("kings", replace(problem, weights=best), {"path": 0}, END),
    )


def variant_to_choose(problem: KingsProblem, random: Random) -> KingsProblem:
    count, pans = random.randint(3, _MAX_CHOSEN), random.randint(1, 2)
    return Weighing((1,) * count, sum(_best_weights(count, pans)), pans)


def of_another_size(problem: KingsProblem, random: Random) -> KingsProblem:
    """It gets no obstacles, so a formula that held still holds."""
    if not isinstance(problem, Journey):
        return problem
    sides = problem.columns, problem.rows
    return problem.resized(*(max(2, side + random.randint(-2, 2)) for side in sides))


def _best_weights(count: int, pans: int) -> tuple[int, ...]:
    return tuple((pans + 1) ** power for power in range(count))
