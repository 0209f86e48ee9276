"""GCT with CLS, GEO series matrices, ARFF, h5ad and GMT."""

from pathlib import Path

import anndata
import pytest
from scipy import sparse

from genesift.data.catalog.gene_sets import read_gmt
from genesift.errors import InputError
from tests.data.studies import assert_same_study, labels_of, load, said

CODES = "0 " * 5 + "1 " * 7


def write_gct(matrix, sizes="8\t12"):
    table = matrix.rename_axis("Name").reset_index()
    table.insert(1, "Description", range(8))
    Path("m.gct").write_text(f"#1.2\t\t\n{sizes}\t\t\n" + table.to_csv(sep="\t", index=False))


@pytest.mark.parametrize("labels", [CODES, "normal " * 5 + "tumour " * 7, "n " * 5 + "t " * 7])
def test_gct_with_cls(matrix, sheet, labels):
    write_gct(matrix)
    Path("s.cls").write_text(f"12 2 1\n# normal tumour\n{labels}\n")
    assert_same_study(load("m.gct", samples="s.cls")[0], matrix, sheet)


@pytest.mark.parametrize("transposed", [False, True])
def test_cls_orients_a_plain_table(matrix, sheet, transposed):
    (matrix.T if transposed else matrix).to_csv("m.csv")
    Path("s.cls").write_text(f"12 2 1\n# normal tumour\n{CODES}\n")
    assert_same_study(load(samples="s.cls")[0], matrix, sheet)


def test_gct_1_3_describes_its_own_samples(matrix, sheet):
    header, *rows = matrix.to_csv(sep="\t").splitlines()
    about = ["\t".join(["diagnosis", *sheet.diagnosis]), "dose" + "\t5" * 12]
    Path("m.gct").write_text("\n".join(["#1.3", "8\t12\t0\t2", header, *about, *rows]))
    assert_same_study(load("m.gct", label="diagnosis")[0], matrix, sheet)


@pytest.mark.parametrize(
    ("sizes", "cls", "message"),
    [
        ("9\t12", f"12 2 1\n# a b\n{CODES}", "promises 9 genes"),
        ("60000\t60000", f"12 2 1\n# a b\n{CODES}", "the limit"),
        ("many", f"12 2 1\n# a b\n{CODES}", "not a GCT file"),
        ("8\t12", f"13 2 1\n# a b\n{CODES}1", "13 labels, but m.gct has 12 samples"),
        ("8\t12", f"13 2 1\n# a b\n{CODES}", "promises 13 labels"),
        ("8\t12", f"12 2 1\n# a b\n{CODES[::-1]}", r"could be the first label \(1\) or the lowest \(0\)"),
        ("8\t12", f"#numeric\n#dose\n{CODES}", "not a CLS file of classes"),
    ],
)
def test_faulty_gct_or_cls(matrix, sizes, cls, message):
    write_gct(matrix, sizes)
    Path("s.cls").write_text(cls)
    with pytest.raises(InputError, match=message):
        load("m.gct", samples="s.cls")


def write_series(matrix, sheet, with_values):
    """Every other sample lists its characteristics in the opposite order."""
    accessions = [f"GSM{number}" for number in range(12)]
    pairs = [
        (f"diagnosis: {label}", "time: 12:30")[:: (-1) ** row] for row, label in enumerate(sheet.diagnosis)
    ]
    lines = [("title", sheet["sample"]), ("geo_accession", accessions)]
    lines += [("characteristics_ch1", cells) for cells in zip(*pairs, strict=True)]
    text = '!Series_title\t"5 \xb5g"\n\n'
    text += "".join(
        f"!Sample_{tag}\t" + "\t".join(f'"{cell}"' for cell in cells) + "\n" for tag, cells in lines
    )
    table = matrix.set_axis(accessions, axis=1).rename_axis("ID_REF")[: None if with_values else 0]
    text += "!series_matrix_table_begin\n" + table.to_csv(sep="\t", quoting=2) + "!series_matrix_table_end\n"
    Path("series.txt").write_text(text, encoding="latin-1")


def test_series_matrix_labels_are_found_by_key(matrix, sheet):
    write_series(matrix, sheet, with_values=True)
    assert_same_study(load("series.txt", label="diagnosis")[0], matrix, sheet)


def test_an_empty_series_matrix_serves_only_as_a_sheet(matrix, sheet):
    write_series(matrix, sheet, with_values=False)
    with pytest.raises(InputError, match=r"empty expression table.*as `samples`"):
        load("series.txt", label="diagnosis")
    matrix.iloc[:, ::-1].to_csv("m.csv")
    dataset, findings = load(samples="series.txt", label="diagnosis")
    assert labels_of(dataset) == list(sheet.diagnosis)[::-1]
    assert "column 'title'" in said(findings, "join")


def arff(matrix, labels):
    attributes = "".join(f"@ATTRIBUTE '{gene}' REAL\n" for gene in matrix.index)
    rows = matrix.T.assign(label=labels).to_csv(header=False, index=False, na_rep="?", quotechar="'")
    return f"% a comment\n@relation r\n{attributes}@attribute kind {{ 1 , 'a, b' }}\n\n@DATA\n{rows}"


def test_arff_takes_its_last_nominal_attribute_as_label(matrix, sheet):
    matrix.iloc[2, 2] = None
    sheet["diagnosis"] = ["1"] * 5 + ["a, b"] * 7
    Path("m.arff").write_text(arff(matrix, sheet.diagnosis.values))
    assert_same_study(load("m.arff")[0], matrix, sheet)


@pytest.mark.parametrize(("row", "message"), [("{0 1.5}", "sparse"), ("1,2", "data row 13 has 2 values")])
def test_faulty_arff(matrix, sheet, row, message):
    Path("m.arff").write_text(arff(matrix, sheet.diagnosis.values) + row)
    with pytest.raises(InputError, match=message):
        load("m.arff")


@pytest.mark.parametrize("stored", [lambda values: values, sparse.csr_matrix, sparse.csc_matrix])
def test_h5ad(matrix, sheet, stored):
    about_genes = matrix[[]].assign(gene_symbols=list("ABCDEFGH"))
    anndata.AnnData(stored(matrix.T.to_numpy()), sheet.set_index("sample"), about_genes).write_h5ad("m.h5ad")
    dataset, _ = load("m.h5ad", label="diagnosis")
    assert_same_study(dataset, matrix, sheet)
    assert dataset.symbols == list("ABCDEFGH")


def test_h5ad_without_values(sheet):
    anndata.AnnData(obs=sheet.set_index("sample")).write_h5ad("m.h5ad")
    with pytest.raises(InputError, match="no AnnData matrix"):
        load("m.h5ad", label="diagnosis")


def test_gmt_with_enrichr_quirks():
    Path("a.gmt").write_text(
        "one, two\t\tTp53,1.0\tMYC\tmyc\t\r\n\nempty\tnone\nother\turl\tEGFR\nother\t\tA\n"
    )
    assert read_gmt("a.gmt") == {"one, two": ["TP53", "MYC"], "other": ["EGFR", "A"]}


def test_gmt_without_tabs():
    Path("a.gmt").write_text("one,about,TP53\n")
    with pytest.raises(InputError, match="separated by tabs"):
        read_gmt("a.gmt")
