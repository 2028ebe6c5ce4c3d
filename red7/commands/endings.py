"""Warning when the ending of an output's name promises a format that is not what is written."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal, TypeAlias

from red7.terminal.streams import complain
from red7.wording.numbers import listed
from solver.errors import quote_path

Format: TypeAlias = Literal[
    "text", "json", "csv", "html", "pdf", "svg", "png", "graph", "photo", "workbook", "document", "data"
]
# For a format that was not written, how to get it: "use --csv F".
Ways: TypeAlias = Mapping[Format, str]

# Text promises nothing, so its ending is never warned of. The first of each is the one to suggest.
_ENDINGS: dict[Format, tuple[str, ...]] = {
    "text": (".txt",),
    "json": (".jsonl", ".json", ".ndjson"),
    "csv": (".csv", ".tsv"),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "svg": (".svg",),
    "png": (".png",),
    "graph": (".dot", ".gv", ".graphml", ".gexf"),
    "photo": (".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".eps"),
    "workbook": (".xlsx", ".xls", ".ods", ".numbers"),
    "document": (".docx", ".doc", ".odt", ".rtf", ".tex", ".epub", ".ps", ".pptx"),
    "data": (
        ".xml",
        ".yaml",
        ".yml",
        ".toml",
        ".parquet",
        ".feather",
        ".pkl",
        ".sqlite",
        ".db",
        ".zip",
        ".gz",
    ),
}
# What would do in place of a format, the nearest first.
_STAND_INS: dict[Format, tuple[Format, ...]] = {
    "csv": ("json",),
    "html": ("pdf", "svg"),
    "pdf": ("html", "svg"),
    "svg": ("png", "pdf"),
    "png": ("svg", "pdf"),
    "photo": ("png", "pdf"),
    "workbook": ("csv", "json"),
    "document": ("pdf", "html"),
    "data": ("json", "csv"),
}
_NAMES: dict[Format, str] = {"text": "plain text", "json": "JSON lines", "graph": "a graph"}


def promised(path: Path | None) -> Format | None:
    """The format that the ending names, in any letter case."""
    ending = "" if path is None else path.suffix.lower()
    return next((kind for kind, endings in _ENDINGS.items() if ending in endings), None)


def warn_of_ending(path: Path | None, written: Format, ways: Ways, flag: str = "--out") -> None:
    """For a flag that gives `path` the format `written`, whatever its ending."""
    kind = promised(path)
    if path is None or kind is None or kind in ("text", written):
        return
    nearest = next((each for each in (kind, *_STAND_INS.get(kind, ())) if each in ways), None)
    if nearest is None:
        cure = f"end the name in {_ENDINGS[written][0]}"
        cure += f", or for {_name('json')}, {ways['json']}" if "json" in ways else ""
    else:
        cure = f"for {_name(nearest)}, {ways[nearest]}"
    complain(f"warning: {flag} writes {_name(written)} to {quote_path(path)}, despite its ending: {cure}")


def warn_of_report_ending(
    out: Path | None, as_json: bool, by_ending: Collection[Format] = (), ways: Ways | None = None
) -> None:
    """For a command that writes text, JSON with `--json`, and without it the formats `by_ending`."""
    kind = promised(out)
    if not as_json and kind in by_ending:
        return
    known: dict[Format, str] = {} if as_json else {"json": "add --json"}
    for each in by_ending:
        steps = ["leave out --json"] * as_json + [f"end the name in {_ENDINGS[each][0]}"] * (each != kind)
        known[each] = listed(steps)
    warn_of_ending(out, "json" if as_json else "text", known | dict(ways or {}))


def _name(kind: Format) -> str:
    return _NAMES.get(kind, kind.upper())
