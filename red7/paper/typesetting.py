"""Typst, which is an extra. A template gets its content as JSON, so no text is ever read as markup."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analyses.extras import require
from solver.errors import Red7Error, quote

_TEMPLATES = Path(__file__).with_name("templates")
_PIXELS_AN_INCH = 216  # three for each unit of a drawing


def require_typst(purpose: str) -> None:
    require("typst", purpose, "typst")


def typeset(template: str, content: Mapping[str, Any], **settings: Any) -> bytes:
    """A PDF, unless the settings name another format."""
    import typst

    made = typst.compile(_TEMPLATES / template, sys_inputs={"content": json.dumps(content)}, **settings)
    assert isinstance(made, bytes)
    return made


def png_of(svg: str) -> bytes:
    return typeset("picture.typ", {"svg": svg}, format="png", ppi=_PIXELS_AN_INCH)


def check_fonts(title: str) -> None:
    """A plain PDF would show an empty box for a letter that no font has. PDF/A refuses it."""
    import typst

    try:
        typeset("specimen.typ", {"title": title}, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        raise Red7Error(
            f"cannot print the title {quote(title)}: no font on this computer has all its characters. "
            "Install one for its script, such as a Noto font, or change the title"
        ) from error
