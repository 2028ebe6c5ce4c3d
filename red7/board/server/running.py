"""Running a board on uvicorn."""

import sys
from socket import socket
from types import FrameType

import uvicorn

from red7.board import limits
from red7.board.server.app import Board
from red7.board.server.connections import IdleWatch

# A quick answer gives up the GIL at each call of the kernel, and may wait this long to take it back.
_SWITCH_SECONDS = 0.0005


class BoardServer(uvicorn.Server):
    def __init__(self, board: Board) -> None:
        watch = IdleWatch(board.app)
        config = uvicorn.Config(
            watch,
            http=watch.protocol(),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.MOST_CONNECTIONS,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._board = board

    def run(self, sockets: list[socket] | None = None) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            super().run(sockets)
        finally:
            sys.setswitchinterval(usual)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn waits for the requests in hand, so end their searches."""
        self._board.stop_searches()
        super().handle_exit(sig, frame)
