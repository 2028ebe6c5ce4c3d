"""Answering one position, or handing a file of them on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from red7.commands.output import check_output, write_report
from red7.commands.query import Query
from red7.commands.subject import Subject
from red7.formats.endings import Format, Ways
from red7.formats.printed import check_printable, picture_bytes
from red7.terminal.progress import exit_if_stopped, watching
from solver.errors import Red7Error


def answer(
    query: Query[Any],
    subject: Subject,
    out: Path | None,
    resume: bool = False,
    documents: Mapping[Format, Callable[[Any], str]] | None = None,
) -> None:
    """`documents` make a lone answer's text for other endings of `out`. That of a PNG is SVG."""
    subject.check()
    if resume and (subject.file is None or out is None):
        raise Red7Error("--resume goes on with a batch: give the same --file and --out again")
    documents = documents or {}
    kind = _format_of(out, query.page is None, subject, list(documents), resume)
    sheet = None
    if kind == "json":
        query = replace(query, page=None)
    elif kind == "csv" and kind not in documents:
        from red7.formats.sheets import Sheet

        sheet = Sheet.for_file(out, query.sheet_fields)
        query = replace(query, wants_fields=True)
    elif out is not None and kind in documents:
        check_printable(out)
        query = replace(query, page=lambda found, *_: documents[kind](found))
    if subject.file is not None:
        from red7.commands.batch_file import answer_file  # a lone position does not wait for it

        answer_file(query, subject.file, out, sheet, resume)
        return
    with watching() as monitor:
        content = query.ask(subject, monitor)
    text = content if isinstance(content, str) else sheet.whole(content) if sheet else ""
    write_report(out, picture_bytes(text, out) if out and kind == "png" else text, monitor.stop.is_set())
    exit_if_stopped(monitor)


def _format_of(
    out: Path | None, as_json: bool, subject: Subject, documents: list[Format], resume: bool
) -> Format:
    if subject.file is None:
        return check_output(out, as_json, ["csv", *documents], inputs=[subject.record])
    ways: Ways = dict.fromkeys(documents, "give one position in place of --file")
    # A file that comes by stdin is set aside instead.
    inputs = [subject.file] * (str(subject.file) != "-")
    is_begun = resume and Path(f"{out}.resume").exists()  # so it goes on under the name that it has
    return check_output(out, as_json, ["csv"], inputs=inputs, several=not is_begun, ways=ways)
