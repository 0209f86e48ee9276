import re

from genesift.tsv import read_tsv
from tests.support import ROOT
from tests.workflow.harness import snakemake


def test_the_manuals_own_selector_runs(tmp_path):
    section = (ROOT / "docs/library.md").read_text().partition("## Your own selector")[2]
    (tmp_path / "my_module.py").write_text(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1])
    (tmp_path / "study.yaml").write_text(re.search(r"```yaml\n(.*?)```", section, re.DOTALL)[1])
    snakemake(tmp_path, "tables", "--configfile", "study.yaml", "--config", "jobs={share_selectors: true}")

    performance = read_tsv(tmp_path / "results/example_colon/performance.tsv").query("subset == '10'")
    accuracy = performance.groupby("selector")["balanced_accuracy"].mean()
    assert accuracy["mine"] > accuracy["random"] + 0.1
    assert "mine" in set(read_tsv(tmp_path / "results/example_colon/stability.tsv")["selector"])
