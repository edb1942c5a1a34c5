"""The classic slips of a program that fills a table."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from chalkgrid.solvers.program.assembly import Assembly
from chalkgrid.solvers.program.table import Key, TracedTable
from chalkgrid.solvers.shared.run import Report


class ClassicSlip(NamedTuple):
    time: int
    kind: Literal["wrap", "shared", "early"]
    line: int
    name: str
    key: Key
    """The index that wrapped, or the cell that was read too early."""


def slips_of(assembly: Assembly, report: Report) -> list[ClassicSlip]:
    """The first of each kind at each place, in the order in which they happened."""
    recording, slips = assembly.recording, []
    for time, event in enumerate(recording.events):
        if event[0] == "wrap":
            site = recording.sites[event[1]]
            slips.append(ClassicSlip(time, "wrap", site.line, site.name, (0, event[2])))
    for name, write in assembly.shared_rows.items():
        slips.append(ClassicSlip(write.time, "shared", int(write.line or 0), name, write.keys[0]))
    wrapping = {(slip.line, slip.name) for slip in slips}
    for table in assembly.tables:
        early = next(_read_too_early(assembly, table, report), None)
        slips += [early] if early and (early.line, early.name) not in wrapping else []
    return sorted(slips)


def _read_too_early(
    assembly: Assembly, table: TracedTable, report: Report
) -> Iterator[ClassicSlip]:
    """Only in a table that starts blank and is written once: elsewhere old values are meant."""
    history, sites = table.history, assembly.recording.sites
    if (
        table.is_function
        or len(set(table.first.values())) != 1
        or max(map(len, history.values()), default=0) > 1
    ):
        return
    for count, write in enumerate(table.writes):
        if count % 256 == 0:
            report(1)
        for _, site, box, index, value in write.context[1] if write.context and write.key else ():
            key = assembly.read_in(table, write, box, index)
            time, later = history[key][0] if key in history else (0, value)
            if key and time > write.time and later != value and str(sites[site].line) == write.line:
                yield ClassicSlip(write.time, "early", sites[site].line, table.name, key)
