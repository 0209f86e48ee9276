from pathlib import Path

import numpy as np
import pytest

from genesift.data.read.profiles import read_labels, read_profiles
from genesift.errors import InputError
from tests.data.studies import load_frames


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("n_samples", [1, 2, 12])
def test_new_samples_read_as_in_training(matrix, sheet, transposed, n_samples):
    matrix = matrix.rename(index={"g8": "TP53"})
    trained, _ = load_frames(matrix, sheet)
    new = matrix.iloc[:, :n_samples]
    (new.T.assign(diagnosis="tumour") if transposed else new.assign(about="a gene", length=9)).to_csv(
        "new.csv"
    )
    profiles = read_profiles("new.csv", trained.genes)
    assert (profiles.samples, profiles.genes) == (trained.samples[:n_samples], trained.genes)
    np.testing.assert_array_equal(profiles.values, trained.values[:n_samples])


@pytest.mark.parametrize(
    ("text", "samples"),
    [
        ("A,B,C\n1.5,2,3\n", ["sample_1"]),
        ("me\nA\t1.5\nB\t2\nC\t3\n", ["me"]),
        ("me,id\n1.5,A\n2,B\n3,C", ["me"]),
    ],
)
def test_one_sample_in_the_barest_layouts(text, samples):
    Path("new.txt").write_text(text)
    profiles = read_profiles("new.txt", ["A", "B"])
    assert (profiles.samples, profiles.genes, profiles.values.tolist()) == (
        samples,
        list("ABC"),
        [[1.5, 2, 3]],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene,me\nX,1\nY,2\n", "none of the model's genes"),
        ("A,1\nB,2\nC,3\n", "not a header"),
        ("gene,me\nA,failed\nB,2\nC,3\n", "gene 'A' in sample 'me' is 'failed'"),
        ("id,A,B\nme,failed,2\n", "gene 'A' in sample 'me' is 'failed'"),
        ("gene,me,me\nA,1,2\nB,2,3\n", "repeats the sample id"),
        ("gene,me\nA,high\nB,low\n", "no sample with numeric values"),
    ],
)
def test_faulty_new_samples(text, message):
    Path("new.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_profiles("new.csv", ["A", "B"])


def test_a_sample_with_text_for_values_is_not_dropped_in_silence():
    Path("new.csv").write_text("gene,me,you\nA,1,#DIV/0!\nB,2,#DIV/0!\n")
    with pytest.raises(InputError, match="sample 'you' is '#DIV/0!'"):
        read_profiles("new.csv", ["A", "B"])


def test_labels_from_a_sheet_a_cls_file_and_the_matrix(matrix):
    samples = ["S-0", "S-1", "S-2"]
    matrix[samples].T.assign(state=["a", "", "b"]).to_csv("new.csv")
    Path("s.csv").write_text("id,state\nS-2,b\nS-0,a\nS-9,c\n")
    Path("s.cls").write_text("3 2 1\n# a b\n0 0 1\n")
    entry = {"expression": "new.csv", "label": "state"}
    assert read_labels(entry, samples) == ["a", None, "b"]
    assert read_labels(entry | {"samples": "s.csv"}, samples) == ["a", None, "b"]
    assert read_labels(entry | {"samples": "s.cls"}, samples) == ["a", "a", "b"]
    with pytest.raises(InputError, match="no sample ids in common"):
        read_labels(entry | {"samples": "s.csv"}, ["T-1"])
