"""The format that the ending of an output's name promises. A file gets that format, or is refused."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from analyses.files import PathLike
from red7.wording.numbers import listed
from solver.errors import Red7Error, quote_path

Format: TypeAlias = Literal["text", "json", "csv", "html", "pdf", "svg", "png", "foreign"]
# For a format that a flag does not write, how else to get it: "use --csv F".
Ways: TypeAlias = Mapping[Format, str]

# The first of each is the one to suggest. No report is written in a foreign format.
_ENDINGS: dict[Format, str] = {
    "text": ".txt",
    "json": ".jsonl .json .ndjson",
    "csv": ".csv .tsv",
    "html": ".html .htm",
    "pdf": ".pdf",
    "svg": ".svg",
    "png": ".png",
    "foreign": """.dot .gv .graphml .gexf  .jpg .jpeg .gif .webp .bmp .tif .tiff .eps
        .xlsx .xls .ods .numbers  .docx .doc .odt .rtf .tex .epub .ps .pptx .xhtml
        .xml .yaml .yml .toml .parquet .feather .pkl .sqlite .db .zip .gz
        .py .ipynb .js .ts .sh .c .cpp .rs .go .java""",
}


def promised(path: PathLike | None) -> Format | None:
    """In any letter case. JSON lines and CSV are text too, so .txt promises nothing."""
    ending = "" if path is None else Path(path).suffix.lower()
    kind = next((kind for kind, endings in _ENDINGS.items() if ending in endings.split()), None)
    return None if kind == "text" else kind


def format_for(
    path: PathLike | None, offered: Sequence[Format], ways: Ways | None = None, several: bool = False
) -> Format:
    """The one of the `offered` that the ending promises, or the first if it promises none.

    `several` says that JSON may take more than one line, which no reader of a .json file expects.
    """
    kind = promised(path)
    if several and path is not None and "json" in offered and Path(path).suffix.lower() == ".json":
        raise Red7Error(f"{quote_path(path)} would get several lines of JSON: end the name in .jsonl")
    if path is None or kind is None or kind in offered:
        return kind or offered[0]
    endings = listed([_ENDINGS[each].split()[0] for each in offered], "or")
    way = f", or for {kind.upper()}, {ways[kind]}" if ways and kind in ways else ""
    raise Red7Error(
        f"cannot write {quote_path(path)} in the format of its ending: end the name in {endings}{way}"
    )
