"""What the user can do, from the board, the menu or a panel."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import TypeVar

import msgspec
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from chalkgrid.files.circuits.level import parse_level
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.checking import changed, fields_of
from chalkgrid.solvers.circuit.editing import blocks
from chalkgrid.solvers.circuit.editing.cells import erased, flipped, reversed_parts
from chalkgrid.solvers.circuit.editing.facing import facing, mended
from chalkgrid.solvers.circuit.editing.leads import is_on_board
from chalkgrid.solvers.circuit.editing.linking import as_copy, core_side, renamed, with_transformer
from chalkgrid.solvers.circuit.editing.moving import moved
from chalkgrid.solvers.circuit.editing.naming import (
    keeping_names,
    with_questions_renamed,
    without_lost_questions,
)
from chalkgrid.solvers.circuit.editing.putting import put_down
from chalkgrid.solvers.circuit.editing.strokes import BlockedError, along
from chalkgrid.solvers.circuit.game.rules import allowed, locked, unmarked, within_locks
from chalkgrid.solvers.circuit.kinds import SOURCES, SWITCHES
from chalkgrid.solvers.circuit.logic import MAX_LANES
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.network.solution import Terminal
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.parts import RANGES, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.symbols import EDGES
from chalkgrid.tabs.circuit.tools import Tool, stock_of
from chalkgrid.tabs.circuit.view import MAX_TRACES, CircuitView
from chalkgrid.tabs.circuit.words.doings import mending
from chalkgrid.tabs.circuit.words.fields import (
    UNKNOWN,
    field_text,
    field_title,
    main_field,
    range_of,
)
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import typed, typed_field
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.widgets.board.input import Block, Pointer
from chalkgrid.widgets.board.view import BoardView

CircuitTab = Tab[Circuit, CircuitView, CircuitState]

OFFERED_OHMS = 1.0
T = TypeVar("T")


class CircuitActions:
    def __init__(self, tab: CircuitTab, board: BoardView, watching: Callable[[], str]) -> None:
        """`watching` gives the name of the plot that is on show, if one is."""
        self.tab, self.board = tab, board
        self.watching = watching
        self._before_click: CircuitView | None = None
        self._passing: Trace | None = None
        """The trace of the part last clicked, which the next click takes away."""
        self._resume: tuple[Circuit, int] | None = None

    def attempt(
        self, change: Callable[[], Circuit], cell: Cell | None = None, gesture: object = None
    ) -> bool:
        """As the tab's own, but a level's locks and stock are kept."""

        def kept() -> Circuit:
            return without_lost_questions(allowed(self.tab.problem, change()))

        return self.tab.attempt(kept, cell, None, gesture)

    def place(self, cell: Cell, tool: Tool) -> None:
        circuit, part, where = self.tab.problem, tool.part, cell

        def put() -> Circuit:
            nonlocal where
            assert part is not None
            if tool.partner:
                return keeping_names(with_transformer, circuit, cell, part, tool.partner)
            after, where = put_down(circuit, cell, part)
            return after

        if part and self.attempt(put, cell) and where != cell:
            self.board.select(where)

    def draw(self, before: Circuit, change: Callable[[], Circuit], gesture: object = None) -> None:
        """A wire goes as far as it can, and what has stopped it is pointed out."""
        blocked = None
        try:
            after = change()
        except BlockedError as error:
            after, blocked = error.circuit, error
        if self.attempt(lambda: facing(before, within_locks(after)), gesture=gesture):
            self.tab.notices.lapse()
        if blocked:
            self.tab.notices.refuse(blocked.reason, blocked.cell)

    def draw_towards(self, cell: Cell, side: str) -> None:
        circuit, target = self.tab.problem, neighbour(cell, side)
        if is_on_board(circuit, target):
            self.draw(circuit, partial(along, circuit, [cell, target]))
            self.board.select(target)

    def erase(
        self, cells: list[Cell], before: Circuit | None = None, gesture: object = None
    ) -> None:
        circuit = before or self.tab.problem
        after = within_locks(keeping_names(erased, circuit, cells))
        self.tab.edit(without_lost_questions(after), gesture=gesture)
        if after == circuit and circuit.parts.keys() & cells:
            self.tab.notices.refuse(locked())

    def move(self, circuit: Circuit, block: Block, shift: Cell, gesture: object = None) -> None:
        """The block stops at the board's edge, and the selection goes with it."""
        rows, columns = whole = _whole(circuit, block)
        down = max(-rows.start, min(shift[0], circuit.rows - rows.stop))
        across = max(-columns.start, min(shift[1], circuit.columns - columns.stop))
        corner = rows.start + down, columns.start + across
        if self.attempt(partial(keeping_names, moved, circuit, *whole, corner), None, gesture):
            self.tab.notices.lapse()
            self.board.select(
                (block.rows[0] + down, block.columns[0] + across),
                (block.rows[-1] + down, block.columns[-1] + across),
            )

    @property
    def selected_cell(self) -> Cell | None:
        """Qt puts an unseen cursor on the first cell of a board that has only got the focus."""
        board = self.board
        is_seen = board.cursor_shown or board.selectionModel().hasSelection()
        return board.current_cell if is_seen else None

    def _selection(self) -> Block | None:
        if self.selected_cell is None:
            self.tab.notices.say(tr("Click a part first."))
            return None
        return self.board.block

    def rotate(self) -> None:
        if block := self._selection():
            block = _whole(self.tab.problem, block)
            top, left = block.rows.start, block.columns.start
            if self.attempt(partial(keeping_names, blocks.rotated, self.tab.problem, *block)):
                corner = top + len(block.columns) - 1, left + len(block.rows) - 1
                self.board.select((top, left), corner)

    def reverse(self) -> None:
        if block := self._selection():
            cells = [(row, column) for row in block.rows for column in block.columns]
            self.attempt(partial(reversed_parts, self.tab.problem, cells))

    def set_value(self, cell: Cell, text: str, field: str | None = None) -> None:
        """Raises `InputError`. Without a field, the unit that was typed chooses one."""
        circuit = self.tab.problem
        part = circuit.parts.get(cell)
        name = field or (_field_for(text, part) if part else None)
        if part is None or name is None or name not in fields_of(part.kind):
            return
        if name in RANGES and text.strip() == UNKNOWN:
            after = self.set_field(cell, "hidden", tuple(dict.fromkeys([*part.hidden, name])))
        else:
            like = range_of(part, name)
            value = typed_field(text, like) if like in RANGES else text.strip()
            after = self.set_field(cell, name, value)
        title = f"{WrittenNames(self.tab.problem).get(cell, '')}. {field_title(after, name)}"
        self.tab.notices.say(f"{title}: {field_text(after, name)}")

    def set_field(self, cell: Cell, field: str, value: object) -> Part:
        """Raises `InputError`."""
        circuit = self.tab.problem
        after = changed(circuit.parts[cell], **{field: value})
        edit = partial(keeping_names, renamed) if field == "name" else renamed
        edited = allowed(circuit, edit(circuit, cell, after))
        self.tab.edit(with_questions_renamed(circuit, edited) if field == "name" else edited)
        return after

    def add_internal_resistance(self) -> None:
        circuit = self.tab.problem
        ideal = [cell for cell in circuit.cells_of(*SOURCES) if not circuit.parts[cell].ohms]
        real = {cell: replace(circuit.parts[cell], ohms=OFFERED_OHMS) for cell in ideal}
        self.attempt(lambda: replace(circuit, parts=circuit.parts | real))

    def flip(self, cell: Cell) -> None:
        """During a run in time the flip happens at this moment, and the run goes on from it."""
        tab = self.tab
        circuit, state = tab.problem, tab.moment.state
        if not isinstance(state, Recording):
            tab.edit(flipped(circuit, cell))
            return
        time, position = state.tick.time if state.tick else 0, state.count
        goes_on = tab.player.playing or tab.player.at_end
        # The instant after a jump is already past it; any other moment gains one.
        after = position + (state.tick is not None and state.tick.line not in ("start", "jump"))
        if tab.attempt(partial(flipped, circuit, cell, time), cell, after):
            self._resume = (tab.problem, after) if goes_on else None
            self.resume_after_flip()

    def resume_after_flip(self) -> None:
        """Play on, once the new run has caught up with the moment of the flip."""
        if self._resume and self.tab.player.destination is None:
            (circuit, position), self._resume = self._resume, None
            if circuit is self.tab.problem and position == self.tab.moment.position:
                self.tab.player.play()

    def mend(self, cell: Cell) -> bool:
        """As at a real bench, the current is switched off first. False if nothing is burnt here."""
        tab = self.tab
        circuit, state = tab.problem, tab.moment.state
        if cell not in circuit.names or not (state.solution and state.solution.is_on(cell, MELTED)):
            return False
        tick = state.tick if isinstance(state, Recording) else None
        after, switch = mended(circuit, cell, tick.time if tick else inf)
        if after:
            tab.edit(after)
        elif tick:
            tab.player.to_start()
        tab.notices.say(mending(circuit, cell, switch, bool(after or tick)))
        return True

    def forget_flips(self) -> None:
        circuit = self.tab.problem
        still = {
            cell: replace(circuit.parts[cell], flips=()) for cell in circuit.cells_of(*SWITCHES)
        }
        self.tab.edit(replace(circuit, parts=circuit.parts | still))

    def probe(self, cell: Cell, pointer: Pointer | None) -> None:
        """The red probe, then the black; a third click begins the next measurement."""
        circuit = self.tab.problem
        probes, part = list(self.tab.view.on(circuit).probes), circuit.parts.get(cell)
        if part is None:
            return
        if part.kind == "wire":
            side = part.sides[0]
        elif pointer:
            at = complex(pointer.column - cell[1] - 0.5, pointer.row - cell[0] - 0.5)
            side = min(part.sides, key=lambda side: abs(complex(*EDGES[side]) - at))
        else:
            side = next((s for s in part.sides if (cell, s) not in probes), part.sides[-1])
        if (cell, side) in probes:
            probes.remove((cell, side))
        else:
            probes = [*(probes if len(probes) < 2 else ()), (cell, side)]
        self.set_probes(tuple(probes))

    def set_probes(self, probes: tuple[Terminal, ...]) -> None:
        self.tab.set_view(dataclasses.replace(self.tab.view, probes=probes))

    def kept_traces(self) -> tuple[Trace, ...]:
        traces = self.tab.view.on(self.tab.problem).traces
        return tuple(trace for trace in traces if trace != self._passing)

    def trace_if_watching(self, cell: Cell) -> bool:
        """A part that is clicked is traced until another is, and pushes no other trace out."""
        self._before_click, view = None, self.tab.view
        if not (self.watching() and cell in self.tab.problem.names):
            return False
        self._before_click = view
        if self.watching() == "logic":
            self.trace(cell, "voltage")
            return True
        kept, trace = (
            self.kept_traces(),
            Trace(cell, "current" if view.trace_current else "voltage"),
        )
        is_full = trace not in kept and len(kept) == MAX_TRACES
        self._passing = None if trace in kept or is_full else trace
        self.tab.set_view(dataclasses.replace(view, traces=(*kept, *filter(None, [self._passing]))))
        if is_full:
            self.tab.notices.say(tr("Four traces are on show. Right-click a part to change them."))
        return True

    def take_trace_back(self) -> None:
        if before := self._before_click:
            self.tab.set_view(
                dataclasses.replace(self.tab.view, traces=before.traces, lanes=before.lanes)
            )
            self._before_click = None

    def trace(self, cell: Cell, quantity: str) -> None:
        """Add a trace or a lane, in place of the oldest if there are too many, or take it away."""
        circuit = self.tab.problem
        if not (circuit.changes_in_time() and cell in circuit.names):
            return
        view = self.tab.view.on(circuit)
        if self.watching() == "logic":
            lanes = _toggled(view.lanes, cell, MAX_LANES)
            self.tab.set_view(dataclasses.replace(self.tab.view, lanes=lanes))
        else:
            traces = _toggled(self.kept_traces(), Trace(cell, quantity), MAX_TRACES)
            self._passing = None
            self.tab.set_view(dataclasses.replace(self.tab.view, traces=traces))

    def copy(self, block: Block) -> None:
        piece = encode_circuit(unmarked(blocks.cut_out(self.tab.problem, *block)))
        QGuiApplication.clipboard().setText(bytes(piece).decode())

    def paste(self, text: str, corner: Cell) -> None:
        """Copied cells, or the rows of a level."""
        try:
            is_cells = text.lstrip().startswith("{")
            data = msgspec.Raw(text.encode(errors="replace"))
            piece = decode_circuit(data) if is_cells else parse_level(text)
        except InputError:
            self.tab.notices.refuse(InputError("The clipboard holds no circuit."))
            return
        if stock_of(self.tab.problem) is not None and piece.names:
            self.tab.notices.refuse(InputError("In a level, parts come from its stock."))
            return
        piece = as_copy(unmarked(piece), self.tab.problem)
        if self.attempt(
            partial(keeping_names, blocks.pasted_to_fit, self.tab.problem, piece, corner)
        ):
            self.board.select(corner, (corner[0] + piece.rows - 1, corner[1] + piece.columns - 1))


def _whole(circuit: Circuit, block: Block) -> Block:
    """One winding of a transformer stands for both."""
    cell = block.rows.start, block.columns.start
    is_single = len(block.rows) == len(block.columns) == 1 and cell in circuit.parts
    if not (is_single and (side := core_side(circuit, cell))):
        return block
    first, last = sorted((cell, neighbour(cell, side)))
    return Block(range(first[0], last[0] + 1), range(first[1], last[1] + 1))


def _toggled(chosen: tuple[T, ...], one: T, most: int) -> tuple[T, ...]:
    return (
        tuple(each for each in chosen if each != one) if one in chosen else (*chosen, one)[-most:]
    )


def _field_for(text: str, part: Part) -> str | None:
    """The part's main field, or else the first whose unit fits: 50 Hz is a frequency."""
    main = main_field(part.kind)
    for name in (main, *fields_of(part.kind)):
        if name in RANGES:
            with suppress(InputError):
                typed(text, RANGES[name].unit)
                return name
    return main
