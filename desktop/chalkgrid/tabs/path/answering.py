"""The boards of Cheapest Path's own tasks: drawing a route, and working in a spreadsheet."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.reading import digest
from chalkgrid.files.saving import save_bytes
from chalkgrid.files.tables.writing import price_cell, write_workbook
from chalkgrid.language import locale, tr
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import NumberQuestion, Question
from chalkgrid.questions.verdict import Verdict
from chalkgrid.solvers.path.costs import route_along
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import Cell, Report
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.frame.answering import boards
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Display, DrawnBoard, Pad
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.tabs.path.file_format import FORMAT
from chalkgrid.tabs.path.marking import judge_workbook
from chalkgrid.tabs.path.questions import RouteQuestion
from chalkgrid.tabs.path.route_input import RouteInput
from chalkgrid.tabs.path.view import route_settings
from chalkgrid.tabs.path.words.own_route import written_sum
from chalkgrid.widgets.board.input import Block, BoardInput
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import Flow
from chalkgrid.widgets.saving import documents_folder

_MIN_SHEET_CELLS = 37
"""A smaller board is quicker by hand."""


class RouteBoard(DrawnBoard[RouteQuestion]):
    def display(self, answer: Answer) -> Display:
        problem, cells = self.question.problem, self.question.route(answer)
        view = replace(self.pupils_view, **route_settings(problem, cells))
        total = written_sum(problem, route_along(problem, cells))
        status = tr("Your route so far: {sum}.", sum=total) if len(cells) > 1 else ""
        return Display(self.topic.picture(problem, view), self.first_state, (), status)

    def input(self) -> BoardInput:
        def write(cells: list[Cell], gesture: object) -> None:
            self.pad.write(Answer(cells=tuple(cells)), gesture)

        question = self.question
        return RouteInput(question.problem.graph, lambda: question.route(self.pad.read()), write)


class TotalsBoard(DrawnBoard[NumberQuestion]):
    """Its numbers can be taken into the computer's own spreadsheet program."""

    def __init__(
        self, topic: AnyTopic, question: NumberQuestion, pad: Pad, parent: QWidget
    ) -> None:
        super().__init__(topic, question, pad, parent)
        name = digest(bytes(FORMAT.encode(question.about.problem)))[:6]
        self.workbook = documents_folder() / f"18-{name}.xlsx"
        self._said, buttons = Label(muted=True, wrap=True), QWidget()
        self._said.setObjectName("workbook_note")
        Flow(
            Button(tr("Open in a spreadsheet"), self._open, name="open_workbook"),
            Button(tr("Copy the board"), self._copy, name="copy_board"),
            parent=buttons,
        )
        self.beside = buttons, self._said

    def input(self) -> BoardInput:
        return _Copying(self._copy)

    def workbook_judge(self) -> Callable[[Path, Report], Verdict]:
        return partial(judge_workbook, self.problem)

    def _open(self) -> None:
        """A file that is there already may hold the pupil's work."""
        path = self.workbook
        try:
            if not os.path.exists(path):  # noqa: PTH110 - never raises
                save_bytes(path, write_workbook(self.problem.board, self.question.statement))
        except InputError as error:
            self._said.setText(str(error))
            return
        if QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self._said.setText(tr("The board is in {file}.", file=path))
        else:
            self._said.setText(tr("No program would open {file}. Open it yourself.", file=path))

    def _copy(self) -> None:
        board, data = self.problem.board, QMimeData()
        rows, columns = map(range, board.shape)
        texts = [[_plain(price_cell(board, (r, c))) for c in columns] for r in rows]
        data.setText("\n".join(map("\t".join, texts)))
        data.setHtml(_walled_table(board, texts))
        QGuiApplication.clipboard().setMimeData(data)
        self._said.setText(tr("The board is copied. Paste it into a spreadsheet."))


class _Copying(BoardInput):
    def __init__(self, copy: Callable[[], None]) -> None:
        self._copy = copy

    def copy(self, block: Block) -> None:
        self._copy()


def _plain(price: str | float) -> str:
    text = price if isinstance(price, str) else f"{price:.15g}"
    return text.replace(".", locale().decimal_sign)


def _walled_table(board: Board, texts: list[list[str]]) -> str:
    """Spreadsheets take borders from HTML, and text alone would lose the walls."""

    def cell(place: Cell, text: str) -> str:
        walls = {"right": WALL_RIGHT, "bottom": WALL_BELOW}
        sides = (side for side, wall in walls.items() if board.has(place, wall))
        style = "".join(f"border-{side}:3px solid #000;" for side in sides)
        return f'<td style="{style}">{text}</td>'

    rows = (
        "".join(cell((r, c), text) for c, text in enumerate(row)) for r, row in enumerate(texts)
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def answer_board(topic: AnyTopic, question: Question, pad: Pad, parent: QWidget) -> AnswerBoard:
    if isinstance(question, RouteQuestion):
        return RouteBoard(topic, question, pad, parent)
    if (
        isinstance(question, NumberQuestion)
        and question.about.problem.board.size >= _MIN_SHEET_CELLS
    ):
        return TotalsBoard(topic, question, pad, parent)
    return boards.answer_board(topic, question, pad, parent)
