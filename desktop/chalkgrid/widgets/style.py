"""Dresses Qt's own widgets in a theme, at a text size."""

from functools import cache
from typing import cast
from weakref import WeakKeyDictionary

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from chalkgrid.shipped import RESOURCES
from chalkgrid.widgets.theme import Theme, mix, theme, use_theme

_MONOSPACED = ["Cascadia Mono", "Consolas", "Menlo", "DejaVu Sans Mono"]
_LEAST_EMS = 0.85
_MAX_EMS = 2.0


def application() -> QApplication:
    return cast(QApplication, QApplication.instance())


_stage_pixels: WeakKeyDictionary[QWidget, int] = WeakKeyDictionary()


def em(widget: QWidget | None = None) -> int:
    """The size of ordinary text in pixels: a widget's own is larger on the stage."""
    return max((widget or QApplication).font().pixelSize(), 11)


def set_stage_type(stage: QWidget, pixels: int) -> None:
    """Make this size both the ordinary text and the smallest text of all that is on a stage."""
    if pixels != _stage_pixels.get(stage):
        _stage_pixels[stage] = pixels
        stage.setStyleSheet(f"* {{ font-size: {pixels}px; }}")


def least_pixels(widget: QWidget) -> int:
    """The smallest type that can be read here: on the stage, from the back row."""
    inside = widget if _stage_pixels else None
    while inside is not None:
        if pixels := _stage_pixels.get(inside):
            return pixels
        inside = inside.parentWidget()
    return round(em(widget) * _LEAST_EMS)


def type_pixels(widget: QWidget, ems: float) -> float:
    """So many ems, but no less than can be read here."""
    return max(em(widget) * ems, least_pixels(widget))


def filling_pixels(widget: QWidget, wide: float, high: float, max_ems: float = _MAX_EMS) -> int:
    """The type at which something `wide` by `high` ems fills the widget.

    It is never less than can be read here, so what does not fit then has to scroll.
    """
    fitting = min(widget.width() / max(wide, 1), widget.height() / max(high, 1))
    return max(least_pixels(widget), int(min(fitting, em(widget) * max_ems)))


def rows_around(current: int, count: int, room: int) -> range:
    """Which of `count` rows to show where only `room` fit: the current one and its neighbours."""
    first = max(0, min(current - room // 2, count - room))
    return range(first, min(count, first + max(1, room)))


@cache
def symbol_family() -> str:
    """The shipped font, which has every sign that the computer's own fonts may lack."""
    loaded = QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / "DejaVuSans.ttf"))
    return QFontDatabase.applicationFontFamilies(loaded)[0]


@cache
def _own_family(mono: bool) -> str:
    """By its real name, because in a list Qt passes over an alias such as "monospace"."""
    font = QFont(QApplication.font())
    if mono:
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setFamilies([*_MONOSPACED, fixed.family()])
        font.setStyleHint(QFont.StyleHint.Monospace)
    return QFontInfo(font).family()


def sized_font(pixels: float, bold: bool = False, mono: bool = False) -> QFont:
    font = QFont(QApplication.font())
    font.setFamilies([_own_family(mono), symbol_family()])
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    return font


def icon_path(name: str) -> str:
    return (RESOURCES / "icons" / f"{name}.svg").as_posix()


def apply_style(theme_name: str, pixels: int) -> None:
    use_theme(theme_name)
    app = application()
    sheet = _sheet(theme(), pixels)
    if sheet != app.styleSheet():
        # Qt takes four times as long to replace one sheet with another as to drop it and set one.
        app.setStyleSheet("")
        app.setPalette(_palette(theme()))
        app.setFont(sized_font(pixels))
        app.setStyleSheet(sheet)


def _palette(colours: Theme) -> QPalette:
    palette = QPalette(colours.panel, colours.window)
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.Button, role.ToolTipBase), colours.panel),
        ((role.AlternateBase,), colours.window),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
        ((role.PlaceholderText,), colours.muted),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, mix(colours.panel, colours.text, 0.45))
    return palette


def _sheet(colours: Theme, px: int) -> str:
    panel, window, text, line = (
        colour.name() for colour in (colours.panel, colours.window, colours.text, colours.line)
    )
    accent, on_accent, muted = colours.accent.name(), colours.on_accent.name(), colours.muted.name()
    soft = mix(colours.panel, colours.accent, 0.14).name()
    faint = mix(colours.panel, colours.text, 0.45).name()
    pad, round_, knob = px * 3 // 10, px * 4 // 10, px // 2
    up, down = icon_path("chevron-up"), icon_path("chevron-down")
    tick = icon_path("tick-dark" if colours.dark else "tick-light")
    return f"""
    QWidget {{ font-size: {px}px; }}
    QFrame[card="true"] {{ background: {panel}; border: 1px solid {line};
        border-radius: {2 * pad}px; }}
    QFrame[note="true"] {{ background: {soft}; }}
    QLabel[muted="true"] {{ color: {muted}; }}
    QFrame[notice] {{ background: {colours.read.fill.name()}; border-radius: {round_}px;
        padding: 2px {2 * pad}px; }}
    QLabel[error="true"] {{ color: {colours.rejected.ink.name()}; font-weight: bold; }}
    QFrame[notice="error"] {{ background: {colours.rejected.fill.name()}; }}
    QPushButton, QComboBox, QAbstractSpinBox, QLineEdit {{ background: {panel}; color: {text};
        border: 1px solid {line}; border-radius: {round_}px; padding: {pad}px {2 * pad}px;
        min-height: {px * 14 // 10}px; }}
    QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: 0; padding: 0; }}
    QPushButton:hover {{ background: {soft}; }}
    QPushButton:checked, QPushButton[primary="true"] {{ background: {accent}; color: {on_accent};
        border-color: {accent}; }}
    QPushButton[quiet="true"]:!checked:!hover:!focus {{ background: transparent;
        border-color: transparent; }}
    QPushButton:focus, QComboBox:focus, QAbstractSpinBox:focus, QLineEdit:focus {{
        border: 2px solid {text}; padding: {pad - 1}px {2 * pad - 1}px; }}
    QPushButton:disabled, QComboBox:disabled, QAbstractSpinBox:disabled, QLineEdit:disabled {{
        color: {faint}; background: {window}; border-color: {line}; }}
    QLineEdit[wrong="true"] {{ border-color: {colours.rejected.ink.name()};
        background: {colours.rejected.fill.name()}; }}
    QPushButton[slim="true"], QPushButton[slim="true"]:focus {{ padding: 1px {2 * pad + 2}px; }}
    QPushButton[small="true"] {{ font-size: {px * 85 // 100}px; padding: {pad}px 0; }}
    QPushButton[menu="true"] {{ padding-right: {px + 2 * pad}px; }}
    QPushButton::menu-indicator {{ image: url("{down}"); subcontrol-position: right center;
        width: {px * 3 // 4}px; right: {pad + 2}px; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: 0; width: {px + 2 * pad}px; }}
    QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: 0;
        width: {px + 2 * pad}px; }}
    QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: url("{down}");
        width: {px * 3 // 4}px; height: {px * 3 // 4}px; }}
    QAbstractSpinBox::up-arrow {{ image: url("{up}"); width: {px * 3 // 4}px;
        height: {px * 3 // 4}px; }}
    QCheckBox {{ spacing: {round_}px; }}
    QCheckBox::indicator {{ width: {px}px; height: {px}px; border: 1px solid {muted};
        border-radius: {pad}px; background: {panel}; }}
    QCheckBox::indicator:checked {{ background: {accent}; image: url("{tick}"); }}
    QCheckBox::indicator:disabled {{ border-color: {line}; background: {window}; }}
    QTabWidget::pane {{ border: 0; border-top: 1px solid {line}; }}
    QTabWidget::tab-bar {{ left: {2 * pad}px; }}
    QTabBar::tab {{ padding: {pad + 2}px {px}px {pad + 1}px; color: {muted}; font-weight: bold;
        border-bottom: {pad}px solid transparent; }}
    QTabBar::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
    QTabBar::tab:hover, QTabBar::tab:focus {{ background: {soft}; }}
    QSlider {{ min-height: {2 * knob + 6}px; }}
    QSlider::groove:horizontal {{ height: 6px; border-radius: 3px;
        background: {mix(colours.window, colours.text, 0.22).name()}; }}
    QSlider::sub-page:horizontal {{ border-radius: 3px; background: {accent}; }}
    QSlider::handle:horizontal {{ width: {2 * knob}px; margin: -{knob - 1}px 0;
        border-radius: {knob + 1}px; border: 2px solid {accent}; background: {panel}; }}
    QSlider::handle:horizontal:focus {{ background: {text}; }}
    QProgressBar {{ border: 1px solid {line}; border-radius: {pad}px; background: {panel};
        max-height: {px * 3 // 4}px; }}
    QProgressBar::chunk {{ background: {accent}; border-radius: {pad - 1}px; }}
    QScrollBar:vertical {{ width: {px * 3 // 4}px; background: transparent; }}
    QScrollBar::handle:vertical {{ background: {line}; min-height: {2 * px}px; margin: 2px;
        border-radius: {(px * 3 // 4 - 4) // 2}px; }}
    QScrollBar::handle:vertical:disabled {{ background: transparent; }}
    QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical {{ height: 0; }}
    QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical {{ background: transparent; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QSplitter::handle {{ background: transparent; }}
    QMenuBar {{ background: {window}; }}
    QMenuBar::item {{ padding: 2px {2 * pad + 2}px; }}
    QMenuBar::item:selected {{ background: {soft}; }}
    QToolTip {{ background: {panel}; color: {text}; border: 1px solid {line}; padding: {pad}px; }}
    """
