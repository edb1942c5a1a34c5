"""Parts with sensible values, as the palette and the examples have them."""

from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.parts import Part

BATTERY = part("battery", volts=9)
LAMP = part("lamp", ohms=100, max_watts=1, burns_out=True)
RATED_LAMP = part("lamp", ohms=24, max_watts=6, volts=12, burns_out=True)
FILAMENT = part("filament", volts=12, watts=6, burns_out=True)
FUSE = part("fuse", amps=1, ohms=0)
MOTOR = part("motor", ohms=2, henries=1e-3, volt_seconds=0.01, inertia=1e-5, friction=1e-6)
SOLAR = part("solar", amps=0.2, cells=10)
ACCUMULATOR = part("accumulator", empty_volts=3, full_volts=4.2, amp_hours=1, ohms=0.1, charge=0.5)
RELAY = part("relay", name="K1", ohms=400, henries=0.4, pull_amps=0.008, drop_amps=0.003)
PRIMARY = part("winding", core="T1", turns=100)
SECONDARY = part("winding", core="T1", turns=200)


def resistor(ohms: float) -> Part:
    return part("resistor", ohms=ohms)
