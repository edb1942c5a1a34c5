"""The numbers of a finished run as CSV."""

from chalkgrid.files.csv_text import csv_bytes
from chalkgrid.window.export.subject import Subject


def numbers_csv(subject: Subject) -> bytes:
    end = subject.topic.exported_end(subject.problem, subject.report)
    rows = subject.topic.table(subject.problem, end.state)
    return csv_bytes(rows, lambda: subject.report(1.0))
