"""How the report form looks: its controls, their places, and a sketch of it."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from textwrap import fill
from typing import Any

import ipywidgets as ipw
import traitlets
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .._support.formats import shortened
from .._support.tables import html_text
from ..formulas import Cells
from ..plots.style import GREY, as_typed
from ..reading import MAX_MB
from ..report.decision import TITLE
from ..report.page import AMBER
from .base import NOTE, WIDTH
from .controls import OUTCOME_LABELS, choice, look
from .form_numbers import as_text
from .screen import keep_in_order, key_guard

PRIVACY = (
    "An upload goes to the computer that runs this notebook. On Binder that is a public "
    "service, so upload no private data there."
)
PATH_HINT = f"a path, or Upload: CSV, xlsx, JSON Lines or Parquet, to {MAX_MB} MB"
FILE_OPTIONS = ("sep", "decimal", "encoding", "sheet")
SIZES = ("volume", "per", "max_flagged", "threshold")
SAMPLE = ("prevalence", "sample_weight", "groups", "by", "rivals", "title")
SECTIONS = {
    "": ("y_true", "y_score", "pos_label", "unit"),
    "What is each outcome worth? A cost is negative. Name a column if it varies: -amount.": (
        Cells._fields
    ),
    "Your work, if you want the page in its terms": ("case", "action", *SIZES),
    "If they apply": SAMPLE,
}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
BLANKS = {
    "sample_weight": "none: all count alike",
    "groups": "none: the rows are independent",
    "by": "none",
    "rivals": "none",
    "sheet": "automatic",
}


class PriceBox(ipw.Text):
    """Holds a float, or the text as typed until it is read. A browser's number box drops commas."""

    value = traitlets.Union([traitlets.Unicode(), traitlets.CFloat()]).tag(
        sync=True, to_json=as_text
    )


def make_controls(path: str, prices: Cells, unit: str) -> dict[str, Any]:
    def text(label: str, value: str = "", hint: str = "") -> ipw.Text:
        return ipw.Text(value, placeholder=hint, continuous_update=False, **look(label))

    return {
        "path": text("File", path, PATH_HINT),
        "y_true": choice("Outcome column", [], None),
        "y_score": choice("Score column", [], None),
        "pos_label": choice("Positive class", [], None),
        "unit": text("Currency", unit),
        **{
            name: PriceBox(price, continuous_update=False, **look(label))
            for name, label, price in zip(Cells._fields, OUTCOME_LABELS, prices, strict=True)
        },
        "case": text("A case is a", hint="such as loan"),
        "action": text("To flag it is to", hint="such as review"),
        "volume": text("Number of cases", hint="such as 120,000"),
        "per": text("in each", hint="such as month"),
        "max_flagged": text("Budget", hint="the most flags in that many cases"),
        "prevalence": text("Real prevalence", hint="if the file was rebalanced: 5%"),
        "threshold": text("Threshold in use", hint="to ask whether to keep it: 0.5"),
        "title": text("Title", hint=TITLE),
        "sample_weight": choice("Sampling weights", [], None),
        "rivals": ipw.SelectMultiple(rows=3, **look("Rival models")),
        "groups": choice("Related rows share", [], None),
        "by": choice("Break down by", [], None),
        "sep": choice("Separator", [("automatic", ""), *SEPARATORS.items()], ""),
        "decimal": choice("Decimal mark", [("automatic", ""), ("point", "."), ("comma", ",")], ""),
        "encoding": text("Encoding", hint="utf-8, or cp1252 for Excel's plain CSV"),
        "sheet": choice("Sheet", [], None),
    }


class FormView(ipw.VBox):
    """A form on screen, with room under each control for a remark about it."""

    def __init__(self, controls: Mapping[str, Any], buttons: list[Any], download: Any) -> None:
        self.remarks = {name: ipw.HTML(layout={"margin": "0 0 0 175px"}) for name in controls}
        self.status, self.result = ipw.HTML(layout={"flex": "1"}), ipw.HTML()

        def grid(names: Iterable[str]) -> ipw.GridBox:
            cells = [ipw.VBox([controls[name], self.remarks[name]]) for name in names]
            columns = "repeat(auto-fit, minmax(min(350px, 100%), 1fr))"
            return ipw.GridBox(cells, layout={"grid_template_columns": columns})

        controls["path"].layout.flex = "1 1 350px"
        file = ipw.HBox([controls["path"], *buttons], layout={"flex_flow": "wrap"})
        parts = [key_guard(), ipw.HTML(note(PRIVACY, AMBER)), file, self.remarks["path"]]
        for heading, names in SECTIONS.items():
            parts += [ipw.HTML(heading and f"<b>{heading}</b>"), grid(names)]
        self._folded = ipw.Accordion([grid(FILE_OPTIONS)], titles=["If the file is misread"])
        # The button keeps its place whatever the status, or a click could miss it.
        parts += [self._folded, ipw.HBox([download, self.status], layout={"margin": "8px 0"})]
        super().__init__([*parts, self.result], layout={"max_width": f"{WIDTH}px"})
        self.add_class("evalkit-form")
        keep_in_order(self)

    def wait(self, text: str) -> None:
        self.status.value = note(text, GREY)

    def show(self, status: str, remarks: Mapping[str, str], body: str) -> None:
        for name, remark in self.remarks.items():
            remark.value = note(remarks[name], AMBER, 13) if name in remarks else ""
        if remarks.keys() & FILE_OPTIONS:
            self._folded.selected_index = 0
        self.status.value = note(status, GREY if body else AMBER)
        self.result.value = body and f'<div style="font-size: 15px">{body}</div>'


def note(text: str, colour: str, size: int = 15) -> str:
    style = f"border-left: 5px solid {colour}; padding: 4px 12px; line-height: 1.35"
    style += f"; font-size: {size}px; overflow-wrap: anywhere"
    return f'<div role="status" style="{style}">{html_text(text)}</div>'


def sketch(controls: Mapping[str, Any], caption: str) -> bytes:
    """A sketch of the form, for a notebook that has not been run."""
    names = ("path", *SECTIONS[""], *Cells._fields, "case", "action", *SIZES)
    fields = [controls[name] for name in names]
    figure, png = Figure(figsize=(WIDTH / 100, 3.9), facecolor="white"), BytesIO()
    figure.text(0.01, 0.94, NOTE, size=13, weight="bold")
    for place, field in enumerate(fields, -1):
        row, column = divmod(place, 2) if place >= 0 else (-1, 0)
        x, y, width = 0.17 + 0.5 * column, 0.77 - 0.088 * row, 0.32 if place >= 0 else 0.82
        is_box = isinstance(field, ipw.Text)
        shown = as_text(field.value) or field.placeholder if is_box else field.label
        figure.text(x - 0.01, y, field.description, ha="right", va="center", size=11)
        figure.add_artist(Rectangle((x, y - 0.035), width, 0.07, fill=False, color=GREY))
        ink = GREY if field.value in ("", None) else "black"
        shown = as_typed(shortened(shown or "", 40 if place >= 0 else 100))
        figure.text(x + 0.006, y, shown, va="center", size=10.5, color=ink)
    lines = "\n".join(fill(line, 100) for line in caption.splitlines())
    figure.text(0.01, 0.18, as_typed(lines), va="top", size=12)
    figure.savefig(png, format="png", dpi=100, metadata={"Software": None})
    return png.getvalue()
