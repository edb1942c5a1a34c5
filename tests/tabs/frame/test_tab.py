from dataclasses import replace

import pytest


@pytest.mark.parametrize(
    ("key", "change", "answers"),
    [
        ("path", {"maximize": True}, ("20", str(5 + 6 + 7 + 9 + 8 + 7))),
        ("kings", {"piece": "rook"}, ("3432", "470,010")),
    ],
)
def test_an_answer_on_show_follows_edits_and_undo(launch, key, change, answers):
    driver = launch(key)
    driver.finish()
    driver.tab.edit(replace(driver.tab.problem, **change))
    driver.settle()
    assert answers[1] in driver.result
    driver.keys("Ctrl+Z")
    driver.settle()
    assert answers[0] in driver.result
    driver.keys("Ctrl+Home", "Ctrl+Y")
    assert driver.tab.moment.position == 0
