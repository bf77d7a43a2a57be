"""The committed notebooks match their sources, and read well with no kernel."""

import re
from collections import defaultdict
from symtable import symtable

import nbformat
import pytest

from tests.lessons.committed import (
    NUMBERED,
    TEACHING,
    cells_of,
    every_lesson,
    every_source,
    outputs_of,
    tagged,
)
from tools.notebooks import (
    NOTEBOOKS,
    WIDGET_VIEW,
    find_sources,
    margin_notes,
    notebook_of,
    read_source,
)
from tools.pace import LONGEST_SITTING, sittings

TAGS = {"slide", "same-slide", "show-code", "answer", "box", "jupyter-only"}
JUPYTER = r"(?i)\brun\s+(?:all|each|the|this)\s+(?:\w+\s+)?cell|shift\+enter"


def test_every_notebook_has_a_source():
    assert sorted(NOTEBOOKS.glob("*.ipynb")) == [notebook_of(source) for source in find_sources()]


@every_source
def test_notebook_matches_its_source(source):
    def content(cells):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in cells]

    assert content(cells_of(source)) == content(read_source(source).cells), "Run make notebooks."


@every_source
def test_notebook_was_run_from_top_to_bottom_without_complaint(source):
    code = [cell for cell in cells_of(source) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [
        o for o in outputs_of(code) if o.output_type == "error" or o.get("name") == "stderr"
    ]


@every_source
def test_every_tag_is_known_and_no_cell_is_excused_from_nbval(source):
    for cell in cells_of(source):
        assert set(cell.metadata.get("tags", [])) <= {*TAGS, "exercise", "take-home"}
        assert "NBVAL" not in cell.source.upper() or cell.cell_type == "markdown"


@every_source
def test_saved_outputs_need_no_kernel_and_pictures_have_alt_text(source):
    notebook = nbformat.read(notebook_of(source), as_version=4)
    assert "widgets" not in notebook.metadata
    for output in outputs_of(notebook.cells):
        assert WIDGET_VIEW not in output.get("data", {})
        if "image/png" in output.get("data", {}):
            assert output.metadata.get("image/png", {}).get("alt"), "Draw it with show(...)."


@pytest.mark.parametrize("source", TEACHING, ids=lambda path: path.stem)
def test_a_lesson_has_a_take_home_snippet_that_shows_its_result(source):
    snippets = tagged(cells_of(source), "take-home")
    assert snippets and all(snippet.outputs for snippet in snippets)


@every_source
def test_a_name_that_cells_share_is_set_in_one_cell_only(source):
    """So that no order of running cells again can change what another cell finds."""
    set_in, borrowed = defaultdict(set), set()
    for cell in cells_of(source):
        if cell.cell_type == "code":
            top = symtable(cell.source, source.stem, "exec")
            own = {s.get_name() for s in top.get_symbols() if s.is_assigned()}
            for name in own:
                set_in[name].add(cell.id)
            borrowed |= globals_read(top) - own
    assert sorted(name for name in borrowed if len(set_in[name]) > 1) == []


def globals_read(scope):
    read = {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
    return read.union(*map(globals_read, scope.get_children()))


@every_source
def test_directions_for_jupyter_are_tagged_so_that_pages_and_slides_can_drop_them(source):
    cells = read_source(source).cells
    elsewhere = [cell for cell in cells if cell not in tagged(cells, "jupyter-only")]
    texts = [cell.source for cell in elsewhere if cell.cell_type == "markdown"]
    assert [text for text in texts if re.search(JUPYTER, text)] == []


@every_lesson
def test_every_numbered_prompt_names_the_settings_it_asks_for(source):
    for cell, lines in zip(read_source(source).cells, margin_notes(source, "try"), strict=True):
        assert not lines or len(lines) == len(re.findall(r"(?m)^\d\. ", cell.source))


@pytest.mark.parametrize("source", [*NUMBERED, *find_sources(["B"])], ids=lambda path: path.stem)
def test_a_lesson_states_the_time_that_the_rule_gives(source):
    """As "It takes about 40 minutes", "Part 1 takes about 40 minutes, and part 2 about 35", or in a
    table of the parts, before the first section."""
    cells = read_source(source).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    opening = " ".join(text.split("\n## ")[0].split())
    sentence = "".join(re.findall(r"takes about \d+ minutes[^.]*", opening)[:1])
    found = re.findall(r"\| (\d+) minutes \|", opening) or re.findall(r"about (\d+)", sentence)
    stated = tuple(map(int, found))
    assert stated == tuple(sitting.minutes for sitting in sittings(source))
    assert all(minutes <= LONGEST_SITTING for minutes in stated)
