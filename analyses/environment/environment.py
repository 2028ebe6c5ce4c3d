"""PettingZoo's turn-by-turn interface to one round."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from analyses.deals import Dealer, fresh_seed
from analyses.environment.actions import ACTION_NAMES, CARDS, MoveEntry
from analyses.environment.observations import SIZE, Observation, observation_of
from analyses.rounds.record import Record
from solver.game.move import Move
from solver.game.rules import payoff
from solver.position import Position


class Environment(AECEnv):  # type: ignore[misc]
    """An episode is a round. A seat that goes out waits for its end, since the points are settled there."""

    metadata = {"name": "red7_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    action_names = ACTION_NAMES

    def __init__(self, dealer: Dealer, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = render_mode
        self._dealer, self._deals = replace(dealer, seed=fresh_seed(), deck="known"), 0
        self.possible_agents = [f"player_{seat}" for seat in range(dealer.players)]
        self.action_spaces = {agent: spaces.Discrete(len(ACTION_NAMES)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, len(CARDS), (SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed starts its series of deals. Without one, the series goes on."""
        if seed is not None:
            self._dealer, self._deals = replace(self._dealer, seed=int(seed)), 0
        dealt, self._deals = self._dealer.deal(self._deals), self._deals + 1
        self._deck = dealt.deck
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._reach(Record(replace(dealt, deck=(), deck_unknown=dealt.deck_size)))

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif move := self._entry.take(action):
            self._reach(self._record.then(move, self._deck))

    def observe(self, agent: str) -> Observation:
        seat, end = self.possible_agents.index(agent), self._record.end
        is_to_move = seat == end.mover and not end.is_over
        return observation_of(self.position(agent), seat, self._entry if is_to_move else None)

    def position(self, agent: str) -> Position:
        """As the agent sees it, before the move that is being chosen."""
        return self._record.view(self.possible_agents.index(agent)).position

    @property
    def record(self) -> str:
        """The round so far, as text for `review`. It shows every hand."""
        return str(self._record)

    @staticmethod
    def move_of(policy: Callable[[Observation], int], position: Position) -> Move:
        """What a policy, from an observation to an action, plays in a position. That makes it a bot."""
        entry = MoveEntry(position.moves())
        while not (move := entry.take(policy(observation_of(position, position.mover, entry)))):
            pass
        return move

    def render(self) -> str | None:
        return str(self._record.end) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing open."""

    def _reach(self, record: Record) -> None:
        self._record, end = record, record.end
        self._entry = MoveEntry(end.moves())
        self.agent_selection = self.possible_agents[end.mover]
        if end.is_over:
            for seat, agent in enumerate(self.agents):
                self.terminations[agent] = True
                self.rewards[agent] = (
                    payoff(end, seat, "points") if end.variant.scoring else 2 * payoff(end, seat, "win") - 1
                )
            self._accumulate_rewards()
