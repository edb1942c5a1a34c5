"""Every step can be told, drawn and asked about, and the listings compute what the solver does."""

import re
from itertools import islice
from typing import get_args

import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.language import set_language
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples import devices, stock, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.kinds import JOINTS, LOGIC, SOURCES
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Method
from chalkgrid.solvers.circuit.runs import is_solved_as_in_a_textbook, start
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.circuit.drawing.scene import scene_of
from chalkgrid.tabs.circuit.listing import has_listing
from chalkgrid.tabs.circuit.panels.phasors import phasors_of
from chalkgrid.tabs.circuit.tools import TOOLS
from chalkgrid.tabs.circuit.topic import TOPIC
from chalkgrid.tabs.circuit.words.parts import figures
from chalkgrid.tabs.circuit.words.units import quantity, typed_field
from chalkgrid.tabs.frame.listing import load_listing
from chalkgrid.widgets.board.images import board_image
from tests.solvers.circuit.boards import board_of_any, board_of_everything, random_board, sample
from tests.support import hint_on, narrator_of, run_listing, verdict_on

EXAMPLES = [example.make for example in TOPIC.examples()]


def states(circuit):
    run = start(circuit)
    yield run.state.copy()
    for step in run.steps:
        run.state.apply(step)
        yield run.state.copy()


def sentences(circuit):
    narrator = narrator_of(TOPIC, circuit)
    told = (narrator.sentence(Moment(state, 0, Status.UNDER_WAY)) for state in states(circuit))
    return [sentence.replace("\N{NO-BREAK SPACE}", " ") for sentence in told]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_step_has_a_sentence_a_line_and_a_scene(language):
    set_language(language)
    boards = [replace(random_board(n), method=m) for n in range(8) for m in get_args(Method)]
    for circuit in [*(make() for make in EXAMPLES), *boards]:
        narrator = narrator_of(TOPIC, circuit)
        tags = load_listing(narrator.listing, "py", narrator.listing_data("py")).tags
        every = list(states(circuit))
        for state in every if len(every) < 200 else every[:3] + every[::40] + every[-1:]:
            moment = Moment(state, 0, Status.UNDER_WAY)
            sentence, result = narrator.sentence(moment), narrator.result(moment)
            assert sentence
            assert not re.search(
                r"nan|None|\de-\d|[{}]", f"{sentence} {result} {narrator.counters(state, None)}"
            )
            is_a_program = not is_solved_as_in_a_textbook(circuit)
            assert not (state.step and is_a_program) or state.step.line in tags
            assert set(scene_of(state).fills) <= set(circuit.parts)


@pytest.mark.parametrize("seed", range(24))
def test_any_board_of_any_parts_comes_to_numbers_that_obey_the_current_law(seed):
    circuit = board_of_everything(seed)
    *_, state = islice(states(circuit), 150)
    moment, narrator = Moment(state, 0, Status.UNDER_WAY), narrator_of(TOPIC, circuit)
    assert "nan" not in f"{narrator.sentence(moment)} {narrator.result(moment)}"
    arms = state.solution.arm_amps
    assert abs(arms.sum(axis=1)).max() <= 1e-6 * abs(arms).max() + 1e-12


def test_the_formulas_carry_the_circuits_own_numbers():
    assert sentences(textbook.mixed())[1:5] == [
        "R₂, R₄ are in series: R₂₄ = R₂ + R₄ = 200 Ω + 1 kΩ = 1.2 kΩ",
        "R₂₄, R₃ are in parallel: R₂₃₄ = R₂₄ · R₃ / (R₂₄ + R₃) "
        "= 1.2 kΩ · 400 Ω / (1.2 kΩ + 400 Ω) = 300 Ω",
        "R₁, R₂₃₄ are in series: R₁₂₃₄ = R₁ + R₂₃₄ = 200 Ω + 300 Ω = 500 Ω",
        "Ohm's law for the whole circuit: I = ℰ / R = 9 V / 500 Ω = 18 mA",
    ]
    bridge = with_part(textbook.bridge(), (2, 3), part("resistor", "WE", ohms=500))
    told = "\n".join(sentences(replace(bridge, method="nodal")))
    assert "(φ₁ − φ₂)/200 + (φ₁ − φ₃)/500 − I(ℰ₁) = 0" in told
    assert "(φ₂ − φ₁)/200 + (φ₂ − φ₃)/500 + (φ₂ − φ₀)/1000 = 0" in told
    assert "I(R₃) = (φ₂ − φ₃) / R₃ = (6.485 V − 3.441 V) / 500 Ω = 6.088 mA" in told


def test_a_method_that_stops_says_why_at_the_end_too():
    assert "bridge" in sentences(replace(textbook.bridge(), method="reduction"))[-1]
    assert "branches in row 1, column 3" in sentences(replace(textbook.bridge(), method="walk"))[-1]


@pytest.mark.parametrize(
    "make",
    [
        *(make for make in EXAMPLES if has_listing(make()) and len(make().cells_of(*SOURCES)) == 1),
        lambda: replace(textbook.one_loop(), method="reduction"),
        lambda: replace(textbook.cube(), method="kirchhoff"),
        lambda: replace(textbook.cube(), method="mesh"),
        lambda: replace(sample("internal-resistance"), method="kirchhoff"),
        lambda: replace(textbook.low_pass(), regime="switch-on"),
        lambda: replace(devices.staircase(), method="nodal"),
        lambda: sketch(
            "┌R┐ E.T g.g",
            E=stock.ACCUMULATOR,
            R=part("rheostat", ohms=9),
            T=part("thermistor", ohms=5),
            g=part("ground", "N"),
        ),
    ],
)
def test_the_listing_solves_the_circuit_on_the_board(make, tmp_path):
    circuit = make()
    narrator = narrator_of(TOPIC, circuit)
    listing = load_listing(narrator.listing, "py", narrator.listing_data("py"))
    printed = run_listing(listing.text, "py", tmp_path)
    assert float(printed.split()[-1]) == approx(
        abs(finish(start(circuit)).solution.total_current), rel=2e-3
    )


def test_there_is_no_listing_where_a_part_gives_out():
    lamp = part("lamp", ohms=10, max_watts=1, burns_out=True)
    for volts, is_listed in ((3, True), (9, False)):
        assert has_listing(sketch("┌┐ EH └┘", E=part("battery", volts=volts), H=lamp)) == is_listed
    assert not has_listing(sample("flat-accumulator"))


def test_predict_takes_units_and_commas_and_explains_a_slip():
    circuit = textbook.mixed()
    every, narrator = list(states(circuit)), narrator_of(TOPIC, circuit)
    (series,), (current,) = (narrator.questions(every[n - 1], every[n]) for n in (1, 4))
    assert [hint_on(series, text) for text in ("1200", "1,2 кОм", "1k2")] == [None] * 3
    wrong = verdict_on(series, "166.7")
    assert "series" in wrong.hint
    assert {mark.cell for mark in wrong.highlights} == {(0, 3), (1, 4)}
    assert hint_on(current, "18 mA") is None
    assert "unit" in hint_on(current, "18")


def test_parts_in_parallel_share_one_phasor():
    legend = {
        "G": part("sine", volts=10, hertz=50),
        "L": part("inductor", henries=0.1),
        "C": part("capacitor", "SN", farads=2e-5),
    }
    found = phasors_of(solve_alternating(sketch("┌┬┐ GLC └┴┘", **legend)))
    assert [value for _, value, unit in found if unit == "V"] == pytest.approx([10 / 2**0.5] * 3)


def test_no_example_has_a_loose_end_and_each_but_the_first_two_says_what_to_try():
    assert not [make.__name__ for make in EXAMPLES if make().loose_ends()]
    assert not [e.make for e in TOPIC.examples()[2:] if not (e.settings.get("tip") and e.group)]


def test_a_jump_is_told_as_it_happened():
    assert (
        "t = 50 ms. S₁ opens. The current in L₁ is cut at once, and 4 mJ is lost in a spark."
        in sentences(sample("opened-coil"))
    )
    assert "t = 500 ms. S₁ opens. A capacitor's voltage cannot jump." in sentences(
        textbook.charging()
    )
    assert "t = 3.099 ms. K₁ pulls in. K₁.₁ closes." in sentences(devices.relay())


def test_a_settled_state_that_had_to_be_followed_names_its_moment():
    last = sentences(replace(sample("led-and-capacitor"), regime="steady"))[-1]
    assert last.startswith("This is the moment 60 s after switching on.")


@pytest.mark.parametrize("seed", [*range(30), 257, 963])
def test_any_parts_wired_anyhow_give_numbers_or_name_the_part(seed, qapp):
    circuit = board_of_any(seed, [tool.part for tool in TOOLS.values() if tool.part])
    *_, state = islice(states(circuit), 60)
    moment, narrator = Moment(state, 0, Status.UNDER_WAY), narrator_of(TOPIC, circuit)
    told = f"{narrator.sentence(moment)} {narrator.result(moment)} {narrator.counters(state, None)}"
    assert not re.search("nan|None", told)
    drawn, bare = (
        board_image(TOPIC.picture(each, TOPIC.default_view), at, 400)
        for each, at in ((circuit, state), (circuit, start(circuit).state))
    )
    assert drawn != bare or not (state.solution and state.solution.arm_amps.any())
    assert TOPIC.format.decode(TOPIC.format.encode(circuit)) == circuit
    if state.solution is None:
        assert "row" in told
    elif not circuit.cells_of(*LOGIC, *JOINTS):
        arms = state.solution.arm_amps
        assert abs(arms.sum(axis=1)).max() <= 1e-6 * abs(arms).max() + 1e-11


def test_the_end_says_what_has_not_settled():
    assert sentences(textbook.oscillation())[-1].endswith("with a period of 19.9 ms.")
    assert sentences(devices.motor_drive())[-1].endswith("ω(M₁) is still rising.")
    for make in (
        textbook.coil,
        textbook.rectifier,
        devices.mains_supply,
        devices.amplifier,
        devices.fuse,
    ):
        assert "settled" not in sentences(make())[-1], make


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_value_reads_back_as_it_is_written(language):
    set_language(language)
    for field, limits in RANGES.items():
        for value in (limits.least, limits.most, (limits.least + limits.most) / 4, 3e-7, 0.01):
            if limits.holds(value):
                assert typed_field(quantity(value, limits.unit, 9), field) == approx(value), field


@pytest.mark.parametrize("method", get_args(Method))
def test_a_fuse_without_resistance_has_none_in_the_working(method):
    parts = {"F": part("fuse", amps=1, ohms=0), "R": part("resistor", ohms=100)}
    circuit = sketch("┌F─┐ E..R └──┘", E=part("battery", volts=9), **parts)
    told = " ".join(sentences(replace(circuit, method=method, regime="steady")))
    assert "90 mA" in told
    assert not re.search(r"nΩ|pV|e-\d|10⁻|\.0000", told)


@pytest.mark.parametrize("closed", [False, True])
def test_a_changeover_switch_drops_no_voltage(closed):
    parts = {"S": part("changeover", "SWE", closed=closed), "R": part("resistor", ohms=100)}
    circuit = sketch("┌─S─┐ E.R.│ └─┴─┘", E=part("battery", volts=9), **parts)
    assert float(dict(figures(finish(start(circuit)).solution, (0, 2)))["U"].split()[0]) == 0


def test_the_card_of_a_filament_lamp_has_its_rated_figures():
    parts = {"E": part("battery", volts=6), "H": part("filament", volts=6, watts=3)}
    card = figures(finish(start(sketch("┌┐ EH └┘", **parts))).solution, (1, 1))
    assert [" ".join(value.split()) for _, value in card] == ["6 V", "0.5 A", "12 Ω", "3 W"]
