"""A kind of part is described in its entry and its look. Other code asks for a trait."""

import ast

from chalkgrid.solvers.circuit.kinds import KINDS, Trait, kinds_with
from chalkgrid.tabs.circuit.looks import LOOKS
from tools.translations import SOURCE

MODULES = {
    path.relative_to(SOURCE).with_suffix("").as_posix(): ast.parse(path.read_bytes())
    for path in SOURCE.glob("*/circuit*/**/*.py")
}
TABLES = (
    "solvers/circuit/kinds",
    "solvers/circuit/variants",
    "tabs/circuit/looks",
    "tabs/circuit/shapes",
    "tabs/circuit/tools",
)
READY_MADE = (
    "solvers/circuit/examples/",
    "tabs/circuit/self_check",
    "files/circuits/level",
    "files/circuits/document",
    "solvers/circuit/solution/",  # It redraws a circuit with the few parts that a textbook has.
)
BASIC = {"wire", "crossing", "resistor", "battery"}
"""The board is drawn with these, and equivalent circuits are made of them."""
HOMONYMS = {"sine", "pulse", "relay", "diode", "ground", "capacitor"}
"""These also name a waveform, a field, a reason to stop or a line of a listing."""


def kinds_named(node):
    return {n.value for n in ast.walk(node) if isinstance(n, ast.Constant)} & KINDS.keys()


def asks_for_a_kind(node):
    if isinstance(node, ast.Compare):
        return any(getattr(each, "attr", "") == "kind" for each in ast.walk(node))
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "cells_of"


def test_only_the_tables_and_the_ready_made_circuits_name_kinds():
    assert "fuse" in kinds_named(MODULES["solvers/circuit/kinds"])
    found = {}
    for name, tree in MODULES.items():
        if not name.startswith((*TABLES, *READY_MADE)):
            asked = map(kinds_named, filter(asks_for_a_kind, ast.walk(tree)))
            found[name] = (kinds_named(tree) - HOMONYMS).union(*asked) - BASIC
    assert {name: kinds for name, kinds in found.items() if kinds} == {}


def test_every_kind_has_a_look_and_every_trait_a_kind():
    assert LOOKS.keys() == KINDS.keys()
    assert all(map(kinds_with, Trait))


def test_what_draws_or_words_a_reading_leaves_hiding_to_one_module():
    showing = ("tabs/circuit/drawing/", "tabs/circuit/words/", "tabs/circuit/picture")
    deciding = [
        name
        for name, tree in MODULES.items()
        if name.startswith((*showing, "tabs/circuit/table", "solvers/circuit/lab"))
        and any(getattr(node, "attr", "") == "hidden" for node in ast.walk(tree))
    ]
    assert deciding == []
