"""Keeps an error in an overridden Qt method from ending the process.

Before Python 3.12 an error raised by C code, such as a division by zero, is only a type and a text
until something catches it. PySide6 6.9 takes that text for an exception, and crashes.
"""

import logging
import re
import sys
from collections.abc import Callable
from functools import cache, wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject

CALLED_BY_QT = re.compile(
    r"[a-z][A-Za-z]*(Event|Hint|Count)|event|eventFilter|paint"
    r"|heightForWidth|minimumSize|setGeometry|itemAt|takeAt|data|headerData|setData|flags"
    r"|createEditor|setEditorData|setModelData|highlightBlock|validate|fixup|visualRect|indexAt"
    r"|addItem|count|expandingDirections|hasHeightForWidth|currentChanged|dataChanged|scrollTo"
    r"|keyboardSearch|selectAll|setSelection|visualRegionForSelection|updateGeometries"
    r"|updateEditorGeometry|destroyEditor|insertFromMimeData|translate|text"
)


@cache
def survive_errors_in_overrides() -> None:
    """For every subclass of a Qt class, present or future."""
    if sys.version_info < (3, 12):
        classes: list[type] = [QObject]
        for each in classes:
            classes += each.__subclasses__()
        for each in set(classes):
            _guard(each)
        QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[assignment]


def _guard(qt_class: type) -> None:
    for name, method in list(vars(qt_class).items()):
        if isinstance(method, FunctionType) and CALLED_BY_QT.fullmatch(name):
            setattr(qt_class, name, _caught_once(method))


def _caught_once(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception as error:
            # PySide hands the error on to whatever Python code is beneath Qt, which may drop it.
            logging.getLogger(__name__).debug(
                "Error in an override", exc_info=True, stack_info=True
            )
            raise error

    return guarded
