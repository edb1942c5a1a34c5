"""Edits of a block of cells: copying, pasting and turning it."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.editing.leads import free_ends, is_part
from chalkgrid.solvers.circuit.editing.placing import placed
from chalkgrid.solvers.circuit.editing.turning import CLOCKWISE
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.parts import in_order
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell


def cut_out(circuit: Circuit, rows: range, columns: range) -> Circuit:
    """A block of cells as a circuit of its own."""
    parts = {
        (row - rows.start, column - columns.start): part
        for (row, column), part in circuit.parts.items()
        if row in rows and column in columns
    }
    return Circuit(len(rows), len(columns), parts)


def pasted(circuit: Circuit, piece: Circuit, corner: Cell) -> Circuit:
    """The board grows where the piece needs it."""
    top, left = corner
    parts = {(top + row, left + column): part for (row, column), part in piece.parts.items()}
    rows, columns = max(circuit.rows, top + piece.rows), max(circuit.columns, left + piece.columns)
    return replace(circuit, rows=rows, columns=columns, parts=circuit.parts | parts)


def pasted_to_fit(circuit: Circuit, piece: Circuit, corner: Cell) -> Circuit:
    """A single part turns to fit, as one from the palette does."""
    alone = piece.parts.get((0, 0)) if piece.rows == piece.columns == 1 else None
    if alone is None or alone.kind in WIRES:
        return pasted(circuit, piece, corner)
    after = placed(circuit, corner, alone)
    same_way = len(alone.sides) > 1 and set(after.parts[corner].sides) == set(alone.sides)
    return with_part(after, corner, alone) if same_way else after


def rotated(circuit: Circuit, rows: range, columns: range) -> Circuit:
    """A quarter turn clockwise; the block keeps its top left corner. A part that is wired at three
    or four ends stays wired, and its terminals change places."""
    cell = rows.start, columns.start
    if len(rows) == len(columns) == 1 and is_part(circuit, cell):
        alone = circuit.parts[cell]
        if len(alone.sides) > 2 and not free_ends(circuit, cell):
            wired = in_order(alone.sides)
            onward = str.maketrans(wired, wired[1:] + wired[0])
            return with_part(circuit, cell, replace(alone, sides=alone.sides.translate(onward)))
    piece = cut_out(circuit, rows, columns)
    parts = {}
    for (row, column), part in piece.parts.items():
        sides = part.sides.translate(CLOCKWISE)
        sides = in_order(sides) if part.kind in WIRES else sides
        parts[column, piece.rows - 1 - row] = replace(part, sides=sides)
    turned = Circuit(piece.columns, piece.rows, parts)
    return pasted(_without(circuit, rows, columns), turned, (rows.start, columns.start))


def _without(circuit: Circuit, rows: range, columns: range) -> Circuit:
    kept = {
        cell: part
        for cell, part in circuit.parts.items()
        if not (cell[0] in rows and cell[1] in columns)
    }
    return replace(circuit, parts=kept)
