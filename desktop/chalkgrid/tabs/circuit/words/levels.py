"""The titles and hints of the levels that come with the program."""

from chalkgrid.language import mark, tr
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle

CHAPTERS: dict[str, dict[str, tuple[str, ...]]] = {
    mark("First steps"): {
        "loop": (
            mark("Close the loop"),
            mark("Current flows only round a closed path."),
            mark("Drag from one red ring to the other along the bottom row."),
        ),
        "ohm": (
            mark("The right resistor"),
            mark("R = U / I. The battery gives 9 V, and this lamp has no resistance."),
            mark("Take a resistor from beside the board, and click the gap."),
        ),
        "series": (
            mark("One after another"),
            mark("In series, resistances add up."),
            mark(
                "Draw a loop through the battery and the lamp, then put two of the resistors "
                "into it."
            ),
        ),
        "parallel": (
            mark("Side by side"),
            mark("Two equal resistors in parallel have half the resistance of one."),
            mark("The middle row has room for a second path beside the first."),
        ),
        "mixed": (
            mark("Three alike"),
            mark("First find the resistance that lets 30 mA flow from 9 V."),
            mark("300 Ω is 200 Ω and half of 200 Ω."),
        ),
    },
    mark("Lamps and switches"): {
        "torch": (
            mark("A torch"),
            mark("A switch controls what is in series with it."),
            mark("Make one loop through the battery, the switch and the lamp."),
        ),
        "bright": (
            mark("Both at full brightness"),
            mark("Lamps in series share the battery's voltage."),
            mark("Give each lamp a path of its own from the plus to the minus."),
        ),
        "any": (
            mark("Two doors, one signal"),
            mark("Either switch alone must be able to close the circuit."),
            mark("Join the two switches in parallel, and the lamp in series with the pair."),
        ),
        "rooms": (
            mark("The main switch"),
            mark("The main switch carries the current of both lamps."),
            mark("Let the circuit branch after the first switch."),
        ),
        "staircase": (
            mark("The staircase"),
            mark("Each of these switches chooses one of two wires."),
            mark("Join the upper contacts to each other, and the lower ones too."),
        ),
    },
    mark("Measuring"): {
        "meters": (
            mark("Ammeter and voltmeter"),
            mark("An ammeter goes in series, and a voltmeter in parallel."),
            mark("18 mA flows through both resistors. Across which of them does it make 3.6 V?"),
        ),
        "slider": (
            mark("The rheostat"),
            mark("Drag the slider under the board. Less resistance lets more current flow."),
            mark("The lamp and the rheostat together must have 150 Ω."),
        ),
        "divider": (
            mark("Three volts from nine"),
            mark("Resistors in series share the voltage in proportion to their resistances."),
            mark("Put the voltmeter across a third of the whole resistance."),
        ),
        "bridge": (
            mark("Balance the bridge"),
            mark("Put the resistor into the gap, then double-click it to type its resistance."),
            mark("No current crosses when both sides divide the voltage in the same ratio."),
        ),
    },
    mark("Finding faults"): {
        "garland": (
            mark("The dead garland"),
            mark("Take the probes, and click the wires on both sides of a lamp."),
            mark(
                "With no current, a sound lamp has no voltage. The break has all of the battery's."
            ),
        ),
        "too-much": (
            mark("Too much current"),
            mark("What resistance does the ammeter's reading stand for?"),
            mark("A shorted resistor has no voltage across it, though current flows."),
        ),
        "network": (
            mark("The silent branch"),
            mark(
                "Branches in parallel have the same voltage, broken or not. The ammeter knows more."
            ),
            mark(
                "Measure the branches' voltage, work out each one's current, and see which of "
                "them add up to the reading."
            ),
        ),
    },
    mark("Semiconductors"): {
        "led": (
            mark("Light the LED"),
            mark("An LED conducts one way only. Right-click it to swap its ends."),
            mark("The LED takes about 2 V, which leaves 7 V for the resistors."),
        ),
        "inverter": (
            mark("The other way round"),
            mark("A closed switch takes all the voltage off whatever is in parallel with it."),
            mark("The resistor must protect both the LED and the battery."),
        ),
        "stabiliser": (
            mark("A steady voltage"),
            mark("A Zener diode holds its voltage when its cathode, the bar, faces the plus."),
            mark(
                "Put it in parallel with the load, and feed both through a resistor that passes "
                "more than 5 mA."
            ),
        ),
        "transistor": (
            mark("A small current rules a large one"),
            mark("The lamp goes to the collector, and the emitter, with the arrow, to the minus."),
            mark("Feed the base from the plus, through the switch and a resistor."),
        ),
        "night-light": (
            mark("The night light"),
            mark("In the dark, a photoresistor has a large resistance."),
            mark(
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
