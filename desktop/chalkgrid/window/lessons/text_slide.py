"""A slide of text alone, laid over a tab or the stage."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import set_stage_type
from chalkgrid.widgets.theme import Role, theme
from chalkgrid.window.appearance import stage_pixels


class TextSlide(QFrame):
    """The first line is the heading. In the window it is a small copy of what the stage shows."""

    def __init__(self, covered: QWidget, name: str, on_stage: bool = False) -> None:
        super().__init__(covered)
        self._on_stage = on_stage
        self._heading, self._body = FitLabel(2.2, 1, bold=True), FitLabel(1.5, 1)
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
            screen = self.size() if self._on_stage else self.screen().size()
            slide = screen.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            set_stage_type(self, stage_pixels(slide, 1))
            spare, side = self.size() - slide, slide.width() // 10
            across, down = spare.width() // 2 + side, spare.height() // 2 + side // 3
            self._column.setContentsMargins(across, down, across, down)
            self.raise_()
