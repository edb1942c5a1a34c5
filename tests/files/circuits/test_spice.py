import re
import subprocess
from inspect import getmembers, isfunction

import numpy as np
import pytest
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import read_circuit
from chalkgrid.files.circuits.spice import Netlist
from chalkgrid.solvers.circuit.examples import devices, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.shared.run import finish
from tests.solvers.circuit.boards import board_of_devices, inverters_with_a_capacitor, random_board
from tests.support import SAMPLES, require_program

EXAMPLES = [
    make
    for module in (textbook, devices)
    for _, make in getmembers(module, isfunction)
    if make.__module__ == module.__name__ and make().parts
]
STEADY = [
    make for make in EXAMPLES if make().analysis() == "alternating" or not make().changes_in_time()
]
IN_TIME = [make for make in EXAMPLES if make().changes_in_time()]


def ngspice(netlist, folder, *options):
    (folder / "circuit.cir").write_text(netlist.text(), encoding="ascii")
    command = [require_program("ngspice"), "-b", *options, "circuit.cir"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert not re.search("singular|Transient op|error", done.stdout + done.stderr, re.IGNORECASE)
    return done.stdout


def simulated(circuit, folder):
    """From a cell to its voltage by ngspice, and the times or frequencies of those values."""
    netlist = Netlist(circuit)
    ngspice(netlist, folder, "-r", "out.raw")
    header, data = (folder / "out.raw").read_bytes().split(b"Binary:\n", 1)
    names = re.findall(r"^\t\d+\t(\S+)", header.decode(), re.MULTILINE)
    table = np.frombuffer(data, complex if b"complex" in header else float).reshape(-1, len(names))
    columns = dict(zip(names, table.T, strict=True)) | {"v(0)": 0 * table[:, 0]}

    def voltage(cell):
        first, second = netlist.nodes_of(cell)
        return columns[f"v({first})"] - columns[f"v({second})"]

    return voltage, table[:, 0]


def assert_steady_agreement(circuit, folder):
    solution, (voltage, _) = finish(start(circuit)).solution, simulated(circuit, folder)
    by_rms = any(each.rms for each in circuit.parts.values())
    crest = 2**0.5 if solution.is_alternating and not by_rms else 1
    for cell in circuit.cells_of(
        "resistor", "battery", "capacitor", "inductor", "diode", "npn", "winding"
    ):
        if circuit.parts[cell].kind != "resistor" or solution.current(cell):
            assert voltage(cell)[0] == pytest.approx(
                crest * solution.voltage(cell), rel=1e-4, abs=1e-7
            )


@pytest.mark.parametrize("example", STEADY)
def test_steady_examples_agree(example, tmp_path):
    assert_steady_agreement(example(), tmp_path)


def test_a_source_that_is_given_by_rms_is_answered_in_rms(tmp_path):
    voltage, _ = simulated(read_circuit(SAMPLES / "circuits" / "mains.chalkgrid"), tmp_path)
    assert voltage((1, 1))[0] == pytest.approx(220)


def test_random_boards_agree(tmp_path):
    boards = [random_board(seed, size=9) for seed in range(40)]
    sound = [board for board in boards if not solve_direct(board).faults]
    assert len(sound) > 25
    for board in sound:
        assert_steady_agreement(board, tmp_path)


def test_diodes_and_parallel_batteries_agree(tmp_path):
    parts = {
        "E": textbook.BATTERY,
        "R": textbook.resistor(220),
        "D": part("diode"),
        "L": part("led"),
    }
    assert_steady_agreement(sketch("┌┬R┐ EE.D ││.L └┴─┘", **parts), tmp_path)


def assert_agreement_in_time(circuit, folder):
    """Every part's voltage, within 1% of its peak. SPICE spreads a jump over a short edge and
    finds it to within its own step, so each value may be met up to a third of a step away."""
    history, (voltage, times) = finish(start(circuit)), simulated(circuit, folder)
    assert history.step is history.tick
    own_times, step = history.times(), history.tick.timing.step
    is_jump = np.diff(own_times, prepend=0) == 0
    smooth = ~(is_jump | np.append(is_jump[1:], True))
    for cell, each in circuit.parts.items():
        own = history.values(Trace(cell, "voltage"))
        if cell in circuit.names and np.nanmax(abs(own), initial=0) > 0.2:
            shifts = np.linspace(-step / 3, step / 3, 9)
            near = np.array([np.interp(own_times + by, times, voltage(cell)) for by in shifts])
            miss = np.maximum(own - near.max(axis=0), near.min(axis=0) - own) * smooth
            assert np.nanmax(miss) < 0.01 * np.nanmax(abs(own)), each.kind


@pytest.mark.parametrize("example", IN_TIME)
def test_examples_in_time_agree_to_one_per_cent(example, tmp_path):
    assert_agreement_in_time(replace(example(), regime="switch-on"), tmp_path)


@pytest.mark.parametrize("seed", range(20))
def test_random_devices_agree_to_one_per_cent(seed, tmp_path):
    assert_agreement_in_time(board_of_devices(seed), tmp_path)


AWKWARD = [path for path in (SAMPLES / "circuits").iterdir() if path.stem != "wire-across-lamp"]


@pytest.mark.parametrize("path", sorted(AWKWARD), ids=lambda path: path.stem)
def test_the_netlists_of_awkward_circuits_run_to_their_end(path, tmp_path):
    circuit = read_circuit(path)
    if path.stem == "inverter-ring":  # ngspice takes a minute for its whole span.
        circuit = replace(circuit, span=1e-3, step=5e-5)
    voltage, times = simulated(circuit, tmp_path)
    last = finish(start(circuit))
    solution = last.solution
    if circuit.analysis() == "transient":
        assert times[-1] == pytest.approx(last.tick.time)
        solution = last.tick.solution()
    for cell in circuit.cells_of("capacitor", "voltmeter"):
        assert voltage(cell)[-1] == pytest.approx(solution.voltage(cell), rel=0.01, abs=0.01)


def test_the_netlist_of_every_part_runs_as_it_is(tmp_path):
    circuit = read_circuit(SAMPLES / "version-1" / "circuit.chalkgrid")
    assert "v(n" in ngspice(Netlist(circuit), tmp_path)
    assert "vm(n" in ngspice(Netlist(textbook.low_pass()), tmp_path)


def test_a_short_circuit_is_not_exported():
    with pytest.raises(InputError, match="Row 2, column 1"):
        Netlist(sketch("┌┐ E│ └┘", E=textbook.BATTERY))


def test_an_oscillator_of_gates_agrees(tmp_path):
    assert_agreement_in_time(replace(inverters_with_a_capacitor(), span=0.3, step=1e-3), tmp_path)
