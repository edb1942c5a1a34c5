"""Each primitive as lines of SPICE. R_2_3 is the resistor in row 2, column 3, and R_2_3_5 is one
inside the part that stands there."""

from collections.abc import Callable
from itertools import pairwise

from chalkgrid.solvers.circuit.kinds import SWITCHES
from chalkgrid.solvers.circuit.models import HIGH, PULLED
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.primitives import (
    WORKED,
    Branch,
    Capacitor,
    Coil,
    Emf,
    Feed,
    Gauge,
    Heater,
    Junction,
    Rule,
    Threshold,
    Transport,
    When,
    Winding,
    Wire,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

_EDGES_IN_STEP = 1000
_COIL_LOSS, _JUNCTION_SIEMENS = 1e4, 1e-8


def _place(cell: Cell) -> str:
    return f"_{cell[0] + 1}_{cell[1] + 1}"


class Elements:
    def __init__(
        self, layout: Layout, ends: Callable[[int], tuple[str, str]], step: float | None
    ) -> None:
        """`step` is None for a steady state, in which nothing switches or warms up."""
        self._ac_share = 2**-0.5 if gives_rms(layout.circuit) else 1
        self._layout, self._circuit, self._ends, self._step = layout, layout.circuit, ends, step

    def _tag(self, number: int) -> str:
        is_inside = number >= len(self._layout.parts)
        return _place(self._layout.cell_of(number)) + (
            f"_{number - len(self._layout.parts) + 1}" if is_inside else ""
        )

    def of_branch(self, number: int) -> list[str]:
        branch, tag = self._layout.branch(number), self._tag(number)
        first, second = self._ends(number)
        if branch.when is None or self._step is None:
            return self._element(number, branch, tag, first, second)
        inner = second if isinstance(branch, Wire) else f"gap{tag}"
        state = self._state(self._layout.cell_of(number), branch.when)
        return [
            f"Bwhen{tag} when{tag} 0 V={state}",
            f"S{tag} {first} {inner} when{tag} 0 switch{tag}",
            # A negative VH smooths the change, without which ngspice stalls on a coil.
            f".model switch{tag} SW(VT=0.5 VH=-0.4 RON=1e-4 ROFF=1e12)",
            *(
                ()
                if isinstance(branch, Wire)
                else self._element(number, branch, tag, inner, second)
            ),
        ]

    def _element(self, number: int, branch: Branch, tag: str, first: str, second: str) -> list[str]:
        ends, start = f"{first} {second}", (f" IC={branch.start!r}" if branch.start else "")
        match branch:
            case Feed():
                amps = branch.volts / branch.ohms
                return [f"I{tag} {second} {first} DC {amps!r}", f"R{tag} {ends} {branch.ohms!r}"]
            case Emf():
                return self._source(number, branch, tag, first, second)
            case Capacitor():
                return [f"C{tag} {ends} {branch.farads!r}{start}"]
            case Coil():
                lines = [f"L{tag} {ends} {branch.henries!r}{start}"]
                if self._step and (self._circuit.branches(Junction) or self._circuit.latches):
                    # A slight loss lets ngspice past the instant at which a diode cuts it off.
                    lines.append(f"R{tag} {ends} {_COIL_LOSS * branch.henries / self._step:.6g}")
                return lines
            case Winding():
                return self._winding(number, branch, tag, first, second)
            case Transport():
                return self._transistor(number, branch)
            case Junction():
                return _junction(branch, tag, first, second)
            case Heater() if self._step:
                return _heater(branch, tag, first, second)
            case Gauge():
                return [f"R{tag} {ends} {'1e9' if self._step else '1e12'}"]
        return [f"R{tag} {ends} {branch.ohms!r}"]

    def _source(self, number: int, source: Emf, tag: str, first: str, second: str) -> list[str]:
        inner = f"inner{tag}" if source.ohms else second
        inside = [f"R{tag} {inner} {second} {source.ohms!r}"] if source.ohms else []
        if source.wave.shape == "latch":
            state = self._state(self._layout.cell_of(number), When(HIGH))
            return [f"B{tag} {first} {inner} V={source.volts!r}*{state}", *inside]
        return [f"V{tag} {first} {inner} {_waveform(source, self._ac_share)}", *inside]

    def _winding(
        self, number: int, winding: Winding, tag: str, first: str, second: str
    ) -> list[str]:
        core = next(core[-1][0] for core in self._layout.cores if number in dict(core))
        if core == number:
            return []
        plus, minus = self._ends(core)
        return [
            f"V{tag} {first} inner{tag} DC 0",
            f"E{tag} inner{tag} {second} {plus} {minus} {winding.turns!r}",
            f"F{tag} {minus} {plus} V{tag} {winding.turns!r}",
        ]

    def _transistor(self, number: int, junction: Transport) -> list[str]:
        cell = self._layout.cell_of(number)
        if number != self._layout.number_of(cell, 1):
            return []
        is_npn, tag = junction.first == 1, _place(cell)
        collector, emitter = self._ends(self._layout.number_of(cell))
        base = self._ends(number)[not is_npn]
        # Without any capacitance, ngspice cannot follow one transistor throwing another over.
        farads = f"{(self._step or 0) * _JUNCTION_SIEMENS:.3g}"
        values = f"IS={junction.saturation!r} BF={junction.gain!r} BR=1 CJE={farads} CJC={farads}"
        model = f"{'NPN' if is_npn else 'PNP'}({values})"
        # The first transistor starts on, as it does in Chalkgrid, so that equals choose a side.
        is_first = self._step and number == next(iter(self._layout.all_of(Transport)))
        start = " IC=0.7,0.1" if is_first else ""
        return [
            f"Q{tag} {collector} {base} {emitter} bipolar{tag}{start}",
            f".model bipolar{tag} {model}",
        ]

    def _state(self, cell: Cell, when: When) -> str:
        """An expression that is 1 while the condition holds, and else 0."""
        state = f"v({when.latch}{_place(cell)})"
        if when.latch == WORKED and (relays := self._circuit.relays_of(cell)):
            pulled = "+".join(f"v({PULLED}{_place(relay)})" for relay in relays)
            state = f"abs({state}-min(1,{pulled}))"
        return state if when.is_on else f"(1-{state})"

    def controls(self) -> list[str]:
        """The nodes that hold the state of each hand on a switch, and of each latch."""
        if self._step is None:
            return []
        lines = []
        for cell in self._circuit.cells_of(*SWITCHES):
            lines += self._hand(cell, self._step)
        for order, (cell, latch) in enumerate(self._circuit.latches):
            # Each is a little slower than the one before, so the first in reading order wins.
            delay = self._step / _EDGES_IN_STEP * (1 + order / len(self._circuit.latches))
            node = latch.name + _place(cell)
            sets, resets = (self._rule(cell, rule) for rule in (latch.sets, latch.resets))
            # A change is seen through before the next may begin, or an oscillator would chatter.
            sets, resets = f"({sets})&&(v({node})<0.01)", f"({resets})&&(v({node})>0.99)"
            wanted = f"({sets})?1:(({resets})?0:(v(next{node})>0.5))"
            for name, target in ((f"next{node}", wanted), (node, f"v(next{node})>0.5")):
                lines += [
                    f"B{name} 0 {name} I=({target})-v({name})",
                    f"C{name} {name} 0 {delay:.6g}",
                ]
        return lines

    def _hand(self, cell: Cell, step: float) -> list[str]:
        switch, node = self._circuit.parts[cell], WORKED + _place(cell)
        if not (switch.flips or switch.relay):
            return []
        gaps = [later - earlier for earlier, later in pairwise((0, *switch.flips))]
        edge = min([step, *gaps]) / _EDGES_IN_STEP
        flips = (
            f"+ {time!r} {not switch.closed_at(time):d} {time + edge!r} {switch.closed_at(time):d}"
            for time in switch.flips
        )
        return [f"V{node} {node} 0 PWL(0 {switch.closed:d}", *flips, "+ )"]

    def _rule(self, cell: Cell, rule: Rule) -> str:
        groups = ("&&".join(self._threshold(cell, each) for each in group) for group in rule)
        return "||".join(f"({group})" for group in groups) or "0"

    def _threshold(self, cell: Cell, threshold: Threshold) -> str:
        number, level = self._layout.number_of(cell, threshold.branch), repr(threshold.level)
        value = "v({})-v({})".format(*self._ends(number))
        if number in self._layout.heaters:
            value = f"v(heat{self._tag(number)})"
        if hertz := threshold.hertz:
            level += f"+{threshold.ramp!r}*(time*{hertz!r}-floor(time*{hertz!r}))"
        return f"({value}{'>' if threshold.is_above else '<'}({level}))"


def gives_rms(circuit: Circuit) -> bool:
    """The alternating analysis answers in the measure that a source was given in."""
    return any(part.rms for part in circuit.parts.values())


def _waveform(source: Emf, ac_share: float) -> str:
    volts, (shape, hertz, duty, phase) = source.volts, source.wave
    if shape == "sine":
        degrees = f"{360 * phase:.12g}"
        return f"DC 0 AC {volts * ac_share:.15g} {degrees} SIN(0 {volts!r} {hertz!r} 0 0 {degrees})"
    if shape == "steady" or duty in (0, 1):
        return f"DC {volts * (duty if hertz else 1)!r}"
    period = 1 / hertz
    edge = period * min(duty, 1 - duty) / 10_000
    times = duty * period, edge, edge, (1 - duty) * period - 2 * edge, period
    return f"PULSE({volts!r} 0 {' '.join(f'{time:.12g}' for time in times)})"


def _junction(junction: Junction, tag: str, first: str, second: str) -> list[str]:
    """SPICE has no ideal diode, and takes a very steep one."""
    anode = f"inner{tag}" if junction.volts else first
    shift = [f"V{tag} {first} {anode} DC {junction.volts!r}"] if junction.volts else []
    emission, ohms = (junction.emission, junction.ohms) if junction.emission else (0.002, 1e-4)
    model = f"D(IS={junction.saturation!r} N={emission!r} RS={ohms!r})"
    return [*shift, f"D{tag} {anode} {second} diode{tag}", f".model diode{tag} {model}"]


def _heater(heater: Heater, tag: str, first: str, second: str) -> list[str]:
    """The voltage of one more node is its heat."""
    volts, room = f"(v({first})-v({second}))", heater.start**heater.cooling
    heat = f"max(v(heat{tag}),{heater.start!r})"
    ohms = f"({heater.ohms!r}*{heat}^{heater.rise!r})" if heater.rise else repr(heater.ohms)
    lost = f"({heat}^{heater.cooling!r}-{room!r})/{1 - room!r}" if room else f"v(heat{tag})"
    return [
        f"B{tag} {first} {second} I={volts}/{ohms}",
        f"Bheat{tag} 0 heat{tag} I={volts}*{volts}/{ohms}/{heater.watts!r}-{lost}",
        f"Cheat{tag} heat{tag} 0 {heater.seconds!r} IC={heater.start!r}",
    ]
