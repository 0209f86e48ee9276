"""A second process compiles the later selectors' kernels, and only when the study has to compile."""

import fcntl
import os

import numba
import psutil

from genesift.evaluation import compiling_ahead as module
from genesift.evaluation.compiling_ahead import compiling_ahead
from tests.deployment.setting import wait_until


def helpers():
    children = psutil.Process().children()
    return [child for child in children if child.status() != "zombie" and module.__name__ in child.cmdline()]


def test_one_process_fills_the_cache_and_ends_with_the_selection(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(module, "cpu_count", lambda: 2)
    monkeypatch.setattr(os, "setpriority", lambda *_: None)  # other tests leave no core idle
    selectors = [{"method": method} for method in ("svm_rce", "mrmr", "kruskal_wallis", "all_genes")]
    with compiling_ahead(selectors):
        assert not helpers()
        numba.njit(lambda: 1)()
        (helper,) = helpers()
        wait_until(lambda: any(tmp_path.glob("kruskal_wallis/**/*.nbc")) or not helpers())
        assert any(tmp_path.glob("kruskal_wallis/**/*.nbc"))
    assert not helper.is_running()
    assert not any(tmp_path.glob("solve/**/*.nbc"))


def test_a_job_that_finds_another_compiling_takes_the_later_selectors_first(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(module, "cpu_count", lambda: 2)
    with (tmp_path / "compiling_ahead.lock").open("w") as others:
        fcntl.flock(others, fcntl.LOCK_EX)
        with compiling_ahead([{"method": "svm_rce"}, {"method": "kruskal_wallis"}]):
            numba.njit(lambda: 1)()
            assert not helpers()
            assert any(tmp_path.glob("kruskal_wallis/**/*.nbc"))
