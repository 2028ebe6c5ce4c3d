"""Drills, one at a time, as they fall due."""

from collections.abc import Sequence

from analyses.coach.drills import is_accepted, starter
from red7.board import coaching, limits
from red7.board.arguments import Arguments
from red7.board.coaching import DRILL, KeptDrill
from red7.board.replies import Json
from red7.board.screens.rounds import round_data
from red7.board.store import Store
from red7.wording import drills as wording
from solver.notation.moves import parse_move
from solver.search.budget import Monitor


def standing_of(drills: Sequence[KeptDrill]) -> Json:
    """They are in order of date."""
    now = coaching.now()
    due = sum(kept.card.due <= now for kept in drills)
    wait = drills[0].card.due - now if drills else None
    return {"count": len(drills), "due": due, "words": wording.standing(len(drills), due, wait)}


def next_drill(store: Store, given: Arguments, monitor: Monitor) -> Json:
    """The one that is longest due. With none due, a starter if `fresh` is asked or there are no drills."""
    drills = coaching.drills_by_date(store.documents())
    if not standing_of(drills)["due"] and (given.flag("fresh") or not drills):
        drills.insert(0, KeptDrill.read(coaching.keep_drill(store, starter(given.seed() or 0, monitor))))
    if not (standing := standing_of(drills))["due"]:
        return {"standing": standing}
    document, drill, _ = drills[0]
    position = drill.so_far.end
    return {
        "standing": standing,
        "drill": document.name,
        "version": document.version,
        "you": position.turn,
        "round": round_data(drill.so_far, position.turn),
        "score": wording.score(position),
        "task": wording.task(drill),
    }


def answer(store: Store, given: Arguments, monitor: Monitor) -> Json:
    """With no `move`, the player gives up. The `version` keeps one showing from counting twice."""
    version = given.whole("version", 0, limits.MOST_SEED) or 0
    kept = KeptDrill.read(store.get(DRILL, given.needed_name("drill"), version))
    drill, text = kept.drill, given.text("move")
    move = drill.wrong if text is None else parse_move(text).naming(None)
    drill.so_far.end.play(move)
    entry = drill.judge(move, monitor)
    is_right = text is not None and is_accepted(entry)
    kept = kept.rescheduled(store, is_right)
    return {
        "isRight": is_right,
        "verdict": wording.verdict(entry, is_right if text else None),
        "reasons": wording.reasons(drill, entry, is_right),
        "returns": wording.returns(kept.card.due - coaching.now()),
    }


def remove(store: Store, given: Arguments) -> Json:
    if document := store.find(DRILL, given.needed_name("drill")):
        store.remove(document)
    return {}
