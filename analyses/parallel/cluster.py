"""joblib's Dask backend, connected to a scheduler."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from importlib.metadata import distributions
from importlib.util import find_spec
from typing import Any, TypeVar

from joblib import Parallel, delayed
from joblib._dask import DaskDistributedBackend

from solver.errors import Red7Error, quote

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_PATIENCE_SECONDS = 10
_WATCH_SECONDS = 0.5
_FEWEST_SLOTS = 8


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    def effective_n_jobs(self, n_jobs: int) -> int:
        """joblib would bypass a cluster of one thread, and would have no work for those who join later."""
        return max(_FEWEST_SLOTS, int(super().effective_n_jobs(n_jobs)))

    def submit(self, func: Any, callback: Callable[[object], None]) -> Future[Any]:
        """joblib would wait for ever for a task that Dask gave up on, or lost with the scheduler."""
        future: Future[Any] = super().submit(func, callback)

        def watch() -> None:
            if future.done():
                if future.exception():
                    callback(future.exception())
            elif self.client.status != "running":
                callback(ConnectionError("the scheduler is gone"))
            else:
                self.client.loop.call_later(_WATCH_SECONDS, watch)

        self.client.loop.add_callback(watch)
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        try:
            return super().retrieve_result_callback(out)
        except BaseException as error:  # a cancelled task is no Exception
            raise Red7Error(
                f"the cluster failed with {type(error).__name__} {quote(str(error))}: check that the"
                " scheduler is running, and that it and every worker have this release of red7-solve"
            ) from error


def on_cluster(address: str, work: Callable[[_Task], _Result], tasks: Iterator[_Task]) -> Iterator[_Result]:
    """The tasks' results, in order."""
    with (
        _backend_at(address) as backend,
        Parallel(-1, backend=backend, return_as="generator", batch_size=1) as parallel,
    ):
        results = parallel(map(delayed(work), tasks))
        try:
            for result in results:  # noqa: UP028  (`yield from` would close them outside the filter)
                yield result
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that a stop leaves
                results.close()


@contextmanager
def _backend_at(address: str) -> Iterator[DaskDistributedBackend]:
    if find_spec("distributed") is None:
        raise Red7Error('a scheduler needs Dask: pip install "red7-solve[cluster]"')
    with _connected(address) as client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise Red7Error(
                f"the scheduler at {quote(address)} has no workers: start some with `dask worker ADDRESS`"
            ) from None
        _check_installs(client)
        yield _Backend(client=client)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    from distributed import Client, Security

    # Dask refuses these two mistakes as well, but slowly and with a traceback.
    if not re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):[0-9]{1,5}", address):
        raise Red7Error(f"{quote(address)} is not a scheduler's address: write it as tcp://HOST:PORT")
    if address.startswith("tls:") and not Security().get_connection_args("client")["ssl_context"]:
        raise Red7Error(
            f"{quote(address)} needs certificates: name them in Dask's distributed.comm.tls settings"
        )
    with _dask_silenced():
        try:
            client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except OSError:
            raise Red7Error(
                f"no Dask scheduler answers at {quote(address)}: start one with `dask scheduler`,"
                " and give the address that it prints"
            ) from None
        with closing(client):
            yield client


def _check_installs(client: Any) -> None:
    """A worker without the package would die of its first task, and another release may count other nodes."""
    for name, answer in client.run(_releases, on_error="return").items():
        # A worker that cannot be reached is only leaving.
        if answer != _releases() and not isinstance(answer, OSError):
            raise Red7Error(f"the worker at {quote(name)} lacks this release of red7-solve: install it there")


def _releases() -> list[str]:
    return [found.version for found in distributions(name="red7-solve")][:1]


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask logs tracebacks for losses that it recovers from, and for those that end in our message."""
    loggers = [
        logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado.application")
    ]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
