import pandas as pd

from genesift.tsv import read_tsv, write_tsv


def test_text_stays_text_and_comes_back_as_it_was(tmp_path):
    names = [
        "=1+1",
        "@SUM(A1)",
        "-cmd",
        "+x",
        "'=quoted",
        "-1",
        "007",
        "NA",
        "HLA-A",
        "1007_s_at",
        "",
        "a\tb",
    ]
    table = pd.DataFrame({"gene": names, "=weight": -0.5})
    write_tsv(table, tmp_path / "table.tsv")
    lines = (tmp_path / "table.tsv").read_text().splitlines()
    assert lines[:3] == ["gene\t'=weight", "'=1+1\t-0.5", "'@SUM(A1)\t-0.5"]
    assert [line.split("\t")[0] for line in lines[6:11]] == names[5:10]
    assert read_tsv(tmp_path / "table.tsv").equals(table)
