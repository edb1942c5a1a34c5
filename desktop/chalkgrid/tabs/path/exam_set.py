"""A set of exam variants as workbooks, and their answer key."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from chalkgrid.files.tables.writing import saved, write_workbook
from chalkgrid.language import tr
from chalkgrid.solvers.path.answers import sums_of
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.variants import EXAM_SIDE, exam_variant, fresh_like
from chalkgrid.solvers.shared.board import exact
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.path.words.statement import statement


def variant_names(count: int, seed: int) -> list[str]:
    """The files of a set: the variants in a folder to hand out, then the key beside it."""
    digits = max(2, len(str(count)))
    names = [f"18-{seed}/18-{seed}-{number:0{digits}}.xlsx" for number in range(1, count + 1)]
    key = tr("answers")
    return [*names, f"18-{seed}-{key}.xlsx"]


def variant_files(problem: PathProblem, count: int, seed: int) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. A variant depends on the rules, the seed and its number."""
    from openpyxl import Workbook

    *names, key_name = variant_names(count, seed)
    exam = not problem.rules.go_round
    # The lecture's rules stand for the usual exam, whose robot stops in any corner.
    finish = None if problem.has_lectures_rules else problem.finish
    model = replace(problem, method=Method.DIAGONALS, exam=exam).but(finish=finish)
    key = Workbook()
    sheet = key.worksheets[0]
    sheet.title = tr("Answer key")
    sheet.append([tr("Variant"), tr("File"), *([tr("Maximum")] if exam else []), tr("Minimum")])
    for letter in "ABCD":
        sheet.column_dimensions[letter].width = 22 if letter == "B" else 12
    for number, name in enumerate(names, 1):
        if problem.has_lectures_rules:
            variant = exam_variant(model, seed, number)
        else:
            variant = fresh_like(model, Random(f"{seed} {number}"), (EXAM_SIDE, EXAM_SIDE))
        sums = [exact(total) for total in sums_of(variant) if total is not None]
        sheet.append([number, name.rpartition("/")[2], *sums])
        task = statement(variant, cell_name)
        yield name, write_workbook(variant.board, task)
    yield key_name, saved(key)
