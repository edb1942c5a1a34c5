"""Finds everything in a folder, in the folders inside it and in .zip archives."""

import io
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SUFFIXES
from chalkgrid.files.reading import MEGABYTE, read_bytes
from chalkgrid.files.tables import TABLE_SUFFIXES
from chalkgrid.solvers.shared.run import Report

MAX_FILES = 1000
MAX_DEPTH = 8
"""Of folders and archives inside the one that is marked."""
MAX_UNPACKED_MEGABYTES = 200
"""Of all the archives in a folder together."""
WORK_SUFFIXES = (*SUFFIXES, *TABLE_SUFFIXES)

_MAX_ENTRIES = 50_000
"""With litter and folders. Merely to list more would take seconds."""
_LITTER = "thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information"
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_FAULTS = BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError

Found = dict[str, Path | InputError]
"""By name from the folder on: where each file can be read, or why it cannot."""


class _Entry(NamedTuple):
    name: PurePosixPath
    content: Path | InputError


@contextmanager
def files_in(folder: Path, report: Report) -> Iterator[Found]:
    """In the order of their names. The files out of archives last only as long as the block."""
    if not folder.is_dir():
        raise InputError("There is no such folder.")
    with TemporaryDirectory(prefix="chalkgrid-", ignore_cleanup_errors=True) as scratch:
        walk = _Walk(Path(scratch), report)
        entries = list(islice(walk.folder(folder, PurePosixPath()), MAX_FILES + 1))
        if len(entries) > MAX_FILES:
            raise _too_many()
        # Loose files are counted first, so that no archive can crowd them out.
        walk.files_left -= len(entries)
        unpacked = [inner for entry in entries for inner in walk.unpacked(entry)]
        found: Found = {}
        for name, content in sorted(unpacked, key=lambda entry: str(entry.name).casefold()):
            found[_unique(name, found)] = content
        yield found


class _Walk:
    """Keeps count of what is left of the limits."""

    def __init__(self, scratch: Path, report: Report) -> None:
        self.files_left = MAX_FILES
        self._entries_left = _MAX_ENTRIES
        self._bytes_left = MAX_UNPACKED_MEGABYTES * MEGABYTE
        self._scratch, self._report, self._written = scratch, report, 0

    def folder(self, path: Path, name: PurePosixPath) -> Iterator[_Entry]:
        self._report(0)
        try:
            with os.scandir(path) as listing:
                listed = list(islice(listing, self._entries_left + 1))
        except OSError:
            unreadable = InputError("This folder cannot be read.")
            if not name.parts:
                raise unreadable from None
            yield _Entry(name, unreadable)
            return
        self._entries_left -= len(listed)
        if self._entries_left < 0:
            raise _too_many()
        if not (listed := [each for each in listed if not _is_litter(each.name)]):
            if not name.parts:
                raise InputError("There are no files in this folder.")
            yield _Entry(name, InputError("There are no files in this folder."))
        for each in listed:
            inner = name / each.name
            if each.is_dir(follow_symlinks=False) and len(inner.parts) <= MAX_DEPTH:
                yield from self.folder(Path(each), inner)
            elif each.is_dir(follow_symlinks=False):
                yield _Entry(inner, _too_deep())
            elif os.path.isfile(each):  # noqa: PTH113
                yield _Entry(inner, Path(each))
            else:
                yield _Entry(inner, InputError("This is a link or a device, not a file."))

    def unpacked(self, entry: _Entry) -> list[_Entry]:
        """The files of an archive. Anything else stands for itself."""
        name, content = entry
        if isinstance(content, InputError) or name.suffix.lower() != ".zip":
            return [entry]
        try:
            members = self._members(name, content)
        except InputError as error:
            return [_Entry(name, error)]
        except _ZIP_FAULTS:
            return [_Entry(name, InputError("The archive is damaged."))]
        return [inner for member in members for inner in self.unpacked(member)]

    def _members(self, name: PurePosixPath, path: Path) -> list[_Entry]:
        if len(name.parts) > MAX_DEPTH:
            raise _too_deep()
        data = read_bytes(path, MAX_UNPACKED_MEGABYTES)
        if data.count(_ZIP_ENTRY) > _MAX_ENTRIES:
            raise _too_many()
        with ZipFile(io.BytesIO(data)) as archive:
            named = ((_name_of(info), info) for info in archive.infolist())
            members = [
                (name / text.lstrip("/"), info)
                for text, info in named
                if not (text.endswith("/") or any(map(_is_litter, text.split("/"))))
            ]
            self._make_room([info for _, info in members])
            return [_Entry(inner, self._extracted(archive, info, inner)) for inner, info in members]

    def _make_room(self, members: list[ZipInfo]) -> None:
        """`zipfile` never reads more of a member than the size that it declares."""
        size = sum(info.file_size for info in members)
        if not members:
            raise InputError("There are no files in this archive.")
        if len(members) - 1 > self.files_left:
            raise _too_many()
        if size > self._bytes_left:
            raise InputError(
                "The archives of a folder may unpack to at most {limit} MB.",
                limit=MAX_UNPACKED_MEGABYTES,
            )
        self.files_left -= len(members) - 1
        self._bytes_left -= size

    def _extracted(self, archive: ZipFile, info: ZipInfo, name: PurePosixPath) -> Path | InputError:
        self._report(0)
        if len(name.parts) > MAX_DEPTH + 1:
            return _too_deep()
        if info.flag_bits & _ENCRYPTED_FLAG:
            return InputError("The archive has a password: unpack it yourself.")
        # Other methods cannot be unpacked a piece at a time, so no limit would hold for them.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            return InputError("Chalkgrid opens only ordinary .zip archives: unpack it yourself.")
        # The archive has no say in the path, so nothing can be written outside the scratch folder.
        self._written += 1
        suffix = name.suffix.lower() if name.suffix.lower() in WORK_SUFFIXES else ""
        path = self._scratch / f"{self._written}{suffix}"
        try:
            with archive.open(info) as packed, path.open("wb") as file:
                shutil.copyfileobj(packed, file)
        except _ZIP_FAULTS:
            return InputError("The archive is damaged.")
        except OSError as error:
            return InputError("The file cannot be read (system error {code}).", code=error.errno)
        return path


def _name_of(info: ZipInfo) -> str:
    """Russian Windows writes names in its DOS or its own code page, and does not say which."""
    name = info.orig_filename.replace("\\", "/")
    if info.flag_bits & _UTF8_FLAG:
        return name
    written = name.encode("cp437")
    with suppress(UnicodeDecodeError):
        return written.decode()
    readings = (written.decode(page, "replace") for page in ("cp866", "cp1251"))
    return max(readings, key=lambda text: sum(each in "ёЁ№" or "А" <= each <= "я" for each in text))


def _is_litter(name: str) -> bool:
    """What systems and spreadsheets leave behind. Work is not litter, even with a hidden name."""
    name = name.lower()
    is_hidden = name.startswith(".") and name not in (".", "..")
    is_work = name.endswith((*WORK_SUFFIXES, ".zip"))
    return name in _LITTER or name.startswith(("~$", "._")) or (is_hidden and not is_work)


def _unique(name: PurePosixPath, taken: Found) -> str:
    """A name that can be printed. An archive may hold two files of one name."""
    text = first = "".join(sign if sign.isprintable() else " " for sign in str(name))
    copies = 1
    while text in taken:
        copies += 1
        text = f"{first} ({copies})"
    return text


def _too_many() -> InputError:
    return InputError("A folder to mark may have at most {limit} files.", limit=MAX_FILES)


def _too_deep() -> InputError:
    return InputError(
        "Marking goes at most {limit} folders or archives deep: move this higher up.",
        limit=MAX_DEPTH,
    )
