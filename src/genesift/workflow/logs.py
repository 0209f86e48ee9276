"""The form of a job's log, and reading it back. A cluster job can reach the terminal in no other way."""

import re
from pathlib import Path

FORMAT = "%(asctime)s %(name)s %(levelname)s: %(message)s"
STEP = "step %d of %d"
WATCHED = "GENESIFT_WATCHES_LOGS"  # set in the environment while the terminal reads the logs

_ENTRY = re.compile(r"^\d{4}-\d\d-\d\d [\d:,]+ (\S+) ([A-Z]+): ", re.MULTILINE)


def messages(log_file: str, level: str) -> list[str]:
    """What genesift itself logged at this level. Libraries' warnings stay in the log."""
    path = Path(log_file)
    parts = _ENTRY.split(path.read_text(encoding="utf-8", errors="replace") if path.is_file() else "")
    entries = zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    return [
        text.strip()
        for name, own_level, text in entries
        if name.startswith("genesift") and own_level == level
    ]


def share_done(log_file: str) -> float:
    steps = re.findall(STEP.replace("%d", r"(\d+)"), "\n".join(messages(log_file, "INFO")))
    return (int(steps[-1][0]) - 1) / int(steps[-1][1]) if steps else 0.0
