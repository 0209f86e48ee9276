"""Processes that run one local job after another, so that a run imports its libraries and loads its kernels once.

Snakemake starts each job's script as usual. Before it imports anything slow, the script hands itself over to
Snakemake's own process, which passes it to a worker, and then ends with the worker's exit status. A worker has the
job's Python, folder and environment, and no worker outlives a failed job.
"""

import atexit
import os
import resource
import runpy
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Client, Connection, Listener, Pipe, wait
from pathlib import Path
from typing import NamedTuple

_ADDRESS = "GENESIFT_WORKERS"  # set in the environment of jobs that may hand themselves over

# Snakemake does not know of the memory that idle workers hold, so they are few and small.
_MOST_IDLE = 2
_LARGEST_IDLE_MB = 500


class Setting(NamedTuple):
    python: str
    folder: Path
    environment: dict[str, str]


def hand_over() -> None:
    """Has a worker run this script, and exits. In a worker, or in a run that has none, it does nothing."""
    if address := os.environ.pop(_ADDRESS, None):
        with Client(address) as run, suppress(EOFError):  # the run was killed
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # the worker hears Ctrl-C too, and tidies up first
            run.send((Setting(sys.executable, Path.cwd(), dict(os.environ)), sys.argv[0]))
            sys.exit(run.recv())
        sys.exit(1)


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


class Workers:
    """Lives in Snakemake's process. It starts a worker only when a job finds none idle."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()

    def start(self) -> None:
        with suppress(OSError):  # without a socket, each job runs by itself
            listener = Listener(family="AF_UNIX", backlog=1024)  # in a folder that only this user can open
            os.environ[_ADDRESS] = str(listener.address)
            threading.Thread(target=self._listen, args=[listener], daemon=True).start()
            atexit.register(self._keep_idle, 0)

    def _listen(self, listener: Listener) -> None:
        while True:
            threading.Thread(target=self._serve, args=[listener.accept()], daemon=True).start()

    def _serve(self, job: Connection) -> None:
        with job, suppress(EOFError, ConnectionError):  # the job was killed
            setting, script = job.recv()
            worker = self._take(setting) or _Worker(setting)
            if worker.run(script, job):
                with self._lock:
                    self._idle.append(worker)
                self._keep_idle(_MOST_IDLE)
                job.send(0)
            else:
                job.send(worker.end())

    def _take(self, setting: Setting) -> "_Worker | None":
        """The latest one, which has most likely imported what the job needs."""
        with self._lock:
            for worker in reversed(self._idle):
                if worker.setting == setting and worker.process.poll() is None:
                    self._idle.remove(worker)
                    return worker
        return None

    def _keep_idle(self, most: int) -> None:
        with self._lock:
            while len(self._idle) > most:
                self._idle.pop(0).end()


class _Worker:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.connection, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [setting.python, "-P", "-m", __name__, str(theirs.fileno())],
                cwd=setting.folder,
                env=setting.environment,
                pass_fds=[theirs.fileno()],
            )

    def run(self, script: str, job: Connection) -> bool:
        """Whether it ran the script and can run another. If not, its exit status is the job's."""
        with suppress(EOFError, ConnectionError):
            self.connection.send(script)
            if self.connection in wait([self.connection, job]):
                return self.connection.recv()
            self.process.kill()  # as the job was
        return False

    def end(self) -> int:
        self.connection.close()
        return self.process.wait()


def _work(run: Connection) -> None:
    """Only a script that ended well is answered for. A failed one ends the process, as it would its own."""
    largest = max(_LARGEST_IDLE_MB, peak_mb())  # a new process starts with its parent's peak
    while True:
        try:
            script = run.recv()
        except (EOFError, ConnectionError, KeyboardInterrupt):
            return
        search_path = sys.path.copy()  # Snakemake adds to it at the top of each script
        runpy.run_path(script, run_name="__main__")
        sys.path[:] = search_path
        with suppress(ConnectionError):
            run.send(peak_mb() <= largest)


if __name__ == "__main__":
    _work(Connection(int(sys.argv[1])))
