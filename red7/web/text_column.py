"""Text that runs down a picture."""

import textwrap
from unicodedata import east_asian_width

from red7.web.cards import MARGIN, TEXT, text

_LETTER_WIDTH = 0.56  # of the font size, on average; SVG cannot wrap text itself


class TextColumn:
    def __init__(self, width: int, y: int) -> None:
        self.width, self.y, self.body = width, y, ""

    def paragraph(self, words: str, size: int, fill: str = TEXT, bold: bool = False) -> None:
        self.y += 4
        letter = size * (1 if "W" in map(east_asian_width, words) else _LETTER_WIDTH)
        for line in textwrap.wrap(words, int((self.width - 2 * MARGIN) / letter)):
            self.y += size + 4
            self.body += text(MARGIN, self.y, line, size, fill, bold)
        self.y += 4

    def row(self, move: str, words: str, column: int, bold: bool) -> None:
        self.y += 18
        self.body += text(MARGIN + 12, self.y, move, 13, bold=bold)
        self.body += text(MARGIN + column, self.y, words, 13, bold=bold)
