"""Answering one position, or handing a file of them on."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from red7.commands.endings import Format, promised, warn_of_report_ending
from red7.commands.output import binary_writer, check_output, is_same_file, writer
from red7.commands.query import Query
from red7.commands.subject import Subject
from red7.formats.printed import check_printable, picture_bytes
from red7.terminal.progress import exit_if_stopped, watching
from solver.errors import Red7Error

_PICTURES: list[Format] = ["svg", "png"]


def answer(
    query: Query[Any], subject: Subject, out: Path | None, resume: bool = False, can_draw: bool = False
) -> None:
    """If the command `can_draw`, its page must be SVG wherever `wants_picture`."""
    subject.check()
    if resume and (subject.file is None or out is None):
        raise Red7Error("--resume goes on with a batch: give the same --file and --out again")
    _warn_of_ending(query, subject, out, can_draw)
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
    is_picture = can_draw and query.page is not None and wants_picture(subject, out)
    if out is not None and is_picture:
        check_printable(out)
    with watching() as monitor:
        content = query.ask(subject, monitor)
    is_record = out is not None and subject.record is not None and is_same_file(out, subject.record)
    if out is not None and is_picture:
        with binary_writer(out, lambda: is_record) as file:
            file.write(picture_bytes(str(content), out))
    else:
        with writer(out, lambda: is_record) as write:
            write(content if isinstance(content, str) else sheet.whole(content) if sheet else "")
    exit_if_stopped(monitor)


def wants_picture(subject: Subject, out: Path | None) -> bool:
    return subject.file is None and promised(out) in _PICTURES


def _warn_of_ending(query: Query[Any], subject: Subject, out: Path | None, can_draw: bool) -> None:
    pictures, as_json = _PICTURES * can_draw, query.page is None
    if subject.file is None:
        warn_of_report_ending(out, as_json, ["csv", *pictures])
    else:
        ways = dict.fromkeys(pictures, "give one position in place of --file")
        warn_of_report_ending(out, as_json, ["csv"], ways)
