"""The tables of `survey`."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from analyses.survey.rows import SEAT_NAMES
from analyses.survey.settings import PlayerSettings
from analyses.survey.summary import CardTally, Lengths, Share, Survey
from red7.terminal.cards import coloured
from red7.terminal.layout import Columns
from red7.wording.numbers import counted
from red7.wording.surveys import SHARE_LABELS, compared_shares, survey_title, versus_title

_LONGEST_BAR = 30


def survey_report(survey: Survey, by_card: bool) -> Iterator[RenderableType]:
    yield survey_title(survey) + "."
    if survey.interrupted:
        yield "Interrupted: these are the deals that were finished."
    if not survey.deals:
        return
    shares = survey.shares()
    verdicts = [*_by_seat(SHARE_LABELS["wins"], shares["wins"]), _row(SHARE_LABELS["open"], *shares["open"])]
    if survey.unknown:
        verdicts.append([*_row("unknown", Share(survey.unknown, survey.deals))[:-1], ""])
    yield from _section("With all hands shown", verdicts)
    doomed = [
        *_by_seat(SHARE_LABELS["doomed"], shares["doomed"]),
        _row(SHARE_LABELS["stuck"], *shares["stuck"]),
    ]
    yield from _section("Doomed: another seat forces the win, or no line wins", doomed)
    if any(survey.doomed_unknown):
        yield ""
        yield (
            f"Some deals were not settled in {survey.settings.nodes:,} nodes. They count in no share and"
            " widen the intervals: raise --nodes to settle more."
        )
    if survey.length:
        yield from ("", Text("Length of best play", "bold"), _mean(survey.length, survey.deals))
        yield _histogram(survey.length)
    if survey.settings.player and survey.playout_length:
        title = f"Played out by {player_words(survey.settings.player)}"
        yield from _section(title, _by_seat("{} wins", shares["playout_wins"]))
        yield _mean(survey.playout_length, survey.deals)
    elif 2 * survey.open > survey.deals:
        yield from ("", "Most deals are open: add --policy greedy to play them out for win rates by seat.")
    yield from _breakdown(survey, by_card)
    if survey.versus:
        yield from _comparison(survey)


def player_words(player: PlayerSettings) -> str:
    if player.policy != "solver":
        return f"{player.policy} players"
    sight = "all hands" if player.open_handed else "only their own hand"
    return f"solvers that see {sight}, with {player.nodes:,} nodes a move"


def _section(title: str, rows: list[list[str]]) -> Iterator[RenderableType]:
    yield from ("", Text(title, "bold"), _aligned(("", "deals", "share", "95% interval"), rows))


def _by_seat(label: str, shares: Sequence[Share]) -> list[list[str]]:
    return [_row(label.format(name), share) for name, share in zip(SEAT_NAMES, shares, strict=False)]


def _row(label: str, share: Share) -> list[str]:
    low, high = share.interval
    return [label, f"{share.count:,}", f"{share.share:.2%}", f"{low:.2%} to {high:.2%}"]


def _mean(lengths: Lengths, deals: int) -> str:
    interval = f" ({lengths.interval[0]:.2f} to {lengths.interval[1]:.2f})" if lengths.interval else ""
    scope = "" if lengths.deals == deals else f", over the {lengths.deals:,} deals where it was found"
    return f"  {lengths.mean:.2f} turns on average{interval}{scope}"


def _histogram(lengths: Lengths) -> RenderableType:
    most = max(deals for _, deals in lengths.counts)
    rows = [
        [str(turns), f"{deals:,}", "#" * round(_LONGEST_BAR * deals / most)]
        for turns, deals in lengths.counts
    ]
    return _aligned(("turns", "deals", ""), rows)


def _breakdown(survey: Survey, by_card: bool) -> Iterator[RenderableType]:
    columns = {"wins": "forces the win", "doomed": "is doomed", "playout_wins": "wins the playout"}
    if len(survey.wins) == 2 and not survey.open:
        del columns["doomed"]  # it would only mirror the wins
    shown = [name for name in columns if name in survey.shares()]

    def row(tally: CardTally) -> list[str]:
        shares = tally.shares()
        return [tally.card, f"{tally.deals:,}", *(_cell(shares[name][0]) for name in shown)]

    yield from ("", Text("The starter, by starting card (95% intervals)", "bold"))
    heading = ("card" if by_card else "number", "deals", *(columns[name] for name in shown))
    yield _aligned(heading, [row(tally) for tally in (survey.by_card if by_card else survey.by_number)])
    if not by_card:
        yield "  --by-card lists each colour too."


def _comparison(survey: Survey) -> Iterator[RenderableType]:
    rows, is_unsettled = [], False
    for label, first, second, change in compared_shares(survey):
        assert change.interval is not None
        low, high = (f"{100 * limit:+.1f}" for limit in change.interval)
        figures = [f"{first:.1%}", f"{second:.1%}", f"{100 * change.value:+.1f}"]
        rows.append([label, *figures, f"{low} to {high}", f"{change.gained:,}", f"{change.lost:,}"])
        is_unsettled |= change.unknown > 0
    yield from ("", Text(versus_title(survey), "bold"))
    yield _aligned(("", "above", "versus", "change", "95% interval", "gained", "lost"), rows)
    for name, label in (("length", "Best play"), ("playout_length", "A playout")):
        for change in survey.differences.get(name, ()):
            interval = change.interval and " ({:+.2f} to {:+.2f})".format(*change.interval)
            scope = f", over the {counted(change.deals, 'deal')} where both were found" * bool(change.unknown)
            yield f"  {label} changes by {change.value:+.2f} turns on average{interval or ''}{scope}"
    yield ""
    yield "Changes are in percentage points, with paired intervals. Gained and lost count deals."
    if is_unsettled:
        yield (
            "Unsettled deals count in neither share, so a change may come from them alone. The intervals"
            " allow for that: raise --nodes to narrow them."
        )


def _cell(share: Share) -> str:
    low, high = share.interval
    return f"{share.share:6.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _aligned(heading: Sequence[str], rows: list[list[str]]) -> Columns:
    """Counts and shares are set to the right, so that their digits line up."""
    for at, title in enumerate(heading):
        if title in ("turns", "deals", "share", "above", "versus", "change", "gained", "lost"):
            width = max(len(row[at]) for row in [heading, *rows])
            for row in rows:
                row[at] = row[at].rjust(width)
    return Columns([[coloured(cell) for cell in row] for row in rows], heading)
