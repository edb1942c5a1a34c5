"""Rows that wrap instead of clipping, and shorthands for Qt's boxes."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QLayoutItem, QScrollArea, QWidget

from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.style import em

Laid = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A thing to lay out, a thing and its stretch, or None for empty stretch."""


def row(*parts: Laid, parent: QWidget | None = None, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, parent, margin)


def column(*parts: Laid, parent: QWidget | None = None, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, parent, margin)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Laid, ...], parent: QWidget | None, margin: int
) -> QBoxLayout:
    box = QBoxLayout(direction, parent)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(6)
    for part in parts:
        thing, stretch = part if isinstance(part, tuple) else (part, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)
    return box


def empty(box: QLayout) -> None:
    """Delete the widgets in a layout."""
    while (item := box.takeAt(0)) and (widget := item.widget()):
        widget.hide()
        widget.deleteLater()


def card(*parts: Laid, margin: int = 8) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    column(*parts, parent=frame, margin=margin)
    return frame


def scrolling(inside: QWidget) -> QScrollArea:
    """With no frame, background or focus of its own."""
    frame = QScrollArea(widgetResizable=True)
    frame.setFrameShape(QFrame.Shape.NoFrame)
    frame.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    frame.setWidget(inside)
    frame.viewport().setAutoFillBackground(False)
    inside.setAutoFillBackground(False)
    return frame


def labelled(title: str, *controls: QWidget) -> QWidget:
    """A title and its controls, which wrap and hide as one."""
    group = QWidget()
    row(Label(title, muted=True), *controls, parent=group)
    return group


class Flow(QLayout):
    """Left to right, then on to the next line, like words."""

    def __init__(
        self, *widgets: QWidget, parent: QWidget | None = None, gap_ems: float = 0.6
    ) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._gap_ems = gap_ems
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override, unused-ignore]
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        gap = round(em() * self._gap_ems)
        shown = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((hint.height() for _, hint in shown), default=0)
        places, x, y = [], 0, 0
        for item, hint in shown:
            if x and x + hint.width() > width:
                x, y = 0, y + height + min(gap, 5)
            places.append((item, QRect(x, y, min(hint.width(), width), height)))
            x += hint.width() + gap
        return places


class Island(QWidget):
    """Keeps changes of layout inside: splitters and tab widgets answer each with a full repaint."""

    def __init__(self, *parts: Laid) -> None:
        super().__init__()
        self._inside, self._least_width = QWidget(self), 0
        self.column = column(*parts, parent=self._inside)

    def minimumSizeHint(self) -> QSize:
        self._least_width = self._inside.minimumSizeHint().width()
        return QSize(self._least_width, 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            # At the first showing the size may still be nothing, which no layout can work with.
            self._inside.resize(self.size().expandedTo(QSize(self._least_width, em())))
        elif event.type() == QEvent.Type.LayoutRequest:
            if self._inside.minimumSizeHint().width() != self._least_width:
                self.updateGeometry()
            return True
        return super().event(event)
