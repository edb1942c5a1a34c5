"""A newcomer can guess which file to open, and what a name means."""

import ast
import subprocess
import sys
from collections import Counter

import pytest

from chalkgrid.language.titles import TITLES
from tools.translations import SOURCE

SKELETON = (
    "actions command examples file_format input listing narrator page picture predict printing"
    " questions topic view"
)


@pytest.mark.parametrize("key", TITLES)
def test_every_topic_has_the_same_files(key):
    assert set(SKELETON.split()) <= {path.stem for path in (SOURCE / "tabs" / key).glob("*.py")}


def test_no_two_classes_share_a_name():
    statements = (
        node for path in SOURCE.rglob("*.py") for node in ast.parse(path.read_bytes()).body
    )
    names = Counter(node.name for node in statements if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_the_first_tab_loads_without_numpy():
    script = (
        "import sys, chalkgrid.window.main_window, chalkgrid.tabs.queens.page,"
        " chalkgrid.tabs.queens.topic; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
