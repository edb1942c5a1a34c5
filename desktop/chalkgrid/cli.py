"""Arguments in; the window, an answer or an exported file out."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from chalkgrid import __version__
from chalkgrid.errors import InputError
from chalkgrid.language import set_language, tr
from chalkgrid.language.arguments import translated_argparse
from chalkgrid.language.locales import LOCALES
from chalkgrid.language.system import system_language
from chalkgrid.language.titles import TITLES
from chalkgrid.tabs.frame.command import Output, SolveCommand
from chalkgrid.topics import load_command

BAD_INPUT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("Wrong arguments: {detail}", detail=message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program and return its exit status."""
    # No matrix here is large enough for NumPy's threads, which spin while each process starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The locale's own code page may lack Ω or Cyrillic.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with translated_argparse():
            return _dispatch(sys.argv[1:] if argv is None else argv)
    except InputError as error:
        print(f"chalkgrid: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; without this Python complains again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        print("chalkgrid:", tr("Unexpected error: {error}", error=repr(error)), file=sys.stderr)
        return 1


def _dispatch(argv: Sequence[str]) -> int:
    set_language(system_language())
    early = _Parser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LOCALES)
    chosen, rest = early.parse_known_args(argv)
    if chosen.lang:
        set_language(chosen.lang)
    match rest:
        case ["solve", *words]:
            about = tr("Print the answer to a problem.")
            return _answer_on_topic("solve", about, TITLES, load_command, words)
        case ["check", *words]:
            from chalkgrid.commands import check

            about = tr("Find the first wrong cell in a pupil's workbook or program.")
            return _answer_on_topic("check", about, ["path"], lambda _: check, words)
        case ["trace", *words]:
            from chalkgrid.commands import trace

            return _answer("trace", tr("Run a Python program and print its tables."), trace, words)
        case ["mark", *words]:
            from chalkgrid.commands import mark

            about = tr("Mark a folder of handed-in work or of pupils' workbooks.")
            return _answer("mark", about, mark, words)
        case ["export", *words]:
            from chalkgrid.commands import export

            about = tr("Write a picture, a worksheet or the numbers.")
            export.add_arguments(parser := _parser("chalkgrid export", about))
            export.export_file(parser.parse_args(words))
            return 0
    return _open_window(rest, chosen.lang)


def _parser(name: str, description: str) -> _Parser:
    parser = _Parser(prog=name, description=description, allow_abbrev=False)
    parser.add_argument("--lang", choices=LOCALES, help=tr("the language to use"))
    return parser


def _answer_on_topic(
    verb: str, about: str, keys: Iterable[str], load: Callable[[str], SolveCommand], argv: list[str]
) -> int:
    parser = _parser(f"chalkgrid {verb}", about)
    # The flag may stand before the topic as well as after it.
    argv = sorted(argv, key=lambda word: word == "--json")
    topics = parser.add_subparsers(dest="topic", required=True)
    for key in keys:
        arguments = topics.add_parser(key, help=tr(TITLES[key]), allow_abbrev=False)
        if argv[:1] == [key]:
            _add_arguments(load(key), arguments)
    chosen = parser.parse_args(argv)
    return _print(load(chosen.topic).answer(chosen), chosen.json)


def _answer(verb: str, about: str, command: SolveCommand, argv: list[str]) -> int:
    _add_arguments(command, parser := _parser(f"chalkgrid {verb}", about))
    chosen = parser.parse_args(argv)
    return _print(command.answer(chosen), chosen.json)


def _add_arguments(command: SolveCommand, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))
    command.add_arguments(parser)


def _print(answer: Output, as_json: bool) -> int:
    import msgspec

    encoder = msgspec.json.Encoder(decimal_format="number")
    print(encoder.encode(answer.data).decode() if as_json else answer.text, flush=True)
    return 0


def _open_window(argv: list[str], language: str | None) -> int:
    parser = _parser("chalkgrid", tr("Grid algorithms made visible."))
    parser.epilog = tr("See also --help after solve, check, mark, trace or export.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.add_argument("--tab", choices=TITLES, help=tr("the tab to use"))
    parser.add_argument("--present", action="store_true", help=tr("start in full screen"))
    parser.add_argument("--learn", action="store_true", help=tr("open the course"))
    parser.add_argument(
        "--self-check",
        nargs="?",
        const=Path("chalkgrid-self-check.png"),
        type=Path,
        metavar="PNG",
        help=tr("test this installation, save a screenshot and exit with 0 or 1"),
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"Chalkgrid {__version__}",
        help=tr("print the version"),
    )
    chosen = parser.parse_args(argv)

    if chosen.self_check:
        from chalkgrid.window.self_check import run_self_check

        return run_self_check(chosen.self_check)

    # Nearly all that a launch makes stays, so looking for garbage would only delay it.
    gc.disable()
    from chalkgrid.window.application import run_window

    return run_window(chosen.file, chosen.tab, chosen.present, chosen.learn, language)
