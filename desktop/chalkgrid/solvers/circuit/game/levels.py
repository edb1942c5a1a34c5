"""The levels that come with the program. Their words are in `tabs/circuit/words/levels.py`."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, resistor
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import (
    CircuitPuzzle,
    Goal,
    Light,
    Measurement,
    Mending,
    Setting,
    Stocked,
    Switching,
)
from chalkgrid.solvers.shared.run import Cell

# An overload fails a goal, so these lamps need not burn out.
_LAMP = part("lamp", ohms=100, max_watts=1)
_SMALL_LAMP = part("lamp", ohms=100, max_watts=0.09)
_SWITCH, _LED = part("switch", "WE"), part("led")
_TRANSISTOR = Stocked(part("npn", "NWS"))
_OFF, _ON = False, True


class _Board:
    """A sketch in which # is a cell that stays empty. All that is drawn is locked, but for the
    letters that are said to turn."""

    def __init__(self, picture: str, turning: str = "", /, **legend: Part) -> None:
        self._signs = {
            (row, column): sign
            for row, line in enumerate(picture.split())
            for column, sign in enumerate(line)
        }
        self._turning = turning
        usual = {"E": BATTERY, "H": _LAMP, "S": _SWITCH, "T": _SWITCH, "D": _LED}
        meters = {"A": part("ammeter", "WE"), "V": part("voltmeter")}
        self._circuit = sketch(picture.replace("#", "."), **(usual | meters | legend))

    def __getitem__(self, letter: str) -> Cell:
        return next(cell for cell, sign in self._signs.items() if sign == letter)

    def level(self, *goals: Goal, stock: Sequence[Stocked] = ()) -> Circuit:
        circuit, free = self._circuit, f".{self._turning}"
        locked = frozenset(cell for cell, sign in self._signs.items() if sign not in free)
        size = circuit.rows, circuit.columns
        return replace(
            circuit, puzzle=CircuitPuzzle(size, circuit.parts, goals, locked, tuple(stock))
        )


def _resistors(*ohms: float) -> list[Stocked]:
    return [
        Stocked(part("resistor", "WE", ohms=each), ohms.count(each)) for each in dict.fromkeys(ohms)
    ]


def _loop() -> Circuit:
    board = _Board("┌─R─┐ E...H ╵...╵", R=resistor(500), H=_SMALL_LAMP)
    return board.level(Light(board["H"]))


def _ohm() -> Circuit:
    board = _Board("┌╴.╶┐ E...H └───┘", H=_SMALL_LAMP)
    goal = Measurement(board["H"], "current", 0.014, 0.016)
    return board.level(goal, stock=_resistors(200, 500, 1000))


def _series() -> Circuit:
    board = _Board("..... E...H .....", H=_SMALL_LAMP)
    goal = Measurement(board["E"], "resistance", 1300, 1300)
    return board.level(goal, Light(board["H"]), stock=_resistors(200, 500, 1000))


def _parallel() -> Circuit:
    board = _Board("..... E...H .....", H=_SMALL_LAMP)
    goal = Measurement(board["E"], "resistance", 350, 350)
    return board.level(goal, Light(board["H"]), stock=_resistors(500, 500, 1000))


def _mixed() -> Circuit:
    board = _Board("....... ....... E.....H .......", H=_SMALL_LAMP)
    goal = Measurement(board["H"], "current", 0.022, 0.023)
    return board.level(goal, stock=_resistors(200, 200, 200))


def _torch() -> Circuit:
    board = _Board("..S.. E...H .....")
    return board.level(Switching(board["H"], (board["S"],), (_OFF, _ON)))


def _bright() -> Circuit:
    board = _Board("..... E.H.K .....", K=_LAMP)
    return board.level(*(Measurement(board[lamp], "voltage", 9, 9) for lamp in "HK"))


def _any() -> Circuit:
    board = _Board("...S... ....... ...T... E.....H .......")
    return board.level(Switching(board["H"], (board["S"], board["T"]), (_OFF, _ON, _ON, _ON)))


def _rooms() -> Circuit:
    board = _Board("..S...T.. ......... E...H...K .........", K=_LAMP)
    main, own = board["S"], board["T"]
    return board.level(
        Switching(board["H"], (main, own), (_OFF, _OFF, _ON, _ON)),
        Switching(board["K"], (main, own), (_OFF, _OFF, _OFF, _ON)),
    )


def _staircase() -> Circuit:
    switches = {"S": part("changeover", "WNS"), "T": part("changeover", "ENS")}
    board = _Board("....... ..S.T.. ....... E.....H .......", **switches)
    return board.level(Switching(board["H"], (board["S"], board["T"])))


def _meters() -> Circuit:
    resistors = {"a": part("resistor", "WE", ohms=300), "b": resistor(200)}
    board = _Board("..a.A.... ......... E.....b.V .........", "AV", **resistors)
    return board.level(
        Measurement(board["A"], "current", 0.018, 0.018),
        Measurement(board["V"], "voltage", 3.6, 3.6),
    )


def _slider() -> Circuit:
    board = _Board("┌─R─A─┐ E#####H └─────┘", R=part("rheostat", ohms=200, position=0.9))
    return board.level(Measurement(board["A"], "current", 0.059, 0.061))


def _divider() -> Circuit:
    board = _Board("....... ....... E.....V ....... .......", "V")
    return board.level(Measurement(board["V"], "voltage", 3, 3), stock=_resistors(200, 500, 1000))


def _bridge() -> Circuit:
    picture = """
        ┌─┬───┐
        │#a###b
        E#├─A─┤
        │#c###.
        └─┴───┘"""
    board = _Board(picture, a=resistor(200), b=resistor(300), c=resistor(500))
    return board.level(
        Measurement(board["A"], "current", 0, 1e-5),
        stock=[Stocked(part("resistor", "WE", ohms=100), any_value=True)],
    )


def _garland() -> Circuit:
    lamp = part("lamp", ohms=20, max_watts=0.25)
    board = _Board("┌─H─H─┐ E.....H └─x─H─┘", H=lamp, x=replace(lamp, fault="open"))
    return board.level(Mending(), Light(board["H"]), stock=[Stocked(lamp)])


def _too_much() -> Circuit:
    sound = resistor(100)
    board = _Board(
        "┌─R─R─┐ E.....x └─A─R─┘", R=sound, x=replace(sound, fault="short"), A=part("ammeter", "EW")
    )
    goal = Measurement(board["A"], "current", 0.022, 0.023)
    return board.level(Mending(), goal, stock=_resistors(100))


def _network() -> Circuit:
    picture = """
        ┌A─a┬─┬─┐
        │...│.│.c
        E...b.x.│
        │...│.│.d
        └───┴─┴─┘"""
    resistors = {"a": resistor(100), "b": resistor(200), "c": resistor(100), "d": resistor(200)}
    board = _Board(
        picture, E=part("battery", volts=12), x=replace(resistor(600), fault="open"), **resistors
    )
    goal = Measurement(board["A"], "current", 0.06, 0.06)
    return board.level(Mending(), goal, stock=_resistors(100, 200, 600))


def _led() -> Circuit:
    board = _Board("....... E.....D └─────┘", "D", D=part("led", "SN"))
    goal = Measurement(board["D"], "current", 0.015, 0.02)
    return board.level(goal, stock=_resistors(100, 200, 200, 1000))


def _inverter() -> Circuit:
    board = _Board("....... E..S..D .......", "SD", S=part("switch"))
    return board.level(Switching(board["D"], (board["S"],), (_ON, _OFF)), stock=_resistors(470))


def _stabiliser() -> Circuit:
    picture = """
        ....╶┬─┐
        .....│.S
        E....V.R
        ....╶┴─┘"""
    board = _Board(picture, S=part("switch"), R=resistor(1000))
    meter, load = board["V"], board["S"]
    return board.level(
        *(Measurement(meter, "voltage", 5, 5.2, (Setting(load, "closed", on),)) for on in (0, 1)),
        stock=[*_resistors(470, 2000), Stocked(part("zener", "SN", volts=5.1, max_watts=1))],
    )


def _transistor() -> Circuit:
    board = _Board("....... ..S..H. E...... ....... .......", S=part("switch"))
    lamp, switch = board["H"], board["S"]
    return board.level(
        Switching(lamp, (switch,), (_OFF, _ON)),
        Measurement(switch, "current", 0, 0.002, (Setting(switch, "closed", 1),)),
        stock=[*_resistors(1000, 4700), _TRANSISTOR],
    )


def _night_light() -> Circuit:
    sensor = part("photoresistor", ohms=10_000, lux=100)
    board = _Board("....... ....... .....D. E...... ..P.... .......", P=sensor)
    return board.level(
        Light(board["D"], _ON, (Setting(board["P"], "lux", 1),)),
        Light(board["D"], _OFF, (Setting(board["P"], "lux", 100),)),
        stock=[*_resistors(470, 47_000), _TRANSISTOR],
    )


_MAKERS: dict[str, Callable[[], Circuit]] = {
    "loop": _loop,
    "ohm": _ohm,
    "series": _series,
    "parallel": _parallel,
    "mixed": _mixed,
    "torch": _torch,
    "bright": _bright,
    "any": _any,
    "rooms": _rooms,
    "staircase": _staircase,
    "meters": _meters,
    "slider": _slider,
    "divider": _divider,
    "bridge": _bridge,
    "garland": _garland,
    "too-much": _too_much,
    "network": _network,
    "led": _led,
    "inverter": _inverter,
    "stabiliser": _stabiliser,
    "transistor": _transistor,
    "night-light": _night_light,
}
KEYS = tuple(_MAKERS)
"""In the order of play. Saved progress and documents hold them, so they never change."""


@cache
def level(key: str) -> Circuit:
    circuit = _MAKERS[key]()
    assert circuit.puzzle is not None
    return replace(circuit, puzzle=replace(circuit.puzzle, key=key))


def is_shipped(puzzle: CircuitPuzzle) -> bool:
    return puzzle.key in KEYS and puzzle == level(puzzle.key).puzzle
