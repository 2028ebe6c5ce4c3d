"""Everything that decides what a survey finds for each deal."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_args

from analyses.advice.model import AdviceRequest
from analyses.checks import check_choice, check_whole
from analyses.deals import Dealer
from analyses.players.engine import EnginePlayer
from analyses.players.player import Player
from analyses.players.simple import GreedyPlayer, RandomPlayer
from analyses.players.solvers import PlainSolver
from analyses.solve.request import Request
from solver.errors import Red7Error
from solver.game.variant import Objective
from solver.search.budget import DEFAULT_MEMORY_MB, Budget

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


@dataclass(frozen=True, slots=True)
class Settings:
    """There is no time limit here, so no result depends on the machine."""

    dealer: Dealer
    nodes: int | None = DEFAULT_DEAL_NODES  # for each deal
    memory: float = DEFAULT_MEMORY_MB  # the memo's size changes what fits in the nodes
    player: PlayerSettings | None = None  # plays every seat of a playout
    quick: bool = False  # leave out the length of best play

    @classmethod
    def of(
        cls,
        dealer: Dealer,
        nodes: int | None = None,
        memory: float | None = None,
        exact: bool = False,
        policy: Policy | None = None,
        policy_nodes: int | None = None,
        open_hands: bool = False,
        quick: bool = False,
    ) -> "Settings":
        """The settings that a user's flags or arguments ask for."""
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
        if not dealer.variant.uses_deck:
            dealer = replace(dealer, deck="unknown")  # the same results, from shorter positions
        budget = Budget.of(nodes=nodes, memory=memory)
        limit = None if exact else budget.nodes or DEFAULT_DEAL_NODES
        return cls(dealer, limit, budget.memory_mb, player, bool(quick))

    @property
    def budget(self) -> Budget:
        return Budget(seconds=None, nodes=self.nodes, memory_mb=self.memory)

    def to_json(self) -> dict[str, Any]:
        """Named as the flags are."""
        fields = self.dealer.to_json()
        fields |= {"nodes": self.nodes, "memory": self.memory, "quick": self.quick}
        fields["policy"] = self.player and self.player.policy
        if self.player and self.player.policy == "solver":
            fields |= {"policy_nodes": self.player.nodes, "open_hands": self.player.open_handed}
        return fields
