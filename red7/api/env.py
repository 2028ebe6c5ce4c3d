"""`red7.env`"""

from typing import Any, Literal, Unpack

from analyses.checks import check_choice
from analyses.deals import Dealer
from analyses.extras import require
from solver.game.switches import Switches, rules_of
from solver.game.variant import HAND_SIZE, Mode


def env(
    players: int = 2,
    mode: Mode = "basic",
    *,
    hand: int = HAND_SIZE,
    render_mode: Literal["ansi"] | None = None,
    **switches: Unpack[Switches],
) -> Any:
    """A PettingZoo `AECEnv` of one round, with hidden hands, real draws and an action mask.

    `action_names` lists the actions, and `move_of(policy, position)` makes a bot of a trained policy.
    """
    dealer = Dealer(players, hand=hand).under(rules_of(switches, mode=mode))
    if render_mode is not None:
        check_choice("render_mode", render_mode, ["ansi", "None"])
    require("pettingzoo", "red7.env", "pettingzoo")
    from pettingzoo.utils import OrderEnforcingWrapper

    from analyses.environment.environment import Environment

    return OrderEnforcingWrapper(Environment(dealer, render_mode))
