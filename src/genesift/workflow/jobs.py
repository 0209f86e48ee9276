"""What every workflow script does around its work: logging, failing clearly, and passing results on."""

import atexit
import gc
import logging
import os
import pickle
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from genesift.errors import InputError
from genesift.workflow.lock import share_folder
from genesift.workflow.logs import FORMAT, STEP, WATCHED
from genesift.workflow.workers import hand_over, peak_mb
from genesift.writing import whole

Item = TypeVar("Item")
logger = logging.getLogger("genesift")


@contextmanager
def job(log_file: str) -> Iterator[None]:
    """The block runs in a worker if there is one, so a script's slow imports belong inside it.

    Progress, warnings for the user and the cause of a failure go to the log, where the terminal finds them.
    """
    hand_over()
    _prepare_process()
    logging.basicConfig(filename=log_file, filemode="w", encoding="utf-8", format=FORMAT, force=True)
    start = time.process_time()
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except InputError as error:
        logger.error("%s", error)
        sys.exit(1)
    except Exception as error:
        logger.info("stopped here:", exc_info=True)
        logger.error("%s: %s", type(error).__name__, error)
        sys.exit(1)
    seconds = time.process_time() - start
    logger.info("done in %.1f s of processor time, with a peak of %.0f MB", seconds, peak_mb())


@cache
def _prepare_process() -> None:
    share_folder()
    gc.set_threshold(50_000)  # searching freshly imported libraries for garbage slows a short job
    atexit.register(gc.freeze)  # and so does the last search, on exit
    logging.captureWarnings(True)
    logger.setLevel(logging.INFO)
    if WATCHED not in os.environ:  # as in a module of another workflow
        to_terminal = logging.StreamHandler()
        to_terminal.setLevel(logging.WARNING)
        logger.addHandler(to_terminal)


def share_of(block: str, total: int) -> range:
    """Which of `total` splits or permutations belong to a block that is named like `2of5`."""
    number, count = map(int, block.split("of"))
    return range(total * (number - 1) // count, total * number // count)


def in_block(block: str, items: Sequence[Item]) -> Iterator[tuple[int, Item]]:
    """A job's share of the folds or permutations, with their numbers."""
    share = share_of(block, len(items))
    for step, index in enumerate(share, 1):
        logger.info(STEP, step, len(share))
        yield index, items[index]


def store(result: Any, path: str) -> None:
    """Save an intermediate result. What users keep is never a pickle."""
    with whole(path) as partial, partial.open("wb") as file:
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
