"""The two small dialogs: random prices, and a set of exam variants."""

import os
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr, trn
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.path.actions import PathTab, change_board
from chalkgrid.tabs.path.exam_set import variant_files, variant_names
from chalkgrid.widgets.controls import Spin
from chalkgrid.widgets.form import ask_form

MAX_VARIANTS = 9999
_MAX_SEED = 999_999
_MAX_PRICE = 10**9


def ask_random_fill(parent: QWidget, tab: PathTab) -> None:
    fields = (
        _field("seed", tr("Seed"), 0, _MAX_SEED, tab.view.seed + 1),
        _field("lowest", tr("Lowest price"), -_MAX_PRICE, _MAX_PRICE, tab.view.lowest),
        _field("highest", tr("Highest price"), -_MAX_PRICE, _MAX_PRICE, tab.view.highest),
    )
    note = tr("The same seed and size always give the same prices. Walls stay.")
    if ask_form(parent, tr("Random prices"), fields, note):
        seed, lowest, highest = (field.value() for field in fields)
        tab.set_view(replace(tab.view, seed=seed, lowest=lowest, highest=highest))
        change_board(tab, partial(edits.filled, tab.problem.board, seed, lowest, highest))


def ask_exam_variants(parent: QWidget, tab: PathTab) -> None:
    fields = (
        _field("count", tr("Number of variants"), 1, MAX_VARIANTS, 10),
        _field("seed", tr("Set number"), 0, _MAX_SEED, random.randrange(1000, 10_000)),
    )
    note = tr(
        "Each variant is a 20 × 20 workbook for the present rules, with the task on its second "
        "sheet. They go in a new folder to hand out, and the answers are saved outside it."
    )
    if own_words := tab.view.own_statement("answer"):
        note = tr(
            "Each variant is this board with other numbers, and has your statement on its second "
            "sheet. They go in a new folder to hand out, and the answers are saved outside it."
        )
    if ask_form(parent, tr("Exam variants"), fields, note):
        count, seed = (field.value() for field in fields)
        if name := QFileDialog.getExistingDirectory(parent, tr("Folder for the variants")):
            work = partial(save_variants, tab.problem, Path(name), count, seed, own_words=own_words)
            tab.jobs.start(tr("Writing variants"), work, tab.notices.say, span=Span.USER)


def save_variants(
    problem: PathProblem, folder: Path, count: int, seed: int, report: Report, own_words: str = ""
) -> str:
    """Write the set and say what was written. A file that is there already is never replaced."""
    names = variant_names(count, seed)
    if taken := next((name for name in names if os.path.lexists(folder / name)), None):
        raise InputError(
            "{file} is there already: choose another set number or folder.", file=taken
        )
    try:
        (folder / names[0]).parent.mkdir(exist_ok=True)
    except OSError:
        raise InputError("You may not write there: choose another file or folder.") from None
    for done, (name, content) in enumerate(variant_files(problem, count, seed, own_words)):
        report(done / len(names))
        save_bytes(folder / name, content)
    return trn(
        "{n} variant is in {folder}. Its key, {key}, is beside that folder.",
        "{n} variants are in {folder}. Their key, {key}, is beside that folder.",
        count,
        key=names[-1],
        folder=(folder / names[0]).parent,
    )


def _field(name: str, title: str, least: int, most: int, value: int) -> Spin:
    field = Spin(title, least, most, name=name)
    field.setKeyboardTracking(True)
    field.show_value(max(least, min(value, most)))
    return field
