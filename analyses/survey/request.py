"""From a user's flags or arguments to a survey's deals and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analyses.checks import check_whole
from analyses.deals import MOST_DEALS, Dealer
from analyses.survey.changes import Changes, Versus, changes_of, read_versus
from analyses.survey.own import OwnDeal
from analyses.survey.settings import Settings
from solver.errors import Red7Error
from solver.game.variant import HAND_SIZE

DEFAULT_DEALS = 1000


@dataclass(frozen=True, slots=True)
class Dealing:
    """What was asked of the deals. None was not asked: then a default holds, or an own deal's text."""

    players: int | None
    deals: int | None
    seed: int
    hand: int | None
    rules: Mapping[str, str]  # by their flags
    versus: Versus | None
    is_own: bool

    def __post_init__(self) -> None:
        """Refuses bad settings before any file is read."""
        if self.deals is not None:
            check_whole("deals", self.deals, 1, MOST_DEALS)
        if self.is_own and self.hand is not None:
            raise Red7Error("hand is for seeded deals, and your own have their cards already: leave it out")
        self._dealer()
        self._versus()

    def settle(
        self, effort: Settings, own: Sequence[OwnDeal] | None
    ) -> tuple[Settings, int | Sequence[OwnDeal]]:
        """`effort` with the rules filled in, and the deals to run it on."""
        dealer = self._dealer()
        if own is not None:
            dealer = replace(dealer, players=own[0].position.players)
        changes = None if own is None else changes_of(self.rules)
        return effort.under(dealer, changes, self._versus()), own or self.deals or DEFAULT_DEALS

    def _versus(self) -> Changes:
        return () if self.versus is None else read_versus(self.versus)

    def _dealer(self) -> Dealer:
        players = 2 if self.players is None else self.players
        hand = HAND_SIZE if self.hand is None else self.hand
        return Dealer(players, self.seed, hand=hand, deck="known").under(self.rules)
