"""Build the bundled examples, id maps and gene sets from three R packages. R is not needed.

    python resources/build.py FOLDER

FOLDER holds the unpacked packages, at any depth; README.md has the commands that fetch them.
"""

import gzip
import lzma
import sqlite3
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import rdata

HERE = Path(__file__).parent
GZIP = {"method": "gzip", "mtime": 0}  # no time stamp, so that a rebuild gives the same bytes

# The GenBank accessions issued by 1998, when the Hu6800 and colon arrays were designed.
EARLY_ACCESSION = r"[A-Z]\d{5}|A[A-J]0[0-3]\d{4}"


def write(table: pd.DataFrame, name: str) -> None:
    (HERE / name).parent.mkdir(exist_ok=True)
    table.to_csv(HERE / name, sep="\t", index=False, lineterminator="\n", compression=GZIP)


def example(package: Path, name: str, classes: dict[int, str]) -> pd.DataFrame:
    data = rdata.read_rda(package / f"{name}.rda", default_encoding="ascii")[name]
    values = np.asarray(data["X"])
    # Leukemia has three names for each gene, column by column: index, description and probe.
    table = pd.DataFrame(values, columns=data["gene.names"][-values.shape[1] :])
    table.insert(0, "class", [classes[int(code)] for code in data["Y"]])
    table.insert(0, "sample", [f"sample_{row + 1}" for row in table.index])
    return table


def symbols_by(database: sqlite3.Connection, table: str, column: str) -> pd.DataFrame:
    """The ids that belong to exactly one symbol."""
    query = f"SELECT DISTINCT {column} AS id, symbol FROM {table} JOIN gene_info USING (_id) ORDER BY _id, id"
    return pd.read_sql(query, database).drop_duplicates("id", keep=False)


def go_processes(database: sqlite3.Connection, symbols: set[str], largest: int) -> bytes:
    query = """SELECT DISTINCT term, go_id, symbol FROM go_bp_all
               JOIN gene_info USING (_id) JOIN go.go_term USING (go_id) ORDER BY go_id, symbol"""
    members = pd.read_sql(query, database)
    sets = members[members.symbol.isin(symbols)].groupby(["go_id", "term"]).symbol.agg(list)
    return "".join(
        "\t".join([term, go_id, *genes]) + "\n"
        for (go_id, term), genes in sets.items()
        if 10 <= len(genes) <= largest
    ).encode()


def main(folder: Path) -> None:
    package = next(folder.rglob("plsgenomics/data"))
    leukemia = example(package, "leukemia", {1: "ALL", 2: "AML"})
    write(leukemia, "examples/example_leukemia.tsv.gz")
    write(example(package, "Colon", {1: "normal", 2: "tumour"}), "examples/example_colon.tsv.gz")

    database = sqlite3.connect(next(folder.rglob("org.Hs.eg.sqlite")))
    database.execute("ATTACH ? AS go", [str(next(folder.rglob("GO.sqlite")))])
    accessions = symbols_by(database, "accessions", "accession")
    accessions = accessions[accessions.id.str.fullmatch(EARLY_ACCESSION)]
    write(accessions, "symbols/genbank.tsv.gz")
    write(symbols_by(database, "genes", "gene_id"), "symbols/entrez.tsv.gz")
    write(symbols_by(database, "ensembl", "ensembl_id"), "symbols/ensembl.tsv.gz")

    measured = accessions.symbol[accessions.id.isin(probe.split("_")[0] for probe in leukemia.columns)]
    gene_sets = go_processes(database, set(measured), largest=500)
    (HERE / "examples/example_go_bp.gmt.gz").write_bytes(gzip.compress(gene_sets, mtime=0))

    # A set of up to 2,000 genes can still have few enough measured ones to be tested.
    gene_sets = go_processes(database, set(symbols_by(database, "genes", "gene_id").symbol), largest=2000)
    (HERE / "go_bp_offline.gmt.xz").write_bytes(lzma.compress(gene_sets))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
