"""Being told to stop. `kill` and a closing terminal count as Ctrl-C, and lose no more than it."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def handling_stops(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    # Under nohup a hang-up is ignored, and must stay so.
    handled = [stop for stop in _STOPS if stop == signal.SIGINT or signal.getsignal(stop) != signal.SIG_IGN]
    previous = {stop: signal.signal(stop, handler) for stop in handled}
    try:
        yield
    finally:
        for stop, earlier in previous.items():
            signal.signal(stop, earlier)
