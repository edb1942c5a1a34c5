"""Large buttons that come with a touch or a move of the mouse, and fade away."""

from collections.abc import Mapping

from PySide6.QtCore import QPropertyAnimation, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGraphicsOpacityEffect, QMenu, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import row

_REST_MS = 4000
_FADE_MS = 400


class StageControls(QFrame):
    def __init__(self, parent: QWidget, actions: Mapping[str, QAction], panels: QMenu) -> None:
        super().__init__(parent)
        self._actions, self._panels = actions, panels
        self.buttons = {
            name: Button(title, actions[name].trigger, glyph, name=f"stage_{name}")
            for name, title, glyph in (
                ("to_start", tr("To the start"), glyphs.TO_START),
                ("step_back", tr("Step back"), glyphs.BACK),
                ("play", tr("Play or pause"), glyphs.PLAY),
                ("step_forward", tr("Step forward"), glyphs.FORWARD),
                ("pen", tr("Pen"), glyphs.PEN),
                ("leave_stage", tr("Stop presenting"), glyphs.CLOSE),
            )
        }
        start, back, play, forward, pen, leave = self.buttons.values()
        self._choose = Button(
            tr("What the class sees"), self._offer_panels, glyphs.PANEL, name="stage_panels"
        )
        pen.setCheckable(True)
        forward.setProperty("primary", True)
        for button in (*self.buttons.values(), self._choose):
            button.glyph_ems = 2.2
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(start, back, play, forward, self._choose, pen, leave, parent=self, margin=6)
        for gap in (6, 4):
            layout.insertSpacing(gap, 10)
        self.setObjectName("stage_controls")
        self.setProperty("card", True)
        self._opacity = QGraphicsOpacityEffect(self, opacity=1.0)
        self.setGraphicsEffect(self._opacity)
        self._fade = QPropertyAnimation(self._opacity, b"opacity", self)
        self._fade.setDuration(_FADE_MS)
        self._fade.setEndValue(0.0)
        self._fade.finished.connect(self.hide)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._fade_away)
        self.hide()

    def wake(self) -> None:
        self._fade.stop()
        self._opacity.setOpacity(1.0)
        self._rest.start()
        self.show()

    def show_state(self, playing: bool, drawing: bool) -> None:
        play, glyph = self.buttons["play"], glyphs.PAUSE if playing else glyphs.PLAY
        if play.glyph is not glyph:
            play.glyph = glyph
            play.update()
        self.buttons["pen"].setChecked(drawing)

    def _offer_panels(self) -> None:
        corner = self._choose.mapToGlobal(self._choose.rect().topLeft())
        self._panels.aboutToShow.emit()
        corner.setY(corner.y() - self._panels.sizeHint().height())
        self._panels.popup(corner)

    def _fade_away(self) -> None:
        self._rest.start() if self._panels.isVisible() else self._fade.start()
