"""What summary.json holds, and the answer in words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from genesift.data.dataset import Dataset
from genesift.model.model import Model
from genesift.signature.choice import Choice


def summarise(
    dataset: Dataset,
    model: Model,
    choice: Choice,
    permuted_scores: Sequence[float] = (),
    validation: dict[str, Any] | None = None,
) -> dict[str, Any]:
    summary = {
        **model.about,
        "chance": choice.chance,
        "uncorrected_balanced_accuracy": choice.uncorrected,
        "n_candidates": choice.n_candidates,
        "n_genes": len(model.genes),
        "genes": model.genes,
        "symbols": model.symbols,
        "needs_whole_profile": bool(model.profile_genes),
        "classes": dict(Counter(dataset.classes[k] for k in sorted(dataset.y))),
        "positive": dataset.positive,
    }
    if permuted_scores:
        summary["permutations"] = len(permuted_scores)
        summary["p_value"] = p_value(choice.balanced_accuracy, permuted_scores)
    if validation is not None:
        summary["validation"] = validation
    return {"answer": answer(summary), **summary}


def p_value(observed: float, permuted: Sequence[float]) -> float:
    return (1 + sum(score >= observed - 1e-12 for score in permuted)) / (1 + len(permuted))


def answer(summary: dict[str, Any]) -> str:
    interval = f"95% interval {summary['ci_low']:.2f} to {summary['ci_high']:.2f}"
    accuracy = f"balanced accuracy {summary['balanced_accuracy']:.2f} ({interval}; chance is {summary['chance']:.2f})"
    classes, positive = list(summary["classes"]), summary["positive"]
    task = f"{positive} (positive) from {classes[0]}" if positive else f"the {len(classes)} classes apart"
    if summary["usable"]:
        sentences = [f"A {summary['n_genes']}-gene panel tells {task} with {accuracy}."]
    else:
        sentences = [
            "No usable signature was found.",
            f"The best attempt to tell {task} has {accuracy}, so it may be no better than guessing.",
        ]
    if summary["selection_saw_test"]:
        sentences.append("This figure is too high: the chosen scheme selects genes on the test samples.")
    if "p_value" in summary:
        sentences.append(
            f"Permutation test: p = {summary['p_value']:.2g} ({summary['permutations']} shuffles)."
        )
    if (validation := summary.get("validation", {})).get("n_scored"):
        sentences.append(
            f"It got {validation['n_correct']} of {validation['n_scored']} validation samples right."
        )
    if others := validation.get("other_labels"):
        counts = ", ".join(f"{count} {label}" for label, count in others.items())
        sentences.append(
            f"Validation samples of classes that the model does not know were not scored: {counts}."
        )
    return " ".join(sentences)
