"""What is worked out apart from the run."""

from functools import partial

from chalkgrid.solvers.circuit.game.judging import Misses, judge
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace, has_value
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle
from chalkgrid.solvers.circuit.steady.alternating import Curve, Sweep
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.findings import Fact

_MAX_CELLS_JUDGED_AT_ONCE = 150


def goals_missed(circuit: Circuit, puzzle: CircuitPuzzle) -> Fact[Misses]:
    is_quick = len(circuit.parts) <= _MAX_CELLS_JUDGED_AT_ONCE and not circuit.changes_in_time()
    return Fact("misses", partial(judge, circuit, puzzle), is_quick)


def response_curves(solution: Solution, traces: tuple[Trace, ...]) -> Fact[dict[Trace, Curve]]:
    def sweep(report: Report) -> dict[Trace, Curve]:
        swept = Sweep(solution)
        curves: dict[Trace, Curve] = {}
        for trace in traces:
            report(len(curves) / len(traces))
            if has_value(solution.response, trace):
                curves[trace] = swept.curve(trace)
        return curves

    return Fact(("response", traces), sweep)
