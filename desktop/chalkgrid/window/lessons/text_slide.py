"""A slide of text alone, laid over a tab or the stage."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import Role, theme


class TextSlide(QFrame):
    """The first line is the heading."""

    def __init__(self, covered: QWidget, name: str) -> None:
        super().__init__(covered)
        self._heading, self._body = FitLabel(2.4, 1, bold=True), FitLabel(1.6, 1)
        self._heading.setObjectName(f"{name}_heading")
        self._body.setObjectName(name)
        for label in (self._heading, self._body):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._body.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self._column = column((self._heading, 3), (self._body, 7), parent=self)
        self.setProperty("card", True)
        # Neither clicks nor keys may reach the board underneath.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        covered.installEventFilter(self)

    def show_text(self, text: str | None) -> None:
        heading, _, body = (text or "").strip().partition("\n")
        self._heading.show_text(heading, Role(theme().panel, theme().accent))
        self._body.show_text(body.strip())
        self._body.setVisible(bool(body))
        flag = Qt.AlignmentFlag
        self._heading.setAlignment(flag.AlignLeft | flag.AlignVCenter if body else flag.AlignCenter)
        self.setVisible(text is not None)
        self._cover()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._cover()
        return False

    def _cover(self) -> None:
        if (covered := self.parentWidget()) and not self.isHidden():
            self.setGeometry(covered.rect())
            side = self.width() // 10
            self._column.setContentsMargins(side, side // 3, side, side // 3)
            self.raise_()
