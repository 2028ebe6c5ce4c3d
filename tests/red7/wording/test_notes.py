import pickle
import re

import red7  # noqa: F401  (registers the sentences)
from analyses.notes import Note
from tests.support.paths import ROOT


def test_every_code_in_the_analyses_has_a_sentence():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "analyses").rglob("*.py"))
    codes = set(re.findall(r'Note[(,] ?"([a-z-]+)"', source))
    assert len(codes) > 10 and codes <= Note.sentences.keys()


def test_a_note_keeps_its_code_and_its_words_between_processes():
    note = pickle.loads(pickle.dumps(Note("moves-not-listed", count=1200)))
    assert (note.code, note.figures) == ("moves-not-listed", {"count": 1200})
    assert note == "There are more than 1,200 legal moves, so they are not listed."
