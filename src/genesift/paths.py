"""Where the workflow and its resources are, in a checkout and in an installed wheel."""

import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
RESOURCES = ROOT / "resources"

# Relative to the folder that a study runs in.
DOWNLOADS = Path("downloads")


def study_name(file_name: str) -> str:
    """What a study of this file is called, which is also its folder in results/."""
    return re.sub(r"[^\w-]+", "_", file_name.partition(".")[0]).strip("_-") or "study"
