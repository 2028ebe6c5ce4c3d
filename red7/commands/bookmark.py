"""Where a batch that was cut short stopped, kept beside its `--out` for `--resume`."""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import chain
from pathlib import Path

from analyses.files import write_atomically
from red7.formats.rows import Row
from solver.errors import Red7Error, quote_path
from solver.search.networks import weights_digest

FORMAT = 1


class Bookmark:
    """Counts the rows that are fully answered and the bytes of their answers, with a digest of each."""

    def __init__(self, out: Path, settings: str) -> None:
        self._out, self.path = out, out.with_name(out.name + ".resume")
        self._rows, self._answers = sha256(settings.encode()), sha256()
        self.rows = self.size = self.errors = self.width = 0
        self.has_other_weights = False  # than those behind the answers that were kept

    def note(self, row: Row, answer: str, is_error: bool) -> None:
        self._note_row(row)
        self._answers.update(encoded := answer.encode())
        self.size, self.errors = self.size + len(encoded), self.errors + is_error

    def save(self) -> None:
        fields = {"format": FORMAT, "rows": self.rows, "bytes": self.size, "errors": self.errors}
        digests = {"input": self._rows.hexdigest(), "output": self._answers.hexdigest()}
        digests["weights"] = weights_digest()
        write_atomically(self.path, json.dumps(fields | digests) + "\n", keeps_draft=False)

    def resume(self, blocks: Iterator[list[Row]], write: Callable[[str], object]) -> Iterator[list[Row]]:
        """Write the answers that were kept again, and return the rows that are left."""
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["format"] != FORMAT:
                raise self._refusal("is from another release")
            wanted, self.size, self.errors = int(stored["rows"]), int(stored["bytes"]), int(stored["errors"])
            digests = stored["input"], stored["output"]
            self.has_other_weights = stored.get("weights") != weights_digest()
        except (ValueError, LookupError, TypeError) as error:
            raise error if isinstance(error, Red7Error) else self._refusal("is damaged") from None
        left: list[Row] = []
        while self.rows < wanted and (block := next(blocks, None)):
            left = block[wanted - self.rows :]
            for row in block[: wanted - self.rows]:
                self._note_row(row)
        self._copy_answers(write)
        if digests != (self._rows.hexdigest(), self._answers.hexdigest()):
            raise self._refusal("was made for other positions, flags or answers")
        return chain(filter(None, [left]), blocks)

    def _note_row(self, row: Row) -> None:
        self.width = self.width if self.rows else len(row.columns)
        self._rows.update(repr(row).encode())
        self.rows += 1

    def _copy_answers(self, write: Callable[[str], object]) -> None:
        left = self.size
        with self._out.open(encoding="utf-8", errors="replace", newline="") as file:
            while left > 0 and (line := file.readline()):
                write(line)
                self._answers.update(encoded := line.encode())
                left -= len(encoded)

    def _refusal(self, fault: str) -> Red7Error:
        return Red7Error(f"{quote_path(self.path)} {fault}: leave out --resume to start again")
