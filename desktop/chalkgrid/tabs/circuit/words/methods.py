"""The methods by name."""

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.problem import Method


def method_titles() -> dict[Method, str]:
    return {
        "auto": tr("Simplest method"),
        "walk": tr("Walk round the loop"),
        "reduction": tr("Series and parallel"),
        "kirchhoff": tr("Kirchhoff's rules"),
        "mesh": tr("Mesh currents"),
        "nodal": tr("Nodal analysis"),
    }
