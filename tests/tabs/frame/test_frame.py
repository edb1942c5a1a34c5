import weakref

from chalkgrid.tabs.frame.history import MAX_BYTES, History


def history_of(problems, weight, gesture=None):
    """What undo goes back through after these edits."""
    history, seen = History(problems[0], lambda _: weight), []
    for problem in problems[1:]:
        history.change(problem, gesture)
    while history.past:
        history.undo()
        seen.append(history.present)
    return seen


def test_one_gesture_is_one_undo():
    assert history_of("abcd", 0) == ["c", "b", "a"]
    assert history_of("abcd", 0, gesture=object()) == ["a"]


def test_a_gesture_keeps_only_its_two_ends_in_memory():
    problems, gesture = [{step} for step in range(5)], object()
    alive = [weakref.ref(problem) for problem in problems]
    history = History(problems.pop(0), lambda _: 0)
    while problems:
        history.change(problems.pop(0), gesture)
    assert [problem() for problem in alive] == [{0}, None, None, None, {4}]


def test_heavy_problems_shorten_the_history():
    assert history_of("abcdefg", MAX_BYTES * 0.6) == ["f", "e"]
