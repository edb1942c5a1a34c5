"""Asking where to save."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.messages import ask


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


def documents_folder() -> Path:
    place = QStandardPaths.StandardLocation.DocumentsLocation
    folder = Path(QStandardPaths.writableLocation(place))
    return folder if folder.is_dir() else Path.home()
