"""A sheet of deals as a file."""

from pathlib import Path

from analyses.deals import Deals
from red7.formats.printed import check_printable
from solver.errors import Red7Error

MOST_DEALS_A_SHEET = 200


def check_sheet(count: int, path: Path, title: str | None) -> None:
    """Raise now what making the sheet would raise."""
    if count > MOST_DEALS_A_SHEET:
        raise Red7Error(
            f"a sheet holds at most {MOST_DEALS_A_SHEET} deals, not {count:,}: ask for fewer, or write a .txt"
        )
    check_printable(path, title)


def sheet_bytes(deals: Deals, path: Path, title: str | None) -> bytes:
    """A PDF if the file's ending says so, and else a page."""
    from red7.paper.deal_sheet import sheet_html, sheet_pdf  # plain deals do not wait for Jinja

    return sheet_pdf(deals, title) if path.suffix.lower() == ".pdf" else sheet_html(deals, title).encode()
