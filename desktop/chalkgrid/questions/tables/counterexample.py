"""A table with one mistake planted where it changes the answer."""

from itertools import islice

import numpy as np

from chalkgrid.solvers.shared.judging.convention import Convention, Reason, same
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.run import Cell


def spoiled(convention: Convention, reason: Reason) -> PupilWork | None:
    right = convention.expected

    def around(cell: Cell) -> float:
        inside = 0 <= cell[0] < right.shape[0] and 0 <= cell[1] < right.shape[1]
        return right.item(cell) if inside else np.nan

    for cell in convention.cells:
        slips = (slip for slip in convention.slips(cell, right, around) if slip.reason == reason)
        for slip in islice(slips, 1 if reason in ("wall", "forbidden", "border") else None):
            # A pupil's formula takes a shut-out neighbour only where it looks the better.
            is_taken = convention.kind == "count" or slip.source is None or reason == "extreme"
            if is_taken or convention.fold([slip.value, right.item(cell)]) == slip.value:
                table = _filled(convention, cell, slip.value)
                if not same(convention.answer(table), convention.answer(right)):
                    texts = (
                        ("" if np.isnan(n) else f"{n:.15g}" for n in row) for row in table.tolist()
                    )
                    return PupilWork(tuple(map(tuple, texts)), is_table=True)
    return None


def _filled(convention: Convention, planted: Cell, value: float) -> Numbers:
    table = convention.expected.copy()
    for cell in convention.cells:
        table[cell] = value if cell == planted else convention.fold(convention.ways(cell, table))
    return table
