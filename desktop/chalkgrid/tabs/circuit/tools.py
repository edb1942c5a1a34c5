"""What the palette holds."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from chalkgrid.language import mark, tr, trc
from chalkgrid.solvers.circuit import stock
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.sketch import part
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.words.fields import FUNCTION_NAMES, main_field, shown_values
from chalkgrid.tabs.circuit.words.parts import kind_title

MIME_TYPE = "application/x-chalkgrid-tool"
_TOLD = "ohms", "volts", "amps", "farads", "henries"


class Tool(NamedTuple):
    name: str
    part: Part | None = None
    partner: Part | None = None
    """A transformer's second winding."""

    @property
    def key(self) -> str:
        """The letter that puts the part down at the cursor."""
        is_usual = self.part and self.name in (self.part.kind, "resistor_500")
        return LOOKS[self.part.kind].key if self.part and is_usual else ""

    @property
    def noun(self) -> str:
        return kind_title(self.part) if self.part and not self.partner else tr(_TITLES[self.name])

    @property
    def title(self) -> str:
        is_told = self.part and (self.part.function or main_field(self.part.kind) in _TOLD)
        return " ".join(
            [self.noun, *(shown_values(self.part)[:1] if self.part and is_told else ())]
        )

    @property
    def caption(self) -> str:
        """Short enough to stand under the icon."""
        if self.part and self.part.kind in ("resistor", "gate"):
            return shown_values(self.part)[0]
        short = {"crossing": trc("palette", "Crossing"), "sine": tr("Sine"), "pulse": tr("Pulses")}
        return short.get(self.name) or self.noun

    @property
    def other_words(self) -> str:
        """What else a search should find it by."""
        english = LOOKS[self.part.kind].title if self.part else ""
        return f"{self.name} {english} {tr(_SYNONYMS[self.name]) if self.name in _SYNONYMS else ''}"

    @property
    def hint(self) -> str:
        """Empty for the wire, whose hint is the tab's own."""
        if self.name in _HINTS:
            return tr(_HINTS[self.name])
        if self.part is None:
            return ""
        return tr(
            "{part}: click a wire or an empty cell to put it there. Drag to draw a wire.",
            part=self.noun,
        )


_TITLES = {
    "select": mark("Move"),
    "wire": mark("Wire"),
    "erase": mark("Eraser"),
    "probe": mark("Probes"),
    "transformer": mark("Transformer"),
}
_HINTS = {
    "select": mark("Drag a part to move it, or drag from an empty cell to select. R rotates."),
    "erase": mark("Click or drag over what you want to erase."),
    "probe": mark("Click two points to measure between them. Click a probe to take it off."),
    "transformer": mark(
        "Click where the primary winding goes. The secondary takes the cell beside it."
    ),
    "relay": mark("Click to put the relay's coil down, then add a Relay contact for it to work."),
    "label": mark("Click to put a label down. Two labels with the same name are joined."),
}
_SYNONYMS = {
    "battery": mark("cell, emf, direct current"),
    "sine": mark("alternating current, AC, mains, generator"),
    "pulse": mark("square wave, clock, generator"),
    "accumulator": mark("rechargeable battery"),
    "solar": mark("solar panel, photocell"),
    "filament": mark("light bulb"),
    "rheostat": mark("variable resistor"),
    "potentiometer": mark("variable resistor"),
    "photoresistor": mark("LDR, light sensor"),
    "thermistor": mark("temperature sensor"),
    "changeover": mark("two-way switch, SPDT"),
    "ground": mark("earth"),
    "inductor": mark("inductor, choke"),
    "motor": mark("electric motor"),
}


def _lying(kind: str, sides: str = "WE", **fields: Any) -> Tool:
    return Tool(kind, part(kind, sides, **fields))


def _stock(each: Part, sides: str = "NS") -> Tool:
    return Tool(each.kind, replace(each, sides=sides))


_HANDS = Tool("wire"), Tool("select"), Tool("erase"), Tool("probe")
_RESISTORS = [
    Tool(f"resistor_{ohms}", part("resistor", "WE", ohms=ohms)) for ohms in (200, 500, 1000)
]
GROUPS: dict[str, tuple[Tool, ...]] = {
    mark("Sources"): (
        _stock(stock.BATTERY),
        _stock(stock.ACCUMULATOR),
        _stock(stock.SOLAR),
        _lying("sine", "NS", volts=10, hertz=50),
        _lying("pulse", "NS", volts=5, hertz=100),
    ),
    mark("Resistors and sensors"): (
        *_RESISTORS,
        _lying("rheostat", ohms=100),
        _lying("potentiometer", "SEN", ohms=1000),
        _lying("thermistor", ohms=10_000),
        _lying("photoresistor", ohms=10_000),
    ),
    mark("Loads and meters"): (
        _stock(stock.LAMP),
        _stock(stock.FILAMENT),
        _stock(stock.MOTOR),
        _lying("ammeter"),
        _lying("voltmeter"),
    ),
    mark("Switches and wiring"): (
        _lying("switch", closed=True),
        _lying("changeover", "WNS"),
        _lying("fuse", amps=1),
        _lying("crossing", ""),
        _lying("ground", "N"),
        _lying("label", "S", name="A"),
    ),
    mark("Capacitors and coils"): (
        _lying("capacitor", farads=1e-4),
        _lying("inductor", henries=1),
        Tool("transformer", stock.PRIMARY, stock.SECONDARY),
        _stock(stock.SECONDARY),
        _stock(stock.RELAY),
        Tool("contact", part("switch", "WE", relay=stock.RELAY.name)),
    ),
    mark("Semiconductors"): (
        _lying("diode"),
        _lying("ideal_diode"),
        _lying("led"),
        _lying("zener", "SN", volts=5.1, ohms=1, max_watts=1),
        _lying("npn", "NWS"),
        _lying("pnp", "SWN"),
    ),
    mark("Logic"): (
        *(
            Tool(f"gate_{name}", part("gate", "WE" if name == "not" else "NSE", function=name))
            for name in FUNCTION_NAMES
        ),
        _lying("pwm", hertz=200),
    ),
}
TOOLS = {tool.name: tool for tools in (_HANDS, *GROUPS.values()) for tool in tools}
COLUMNS = (
    "wire erase probe lamp resistor_200 resistor_500 resistor_1000",
    "select crossing battery switch ammeter voltmeter rheostat",
)
"""What a beginner sees. Long captions share a column, which keeps the other narrow."""


def replaces(held: Part, under: Part) -> bool:
    """Whether a click swaps a part for the one in hand. A typed value is kept."""
    fresh = any(tool.part and tool.part.ohms == under.ohms for tool in _RESISTORS)
    differs = (held.kind, held.function) != (under.kind, under.function)
    return differs or (under.kind == "resistor" and fresh)
