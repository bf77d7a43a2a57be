"""What real tools export is read rightly, and every cure that a message gives leads there."""

import bz2
import gzip
import io
import re
import tempfile
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

import evalkit as ek
from evalkit import reading
from evalkit._support.numbers import readings

from .test_reading import (
    CLEAN,
    EXPECTED,
    LABELS_ONLY,
    ROWS,
    column,
    edit_sheet,
    read,
    upload,
    workbook,
)

LINES = CLEAN.splitlines()
R_TABLE = '"churned" "p"\n"1" "yes" 0.9\n"2" "no" 0.125\n"7" "no" 0.3\n"8" "yes" 0.75\n'

UNAMBIGUOUS = {
    "Excel's Unicode Text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "cp1252 in an unused column": CLEAN.replace("a,", "é,").replace("id", "né").encode("cp1252"),
    "write.table": R_TABLE,
    "write.table with commas": R_TABLE.replace(" ", ","),
    "write.table with no quotes": "churned\tp\n1\tyes\t.9\n2\tno\t.125\n3\tno\t.3\n4\tyes\t.75\n",
    "a figure above": "AUC,0.83\nchurned,p\n" + "\n".join(line[2:] for line in LINES[1:]),
    "figures above": "AUC,0.83\nBrier,0.1\nchurned,p\n" + "\n".join(r[2:] for r in LINES[1:]),
    "SQL Server's footer": CLEAN + "\n(4 rows affected)\n\nCompletion time: 2025-03-01T10:00\n",
    "sqlcmd's rule": CLEAN.replace("p\n", "p\n--,-------,-\n") + "\n(4 rows affected)\n",
    "psql": CLEAN.replace(",", " | ").replace("p\n", "p\n---+-------+---\n") + "(4 rows)\n",
    "a note beside a row": workbook(data=[*ROWS[:2], [*ROWS[2], None, "check"], *ROWS[3:]]),
    "a note that touches": workbook(data=[*ROWS[:2], [*ROWS[2], "check"], *ROWS[3:]]),
    "notes past the end": workbook(
        data=[[*row, None, "note"] for row in [*ROWS, [None] * 3, [None] * 3]]
    ),
    "the same, saved as CSV": CLEAN.replace("\n", ",,\n") + ",,,,note\n",
    "P beside p": CLEAN.replace("id", "P"),
    "average as a rating": CLEAN.replace("d,yes", "average,yes"),
    "Weka's quotes": CLEAN.replace("b,no", "b,'no'"),
}


@pytest.mark.parametrize("case", UNAMBIGUOUS)
def test_an_unambiguous_file_is_read(case):
    assert read(UNAMBIGUOUS[case]) == EXPECTED
    assert {"churned", "p"} <= set(reading.column_names(upload(UNAMBIGUOUS[case])))


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
def test_savetxt(delimiter):
    file, header = io.BytesIO(), f"churned{delimiter}p"
    np.savetxt(file, [[1, 0.75], [0, 0.125]], delimiter=delimiter, header=header)
    assert read(file.getvalue()) == {"y_true": [1, 0], "y_score": [0.75, 0.125]}


def test_names_that_differ_in_case_are_two_columns():
    assert read("P,p\n1,0.5\n", y_true="P") == {"y_true": [1], "y_score": [0.5]}


@pytest.mark.parametrize("text", ["id,churned,p\n1,1,0,9\n2,0,0,3\n", "churned,p\n1,0,9\n2,0,3\n"])
def test_split_decimals_are_not_taken_for_row_names(text):
    assert "Row 2 has" in read(text)


@pytest.mark.parametrize("above", ["no,0.1\nno,0.2\n", "no,0.1\n"])
def test_a_header_sorted_between_two_classes(above):
    assert "above the header" in read(above + "churned,p\nyes,0.9\nyes,0.8\n")
    assert read("churned,p\n" + above + "yes,0.9\n")["y_true"][0] == "no"


@pytest.mark.parametrize("mode", ["w+b", "w+"])
@pytest.mark.parametrize(
    "kind", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile, tempfile.TemporaryFile]
)
def test_temporary_files(kind, mode):
    with kind(mode=mode) as file:
        file.write(CLEAN.encode() if "b" in mode else CLEAN)
        assert ek.read_predictions(file, y_true="churned", y_score="p").to_dict("list") == EXPECTED


def test_formulas_that_pandas_wrote_never_ran():
    file, frame = io.BytesIO(), pd.DataFrame({"churned": [1, 0], "p": ["=9/10", "=0*5"]})
    frame.to_excel(file, index=False, engine="xlsxwriter")
    assert re.search("row 2.*formula with no value.*recalculate", read(file.getvalue()))


def formulas(values):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        tab = book.add_worksheet()
        tab.write_row(0, 0, ["churned", "p", "unused"])
        for row, value in enumerate(values, 1):
            tab.write_row(row, 0, [1, None, "=1+1"])
            tab.write_formula(row, 1, f"={value}", None, value)
    return file.getvalue()


def test_a_zero_is_believed_once_the_workbook_is_calculated():
    assert read(formulas([0.5, 0.25]))["y_score"] == [0.5, 0.25]
    assert "row 3" in read(written := formulas([0.5, 0]))
    saved = edit_sheet(written, (b' fullCalcOnLoad="1"', b""), part_name="workbook.xml")
    assert read(saved)["y_score"] == [0.5, 0]


def test_rows_of_formulas_with_no_values_do_not_vanish():
    book = workbook(data=[*ROWS[:4], ["d", "yes", "=3/4"], ["=A2", "=B2", "=C2"]])
    book = edit_sheet(book, (rb"3/4</f><v ?(/>|></v>)", b"3/4</f><v>0.75</v>"))
    assert re.search("row 6.*formula", read(book))


@pytest.mark.parametrize("gap", ["NA", "nan", "NULL", "N/A", "None", "?", ".", r"\N", "<NA>"])
@pytest.mark.parametrize(("no", "yes"), [("0", "1"), ("0.0", "1.0"), ("FALSE", "TRUE")])
def test_among_numbers_a_word_for_nothing_is_a_gap(gap, no, yes):
    text = f"churned,guess\n{no},{no}\n{yes},{yes}\n{gap},{gap}\n"
    assert f"row 4, column 'churned' holds {gap!r}" in read(text, **LABELS_ONLY)


def test_quotes_do_not_make_a_second_class():
    table = read("churned,guess\n'on time',on time\nlate,late\n", **LABELS_ONLY)
    assert table["y_true"] == table["y_pred"] == ["on time", "late"]


@pytest.mark.parametrize("rows", ["yes,1\nno,0", "yes,Y\nno,N", "yes,N\nno,N", "1,1:1\n0,2:0"])
def test_two_codings(rows):
    assert "none in common" in read(f"churned,guess\n{rows}\n", **LABELS_ONLY)


def test_a_model_that_is_always_wrong_is_not_another_coding():
    assert read("churned,guess\nyes,no\nyes,no\n", **LABELS_ONLY)["y_pred"] == ["no", "no"]


@pytest.mark.parametrize("cells", [["0,5", "1.234"], ["1.234", "0,5"], ["0.5", "1,234"]])
def test_two_decimal_marks(cells):
    assert "Write every score with one mark" in read(column(cells))
    assert sorted(read(column(cell.replace(".", ",") for cell in cells))["y_score"]) == [0.5, 1.234]


def test_one_score_can_show_that_thousands_are_grouped():
    assert read(column(["1.234", "2.000,5"]))["y_score"] == [1234, 2000.5]


def test_a_percentage_with_an_exponent():
    assert read(column(["1e-05%", "57.3%"]))["y_score"] == [1e-7, 0.573]


def zipped(text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.csv", text)
    return file.getvalue()


FRAME = pd.read_csv(io.StringIO(CLEAN))
OTHER_KINDS = {
    "gzip": gzip.compress(CLEAN.encode()),
    "compressed": bz2.compress(CLEAN.encode()),
    "zip archive": zipped(CLEAN),
    "HTML": FRAME.to_html(),
}


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_another_kind_of_file_is_named(kind):
    message = read(OTHER_KINDS[kind])
    assert kind in message
    assert not re.search("encoding|quotes", message)


def test_gaps_are_counted_and_many_are_not_to_be_deleted():
    message = read(column(["0,5", ""] * 100))
    assert "100 of 200 rows are at fault (3, 5, 7, 9, 11, ...)" in message
    assert "delete" not in message
    assert "Or delete" in read(column(["0,5"] * 200 + [""]))


SCORECARD = "churned,p\n" + "".join(f"{600 + i},{i % 2}\n" for i in range(20))
CURES = {
    "swapped": (CLEAN, {"y_true": "p", "y_score": "churned"}, EXPECTED),
    "swapped whole numbers": (
        SCORECARD,
        {},
        {"y_true": [0, 1] * 10, "y_score": [*range(600, 620)]},
    ),
    "swapped words": (
        "churned,p\n2,no\n5,no\n9,yes\n",
        {},
        {"y_true": ["no", "no", "yes"], "y_score": [2, 5, 9]},
    ),
    "accented label": (
        "churned,p\nété,1\nnon,0\n".encode("cp1252"),
        {},
        {"y_true": ["été", "non"], "y_score": [1, 0]},
    ),
    "accented name": (CLEAN.replace("ch", "é").encode("cp1252"), {"y_true": "éurned"}, EXPECTED),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-le"), {}, EXPECTED),
    "thousands": (column(["0,5", "1.234"]), {}, {"y_true": [1, 1], "y_score": [0.5, 1234]}),
    "wrong mark": (CLEAN, {"decimal": ","}, EXPECTED),
}


@pytest.mark.parametrize("case", CURES)
def test_the_arguments_that_a_message_gives_are_right(case):
    content, options, expected = CURES[case]
    cure = dict(re.findall(r"(\w+)='([^']+)'", read(content, **options)))
    assert read(content, **options | cure) == expected


@pytest.mark.parametrize("case", CURES)
def test_a_form_gets_the_message_without_python(case):
    content, options, _ = CURES[case]
    with pytest.raises(reading.ReadError) as caught:
        ek.read_predictions(upload(content), **{"y_true": "churned", "y_score": "p"} | options)
    assert "=" not in caught.value.plain
    assert f"{caught.value.argument}=" in str(caught.value)


@pytest.mark.parametrize(
    "row", ["Subtotal,1,1.1", "Sub-total north,1,1.1", "north Total,1,1.1", "TOTAL:,1,1.1"]
)
@pytest.mark.parametrize("n_above", [2, reading.table.BATCH])
def test_a_summary_is_refused_wherever_it_stands(row, n_above):
    rows = ["site,churned,p", *["north,1,0.9", "north,0,0.2"] * (n_above // 2), row, "south,0,0.3"]
    assert f"Row {n_above + 2} looks like a summary" in read("\n".join(rows))


@pytest.mark.parametrize("last", ["Average,0.5", "Total,1.1"])
def test_a_summary_is_no_class(last):
    assert "Row 4 looks like a summary" in read(f"churned,p\nyes,0.9\nno,0.2\n{last}\n")


@pytest.mark.parametrize(
    "rows", ["total,yes,0.9\nb,no,0.2", "sum,1,0.9\nsum,0,0.2", "a,1,0.9\nColgate Total,0,0.2"]
)
def test_a_case_may_be_called_total(rows):
    assert read(f"id,churned,p\n{rows}\n")["y_score"] == [0.9, 0.2]


@pytest.mark.parametrize(
    ("rows", "number"), [("discrete\tdiscrete\nclass\tmeta", 2), ("d\td\nclass\tmeta", 3)]
)
def test_rows_of_types_are_no_cases(rows, number):
    text = f"churned\tguess\n{rows}\nyes\tno\nno\tno\n"
    assert f"Row {number} gives the columns' types" in read(text, **LABELS_ONLY)


def test_a_class_may_be_called_text():
    table = read("churned,guess\ntext,text\nimage,text\ntext,image\n", **LABELS_ONLY)
    assert table["y_true"] == ["text", "image", "text"]


@pytest.mark.parametrize(
    "labels", ["yes no NULL", "yes no NA", "Y N ?", "cat dog NULL", "cat dog nan"]
)
def test_a_gap_among_words_is_no_class(labels):
    text = "churned,p\n" + "".join(f"{label},0.5\n" for label in labels.split())
    assert f"row 4, column 'churned' holds {labels.split()[-1]!r}" in read(text)


def test_a_header_too_far_down_is_told_the_limit():
    assert "below the first 100 rows" in read("note,by Ann\n" * 100 + CLEAN)


def kept(cells, score="0,5", **options):
    text = "churned;p;amount\n" + "".join(f"1;{score};{cell}\n" for cell in cells)
    table = read(text, keep="amount", **options)
    return table if isinstance(table, str) else table["amount"]


@pytest.mark.parametrize(
    ("cells", "score", "expected"),
    [
        (["1.200", "950"], "0,5", [1200.0, 950.0]),
        (["1.200", "1200", "12,5"], "1", [1200.0, 1200.0, 12.5]),
        (["1.200", "950"], "0.5", [1.2, 950.0]),
        (["1,200", "-3.5"], "0.5", [1200.0, -3.5]),
        (["1.200", ""], "0,5", [1200.0, np.nan]),
        (["$1,200", "-$3.50"], "0.5", [1200.0, -3.5]),
        (["$5", "€6"], "0.5", ["$5", "€6"]),
        (["caf\xe9", "cafe\u0301"], "0.5", ["caf\xe9"] * 2),
        (["1.1", "1.10"], "0.5", ["1.1", "1.10"]),
        (["01.5", "2.5"], "0.5", ["01.5", "2.5"]),
        (['"New\nYork"', "Rome"], "0.5", ["New York", "Rome"]),
        (["12", ""], "0.5", ["12", ""]),
        (["1" * 20, "2"], "0.5", ["1" * 20, "2"]),
        (["1.2.2025", "2.5"], "0,5", ["1.2.2025", "2.5"]),
    ],
)
def test_a_kept_amount_is_read_with_the_files_decimal_mark(cells, score, expected):
    assert repr(kept(cells, score)) == repr(expected)


def test_a_kept_amount_in_doubt_is_asked_about():
    assert "'1.200' can be read two ways" in kept(["1.200"], score="1")
    assert kept(["1.200"], score="1", decimal=",") == [1200]


def test_a_gap_in_a_kept_column_can_be_refused():
    assert "row 3, column 'amount' is empty" in kept(["a", ""], complete=True)


@pytest.mark.parametrize(
    ("text", "argument"),
    [
        (CLEAN.replace("0.3", "x"), "y_score"),
        (CLEAN.replace("b,no", "b,"), "y_true"),
        (CLEAN.replace("b,no", "b,0.5"), "y_true"),
        (CLEAN.replace("b,no", ",no"), "keep['ID']"),
        (CLEAN.replace("id", "name"), "keep['ID']"),
        (CLEAN.replace("b,no", "no"), "path"),
        (CLEAN.replace("0.3", '"0,3"'), "decimal"),
    ],
)
def test_an_error_names_the_argument_to_change(text, argument):
    with pytest.raises(reading.ReadError) as caught:
        ek.read_predictions(upload(text), y_true="churned", y_score="p", keep="ID", complete=True)
    assert caught.value.argument == argument


@pytest.mark.parametrize(
    "cell",
    ["1", "-2.5", " .5", "5.", "+1E-3", "7%", "7 %", "1e2%", "1_0", "- 1", "1 000", "%", "5%1"],
)
def test_a_score_is_what_the_one_parser_makes_of_it(cell):
    found = read(column([cell]), decimal=".")
    expected = readings(cell).get(".")
    assert ("row 2" in found) if expected is None else found["y_score"] == [expected]


KEPT = [
    ["churned", "p", "Customer", "month", "site", "new"],
    [1, 0.9, "007", 10, "aB", True],
    [0, 0.2, "7", 2, "Ab", False],
    [0, 0.1, "007", 2, "NA", False],
    [1, 0.6, "12", 11, "", True],
]


@pytest.mark.parametrize(
    "content", [workbook(data=KEPT), "\n".join(",".join(map(str, row)) for row in KEPT)]
)
def test_kept_columns(content):
    table = read(content, keep=["customer", "month", "site", "new", "churned"])
    assert repr(list(table.values())[2:]) == repr(
        [[row[i] for row in KEPT[1:]] for i in (2, 3, 4, 5, 0)]
    )
    assert list(read(content, keep="site")) == ["y_true", "y_score", "site"]
    assert re.search("'town' fits none.*keep=", read(content, keep=["town"]))
    assert "the result uses" in read(content, keep=["y_true"])


def test_the_table_names_its_source():
    table = ek.read_predictions(upload(CLEAN), y_true="CHURNED", y_score="p")
    assert table.attrs["source"] == {"file": "upload.csv", "y_true": "churned", "y_score": "p"}


def test_sheet_names():
    assert reading.sheet_names(upload(workbook(a=ROWS, b=ROWS))) == ["a", "b"]
    assert reading.sheet_names(upload(CLEAN)) == []


def peak_bytes(content):
    tracemalloc.start()
    try:
        table = ek.read_predictions(io.BytesIO(content), y_true="churned", y_score="p")
        return len(table), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_blank_line_costs_no_memory():
    content = b"churned,p\n1,0.5\n\n" + b"1,0.9375\n0,0.1875\n" * 20_000
    rows, peak = peak_bytes(content)
    assert rows == 40_001
    assert peak < 10 * len(content)


def test_a_sparse_sheet_costs_what_its_cells_cost():
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(data=ROWS))), io.BytesIO()
    book.active["XFD2000"] = " "
    book.save(file)
    rows, peak = peak_bytes(file.getvalue())
    assert rows == 4
    assert peak < 5e6
