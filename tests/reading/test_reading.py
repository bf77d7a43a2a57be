"""Files as people save them give the clean file's result, or a message that names the cause."""

import io
import re
import zipfile
from unittest import mock

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evalkit as ek
from evalkit import reading

CLEAN = "id,churned,p\na,yes,0.9\nb,no,0.125\nc,no,0.3\nd,yes,0.75\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [["id", "churned", "p"], ["a", "yes", 0.9], ["b", "no", 0.125], ["c", "no", 0.3]]
ROWS += [["d", "yes", 0.75]]
EXPECTED = {"y_true": ["yes", "no", "no", "yes"], "y_score": [0.9, 0.125, 0.3, 0.75]}
LABELS_ONLY = {"y_score": None, "y_pred": "guess"}


def upload(content):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = "upload.csv"
    return file


def workbook(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def edit_sheet(content, *edits, part_name="sheet1.xml"):
    """Change the first sheet's XML, to get what openpyxl does not write."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for pattern, replacement in edits if name.endswith(part_name) else ():
                part, count = re.subn(pattern, replacement, part)
                assert count
            new.writestr(name, part)
    return file.getvalue()


def read(content, **options):
    """The table, or the message."""
    options = {"y_true": "churned", "y_score": "p"} | options
    try:
        return ek.read_predictions(upload(content), **options).to_dict("list")
    except ValueError as error:
        return str(error)


def column(cells, sep=";"):
    return f"churned{sep}p\n" + "".join(f"1{sep}{cell}\n" for cell in cells)


SAME = {
    "clean": CLEAN,
    "byte-order mark": '\ufeff"churned",p\nyes,0.9\nno,0.125\nno,0.3\nyes,0.75\n',
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": re.sub(r"0\.(\d+)", r'"0,\1"', CLEAN),
    "percent": "churned,p\nyes,90%\nno,12.5%\nno,30 %\nyes,75%\n",
    "European percent": "churned;p\nyes;90\xa0%\nno;12,5\xa0%\nno;30\xa0%\nyes;75\xa0%\n",
    "exponents": CLEAN.replace("0.125", "1.25E-01"),
    "title": "Churn, March\n\n" + CLEAN,
    "title on two lines": '"Churn\nMarch",,\n' + CLEAN,
    "title with commas": "Churn, March\nAnn, sales\n" + EUROPEAN,
    "export details": "Exported by,Ann\nRows,4\n\n" + CLEAN,
    "separator line": "sep=;\n" + EUROPEAN,
    "empty rows": CLEAN.replace("b,", "\n,,\n  \nb,") + ",,\n\n",
    "header case and spaces": CLEAN.replace("churned,p", " CHURNED\xa0,P "),
    "label case and spaces": CLEAN.replace("b,no", "b, no "),
    "space after separators": CLEAN.replace(",", ", "),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "awkward text": CLEAN.replace("b,", '"b, ""Jr""\nParis",').replace("c,", '5" disk,'),
    "a very long cell": CLEAN.replace("b,", "b" * 200_000 + ","),
    "last cell on two lines": "churned,p,note\nyes,.9,\nno,.125,\nno,.3,\n" + 'yes,.75,"a\nb"',
    "spare separators": CLEAN.replace("\n", ",\n"),
    "spare separator in the header": CLEAN.replace("p\n", "p,\n"),
    "spare separators in the rows": re.sub(r"(\d)\n", r"\1,\n", CLEAN),
    "unnamed index": CLEAN.removeprefix("id"),
    "workbook": workbook(data=ROWS),
    "workbook with a title": workbook(data=[["Churn"], [], *ROWS[:3], [], *ROWS[3:]]),
    "offset table": workbook(data=[[], *([None, *row] for row in ROWS)]),
    "notes first": workbook(notes=[["Read me"]], data=ROWS),
    "notes last": workbook(data=ROWS, notes=[["Read me"]]),
    "hidden copy": workbook(data=ROWS, old=ROWS[:2], hidden=["old"]),
    "numbers as text": workbook(data=[line.split(";") for line in EUROPEAN.splitlines()]),
    "understated size": edit_sheet(workbook(data=ROWS), (b'ref="A1:C5"', b'ref="A1:B2"')),
    "saved formulas, filled down": edit_sheet(
        workbook(data=[*ROWS[:4], ["d", "yes", "=3/4"], [None, None, '=""']]),
        (rb"3/4</f><v ?(/>|></v>)", b"3/4</f><v>0.75</v>"),
        (rb'<c r="C6"', b'<c r="C6" t="str"'),
    ),
}


@pytest.mark.parametrize("case", SAME)
def test_gives_the_clean_result(case):
    assert read(SAME[case]) == EXPECTED


@pytest.mark.parametrize("case", SAME)
def test_column_names_can_be_passed_back(case):
    file = upload(SAME[case])
    y_true, y_score = (name for name in reading.column_names(file) if name not in ("id", "note"))
    assert ek.read_predictions(file, y_true=y_true, y_score=y_score).to_dict("list") == EXPECTED


def test_column_names_takes_the_same_options():
    text = upload("é:b\n1:2".encode("cp1252"))
    assert reading.column_names(text, sep=":", encoding="cp1252") == ["é", "b"]
    book = upload(workbook(one=ROWS, two=[["x", "y"], [1, 2]]))
    assert reading.column_names(book, sheet="two") == ["x", "y"]


REFUSED = {
    "empty file": ("", "file is empty"),
    "empty sheet": (workbook(data=[]), "file is empty"),
    "header only": ("churned,p\n", "no data below the header in row 1"),
    "missing column": (CLEAN.replace(",p", ",q"), r"'p' fits none.*'id', 'churned', 'q'"),
    "missing column under a title": ("March\n" + CLEAN.replace(",p", ",q"), "row 2.*'q'"),
    "missing column behind notes": (
        workbook(notes=[["Read me"]], data=[["churned", "q"], [1, 2]]),
        r"'p' fits none.*'churned', 'q'",
    ),
    "column twice": (CLEAN.replace("id", "p"), "'p' fits 2"),
    "empty score": (CLEAN.replace("0.3", ""), "row 4, column 'p' is empty"),
    "row numbers count blanks": ("March\n\n" + CLEAN.replace("0.3", "?"), "row 6, column 'p'"),
    "empty label": (CLEAN.replace("b,no", "b, "), "row 3, column 'churned' is empty"),
    "error as a label": (CLEAN.replace("b,no", "b,#N/A"), "row 3, column 'churned' holds '#N/A'"),
    "score as a label": ("churned,p\n0.9,1\n0.2,0\n", "'0.9'.*y_score="),
    "booleans as scores": (column(["TRUE", "FALSE"]), "row 2, column 'p' holds 'TRUE'"),
    "last score on two lines": (column(["1", '"a\nb"']), "row 3, column 'p' holds 'a b'"),
    "negative in brackets": (column(["1", "(2.25)"]), r"row 3, column 'p' holds '\(2.25\)'"),
    "short row": (CLEAN.replace("b,no", "no"), "Row 3 has 2 cells, but the header has 3"),
    "long row": (CLEAN.replace("b,", "b, Jr,"), "Row 3 has 4 cells"),
    "unquoted decimal commas": (CLEAN.replace(".", ","), "Row 2 has 4 cells"),
    "short European row": (EUROPEAN.replace("b;no", "no"), "Row 3 has 2 cells"),
    "open quote": (CLEAN.replace("b,", '"b,'), "quotes from line 3"),
    "stray quote": (CLEAN.replace("b,", '"b,').replace("c,", '"c",'), "quotes from line 3"),
    "totals": ("id,churned,p\na,1,0.5\nb,1,0.25\nTotal,2,0.75\n", "Row 4 looks like a summary"),
    "totals in a sheet": (workbook(data=[*ROWS, [None, "Total", 2]]), "Row 6 looks like a summary"),
    "two files joined": (CLEAN + "\ufeff" + CLEAN, "Row 6 repeats the header"),
    "data above the header": ("z,no,0.5\n" + CLEAN, "Row 1, above the header"),
    "units row": (CLEAN.replace("p\n", "p\n,,%\n"), "row 2, column 'churned' is empty"),
    "some percent": (CLEAN.replace("0.3", "30%"), "row 4.*% sign"),
    "two decimal marks": (column(["0,5", "0.25"]), "row 3.*'0.25'.*one mark"),
    "comma in doubt": (column(["1,234", "5"]), "'1,234' can be read two ways"),
    "point in doubt": (column(["1.234", "5"]), "'1.234' can be read two ways"),
    "doubt far down": (column(["5"] * 200 + ["1.000", "5"]), "'1.000' can be read two ways"),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-le"), "NUL.*encoding="),
    "old Excel": (b"\xd0\xcf\x11\xe0" + bytes(600), "not a readable workbook"),
    "cut workbook": (workbook(data=ROWS)[:900], "not a readable workbook"),
    "two tables": (workbook(train=ROWS, test=ROWS), r"one of \['train', 'test'\].*sheet="),
    "error cell": (workbook(data=[*ROWS, ["e", "#N/A", 0.5]]), "row 6, column 'churned'"),
    "formulas never run": (workbook(data=[*ROWS, ["=A2", "=B2", "=C2"]]), "row 6.*formulas"),
    "IDs as labels": ("churned,p\n" + "".join(f"{i},1\n" for i in range(2001)), "'churned'.*IDs"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusal_names_the_cause(case):
    content, message = REFUSED[case]
    assert re.search(message, read(content))


@pytest.mark.parametrize(
    "cell", ["NaN", "inf", "1e999", "n/a", "#DIV/0!", "about 1", "1_0", "1.2.3"]
)
def test_a_score_must_be_a_finite_number(cell):
    assert f"row 4, column 'p' holds {cell!r}" in read(CLEAN.replace("0.3", cell))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"y_score": None}, "y_score= or y_pred="),
        ({"y_score": "Churned"}, "a different one"),
        ({"y_true": None, "y_pred": "id"}, "y_true="),
        ({"sep": "tab"}, "separator is 'tab'"),
        ({"sep": ";"}, "check sep="),
        ({"decimal": "comma"}, "decimal is 'comma'"),
        ({"decimal": ","}, "decimal="),
        ({"encoding": "ansi-ish"}, "encoding="),
        ({"sheet": "data"}, "Leave out sheet="),
    ],
)
def test_bad_options_are_named(options, message):
    assert message in read(CLEAN, **options)


def test_options_settle_what_is_open():
    assert read(CLEAN.encode("utf-16"), encoding="utf-16") == EXPECTED
    assert read(CLEAN.replace(",", "  "), sep=" ") == EXPECTED
    assert read(column(["1,234"]), decimal=",")["y_score"] == [1.234]
    assert read(column(["1,234"]), decimal=".")["y_score"] == [1234]
    book = workbook(train=ROWS[:2], test=ROWS)
    assert read(book, sheet="test") == read(book, sheet=1) == EXPECTED
    assert "one of ['train', 'test']" in read(book, sheet="tset")


@pytest.mark.parametrize(
    "cells",
    [["1,234.5", "-2"], ["1.234,5", "-2"], ["1\u202f234,5", "\N{MINUS SIGN}2"], ["1234.5", "-2."]],
)
def test_thousands_and_signs(cells):
    assert read(column(cells))["y_score"] == [1234.5, -2]


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_numbers_in_a_sheet_are_never_in_doubt(decimal):
    book = workbook(data=[["churned", "p"], [1, 1.234], [0, 5]])
    assert read(book, decimal=decimal) == {"y_true": [1, 0], "y_score": [1.234, 5]}


def test_a_number_in_a_sheet_is_not_taken_for_thousands():
    book = workbook(data=[["churned", "p"], [1, "0,5"], [0, 1.234]])
    assert "one mark" in read(book)
    assert read(book, decimal=",")["y_score"] == [0.5, 1.234]


@pytest.mark.parametrize(
    ("written", "labels"),
    [
        (["1", " 0", "1.0", "0,000", "1.000000e+00"], [1, 0, 1, 0, 1]),
        (["-1", "1", "+1"], [-1, 1, 1]),
        (["TRUE", "false", " True"], [True, False, True]),
        (["TRUE", "0", "1"], [1, 0, 1]),
        (["NA", "None", "null", "nan", "N/A"], ["NA", "None", "null", "nan", "N/A"]),
        (["007", "7"], ["007", "7"]),
        (["yes ", "YES", "yes", "No"], ["yes", "yes", "yes", "No"]),
        (["yes", "Yes"], ["yes", "yes"]),
        (["Yes", "yes"], ["Yes", "Yes"]),
        (["caf\xe9  noir", "cafe\u0301 noir"], ["caf\xe9 noir"] * 2),
        (["average", "good", "average"], ["average", "good", "average"]),
        (["churned", "stayed"], ["churned", "stayed"]),
    ],
)
def test_labels(written, labels):
    found = read("churned;p\n" + "".join(f"{cell};0,5\n" for cell in written))["y_true"]
    assert repr(found) == repr(labels)  # True equals 1, so compare them as written


def test_predictions_share_the_true_labels_spelling():
    text = "guess,churned\nYES,yes\nno,yes\nNo,no\n"
    expected = {"y_true": ["yes", "yes", "no"], "y_pred": ["yes", "no", "no"]}
    assert read(text, **LABELS_ONLY) == expected
    assert "Row 5 repeats the header" in read(text + text, **LABELS_ONLY)
    assert "Row 1, above the header" in read("no,no\n" + text, **LABELS_ONLY)


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (False, True)])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_saved_table_goes_straight_into_the_counts(tmp_path, suffix, no, yes):
    frame = pd.DataFrame({"y": [yes, no, yes], "p": [0.9, 0.6, 0.3], "guess": [yes, yes, no]})
    path = tmp_path / f"saved.{suffix}"
    (frame.to_csv if suffix == "csv" else frame.to_excel)(path)
    table = ek.read_predictions(str(path), y_true="y", y_score="p", y_pred="guess")
    pd.testing.assert_frame_equal(table, frame.set_axis(["y_true", "y_score", "y_pred"], axis=1))
    assert ek.threshold_sweep(table["y_true"], table["y_score"]).roc_auc() == 0.5
    assert ek.confusion_matrix(table["y_true"], table["y_pred"]).counts.tolist() == [[0, 1], [1, 1]]


@pytest.mark.parametrize("path", ["scheme://nowhere/a.csv", b"a.csv", None])
def test_path_is_local(path):
    with pytest.raises(ValueError, match="path must be a local path"):
        ek.read_predictions(path, y_true="churned", y_score="p")


def test_size_limit(monkeypatch):
    monkeypatch.setattr(reading.files, "MAX_MB", 0.05)
    assert "over 0.05 MB" in read(CLEAN * 1000)
    packed = workbook(data=[*ROWS, ["a" * 30_000, "b" * 30_000]])
    assert len(packed) < 50_000
    assert "over 0.05 MB" in read(packed)


@pytest.mark.parametrize(
    "options", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}, {"quoting": 1}, {"quoting": 2}]
)
def test_scores_of_any_size_survive_the_round_trip(options):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=500) * 10.0 ** rng.integers(-8, 8, 500)
    frame = pd.DataFrame({"name": 'Lee, "Al"', "churned": rng.integers(0, 2, 500), "p": scores})
    text = frame.to_csv(**options)
    assert read(text)["y_score"] == scores.tolist()


ODD = ["", " ", "1", "-0", "0,5", "1.234", "1,234", "5%", "1e3", "1e", "1e 3", "inf", "nan", "TRUE"]
ODD += ['"', '""', '"a"b', 'a"b', '"a,b"', '"a\nb"', ' "a"', '"1"', "\n", "\t1", "\ufeff1", "Total"]
ODD += ["p", "churned", "guess", "#N/A", "9" * 20, "0x1", "+.5", "1.", "1\x0c", "Yes "]
ODD += ["0" * 20 + "1", "1e0000000001", str(-(2**63))]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    sep=st.sampled_from(",;\t"),
    score=st.sampled_from(["0.5", "0,5", "7", "1.234"]),
    edits=st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 3), st.sampled_from(ODD)), max_size=3
    ),
    options=st.sampled_from([{}, {"decimal": ","}, {"decimal": "."}, LABELS_ONLY]),
)
def test_a_damaged_file_is_refused_or_keeps_every_row(sep, score, edits, options):
    rows = [["a", "yes", score, "no"] for _ in range(6)]
    for row, position, cell in edits:
        rows[row][position] = cell
    text = "\n".join(map(sep.join, [["id", "churned", "p", "guess"], *rows]))
    with mock.patch.object(reading.header, "TOP_ROWS", 3):  # damage also lies below the top rows
        result = read(text, **options)
    assert isinstance(result, str) or len(result["y_true"]) == 6 or text.count('"') > 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("late", ["oops", "True"])
def test_a_bad_score_past_the_first_batch_gives_its_row(late):
    rows = "1,0.5\n0,0.25\n" * 1000
    file = io.BytesIO(f"y,p\n{rows}new,{late}\n0,0.5\n".encode())
    with pytest.raises(ValueError, match=f"row 2002, column 'p' holds '{late}'"):
        ek.read_predictions(file, y_true="y", y_score="p")


@pytest.mark.parametrize(
    ("late", "message"), [("0,oops", "row 2004, column 'p'"), ("0", "Row 2004 has 1 cell")]
)
def test_rows_that_are_no_cases_still_count_in_a_rows_number(late, message):
    rows = "1,0.5\n\n0,0.25\n\xa0,\n" * 500
    assert message in read(f"churned,p\n\n---,---\n{rows}{late}\n0,0.5\n")


def test_a_label_first_seen_past_the_first_batch_is_kept():
    file = io.BytesIO(("y,p\n" + "EU,1\nEU,0.25\n" * 1000 + "NA,0.5\n").encode())
    table = ek.read_predictions(file, y_true="y", y_score="p")
    assert table["y_true"].value_counts().to_dict() == {"EU": 2000, "NA": 1}


@pytest.mark.parametrize("encoding", ["utf-32", None])
def test_ways_to_name_an_encoding(encoding, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("y,p\nné,0.5\n", encoding=encoding or "utf-8")
    rows = ek.read_predictions(path, y_true="y", y_score="p", encoding=encoding)
    assert rows.to_numpy().tolist() == [["né", 0.5]]


@pytest.mark.parametrize("encoding", ["hex", "rot13"])
def test_a_codec_that_is_not_for_text_is_refused(tmp_path, encoding):
    (path := tmp_path / "scores.csv").write_text("y,p\n0,0.1\n")
    with pytest.raises(ValueError, match="No encoding is called"):
        ek.read_predictions(path, y_true="y", y_score="p", encoding=encoding)


def test_words_beside_two_classes_are_a_bad_score_and_no_swap(tmp_path):
    (path := tmp_path / "scores.csv").write_text("y,site\n0,north\n1,north\n")
    with pytest.raises(ValueError, match="north") as refusal:
        ek.read_predictions(path, y_true="y", y_score="site")
    assert "swapped" not in str(refusal.value)
