"""Where `red7-solve puzzle` sends its puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from analyses.puzzles.model import Puzzle
from red7.commands.output import set_aside, spare_precious
from red7.formats.packs import save_pack, shows_title
from red7.terminal.streams import complain
from red7.wording.numbers import counted
from solver.errors import quote_path


@dataclass(frozen=True, slots=True)
class Output:
    files: Sequence[Path]
    prints: bool
    as_json: bool
    solutions: bool
    title: str | None

    def warn_of_idle_title(self) -> None:
        if self.title is not None and (self.as_json or not any(map(shows_title, self.files))):
            complain("warning: only a page, a booklet or a diagram has a --title: add --out pack.html")

    def save(self, puzzles: Sequence[Puzzle], keeps_old: bool = False) -> None:
        for path in self.files:
            if not puzzles:
                complain(f"with no puzzle, did not write {quote_path(path)}")
                continue
            (set_aside if keeps_old else spare_precious)(path)
            first, *more = save_pack(puzzles, path, self.solutions, self.as_json, title=self.title)
            names = quote_path(first) + (f" ... {quote_path(more[-1])}" if more else "")
            complain(f"wrote {counted(len(puzzles), 'puzzle')} to {names}")
