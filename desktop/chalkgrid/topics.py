"""The one list of topics. Each piece is imported on first use, which keeps the launch quick."""

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from chalkgrid.errors import InputError, excerpt
from chalkgrid.tabs.frame.command import SolveCommand

if TYPE_CHECKING:
    from chalkgrid.questions.tasks import AnyQuestions
    from chalkgrid.tabs.frame.answering.board import BoardMaker
    from chalkgrid.tabs.frame.page import AnyPage
    from chalkgrid.tabs.frame.topic import AnyTopic

T = TypeVar("T")

IMPORTING = RLock()
"""Two threads that import one large library by different doors can each see half of it."""


class TabPieces(Protocol):
    def topic(self) -> "AnyTopic": ...

    def page(self) -> "type[AnyPage]": ...


class TopicPieces(TabPieces, Protocol):
    """The command and the questions import no Qt."""

    def command(self) -> SolveCommand: ...

    def questions(self) -> "AnyQuestions": ...

    def answer_board(self) -> "BoardMaker": ...


class _Queens:
    def command(self) -> SolveCommand:
        from chalkgrid.tabs.queens import command

        return command

    def questions(self) -> "AnyQuestions":
        from chalkgrid.tabs.queens.questions import QUESTIONS

        return QUESTIONS

    def answer_board(self) -> "BoardMaker":
        from chalkgrid.tabs.queens.answering import answer_board

        return answer_board

    def topic(self) -> "AnyTopic":
        from chalkgrid.tabs.queens.topic import TOPIC

        return TOPIC

    def page(self) -> "type[AnyPage]":
        from chalkgrid.tabs.queens.page import QueensPage

        return QueensPage


class _Path:
    def command(self) -> SolveCommand:
        from chalkgrid.tabs.path import command

        return command

    def questions(self) -> "AnyQuestions":
        from chalkgrid.tabs.path.questions import QUESTIONS

        return QUESTIONS

    def answer_board(self) -> "BoardMaker":
        from chalkgrid.tabs.path.answering import answer_board

        return answer_board

    def topic(self) -> "AnyTopic":
        from chalkgrid.tabs.path.topic import TOPIC

        return TOPIC

    def page(self) -> "type[AnyPage]":
        from chalkgrid.tabs.path.page import PathPage

        return PathPage


class _Kings:
    def command(self) -> SolveCommand:
        from chalkgrid.tabs.kings import command

        return command

    def questions(self) -> "AnyQuestions":
        from chalkgrid.tabs.kings.questions import QUESTIONS

        return QUESTIONS

    def answer_board(self) -> "BoardMaker":
        from chalkgrid.tabs.kings.answering import answer_board

        return answer_board

    def topic(self) -> "AnyTopic":
        from chalkgrid.tabs.kings.topic import TOPIC

        return TOPIC

    def page(self) -> "type[AnyPage]":
        from chalkgrid.tabs.kings.page import KingsPage

        return KingsPage


class _Circuit:
    def command(self) -> SolveCommand:
        from chalkgrid.tabs.circuit import command

        return command

    def questions(self) -> "AnyQuestions":
        from chalkgrid.tabs.circuit.questions import QUESTIONS

        return QUESTIONS

    def answer_board(self) -> "BoardMaker":
        from chalkgrid.tabs.circuit.answering import answer_board

        return answer_board

    def topic(self) -> "AnyTopic":
        from chalkgrid.tabs.circuit.topic import TOPIC

        return TOPIC

    def page(self) -> "type[AnyPage]":
        from chalkgrid.tabs.circuit.page import CircuitPage

        return CircuitPage


class _Program:
    def topic(self) -> "AnyTopic":
        from chalkgrid.tabs.program.topic import TOPIC

        return TOPIC

    def page(self) -> "type[AnyPage]":
        from chalkgrid.tabs.program.page import ProgramPage

        return ProgramPage


_TOPICS: dict[str, TopicPieces] = {
    "queens": _Queens(),
    "path": _Path(),
    "kings": _Kings(),
    "circuit": _Circuit(),
}
_TABS: dict[str, TabPieces] = {**_TOPICS, "program": _Program()}
_loaded: dict[object, Any] = {}


def load_topic(key: str) -> "AnyTopic":
    return _load(_TABS[_known(key)].topic)


def load_page(key: str) -> "type[AnyPage]":
    return _load(_TABS[_known(key)].page)


def load_command(key: str) -> SolveCommand:
    return _load(_TOPICS[document_tab(key)].command)


def load_questions(key: str) -> "AnyQuestions":
    return _load(_TOPICS[document_tab(key)].questions)


def load_answer_board(key: str) -> "BoardMaker":
    return _load(_TOPICS[document_tab(key)].answer_board)


def document_tab(key: str) -> str:
    """The tab that a document, a slide or a task names, if it may name it."""
    if _known(key) not in _TOPICS:
        raise InputError("Documents and lessons never hold a program.")
    return key


def _known(key: str) -> str:
    if key not in _TABS:
        raise InputError("There is no tab called “{tab}”.", tab=excerpt(key))
    return key


def _load(importing: Callable[[], T]) -> T:
    """What is loaded already never waits for another thread's import."""
    if importing not in _loaded:
        with IMPORTING:
            _loaded[importing] = importing()
    piece: T = _loaded[importing]
    return piece
