"""The ways in which a circuit can have no answer."""

from chalkgrid.solvers.shared.run import Cell


class NoAnswerError(ArithmeticError):
    reason: str

    def __init__(self, cell: Cell) -> None:
        super().__init__(cell)
        self.cell = cell
        """The part at fault."""


class DivergenceError(NoAnswerError):
    """No current fits the part."""

    reason = "divergence"


class RestlessError(NoAnswerError):
    """The part keeps switching itself, with no state to rest in."""

    reason = "restless"


class TooFastError(NoAnswerError):
    """The part changes so much faster than the step that following it would take too long."""

    reason = "too-fast"
