"""Closing connections that ask for nothing. uvicorn does that only after a reply, until the next byte."""

import asyncio
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from red7.board import limits


class IdleWatch:
    """An ASGI application around `app`. The server must make its connections with `protocol()`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._clocks: dict[tuple[Any, ...], _IdleClock] = {}  # by the sender's address and port

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        clock = self._clocks.get(scope["client"])
        if clock is None:  # its sender has already gone
            return await self._app(scope, receive, send)
        clock.begin_request()
        try:
            await self._app(scope, receive, send)
        finally:
            clock.end_request()

    def protocol(self) -> type[asyncio.Protocol]:
        clocks = self._clocks

        class Watched(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self._sender = (transport.get_extra_info("peername") or ())[:2]
                clocks[self._sender] = _IdleClock(transport)

            def connection_lost(self, exc: Exception | None) -> None:
                clocks.pop(self._sender, None)
                super().connection_lost(exc)

        return Watched


class _IdleClock:
    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._requests = transport, 0
        self._timer = self._started()

    def begin_request(self) -> None:
        self._requests += 1
        self._timer.cancel()

    def end_request(self) -> None:
        self._requests -= 1
        if not self._requests:
            self._timer = self._started()

    def _started(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self._transport.close)
