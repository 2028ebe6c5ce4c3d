"""Where a batch that was cut short stopped, kept beside its `--out` for `--resume`."""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import chain
from pathlib import Path

from analyses.files import write_atomically
from red7.formats.rows import Row
from red7.formats.sheets import sheet_mark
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
        self._note_answer(answer)
        self.errors += is_error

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
            wanted, size, self.errors = int(stored["rows"]), int(stored["bytes"]), int(stored["errors"])
            digests = stored["input"], stored["output"]
            self.has_other_weights = stored.get("weights") != weights_digest()
        except (ValueError, LookupError, TypeError) as error:
            raise error if isinstance(error, Red7Error) else self._refusal("is damaged") from None
        left: list[Row] = []
        while self.rows < wanted and (block := next(blocks, None)):
            left = block[wanted - self.rows :]
            for row in block[: wanted - self.rows]:
                self._note_row(row)
        if digests != (self._rows.hexdigest(), self._copy_answers(size, write)):
            raise self._refusal("was made for other positions, flags or answers")
        return chain(filter(None, [left]), blocks)

    def _note_row(self, row: Row) -> None:
        self.width = self.width if self.rows else len(row.columns)
        self._rows.update(repr(row).encode())
        self.rows += 1

    def _note_answer(self, text: str) -> None:
        self._answers.update(encoded := text.encode())
        self.size += len(encoded)

    def _copy_answers(self, size: int, write: Callable[[str], object]) -> str:
        """Returns the digest of the bytes read. A table that 0.1.0 began gains its BOM."""
        read, mark = sha256(), sheet_mark(self._out)
        with self._out.open(encoding="utf-8", errors="replace", newline="") as file:
            while size > 0 and (line := file.readline()):
                read.update(encoded := line.encode())
                size -= len(encoded)
                text = line if self.size else mark + line.removeprefix(mark)
                write(text)
                self._note_answer(text)
        return read.hexdigest()

    def _refusal(self, fault: str) -> Red7Error:
        return Red7Error(f"{quote_path(self.path)} {fault}: leave out --resume to start again")
