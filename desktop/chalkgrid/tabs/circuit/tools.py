"""What the palette holds."""

import dataclasses
from typing import Any, NamedTuple

from msgspec.structs import replace

from chalkgrid.language import tr, tr_noop, trc
from chalkgrid.solvers.circuit.examples import stock
from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.game.rules import article
from chalkgrid.solvers.circuit.kinds import is_given_by_rating, is_indicator
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import Stocked
from chalkgrid.tabs.circuit.looks import LOOKS, Look
from chalkgrid.tabs.circuit.view import CircuitView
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
    def _look(self) -> Look:
        """Blank unless the tool is the usual one of its kind."""
        return LOOKS.get(self.name) or Look("")

    @property
    def key(self) -> str:
        """The letter that puts the part down at the cursor."""
        return self._look.key

    @property
    def noun(self) -> str:
        if self.part and self.name not in _TITLES:
            return kind_title(self.part)
        return tr(_TITLES[self.name])

    @property
    def title(self) -> str:
        is_told = self.part and (self.part.function or main_field(self.part.kind) in _TOLD)
        is_told = is_told and self.name != "resistor"
        return " ".join(
            [self.noun, *(shown_values(self.part)[:1] if self.part and is_told else ())]
        )

    @property
    def caption(self) -> str:
        """Short enough to stand under the icon."""
        if self.part and self.part.function:
            return shown_values(self.part)[0]
        if self.name == "crossing":
            return trc("palette", "Crossing")
        return tr(self._look.caption) if self._look.caption else self.noun

    @property
    def other_words(self) -> str:
        """What else a search should find it by."""
        english = LOOKS[self.part.kind].title if self.part else ""
        return f"{self.name} {english} {tr(self._look.synonyms) if self._look.synonyms else ''}"

    @property
    def hint(self) -> str:
        """Empty for the wire, whose hint is the tab's own."""
        if hint := _HINTS.get(self.name) or self._look.hint:
            return tr(hint)
        if self.part is None:
            return ""
        return tr(
            "{part}: click a wire or an empty cell to put it there. Drag its end for a wire.",
            part=self.noun,
        )


_TITLES = {
    "select": tr_noop("Move"),
    "wire": tr_noop("Wire"),
    "erase": tr_noop("Eraser"),
    "probe": tr_noop("Probes"),
    "transformer": tr_noop("Transformer"),
    "rated_lamp": tr_noop("Lamp by rating"),
}
_HINTS = {
    "rated_lamp": tr_noop("Click to put the lamp down, then type its rating: 220 V, then 60 W."),
    "select": tr_noop("Drag a part to move it, or drag from an empty cell to select. R rotates."),
    "erase": tr_noop("Click to erase, or sweep from a wire or an empty cell."),
    "probe": tr_noop("Click two points to measure between them. Click a probe to take it off."),
    "transformer": tr_noop(
        "Click where the primary winding goes. The secondary takes the cell beside it."
    ),
}


def _lying(kind: str, sides: str = "WE", **fields: Any) -> Tool:
    return Tool(kind, part(kind, sides, **fields))


def _stock(each: Part, sides: str = "NS") -> Tool:
    return Tool(each.kind, replace(each, sides=sides))


_HANDS = Tool("wire"), Tool("select"), Tool("erase"), Tool("probe")
RESISTANCES: tuple[float, ...] = 1, 2, 3, 4, 5, 6, 10, 20, 50, 100, 200, 400, 500, 1000
"""Those of school problems, and the article's three."""
GROUPS: dict[str, tuple[Tool, ...]] = {
    tr_noop("Sources"): (
        _stock(stock.BATTERY),
        _stock(stock.ACCUMULATOR),
        _stock(stock.SOLAR),
        _lying("sine", "NS", volts=5, hertz=50, rms=True),
        _lying("pulse", "NS", volts=5, hertz=100),
    ),
    tr_noop("Resistors and sensors"): (
        _lying("resistor", ohms=CircuitView.ohms),
        _lying("rheostat", ohms=100),
        _lying("potentiometer", "SEN", ohms=1000),
        _lying("thermistor", ohms=10_000),
        _lying("photoresistor", ohms=10_000),
    ),
    tr_noop("Loads and meters"): (
        _stock(stock.LAMP),
        Tool("rated_lamp", stock.RATED_LAMP),
        _stock(stock.FILAMENT),
        _stock(stock.MOTOR),
        _lying("ammeter"),
        _lying("voltmeter"),
    ),
    tr_noop("Switches and wiring"): (
        _lying("switch", closed=True),
        _lying("changeover", "WNS"),
        _stock(stock.FUSE, "WE"),
        _lying("crossing", ""),
        _lying("ground", "N"),
        _lying("label", "S", name="A"),
    ),
    tr_noop("Capacitors and coils"): (
        _lying("capacitor", farads=1e-4),
        _lying("inductor", henries=1),
        Tool("transformer", stock.PRIMARY, stock.SECONDARY),
        _stock(stock.SECONDARY),
        _stock(stock.RELAY),
        Tool("contact", part("switch", "WE", relay=stock.RELAY.name)),
    ),
    tr_noop("Semiconductors"): (
        _lying("diode"),
        _lying("ideal_diode"),
        _lying("led"),
        _lying("zener", "SN", volts=5.1, ohms=1, max_watts=1),
        _lying("npn", "NWS"),
        _lying("pnp", "SWN"),
    ),
    tr_noop("Logic"): (
        *(
            Tool(f"gate_{name}", part("gate", "WE" if name == "not" else "NSE", function=name))
            for name in FUNCTION_NAMES
        ),
        _lying("pwm", hertz=200),
    ),
}
TOOLS = {tool.name: tool for tools in (_HANDS, *GROUPS.values()) for tool in tools}
COLUMNS = (
    "wire erase probe switch lamp resistor",
    "select crossing battery ammeter voltmeter rheostat",
)
"""What a beginner sees. Long captions share a column, which keeps the other narrow."""
HANDS = "wire", "erase", "select", "probe"
"""What a level gives beside its stock."""


def stock_of(circuit: Circuit) -> tuple[Stocked, ...] | None:
    """None where any part may be put down."""
    return circuit.puzzle.stock if circuit.puzzle else None


def stock_tools(circuit: Circuit) -> list[Tool]:
    return [
        Tool(f"stock_{number}", replace(stocked.part, spare=True))
        for number, stocked in enumerate(stock_of(circuit) or ())
    ]


def tool_named(name: str, view: CircuitView, circuit: Circuit) -> Tool | None:
    """Of those that this board allows."""
    if name not in HANDS and stock_of(circuit) is not None:
        return next((tool for tool in stock_tools(circuit) if tool.name == name), None)
    if name == "resistor":
        return _lying(name, ohms=view.ohms)
    return TOOLS.get(name)


def in_hand(view: CircuitView, circuit: Circuit) -> Tool:
    is_stocked = view.stocked is not None and stock_of(circuit) is not None
    name = f"stock_{view.stocked}" if is_stocked and view.tool not in HANDS else view.tool
    return tool_named(name, view, circuit) or TOOLS["wire"]


def taking(view: CircuitView, circuit: Circuit, name: str) -> CircuitView:
    for number, tool in enumerate(stock_tools(circuit)):
        if tool.name == name and tool.part:
            kind = f"gate_{tool.part.function}" if tool.part.function else tool.part.kind
            return dataclasses.replace(view, tool=kind, stocked=number)
    return dataclasses.replace(view, tool=name, stocked=None)


def replaces(held: Part, under: Part) -> bool:
    """Whether a click swaps a part for the one in hand. A typed value is kept."""
    if (held.kind, held.function) != (under.kind, under.function):
        return True
    if is_indicator(under) and not is_indicator(held):
        return True
    if is_given_by_rating(held) != is_given_by_rating(under):
        return True
    if held.spare:
        return not under.spare or (under.kind == "resistor" and article(held) != article(under))
    is_offered = under.kind == "resistor" and under.ohms in RESISTANCES and not under.hidden
    return is_offered and held.ohms != under.ohms
