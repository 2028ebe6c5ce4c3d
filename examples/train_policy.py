"""Trains a linear policy by self-play (REINFORCE) in `red7.env`, and is then a bot for the arena.

python train_policy.py
red7-solve arena --bot train_policy.py:choose --bot random
"""

from functools import cache
from pathlib import Path

import numpy as np

import red7

RATE = 0.01
WEIGHTS = Path(__file__).with_name("policy.npy")
ENV = red7.env(players=2, mode="basic")


def chances(weights, seen):
    """The legal actions, the policy's inputs, and the probability of each action."""
    legal, inputs = np.flatnonzero(seen["action_mask"]), np.minimum(seen["observation"], 1)
    scores = weights[legal] @ inputs
    odds = np.exp(scores - scores.max())
    return legal, inputs, odds / odds.sum()


def train(rounds=3000):
    rng, space = np.random.default_rng(0), ENV.observation_space("player_0")
    weights = np.zeros(space["action_mask"].shape + space["observation"].shape)
    for number in range(rounds):
        ENV.reset(seed=1_000_000 + number)  # not the arena's deals
        choices = {agent: [] for agent in ENV.agents}
        for agent in ENV.agent_iter():
            seen, reward, is_over, _, _ = ENV.last()
            if is_over:
                for legal, inputs, probabilities, action in choices[agent]:
                    weights[legal] += RATE * reward * np.outer((legal == action) - probabilities, inputs)
                ENV.step(None)
            else:
                legal, inputs, probabilities = chances(weights, seen)
                action = rng.choice(legal, p=probabilities)
                choices[agent].append((legal, inputs, probabilities, action))
                ENV.step(action)
    np.save(WEIGHTS, weights)


@cache
def trained():
    return np.load(WEIGHTS)


def policy(seen):
    legal, _, probabilities = chances(trained(), seen)
    return legal[probabilities.argmax()]


def choose(position):
    return ENV.move_of(policy, position)


if __name__ == "__main__":
    train()
