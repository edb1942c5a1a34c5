"""What the palette holds."""

from typing import NamedTuple

from chalkgrid.language import mark, tr, trc
from chalkgrid.solvers.circuit.examples import BATTERY, LAMP
from chalkgrid.solvers.circuit.parts import Part, make_part
from chalkgrid.tabs.circuit.words.parts import KINDS, short_value

MIME_TYPE = "application/x-chalkgrid-tool"


class Tool(NamedTuple):
    name: str
    part: Part | None = None
    key: str = ""
    """The letter that puts the part down at the cursor."""

    @property
    def title(self) -> str:
        if self.part is None:
            return tr(_TITLES[self.name])
        return f"{tr(KINDS[self.part.kind])} {short_value(self.part)}".strip()

    @property
    def caption(self) -> str:
        """Short enough to stand under the icon."""
        if self.part is None:
            return self.title
        short = {
            "resistor": short_value(self.part),
            "crossing": trc("palette", "Crossing"),
            "sine": tr("Sine"),
            "pulse": tr("Pulses"),
        }
        return short.get(self.part.kind) or tr(KINDS[self.part.kind])

    @property
    def hint(self) -> str:
        """Empty for the wire, whose hint is the tab's own."""
        if self.part:
            return tr(
                "{part}: click a wire or an empty cell to put it there. Drag to draw a wire.",
                part=tr(KINDS[self.part.kind]),
            )
        return tr(_HINTS[self.name]) if self.name in _HINTS else ""


_TITLES = {
    "select": mark("Move"),
    "wire": mark("Wire"),
    "erase": mark("Eraser"),
    "probe": mark("Probes"),
}
_HINTS = {
    "select": mark("Drag a part to move it, or drag from an empty cell to select. R rotates."),
    "erase": mark("Click or drag over what you want to erase."),
    "probe": mark("Click two points to measure between them. Click a probe to take it off."),
}


def _lying(kind: str, **numbers: float) -> Part:
    return make_part(kind, "WE", False, (), **numbers)


_TOOLS = (
    Tool("wire"),
    Tool("select"),
    Tool("erase"),
    Tool("battery", BATTERY, "E"),
    Tool("lamp", LAMP, "H"),
    Tool("resistor_200", _lying("resistor", ohms=200)),
    Tool("resistor_500", _lying("resistor", ohms=500), "O"),
    Tool("resistor_1000", _lying("resistor", ohms=1000)),
    Tool("switch", make_part("switch", "WE", closed=True), "S"),
    Tool("crossing", make_part("crossing"), "X"),
    Tool("probe"),
    Tool("ammeter", _lying("ammeter"), "A"),
    Tool("voltmeter", _lying("voltmeter"), "V"),
    Tool("capacitor", _lying("capacitor", farads=1e-4), "K"),
    Tool("inductor", _lying("inductor", henries=1), "I"),
    Tool("sine", make_part("sine", "NS", volts=10, hertz=50), "G"),
    Tool("pulse", make_part("pulse", "NS", volts=5, hertz=100), "U"),
    Tool("diode", _lying("diode"), "D"),
    Tool("led", _lying("led"), "J"),
)
TOOLS = {tool.name: tool for tool in _TOOLS}
COLUMNS = (
    "wire erase lamp resistor_200 resistor_500 resistor_1000 switch probe diode inductor",
    "select crossing battery ammeter voltmeter capacitor sine pulse led",
)
"""Long captions share a column, which keeps the other narrow."""


def is_as_new(part: Part) -> bool:
    """A resistor from the palette, which a click may swap for another; a typed value is kept."""
    fresh = (tool.part for tool in TOOLS.values() if tool.name.startswith("resistor"))
    return part.kind == "resistor" and any(each and part.ohms == each.ohms for each in fresh)
