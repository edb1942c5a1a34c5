"""Asking where to save, and saving so that a fault leaves the old file whole."""

import errno
import os
from collections.abc import Mapping
from pathlib import Path
from time import sleep

from PySide6.QtCore import QIODevice, QSaveFile
from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr, tr_noop
from chalkgrid.widgets.messages import ask

_RETRY_SECONDS = 0.05, 0.15, 0.3, 0.5
"""A virus scanner or a cloud folder usually lets go of a file within a second."""
_CAUSES = {
    errno.EBUSY: tr_noop("Another program is using the file: close it there, and save again."),
    errno.ENOSPC: tr_noop("The disk is full, or has been unplugged."),
    errno.ENOENT: tr_noop("There is no such folder."),
    errno.EISDIR: tr_noop("This is a folder, not a file."),
    errno.EACCES: tr_noop("You may not write there: choose another file or folder."),
    errno.EROFS: tr_noop("The disk is read-only."),
    errno.ENAMETOOLONG: tr_noop("The name is too long."),
    errno.EINVAL: tr_noop("The name has a sign that this disk does not allow."),
}
_SAME_CAUSE = {
    errno.EPERM: errno.EACCES,
    errno.ENOTDIR: errno.ENOENT,
    errno.EFBIG: errno.ENOSPC,
    errno.ETXTBSY: errno.EBUSY,
}


def save_bytes(path: Path, data: bytes | memoryview) -> None:
    """Write all of it or none of it. Safe on any thread."""
    for pause in (0, *_RETRY_SECONDS):
        sleep(pause)
        try:
            _write(path, data)
            return
        except OSError as error:
            code = _SAME_CAUSE.get(error.errno or 0, error.errno or 0)
            if code == errno.EACCES and os.path.isfile(path) and os.access(path, os.W_OK):  # noqa: PTH113
                code = errno.EBUSY  # Windows' word for a file that is open elsewhere.
            if code != errno.EBUSY:
                break
    cause = tr(_CAUSES[code]) if code in _CAUSES else tr("System error {code}.", code=code)
    raise InputError("{file} could not be saved. {cause}", file=path, cause=cause)


def _write(path: Path, data: bytes | memoryview) -> None:
    """Qt gives no cause for a failure, so the cause is read from the step that failed."""
    file = QSaveFile(str(path))
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        _write_in_place(path, data)
    elif file.write(bytes(data)) != len(data) or not file.flush():
        raise OSError(errno.ENOSPC, "write")
    elif not file.commit():
        raise OSError(errno.EBUSY, "rename")


def _write_in_place(path: Path, data: bytes | memoryview) -> None:
    """For a folder that forbids new files. The file grows first, so a full disk spoils nothing."""
    with path.open("r+b" if path.exists() else "xb") as file:
        size = file.seek(0, os.SEEK_END)
        try:
            with path.open("ab") as end:
                end.write(data[size:])
        except OSError:
            file.truncate(size)
            raise
        file.seek(0)
        file.write(data[:size])
        file.truncate(len(data))


def ask_save_path(
    parent: QWidget, suggested: Path, kinds: Mapping[str, str], title: str = ""
) -> Path | None:
    """`kinds` maps suffixes to their titles; the path returned ends in one of them."""
    from PySide6.QtWidgets import QFileDialog

    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(
        parent, title or tr("Save As"), str(suggested), ";;".join(filters)
    )
    if not name:
        return None
    if Path(name).suffix.lower() in kinds:
        return Path(name)
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    # The dialog asked about the name as typed, not about this one.
    question = tr("{file} already exists. Replace it?", file=path.name)
    if path.exists() and ask(parent, question, "Yes", "No") != "Yes":
        return None
    return path
