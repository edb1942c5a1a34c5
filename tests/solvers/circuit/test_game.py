import pytest
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import erased, reversed_parts, with_part
from chalkgrid.solvers.circuit.examples import devices, textbook
from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.examples.stock import resistor
from chalkgrid.solvers.circuit.game.checking import require_sense
from chalkgrid.solvers.circuit.game.judging import Miss, judge
from chalkgrid.solvers.circuit.game.making import Recipe, goals_met_by, level_from, usual_recipe
from chalkgrid.solvers.circuit.puzzle import Light, Measurement, Setting, Switching
from tests.levels import KEYS, level
from tests.solvers.circuit.answers import ANSWERS, played, solved


def misses(circuit):
    return judge(circuit, circuit.puzzle)


def test_every_level_has_an_answer():
    assert sorted(ANSWERS) == sorted(KEYS)


def first_miss(circuit):
    return next(filter(None, misses(circuit)), None)


@pytest.mark.parametrize("key", KEYS)
def test_a_level_opens_unsolved_and_its_answer_wins(key):
    require_sense(level(key).puzzle)
    assert first_miss(level(key)).reason not in ("size", "locked", "stock")
    assert first_miss(solved(key)) is None


def test_another_circuit_that_meets_the_goals_wins_too():
    assert not any(misses(played("series", "┌┐┌a┐ =└┘.= └─b─┘", a=resistor(1000), b=resistor(200))))


@pytest.mark.parametrize(
    ("key", "picture", "miss"),
    [
        ("ohm", "┌─a─┐ =...= └───┘", Miss("high", (1, 4), (), pytest.approx(9 / 300))),
        ("ohm", "┌─c─┐ =...= └───┘", Miss("low", (1, 4), (), pytest.approx(9 / 1100))),
        ("ohm", "┌───┐ =...= └───┘", Miss("overload", (1, 4))),
        ("series", "┌┐... =│..= └┘...", Miss("short")),
        ("ohm", "┌─x─┐ =...= └───┘", Miss("stock", (0, 2))),
        ("ohm", "┌─b─┐ =...= └─b─┘", Miss("locked", (2, 2))),
        ("series", "┌aaa┐ =...= └aaa┘", Miss("stock", (0, 2))),
        ("series", "┌a─c┐ =...= .....", Miss("open", (1, 0))),
        ("torch", "..=.. =┌─┐= └┘.└┘", Miss("dark", (1, 4), (Setting((0, 2), "closed", 1),))),
        ("led", "┌──a──┐ =.....d └─────┘", Miss("overload", (1, 6))),
    ],
)
def test_a_miss_gives_its_reason(key, picture, miss):
    parts = {"a": resistor(200), "b": resistor(500), "c": resistor(1000), "x": resistor(501)}
    assert first_miss(played(key, picture, d=part("led"), **parts)) == miss


def test_a_switch_that_shorts_the_battery_does_not_count_as_turning_the_lamp_off():
    shorting = played("inverter", "┌──┬─a┐ =..=..= └──┴──┘", a=resistor(470))
    assert first_miss(shorting) == Miss("short", None, (Setting((1, 3), "closed", 1),))


def test_two_way_switches_in_series_are_not_a_staircase():
    one_strap = played("staircase", "..┌─┐.. ┌─=.=─┐ │.....│ =.....= └─────┘")
    assert first_miss(one_strap).reason == "stuck"


def test_a_locked_part_does_not_turn_and_a_blocked_cell_stays_empty():
    assert first_miss(reversed_parts(solved("ohm"), [(1, 0)])) == Miss("locked", (1, 0))
    filled = with_part(solved("bridge"), (1, 1), part("wire", "NS"))
    assert first_miss(filled) == Miss("locked", (1, 1))
    assert first_miss(replace(solved("ohm"), columns=6)) == Miss("size")


def test_a_fault_is_mended_only_by_replacing_that_part_alone():
    start = level("network")
    assert misses(start) == (
        Miss("faulty"),
        Miss("low", (0, 1), (), pytest.approx(12 / (100 + 200 * 300 / 500))),
    )
    also = with_part(solved("network"), (2, 4), replace(start.parts[2, 4], spare=True))
    assert first_miss(also) == Miss("sound", (2, 4))


def test_the_teachers_copy_judges_whatever_goals_the_board_carries():
    start = level("ohm")
    cheat = replace(start, puzzle=replace(start.puzzle, goals=(Light((1, 4), False),)))
    assert not any(misses(cheat))
    assert any(judge(cheat, start.puzzle))


def test_the_goals_of_a_working_circuit():
    assert goals_met_by(devices.staircase()) == [Switching((2, 6), ((1, 2), (1, 4)))]
    assert goals_met_by(textbook.parallel()) == [
        Light((2, 2)),
        Switching((2, 4), ((1, 4),), (False, True)),
    ]
    assert goals_met_by(textbook.divider()) == [Measurement((3, 4), "voltage", 2.8, 3.2)]


@pytest.mark.parametrize(
    "make",
    [
        *(textbook.one_loop, textbook.series, textbook.bridge, textbook.low_pass),
        *(devices.staircase, devices.night_light, devices.stabiliser, devices.dimmer),
    ],
)
def test_a_level_made_from_a_circuit_is_won_by_that_circuit(make):
    made = level_from(make(), usual_recipe(make()))
    assert any(misses(made))
    assert not any(judge(make(), made.puzzle))


def test_a_level_that_could_not_be_played_is_not_made():
    circuit = textbook.one_loop()
    with pytest.raises(InputError, match="open solved"):
        level_from(circuit, Recipe([Light((1, 4))], wires="locked"))
    with pytest.raises(InputError, match="misses goal 1"):
        level_from(erased(circuit, [(0, 1)]), Recipe([Light((1, 4))]))
    with pytest.raises(InputError, match="spoils none"):
        level_from(textbook.parallel(), Recipe([Light((2, 2))], (), "locked", ((2, 4), "open")))
