"""How fast the player plays."""

import math

SPEEDS = (0.5, 1, 2, 3, 5, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000, math.inf)
"""Steps a second; the last is flat out."""

_ANOTHER_KIND_OF_RUN = 10
"""Such as a circuit that begins to change in time, whose steps are so many times smaller."""


class Pace:
    """Until the user chooses a speed, a problem opens at the one that suits it."""

    def __init__(self) -> None:
        self.level = 2
        self.chosen = False
        self._owed = 0.0

    @property
    def speed(self) -> float:
        return SPEEDS[self.level]

    @property
    def flat_out(self) -> bool:
        return math.isinf(self.speed)

    def choose(self, level: int) -> None:
        self.level = max(0, min(level, len(SPEEDS) - 1))
        self.chosen = True

    def suggest(self, speed: float, is_edit: bool = False) -> None:
        """The speed at which a topic would like its run to open. An edit keeps the present one."""
        is_alike = 1 / _ANOTHER_KIND_OF_RUN < speed / self.speed < _ANOTHER_KIND_OF_RUN
        if not (self.chosen or (is_edit and is_alike)):
            self.level = min(
                range(len(SPEEDS) - 1), key=lambda level: abs(math.log(SPEEDS[level] / speed))
            )

    def begin(self) -> None:
        """Play answers at once with a step."""
        self._owed = 1.0

    def steps_due(self, seconds: float) -> int:
        self._owed += seconds * min(self.speed, SPEEDS[-2])
        due = int(self._owed)
        self._owed -= due
        return due
