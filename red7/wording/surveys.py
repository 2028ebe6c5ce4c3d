"""The words that a survey's tables and its plot share."""

from collections.abc import Iterator
from typing import NamedTuple

from analyses.survey.changes import changes_text
from analyses.survey.comparison import Difference
from analyses.survey.rows import SEAT_NAMES
from analyses.survey.summary import Survey
from red7.wording.deals import dealer_words
from red7.wording.numbers import counted

SHARE_LABELS = {
    "wins": "{} forces the win",
    "open": "open: nobody does",
    "doomed": "{} is doomed",
    "stuck": "starter has no first move",
    "playout_wins": "{} wins the playout",
}


class ComparedShare(NamedTuple):
    label: str
    first: float
    second: float
    difference: Difference


def survey_title(survey: Survey) -> str:
    dealer, changes = survey.settings.dealer, survey.settings.own_changes
    deals = counted(survey.deals, "deal")
    if changes is None:
        return f"{deals} of seed {dealer.seed}: {dealer_words(dealer)}"
    rules = f"all with {changes_text(changes)}" if changes else "each under the rules that it names"
    return f"{deals} of your own: {dealer.players} players, {rules}"


def versus_title(survey: Survey) -> str:
    return f"The same deals with {changes_text(survey.settings.versus_changes)}"


def compared_shares(survey: Survey) -> Iterator[ComparedShare]:
    assert survey.versus is not None
    others = survey.versus.shares()
    for name, shares in survey.shares().items():
        for seat, share, other, difference in zip(
            SEAT_NAMES, shares, others[name], survey.differences[name], strict=False
        ):
            yield ComparedShare(SHARE_LABELS[name].format(seat), share.share, other.share, difference)
