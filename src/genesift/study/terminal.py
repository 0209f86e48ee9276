"""What a run prints when it ends."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from genesift.study.jobs import FAILURE

_RESULTS = Path("results")


def print_answers(analyses: Iterable[str]) -> None:
    for name in analyses:
        summary, report = _RESULTS / name / "summary.json", _RESULTS / name / "report.html"
        # After a partial target, an earlier run's answer may be out of date.
        parts = (_RESULTS / name).rglob("*.pkl")
        if report.exists() and summary.exists() and all(_is_older(path, report) for path in parts):
            answer = json.loads(summary.read_bytes())["answer"]
            print(f"\n{name}: {answer}\n  Report: {report.resolve()}", file=sys.stderr)


def print_failures(start_time: float) -> None:
    """The cause of each failure since the start. A cluster job's own output never reaches the terminal."""
    causes = {
        line.partition(FAILURE)[2]: log
        for log in sorted(_RESULTS.rglob("*.log"))
        if log.stat().st_mtime >= start_time
        for line in log.read_text(encoding="utf-8", errors="replace").splitlines()
        if FAILURE in line
    }
    for cause, log in causes.items():
        print(f"\nError: {cause}\n  Log: {log}", file=sys.stderr)


def _is_older(path: Path, other: Path) -> bool:
    return path.stat().st_mtime <= other.stat().st_mtime
