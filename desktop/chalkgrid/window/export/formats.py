"""The export formats: one list behind the Export menu and `chalkgrid export`.

The menu is built from it at launch, so what only an export needs is imported late.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.files.csv_text import csv_bytes
from chalkgrid.files.documents import MAX_MEGABYTES
from chalkgrid.files.reading import digest, read_bytes
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr_noop
from chalkgrid.playback.moment import Moment
from chalkgrid.tabs.frame.topic import AnyTopic, Writer
from chalkgrid.widgets.board.images import board_image, png, svg
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.window.export.subject import Subject

USUAL_VARIANTS = 4


class Shown(NamedTuple):
    picture: Picture[Any]
    state: object
    masked: bool = False


class Request(NamedTuple):
    """What the user chose. Each format reads its own fields."""

    path: Path = Path()
    shown: Shown | None = None
    """The board of a picture; without it, the end of the run."""
    steps: tuple[int, int] | None = None
    """The stretch of an animation; without it, the whole run."""
    variants: int | None = USUAL_VARIANTS
    """None for a worksheet of the problem itself."""
    seed: int = 1
    title: str = ""
    key_word: str = "key"
    with_working: bool = False
    """The key has the worked solutions."""


class Exported(NamedTuple):
    data: bytes
    key: bytes | None = None
    """A worksheet's answers, which are a file of their own."""


class ExportFormat(NamedTuple):
    name: str
    title: str
    kinds: Mapping[str, str]
    """The title of each of its suffixes."""
    make: Callable[[Subject, Request], Exported]
    is_solution: bool = False


def _end(subject: Subject) -> Moment[Any]:
    return subject.topic.exported_end(subject.problem, subject.report)


def _picture(subject: Subject, request: Request) -> Exported:
    topic, problem, view, _, on_gui_thread = subject
    picture, state, masked = request.shown or Shown(
        on_gui_thread(partial(topic.picture, problem, view)), _end(subject).state
    )
    if request.path.suffix.lower() == ".svg":
        return Exported(on_gui_thread(partial(svg, picture, state, masked)))
    return Exported(png(on_gui_thread(partial(board_image, picture, state, masked=masked))))


def _animation(subject: Subject, request: Request) -> Exported:
    from chalkgrid.window.export.animation import gif

    return Exported(gif(subject, *(request.steps or (0, _end(subject).position))))


def _numbers(subject: Subject, _: Request) -> Exported:
    rows = subject.topic.table(subject.problem, _end(subject).state)
    return Exported(csv_bytes(rows, lambda: subject.report(1.0)))


def _worksheet(subject: Subject, request: Request) -> Exported:
    from chalkgrid.window.export.worksheet import worksheet

    sheet, key = worksheet(
        subject, request.variants, request.seed, request.title, request.with_working
    )
    body, last_word, end = sheet.rpartition(b"startxref")
    return Exported(body + _comment_on(key) + last_word + end, key)


def _own(writer: Writer[Any], subject: Subject, _: Request) -> Exported:
    return Exported(writer.write(subject.problem))


_PICTURES = {".png": tr_noop("PNG picture"), ".svg": tr_noop("SVG drawing")}
COMMON_FORMATS = (
    ExportFormat("picture", tr_noop("Picture (PNG, SVG)…"), _PICTURES, _picture),
    ExportFormat(
        "animation", tr_noop("Animation (GIF)…"), {".gif": tr_noop("GIF animation")}, _animation
    ),
    ExportFormat("numbers", tr_noop("Numbers (CSV)…"), {".csv": tr_noop("CSV table")}, _numbers),
    ExportFormat(
        "worksheet", tr_noop("Worksheet (PDF)…"), {".pdf": tr_noop("PDF worksheet")}, _worksheet
    ),
)


def own_formats(topic: AnyTopic) -> list[ExportFormat]:
    """Those of this topic alone. Their titles are translated already."""
    return [
        ExportFormat(
            "solution" if writer.is_solution else writer.suffix[1:],
            f"{writer.title}…",
            {writer.suffix: writer.title},
            partial(_own, writer),
            writer.is_solution,
        )
        for writer in topic.writers()
    ]


def export(export_format: ExportFormat, subject: Subject, request: Request) -> Path | None:
    """Write the file. A worksheet's key is written beside it, and its path is returned."""
    data, key = export_format.make(subject, request)
    subject.report(1.0)
    if key is None:
        save_bytes(request.path, data)
        return None
    key_file = _place_for_key(request.path, request.key_word)
    save_bytes(request.path, data)
    save_bytes(key_file, key)
    return key_file


def numbered(stem: str) -> Iterator[str]:
    """A name, and then those to try if it is taken."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _comment_on(key: bytes) -> bytes:
    """A line of PDF by which a worksheet knows its own key."""
    return f"%Chalkgrid key {digest(key)}\n".encode()


def _place_for_key(sheet: Path, word: str) -> Path:
    """The user named only the sheet, so nothing is replaced but the old sheet's untouched key."""

    def is_vacant(path: Path) -> bool:
        with suppress(InputError):
            if os.path.isfile(path):  # noqa: PTH113 - it never raises
                old_key = read_bytes(path, MAX_MEGABYTES)
                return _comment_on(old_key) in read_bytes(sheet, MAX_MEGABYTES)
        return not os.path.lexists(path)

    return next(filter(is_vacant, map(sheet.with_stem, numbered(f"{sheet.stem}-{word}"))))
