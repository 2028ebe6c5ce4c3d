"""`red7.coach`"""

from collections.abc import Iterable
from os import PathLike
from threading import Event

from analyses.advice.efforts import Effort
from analyses.coach import coach as coaching
from analyses.coach.report import Coaching
from red7.api.rounds import is_record_text
from red7.api.watching import Watcher, watched
from red7.formats.records import count_rounds, record_files, rounds_in_files, rounds_in_text
from red7.formats.text import Source
from red7.wording.coach import fault_sentence
from solver.errors import Red7Error


def coach(
    paths: Source | Iterable[Source],
    *,
    seat: int | None = None,
    effort: Effort | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Coaching:
    """One player over many rounds: the `.loss` of a decision, `.luck`, `.trend` and `.habits`.

    `paths` are files and folders, or the text of one record. The player is `seat`, or the one that each
    record names. Bad records are left out, and listed in `.faults`. The effort is "normal" for up to 200
    rounds, and else "instant".
    """
    sources = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not sources or not all(isinstance(each, str | PathLike) for each in sources):
        raise Red7Error("give the path of a record or of a folder, or a list of them")
    if len(sources) == 1 and is_record_text(sources[0]):
        rounds, expected = rounds_in_text("the record", str(sources[0])), None
    else:
        files = record_files(sources)
        rounds, expected = rounds_in_files(files), count_rounds(files) if progress else None
    with watched(progress, cancel) as monitor:
        found = coaching.coach(rounds, seat, effort, seed, jobs, monitor, expected)
    if not found.rounds and found.faults:
        raise Red7Error(fault_sentence(found.faults[0]))
    return found
