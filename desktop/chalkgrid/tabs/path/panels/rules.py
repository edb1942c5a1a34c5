"""The task's own sentence, with a choice in each of its parts."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.path.formula import parse_formula
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import CORNERS, Place, Rules, parse_moves, parse_rule, write_moves
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.path import facts
from chalkgrid.tabs.path.actions import PathTab
from chalkgrid.tabs.path.panels.move_pad import MovePad
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words import results, rules
from chalkgrid.tabs.path.words.statement import statement
from chalkgrid.widgets.controls import Button, Check, Choice, Label, PhraseChoice, plain_tip
from chalkgrid.widgets.fields import ListField
from chalkgrid.widgets.layouts import Flow, column, row
from chalkgrid.widgets.readouts import FitLabel

_TYPED = "typed"
_READY_RUNS = range(1, 6)
Moves = tuple[Move, ...]


class RulesPanel(Panel[PathProblem, PathView, PathState]):
    stage_ems = 20

    def __init__(self, tab: PathTab) -> None:
        super().__init__(tab)
        self._asked: set[str] = set()
        """The rules whose field is open although a ready choice fits."""
        titles = {
            "start": tr("Start"),
            "finish": tr("Finish"),
            "through": tr("Compulsory cell"),
            "moves": tr("Moves"),
            "score": tr("What a step adds"),
            "forbid": tr("Forbidden steps"),
            "runs": tr("Number of runs"),
        }
        self._choices: dict[str, Choice[Any]] = {
            name: PhraseChoice(title, {}, partial(self._choose, name), f"rule_{name}")
            for name, title in titles.items()
        }
        examples = {
            "start": "C4",
            "finish": "C4",
            "through": "C4",
            "moves": "R D RD*",
            "score": "value // 2",
            "forbid": "value > 50",
            "runs": "6",
        }
        self._fields = {
            name: ListField(
                titles[name], f"typed_{name}", partial(self._take, name), self._refuse, ems
            )
            for name, ems in zip(titles, (4, 4, 4, 12, 22, 22, 3), strict=True)
        }
        sentence, self._moves = QWidget(), QWidget()
        flow = Flow(parent=sentence, gap_ems=0.3)
        for name, field in self._fields.items():
            field.setPlaceholderText(examples[name])
            flow.addWidget(self._choices[name])
            flow.addWidget(field)
        self._aim = PhraseChoice(tr("Route sought"), _translated(rules.AIMS), self._seek, "aim")
        flow.addWidget(self._aim)
        self._other_table = Button(
            "", lambda: self._edit(tab.problem.opposite()), name="other_table_button"
        )
        self._pad = MovePad(self._toggle)
        self._slides = Check(tr("Any distance"), self._slide, "rule_slides")
        self._fault, self._answers = Label(wrap=True), Label(wrap=True)
        self._fault.setObjectName("rule_fault")
        self._fault.setProperty("error", True)
        self._answers.setObjectName("rule_answers")
        self._advice = Label(muted=True, wrap=True)
        row(self._pad, (column(self._slides, None), 1), parent=self._moves).setSpacing(10)
        editing = QWidget()
        column(sentence, self._fault, self._moves, self._advice, parent=editing)
        self._statement = FitLabel(1.5, 4)
        self._statement.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._statement.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._statement.hide()
        parts = self.add_controls(editing), self._other_table, self._answers, (self._statement, 99)
        column(*parts, None, parent=self)
        self._fault.hide()

    def take_stage(self) -> None:
        """The class reads the rules as a paragraph, not as a form."""
        super().take_stage()
        self._answers.hide()
        self._statement.show()

    def refresh(self) -> None:
        tab = self.tab
        if self.is_stale(tab.view.cell_names):
            # The pad of moves stays until a ready choice is taken.
            self._asked &= {"moves"}
            self._fault.hide()
            self._show_rules()
        found = self._findings() if tab.player.at_end and not tab.masked else ""
        self._answers.setText(found)
        if self._statement.isVisibleTo(self):
            self._statement.show_text(statement(tab.problem, tab.view.names))

    def _show_rules(self) -> None:
        problem, name = self.tab.problem, self.tab.view.names
        chosen, forbid = problem.rules, problem.rules.forbid
        moves = dict.fromkeys([*_ready_moves(chosen), chosen.steps])
        parts: dict[str, tuple[Mapping[Any, str], Any, str, str]] = {
            "start": (
                _places(rules.STARTS, chosen.start, rules.start_phrase(chosen.start, name)),
                chosen.start,
                tr("From a cell…"),
                "",
            ),
            "finish": (
                _places(rules.FINISHES, problem.finish, rules.finish_phrase(problem.finish, name)),
                problem.finish,
                tr("to a cell…"),
                "",
            ),
            "through": (
                {"": tr("with no compulsory cell")}
                | ({chosen.through: rules.through_phrase(problem, name)} if chosen.through else {}),
                chosen.through or "",
                tr("through a cell…"),
                "",
            ),
            "runs": (
                {runs: rules.runs_phrase(runs) for runs in sorted({*_READY_RUNS, chosen.runs})},
                chosen.runs,
                tr("in more runs…"),
                "",
            ),
            "moves": (
                {each: rules.moves_phrase(each) for each in moves},
                chosen.steps,
                tr("with other moves…"),
                write_moves(chosen.steps),
            ),
            "score": (
                _translated(rules.SCORES),
                chosen.score.text,
                tr("collecting by a formula:"),
                chosen.score.text,
            ),
            "forbid": (
                _translated(rules.BANS),
                forbid.text if forbid else "",
                tr("never stepping where:"),
                forbid.text if forbid else "",
            ),
        }
        for rule, (items, value, other, text) in parts.items():
            is_typed = rule in self._asked or value not in items
            self._choices[rule].show_items({**items, _TYPED: other})
            self._choices[rule].show_value(_TYPED if is_typed else value)
            self._fields[rule].show_value(text)
            self._fields[rule].setVisible(is_typed)
        why_one_run = "" if chosen.runs > 1 else _why_one_run(chosen)
        self._choices["runs"].setEnabled(not why_one_run)
        self._choices["runs"].setToolTip(plain_tip(why_one_run))
        # A choice is left out where it could only be refused.
        self._choices["through"].setVisible(not chosen.go_round)
        self._aim.show_value((problem.exam, problem.maximize))
        self._choices["score"].setEnabled(problem.method is not Method.LEE)
        self._other_table.setVisible(problem.exam)
        self._other_table.setText(
            tr("Show the minima") if problem.maximize else tr("Show the maxima")
        )
        self._moves.setVisible("moves" in self._asked or chosen.steps not in _ready_moves(chosen))
        self._pad.show_moves(chosen.steps)
        self._slides.show_value(all(move.slides for move in chosen.steps))
        self._advice.setText(self._advised())

    def _advised(self) -> str:
        if not all(self._fields[rule].isHidden() for rule in ("score", "forbid")):
            return tr(
                "value is the cell entered, and previous the one left. right and down are the "
                "move; there are also row and column. Write as in Python."
            )
        if not self._fields["moves"].isHidden():
            return tr("Each word is a move: R right, L left, U up, D down. A star slides.")
        return tr("Drag the flags on the board, or press S or F. T marks a compulsory cell.")

    def _findings(self) -> str:
        problem, findings = self.tab.problem, self.tab.findings
        if problem.rules.go_round:
            return ""
        totals = findings.get(facts.totals(problem)) or []
        names = self.tab.view.names
        at_finishes = results.at_finishes(problem, totals, names) if len(totals) > 1 else ""
        return f"{results.all_routes(findings.get(facts.routes(problem)))}\n{at_finishes}".strip()

    def _choose(self, rule: str, value: Any) -> None:
        if value == _TYPED:
            self._asked.add(rule)
            self._show_rules()
            self._fields[rule].setFocus()
            self._fields[rule].selectAll()
            return
        self._asked.discard(rule)
        if rule == "start":
            self._attempt(partial(_from_start, self.tab.problem, value))
        elif rule in ("score", "forbid"):
            self._attempt(
                lambda: self.tab.problem.but(**{rule: parse_formula(value) if value else None})
            )
        else:
            self._attempt(lambda: self.tab.problem.but(**{rule: value or None}))

    def _seek(self, aim: tuple[bool, bool]) -> None:
        self._attempt(lambda: replace(self.tab.problem, exam=aim[0], maximize=aim[1]))

    def _take(self, rule: str, text: str) -> None:
        """An `InputError` goes to the field, which keeps the text."""
        problem = self.tab.problem
        value = (
            parse_rule(rule, text) if text.strip() or rule not in ("forbid", "through") else None
        )
        kept = {"finish": problem.finish, "moves": problem.rules.steps}
        self._edit(problem.but(**kept | {rule: value}))

    def _toggle(self, move: Move) -> None:
        moves = self.tab.problem.rules.steps
        others = tuple(each for each in moves if each.times(1) != move)
        added = move._replace(slides=self._slides.isChecked())
        self._set_moves(others if others != moves else (*moves, added))

    def _slide(self, slides: bool) -> None:
        self._set_moves(
            tuple(move._replace(slides=slides) for move in self.tab.problem.rules.steps)
        )

    def _set_moves(self, moves: Moves) -> None:
        self._asked.add("moves")
        ready = (each for each in _ready_moves(self.tab.problem.rules) if set(each) == set(moves))
        self._attempt(
            lambda: self.tab.problem.but(moves=parse_moves(write_moves(next(ready, moves))))
        )

    def _attempt(self, change: Callable[[], PathProblem]) -> None:
        try:
            self._edit(change())
        except InputError as error:
            self._show_rules()
            self._refuse(error)

    def _edit(self, problem: PathProblem) -> None:
        self._fault.hide()
        self.tab.edit(problem)
        self._show_rules()

    def _refuse(self, error: InputError) -> None:
        self._fault.setText(str(error))
        self._fault.show()


def _why_one_run(chosen: Rules) -> str:
    if chosen.go_round:
        return tr("Several runs need moves that cannot lead round in a circle.")
    if not isinstance(chosen.start, str) or chosen.start in CORNERS:
        return tr("Several runs need several starts: choose any corner cell, a row or a column.")
    return ""


def _translated(phrases: Mapping[Any, str]) -> dict[Any, str]:
    return {value: tr(phrase) for value, phrase in phrases.items()}


def _places(phrases: Mapping[str, str], present: Place, phrase: str) -> dict[Any, str]:
    return _translated(phrases) | {present: phrase}


def _ready_moves(chosen: Rules) -> list[Moves]:
    """The same kinds in the same order, from whichever side the route starts."""
    return [*chosen.ready_moves, rules.FOUR, rules.EIGHT]


def _from_start(problem: PathProblem, start: Place) -> PathProblem:
    """Ready moves turn with the start, and so does a finish that stood opposite."""
    before, after = problem.rules, replace(problem.rules, start=start)
    turned = dict(zip(_ready_moves(before)[::-1], _ready_moves(after)[::-1], strict=True))
    finish = after.opposite if problem.finish == before.opposite else problem.finish
    moves, runs = turned.get(before.steps, before.steps), 1 if start in CORNERS else before.runs
    return problem.but(start=start, finish=finish, moves=moves, runs=runs)
