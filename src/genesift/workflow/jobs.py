"""What every workflow script does around its work: logging, failing clearly, and passing results on."""

import gc
import logging
import pickle
import resource
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from genesift.errors import InputError
from genesift.workflow.lock import share_folder

_FAILURE = "FAILED: "
logger = logging.getLogger("genesift")


@contextmanager
def logged(log_file: str) -> Iterator[None]:
    """Progress goes to the log. Warnings for the user, and the cause of a failure, go to the terminal too."""
    share_folder()
    gc.set_threshold(50_000)  # searching freshly imported libraries for garbage slows a short job
    to_file = logging.FileHandler(log_file, mode="w", encoding="utf-8")
    logging.basicConfig(handlers=[to_file], format="%(asctime)s %(message)s")
    logging.captureWarnings(True)
    to_terminal = logging.StreamHandler()
    to_terminal.setLevel(logging.WARNING)
    logger.addHandler(to_terminal)
    logger.setLevel(logging.INFO)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except InputError as error:
        logger.error("%s%s", _FAILURE, error)
        sys.exit(1)
    except Exception as error:
        logger.info("stopped here:", exc_info=True)
        logger.error("%s%s: %s", _FAILURE, type(error).__name__, error)
        sys.exit(1)
    gc.freeze()  # and so does the last search, on exit
    usage = resource.getrusage(resource.RUSAGE_SELF)
    peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    logger.info(
        "done in %.1f s of processor time, with a peak of %.0f MB", usage.ru_utime + usage.ru_stime, peak_mb
    )


def cause_of_failure(log_file: str) -> str:
    """What a failed job's log ends with; empty if it gave no cause."""
    text = Path(log_file).read_text(encoding="utf-8", errors="replace") if Path(log_file).is_file() else ""
    return text.partition(_FAILURE)[2].strip()


def store(result: Any, path: str) -> None:
    """Save an intermediate result. What users keep is never a pickle."""
    with Path(path).open("wb") as file:
        pickle.dump(result, file, protocol=5)


def restore(path: str | Path) -> Any:
    with Path(path).open("rb") as file:
        return pickle.load(file)


def restore_blocks(paths: Iterable[str]) -> dict[int, dict[Any, Any]]:
    """Merge the files of several jobs, each of which holds a dict of results for each of its splits."""
    merged: dict[int, dict[Any, Any]] = {}
    for path in paths:
        for index, results in restore(path).items():
            merged.setdefault(index, {}).update(results)
    return merged
