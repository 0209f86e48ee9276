"""Each estimator's docstring and registry entry tell the truth about it."""

import doctest
import inspect
import re

import pytest

from genesift.classifiers.base import ScoringClassifier
from genesift.registry import ESTIMATORS
from genesift.selectors.base import GeneSelector
from tests.support import planted


def sections(estimator):
    _, *parts = re.split(r"^(\w+)\n-{3,}\n", inspect.cleandoc(estimator.__doc__ or ""), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def with_inherited(estimator, title):
    """What a base class documents is not said again."""
    own = [kind for kind in reversed(estimator.__mro__) if kind.__module__.startswith("genesift")]
    return "\n".join(sections(kind).get(title, "") for kind in own)


@pytest.mark.parametrize("name", ESTIMATORS)
def test_the_registry_lists_the_parameters(name):
    method = ESTIMATORS[name]
    assert method.parameters == tuple(inspect.signature(method.load()).parameters)


@pytest.mark.parametrize("name", ESTIMATORS)
def test_the_docstring_matches_the_estimator(name):
    estimator = ESTIMATORS[name].load()
    assert "References" in sections(estimator) and with_inherited(estimator, "Examples").strip()

    written = with_inherited(estimator, "Parameters").replace('"', "'")
    parameters = inspect.signature(estimator).parameters.values()
    assert dict(re.findall(r"^(\w+) : .*default=(.*)", written, re.MULTILINE)) == {
        parameter.name: repr(parameter.default) for parameter in parameters
    }

    written = with_inherited(estimator, "Attributes")
    attributes = ", ".join(re.findall(r"^(\w.*) : ", written, re.MULTILINE)).split(", ")
    model = estimator().fit(*planted(n_samples=20, n_genes=10))
    fitted = {key for key in vars(model) if key.endswith("_")} | {a for a in attributes if hasattr(model, a)}
    assert fitted - {"classes_", "n_features_in_"} <= set(attributes) <= fitted | {"classes_"}


@pytest.mark.parametrize(
    "estimator",
    [
        kind
        for kind in (GeneSelector, ScoringClassifier, *(m.load() for m in ESTIMATORS.values()))
        if "Examples" in sections(kind)
    ],
)
def test_the_example_runs(estimator):
    example = doctest.DocTestParser().get_doctest(estimator.__doc__, {}, estimator.__name__, None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0 and failed == 0
