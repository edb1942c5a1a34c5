"""The examples by group, each with its title and a line on what to try."""

from collections.abc import Callable

from chalkgrid.language import mark
from chalkgrid.solvers.circuit import devices, labs
from chalkgrid.solvers.circuit import examples as boards
from chalkgrid.solvers.circuit.problem import Circuit

GALLERY: dict[str, list[tuple[str, Callable[[], Circuit], str]]] = {
    "": [
        (mark("One loop"), boards.one_loop, ""),
        (mark("An empty board"), boards.empty, ""),
    ],
    mark("Resistors"): [
        (
            mark("Resistors in series"),
            boards.series,
            mark("Click the switch, or type another value into a resistor."),
        ),
        (
            mark("Lamps in parallel"),
            boards.parallel,
            mark("Click the switch. Does the other lamp change? Does the battery's current?"),
        ),
        (
            mark("Series and parallel together"),
            boards.mixed,
            mark("Press Space to see the groups collapse into one resistor."),
        ),
        (
            mark("Voltage divider"),
            boards.divider,
            mark("Type another value into the lower resistor, and watch the voltmeter."),
        ),
        (
            mark("Wheatstone bridge"),
            boards.bridge,
            mark("Find a value for one resistor that stops the current in the bridge."),
        ),
        (
            mark("Two batteries"),
            boards.two_batteries,
            mark("Change the right battery until no current passes it."),
        ),
        (
            mark("Resistor cube"),
            boards.cube,
            mark("Which resistors carry equal currents, and why?"),
        ),
        (
            mark("Resistor ladder"),
            boards.ladder,
            mark("Press Space to collapse the ladder from its far end."),
        ),
    ],
    mark("Labs"): [
        (
            mark("Measuring a resistance"),
            labs.resistance,
            mark("Press Record at three places of the slider. Is U / I the same each time?"),
        ),
        (
            mark("Emf and internal resistance"),
            labs.emf_and_internal_resistance,
            mark("Record U and I at several places of the slider, then with the switch open."),
        ),
        (
            mark("I–U curve of a resistor"),
            labs.resistor_curve,
            mark("Drag the slider and press Record, or press Sweep to take the whole curve."),
        ),
        (
            mark("I–U curve of a lamp"),
            labs.lamp_curve,
            mark("Press Sweep. Why does the curve bend as the filament warms up?"),
        ),
        (
            mark("I–U curve of a diode"),
            labs.diode_curve,
            mark("Press Sweep. At what voltage does the diode open?"),
        ),
    ],
    mark("At home"): [
        (
            mark("Lamp with a rheostat"),
            devices.dimmer,
            mark("Drag the slider under the circuit. The lamp's resistance follows its heat."),
        ),
        (
            mark("Staircase light"),
            devices.staircase,
            mark("Click either switch: each turns the light on or off, however the other stands."),
        ),
        (
            mark("Fuse"),
            devices.fuse,
            mark("Press Space: the second lamp is one too many. Then type 2 A into the fuse."),
        ),
        (
            mark("Relay"),
            devices.relay,
            mark("Press Space: a small current in the coil switches a large one, a moment later."),
        ),
        (
            mark("Solar charger"),
            devices.solar_charger,
            mark("Press Space to watch the accumulator fill. Then set the solar cell to 50%."),
        ),
    ],
    mark("Capacitors and coils"): [
        (
            mark("Charging and discharging a capacitor"),
            boards.charging,
            mark("Press Space, and click the switch while it plays."),
        ),
        (
            mark("A coil's current rising"),
            boards.coil,
            mark("Press Space. Then double the inductance: how much later does the lamp light?"),
        ),
        (
            mark("LC oscillation"),
            boards.oscillation,
            mark("Press Space: the energy swings between the capacitor and the coil."),
        ),
    ],
    mark("Alternating current"): [
        (
            mark("Series resonance"),
            boards.resonance,
            mark("Type 159 Hz into the source, or open Response to see every frequency."),
        ),
        (
            mark("Low-pass filter"),
            boards.low_pass,
            mark("Type 2 kHz into the source: the voltmeter shows how little gets through."),
        ),
        (
            mark("Transformer"),
            devices.transformer,
            mark("Type another number of turns into a winding, and watch the voltmeter."),
        ),
        (
            mark("Bridge rectifier with smoothing"),
            boards.rectifier,
            mark(
                "Press Space to see the diodes take turns. A larger capacitor leaves less ripple."
            ),
        ),
        (
            mark("Mains power supply"),
            devices.mains_supply,
            mark("Press Space. Then type 20 into the load: the ripple grows with the current."),
        ),
    ],
    mark("Electronics"): [
        (
            mark("Zener stabiliser"),
            devices.stabiliser,
            mark("Type 12 into the battery: the voltmeter hardly moves. Then try 6."),
        ),
        (
            mark("Night light"),
            devices.night_light,
            mark("Drag the slider from daylight down to dusk."),
        ),
        (
            mark("Transistor amplifier"),
            devices.amplifier,
            mark("Press Space: the output is larger and inverted. Type 2 into the source."),
        ),
        (
            mark("Multivibrator"),
            devices.multivibrator,
            mark("Press Space: the LEDs take turns. Type 5 µF into one capacitor."),
        ),
        (
            mark("PWM dimming"),
            boards.dimming,
            mark("Click the source and type 80%: the LED's mean current follows the duty cycle."),
        ),
        (
            mark("Motor under PWM"),
            devices.motor_drive,
            mark("Press Space: between pulses the diode conducts. Set R₁ to 90%."),
        ),
    ],
    mark("Logic"): [
        (
            mark("Half adder"),
            devices.half_adder,
            mark("Press Space or click the switches: S is the sum of A and B, and C is the carry."),
        ),
        (
            mark("Latch"),
            devices.latch,
            mark("Press Space: S sets Q, R resets it, and with both open it remembers."),
        ),
    ],
}
