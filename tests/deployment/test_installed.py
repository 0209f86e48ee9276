"""genesift in a new virtual environment, with no checkout in sight."""

import os
import re
import shutil
import zipfile

import pytest
import yaml

from genesift import __version__
from genesift.tsv import read_tsv
from tests.deployment.setting import TINY, last_paragraph, new_environment, tiny_study
from tests.workflow.harness import BIN, call, jobs_planned


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, clone):
    """Built from the source distribution, so that this is tested too."""
    folder = tmp_path_factory.mktemp("dist")
    call(BIN / "uv", "build", "--system-certs", "--python", BIN / "python", "-o", folder, folder=clone)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory, wheel):
    return new_environment(tmp_path_factory.mktemp("installed") / "venv", wheel)


@pytest.mark.deployment
def test_init_run_and_predict(tmp_path, programs, expected_tables):
    files = tiny_study(tmp_path)["datasets"][0]
    given = [f"--{key}={files[key]}" for key in ("expression", "samples", "label", "scale")]
    call(programs / "genesift", "init", *given, folder=tmp_path)
    config = tmp_path / "config/config.yaml"
    config.write_text(config.read_text().replace("mes_données", "cohort") + yaml.safe_dump(TINY))

    terminal = call(programs / "genesift", "run", "--cores", "2", folder=tmp_path)
    assert last_paragraph(terminal).endswith(f"Report: {tmp_path / 'results/cohort/report.html'}")
    for name in ("results/cohort/performance.tsv", "results/cohort/signature.tsv"):
        assert (tmp_path / name).read_bytes() == expected_tables[name]

    predict = ["predict", "results/cohort/model.json", files["expression"], "--output", "predictions.tsv"]
    call(programs / "genesift", *predict, folder=tmp_path)
    truth = [line.split(",")[1] for line in (tmp_path / files["samples"]).read_text().splitlines()[1:]]
    assert (read_tsv(tmp_path / "predictions.tsv")["prediction"].astype(str) == truth).mean() > 0.8


@pytest.mark.deployment
def test_pip_installs_the_same_from_git_and_an_empty_folder_runs_the_example(
    tmp_path, clone, programs, wheel
):
    repository = shutil.copytree(clone, tmp_path / "repository")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        call(*git, *command, folder=repository)
    pip = [BIN / "python", "-m", "pip", "--python", programs / "python", "install"]
    call(*pip, "--force-reinstall", "--no-deps", f"git+{repository.as_uri()}", folder=tmp_path)

    packages = next(programs.parent.glob("lib/*/site-packages"))
    assert '"vcs": "git"' in next(packages.glob("genesift-*/direct_url.json")).read_text()
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.startswith("genesift/")]
        assert [name for name in names if archive.read(name) != (packages / name).read_bytes()] == []

    (empty := tmp_path / "empty").mkdir()
    plan = call(programs / "genesift", "run", "--dry-run", folder=empty)
    assert "this is the example study" in plan
    assert jobs_planned(plan)["write_report"] == 2
    assert "download" not in jobs_planned(plan)
    call(programs / "genesift", "run", "--until", "load", folder=empty)
    assert {path.parent.name for path in empty.glob("results/*/audit.tsv")} == {
        "example_colon",
        "example_leukemia",
    }


@pytest.mark.parametrize(("option", "answer"), [("--help", "predict"), ("--version", __version__)])
def test_help_and_version_import_nothing_slow(tmp_path, option, answer):
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    output = call(BIN / "genesift", option, folder=tmp_path, env=env)
    imported = set(re.findall(r"^import time:.*\| +(\w+)", output, re.MULTILINE))
    assert answer in re.sub("import time:.*", "", output)
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "snakemake", "jsonschema"}
