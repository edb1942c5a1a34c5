"""Every colour. A role means the same on every tab; the hues start from Okabe and Ito's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtGui import QColor

from chalkgrid.language import tr_noop


@dataclass(frozen=True)
class Role:
    fill: QColor
    """A background on which the theme's text can be read."""
    ink: QColor
    """For lines, and for text on a cell, a panel or this role's fill."""


@dataclass(frozen=True, eq=False)
class Theme:
    title: str
    dark: bool
    window: QColor
    panel: QColor
    """Behind the board and the side panels."""
    cell: QColor
    cell_alt: QColor
    """The darker squares of a chessboard, and other quiet fills."""
    text: QColor
    muted: QColor
    line: QColor
    accent: QColor
    on_accent: QColor
    current: Role
    read: Role
    done: Role
    rejected: Role
    answer: Role


def _theme(title: str, dark: bool, plain: str, roles: str) -> Theme:
    window, panel, cell, alt, text, muted, line, accent, on_accent = map(QColor, plain.split())
    current, read, done, rejected, answer = (
        Role(*map(QColor, pair.split("/"))) for pair in roles.split()
    )
    return Theme(
        *(title, dark, window, panel, cell, alt, text, muted, line, accent, on_accent),
        *(current, read, done, rejected, answer),
    )


THEMES = {
    "light": _theme(
        tr_noop("Light"),
        dark=False,
        plain="#eef1ee #ffffff #fbfaf5 #dde3dc #17221f #4d5b56 #aab5af #0b6b56 #ffffff",
        roles="#ffd27a/#824a00 #bfe2f8/#005a92 #d3eedf/#00664a #fbcdb8/#a03200 #efc9e6/#862468",
    ),
    "dark": _theme(
        tr_noop("Dark"),
        dark=True,
        plain="#121a18 #1b2623 #354540 #26332f #f1f4ee #b4c2bb #5d7069 #5fd3ae #0b1a15",
        roles="#6e4c08/#ffd477 #17496b/#8fd1fa #1c4d3d/#74e0b8 #6b2d16/#ffb08c #63305a/#f7b4e0",
    ),
    "contrast": _theme(
        tr_noop("High contrast"),
        dark=False,
        plain="#ffffff #ffffff #ffffff #d0d0d0 #000000 #1c1c1c #000000 #00307a #ffffff",
        roles="#ffd400/#5c3000 #9fd6ff/#00307a #b4efcc/#004526 #ffb299/#7d1400 #f5b0ec/#660052",
    ),
}

BLACK_ON_WHITE = _theme(
    "",
    dark=False,
    plain="#ffffff #ffffff #ffffff #ffffff #000000 #000000 #000000 #000000 #ffffff",
    roles="#ffffff/#000000 " * 5,
)

_current = THEMES["light"]


def theme() -> Theme:
    """The theme in use. Ask at the moment of painting."""
    return _current


def use_theme(name: str) -> None:
    global _current
    _current = THEMES[name]


@contextmanager
def themed(colours: Theme) -> Iterator[None]:
    """Paint in another theme for a moment, as for paper."""
    global _current
    before, _current = _current, colours
    try:
        yield
    finally:
        _current = before


def mix(base: QColor, other: QColor, share: float) -> QColor:
    """`base`, moved `share` of the way to `other`."""
    pairs = (base.red(), other.red()), (base.green(), other.green()), (base.blue(), other.blue())
    red, green, blue = (round(one + (two - one) * share) for one, two in pairs)
    return QColor(red, green, blue)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))
