"""What a running survey has found so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from analyses.survey.comparison import differences
from analyses.survey.outcome import Finding, Outcome
from analyses.survey.own import OwnDeal
from analyses.survey.rows import Log, Rows
from analyses.survey.settings import Settings
from analyses.survey.summary import Survey, summarise


class Ledger:
    """Unless it keeps the rows, its memory does not grow with the deals."""

    def __init__(self, settings: Settings, own: Sequence[OwnDeal] | None, keeps_rows: bool) -> None:
        self.deals = 0
        self._settings, self._own = settings, own
        self._outcomes: Counter[tuple[Outcome, ...]] = Counter()
        self._nodes = [0] * len(settings.sides)
        self._logs = [Log(side) for side in settings.sides] if keeps_rows else []

    def add(self, findings: Sequence[Finding]) -> None:
        """The next deal, with a finding for each side of the settings."""
        self.deals += 1
        self._outcomes[tuple([finding.outcome for finding in findings])] += 1
        for side, finding in enumerate(findings):
            self._nodes[side] += finding.nodes
            if self._logs:
                self._logs[side].add(finding)

    def survey(self, interrupted: bool) -> Survey:
        settings, first = self._settings, self._side(0, interrupted)
        if settings.versus is None:
            return first
        found = differences(self._outcomes, settings.dealer.players, settings.player is not None)
        return replace(first, versus=self._side(1, interrupted), differences=found)

    def _side(self, side: int, interrupted: bool) -> Survey:
        outcomes: Counter[Outcome] = Counter()
        for found, deals in self._outcomes.items():
            outcomes[found[side]] += deals
        rows = Rows(self._logs[side:], self._own) if self._logs else None
        return summarise(self._settings.sides[side], outcomes, self._nodes[side], interrupted, rows)
