"""Everything that decides what a survey finds for each deal."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

from analyses.advice.model import AdviceRequest
from analyses.checks import check_choice, check_whole
from analyses.deals import Dealer
from analyses.players.engine import EnginePlayer
from analyses.players.player import Player
from analyses.players.simple import GreedyPlayer, RandomPlayer
from analyses.players.solvers import PlainSolver
from analyses.solve.request import Request
from analyses.survey.changes import Changes, changed_position, changes_of, changes_text
from solver.errors import Red7Error
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import DEFAULT_MEMORY_MB, Budget
from solver.search.networks import weights_digest

Policy: TypeAlias = Literal["random", "greedy", "solver", "engine"]

POLICIES: tuple[Policy, ...] = get_args(Policy)
DEFAULT_DEAL_NODES = 10_000_000
DEFAULT_MOVE_NODES = 200_000


@dataclass(frozen=True, slots=True)
class PlayerSettings:
    """Who plays a survey's playouts. The last three fields are the solver's."""

    policy: Policy
    nodes: int  # for each move
    open_handed: bool  # sees the other hands, though never the order of the deck
    objective: Objective = "win"

    def build(self, seed: int) -> Player:
        if self.policy == "engine":
            return EnginePlayer(AdviceRequest("instant", seed=seed))
        if self.policy == "solver":
            return PlainSolver(
                Request(self.objective, budget=Budget(seconds=None, nodes=self.nodes), seed=seed)
            )
        return GreedyPlayer() if self.policy == "greedy" else RandomPlayer()


@dataclass(frozen=True)
class Settings:
    """There is no time limit here, so no result depends on the machine."""

    dealer: Dealer
    nodes: int | None = DEFAULT_DEAL_NODES  # for each deal
    memory: float = DEFAULT_MEMORY_MB  # the memo's size changes what fits in the nodes
    player: PlayerSettings | None = None  # plays every seat of a playout
    quick: bool = False  # leave out the length of best play
    # For the user's own deals: the rules that are set for all of them. The dealer then deals nothing.
    own_changes: Changes | None = None
    versus: "Settings | None" = None  # the second side of a comparison
    versus_changes: Changes = ()  # how that differs

    @classmethod
    def of(
        cls,
        nodes: int | None = None,
        memory: float | None = None,
        exact: bool = False,
        policy: Policy | None = None,
        policy_nodes: int | None = None,
        open_hands: bool = False,
        quick: bool = False,
    ) -> "Settings":
        """The effort that a user's flags or arguments ask for. `under` adds the rules."""
        if exact and nodes is not None:
            raise Red7Error("exact means no limit on nodes: leave out exact or nodes")
        if policy != "solver" and (open_hands or policy_nodes is not None):
            raise Red7Error(
                "open hands and policy nodes are for the solver's playouts: add the policy solver"
            )
        player = None
        if policy is not None:
            check_choice("policy", policy, POLICIES)
            policy_nodes = DEFAULT_MOVE_NODES if policy_nodes is None else policy_nodes
            check_whole("policy nodes", policy_nodes, 1)
            player = PlayerSettings(policy, policy_nodes, bool(open_hands))
        budget = Budget.of(nodes=nodes, memory=memory)
        limit = None if exact else budget.nodes or DEFAULT_DEAL_NODES
        return cls(Dealer(), limit, budget.memory_mb, player, bool(quick))

    def under(self, dealer: Dealer, own_changes: Changes | None = None, versus: Changes = ()) -> "Settings":
        other = None
        if versus:
            both = None if own_changes is None else changes_of(dict(own_changes + versus))
            other = self.under(dealer.under(dict(versus)), both)
        if not dealer.variant.uses_deck:
            dealer = replace(dealer, deck="unknown")  # the same results, from shorter positions
        return replace(self, dealer=dealer, own_changes=own_changes, versus=other, versus_changes=versus)

    @property
    def sides(self) -> tuple["Settings", ...]:
        return (self,) if self.versus is None else (self, self.versus)

    @cached_property
    def with_known_deck(self) -> "Settings":
        """For playouts, which must know what is drawn."""
        changes = self.own_changes
        changes = None if changes is None else changes_of(dict(changes) | {"deck": "known"})
        return replace(self, dealer=replace(self.dealer, deck="known"), own_changes=changes)

    def deal(self, index: int, own: Position | None = None) -> Position:
        """The seed's deal of this index, or the user's own under these rules."""
        if own is None:
            return self.dealer.deal(index)
        return changed_position(own, self.own_changes, self.dealer.seed) if self.own_changes else own

    @property
    def budget(self) -> Budget:
        return Budget(seconds=None, nodes=self.nodes, memory_mb=self.memory)

    @property
    def weights(self) -> str | None:
        """Names the engine's weights, if it plays."""
        return weights_digest() if self.player and self.player.policy == "engine" else None

    def to_json(self) -> dict[str, Any]:
        """Named as the flags are."""
        fields = self.dealer.to_json()
        if self.own_changes is not None:
            fields = {"players": self.dealer.players, "seed": self.dealer.seed, "file": True}
            fields |= dict(self.own_changes)
        if self.versus:
            fields["versus"] = changes_text(self.versus_changes)
        fields |= {"nodes": self.nodes, "memory": self.memory, "quick": self.quick}
        fields["policy"] = self.player and self.player.policy
        if self.player and self.player.policy == "solver":
            fields |= {"policy_nodes": self.player.nodes, "open_hands": self.player.open_handed}
        return fields
