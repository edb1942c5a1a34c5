"""What is worked out apart from the run."""

from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.findings import Fact


def solution_count(problem: QueensProblem) -> Fact[int]:
    def count(report: Report) -> int:
        # NumPy would double the time to the first picture.
        from chalkgrid.solvers.queens.counting import count_solutions

        return count_solutions(problem.size, problem.open_rows(), report)

    return Fact("solutions", count)
