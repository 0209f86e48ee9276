"""`genesift predict`."""

from pathlib import Path
from typing import Annotated

import typer

from genesift.errors import InputError


def predict(
    model: Annotated[Path, typer.Argument(help="A study's model.json.")],
    expression: Annotated[Path, typer.Argument(help="New samples, in any format that a study reads.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The table of predictions to write.")],
) -> None:
    """Classify new samples with a study's signature."""
    from genesift.model.model import Model
    from genesift.model.prediction import predict_file
    from genesift.tsv import write_tsv

    if output.resolve() in (model.resolve(), expression.resolve()):
        raise InputError(f"{output} is an input. Choose another --output.")
    signature = Model.load(model)
    if not signature.about["usable"]:
        typer.echo(
            "Warning: this model's study found no usable signature, so it may only be guessing.", err=True
        )
    table = predict_file(signature, expression)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        write_tsv(table, output)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error

    counts = ", ".join(f"{count} {name}" for name, count in table["prediction"].value_counts().items())
    positive = f" The positive class is {signature.positive}." if signature.positive else ""
    typer.echo(
        f"Wrote {output}: {counts}.{positive} Probabilities assume that the classes are equally common."
    )
