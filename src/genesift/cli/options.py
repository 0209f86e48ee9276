"""What `predict` and `adapt` have in common."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from genesift.errors import InputError

ModelFile = Annotated[Path, typer.Argument(help="A study's model.json.")]
Annotation = Annotated[str | None, typer.Option(help="A table of gene ids and symbols, or a catalog name.")]
Worksheet = Annotated[str | None, typer.Option(help="The workbook's sheet that holds the values.")]
Layer = Annotated[str | None, typer.Option(help="The layer, assay or measure that holds the values.")]


@contextmanager
def writing(output: Path, inputs: Iterable[str | Path | None], is_model: bool = False) -> Iterator[None]:
    """A model replaces only a model, and a table never does."""
    from genesift.data.read.folder import sample_files
    from genesift.model.formats import holds_a_model

    files = [file for given in filter(None, inputs) for file in sample_files(Path(given)) or [Path(given)]]
    if output.exists() and any(file.exists() and output.samefile(file) for file in files):
        raise InputError(f"{output} is an input. Choose another --output.")
    try:
        if output.is_file() and output.stat().st_size and holds_a_model(output) != is_model:
            raise InputError(
                f"{output} holds {'no' if is_model else 'a'} model, and would be lost. Choose another --output."
            )
        output.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error
