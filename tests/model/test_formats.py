import json
from pathlib import Path

import numpy as np
import pytest

from genesift import Model
from genesift.errors import InputError
from tests.model.trained import trained
from tests.support import frame_of

FORMAT_1 = Path(__file__).with_name("model_format_1.json")


@pytest.mark.parametrize("normalise", ["panel", "profile"])
@pytest.mark.parametrize("scale", ["counts", "linear", "log", "ct"])
def test_a_saved_model_loads_unchanged(scale, normalise, tmp_path):
    model = trained(scale, normalise)[0]
    model.save(tmp_path / "model.json")
    assert Model.load(tmp_path / "model.json") == model


def test_format_1_opens_whole_and_predicts_as_worked_out_on_paper(tmp_path):
    model, old = Model.load(FORMAT_1), json.loads(FORMAT_1.read_text())
    kept = old.keys() - {"format_version", "expectations"}
    assert {key: getattr(model, key) for key in kept} == {key: old[key] for key in kept}
    assert np.sort(model.class_means, axis=0) == pytest.approx(np.array(old["expectations"]["class_means"]))
    model.save(tmp_path / "again.json")
    assert Model.load(tmp_path / "again.json") == model
    # The logs 9, 5, 7 are centred to 2, -2, 0, so z is (1, -0.5) and the score 1.25.
    table = model.predict(frame_of(np.array([[512.0, 32, 128]]), ["A", "B", "C"]))
    assert table["probability_ill"][0] == pytest.approx(1 / (1 + np.exp(-2 * 0.8 * 1.25)))


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format_version": 99}', "newer genesift"), ("[1", "not a whole"), ("{}", "not a whole")],
)
def test_other_files_are_refused(content, message, tmp_path):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(InputError, match=message):
        Model.load(tmp_path / "model.json")


def damaged(value):
    """The value without its last item, and with a number of it spoiled."""
    if isinstance(value, float):
        yield from (float("nan"), "0.5")
    elif isinstance(value, list) and value:
        yield value[:-1]
        yield from ([item, *value[1:]] for item in damaged(value[0]))


@pytest.mark.parametrize("version", [1, 2])
def test_every_damage_is_found_on_loading(version, tmp_path):
    path = tmp_path / "model.json"
    trained("linear")[0].save(path)
    content = json.loads((FORMAT_1 if version == 1 else path).read_text())
    changes = [{key: wrong} for key, value in content.items() for wrong in damaged(value)]
    changes += [{"sd": [0.0, *content["sd"][1:]]}, {"sharpness": -1.0}, {"scale": "tpm"}, {"floor": None}]
    assert len(changes) > 25
    for change in changes:
        path.write_text(json.dumps(content | change))
        with pytest.raises(InputError, match=r"is damaged|not a whole"):
            Model.load(path)
