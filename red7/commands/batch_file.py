"""Answering a file of positions: the output, what is kept if it is cut short, and the exit status."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from analyses.files import is_same_file, is_stream
from red7.commands.batch import replies
from red7.commands.bookmark import Bookmark
from red7.commands.output import is_stdout, writer
from red7.commands.query import Query, Reply
from red7.commands.status import BAD_INPUT
from red7.formats.rows import Row, row_blocks
from red7.formats.sheets import Sheet
from red7.formats.text import is_stdin
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, json_line
from red7.wording.numbers import counted
from solver.errors import Red7Error, quote_path
from solver.search.budget import Monitor, Progress

_LARGEST_COUNTED = 1 << 22  # bytes


def answer_file(query: Query[Any], file: Path, out: Path | None, sheet: Sheet | None, resume: bool) -> None:
    replaces_input = out is not None and is_same_file(out, file)
    batch = _Batch(query, out, sheet)
    total = _count_positions(file) if sys.stderr.isatty() else None
    is_resumed = resume and batch.can_resume

    def keeps_old() -> bool:
        return replaces_input or (not is_resumed and (batch.cause is not None or batch.done == batch.errors))

    with writer(out, keeps_old) as write, watching("positions", total, shown=not _is_typed(file)) as monitor:
        blocks = row_blocks(file)
        batch.run(batch.resumed(blocks, write) if is_resumed else blocks, write, monitor, total)
    batch.finish()
    exit_if_stopped(monitor)
    if not batch.done:
        complain(f"{'stdin' if is_stdin(file) else quote_path(file)} holds no positions")
    if batch.errors or batch.cause is not None:
        sys.exit(BAD_INPUT)


class _Batch:
    def __init__(self, query: Query[Any], out: Path | None, sheet: Sheet | None) -> None:
        self._query, self._sheet = query, sheet
        self._out = None if out is None or is_stdout(out) or is_stream(out) else out
        settings = repr(
            (replace(query.request, jobs=1), query.page is None, query.sheet_fields, query.settings)
        )
        self._bookmark = None if self._out is None else Bookmark(self._out, settings)
        self.done = self.errors = self._last_line = self._width = 0
        self.cause: str | None = None  # of its being cut short

    @property
    def can_resume(self) -> bool:
        return self._bookmark is not None and self._bookmark.path.exists()

    def resumed(self, blocks: Iterator[list[Row]], write: Callable[[str], object]) -> Iterator[list[Row]]:
        assert self._bookmark is not None
        left = self._bookmark.resume(blocks, write)
        self.done, self.errors, self._width = self._bookmark.rows, self._bookmark.errors, self._bookmark.width
        if self._bookmark.has_other_weights and self.done and not self._query.request.quick:
            complain(
                f"the {counted(self.done, 'answer')} so far came from an engine with other weights, and any"
                " estimates there are kept: to have them all from this one, run it without --resume"
            )
        return left

    def run(
        self, blocks: Iterator[list[Row]], write: Callable[[str], object], monitor: Monitor, total: int | None
    ) -> None:
        """With no answer to keep, an interruption or a failure is raised, and `--out` stays as it was."""
        try:
            with closing(replies(self._query, blocks, monitor)) as answers:
                for found in answers:
                    # A complaint on stderr keeps its place among the answers.
                    for _, alike in groupby(found, lambda reply: reply.error is None):
                        self._write(list(alike), write)
                    if monitor.report:
                        monitor.report(Progress("positions", self.done, total))
        except KeyboardInterrupt:
            monitor.stop.set()
            self.cause = f"interrupted after line {self._last_line}"
            if not self._last_line:
                complain("interrupted before the first answer")
                raise
        except Red7Error as error:
            if not self._last_line:
                raise
            self.cause = f"stopped after line {self._last_line}, because {error}"

    def finish(self) -> None:
        """Once the output is in its place."""
        if self.cause is not None:
            complain(self.cause)
        if self._bookmark is None or self._out is None:
            return
        if self.cause is None:
            self._bookmark.path.unlink(missing_ok=True)
        else:
            self._bookmark.save()
            complain(f"{quote_path(self._out)} has {counted(self.done, 'answer')}: add --resume to go on")

    def _write(self, found: list[Reply], write: Callable[[str], object]) -> None:
        """With one call, because each flushes."""
        texts = [self._text_of(reply, not count) for count, reply in enumerate(found, self.done)]
        write("".join(texts))
        for reply, text in zip(found, texts, strict=True):
            if self._bookmark is not None and not reply.is_cut_short:
                self._bookmark.note(reply.row, text, reply.error is not None)
            self.done, self._last_line = self.done + 1, reply.row.line
            self.errors += reply.error is not None

    def _text_of(self, reply: Reply, is_first: bool) -> str:
        row, is_json = reply.row, self._query.page is None
        if reply.error is not None and not is_json:
            complain(f"line {row.label}: {reply.error}")
        if self._sheet is not None:
            self._width = len(row.columns) if is_first else self._width
            fields = reply.content if isinstance(reply.content, dict) else {"error": reply.error}
            return self._sheet.header(row) * is_first + self._sheet.row(row, self._width, fields)
        if reply.error is not None and is_json:
            return json_line({"line": row.line, "error": reply.error} | row.columns_json())
        return str(reply.content)


def _is_typed(file: Path) -> bool:
    """A progress bar would draw over what a person is typing."""
    return is_stdin(file) and sys.stdin is not None and sys.stdin.isatty()


def _count_positions(file: Path) -> int | None:
    """How many positions there are, unless the input can be read only once or is long to count."""
    if is_stdin(file) or not file.is_file() or file.stat().st_size > _LARGEST_COUNTED:
        return None
    return sum(map(len, row_blocks(file)))
