"""A set of exam variants as workbooks, and their answer key."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from chalkgrid.errors import InputError
from chalkgrid.files.tables.writing import saved, write_workbook
from chalkgrid.language import tr
from chalkgrid.solvers.path.answers import aims_of, sums_of
from chalkgrid.solvers.path.edits import with_corners_for
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER
from chalkgrid.solvers.path.variants import EXAM_SIDE, exam_variant, fresh_like, variant_of
from chalkgrid.solvers.shared.board import exact
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.path.words.statement import statement


def variant_names(count: int, seed: int) -> list[str]:
    """The files of a set: the variants in a folder to hand out, then the key beside it."""
    digits = max(2, len(str(count)))
    names = [f"18-{seed}/18-{seed}-{number:0{digits}}.xlsx" for number in range(1, count + 1)]
    key = tr("answers")
    return [*names, f"18-{seed}-{key}.xlsx"]


def variant_files(
    problem: PathProblem, count: int, seed: int, own_words: str = ""
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. A variant depends on the rules, the seed and its number."""
    from openpyxl import Workbook

    *names, key_name = variant_names(count, seed)
    # The teacher's words may name the size, a wall or a cell, so then only the numbers change.
    model = problem if own_words else _as_in_the_exam(problem)
    key = Workbook()
    sheet = key.worksheets[0]
    sheet.title = tr("Answer key")
    aims = (tr("Maximum") if aim.maximize else tr("Minimum") for aim in aims_of(model))
    sheet.append([tr("Variant"), tr("File"), *aims])
    for letter in "ABCD":
        sheet.column_dimensions[letter].width = 22 if letter == "B" else 12
    for number, name in enumerate(names, 1):
        random = Random(f"{seed} {number}")
        if own_words:
            variant = variant_of(model, random)
        elif problem.has_lectures_rules:
            variant = exam_variant(model, seed, number)
        elif model.rules.start == ANY_CORNER and not model.rules.go_round:
            fresh = fresh_like(model.but(runs=1), random, (EXAM_SIDE, EXAM_SIDE))
            variant = with_corners_for(fresh, model.rules.runs, random)
        else:
            variant = fresh_like(model, random, (EXAM_SIDE, EXAM_SIDE))
        sums = [exact(total) for total in sums_of(variant) if total is not None]
        if not sums:
            raise InputError("No fresh board with a route was found for these rules.")
        sheet.append([number, name.rpartition("/")[2], *sums])
        yield name, write_workbook(variant.board, own_words or statement(variant, cell_name))
    yield key_name, saved(key)


def _as_in_the_exam(problem: PathProblem) -> PathProblem:
    if problem.rules.go_round:
        return problem
    # The lecture's rules stand for the usual exam, whose robot stops in any dead end.
    finish = None if problem.has_lectures_rules else problem.finish
    return replace(problem, method=Method.DIAGONALS, exam=True).but(finish=finish)
