"""Answering one position, or handing a file of them on."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from red7.commands.endings import warn_of_report_ending
from red7.commands.output import check_output, is_same_file, writer
from red7.commands.query import Query
from red7.commands.subject import Subject
from red7.terminal.progress import exit_if_stopped, watching
from solver.errors import Red7Error


def answer(query: Query[Any], subject: Subject, out: Path | None, resume: bool = False) -> None:
    subject.check()
    if resume and (subject.file is None or out is None):
        raise Red7Error("--resume goes on with a batch: give the same --file and --out again")
    warn_of_report_ending(out, query.page is None, ["csv"])
    sheet = None
    if out is not None and query.page is not None:
        from red7.formats.sheets import Sheet

        sheet = Sheet.for_file(out, query.sheet_fields)
        query = replace(query, wants_fields=sheet is not None)
    if subject.file is not None:
        from red7.commands.batch_file import answer_file  # a lone position does not wait for it

        answer_file(query, subject.file, out, sheet, resume)
        return
    check_output(out)
    with watching() as monitor:
        content = query.ask(subject, monitor)
    is_record = out is not None and subject.record is not None and is_same_file(out, subject.record)
    with writer(out, lambda: is_record) as write:
        write(content if isinstance(content, str) else sheet.whole(content) if sheet else "")
    exit_if_stopped(monitor)
