"""Build the executed notebooks from their sources: ``python -m tools.notebooks [05 ...]``."""

import json
import re
import sys
from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from .figures import faults, figures_of, ties

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
SOURCES = NOTEBOOKS / "source"
FRAMEWORKS = ("keras", "tensorflow", "torch", "torchmetrics")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
EXPLORER = re.compile(r"\w+Explorer\(")
MARGIN_NOTE = re.compile(r"(?m)^ *(?:# )?:(figures|try): (.*)\n?")
BOX = """<details class="evalkit-box" style="border-left: 5px solid #999; padding: 4px 14px">
<summary style="cursor: pointer"><b>{title}</b> (you can skip this box)</summary>

{body}

</details>"""

# No versions or timings, so that a second build changes nothing.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def key_of(source: Path) -> str:
    return source.stem.split("_")[0]


def find_sources(prefixes: Sequence[str] = ()) -> list[Path]:
    """The sources that ``prefixes`` such as "05", "5" or "A" name, or all of them."""
    sources = {key_of(path): path for path in sorted(SOURCES.glob("*.py"))}
    keys = [prefix.zfill(2) if prefix.isdigit() else prefix.upper() for prefix in prefixes]
    for key in keys:
        if key not in sources:
            raise SystemExit(f"There is no lesson {key!r}. Choose from {', '.join(sources)}.")
    return [sources[key] for key in keys or sources]


def notebook_of(source: Path) -> Path:
    return NOTEBOOKS / f"{source.stem}.ipynb"


@cache
def _parse(text: str) -> NotebookNode:
    return jupytext.reads(text, fmt="py:percent")


def read_source(source: Path) -> NotebookNode:
    notebook = deepcopy(_parse(source.read_text(encoding="utf-8")))
    section = ""
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.source = MARGIN_NOTE.sub("", cell.source).rstrip()
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            section = [section, *re.findall(r"(?m)^## (.*)", cell.source)][-1]
            # Even escaped, two dollar signs in a paragraph become mathematics in JupyterLab.
            cell.source = cell.source.replace(r"\$", r"<span>\$</span>")
        elif "quiz.check(" in cell.source:
            tags = ["exercise", *tags]
        elif section == "Take it home" or source.stem == "A_recipes":
            tags = ["take-home", *tags]
        cell.metadata = nbformat.from_dict({"tags": [*dict.fromkeys(tags)]} if tags else {})
        if "box" in tags and cell.cell_type == "markdown":
            title, _, body = cell.source.partition("\n")
            cell.source = BOX.format(title=title, body=body.strip())
        elif "box" in tags:
            cell.metadata["jupyter"] = {"source_hidden": True}
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook


def margin_notes(source: Path, kind: str) -> list[list[str]]:
    """Each cell's lines that begin ":figures:" or ":try:", which no notebook shows."""
    cells = _parse(source.read_text(encoding="utf-8")).cells
    return [[text for k, text in MARGIN_NOTE.findall(cell.source) if k == kind] for cell in cells]


def explorer_prompts(source: Path) -> dict[int, list[list[dict[str, Any]]]]:
    """By the number of an explorer's cell: the settings that each of its prompts asks for."""
    prompts: dict[int, list[list[dict[str, Any]]]] = {}
    waiting: list[str] = []
    cells = read_source(source).cells
    for number, (cell, lines) in enumerate(zip(cells, margin_notes(source, "try"), strict=True)):
        waiting += lines
        if cell.cell_type == "code" and EXPLORER.search(cell.source):
            prompts[number] = [[eval(f"dict({s})") for s in line.split(";")] for line in waiting]
            waiting = []
    return prompts


def probe_code(source: Path) -> str:
    """A cell to run after the last. ``figure_faults`` reads what it prints."""
    cells, prompts = read_source(source).cells, explorer_prompts(source)
    explorer_cells = {number: cells[number].source for number in prompts}
    tied = [ties(lines) for lines in margin_notes(source, "figures")]
    probe = f"__import__('runpy').run_path({str(Path(__file__).with_name('probe.py'))!r})['probe']"
    return f"{probe}(globals(), {explorer_cells!r}, {prompts!r}, {tied!r})"


def figure_faults(source: Path, cells: Sequence[NotebookNode], printed: str) -> list[str]:
    """Each figure in the text of ``cells`` that does not state the value that it is tied to."""
    notes, values = margin_notes(source, "figures"), json.loads(printed.splitlines()[-1])
    return [
        f"In the cell {cell.source[:40]!r}: {fault}"
        for cell, lines, some in zip(cells, notes, values, strict=True)
        for fault in faults(figures_of(cell), ties(lines), some)
    ]


def without_local_links(markdown: str) -> str:
    """Links to other files as plain words, for a page that stands alone."""
    return re.sub(r"\[([^\]]+)\]\((?!https?:)[^)\s]+\)", r"\1", markdown)


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run every cell, and keep the outputs that read well with no kernel."""
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": NOTEBOOKS}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"This cell warned:\n{cell.source}\n\n{output.text}")
            # A saved view has no model behind it; without the view, its picture shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook


def write(notebook: NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def missing_frameworks(path: Path) -> str:
    """Why this notebook cannot run here, or "" if it can."""
    missing = [name for name in FRAMEWORKS if find_spec(name) is None]
    if path.stem != "B_frameworks" or not missing:
        return ""
    return f"{path.stem} needs {', '.join(missing)}. Install them with `make frameworks`."


def build(source: Path) -> list[str]:
    """Run a lesson and write its notebook. Return the faults of its figures."""
    notebook = read_source(source)
    notebook.cells.append(nbformat.v4.new_code_cell(probe_code(source)))
    probe = execute(notebook).cells.pop()
    write(notebook, notebook_of(source))
    return figure_faults(source, notebook.cells, probe.outputs[-1].text)


def main(prefixes: Sequence[str]) -> None:
    found: list[str] = []
    for source in find_sources(prefixes):
        if reason := missing_frameworks(source):
            print(f"Skipped: {reason}")
            continue
        found += [f"{source.name}: {fault}" for fault in build(source)]
        print(f"Built {notebook_of(source).name}")
    if found:
        raise SystemExit("\n".join(found))


if __name__ == "__main__":
    main(sys.argv[1:])
