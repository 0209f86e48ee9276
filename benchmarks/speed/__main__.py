"""python -m benchmarks.speed [PART ...]; without a part, all run but `race`, `large`, `tenfold` and `papers`."""

import argparse
import os
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.speed import features, fits, growth, large, race, startup, studies, waits

PARTS = {
    "fits": fits.on_published_data,
    "scale": fits.at_scale,
    "startup": startup.small_study,
    "study": studies.svm_rce_study,
    "memory": studies.largest_study,
    "race": race.against_glmnet,
    "large": large.large_studies,
    "tenfold": growth.tenfold_input,
    "svms": growth.svm_fits,
    "bootstrap": growth.bootstraps,
    "dry": growth.dry_runs,
    "features": features.each_feature,
    "waits": waits.everyday_waits,
    "papers": studies.papers,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parts = parser.parse_args().parts or [
    part for part in PARTS if part not in ("race", "large", "tenfold", "papers")
]
if unknown := set(parts) - set(PARTS):
    parser.error(f"unknown parts: {', '.join(unknown)}")
if "GENESIFT_MIRROR" in os.environ:
    os.environ["GENESIFT_MIRROR"] = str(Path(os.environ["GENESIFT_MIRROR"]).resolve())

for part in parts:
    with TemporaryDirectory() as folder, chdir(folder):
        table: pd.DataFrame = PARTS[part]()
    print(f"\n## {part}\n\n{table.to_markdown(disable_numparse=True)}", flush=True)
if fits.DISAGREEMENTS:
    raise SystemExit("\n".join(["The two sides did not do the same job:", *fits.DISAGREEMENTS]))
