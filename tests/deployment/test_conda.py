import ast
import os
import re
import shutil
import sys
import tomllib
from importlib.metadata import packages_distributions
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
import yaml
from packaging.requirements import Requirement

from tests.deployment.setting import needs, new_environment, write_study
from tests.support import ROOT
from tests.workflow.harness import call

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIRED = {requirement.name: requirement for requirement in map(Requirement, PROJECT["dependencies"])}
PINS = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE))


def test_the_environment_has_the_projects_dependencies_at_their_pinned_versions():
    environment = yaml.safe_load((ROOT / "envs/genesift.yaml").read_text())
    *from_conda, pip, from_pip = environment["dependencies"]
    versions = dict(re.split("=+", line.replace("-base", "")) for line in from_conda + from_pip["pip"])
    assert (environment["channels"], pip) == (["conda-forge"], "pip")
    assert f">={versions.pop('python')}" == PROJECT["requires-python"]
    assert versions == {name: PINS[name] for name in REQUIRED.keys() - {"snakemake", "typer"}}


def test_the_pins_meet_the_projects_requirements():
    extras = [Requirement(line) for lines in PROJECT["optional-dependencies"].values() for line in lines]
    for requirement in [*REQUIRED.values(), *extras]:
        assert PINS[requirement.name.lower()] in requirement.specifier


def test_everything_that_is_imported_is_a_dependency():
    modules = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).partition(".")[0]
        for path in [*ROOT.glob("src/**/*.py"), *ROOT.glob("scripts/*.py")]
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    providers = packages_distributions()
    imported = {providers[module][0].lower() for module in modules - sys.stdlib_module_names - {"genesift"}}
    assert imported - {"llvmlite"} <= REQUIRED.keys() - {"snakemake"}  # llvmlite is numba's


@pytest.mark.deployment
def test_a_host_with_only_snakemake_and_conda_runs_a_study(tmp_path, clone, expected_tables):
    needs("conda")
    host = new_environment(tmp_path / "host", "snakemake")
    other_version = next(host.parent.glob("lib/*/site-packages")) / "genesift"
    other_version.mkdir()
    (other_version / "__init__.py").write_text("raise ImportError('not the genesift of the clone')")
    path = os.pathsep.join(map(str, [host, Path(shutil.which("conda")).parent, os.defpath]))

    folder = write_study(tmp_path / "étude 1")
    command = ["snakemake", "--sdm", "conda", "--cores", "2", "--directory", folder]
    terminal = call(*command, folder=clone, env=os.environ | {"PATH": path})

    assert f"Report: {folder / 'results/cohort/report.html'}" in terminal
    for name in ("results/cohort/performance.tsv", "results/cohort/signature.tsv"):
        expected = pd.read_table(BytesIO(expected_tables[name]))
        pd.testing.assert_frame_equal(pd.read_table(folder / name), expected, atol=1e-4)  # with another BLAS
