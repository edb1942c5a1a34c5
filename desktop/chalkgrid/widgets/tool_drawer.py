"""Every tool, in groups and with a search, in a drawer that opens from the rail."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.layouts import Flow, column, row, scrolling
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import text_width
from chalkgrid.widgets.tool_rail import RailTool, ToolButton

_WIDTH_EMS = 54


def _plain(text: str) -> str:
    return text.casefold().replace("ё", "е")


class ToolDrawer(QFrame):
    def __init__(
        self,
        groups: Mapping[str, Sequence[RailTool]],
        choose: Callable[[str], None],
        parent: QWidget,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._choose = choose
        self.setObjectName("drawer")
        self.setProperty("card", True)
        self.search = QLineEdit(placeholderText=tr("Search for a part"), maxLength=60)
        self.search.setObjectName("part_search")
        self.search.setAccessibleName(tr("Search for a part"))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._take_first)
        self._groups: dict[QWidget, list[tuple[RailTool, str, ToolButton]]] = {}
        self._titles: list[Label] = []
        for title, tools in groups.items():
            line, shelf = QWidget(), QWidget()
            self._groups[line] = [
                (tool, _plain(f"{tool.title} {tool.other_words} {title}"), self._button(tool))
                for tool in tools
            ]
            Flow(*(button for *_, button in self._groups[line]), parent=shelf, gap_ems=0.2)
            self._titles.append(Label(title, muted=True, wrap=True))
            row(self._titles[-1], (shelf, 1), parent=line)
        self._nothing = Label(tr("No part has such a name."), muted=True)
        self._shelves = QWidget()
        column(*self._groups, self._nothing, None, parent=self._shelves)
        column(self.search, (scrolling(self._shelves), 1), parent=self, margin=10)

    def open_at(self, corner: QPoint) -> None:
        """As large as it needs to be, inside the window. The corner is a global point."""
        self.search.clear()
        self._filter("")
        words = [word for title in self._titles for word in title.text().split()]
        for title in self._titles:
            title.setFixedWidth(round(em() * (1 + max(map(text_width, words)))))
        window = (self.parentWidget() or self).window()
        room = window.mapToGlobal(window.rect().bottomRight()) - corner
        width = min(_WIDTH_EMS * em(), room.x() - em())
        height = self._shelves.heightForWidth(width - 3 * em()) + self.search.sizeHint().height()
        self.setGeometry(corner.x(), corner.y(), width, min(height + 2 * em(), room.y()))
        self.show()
        self.search.setFocus()

    def _button(self, tool: RailTool) -> ToolButton:
        button = ToolButton(tool._replace(dragged_as=""), partial(self._take, tool.name), "part")
        button.setCheckable(False)
        return button

    def _filter(self, text: str) -> None:
        words = _plain(text).split()
        for line, tools in self._groups.items():
            for _, found_by, button in tools:
                button.setVisible(all(word in found_by for word in words))
            line.setVisible(not all(button.isHidden() for *_, button in tools))
        self._nothing.setVisible(all(line.isHidden() for line in self._groups))

    def _take_first(self) -> None:
        """One whose own name begins so comes before one that is only related."""
        typed = _plain(self.search.text().strip())
        shown = [
            tool for tools in self._groups.values() for tool, _, b in tools if not b.isHidden()
        ]
        if shown and typed:
            self._take(
                min(
                    shown,
                    key=lambda tool: (
                        _plain(tool.caption) != typed,
                        not _plain(tool.title).startswith(typed),
                    ),
                ).name
            )

    def _take(self, name: str) -> None:
        self.hide()
        self._choose(name)
