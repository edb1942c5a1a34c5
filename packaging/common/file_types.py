"""The files that open on a double click. Every system's registration is made from this table."""

from typing import NamedTuple


class FileType(NamedTuple):
    suffix: str
    key: str
    """Its name in the Windows registry and on macOS; it must never change."""
    media_type: str
    english: str
    russian: str


FILE_TYPES = [
    FileType(
        "chalkgrid",
        "Document",
        "application/x-chalkgrid",
        "Chalkgrid document",
        "Документ Chalkgrid",
    ),
    FileType(
        "chalktasks",
        "Tasks",
        "application/x-chalkgrid-tasks",
        "Chalkgrid tasks",
        "Задания Chalkgrid",
    ),
    FileType(
        "chalkwork",
        "Work",
        "application/x-chalkgrid-work",
        "Chalkgrid handed-in work",
        "Сданная работа Chalkgrid",
    ),
]
