"""A pupil who goes through the course with real keys and clicks."""

from itertools import pairwise, product

from PySide6.QtWidgets import QWidget

from chalkgrid.questions.answer import Answer
from chalkgrid.solvers.circuit.editing.leads import is_part
from chalkgrid.solvers.circuit.parts import neighbour
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.window.learn.room import StepRoom
from tests.solvers.circuit.answers import solved
from tests.window.homework import Pupil


class Learner(Pupil):
    def __init__(self, driver):
        self.window = driver.window
        self.press(self.window.findChild(QWidget, "learn_button"))

    @property
    def practice(self):
        return self.solving.practice

    @property
    def question(self):
        return self.practice.session.question

    @property
    def is_won(self):
        return self.verdict == "Solved!"

    @property
    def live(self):
        """The tab under a circuit's board."""
        return self.solving.screen.body.editor.tab

    def catch_up(self):
        super().catch_up()
        if practice := getattr(self.solving, "practice", None):
            self.wait(lambda: practice.jobs.idle)

    def row_of(self, key):
        tree = self.find("course")
        for number, chapter in enumerate(self.solving.chapters):
            for at, step in enumerate(chapter.steps):
                if step.key == key:
                    return tree.topLevelItem(number).child(at)
        raise KeyError(key)

    def choose(self, key):
        """Click the step's chapter and the step on the map, and begin."""
        tree, item = self.find("course"), self.row_of(key)
        for row in (item.parent(), item):
            tree.scrollToItem(row)
            self.press(tree.viewport(), tree.visualItemRect(row).center())
        self.push("begin_step")
        return self

    def watch(self):
        while not self.practice.is_at_task:
            if self.window.findChild(StepRoom).body.glide.running:
                self.push("learn_next")
            assert self.text("stage_note")
            self.push("learn_next")
        return self

    def solve(self):
        getattr(self, f"_solve_{self.question.kind}")(self.question)

    def _solve_numbers(self, question):
        if question.unknowns[0].choices:
            for at, each in enumerate(question.unknowns):
                self.push(f"answer_{at}_choice_{each.value}")
        else:
            self.answer(*(each.written for each in question.unknowns))
        self.push("learn_next")

    def _solve_steps(self, question):
        while asked := self.practice.session.asked:
            if (step := asked.question).kind == "numbers":
                self.reply(step.unknowns[0].written or step.unknowns[0].value)
                continue
            choices = [Answer(choice=at) for at in range(len(step.choices))]
            cells = product(*map(range, question.shape)) if step.clicked else ()
            tries = [*choices, *(Answer(cells=(cell,)) for cell in cells)]
            right = next(each for each in tries if step.judge(each).is_right)
            self.click(right.cells[0]) if right.cells else self.push(f"task_choice_{right.choice}")

    def _solve_cells(self, question):
        if question.about.tab == "path":
            for step in pairwise(question.best.cells):
                self.drag(*step)
            return
        for square in set(question.solutions[0]) - question.problem.pins:
            self.click(square.cell(question.problem.size))

    def _solve_table(self, question):
        if question.needs_formulas:
            self._type_formulas(question)
            return
        given = self.practice.session.read().table_numbers
        for cell in question.convention.cells:
            if cell not in given:
                self.click(cell)
                self.type(f"{question.convention.expected[cell]:g}")
                self.keys("Return")

    def _type_formulas(self, question):
        """Each cell adds its price to the best of those that lead to it."""
        problem, best = question.about.problem, "MAX" if question.about.problem.maximize else "MIN"
        top = problem.board.rows + 2
        for row, column in question.convention.cells:
            sources = (each.cell for each in question.convention.sources((row, column)))
            ways = [cell_name((top + r, c)) for r, c in sources]
            price = cell_name((row, column))
            self.click((row, column))
            self.type(f"={price}+{best}({','.join(ways)})" if ways else f"={price}")
            self.keys("Return")

    def _solve_circuit(self, question):
        key = question.puzzle.key
        build(self, solved(key), lambda: self.live.problem)
        if key == "slider":
            self.enter((0, 2), "25%")
        if key == "led":
            self.board.select((1, 6))
            self.keys("F")
        for cell, part in question.puzzle.start.items():
            if not self.is_won and part.kind in ("switch", "changeover"):
                self.click(cell)
            if not self.is_won and part.kind == "photoresistor":
                self.enter(cell, "1")

    def enter(self, cell, text):
        self.board.select(cell)
        self.board.setFocus()
        self.keys("F2")
        self.type(text)
        self.keys("Return")


def build(driver, answer, present):
    """Put the answer's parts down from the stock, and then drag each of its wires."""
    start, stock = present().parts, answer.puzzle.stock
    for cell, part in answer.parts.items():
        if is_part(answer, cell) and (cell not in start or start[cell].fault):
            number = next(
                number
                for number, each in enumerate(stock)
                if each.part.kind == part.kind and (each.any_value or each.part.ohms == part.ohms)
            )
            driver.press(driver.find(f"tool_stock_{number}"))
            driver.click(cell)
            if stock[number].any_value:
                driver.enter(cell, str(part.ohms))
    driver.press(driver.find("tool_wire"))
    for cell, part in answer.parts.items():
        for side in part.sides:
            if cell not in present().parts or not present().is_linked(cell, side):
                # A part's body would move it, so the drag starts at its end.
                there = neighbour(cell, side)
                driver.drag([a + 0.44 * (b - a) for a, b in zip(cell, there, strict=True)], there)
