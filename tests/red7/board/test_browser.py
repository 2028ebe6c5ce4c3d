"""The Python that the static site's worker runs. `.ci/site` tests it in real browsers."""

import json
import subprocess
import sys

from red7.board.browser import SnapshotStore
from tests.support.trees import SMALL


def row(name, version):
    return {"kind": "play", "name": name, "version": version, "changed": 0, "content": '{"a": 1}'}


def test_a_snapshot_gives_each_change_with_the_version_that_it_was_made_on():
    store = SnapshotStore([row("kept", 1), row("changed", 4), row("deleted", 2)])
    stale = store.get("play", "changed")
    store.replace(store.replace(stale, {"a": 2}), {"a": 3})
    store.delete(store.get("play", "deleted"))
    store.delete(store.add("play", {}, "passing"))
    store.add("play", [], "new")
    assert not store.put(stale, stale.version) and not store.remove(stale)
    found = {
        change["key"][1]: (change["over"], change["row"] and change["row"]["content"])
        for change in store.changes()
    }
    assert found == {"changed": (4, '{"a": 3}'), "deleted": (2, None), "new": (None, "[]")}


def test_a_worker_names_a_missing_part_and_marks_a_stopped_search():
    """In a process of its own, since an audit hook cannot be removed."""
    script = f"""
import json, pathlib, red7
from red7.board.browser import Worker
worker = Worker(str(pathlib.Path(red7.__file__).parents[1]), ["solver/weights/expert.bin"])
def ask(path, **fields):
    print(worker.answer(path, json.dumps(fields), "[]", lambda: True))
ask("/page/first-answer", position="{SMALL} mode=expert")
ask("/page/first-answer", position="{SMALL}")
ask("/api/solve", position=str(red7.deal(3, mode="icons", seed=1)[0]), exact=True, jobs=1)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    missing, answered, stopped = map(json.loads, run.stdout.splitlines())
    assert missing == {"missing": "solver/weights/expert.bin"}
    assert answered["status"] == 200 and stopped == {"stopped": True}
