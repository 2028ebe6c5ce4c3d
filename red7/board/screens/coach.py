"""The coach's report on the kept games and uploads. Each new round is judged in a request of its own."""

import time
from collections.abc import Iterable, Mapping

from analyses.coach.accounts import Place, Slip, judge, player_of
from analyses.coach.drills import drill_of
from analyses.coach.report import Coaching, Fault, Ledger
from analyses.rounds.reading import parse_record
from red7.board import coaching
from red7.board.arguments import Arguments
from red7.board.backups import name_of
from red7.board.replies import Json
from red7.board.screens.drills import standing_of
from red7.board.store import Document, Store
from red7.web.charts import cost_chart, trend_chart
from red7.wording import coach as wording
from solver.errors import Red7Error
from solver.search.budget import Monitor

_MOST_FAULTS_SHOWN = 10
_LONGEST_NAME = 100


def show(store: Store, given: Arguments, monitor: Monitor) -> Json:
    """Of the rounds that are judged. The others are `pending`."""
    documents, ledger, faults = store.documents(), Ledger(), list[Fault]()
    unused = {each.name: each for each in documents if each.kind == coaching.ACCOUNT}
    seen, pending, records = set[str](), [], dict[Slip, str]()
    for place, record in coaching.own_rounds(documents, faults):
        monitor.check_in("reading the games")
        if (name := coaching.account_name(record)) in seen:  # such as a game that was also uploaded
            continue
        seen.add(name)
        if name in unused and (account := coaching.read_account(unused[name].content, place)):
            del unused[name]
            ledger.add(account)
            records |= dict.fromkeys(account.slips, str(record))
        else:
            pending.append(str(record))
    for document in unused.values():  # of a game that was deleted, or by an earlier engine
        store.remove(document)
    uploads = [each for each in documents if each.kind == coaching.UPLOAD]
    return {
        "report": _report(ledger.coaching("normal"), records) if ledger.rounds else None,
        "pending": pending,
        "drills": standing_of(coaching.drills_by_date(documents)),
        "uploads": [{"upload": each.name, "name": _file_name(each)} for each in uploads],
        "faults": list(map(wording.fault_sentence, faults[:_MOST_FAULTS_SHOWN])),
    }


def judge_round(store: Store, given: Arguments, monitor: Monitor) -> Json:
    """Keeps its account, and a drill of each costly move."""
    record = parse_record(given.needed_text("record"))
    account = judge(record, player_of(record, None), Place("", 1), "normal", 0, monitor)
    monitor.check_in("judging the round")
    for slip in account.slips:
        if slip.is_costly:
            coaching.keep_drill(store, drill_of(record, slip))
    name, content = coaching.account_name(record), coaching.account_content(account)
    store.put(Document(coaching.ACCOUNT, name, 1, time.time(), content), None)
    return {}


def upload(store: Store, given: Arguments) -> Json:
    """The same text again replaces the earlier upload, so that its `seat` can be put right."""
    text, faults = given.needed_text("text"), list[Fault]()
    name = (given.text("name") or "the file")[:_LONGEST_NAME].encode(errors="replace").decode()
    content = {"name": name, "text": text, "seat": given.whole("seat", 1, 4)}
    document = Document(coaching.UPLOAD, name_of(text), 1, time.time(), content)
    if not list(coaching.rounds_of_document(document, faults)):
        raise Red7Error(wording.fault_sentence(faults[0]) if faults else wording.NO_MOVES)
    if not store.put(document, None):
        store.replace(store.get(*document[:2]), content)
    return {}


def remove_upload(store: Store, given: Arguments) -> Json:
    if document := store.find(coaching.UPLOAD, given.needed_name("upload")):
        store.remove(document)
    return {}


def _file_name(upload: Document) -> str:
    return str(upload.content.get("name")) if isinstance(upload.content, dict) else upload.name


def _report(found: Coaching, records: Mapping[Slip, str]) -> Json:
    def examples(slips: Iterable[Slip]) -> list[Json]:
        return [
            {
                "place": wording.slip_place(slip),
                "words": wording.slip_sentences(slip),
                "review": {"record": records[slip], "at": slip.number},
            }
            for slip in slips
        ]

    sections = [
        {
            "title": f"{wording.habit_title(habit)}: {wording.habit_cost(habit)}",
            "words": wording.habit_meaning(habit),
            "examples": examples(habit.examples),
        }
        for habit in found.habits
    ] or [{"title": "Habits", "words": wording.no_habit(found), "examples": []}]
    if others := wording.other_errors(found):
        sections.append({"title": wording.errors_title(found), "examples": examples(others)})
    charts = [
        {"title": wording.COSTS_TITLE, "svg": cost_chart(found)},
        {"title": "Trend", "words": wording.trend_sentence(found), "svg": trend_chart(found)},
    ]
    return {
        "headline": wording.headline(found),
        "summary": wording.summary(found),
        "units": wording.units(found.has_scores),
        "charts": [chart for chart in charts if chart["svg"]],
        "sections": sections,
    }
