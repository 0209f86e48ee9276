import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from genesift import PLS, LinearSVM
from genesift.data.read.profiles import Profiles
from genesift.errors import InputError
from genesift.evaluation.in_memory import evaluate
from genesift.model.model import Model
from genesift.model.prediction import predict, predict_file
from genesift.signature.choice import Contest, choose
from genesift.signature.fitting import fit_model
from genesift.signature.tables import samples_table, signature_table
from tests.support import ROOT, dataset_of, on_scale, planted, study_of

GENES = np.array([f"G{column}" for column in range(300)])
SCALES = ["counts", "linear", "log"]


def study_on(dataset, **config):
    study = study_of(gene_counts=[6], **config)
    outcome = evaluate(dataset, study)
    contest = Contest.of(outcome, study)
    choice = choose(contest, 0)
    return fit_model(dataset, outcome, choice), outcome, contest, choice


@cache
def trained(scale):
    """A model, and 40 new samples with their classes."""
    X, y = planted(n_samples=100)
    values = on_scale(X, scale)
    return study_on(dataset_of(values[:60], y[:60], scale))[0], values[60:], y[60:]


def predicted(model, values, genes=GENES):
    return predict(model, Profiles(values, [f"new_{row}" for row in range(len(values))], list(genes)))


@pytest.mark.parametrize("scale", SCALES)
def test_a_saved_model_classifies_new_samples(scale, tmp_path):
    model, values, y = trained(scale)
    model.save(tmp_path / "model.json")
    assert Model.load(tmp_path / "model.json") == model
    table = predicted(model, values)
    assert (table["prediction"] == [f"class_{k}" for k in y]).mean() >= 0.95
    assert ((table["probability_class_1"] > 0.5) == (table["prediction"] == "class_1")).all()


@pytest.mark.parametrize("scale", SCALES)
def test_a_sample_gets_one_answer_whatever_its_company_and_gene_order(scale):
    model, values, _ = trained(scale)
    batch = predicted(model, values)["probability_class_1"]
    assert predicted(model, values[7:8])["probability_class_1"][0] == batch[7]
    reordered = np.column_stack([np.full(40, 1e6), values[:, ::-1]])
    assert predicted(model, reordered, ["extra", *GENES[::-1]])["probability_class_1"].equals(batch)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_weights_are_the_whole_pipeline(n_classes):
    X, y = planted(n_classes=n_classes)
    dataset = dataset_of(on_scale(X, "counts"), y, "counts")
    model, outcome, _, _ = study_on(dataset, extractors=["pls"], classifiers=["linear_svm"])
    Z = outcome.final_fold.values(dataset, np.arange(60), outcome.final["t_test"].subsets["6"])
    expected = make_pipeline(PLS(), LinearSVM(class_weight="balanced")).fit(Z, y).decision_function(Z)
    ours = model.z_scores(dataset.values[:, outcome.final_fold.preparation.genes]) @ np.transpose(
        model.weights
    )
    np.testing.assert_allclose((ours + model.intercepts)[:, -1], expected.reshape(60, -1)[:, -1], atol=1e-8)


def test_the_panel_alone_serves_a_log_model_but_cannot_be_normalised():
    model, values, _ = trained("log")
    panel = np.isin(GENES, model.genes)
    assert predicted(model, values[:, panel], GENES[panel]).equals(predicted(model, values))
    model, values, _ = trained("counts")
    with pytest.raises(InputError, match="whole profile"):
        predicted(model, values[:, :20], GENES[:20])


def test_missing_panel_genes_are_named():
    model, values, _ = trained("log")
    lacking = model.genes[0] == GENES
    with pytest.raises(InputError, match=f"panel genes are missing: '{model.genes[0]}'"):
        predicted(model, values[:, ~lacking], GENES[~lacking])
    with pytest.raises(InputError, match=f"no value for panel genes '{model.genes[0]}'"):
        predicted(model, np.where(lacking, np.nan, values))


@pytest.mark.parametrize(
    ("scale", "change"),
    [
        ("counts", np.log1p),
        ("counts", lambda counts: counts / counts.sum(axis=1, keepdims=True) * 1e6),
        ("linear", np.log2),
        ("linear", np.sqrt),
        ("log", np.exp2),
        ("log", lambda logs: logs * np.log(2)),
        ("log", lambda logs: logs - np.median(logs, axis=1, keepdims=True)),
        ("log", lambda logs: logs * np.log10(2)),
        ("log", lambda logs: logs - logs.mean(axis=0)),
    ],
)
def test_values_on_another_scale_are_refused(scale, change):
    model, values, _ = trained(scale)
    with pytest.raises(InputError, match="another scale"):
        predicted(model, change(values))


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format_version": 99}', "newer genesift"), ("[1", "not a whole"), ("{}", "not a whole")],
)
def test_other_files_are_refused(content, message, tmp_path):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(InputError, match=message):
        Model.load(tmp_path / "model.json")


def test_a_model_of_format_1_opens_whole_and_predicts_as_worked_out_on_paper(tmp_path):
    path = ROOT / "tests/signature/model_format_1.json"
    model = Model.load(path)
    model.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(path.read_text())
    # The logs 9, 5, 7 are centred to 2, -2, 0, so z is (1, -0.5) and the score 1.25.
    table = predicted(model, np.array([[512.0, 32, 128]]), ["A", "B", "C"])
    assert table["probability_ill"][0] == pytest.approx(1 / (1 + np.exp(-2 * 0.8 * 1.25)))


def test_stand_ins_directions_and_mislabelled_samples_are_found():
    X, y = planted(effect=4)
    X[:, 50] = -X[:, 0] + np.random.default_rng(1).normal(0, 1, 60)
    y[9] = 1 - y[9]
    dataset = dataset_of(X, y)
    model, outcome, contest, choice = study_on(dataset)
    genes = signature_table(dataset, outcome, choice.pipeline, model).set_index("gene")
    assert genes.loc["G0", "stand_ins"].startswith("G50 (r=-0.9")
    assert list(genes.loc[["G0", "G1"], "direction"]) == ["down in class_1", "up in class_1"]
    assert list(samples_table(dataset, outcome, contest, choice.pipeline).query("suspect")["sample"]) == [
        "S9"
    ]


def test_a_panel_alone_on_another_scale_and_a_failed_sample_are_refused():
    model, values, _ = trained("log")
    panel = np.isin(GENES, model.genes)
    with pytest.raises(InputError, match="beyond every class's mean"):
        predicted(model, (values - values.mean(axis=0))[:, panel], GENES[panel])
    with pytest.raises(InputError, match="'new_0' are missing or 0"):
        predicted(model, 0 * values[:1])


def test_tpm_and_estimated_counts_are_told_apart():
    X, y = planted()
    counts = 20 * on_scale(X, "linear")
    tpm = counts / counts.sum(axis=1, keepdims=True) * 1e6
    with pytest.raises(InputError, match="sum to a million"):
        predicted(study_on(dataset_of(counts, y, "counts"))[0], tpm)
    with pytest.raises(InputError, match="sum to over a million"):
        predicted(study_on(dataset_of(tpm, y, "linear"))[0], counts)


def test_repeated_panel_ids_need_the_training_order_and_unused_cells_may_hold_anything(tmp_path):
    X, y = planted()
    ids = ["A", "A", *GENES[2:]]
    model = study_on(dataset_of(X, y, genes=["A", "A#2", *GENES[2:]]))[0]
    table = pd.DataFrame(X.T, ids, [f"new_{row}" for row in range(60)]).rename_axis("gene")
    table.iloc[200, 0] = -np.inf
    table.to_csv(tmp_path / "same.csv")
    table[::-1].to_csv(tmp_path / "reversed.csv")
    assert (predict_file(model, tmp_path / "same.csv")["prediction"] == [f"class_{k}" for k in y]).all()
    with pytest.raises(InputError, match="only their order tells them apart"):
        predict_file(model, tmp_path / "reversed.csv")


def test_ratios_are_refused_by_a_model_of_log_ratios():
    X, y = planted()
    X[::2] *= 0.3  # so that neither level nor spread gives the ratios away
    with pytest.raises(InputError, match="none is negative"):
        predicted(study_on(dataset_of(X, y))[0], 0.3 * 2 ** X[1:2])
