"""The formulas so far, as they would stand on a blackboard."""

import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextEdit

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.methods.working import MethodState
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.formulas import THEN
from chalkgrid.tabs.circuit.words.steps import Teller
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.theme import theme

_MAX_MOVES = 200
_LONG_CLAUSE = 24
_FRACTION = re.compile(r"\([^()<]*\)/[^ <]+")


def _in_lines(text: str) -> str:
    """The numbers go under the letters, and each long clause on a line of its own."""
    clauses = text.split("; ")
    between = ";<br>" if max(map(len, clauses)) > _LONG_CLAUSE else "; "
    lines = between.join(clauses).replace(THEN, f"<br>{THEN.lstrip()}")
    return _FRACTION.sub(r"<nobr>\g<0></nobr>", lines)


class WorkingPanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self._html = ""
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setObjectName("working")
        self.text.setAccessibleName(tr("Working"))
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        column(self.text, parent=self)

    def refresh(self) -> None:
        state, colours = self.tab.moment.state, theme()
        teller = Teller(self.tab.problem)
        lines = []
        for move in state.moves[-_MAX_MOVES:] if isinstance(state, MethodState) else ():
            text = teller.line(move)
            lit = f"background:{colours.current.fill.name()};" if move is state.step else ""
            if text:
                lines.append(f'<p style="margin:5px 0;{lit}">{_in_lines(escape(text))}</p>')
        if self.tab.masked or not lines:
            waiting = "?" if self.tab.masked else tr("The formulas appear here, step by step.")
            lines = [f'<p style="color:{colours.muted.name()}">{escape(waiting)}</p>']
        if (html := "".join(lines)) != self._html:
            self._html = html
            self.text.setHtml(html)
            self.text.moveCursor(self.text.textCursor().MoveOperation.End)
