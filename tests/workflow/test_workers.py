"""Jobs hand themselves to workers. This process stands in for Snakemake's."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from genesift.workflow import workers
from genesift.workflow.logs import messages
from tests.deployment.setting import wait_until

SCRIPT = """
import os, pathlib, time
from genesift.errors import InputError
from genesift.workflow.jobs import job, logger

with job("{name}.log"):
    logger.warning("%s", os.getpid())
    {work}
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    def start_job(name, work="pass", **environment):
        Path(f"{name}.py").write_text(SCRIPT.format(name=name, work=work))
        return subprocess.Popen([sys.executable, f"{name}.py"], env=inherited | environment)

    monkeypatch.chdir(tmp_path)
    pool = workers.Workers()
    pool.start()
    inherited = dict(os.environ)
    del os.environ[workers._ADDRESS]
    yield start_job
    pool._keep_idle(0)


def process_of(name):
    wait_until(lambda: messages(f"{name}.log", "WARNING"))
    (pid,) = messages(f"{name}.log", "WARNING")
    return int(pid)


def test_jobs_share_a_process_only_if_they_share_an_environment(start):
    assert [start("first").wait(), start("second").wait(), start("other", TZ="CET").wait()] == [0, 0, 0]
    assert process_of("first") == process_of("second") != process_of("other")


@pytest.mark.parametrize(("work", "status"), [("raise InputError('No.')", 1), ("os._exit(7)", 7)])
def test_a_failure_is_the_jobs_and_ends_its_worker(start, work, status):
    assert start("fails", work).wait() == status
    assert not psutil.pid_exists(process_of("fails"))
    assert start("next").wait() == 0


def test_a_worker_that_has_grown_large_ends_with_its_job(start):
    assert (
        start(
            "large", "import resource; resource.getrusage = lambda _: resource.struct_rusage([10**12] * 16)"
        ).wait()
        == 0
    )
    assert not psutil.pid_exists(process_of("large"))


def test_a_busy_worker_holds_up_no_other_job_and_is_killed_with_its_own(start):
    waiting = start("waits", "time.sleep(600)")
    worker = process_of("waits")
    assert start("beside").wait() == 0
    assert worker not in (waiting.pid, process_of("beside"))
    waiting.kill()
    waiting.wait()
    wait_until(lambda: not psutil.pid_exists(worker))
