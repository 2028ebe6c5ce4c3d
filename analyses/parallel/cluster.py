"""Running tasks on a Dask cluster."""

import logging
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from importlib.metadata import distributions
from typing import Any

from joblib import Parallel, parallel_config

from analyses.extras import require
from analyses.parallel.ordered import Pool
from solver.errors import Red7Error, quote

_PATIENCE_SECONDS = 10
_FEWEST_JOBS = 8  # so that there is work for those who join later


class Cluster(Pool):
    """The connection lasts as long as `stack`."""

    lead = 8

    def __init__(self, address: str, stack: ExitStack) -> None:
        self._client, self._failures = _connect(address, stack), list[BaseException]()
        super().__init__(max(_FEWEST_JOBS, sum(self._client.nthreads().values())))
        self._parallel = Parallel()

    def parallel(self, **settings: Any) -> Any:
        with parallel_config("dask", client=self._client) as config:
            backend, submit = config["backend"], config["backend"].submit

        def submit_watched(*call: Any, **keywords: Any) -> Any:
            future = submit(*call, **keywords)
            future.add_done_callback(lambda done: self._failures.extend(filter(None, [done.exception()])))
            return future

        # Left alone, joblib would work here for a cluster of one thread, and wait for ever for a failed task.
        backend.effective_n_jobs, backend.submit = lambda _: self.jobs, submit_watched
        self._parallel = Parallel(self.jobs, backend, **settings)
        return self._parallel

    def dismiss(self) -> None:
        super().dismiss()
        self._parallel.timeout = 0

    def results(
        self, work: Callable[[Any], Any], tasks: Iterator[Any], must_stop: Callable[[], bool]
    ) -> Generator[Any, None, None]:
        def watch() -> bool:
            if self._failures or self._client.status != "running":
                raise self._failures[0] if self._failures else ConnectionError("the scheduler is gone")
            return must_stop()

        try:
            yield from self.map(work, tasks, watch)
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
