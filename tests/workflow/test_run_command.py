import pytest

from tests.workflow.harness import genesift


@pytest.mark.parametrize("limit", [["--cores", "1"], ["-j1"]])
def test_run_keeps_to_the_users_limit(limit, tmp_path):
    """The example's two data sets could load at once."""
    genesift(tmp_path, "run", "--until", "load", *limit)
    (log,) = tmp_path.glob(".snakemake/log/*")
    assert log.read_text().count("Execute 1 jobs") == 2
