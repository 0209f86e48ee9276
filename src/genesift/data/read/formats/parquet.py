"""Parquet files."""

from pathlib import Path

import pandas as pd

from genesift.data import limits
from genesift.data.read.files import reading
from genesift.errors import InputError


def read_parquet(path: Path) -> pd.DataFrame:
    from pyarrow import ArrowException, parquet  # slow to import, and most inputs are text

    with reading(path), path.open("rb") as file:
        try:
            content = parquet.ParquetFile(file)
            limits.check_values(path, content.metadata.num_rows * (content.metadata.num_columns - 1))
            return content.read().to_pandas()
        except InputError:
            raise
        except (ArrowException, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is not a whole Parquet file. Export or copy it again.") from error
