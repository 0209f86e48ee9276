"""Puts the data of config/comparison.yaml that are not in the catalog into a folder.

pip install --no-deps ISLP
python benchmarks/comparison_data.py comparison
"""

import argparse
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import pandas as pd
import pooch

# The platelets are from Best et al. 2015 (GEO GSE68086), and the lymphomas from Alizadeh et al. 2000.
GITHUB = "https://raw.githubusercontent.com/"
DOWNLOADS = {
    "GSE68086_TEP_data_matrix.txt.gz": (
        "negorov15/cancer-classification/be628f704e892a35c6e9c7958fc30f2466ea9717/data/",
        "3c2abab1d6fd8b2428271cda43ca8c244fa6f8e747b12dbb8b927e79ba03a0e4",
    ),
    "GSE68086_series_matrix.txt": (
        "Isabella136/cgs4144-project/ce9b076e44401798e4b6ce40038d82da099831c5/",
        "ab66ad1564e460305bab28219f7e0384f7aacc7d6fe3a8bacaf3af29c793e7f8",
    ),
    "Lymphoma96x4026+9classes.arff": (
        "Undin/RecommenderSystem/e9d6f3233a47ebea93f1516f4cea35df856ab77a/datasets/",
        "9dfb69c5f27eec647cd540bcf6802da031d7ff5c80e9f88502bdccc4ab466271",
    ),
}


def write_nci60(folder: Path) -> None:
    """The cancer cell lines of Ross et al. 2000, as the ISLP package ships them."""
    data = Path(str(distribution("ISLP").locate_file("ISLP/data")))
    values = pd.DataFrame(np.load(data / "NCI60data.npy")).add_prefix("spot_").add_prefix("line_", axis=0)
    values.T.to_csv(folder / "nci60.tsv", sep="\t", index_label="gene")
    origins = pd.read_csv(data / "NCI60labs.csv").set_axis(["origin"], axis=1).set_axis(values.index)
    origins.to_csv(folder / "nci60_samples.tsv", sep="\t", index_label="sample")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the study will run")
    folder = parser.parse_args().folder
    for name, (place, sha256) in DOWNLOADS.items():
        pooch.retrieve(GITHUB + place + name.replace("+", "%2B"), sha256, fname=name, path=folder)
    write_nci60(folder)


if __name__ == "__main__":
    main()
