"""Handed-in files, judged against the teacher's tasks. Each pupil's files count as one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.documents import raw
from chalkgrid.files.reading import digest
from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.homework.files import HandedIn, TaskSet, TaskWork, name_key, pupil_name
from chalkgrid.questions.homework.giving import questions_for
from chalkgrid.questions.homework.merging import merged, merged_task
from chalkgrid.questions.marks import Column, MarkedFile
from chalkgrid.questions.question import Question
from chalkgrid.questions.tasks import QuestionsOf
from chalkgrid.questions.verdict import NO_ANSWER, Verdict, to_look_at
from chalkgrid.solvers.shared.run import Report


class MarkedHomework(NamedTuple):
    rows: dict[str, MarkedFile]
    """For each handed-in file. A pupil's fullest file has the marks of all their files together."""
    given: TaskSet | None
    own_file: str | None
    """The name of the teacher's file of those tasks, which alone has no row."""


def mark_homework(
    found: Mapping[str, TaskSet | HandedIn | InputError], questions_of: QuestionsOf, report: Report
) -> MarkedHomework:
    """`found` has the files of tasks and of answers by their names."""
    handed = {name: each for name, each in found.items() if isinstance(each, HandedIn)}
    sets = {name: each for name, each in found.items() if isinstance(each, TaskSet)}
    # Tasks that lie deeper than others came back in a pupil's folder or archive.
    depth = min((name.count("/") for name in sets), default=0)
    own = {name: each for name, each in sets.items() if name.count("/") == depth}
    given = _tasks_given(list(own.values()), list(handed.values())) if handed else None
    own_file = next((name for name, each in own.items() if given in (None, each)), None)
    no_answers = InputError("This file holds tasks, but no answers.")
    rows = {name: MarkedFile(error=e) for name, e in found.items() if isinstance(e, InputError)}
    rows |= {name: MarkedFile(error=no_answers) for name in sets if name != own_file}
    if given is None:
        return MarkedHomework(rows, None, own_file)
    pupils: dict[str, dict[str, HandedIn]] = {}
    for name, work in handed.items():
        if _answers(work, given):
            pupils.setdefault(name_key(work.pupil), {})[name] = work
        else:
            rows[name] = _refused(work, _why_not(work, given))
    for done, files in enumerate(pupils.values()):
        report(done / len(pupils))
        try:
            rows |= _pupils_rows(files, given, questions_of)
        except InputError as error:
            rows |= {name: _refused(work, error) for name, work in files.items()}
    return MarkedHomework(rows, given, own_file)


def verdict_on(question: Question, work: TaskWork) -> Verdict:
    verdict = _judged(question, work)
    others = [_judged(question, rival) for rival in work.rivals]
    if any(other.score != verdict.score for other in others):
        both = " / ".join(str(each.answer or each.words) for each in (verdict, *others))
        judged = "; ".join(f"{each.answer or '…'} — {each.words}" for each in (verdict, *others))
        told = tr(
            "The pupil's files give different answers, and neither goes on from the other: {both}.",
            both=judged,
        )
        return to_look_at("copies", told, answer=both, tries=verdict.tries, shown=verdict.shown)
    return verdict


def _judged(question: Question, work: TaskWork) -> Verdict:
    if not work.is_answered:
        is_skipped = work.skipped or bool(work.answer.replies)
        verdict = Verdict("partial", 0, "skipped" if is_skipped else "unanswered")
    else:
        try:
            verdict = question.judge(work.answer)
        except InputError as error:
            verdict = to_look_at("damaged", str(error))
    is_unchecked = work.is_answered and work.answer != (work.tries or [Answer()])[-1]
    tries = verdict.tries or len(work.tries) + is_unchecked
    return verdict._replace(tries=tries, shown=verdict.shown or question.about)


def _tasks_given(own: Sequence[TaskSet], handed: Sequence[HandedIn]) -> TaskSet:
    """The teacher's own file if it is there; of several, the one that most pupils answer."""
    sets = {(each.key, each.mode): each for each in own or [work.given for work in handed]}
    answered = {(work.given.key, work.given.mode, name_key(work.pupil)) for work in handed}
    pupils = Counter((key, mode) for key, mode, _ in answered)
    likeliest = sets[max(sets, key=pupils.__getitem__)]
    # However many have handed in their practice, the test on the same tasks is what counts.
    tests = [
        key
        for key, each in sets.items()
        if each.mode == "test" and pupils[key] and _outline(each) == _outline(likeliest)
    ]
    return sets[max(tests, key=pupils.__getitem__)] if tests else likeliest


def _outline(given: TaskSet) -> list[tuple[str, str]]:
    return [(task.kind, task.tab) for task in given.tasks]


def _answers(work: HandedIn, given: TaskSet) -> bool:
    try:
        return not work.by_key.keys().isdisjoint(given.task_keys(work.pupil))
    except InputError:
        return False


def _why_not(work: HandedIn, given: TaskSet) -> InputError:
    title = excerpt(work.given.title, 40)
    if (work.given.mode, given.mode) == ("practice", "test"):
        return InputError("This is practice work (“{title}”), not the test.", title=title)
    return InputError("This answers other tasks (“{title}”).", title=title)


def _refused(work: HandedIn, error: InputError) -> MarkedFile:
    pupil = pupil_name(work.pupil)
    return MarkedFile(pupil=pupil, error=error.with_traceback(None))


def _replaced_work(
    files: Sequence[HandedIn], keys: Sequence[str], questions_of: QuestionsOf
) -> dict[tuple[str, str], list[tuple[Question, TaskWork]]]:
    """The answers to tasks that the teacher's set no longer has, by their kind and tab."""
    found: dict[tuple[str, str], list[tuple[Question, TaskWork]]] = {}
    whole = merged(*files)
    own_keys = whole.given.task_keys(whole.pupil)
    if gone := [
        at for at, key in enumerate(own_keys) if key not in keys and whole.work[at].is_answered
    ]:
        with suppress(InputError):
            questions = questions_for(whole.given, whole.pupil, questions_of)
            for at in gone:
                task = whole.given.tasks[at]
                found.setdefault((task.kind, task.tab), []).append((questions[at], whole.work[at]))
    return found


def _on_another_edition(verdict: Verdict) -> Verdict:
    """Only the pupil's own file says what was asked, so the teacher has to vouch for it."""
    told = tr(
        "The pupil answered another edition of this task. For that one the answer is: {result}.",
        result=verdict.words,
    )
    told = f"{told} {verdict.told}".strip()
    return to_look_at(
        "other_task", told, answer=verdict.answer, tries=verdict.tries, shown=verdict.shown
    )


def _pupils_rows(
    files: Mapping[str, HandedIn], given: TaskSet, questions_of: QuestionsOf
) -> dict[str, MarkedFile]:
    pupil = next(iter(files.values())).pupil
    questions, keys = questions_for(given, pupil, questions_of), given.task_keys(pupil)
    work = {name: each.by_key for name, each in files.items()}

    def fullness(name: str) -> tuple[int, int]:
        own = [work[name][key] for key in keys if key in work[name]]
        return sum(each.is_answered for each in own), sum(sum(each.edits.values()) for each in own)

    def row(names: Sequence[str]) -> MarkedFile:
        verdicts: dict[Column, Verdict] = {}
        score_keys: dict[Column, str] = {}
        replaced = _replaced_work([files[name] for name in names], keys, questions_of)
        for number, (key, question) in enumerate(zip(keys, questions, strict=True), 1):
            copies = [work[name][key] for name in names if key in work[name]]
            task = given.tasks[number - 1]
            if copies:
                done = merged_task(copies)
                verdicts[number] = verdict_on(question, done)
            elif earlier := replaced.get((task.kind, task.tab)):
                old_question, done = earlier.pop(0)
                verdicts[number] = _on_another_edition(verdict_on(old_question, done))
            else:
                done = TaskWork()
                verdicts[number] = Verdict("partial", 0, "other_task", shown=question.about)
            answers = sorted(bytes(raw(each.answer)) for each in (done, *done.rivals))
            score_keys[number] = f"{name_key(pupil)} {digest(b''.join([key.encode(), *answers]))}"
        mistakes = frozenset(
            (number, verdict.reason)
            for number, verdict in verdicts.items()
            if verdict.standing != "look" and verdict.reason not in ("", *NO_ANSWER)
        )
        name = pupil_name(files[names[0]].pupil)
        return MarkedFile(pupil=name, grades=verdicts, mistakes=mistakes, keys=score_keys)

    fullest, *others = names = sorted(files, key=fullness, reverse=True)
    return {fullest: row(names)} | {name: replace(row([name]), namesake=fullest) for name in others}
