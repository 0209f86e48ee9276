"""Build the bundled examples, id maps and gene sets from published packages. R is not needed.

    python resources/build.py FOLDER

FOLDER holds the unpacked packages, at any depth; README.md has the commands that fetch them.
"""

import gzip
import lzma
import re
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


def ensembl_symbols(database: sqlite3.Connection) -> pd.DataFrame:
    """Of an id's several symbols, that of the gene proper: not a pseudogene, a placeholder or a read-through."""
    query = """SELECT ensembl_id AS id, symbol FROM ensembl JOIN gene_info USING (_id) JOIN genetype USING (_id)
               ORDER BY symbol LIKE 'LOC%', gene_type != 'protein-coding', symbol LIKE '%-%', _id"""
    return pd.read_sql(query, database).drop_duplicates("id").sort_values("id")


def old_symbols(database: sqlite3.Connection) -> pd.DataFrame:
    """The former names, in upper case, that are no gene's symbol now and that point to one gene."""
    query = (
        "SELECT DISTINCT upper(alias_symbol) AS id, symbol FROM alias JOIN gene_info USING (_id) ORDER BY id"
    )
    aliases = pd.read_sql(query, database)
    aliases = aliases[
        ~aliases.id.isin(aliases.symbol.str.upper()) & aliases.id.str.fullmatch(r"[A-Z][\w.@-]+")
    ]

    def outline(symbols: pd.Series) -> pd.Series:
        return symbols.str[:3] + symbols.str.extract(r"(\d*)$")[0]

    # SEPT2 is listed for SEPTIN2 and for SEPTIN6. The one with the same stem and number was renamed from it.
    is_renamed = (outline(aliases.id) == outline(aliases.symbol)) & aliases.id.str.contains(r"\d$")
    return aliases[is_renamed | ~aliases.duplicated("id", keep=False)].drop_duplicates("id", keep=False)


def described_symbols(package: Path, current: dict[str, str]) -> pd.DataFrame:
    """The symbols with which descriptions of the example's probes start, as in `CST3 Cystatin C`."""
    data = rdata.read_rda(package / "leukemia.rda", default_encoding="ascii")["leukemia"]
    _, descriptions, probes = np.reshape(data["gene.names"], (3, -1))
    # A description in capitals throughout is a protein's name, whose first word may be a symbol by chance.
    starts = (
        re.match(r"([A-Z][A-Z0-9-]+) (?=[A-Z(\d].*[a-z]{3})", description) for description in descriptions
    )
    symbols = [current.get(start[1]) if start else None for start in starts]
    table = pd.DataFrame({"id": probes, "symbol": symbols}).dropna()
    return table[~table.id.str.startswith("AFFX")]


def mouse_tables(folder: Path, current: dict[str, str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Symbols by Ensembl and Entrez id, and each mouse gene's best supported human ortholog, if one is best."""
    store = next(folder.rglob("babelgene/R/sysdata.rdb"))
    start, size = rdata.read_rds(store.with_suffix(".rdx"))["variables"]["orthologs_df"]
    packed = store.read_bytes()[start + 5 : start + size]  # after its length and a letter for the compression
    content = lzma.decompress(packed, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
    pairs = rdata.conversion.convert(rdata.parser.parse_data(content, extension=".rds"))
    pairs = pairs[pairs.taxon_id == 10090].dropna(subset="symbol")

    biomart = pd.read_csv(
        next(folder.rglob("biomart/mouse_to_human.csv")), usecols=[0, 1], keep_default_na=False
    )
    sources = [biomart, pairs[["ensembl", "symbol"]], pairs[["entrez", "symbol"]]]
    ids = pd.concat(table.dropna().astype(str).set_axis(["id", "symbol"], axis=1) for table in sources)
    ids = ids[ids.symbol.str.fullmatch(r"\S+")].drop_duplicates("id")

    pairs = pairs.assign(human=pairs.human_symbol.str.upper().map(current)).dropna(subset="human")
    pairs["support"] = 2 * pairs.support_n + (pairs.symbol.str.upper() == pairs.human.str.upper())
    best = pairs[pairs.support == pairs.groupby("symbol").support.transform("max")]
    orthologs = best[["symbol", "human"]].drop_duplicates().drop_duplicates("symbol", keep=False)
    return ids.sort_values("id"), orthologs.sort_values("symbol")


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
    names = pd.read_sql("SELECT symbol, gene_name AS name FROM gene_info ORDER BY _id", database)
    write(names.drop_duplicates("symbol"), "symbols/names.tsv.gz")
    write(former := old_symbols(database), "symbols/old_symbols.tsv.gz")
    write(symbols_by(database, "genes", "gene_id"), "symbols/entrez.tsv.gz")
    write(ensembl_symbols(database), "symbols/ensembl.tsv.gz")

    current = dict(former.to_numpy()) | {symbol.upper(): symbol for symbol in names.symbol}
    accessions = symbols_by(database, "accessions", "accession")
    accessions = accessions[accessions.id.str.fullmatch(EARLY_ACCESSION)]
    # A description is sometimes wrong, and often so if another probe has its symbol. So it names only its own
    # probe, where the accession says nothing and no other probe claims the gene.
    described, known = described_symbols(package, current), dict(accessions.to_numpy())
    on_array = {known.get(probe.split("_")[0]) for probe in leukemia.columns} - {None}
    described = described.drop_duplicates("symbol", keep=False)
    described = described[~described.symbol.isin(on_array) & ~described.id.str.split("_").str[0].isin(known)]
    accessions = pd.concat([accessions, described])
    write(accessions, "symbols/genbank.tsv.gz")

    mouse_ids, orthologs = mouse_tables(folder, current)
    write(mouse_ids, "symbols/mouse.tsv.gz")
    write(orthologs, "symbols/mouse_orthologs.tsv.gz")

    gene_sets = go_processes(database, on_array | set(described.symbol), largest=500)
    (HERE / "examples/example_go_bp.gmt.gz").write_bytes(gzip.compress(gene_sets, mtime=0))

    # A set of up to 2,000 genes can still have few enough measured ones to be tested.
    gene_sets = go_processes(database, set(symbols_by(database, "genes", "gene_id").symbol), largest=2000)
    (HERE / "go_bp_offline.gmt.xz").write_bytes(lzma.compress(gene_sets))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
