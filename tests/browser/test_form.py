"""The report's form in real JupyterLab with the server's default limits."""

import re

import pytest
from playwright.sync_api import expect

import evalkit as ek

OFFER = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)
CASES = ek.datasets.simulate(600).round(4).iloc[:, :2].set_axis(["Left", "Risk"], axis=1)
CASES["Site"] = ["north", "south"] * 300
CASES["Amount"], CASES["Rule"] = range(10, 610), [0, 0, 1] * 200


@pytest.fixture(scope="module")
def notebook(lab):
    cells = lab.run(["import evalkit as ek\nek.widgets.ReportForm()"])
    expect(cells.locator(".evalkit-form")).to_contain_text("1,333 of 5,000")
    return cells


@pytest.fixture
def form(notebook, tmp_path):
    """The form at the course's prices, with a small upload of this test's own."""
    form = notebook.locator(".evalkit-form")
    for label, price in {"TN": "0", "FP": "-2", "FN": "0", "TP": "8"}.items():
        form.get_by_label(f"{label} (").fill(price)
    name = f"{tmp_path.name[-20:]}.csv"
    CASES.to_csv(tmp_path / name, index=False, sep=";", decimal=",")
    upload(form, tmp_path / name)
    expect(form).to_contain_text(name)
    form.get_by_label("Outcome column").select_option("Left")
    form.get_by_label("Score column").select_option("Risk")
    expect(form).to_contain_text(f"Judging Risk against Left, in {name}")
    return form


def upload(form, path):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)


def download(form):
    with form.page.expect_download() as saved:
        form.get_by_text("Download this page").click()
    return saved.value.suggested_filename, saved.value.path().read_text(encoding="utf-8")


def downloaded_text(form):
    return re.sub("<[^>]+>", "", download(form)[1])


def worth(values, **options):
    """The words that give the advice's value."""
    report = ek.decision_report(CASES["Left"], CASES["Risk"], values, **options)
    return re.search(r"That .*? a case", report.advice)[0]


def test_the_download_holds_what_was_typed_without_enter(form):
    form.get_by_label("TP (catch)").fill("60")
    assert worth(ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=60)) in downloaded_text(form)
    # A second change to one box is held back in the browser while the kernel works on the first.
    form.get_by_label("Budget").fill("400")
    form.get_by_label("TP (catch)").fill("20")
    form.get_by_label("Budget").fill("50")
    expected = worth(ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=20), max_flagged=50)
    assert expected in downloaded_text(form)
    expect(form).to_contain_text(expected)


def test_amounts_are_read_as_typed_or_refused_with_nothing_to_download(form):
    typed = {"TN (": "0,5", "FP (": "\N{MINUS SIGN}2,5", "TP (": "1.200,50"}
    for label, text in typed.items():
        form.get_by_label(label).clear()
        form.get_by_label(label).press_sequentially(text)
    form.page.keyboard.press("Enter")
    expect(form.get_by_label("TP (")).to_have_value("1200.5")
    expect(form).to_contain_text(worth(ek.ValueMatrix.binary(tn=0.5, fp=-2.5, fn=0, tp=1200.5)))
    form.get_by_label("TP (").fill("lots")
    form.get_by_text("Download this page").press("Enter")
    expect(form).to_contain_text("Nothing to download yet.")
    expect(form).not_to_contain_text("Compared with what")


def test_no_key_in_the_form_reaches_jupyterlab(form):
    controls = [form.get_by_label("Positive class"), form.get_by_role("button", name="Upload")]
    for control in controls:
        control.focus()
        for key in "a", "m", "x":
            form.page.keyboard.press(key)
        expect(control).to_be_focused()
    expect(form.page.locator(".jp-CodeCell")).to_have_count(1)


def test_the_saved_page_is_named_after_its_file(form, tmp_path):
    CASES.to_csv(tmp_path / "March export (2).csv", index=False)
    upload(form, tmp_path / "March export (2).csv")
    expect(form).to_contain_text("in March export (2).csv")
    name, html = download(form)
    assert name == "March-export-2-Risk-report.html" and "in March export (2).csv" in html


def test_a_queue_with_amounts_and_a_rival_can_be_filled_in_in_any_order(form):
    form.get_by_label("in each").fill("day")
    form.get_by_label("FN (").fill("-Amount")
    expect(form).to_contain_text("Say how many cases there are per day")
    typed = {"Budget": "40", "Number of cases": "1,000", "A case is a": "loan", "TP (": "-2"}
    for label, text in typed.items():
        form.get_by_label(label).fill(text)
    form.get_by_label("Rival models").select_option("Rule")
    text = downloaded_text(form)
    assert "loans a day with the highest expected loss" in text and "Should we switch?" in text
    form.get_by_label("A case is a").fill("")


def test_a_threshold_in_use_is_judged_by_subgroup(form):
    form.get_by_label("Threshold in use").fill("0,9")
    form.get_by_label("Break down by").select_option("Site")
    text = downloaded_text(form)
    assert "Replace the threshold in use (0.9)." in text and "south" in text


def test_a_large_upload_works_and_one_too_large_leaves_a_working_form(form, tmp_path):
    CASES.assign(Notes="x" * 84_000).to_csv(large := tmp_path / "large.csv", index=False)
    assert large.stat().st_size > 50e6
    upload(form, large)
    expect(form).to_contain_text("in large.csv")
    expect(form).to_contain_text(worth(OFFER))

    with open(huge := tmp_path / "huge.csv", "wb") as file:
        file.truncate(200_000_001)
    upload(form, huge)
    expect(form).to_contain_text("The file holds over 200 MB")
    expect(form).not_to_contain_text("Compared with what")

    CASES.head(300).to_csv(small := tmp_path / "small.csv", index=False)
    upload(form, small)
    expect(form).to_contain_text("of 300")
