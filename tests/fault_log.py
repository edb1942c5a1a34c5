"""Everything that goes wrong in a window without stopping it, each with its traceback."""

import logging
import sys
import threading
import traceback
from contextlib import ExitStack, contextmanager
from unittest import mock

from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from chalkgrid.window import overrides

# The offscreen platform says so whenever a menu or a window opens.
HARMLESS = "This plugin does not support"


class FaultLog(logging.Handler):
    def __init__(self):
        super().__init__()
        self.faults = []

    @contextmanager
    def listening(self):
        of_overrides = logging.getLogger(overrides.__name__)
        with ExitStack() as stack:
            for owner, name, hook in (
                (sys, "excepthook", lambda kind, error, trace: self.note_error(error)),
                (sys, "unraisablehook", lambda fault: self.note_error(fault.exc_value)),
                (threading, "excepthook", lambda fault: self.note_error(fault.exc_value)),
            ):
                stack.enter_context(mock.patch.object(owner, name, hook))
            stack.callback(qInstallMessageHandler, qInstallMessageHandler(self._note_message))
            stack.callback(of_overrides.setLevel, of_overrides.level)
            stack.callback(of_overrides.removeHandler, self)
            of_overrides.setLevel(logging.DEBUG)
            of_overrides.addHandler(self)
            yield self

    def emit(self, record):
        self._note(self.format(record))

    def note_error(self, error):
        self._note("".join(traceback.format_exception(error)))

    def _note_message(self, kind, context, message):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and HARMLESS not in message:
            self._note("\n".join([message, *traceback.format_stack(limit=8)]))

    def _note(self, fault):
        """Printed at once, because the process may not live until anybody looks."""
        self.faults.append(fault)
        print(fault, file=sys.stderr, flush=True)
