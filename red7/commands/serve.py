"""`red7-solve serve`"""

import secrets
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Argument, Option

from analyses.checks import check_whole
from red7.commands.flag_values import whole_option
from solver.errors import Red7Error
from solver.position import parse_position

DEFAULT_PORT = 7777
_HOST_HELP = "Offer it to other devices on this address, or 0.0.0.0 for all. They need the printed token."
_STATE_HELP = "The folder that keeps your games. By default, your system's folder for such state."


def command(
    position: Annotated[
        str | None, Argument(metavar="POSITION", help="Open this position.", show_default=False)
    ] = None,
    port: Annotated[int, whole_option("--port", "The port; 0 takes any free one.")] = DEFAULT_PORT,
    host: Annotated[str | None, Option(metavar="ADDRESS", help=_HOST_HELP, show_default=False)] = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the address.")] = False,
    state: Annotated[Path | None, Option(metavar="DIR", help=_STATE_HELP, show_default=False)] = None,
) -> None:
    """Open the board in your browser: analyse, follow a real round, play, review and solve puzzles.

    It runs on this computer and loads nothing from the network. Ctrl-C stops it.

    Examples:
      red7-solve serve
      red7-solve serve "R7O3G2/B4 | Y6I5V1/G5"
      red7-solve serve --host 0.0.0.0
    """
    from platformdirs import user_state_path

    from red7.board.server.addresses import LOOPBACK, listen, page_address, reachable_hosts
    from red7.board.server.app import Board
    from red7.board.server.running import BoardServer

    check_whole("--port", port, 0, 65_535)
    if host is not None and not host.strip():
        raise Red7Error("--host is empty: give one of this computer's addresses, or 0.0.0.0 for all of them")
    opening = None if position is None else str(parse_position(position))
    token = None if host is None else secrets.token_urlsafe(16)
    with listen(host or LOOPBACK, port) as listener:
        server = BoardServer(Board(state or user_state_path("red7-solve"), host, token))
        bound, port = listener.getsockname()[:2]
        addresses = [page_address(each, port, token, opening) for each in reachable_hosts(bound)]
        _announce(addresses, is_shared=host is not None)
        if not no_open:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=addresses[:1], daemon=True).start()
        server.run([listener])


def _announce(addresses: list[str], is_shared: bool) -> None:
    print(f"The board is at {addresses[0]}")
    for address in addresses[1:]:
        print(f"and at {address}")
    if is_shared:
        import segno

        with suppress(segno.DataOverflowError):
            is_unicode = sys.stdout.encoding.lower().startswith("utf")
            segno.make_qr(addresses[0]).terminal(sys.stdout, border=2, compact=is_unicode)
        print("Anyone on this network who has that address can use the board.")
    print("Ctrl-C stops it.", flush=True)
