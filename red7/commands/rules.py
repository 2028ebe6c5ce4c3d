"""`red7-solve rules`"""

from red7.api.rules import rules
from red7.commands import options
from red7.terminal.console import show
from red7.terminal.rules import rules_card
from red7.terminal.streams import print_json


def command(as_json: options.JsonFlag = False) -> None:
    """Show the rules and the notation on one screen.

    Examples:
      red7-solve rules
    """
    if as_json:
        print_json(rules().to_json())
    else:
        show(*rules_card(rules().topics))
