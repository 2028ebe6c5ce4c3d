"""`odds`: for one position, or over all deals."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from analyses.deals import Dealer
from analyses.odds.deals import deal_odds
from analyses.odds.positions import position_odds
from solver.errors import Red7Error
from solver.position import Position
from solver.search.budget import Monitor


@dataclass(frozen=True, slots=True)
class Odds:
    """`stuck` is over all the deals of `dealer`, or else over the mover's hands in `position`."""

    stuck: Fraction
    dealer: Dealer | None = None
    position: Position | None = None

    @property
    def one_in(self) -> float | None:
        return float(1 / self.stuck) if self.stuck else None

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve odds --json` prints."""
        fields: dict[str, Any] = {}
        if self.dealer is not None:
            names = ["players", "hand", "start"] + ["mode", "ones", "sevens"] * self.dealer.variant.icons
            fields = {name: self.dealer.to_json()[name] for name in names}
        if self.position is not None:
            fields = {"position": str(self.position), "turn": self.position.turn}
        percent = float(100 * self.stuck)
        return fields | {"stuck": str(self.stuck), "percent": percent, "one_in": self.one_in}


def find_odds(
    position: Position | None, players: int | None, hand: int | None, rules: dict[str, str], monitor: Monitor
) -> Odds:
    """For a position or, without one, over all the deals of these settings."""
    sizes: dict[str, Any] = {name: n for name, n in (("players", players), ("hand", hand)) if n is not None}
    if position is None:
        dealer = Dealer(**sizes).under(rules)
        return Odds(deal_odds(dealer, monitor), dealer=dealer)
    if given := sizes | rules:
        raise Red7Error(f"a position settles {' and '.join(given)} by itself: give one or the other")
    return Odds(position_odds(position, monitor), position=position)
