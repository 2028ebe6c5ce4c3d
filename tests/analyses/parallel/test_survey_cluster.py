"""A real Dask cluster of separate processes, bound to loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

from analyses.parallel import cluster
from red7.api.survey import survey
from tests.support.cli import environment
from tests.support.surveys import running_survey, stored_deals, wait_until

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# By default a scheduler tries for 30 seconds to fetch a result from a worker that has died.
_IMPATIENT = environment(DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT="3s")


@pytest.fixture
def dask(tmp_path):
    """Starts a `dask` command, and kills it when the test ends."""
    with ExitStack() as started:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *_LOOPBACK]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = started.enter_context(subprocess.Popen(command, cwd=tmp_path, env=_IMPATIENT, **quiet))
            started.callback(process.kill)
            return process

        yield start


def start_scheduler(dask, tmp_path):
    file = tmp_path / "scheduler.json"
    process = dask("scheduler", "--port", 0, "--scheduler-file", file)
    wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
    return process, json.loads(file.read_text())["address"]


def start_worker(dask, address, *flags):
    return dask("worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", ".", *flags)


def test_a_survey_outlives_a_worker_and_resumes_after_losing_the_scheduler(dask, tmp_path):
    out = tmp_path / "survey.jsonl"
    scheduler, address = start_scheduler(dask, tmp_path)
    workers = [start_worker(dask, address) for _ in range(2)]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        with running_survey(out, "--deals", 10**9, "--hand", 5, "--scheduler", address) as process:
            wait_until(lambda: all(client.processing().values()))
            workers[0].kill()
            # Results are stored in order, so these deals can only follow the ones that were lost.
            wait_until(lambda: len(client.processing()) == 1)
            lost_batches = set().union(*client.processing().values())
            wait_until(lambda: lost_batches.isdisjoint(set().union(*client.processing().values())))
            before = stored_deals(out)
            wait_until(lambda: stored_deals(out) > before)
            client.close()
            scheduler.kill()
            _, complaints = process.communicate(timeout=120)
    assert process.returncode == 2 and complaints.startswith("red7-solve: the cluster failed"), complaints
    assert complaints.count("\n") == 1, complaints
    deals = stored_deals(out) + 10
    assert survey(deals=deals, hand=5, out=out, jobs=1) == survey(deals=deals, hand=5, jobs=1)


def test_one_worker_does_all_the_work_and_an_unfit_cluster_is_refused(dask, tmp_path, monkeypatch):
    scheduler, address = start_scheduler(dask, tmp_path)
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="has no workers"):
        patch.setattr(cluster, "_PATIENCE_SECONDS", 1)
        survey(scheduler=address)
    start_worker(dask, address)
    expected = survey(3, 40, hand=4, policy="greedy", jobs=1)
    monkeypatch.delattr("analyses.survey.batch.solve_deal")  # nothing can be solved in this process
    assert survey(3, 40, hand=4, policy="greedy", scheduler=address) == expected
    start_worker(dask, address, "--preload", "import sys; sys.modules['analyses'] = None")
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    with pytest.raises(ValueError, match="lacks this release"):
        survey(scheduler=address)
    scheduler.kill()
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 0.2)
    with pytest.raises(ValueError, match="no Dask scheduler answers"):
        survey(scheduler=address)
