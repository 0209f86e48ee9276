"""The first release's code, for benchmarks that compare with it."""

import os
import shutil
import subprocess
from pathlib import Path

from genesift.paths import ROOT

FIRST_RELEASE = "e0beb43"


def first_release() -> Path:
    """Unpacks it from git into the current folder."""
    archive, folder = Path("first_release.tar").absolute(), Path("first_release").absolute()
    subprocess.run(["git", "archive", FIRST_RELEASE, "--output", archive], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)
    return folder


def environment_of(release: Path) -> dict[str, str]:
    """In which Python imports that folder's genesift."""
    return os.environ | {"PYTHONPATH": str(release / "src")}
