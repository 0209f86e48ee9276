"""Compiled kernels are shared between processes, as between a cluster's nodes."""

import os
import shutil
import subprocess
import sys

import pytest

from genesift.paths import PACKAGE

KERNEL = """
import sys
import numpy as np
from numba.core.event import install_recorder
from genesift.kernels.jit import kernel

@kernel()
def total(values):
    return values[0] + values[1] + {extra}

print("ready", flush=True)
sys.stdin.read()
with install_recorder("numba:compile") as compiling:
    totals = [int(total(np.array([3, 4], dtype))) for dtype in sys.argv[1:]]
print(*totals, "compiled", sum(event.is_start for _, event in compiling.buffer))
"""
IMPORTING_KERNEL = """
from genesift.factor import FACTOR
from genesift.kernels.jit import kernel

print(kernel()(lambda value: FACTOR * value)(5))
"""
NESTED_KERNELS = """
import numpy as np
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

@inner()
def pair(value):
    if value < 0:
        raise ArithmeticError("negative")
    return np.full(2, value)

@kernel()
def called(value):
    return pair(value)

@kernel()
def calling(value):
    return called(value)[0] + called(value / 4)[1]

def main():
    print(calling(2))
    calling(-2)
"""
TYPES = ("float64", "int32", "float32")


@pytest.fixture
def compute(tmp_path):
    def at_once(*processes_types, extra=0, home=tmp_path, **settings):
        (tmp_path / "total.py").write_text(KERNEL.format(extra=extra))
        env = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": "", "NUMBA_CACHE_DIR": ""} | settings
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


def test_each_processor_and_type_has_an_index_to_itself(compute, tmp_path):
    compute(TYPES[:2])
    assert compute(TYPES[:1], NUMBA_CPU_NAME="generic") == ["7 compiled 1"]
    versions = [sorted(file.suffix for file in index.parent.iterdir()) for index in tmp_path.rglob("*.nbi")]
    assert versions == [[".nbc", ".nbi"]] * 3


def test_a_damaged_cache_is_passed_over(compute, tmp_path):
    compute(TYPES[:1])
    next(tmp_path.rglob("*.nbc")).write_bytes(b"")
    assert compute(TYPES[:1]) == ["7 compiled 1"]


def test_an_edit_to_an_imported_module_compiles_anew(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "genesift", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "scaled.py").write_text(IMPORTING_KERNEL)
    env = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    for factor in (2, 30):
        (tmp_path / "genesift" / "factor.py").write_text(f"FACTOR = {factor}")
        printed = subprocess.check_output([sys.executable, tmp_path / "scaled.py"], env=env)
        assert int(printed) == 5 * factor


def test_a_cached_kernel_finds_the_kernels_that_it_calls(tmp_path):
    (tmp_path / "nested.py").write_text(NESTED_KERNELS)
    command = [sys.executable, "-c", "import nested; nested.main()"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    for _ in range(2):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.stdout == "2.5\n"
        assert done.stderr.endswith("ArithmeticError: negative\n")
        shutil.rmtree(
            tmp_path / "cache/called", ignore_errors=True
        )  # so the second process has the caller alone
