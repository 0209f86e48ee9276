"""Tables with a row for each sample and gene: tidy ones, and what qPCR instruments, NanoString and Olink export."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from genesift.data.assemble import Sought, read_new
from genesift.data.read.source_files import dataset_files
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.scales import Scale
from tests.data.studies import labels_of, load, new_samples, said, values_of

GENES = ["ACTB", "TP53", "EGFR", "MYC"]
SAMPLES = [f"S{number}" for number in range(1, 9)]
CT = pd.DataFrame(np.random.default_rng(0).uniform(18, 32, (8, 4)).round(2), SAMPLES, GENES)
CT.loc["S2", "EGFR"] = 40
SHEET = pd.DataFrame({"sample": SAMPLES, "diagnosis": ["normal", "tumour"] * 4})

# The lines above the wells; a well's line; the word for undetected; a control's line; and the lines below.
EXPORTS = {
    "quantstudio": (
        "* Block Type = 384-Well\n\n[Sample Setup]\nWell\tSample Name\tTarget Name\tTask\n1\tS1\tACTB\tUNKNOWN\n"
        "[Amplification Data]\nWell\tCycle\tTarget Name\tRn\n" + "1\t1\tACTB\t0.6\n" * 400 + "[Results]\n"
        "Well\tOmit\tSample Name\tTarget Name\tTask\tCT\tCt Mean\tDelta Ct",
        "{well}\tfalse\t{sample}\t{gene}\tUNKNOWN\t{ct}\t11\t1.5",
        "Undetermined",
        "99\tfalse\t\tTP53\tNTC\t{ct}\t\t",
        "\nAnalysis Type = Singleplex\n[Melt Curve Raw Data]\nWell\tReading\tTemperature\tTarget Name\n1\t1\t60\tACTB",
    ),
    "stepone": (
        "Block Type,48well\n,\nWell,Sample Name,Target Name,Task,Cт,Cт Mean",
        "A{well},{sample},{gene},UNKNOWN,{ct},11",
        "Undetermined",
        "H1,blank,TP53,NTC,{ct},",
        ",,,,,\nEndogenous Control,ACTB,,,,\nReference Sample,S1,,,,",
    ),
    "sds": (
        "SDS 2.4\tAQ Results\t1.0\nFilename\trun\n\nWell\tSample Name\tDetector Name\tReporter\tTask\tCt\tQuantity",
        "{well}\t{sample}\t{gene}\tSYBR\tUnknown\t{ct}",
        "Undetermined",
        "99\tA99\tTP53\tSYBR\tNTC\t{ct}",
        "Slope\t-3.3\tcycles/log decade\nY-Intercept\t38",
    ),
    "cfx": (
        ";Well;Fluor;Target;Content;Sample;Cq;Cq Mean",
        ";A{well};SYBR;{gene};Unkn-01;{sample};{comma};11,00",
        "NaN",
        ";H01;SYBR;TP53;NTC-01;;{comma};0",
        ";H02;SYBR;TP53;Std-01;dilution;20,00;20,00",
    ),
    "fluidigm": (
        "Export Type,Table Results\n\nChamber,Sample,Sample,EvaGreen,EvaGreen,Ct,Ct\nID,Name,Type,Name,Type,Value,Call",
        "S{well}-A01,{sample},Unknown,{gene},Test,{ct},{call}",
        "999",
        "S99-A01,buffer,NTC,TP53,Test,{ct},Pass",
        "S98-A01,S1,Unknown,ACTB,Test,20.1,Fail",
    ),
    "lightcycler 96": (
        "Color\tPosition\tSample Name\tGene Name\tCq\tCall\tExcluded\tSample Type\tCq Mean",
        "\tA{well}\t{sample}\t{gene}\t{ct}\t\tFalse\tUnknown\t11",
        "-",
        "\tH1\tSample 85\tTP53\t{ct}\tPositive\tFalse\tNegative control\t",
        "\tH2\tS1\tACTB\t20.1\tPositive\tTrue\tUnknown\t",
    ),
    "ariamx": (
        "Well,Well Type,Well Name,Dye,Target,Cq (∆Rn)",
        "A{well},Unknown,{sample},FAM,{gene},{ct}",
        "No Cq",
        "H1,NTC,---,FAM,TP53,{ct}",
        "",
    ),
    "by hand": (
        "sample,gene,Ct",
        "{sample},{gene},{ct}",
        "Undetermined",
        "water,TP53,{ct}",
        "\nTyped by,Ann,",
    ),
}
# These name no gene.
ONE_GENE = {
    "lightcycler 480": (
        "Experiment: run  Selected Filter: SYBR\nInclude\tColor\tPos\tName\tCp\tConcentration\tStandard",
        "True\t255\tA{well}\t{sample}\t{ct}\t\t0",
        "",
        "True\t255\tH1\tno template control\t{ct}\t\t0",
        "True\t128\tH2\tStandard 1\t12.6\t1e6\t1000000\nFalse\t255\tH3\tS1\t25\t\t0",
    ),
    "rotor-gene": (
        "Excel Analysed Data Export\nQuantitative analysis of Cycling A.Green ({gene})\n\nNo.,Colour,Name,Type,Ct",
        "{well},255,{sample},Unknown,{ct}",
        "",
        "72,255,control,NTC,{ct}",
        "\nMelt analysis\nNo.,Colour,Name,Genotype,Peak 1\n1,255,S1,,82.5",
    ),
}


@pytest.fixture(autouse=True)
def sample_sheet(in_empty_folder):
    SHEET.to_csv("s.csv", index=False)
    Path("plates").mkdir()


def export(kind, table=CT, control=None):
    """Duplicate wells a tenth of a cycle to either side of each value."""
    above, line, undetected, control_line, below = (EXPORTS | ONE_GENE)[kind]

    def well(line, ct, **keys):
        ct = undetected if ct is None else f"{ct:.3f}"
        return line.format(ct=ct, comma=ct.replace(".", ","), call="Fail" if ct == "999" else "Pass", **keys)

    wells = [
        well(line, None if ct == 40 else ct + error, well=number, sample=sample, gene=gene)
        for number, ((sample, gene), ct) in enumerate(table.stack().items(), 1)
        for error in (-0.1, 0.1)
    ]
    return "\n".join([above.format(gene=table.columns[0]), *wells, well(control_line, control), below, ""])


def study(expression="x.txt", **keys):
    return load(expression, samples="s.csv", label="diagnosis", **keys)


def assert_values(dataset, expected=CT):
    pd.testing.assert_frame_equal(values_of(dataset), expected, check_like=True, check_dtype=False)


def wells(*lines, header="Well,Sample,Target,Cq,Amp Status"):
    """The value of ACTB in S1, and the findings."""
    rows = [f"{well},S1,ACTB,{line}" for well, line in enumerate(lines, 1)]
    Path("x.csv").write_text("\n".join([header, *rows, "90,S1,TP53,25", "91,S2,TP53,26"]))
    dataset, findings = read_new(Source("new", expression="x.csv"), Sought(GENES, GENES, Scale.CT))
    return values_of(dataset).loc["S1", "ACTB"], findings


@pytest.fixture(autouse=True, params=["as they come", "in chunks, as categories"])
def stored(request, monkeypatch):
    """A small table is also read as one of millions of rows is."""
    if request.param != "as they come":
        monkeypatch.setattr("genesift.data.read.long.blocks.CHUNK", 2)
        monkeypatch.setattr("genesift.data.read.long.stored_rows.CHUNK", 3)
        monkeypatch.setattr("genesift.data.read.long.stored_rows._FEW_ROWS", 0)


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_gives_its_wells_means(kind):
    Path("x.txt").write_text(export(kind))
    dataset, findings = study()
    assert_values(dataset)
    assert dataset.scale == "ct" and "well of controls" in said(findings, "set_aside").replace(
        "wells", "well"
    )
    assert not said(findings, "control_amplified") and not said(findings, "unmatched")
    assert_values(new_samples("x.txt", GENES, model_scale="ct"))


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_control_that_amplified_is_reported(kind):
    Path("x.txt").write_text(export(kind, control=33.3))
    dataset, findings = study()
    assert_values(dataset)
    assert "TP53 at cycle 33.3" in said(findings, "control_amplified")


@pytest.mark.parametrize("kind", ONE_GENE)
def test_a_file_for_each_gene_is_named_after_it(kind):
    for gene in GENES:
        Path(f"plates/{gene}.txt").write_text(export(kind, CT[[gene]]))
    assert_values(study("plates")[0])
    with pytest.raises(InputError, match="does not say which gene"):
        study("plates/ACTB.txt")


def test_rotor_genes_pages_name_their_genes():
    Path("x.txt").write_bytes(
        "".join(["© 60 °C\n", *(export("rotor-gene", CT[[g]]) for g in GENES)]).encode("cp1252")
    )
    assert_values(study()[0])


def test_wells_of_different_genes_are_not_taken_for_replicates():
    for name, genes in {"one": GENES[:2], "two": GENES[2:]}.items():
        Path(f"plates/{name}.txt").write_text(export("lightcycler 480", CT[genes]))
    with pytest.raises(InputError, match="no replicates"):
        study("plates")


def as_cell(text):
    return float(text) if text.replace(".", "").isdecimal() else text


def as_workbook(path, **worksheets):
    with pd.ExcelWriter(path) as book:
        for name, text in worksheets.items():
            rows = [list(map(as_cell, line.split(","))) for line in text.splitlines()]
            pd.DataFrame(rows).to_excel(book, sheet_name=name, header=False, index=False)


def test_plates_of_text_and_workbooks_are_pooled():
    Path("plates/1.csv").write_text(export("stepone", CT.iloc[:3]))
    Path("plates/2.txt").write_text(export("cfx", CT.iloc[3:6]))
    Path("plates/0 run information.csv").write_text("File Name,run\nLid Temp,105\n")
    as_workbook(
        "plates/3.xlsx",
        Curves="Well,Cycle,Target Name,Rn\n1,1,ACTB,0.6\n1,2,ACTB,0.7",
        Results=export("stepone", CT.iloc[6:]),
        Means="Sample Name,Target Name,Ct Mean\nS7,ACTB,11\nS7,TP53,11",
    )
    dataset, findings = study("plates")
    assert_values(dataset)
    assert "0 run information.csv" in said(findings, "files")
    assert dataset.sheet["file"].sort_index().tolist() == list("11122233")
    assert Path("plates/3.xlsx") in dataset_files(Source("study", expression="plates"))


def test_a_wide_worksheet_goes_before_a_later_one_of_wells():
    as_workbook("x.xlsx", Summary=(CT + 1).round(2).to_csv(), Wells=export("stepone"))
    assert_values(study("x.xlsx", scale="ct")[0], CT + 1)
    assert_values(study("x.xlsx", worksheet="Wells")[0])


def test_cards_that_all_have_one_name_go_by_their_files():
    for sample in SAMPLES:
        lines = (
            f"{i}\trun\tA{i}\tPassed\tSample01\t{g}\tTarget\t{CT.loc[sample, g]}"
            for i, g in enumerate(GENES, 1)
        )
        Path(f"plates/{sample}.txt").write_text("\r".join(lines))
    assert_values(study("plates")[0])


def test_one_patients_plates_of_different_genes_stay_one_sample():
    for name, genes in {"one": GENES[:2], "two": GENES[2:]}.items():
        Path(f"plates/{name}.txt").write_text(export("stepone", CT.loc[["S1"], genes]))
    assert_values(new_samples("plates", GENES, model_scale="ct"), CT.loc[["S1"]])


@pytest.mark.parametrize(
    ("lines", "value", "disagree"),
    [
        (["24.1", "24.2", "24.6"], 24.3, False),
        (["35", "37.4"], 36.2, True),
        (["24.1", "24.3", "31"], 24.2, True),
        (["24", "35"], np.nan, True),
        (["24.1", "24.3", "Undetermined"], 24.2, True),
        (["24.1", "24.3", "23,No Amp"], 24.2, True),
        (["N/A", "N/A"], 40, False),
        (["0", "0"], 40, False),
        (["", ""], 40, False),
    ],
)
def test_the_rule_for_replicates(lines, value, disagree):
    found, findings = wells(*lines)
    assert found == pytest.approx(value, nan_ok=True)
    assert ("ACTB in S1" in said(findings, "replicates")) == disagree


def test_wells_that_all_failed_leave_the_value_missing():
    assert np.isnan(wells("24,true", "Undetermined,true", header="Well,Sample,Target,Cq,Omit")[0])


def test_outside_an_export_n_a_stays_missing():
    assert np.isnan(wells("N/A", "N/A", header="row,sample,gene,ct")[0])


def test_a_word_among_the_cycles_is_named():
    with pytest.raises(InputError, match=r"'ACTB' in sample 'S1' is '24\.1x'"):
        wells("24.1x", "24")


def test_raw_cycles_cannot_be_called_logs():
    Path("x.txt").write_text(export("cfx"))
    with pytest.raises(InputError, match="raw cycles"):
        study(scale="log")


def tidy(values=CT / 3):
    table = values.rename_axis("sample").reset_index().melt("sample", var_name="gene")
    return table.merge(SHEET).sample(frac=1, random_state=0).reset_index(drop=True)


@pytest.mark.parametrize("form", ["csv", "r", "parquet", "xlsx", "frame", "indexed"])
def test_a_tidy_table_brings_its_labels(form):
    table = tidy()
    given = {"frame": table, "indexed": table.set_index(["sample", "gene"])}.get(form, f"x.{form}")
    if form == "r":
        table.to_csv(given, sep=" ", index_label=False)
    elif isinstance(given, str):
        getattr(table, {"xlsx": "to_excel"}.get(form, f"to_{form}"))(given)
    dataset, _ = load(given, label="diagnosis", scale="log")
    assert_values(dataset, CT / 3)
    assert dict(zip(dataset.samples, labels_of(dataset), strict=True)) == dict(SHEET.to_numpy())


def test_a_tidy_tables_rows_must_agree_on_the_label():
    table = tidy()
    table.loc[0, "diagnosis"] = "other"
    with pytest.raises(InputError, match="disagree on 'diagnosis'"):
        load(table, label="diagnosis", scale="log")


def test_visits_are_not_averaged_but_replicates_are():
    table = tidy()
    again = table.assign(value=table["value"] + 0.02)
    assert_values(study(pd.concat([table, again]), scale="log")[0], CT / 3 + 0.01)
    with pytest.raises(InputError, match="no replicates"):
        study(pd.concat([table, again.assign(value=table["value"].to_numpy()[::-1])]), scale="log")


def test_a_name_typed_in_two_ways_is_one_unless_a_sample_has_both():
    table = tidy()
    table.loc[0, ["sample", "gene"]] = table.loc[0, ["sample", "gene"]].str.lower()
    assert_values(study(table, scale="log")[0], CT / 3)
    flies = (CT / 3).rename(columns={"MYC": "actb"})
    assert_values(study(tidy(flies), scale="log")[0], flies)


def test_one_name_in_two_biological_sets_is_two_samples():
    table = tidy(CT).rename(columns={"value": "Cq"}).assign(Well=1)
    table["Biological Set Name"], table["sample"] = table["sample"], "liver"
    assert_values(new_samples(table, GENES, model_scale="ct"), CT.rename(index="liver {}".format))


def test_a_sample_on_two_plates_is_reported():
    Path("plates/1.csv").write_text(export("stepone", CT.iloc[:5]))
    Path("plates/2.csv").write_text(export("stepone", CT.iloc[4:]))
    assert "1 sample ('S5')" in said(study("plates")[1], "replicates")


def test_a_refusal_gives_the_true_reason():
    Path("run.eds").write_bytes(b"PK\x03\x04\xff")
    with pytest.raises(InputError, match="record of a run"):
        study("run.eds")
    tidy().drop(columns="diagnosis").set_axis(["Probe Nr", "Gen", "Wert"], axis=1).to_csv(
        "x.txt", index=False
    )
    with pytest.raises(InputError, match="name its columns `sample`, `gene` and `value`"):
        study()
    CT.rename(index={"S2": "a", "S4": "b", "S6": "c", "S8": "d"}).to_csv("x.txt")
    with pytest.raises(InputError, match=r"^Left out, as s\.csv does not list 4 samples"):
        study()


def test_wide_tables_with_the_names_of_long_ones_stay_wide():
    wide = (CT / 3).rename(columns={"MYC": "CP"})
    wide.assign(target=SHEET["diagnosis"].to_numpy()).rename_axis("sample").to_csv("x.csv")
    assert_values(load("x.csv", label="target", scale="log")[0], wide)
    wide.assign(Well=[f"A{row}" for row in range(8)]).rename_axis("sample").to_csv("x.csv")
    assert_values(new_samples("x.csv", GENES), wide)
    CT.rename(index={"S1": "CT"}).T.assign(position="chr1:5").rename_axis("gene").to_csv("x.csv")
    assert_values(new_samples("x.csv", GENES), CT.rename(index={"S1": "CT"}))


def test_a_file_of_genes_and_cycles_for_each_sample():
    for sample, own in CT.iterrows():
        lines = [f"{gene},{'Undetermined' if ct == 40 else ct}" for gene, ct in own.items()] * 2
        Path(f"plates/{sample}.csv").write_text("\n".join(["gene,Ct", *lines]))
    assert_values(study("plates")[0])


COUNTS = (2 ** (40 - CT) // 100 + 5).astype(int)


def write_rcc(code_class="Endogenous", end="</Code_Summary>"):
    for lane, sample in enumerate(SAMPLES):
        probes = [f"{code_class},{gene},NM_1,{count}" for gene, count in COUNTS.loc[sample].items()]
        Path(f"plates/run_{lane}.RCC").write_text(
            f"<Sample_Attributes>\nID,{sample}\n</Sample_Attributes>\n\n<Lane_Attributes>\nID,{lane}\n"
            "</Lane_Attributes>\n\n<Code_Summary>\nCodeClass,Name,Accession,Count\nPositive,POS_1,ERCC_1,900\n"
            + "\n".join([*probes[:: 1 if lane % 2 else -1], end])
        )


def test_rcc_files_join_by_their_names_or_by_the_ids_within():
    write_rcc()
    dataset, _ = study("plates")
    assert_values(dataset, COUNTS)
    assert dataset.scale == "counts"
    SHEET.assign(sample=[f"run_{lane}.RCC" for lane in range(8)]).to_csv("s.csv", index=False)
    assert_values(study("plates")[0], COUNTS.set_axis([f"run_{lane}" for lane in range(8)]))
    assert new_samples("plates/run_0.RCC", GENES, model_scale="counts").samples == ["run_0"]


@pytest.mark.parametrize(
    ("keys", "reason"), [({"code_class": "Endogenous1s"}, "PlexSet"), ({"end": ""}, "cut short")]
)
def test_rcc_files_that_cannot_be_read(keys, reason):
    write_rcc(**keys)
    with pytest.raises(InputError, match=reason):
        study("plates")


def test_the_rcc_collectors_table():
    rows = [
        ["File Attributes"],
        ["File name", "", "", *(f"run_{lane}" for lane in range(8))],
        ["Sample ID", "", "", *SAMPLES],
        [],
        ["Code Class", "Name", "Accession", *[25000] * 8],
        ["Negative", "NEG_A(0)", "ERCC_1", *[3] * 8],
        *(["Endogenous", gene, "NM_1", *COUNTS[gene]] for gene in GENES),
    ]
    pd.DataFrame(rows).to_excel("x.xlsx", header=False, index=False)
    assert_values(study("x.xlsx")[0], COUNTS)


ASSAYS = pd.DataFrame(
    {
        "Panel": ["A", "A", "B", "B"],
        "Assay": ["IL6", "TNF", "IL6", "FOS"],
        "OlinkID": ["OID1", "OID2", "OID3", "OID4"],
    }
)
NPX = (CT / 3 - 7).set_axis(ASSAYS["OlinkID"].tolist(), axis=1)


def test_olink_keeps_an_assay_on_two_panels_apart():
    with_control = pd.concat([NPX, NPX.iloc[:2].set_axis(["CONTROL_SAMPLE_AS 1"] * 2)])
    rows = [
        ["NPX data"],
        ["Panel", *ASSAYS["Panel"], "A", "B"],
        ["Assay", *ASSAYS["Assay"], "QC Warning", "QC Warning"],
        ["OlinkID", *ASSAYS["OlinkID"]],
        [],
        *(
            [name, *own, "Pass", "Warning" if name == "S3" else "Pass"]
            for name, own in with_control.iterrows()
        ),
        [],
        ["LOD", 1, 1, 1, 1],
    ]
    pd.DataFrame(rows).to_csv("wide.csv", header=False, index=False)
    long = (
        with_control.rename_axis("SampleID")
        .reset_index()
        .melt("SampleID", var_name="OlinkID", value_name="NPX")
    )
    long = long.merge(ASSAYS).assign(
        Count=100, QC_Warning=lambda own: np.where(own.SampleID == "S3", "WARN", "PASS")
    )
    long.to_csv("long.csv", sep=";", index=False)
    pd.DataFrame(rows).iloc[:, ::-1].to_csv("turned.csv", header=False, index=False)
    for name in ("wide.csv", "turned.csv", "long.csv"):
        dataset, findings = study(name)
        assert_values(dataset, NPX)
        assert dict(zip(dataset.genes, dataset.symbols, strict=True)) == dict(
            ASSAYS[["OlinkID", "Assay"]].to_numpy()
        )
        assert (
            dataset.scale == "log" and "'S3'" in said(findings, "quality") and not said(findings, "unmatched")
        )
    assert sorted(study(long.drop(columns="OlinkID").assign(UniProt="P1"))[0].genes) == [
        "FOS",
        "IL6",
        "IL6#2",
        "TNF",
    ]
