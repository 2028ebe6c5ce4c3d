"""Running tasks on a Dask cluster."""

import logging
import re
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from importlib.metadata import distributions
from typing import Any

from joblib import Parallel, parallel_config

from analyses.extras import require
from analyses.parallel.ordered import Pool
from solver.errors import Red7Error, quote

_PATIENCE_SECONDS = 10
_FEWEST_JOBS = 8  # so that there is work for those who join later


class _Cluster(Pool):
    lead = 8

    def __init__(self, client: Any) -> None:
        super().__init__(max(_FEWEST_JOBS, sum(client.nthreads().values())))
        self.client, self.failures, self._parallel = client, list[BaseException](), Parallel()

    def parallel(self, **settings: Any) -> Any:
        with parallel_config("dask", client=self.client) as config:
            backend, submit = config["backend"], config["backend"].submit

        def note(future: Future[Any]) -> None:
            self.failures += filter(None, [future.exception()])

        def submit_watched(*call: Any, **keywords: Any) -> Any:
            future = submit(*call, **keywords)
            future.add_done_callback(note)
            return future

        # Left alone, joblib would work here for a cluster of one thread, and wait for ever for a failed task.
        backend.effective_n_jobs, backend.submit = lambda _: self.jobs, submit_watched
        self._parallel = Parallel(self.jobs, backend=backend, **settings)
        return self._parallel

    def dismiss(self) -> None:
        self._parallel.timeout = 0


def on_cluster(
    address: str, work: Callable[[Any], Any], tasks: Iterator[Any], must_stop: Callable[[], bool]
) -> Generator[Any, None, None]:
    """The tasks' results, in order, until `must_stop`."""

    def watch() -> bool:
        if client.status != "running":
            raise ConnectionError("the scheduler is gone")
        if cluster.failures:
            raise cluster.failures[0]
        return must_stop()

    with ExitStack() as stack:
        cluster = _Cluster(client := _connect(address, stack))
        try:
            yield from cluster.map(work, tasks, watch)
        except Exception as error:
            raise Red7Error(
                f"the cluster failed with {type(error).__name__} {quote(str(error))}: check that the"
                " scheduler is running, and that it and every worker have this release of red7-solve"
            ) from error


def _connect(address: str, stack: ExitStack) -> Any:
    require("distributed", "a cluster", "dask[distributed]")
    from distributed import Client, Security

    where = quote(address)
    # Dask refuses these two mistakes as well, but slowly and with a traceback.
    if not re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):[0-9]{1,5}", address):
        raise Red7Error(f"{where} is not a scheduler's address: write it as tcp://HOST:PORT")
    if address.startswith("tls:") and not Security().get_connection_args("client")["ssl_context"]:
        raise Red7Error(f"{where} needs certificates: name them in Dask's distributed.comm.tls settings")
    # Dask logs tracebacks for losses that it recovers from, and for those that end in our message.
    for logger in map(logging.getLogger, ("distributed", "distributed.client", "tornado.application")):
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        stack.callback(client.close)
    except OSError:
        remedy = "start one with `dask scheduler`, and give the address that it prints"
        raise Red7Error(f"no Dask scheduler answers at {where}: {remedy}") from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except TimeoutError:
        remedy = "start some with `dask worker ADDRESS`"
        raise Red7Error(f"the scheduler at {where} has no workers: {remedy}") from None
    # A worker without the package would die of its first task, and another release may count other nodes.
    for name, answer in client.run(_releases, on_error="return").items():
        if answer != _releases() and not isinstance(answer, OSError):  # one out of reach is only leaving
            raise Red7Error(f"the worker at {quote(name)} lacks this release of red7-solve: install it there")
    return client


def _releases() -> list[str]:
    return [found.version for found in distributions(name="red7-solve")][:1]
