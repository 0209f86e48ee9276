import pytest

from tests.deployment.setting import SUMMARY, copy_of_repository, write_study
from tests.workflow.harness import snakemake, tables_in


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """The repository as it is now, in a folder with an awkward name. No test changes it."""
    return copy_of_repository(tmp_path_factory.mktemp("clone") / "génome tools")


@pytest.fixture(scope="session")
def expected_tables(tmp_path_factory, clone):
    """From a plain local run of the tiny study."""
    folder = write_study(tmp_path_factory.mktemp("plain"))
    snakemake(folder, SUMMARY, snakefile=clone / "Snakefile")
    return tables_in(folder)
