"""What every topic's mouse and keyboard start from."""

from collections.abc import Iterable
from functools import partial
from typing import Generic

from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtGui import QGuiApplication

from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.shared.run import Report, S
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.view import V
from chalkgrid.widgets.board.input import Block, BoardInput

_MAX_QUICK_CELLS = 1000


class TabInput(BoardInput, Generic[P, V, S]):
    def __init__(self, tab: Tab[P, V, S]) -> None:
        self.tab = tab

    def lines_of(self, block: Block) -> Iterable[str]:
        """The rows that Copy takes. They are read off the GUI thread."""
        text, state = self.tab.picture.cell_text, self.tab.moment.state
        return ("\t".join(text(state, (r, c)) for c in block.columns) for r in block.rows)

    def copy(self, block: Block) -> None:
        work = partial(_joined, self.lines_of(block), len(block.rows))
        is_long = len(block.rows) * len(block.columns) > _MAX_QUICK_CELLS
        # It outlives the problem, which Cut changes at once.
        self.tab.jobs.do(tr("Copying"), work, _to_clipboard, is_long, span=Span.WINDOW)


def _joined(lines: Iterable[str], count: int, report: Report) -> QByteArray:
    """Built a row at a time, because handing Qt one long string would stall the window."""
    rows: list[bytes] = []
    for done, line in enumerate(lines):
        report(done / count)
        rows.append((("\n" if done > 0 else "") + line).encode())
    text = QByteArray()
    text.reserve(sum(map(len, rows)))
    for row in rows:
        report(1)
        text.append(row)
    return text


def _to_clipboard(text: QByteArray) -> None:
    data = QMimeData()
    data.setData("text/plain", text)
    QGuiApplication.clipboard().setMimeData(data)
