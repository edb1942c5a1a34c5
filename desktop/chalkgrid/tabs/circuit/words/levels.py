"""The titles and hints of the levels that come with the program."""

from chalkgrid.language import tr, tr_noop
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle

CHAPTERS: dict[str, dict[str, tuple[str, ...]]] = {
    tr_noop("First steps"): {
        "loop": (
            tr_noop("Close the loop"),
            tr_noop("Current flows only round a closed path."),
            tr_noop("Drag from one red ring to the other along the bottom row."),
        ),
        "ohm": (
            tr_noop("The right resistor"),
            tr_noop("R = U / I. The battery gives 9 V, and the lamp's resistance is a part of R."),
            tr_noop("Take a resistor from beside the board, and click the gap."),
        ),
        "series": (
            tr_noop("One after another"),
            tr_noop("In series, resistances add up."),
            tr_noop(
                "Draw a loop through the battery and the lamp, then put two of the resistors "
                "into it."
            ),
        ),
        "parallel": (
            tr_noop("Side by side"),
            tr_noop("Two equal resistors in parallel have half the resistance of one."),
            tr_noop("The middle row has room for a second path beside the first."),
        ),
        "mixed": (
            tr_noop("Three alike"),
            tr_noop("Find the resistance that lets this current flow, and take away the lamp's."),
            tr_noop("300 Ω is 200 Ω and half of 200 Ω."),
        ),
    },
    tr_noop("Lamps and switches"): {
        "torch": (
            tr_noop("A torch"),
            tr_noop("A switch controls what is in series with it."),
            tr_noop("Make one loop through the battery, the switch and the lamp."),
        ),
        "bright": (
            tr_noop("Both at full brightness"),
            tr_noop("Lamps in series share the battery's voltage."),
            tr_noop("Give each lamp a path of its own from the plus to the minus."),
        ),
        "any": (
            tr_noop("Two doors, one signal"),
            tr_noop("Either switch alone must be able to close the circuit."),
            tr_noop("Join the two switches in parallel, and the lamp in series with the pair."),
        ),
        "rooms": (
            tr_noop("The main switch"),
            tr_noop("The main switch carries the current of both lamps."),
            tr_noop("Let the circuit branch after the first switch."),
        ),
        "staircase": (
            tr_noop("The staircase"),
            tr_noop("Each of these switches chooses one of two wires."),
            tr_noop("Join the upper contacts to each other, and the lower ones too."),
        ),
    },
    tr_noop("Measuring"): {
        "meters": (
            tr_noop("Ammeter and voltmeter"),
            tr_noop("An ammeter goes in series, and a voltmeter in parallel."),
            tr_noop("18 mA flows through both resistors. Across which of them does it make 3.6 V?"),
        ),
        "slider": (
            tr_noop("The rheostat"),
            tr_noop("Drag the slider under the board. Less resistance lets more current flow."),
            tr_noop("The lamp and the rheostat together must have 150 Ω."),
        ),
        "divider": (
            tr_noop("Three volts from nine"),
            tr_noop("Resistors in series share the voltage in proportion to their resistances."),
            tr_noop("Put the voltmeter across a third of the whole resistance."),
        ),
        "bridge": (
            tr_noop("Balance the bridge"),
            tr_noop("Put the resistor into the gap, then double-click it to type its resistance."),
            tr_noop("No current crosses when both sides divide the voltage in the same ratio."),
        ),
    },
    tr_noop("Finding faults"): {
        "garland": (
            tr_noop("The dead garland"),
            tr_noop("Take the probes, and click the wires on both sides of a lamp."),
            tr_noop(
                "With no current, a sound lamp has no voltage. The break has all of the battery's."
            ),
        ),
        "too-much": (
            tr_noop("Too much current"),
            tr_noop("What resistance does the ammeter's reading stand for?"),
            tr_noop("A shorted resistor has no voltage across it, though current flows."),
        ),
        "network": (
            tr_noop("The silent branch"),
            tr_noop(
                "Branches in parallel have the same voltage, broken or not. The ammeter knows more."
            ),
            tr_noop(
                "Measure the branches' voltage, work out each one's current, and see which of "
                "them add up to the reading."
            ),
        ),
    },
    tr_noop("Semiconductors"): {
        "led": (
            tr_noop("Light the LED"),
            tr_noop("An LED conducts one way only. Right-click it to swap its ends."),
            tr_noop("The LED takes about 2 V, which leaves 7 V for the resistors."),
        ),
        "inverter": (
            tr_noop("The other way round"),
            tr_noop("A closed switch takes all the voltage off whatever is in parallel with it."),
            tr_noop("The resistor must protect both the LED and the battery."),
        ),
        "stabiliser": (
            tr_noop("A steady voltage"),
            tr_noop("A Zener diode holds its voltage when its cathode, the bar, faces the plus."),
            tr_noop(
                "Put it in parallel with the load, and feed both through a resistor that passes "
                "more than 5 mA."
            ),
        ),
        "transistor": (
            tr_noop("A small current rules a large one"),
            tr_noop(
                "The lamp goes to the collector, and the emitter, with the arrow, to the minus."
            ),
            tr_noop("Feed the base from the plus, through the switch and a resistor."),
        ),
        "night-light": (
            tr_noop("The night light"),
            tr_noop("In the dark, a photoresistor has a large resistance."),
            tr_noop(
                "Put it between the base and the minus, and the large resistor between the base "
                "and the plus. The LED needs the small one."
            ),
        ),
    },
}
"""For each level, its title and then its hints."""
_WORDS = {key: words for chapter in CHAPTERS.values() for key, words in chapter.items()}


def numbered_title(key: str) -> str:
    return f"{list(_WORDS).index(key) + 1}. {tr(_WORDS[key][0])}"


def level_title(puzzle: CircuitPuzzle) -> str:
    return numbered_title(puzzle.key) if puzzle.key in _WORDS else puzzle.title or tr("Level")


def level_hints(puzzle: CircuitPuzzle) -> list[str]:
    return list(map(tr, _WORDS[puzzle.key][1:]) if puzzle.key in _WORDS else puzzle.hints)
