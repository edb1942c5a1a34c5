"""The examples in the menu."""

from collections.abc import Callable, Sequence

from chalkgrid.language import tr
from chalkgrid.solvers.circuit import devices, labs
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.tabs.circuit.gallery import GALLERY
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.frame.view import Settings

_LAB: Settings = {"meters_only": True, "dials": True, "panel": "readings"}
_CURVE: Settings = {**_LAB, "across": 3, "up": 2}
_SETTINGS: dict[Callable[[], Circuit], Settings] = {
    labs.resistance: _LAB,
    labs.emf_and_internal_resistance: _LAB,
    **dict.fromkeys((labs.resistor_curve, labs.lamp_curve, labs.diode_curve), _CURVE),
    devices.multivibrator: {"traces": (Trace((5, 2), "voltage"), Trace((5, 8), "voltage"))},
    devices.mains_supply: {"traces": (Trace((3, 8), "voltage"), Trace((3, 3), "voltage"))},
    devices.relay: {"traces": (Trace((1, 2), "current"), Trace((1, 6), "voltage"))},
}


def examples() -> Sequence[Example[Circuit]]:
    # Probes and traces belong to the circuit that they were put on, and a tip is for the bare hand.
    return [
        Example(
            tr(title),
            make,
            {"tip": tip, "tool": "wire", **_SETTINGS.get(make, {})},
            group=tr(group) if group else "",
        )
        for group, listed in GALLERY.items()
        for title, make, tip in listed
    ]
