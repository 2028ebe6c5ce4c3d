"""A bounded pool of threads whose work stops when its request goes away."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from threading import Event
from typing import Any

from red7.board import limits
from red7.board.replies import Refusal, Reply
from solver.search.budget import Monitor


class WorkQueue:
    """Searches and quick answers have one each, so that the second never wait for the first."""

    def __init__(self, name: str, places: int, patience: float) -> None:
        self._busy = (
            f"{places} {name} are running, which is this server's limit: try again when one has ended"
        )
        self._patience = patience
        self._places = asyncio.Semaphore(places)
        self._pool = ThreadPoolExecutor(places, name)
        self._running: set[Event] = set()
        self._is_stopping = False

    async def run(
        self, work: Callable[[Monitor], Reply], until_gone: Callable[[], Awaitable[object]]
    ) -> Reply:
        """`work` must end soon after its monitor says stop: at the deadline, or when `until_gone` returns."""
        try:
            async with asyncio.timeout(self._patience):
                await self._places.acquire()
        except TimeoutError:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, self._busy) from None
        cancel, gone = Event(), asyncio.ensure_future(until_gone())
        self._running.add(cancel)
        try:
            self._refuse_if_stopping()
            answer = asyncio.wrap_future(self._pool.submit(work, Monitor(stop=cancel)))
            ends: list[asyncio.Future[Any]] = [answer, gone]
            await asyncio.wait(ends, timeout=limits.DEADLINE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            cancel.set()
            reply = await answer
            if reply.status != HTTPStatus.OK:  # the work cannot tell a stop from its deadline
                self._refuse_if_stopping()
            return reply
        finally:
            cancel.set()
            gone.cancel()
            self._running.discard(cancel)
            self._places.release()

    def _refuse_if_stopping(self) -> None:
        if self._is_stopping:
            message = "the server is stopping: start red7-solve serve again, and then try again"
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message)

    def stop(self) -> None:
        self._is_stopping = True
        for cancel in list(self._running):
            cancel.set()
