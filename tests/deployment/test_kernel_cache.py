"""Compiled kernels are shared between processes, as between a cluster's nodes."""

import os
import subprocess
import sys

import pytest

KERNEL = """
import sys
import numpy as np
from genesift.kernels.jit import kernel

@kernel()
def total(values):
    return values[0] + values[1] + {extra}

print("ready", flush=True)
sys.stdin.read()
print(*(int(total(np.array([3, 4], dtype))) for dtype in sys.argv[1:]), "compiled", len(total.stats.cache_misses))
"""
TYPES = ("float64", "int32", "float32")


@pytest.fixture
def compute(tmp_path):
    def at_once(*processes_types, extra=0, home=tmp_path):
        (tmp_path / "total.py").write_text(KERNEL.format(extra=extra))
        env = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": "", "NUMBA_CACHE_DIR": ""}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        processes = [
            subprocess.Popen([sys.executable, tmp_path / "total.py", *types], env=env, **pipes)
            for types in processes_types
        ]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            process.stdin.close()
        printed = [process.stdout.read().strip() for process in processes]
        assert [process.wait() for process in processes] == [0] * len(processes)
        return printed

    return at_once


def test_versions_compiled_at_the_same_time_are_all_kept_until_the_code_changes(compute):
    assert compute(*([name] for name in TYPES)) == ["7 compiled 1"] * 3
    assert compute(TYPES) == ["7 7 7 compiled 0"]
    assert compute(TYPES[:1], extra=1) == ["8 compiled 1"]


def test_kernels_work_where_nothing_can_be_cached(compute, tmp_path):
    assert compute(TYPES[:1], home=tmp_path / "total.py") == ["7 compiled 1"]
    assert [path.name for path in tmp_path.iterdir()] == ["total.py"]
