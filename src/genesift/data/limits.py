"""The largest study that genesift takes on."""

from pathlib import Path

from genesift.errors import InputError

MAX_VALUES = 250_000_000  # 2 GB in memory: 4,000 samples of 60,000 genes
MAX_SAMPLES = 10_000  # the methods hold a samples x samples matrix
MAX_TEXT_BYTES = 25 * MAX_VALUES  # a value at full precision takes fewer characters
MAX_WORKBOOK_BYTES = 200_000_000


def check_values(path: Path, n_values: int) -> None:
    if n_values > MAX_VALUES:
        raise InputError(
            f"{path} holds more than {MAX_VALUES:,} values, which is the limit. Keep fewer samples or genes."
        )


def check_samples(path: Path, n_samples: int) -> None:
    if n_samples > MAX_SAMPLES:
        raise InputError(
            f"{path} has {n_samples:,} labelled samples, and the limit is {MAX_SAMPLES:,}. "
            "Keep fewer, or sum single cells by patient."
        )


def check_bytes(path: Path, limit: int, fix: str) -> None:
    if path.stat().st_size > limit:
        raise InputError(f"{path} is larger than {limit // 10**6:,} MB, which is the limit. {fix}")
