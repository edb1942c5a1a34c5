"""Saving so that a fault leaves the old file whole, also in a folder with few rights."""

import errno
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep

from chalkgrid.errors import InputError
from chalkgrid.language import tr, tr_noop

_RETRY_SECONDS = 0.05, 0.15, 0.3, 0.5
"""A virus scanner or a cloud folder usually lets go of a file within a second."""
_WINDOWS_SHARING_VIOLATION = 32
_CAUSES = {
    errno.EBUSY: tr_noop("Another program is using the file: close it there, and save again."),
    errno.ENOSPC: tr_noop("The disk is full, or has been unplugged."),
    errno.ENOENT: tr_noop("There is no such folder."),
    errno.EISDIR: tr_noop("This is a folder, not a file."),
    errno.EACCES: tr_noop("You may not write there: the file or its folder is read-only."),
    errno.EROFS: tr_noop("The disk is read-only."),
    errno.ENAMETOOLONG: tr_noop("The name is too long."),
    errno.EINVAL: tr_noop("The name has a sign that this disk does not allow."),
}
_SAME_CAUSE = {
    errno.EPERM: errno.EACCES,
    errno.ENOTDIR: errno.ENOENT,
    errno.EFBIG: errno.ENOSPC,
    errno.EDQUOT: errno.ENOSPC,
    errno.ETXTBSY: errno.EBUSY,
}


def save_bytes(path: Path, data: bytes | memoryview) -> None:
    """Write all of it or none of it. Safe on any thread."""
    target = Path(os.path.realpath(path))
    for pause in (0, *_RETRY_SECONDS):
        sleep(pause)
        try:
            if not (_may_replace(target) and _replace(target, data)):
                _write_in_place(target, data)
            return
        except OSError as error:
            code = _cause_of(error, target)
            if code != errno.EBUSY:
                break
    cause = tr(_CAUSES[code]) if code in _CAUSES else tr("System error {code}.", code=code)
    raise InputError("{file} could not be saved. {cause}", file=path, cause=cause)


def _may_replace(path: Path) -> bool:
    """Asked first, because a folder that forbids deleting would keep a temporary file for ever."""
    try:
        if not path.exists():
            path.touch(exist_ok=False)
            path.unlink()
        elif not (path.is_file() and os.access(path, os.W_OK)):
            return False
        elif sys.platform == "win32":
            path.rename(path)  # This needs the right to delete, and changes nothing.
        else:
            path.rmdir()  # The right to delete is checked before the kind of file.
    except PermissionError as error:
        if getattr(error, "winerror", 0) == _WINDOWS_SHARING_VIOLATION:
            raise
        return False
    except (NotADirectoryError, FileExistsError):
        pass
    return True


def _replace(path: Path, data: bytes | memoryview) -> bool:
    """Write a temporary file and give it the name. False where the folder forbids that."""
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except PermissionError:
        return False
    finally:
        with suppress(OSError):
            temporary.unlink()
    return True


def _write_in_place(path: Path, data: bytes | memoryview) -> None:
    """The file grows before its old bytes are touched, so a full disk spoils nothing."""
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
        os.fsync(file.fileno())


def _cause_of(error: OSError, path: Path) -> int:
    """The error's number among `_CAUSES`, if it is there."""
    code = _SAME_CAUSE.get(error.errno or 0, error.errno or 0)
    if code == errno.EACCES and sys.platform == "win32":
        # Windows says the same of a file that is open elsewhere. Its attributes can still be set,
        # which those of a file on a read-only share cannot.
        with suppress(OSError):
            if path.is_file() and os.access(path, os.W_OK):
                path.chmod(path.stat().st_mode)
                return errno.EBUSY
    return code
