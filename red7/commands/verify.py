"""`red7-solve verify`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from red7.api.verify import verify
from red7.commands import options
from red7.commands.status import CHECK_FAILED
from red7.terminal.streams import print_json


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A proof in JSON; - for stdin.", show_default=False)],
    as_json: options.JsonFlag = False,
) -> None:
    """Check a proof with the plain rules alone: no kernel and no search.

    The exit status is 0 for a sound proof, 1 for a faulty one, and 2 for a file that is no proof.

    Examples:
      red7-solve tree "R7O3G2/B4 | Y6I5V1/G5" --keep proof --out proof.json
      red7-solve verify proof.json
    """
    checked = verify(file)
    if as_json:
        print_json(checked.to_json())
    elif checked.fault is not None:
        print(f"Rejected: {checked.fault}")
    else:
        print(f"Verified: seat {checked.winner} forces the win in {checked.position}")
        print(f"All {checked.nodes:,} nodes were checked with the plain rules.")
        if checked.world_of is not None:
            print("That is one world of a position with hidden hands; the proof covers no other world.")
    if not checked:
        sys.exit(CHECK_FAILED)
