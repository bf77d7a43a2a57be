"""A lesson, and the explorers' controls, in real JupyterLab."""

import re
import shutil

import pytest
from nbformat import read
from playwright.sync_api import expect

from tools.notebooks import NOTEBOOKS

LESSON = "05_value_matrices.ipynb"


def test_before_it_is_run_a_lesson_has_pictures_and_its_prices_are_no_mathematics(lab):
    shutil.copy(NOTEBOOKS / LESSON, lab.folder)
    page = lab.open(LESSON).page
    explorer_cell = page.locator(".jp-CodeCell", has_text="ValueExplorer(").first
    expect(explorer_cell.locator(".jp-OutputArea img")).to_be_visible()
    expect(page.locator(".jp-RenderedMarkdown", has_text="worth $10, that an")).to_be_visible()


CELLS = [
    """import gc, evalkit as ek
cases = ek.datasets.simulate(600)
y, p = cases["y_true"], cases["y_score"]
w = ek.widgets""",
    'w.AveragingExplorer(list("LLLMMSSSS"), list("LLMMSSSSL"))',
    'w.BetaExplorer(y, {"bold": p > 0.1, "shy": p > 0.6})',
    "w.BudgetExplorer(*[column.repeat(10) for column in (y, p)])",
    "w.ActionExplorer([0, 1, 0, 1], [0.1, 0.4, 0.5, 0.9], ek.ValueMatrix([[0, -2], [-2, 0]]))",
    "w.ValueExplorer(y, p)",
    "w.ValueExplorer(y, p)",
    """gc.collect()
alive = [each for each in gc.get_objects() if type(each) is w.ValueExplorer]
print(len(alive), "alive")
del alive""",
    'from evalkit.course import Quiz; Quiz("05").poll("which_model")',
]


@pytest.fixture(scope="module")
def cells(lab):
    """The cells above, once they have all run. They last until a test opens another notebook."""
    cells = lab.run(CELLS)
    expect(cells.get_by_text("2 alive")).to_be_attached()
    expect(cells.locator(".evalkit-explorer")).to_have_count(6)
    return cells


def type_in(cell, place, text):
    box = cell.locator(".evalkit-explorer").locator("input, .widget-readout:visible").nth(place)
    box.fill(text)
    box.press("Enter")
    return box


def test_a_slider_moves_the_picture_and_a_poll_gives_its_reason(cells):
    explorer = cells.nth(5).locator(".evalkit-explorer")
    picture = explorer.locator("img")
    before, height = picture.get_attribute("src"), explorer.bounding_box()["height"]
    for _ in range(12):  # from -2 to -8, by keyboard
        explorer.get_by_role("slider").nth(1).press("ArrowLeft")
    expect(explorer).to_contain_text("a probability of 0.5.")
    expect(picture).not_to_have_attribute("src", before)
    assert explorer.bounding_box()["height"] == height

    poll = cells.last.locator(".evalkit-poll")
    reason = poll.get_by_text("One catch pays for four false alarms")
    expect(reason).to_be_hidden()
    poll.get_by_text("B. The rival").click()
    expect(reason).to_be_visible()
    expect(cells.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_a_typed_value_is_used_as_typed(cells):
    box = type_in(cells.nth(1), 0, "10%")
    expect(cells.nth(1)).to_contain_text("Class M has 2.78% of the cases")
    expect(box).to_have_value("10%")
    type_in(cells.nth(3), 0, "4,000")
    expect(cells.nth(3).locator("input")).to_have_value("4,000")
    expect(cells.nth(3)).to_contain_text("more would add nothing")
    type_in(cells.nth(5), 1, "\N{MINUS SIGN}2,7")
    expect(cells.nth(5)).to_contain_text("a probability of 0.252.")
    # Between two stops, and still there after the handle has moved to the nearest.
    box = type_in(cells.nth(2), 0, "3")
    expect(cells.nth(2)).to_contain_text("F3 gives recall 9 times")
    type_in(cells.nth(2), 0, "three")
    expect(cells.nth(2)).to_contain_text("“three” is not a number")
    expect(box).to_have_value("3")


def test_a_fee_is_used_or_refused(cells):
    box = type_in(cells.nth(4), 0, "0.37")
    expect(cells.nth(4)).to_contain_text("Fee: “0.37” is not on offer")
    expect(box).to_have_value("$0.50")
    type_in(cells.nth(4), 0, "0.1")
    expect(cells.nth(4)).to_contain_text("Send 100.0% of cases")
    expect(cells.nth(4)).not_to_contain_text("not on offer")


def test_a_value_left_without_enter_is_used_and_reset_has_the_last_word(cells):
    explorer = cells.nth(6).locator(".evalkit-explorer")
    boxes = explorer.locator("input, .widget-readout:visible")
    boxes.nth(1).fill("-4,5")
    boxes.nth(3).click()
    boxes.nth(3).fill("4,5")
    explorer.locator("img").click()
    expect(explorer).to_contain_text("a probability of 0.5.")
    boxes.nth(1).fill("-9")
    explorer.get_by_role("button", name="Reset").click()
    expect(explorer).to_contain_text("a probability of 0.2.")
    expect(boxes.nth(1)).to_have_value(re.compile(r"-2(\.0+)?$"))


def test_no_plain_key_in_a_control_reaches_jupyterlab(cells):
    explorer = cells.nth(1).locator(".evalkit-explorer")
    menu = explorer.locator("select").first
    menu.focus()
    for key, label in ("ArrowUp", "L"), ("m", "M"):
        cells.page.keyboard.press(key)
        expect(explorer).to_contain_text(f"Class {label} has")
    for control in menu, explorer.get_by_role("slider").last, explorer.get_by_role("button"):
        control.focus()
        for key in "a", "d", "d", "x", "1", "ArrowDown", "Escape":
            cells.page.keyboard.press(key)
        expect(control).to_be_focused()
    expect(cells.page.locator(".jp-CodeCell")).to_have_count(len(CELLS))


def test_running_a_cell_again_frees_its_last_explorer_and_no_other(cells):
    for index in [6] * 8 + [7]:
        cells.page.evaluate(
            f"""jupyterapp.shell.currentWidget.content.activeCellIndex = {index};
            jupyterapp.commands.execute('notebook:run-cell')"""
        )
    expect(cells.nth(7)).to_contain_text("[18]")
    # Two are on screen, and IPython keeps the two results before the last as __ and ___.
    expect(cells.nth(7).locator(".jp-OutputArea-output")).to_have_text("4 alive")
    for index in 5, 6:
        type_in(cells.nth(index), 1, "-8")
        expect(cells.nth(index)).to_contain_text("a probability of 0.5.")


def test_work_is_saved_and_run_from_a_control_and_the_copy_keeps_its_picture(lab):
    page = lab.run([*CELLS[:1], "w.ValueExplorer(y, p)", "1"], "copy.ipynb").page
    cell = page.locator(".jp-Cell").nth(1)
    expect(page.locator(".jp-Cell").last).to_contain_text("[3]")
    for count, control in enumerate(["[role=slider]", "input"], 4):
        cell.locator(control).first.click()
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{count}]:")
        expect(page.locator(".jp-Cell").last).to_have_class(re.compile("jp-mod-active"))

    dark = {"theme": "JupyterLab Dark"}
    page.evaluate("dark => jupyterapp.commands.execute('apputils:change-theme', dark)", dark)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    type_in(cell, 0, "lots")
    expect(cell).to_contain_text("“lots” is not a number")
    assert contrast_with_dark(cell.locator(".evalkit-refusal"), "color") > 4.5
    assert contrast_with_dark(cell.get_by_role("slider").first, "backgroundColor") > 4.5

    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and "contents/copy" in reply.url
    ):
        page.keyboard.press("ControlOrMeta+s")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    assert read(lab.folder / "copy.ipynb", 4).cells[1].execution_count == 5
    lab.open("copy.ipynb")
    lost = page.get_by_text("model not found")
    expect(lost).to_have_css("content", re.compile("data:image/png"))
    picture, room = lost.bounding_box(), page.locator(".jp-Cell").nth(1).bounding_box()
    assert picture["height"] > 300
    assert picture["x"] + picture["width"] <= room["x"] + room["width"]
    lab.run_all()
    expect(page.locator(".evalkit-explorer")).to_be_visible()


def contrast_with_dark(element, part):
    colour = element.evaluate(f"element => getComputedStyle(element).{part}")
    rgb = [(int(each) / 255) ** 2.2 for each in re.findall(r"\d+", colour)[:3]]
    return (0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2] + 0.05) / 0.056  # against #111
