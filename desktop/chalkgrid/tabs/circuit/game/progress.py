"""Which of the program's own levels have been won on this computer."""

import msgspec

from chalkgrid.solvers.circuit.game.levels import KEYS
from chalkgrid.widgets.remembering import recall, remember

_FILE = "circuit-game.json"


class _Saved(msgspec.Struct):
    won: list[str] = []


class LevelsWon:
    """The file is read each time, for another window may have written it. Where nothing can be
    written, progress lasts as long as the page."""

    def __init__(self) -> None:
        self._won_here: set[str] = set()

    @property
    def won(self) -> set[str]:
        return self._won_here | set((recall(_FILE, _Saved) or _Saved()).won)

    def note(self, key: str) -> None:
        if key not in self._won_here:
            self._won_here.add(key)
            remember(_FILE, _Saved(sorted(self.won)))

    def forget(self) -> None:
        self._won_here.clear()
        remember(_FILE, _Saved())

    def first_not_won(self) -> str | None:
        won = self.won
        return next((key for key in KEYS if key not in won), None)
