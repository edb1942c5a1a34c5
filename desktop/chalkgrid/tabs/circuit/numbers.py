"""The button that says which currents are written on the board."""

from dataclasses import replace

from chalkgrid.language import tr
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.widgets.controls import Button, plain_tip


class NumbersButton(Button):
    """Each click goes on: from every cell to each branch, to meters only, and round again."""

    def __init__(self, tab: CircuitTab) -> None:
        super().__init__("", self._go_on, name="numbers")
        self._tab = tab
        self.setProperty("small", True)
        self.setToolTip(
            plain_tip(tr("Show the current in every cell, in each branch, or on meters only"))
        )
        tab.changed.connect(self._follow_view)
        self._follow_view()

    def _go_on(self) -> None:
        view = self._tab.view
        is_by_branch = not (view.wire_numbers or view.meters_only)
        self._tab.set_view(
            replace(view, wire_numbers=is_by_branch or view.meters_only, meters_only=is_by_branch)
        )

    def _follow_view(self) -> None:
        view = self._tab.view
        by_wires = tr("I in every cell") if view.wire_numbers else tr("I in each branch")
        self.show_title(tr("Meters only") if view.meters_only else by_wires)
