"""The flags that say how to deal."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Annotated

from analyses.deals import RULE_WORDS
from red7.commands.flag_values import whole_option, word_option
from red7.wording.switches import switch_help
from solver.game.switches import SWITCH_NAMES

PLAYERS = whole_option("--players", "2, 3 or 4.")
HAND = whole_option("--hand", "Cards in each hand, from 1 to 7.")
MODE = word_option("--mode", RULE_WORDS["mode"], "The rules to play by; basic by default.")
DECK = word_option("--deck", RULE_WORDS["deck"], "Whether the order of the deck is shown.")


def with_switch_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer a flag for each rule switch, in place of the command's `**switches`."""
    *parameters, _ = signature(command).parameters.values()
    for keyword, name in SWITCH_NAMES.items():
        flag = Annotated[str | None, word_option(f"--{name}", RULE_WORDS[name], switch_help(name))]
        parameters.append(Parameter(keyword, Parameter.KEYWORD_ONLY, default=None, annotation=flag))
    vars(command)["__signature__"] = signature(command).replace(parameters=parameters)
    return command
