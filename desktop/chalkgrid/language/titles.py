"""The tabs and the kinds of task by name. Menus need these long before either is loaded."""

from chalkgrid.language import tr_noop

TITLES = {
    "queens": tr_noop("Queens"),
    "path": tr_noop("Cheapest Path"),
    "kings": tr_noop("King Paths"),
    "circuit": tr_noop("Circuit"),
}
ON_REQUEST = {"program": tr_noop("My program")}
"""Tabs that show only once they are asked for. Documents and lessons never hold their work."""
ALL_TITLES = TITLES | ON_REQUEST

TASK_TITLES = {
    "answer": tr_noop("Give the answer"),
    "table": tr_noop("Fill the table"),
    "route": tr_noop("Draw the best route"),
    "queens": tr_noop("Complete the queens"),
    "predict": tr_noop("Predict the steps"),
    "flags": tr_noop("Read the flags"),
    "stack": tr_noop("Read the call stack"),
    "slip": tr_noop("Find the missing line"),
    "calls": tr_noop("Count the calls"),
    "trace": tr_noop("Trace the route back"),
    "through": tr_noop("Count the paths through a square"),
    "weights": tr_noop("Choose the weights"),
    "hidden": tr_noop("Find the hidden value"),
    "build": tr_noop("Build or mend the circuit"),
    "lab": tr_noop("Do the lab"),
}
