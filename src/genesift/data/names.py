"""What the names of rows and columns say about their contents."""

import re
import unicodedata
from collections.abc import Sequence


def any_of(names: str) -> re.Pattern[str]:
    """Whole names in any case. An underscore stands for any separator or none: `Gene.ID`, `GeneID`."""
    return re.compile("|".join(names.replace("_", r"[\W_]*").split()), re.IGNORECASE)


def either(*kinds: re.Pattern[str]) -> re.Pattern[str]:
    """One pattern for several from `any_of`, as each gene's name is tried."""
    return re.compile("|".join(kind.pattern for kind in kinds), re.IGNORECASE)


SAMPLE_ID = any_of("id sample sample_(id|name|no|number) run barcode cell_id geo_accession")
SYMBOL = any_of("(pr_gene_|gene_|hgnc_|hugo_|mgi_)?symbols? (external_|t_)?gene_names? feature_name pg_genes")
_PROTEIN_ID = "(t_)?(majority_)?protein_ids? (pg_)?protein_groups?"
PROTEIN_ID = any_of(_PROTEIN_ID)
GENE_ID = any_of(
    r"\#?_(gene|feature|probe|probe_set|ensembl|ensembl_gene|gene_stable|tracking|pr)_id id id_ref genes? probe"
    f" {_PROTEIN_ID}"
)
ENTREZ = any_of("(entrez|ncbi)(_gene)?(_id)?")
LABEL = any_of("class(es)? labels? target diagnosis condition phenotype outcome group y")
PATIENT = any_of("(patient|subject|donor|individual|participant)(_id)?")
BATCH = any_of("batch(_id)?")
INDEX = any_of(r"(unnamed_\d+|x)(\.\d+)? \.\.\.\d+ level_0")  # what pandas and R call an unnamed column
COUNTS = any_of("(raw_|read_|umi_)?counts? unstrand(ed)?")
FAILED = any_of(
    "(qc_)?fail(ed|ure)?(_qc)? error invalid excluded missing qns no_(data|result|sample) not_(run|done)"
)
_MOST_ROWS = 300_000  # any long list of Entrez ids goes beyond

# Numbers that stand beside the expression values. No human gene has one of these symbols.
_TOTAL = "(grand_)?total sum mean average "
TOTAL = any_of(_TOTAL)
ABOUT_GENES = any_of(
    _TOTAL
    + r"(gene_|effective_|transcript_)?length width (gene_)?(chr(om|omosome)?(_name)?|start|end|stop)(_position)?"
    r" strand gc(_content|_percent) (entrez|ncbi)(_gene)?(_id)? (pr_)?gene_id id index description g?weight"
    r" control_type feature_num probe_uid base_mean log2?_(fc|fold_change) p_val(ue)? p_adj adj_p_val fdr"
    r" protein_names first_protein_description n_(proteotypic_)?sequences proteotypic precursor_charge"
    r" reverse (potential_)?contaminant only_identified_by_site"
)
ABOUT_SAMPLES = any_of(
    _TOTAL + r"age sex gender stage grade status type subtype response time site rin bmi index"
    r" lib(rary)?_size eweight n_(unmapped|multimapping|no_feature|ambiguous)"
    r" _(no_feature|ambiguous|too_low_aqual|not_aligned|alignment_not_unique)"
)
DESCRIBES_SAMPLES = either(ABOUT_SAMPLES, SAMPLE_ID, LABEL, PATIENT, BATCH)


def folded(text: object) -> str:
    """Text without differences of case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).split()).casefold()


def unversioned(gene: str) -> str:
    """An Ensembl id without its version, which changes from release to release."""
    return gene.partition(".")[0] if gene.startswith("ENS") else gene


def is_row_count(cells: Sequence[str]) -> bool:
    """Whether the cells only number the rows, as R and pandas do when they save a table."""
    return len(cells) > 1 and any(
        all(cell == str(row) for row, cell in enumerate(cells, first)) for first in (0, 1)
    )


def is_saved_index(name: str, cells: Sequence[str]) -> bool:
    """Whether a column could be row numbers that were saved by accident, perhaps after sorting or filtering."""
    is_unnamed = not name or bool(INDEX.fullmatch(name))
    return is_row_count(cells) or (is_unnamed and all(c.isdecimal() and int(c) < _MOST_ROWS for c in cells))


def numbered_samples(count: int) -> list[str]:
    return [f"sample_{row + 1}" for row in range(count)]


def made_unique(genes: Sequence[str]) -> list[str]:
    """Repeats of `A` become `A#2`, `A#3` and so on."""
    taken, copies = set(genes), dict.fromkeys(genes, 0)
    unique = []
    for gene in genes:
        copies[gene] += 1
        while copies[gene] > 1 and f"{gene}#{copies[gene]}" in taken:
            copies[gene] += 1
        unique.append(gene if copies[gene] == 1 else f"{gene}#{copies[gene]}")
    return unique
