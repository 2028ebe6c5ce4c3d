"""Answering one position or a file of them: the input, the output and the exit status."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from analyses.files import check_writable, replacing
from red7.commands.batch import replies
from red7.commands.query import Query
from red7.commands.status import BAD_INPUT
from red7.commands.subject import Subject
from red7.formats.text import is_stdin, line_blocks
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, json_line
from solver.errors import Red7Error, quote_path
from solver.search.budget import Progress

_LARGEST_COUNTED = 1 << 26  # bytes


def answer(query: Query[Any], subject: Subject, out: Path | None) -> None:
    subject.check()
    if subject.file is None:
        _answer_position(query, subject, out)
    else:
        _answer_file(query, subject.file, out)


def is_stdout(out: Path | None) -> bool:
    return out is None or str(out) == "-"


def _answer_position(query: Query[Any], subject: Subject, out: Path | None) -> None:
    if out is not None and not is_stdout(out):
        check_writable(out)
    with watching() as monitor:
        text = query.ask(subject, monitor)
    with writer(out) as write:
        write(text)
    exit_if_stopped(monitor)


def _answer_file(query: Query[Any], file: Path, out: Path | None) -> None:
    if out is not None and not is_stdin(file) and out.is_file() and file.is_file() and out.samefile(file):
        raise Red7Error(f"--out would replace the positions in {quote_path(file)}: name another file")
    done, failed, last_line = 0, False, 0
    total = _count_positions(file) if sys.stderr.isatty() else None
    with writer(out) as write, watching("positions", total, shown=not _is_typed(file)) as monitor:
        try:
            with closing(replies(query, file, monitor)) as answers:
                for reply in answers:
                    if not reply.is_error:
                        write(reply.text)
                    elif query.page is None:
                        write(json_line({"line": reply.line, "error": reply.text}))
                    else:
                        complain(f"line {reply.line}: {reply.text}")
                    done, failed, last_line = done + 1, failed or reply.is_error, reply.line
                    if monitor.report:
                        monitor.report(Progress("positions", done, total))
        except KeyboardInterrupt:
            complain(f"interrupted after line {last_line}" if done else "interrupted before the first answer")
            if not done:
                raise  # nothing to keep, so --out stays as it was
            monitor.stop.set()
    exit_if_stopped(monitor)
    if not done:
        complain(f"{'stdin' if is_stdin(file) else quote_path(file)} holds no positions")
    if failed:
        sys.exit(BAD_INPUT)


def _is_typed(file: Path) -> bool:
    """A progress bar would draw over what a person is typing."""
    return is_stdin(file) and sys.stdin is not None and sys.stdin.isatty()


def _count_positions(file: Path) -> int | None:
    """How many positions there are, unless the input can be read only once or is long to count."""
    if is_stdin(file) or not file.is_file() or file.stat().st_size > _LARGEST_COUNTED:
        return None
    return sum(map(len, line_blocks(file)))


@contextmanager
def writer(out: Path | None) -> Iterator[Callable[[str], object]]:
    if out is None or is_stdout(out):
        yield _print
    else:
        with replacing(out) as file:
            yield lambda text: file.write(text.encode())


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
