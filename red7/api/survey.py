"""`red7.survey`."""

from threading import Event

from analyses.deals import Dealer, Deck, Losing, Ones, Passing, Sevens, Start
from analyses.files import PathLike
from analyses.survey.run import DEFAULT_DEALS, run_survey
from analyses.survey.settings import Policy, Settings
from analyses.survey.summary import Survey
from red7.api.watching import Watcher, watched
from solver.game.variant import HAND_SIZE, Mode


def survey(
    players: int = 2,
    deals: int = DEFAULT_DEALS,
    *,
    seed: int = 0,
    mode: Mode = "basic",
    hand: int = HAND_SIZE,
    deck: Deck = "known",
    start: Start = "lowest",
    ones: Ones = "any",
    passing: Passing = "any",
    sevens: Sevens = "any",
    losing: Losing = "passes",
    nodes: int | None = None,
    memory: float | None = None,
    exact: bool = False,
    quick: bool = False,
    policy: Policy | None = None,
    policy_nodes: int | None = None,
    open_hands: bool = False,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Survey:
    """Solve the first `deals` deals of a seed with all hands shown, and count what was found.

    Counts by seat, such as `.wins` and `.doomed`, begin with the starter. `policy` also plays each
    deal out. `out` keeps each deal's result in a file, from which the same call resumes. The answer
    does not depend on `jobs` (all cores by default) or on `scheduler` (a Dask address).
    """
    dealer = Dealer(players, seed, mode, hand, deck, start, ones, passing, sevens, losing)
    settings = Settings.of(dealer, nodes, memory, exact, policy, policy_nodes, open_hands, quick)
    with watched(progress, cancel) as monitor:
        return run_survey(settings, deals, out, jobs, scheduler, monitor)
