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

    def __init__(self, cell: Cell, is_ring: bool = False) -> None:
        super().__init__(cell)
        self.is_ring = is_ring
        """Several parts switch each other in turn, so with a delay they would oscillate."""


class TooFastError(NoAnswerError):
    """The part changes so much faster than the step that following it would take too long."""

    reason = "too-fast"
