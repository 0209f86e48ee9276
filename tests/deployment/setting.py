"""A tiny study, and the places where the tests run it."""

import os
import shutil
import time

import pytest

from tests.support import ROOT, planted
from tests.workflow.harness import BIN, call, write_cohort, write_config

SUMMARY = "results/cohort/summary.json"
TINY = {
    "selectors": ["t_test"],
    "gene_counts": [3, 6],
    "extractors": ["none"],
    "classifiers": ["shrinkage_lda"],
    "cv": {"folds": 3, "repeats": 2},
    "gene_sets": [],
}


def tiny_study(folder, **changes):
    """Writes the data, and returns the config."""
    files = write_cohort(folder, "mes données", *planted(n_samples=30, n_genes=80, effect=1.5))
    return TINY | {"datasets": [{"name": "cohort", **files, "scale": "log"}]} | changes


def write_study(folder, **changes):
    write_config(folder, **tiny_study(folder, **changes))
    return folder


def copy_of_repository(folder):
    """Uncommitted work is copied too."""
    needs("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    names = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    return folder


def new_environment(folder, *requirements):
    """A virtual environment with only these, at their pinned versions. Returns its programs' folder."""
    call(BIN / "python", "-m", "venv", "--without-pip", folder, folder=folder.parent)
    install = [BIN / "uv", "pip", "install", "--system-certs", "--python", folder / "bin/python"]
    call(*install, "--constraint", "constraints.txt", *requirements, folder=ROOT)
    return folder / "bin"


def needs(*programs, root=False):
    """Skips the test where something is absent, except in CI, which must install it."""
    absent = [program for program in programs if not shutil.which(program)]
    absent += ["root rights"] * (root and os.geteuid() != 0)
    if absent:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(absent)}")


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def last_paragraph(terminal):
    assert "Traceback" not in terminal
    return terminal.strip().split("\n\n")[-1]
