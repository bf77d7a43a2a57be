"""What every explorer shares: a question, controls, a picture, and a line that reads it out."""

import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as ipw
import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .._support.inputs import check_option
from .._support.tables import html_text
from ..plots.style import INK, OUTCOME_COLOURS, RC
from .canvas import Canvas
from .fields import Field, SliderRow
from .screen import as_output, close_widgets, keep_in_order, key_guard, note_closed, note_shown

WIDTH, HEIGHT = 960, 360  # pixels: with its controls, an explorer fits a 1280x720 projector
NOTE = "This is a saved picture. To get the controls, choose Run ▸ Run All Cells."
# The theme's own colours where there is a theme, so that both read in the dark.
STYLE = f"""<style>
.evalkit-explorer {{
  --jp-widgets-slider-handle-background-color: var(--jp-content-font-color1, {INK});
}}
.evalkit-explorer .evalkit-refusal {{
  color: var(--jp-error-color1, {OUTCOME_COLOURS.fn});
  font-size: 15px; font-weight: bold; height: auto; margin: 0; white-space: normal;
}}
</style>"""
_ALIVE: weakref.WeakValueDictionary[int, "Explorer"] = weakref.WeakValueDictionary()


class Explorer:
    """A picture that follows its controls. Display it as the last line of a cell.

    A subclass sets ``question`` and writes two methods: ``_draw``, called once, and
    ``_update``, called on every move.

    Parameters
    ----------
    controls : dict of str to ipywidgets.ValueWidget
        The controls, by name.

    Attributes
    ----------
    summary : str
        What the current setting means, in words.
    readout : dict
        The numbers behind the summary.
    frame : bytes
        The current picture, as a PNG.
    fields : dict of str to Field
        Each control's ``label``, ``kind`` and ``options``, and the ``text`` of a value.

    Examples
    --------
    >>> from evalkit.widgets import ValueExplorer
    >>> explorer = ValueExplorer([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.1])
    >>> explorer.set(fp=-10)
    >>> explorer.readout["threshold"]
    0.9
    >>> explorer.reset()
    >>> explorer.setting
    {'tn': 0.0, 'fp': -2.0, 'fn': 0.0, 'tp': 8.0}
    """

    question: str
    summary: str
    readout: dict[str, Any]
    frame: bytes

    def __init__(self, controls: Mapping[str, ipw.ValueWidget]) -> None:
        self.controls = dict(controls)
        self.fields = {name: Field(control) for name, control in self.controls.items()}
        self._start = self.setting
        self._setting_many = False
        self._view: _View | None = None
        with mpl.rc_context(RC):
            self.figure = Figure(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100)
            # Fixed margins: an automatic layout would shift as the tick labels change.
            self.figure.subplots_adjust(left=0.1, right=0.97, bottom=0.17, top=0.89, wspace=0.3)
            self._canvas = Canvas(self.figure, self._draw(self.figure))
        self._refresh()
        for control in self.controls.values():
            control.observe(weakly(self._on_move), "value")
        _ALIVE[id(self)] = self
        weakref.finalize(self, _close_controls, [*self.controls.values()]).atexit = False

    def _draw(self, figure: Figure) -> Sequence[Artist]:
        """Draw the picture, and return the artists that ``_update`` will change."""
        raise NotImplementedError

    def _update(self, setting: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """Move the artists to this setting, and return the summary and the readout.

        Changing an axis limit redraws the whole figure, unless ``_draw`` returned that axis
        (``ax.yaxis``) along with everything that is drawn against it.
        """
        raise NotImplementedError

    @property
    def setting(self) -> dict[str, Any]:
        """Each control's current value."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def widget(self) -> ipw.VBox:
        """The whole explorer, to place among other widgets. It lives until ``close``."""
        note_shown(self, in_this_cell=False)
        return self._open()

    def set(self, **setting: Any) -> None:
        """Move controls by name, and redraw once."""
        for name, value in setting.items():
            check_option(name, "The control's name", self.controls)
            self.fields[name].check(name, value)
        self._setting_many = True
        try:
            for name, value in setting.items():
                self.controls[name].value = value
        finally:
            self._setting_many = False
        self._refresh()

    def reset(self) -> None:
        """Put every control back where it began."""
        self.set(**self._start)

    def close(self) -> None:
        """Take the explorer off the screen, so that its memory is freed once nothing names it.

        Running a cell again does this to the explorer that it showed. Displaying it reopens it.
        """
        note_closed(self)
        self._canvas.forget()
        if self._view is not None:
            close_widgets([self._view], spare=self.controls.values())
            self._view = None

    def still(self, note: str = "") -> bytes:
        """The frame as a PNG, with the question and ``note`` above it and the summary below."""
        with mpl.rc_context(RC):
            return self._canvas.still(self.question, note, self.summary)

    def _on_move(self, _change: Any) -> None:
        if not self._setting_many:
            self._refresh()

    def _refresh(self) -> None:
        with mpl.rc_context(RC):
            self.summary, self.readout = self._update(self.setting)
            self.frame = self._canvas.paint()
        if self._view is not None:
            self._view.show(self)

    def _open(self) -> ipw.VBox:
        self._view = self._view or _View(self)
        return self._view

    def __repr__(self) -> str:
        return f"{self.question}\n{self.summary}"

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return as_output(self, self._open(), self.still(NOTE))


class _View(ipw.VBox):
    """An explorer on screen."""

    def __init__(self, explorer: Explorer) -> None:
        self._picture = ipw.Image(format="png", layout={"width": "100%", "margin": "0"})
        self._words = ipw.HTML(layout={"min_height": "3.4em"})
        self._refusal = ipw.Label().add_class("evalkit-refusal")
        reset = ipw.Button(description="Reset", layout={"flex": "0 0 80px"})
        reset.on_click(lambda _button: explorer.reset())
        question = ipw.HTML(STYLE + _paragraph(explorer.question, "font-weight: bold"))
        heading = ipw.HBox([question, reset], layout={"justify_content": "space-between"})
        rows = [
            SliderRow(control, self._refusal) if explorer.fields[name].kind == "slider" else control
            for name, control in explorer.controls.items()
        ]
        controls = ipw.GridBox(rows, layout={"grid_template_columns": "1fr 1fr"})
        parts = [key_guard(), heading, controls, self._refusal, self._picture, self._words]
        super().__init__(parts, layout={"max_width": f"{WIDTH}px"})
        self.add_class("evalkit-explorer")
        keep_in_order(self)
        self.show(explorer)

    def show(self, explorer: Explorer) -> None:
        self._picture.value, self._words.value = explorer.frame, _paragraph(explorer.summary)
        self._refusal.value = ""


def weakly(method: Callable[..., Any]) -> Callable[..., Any]:
    """A callback that does not keep its owner alive, as ipywidgets keeps every open widget."""
    reference = weakref.WeakMethod(method)
    return lambda *arguments: None if (live := reference()) is None else live(*arguments)


def _close_controls(controls: list[ipw.ValueWidget]) -> None:
    shared = [control for explorer in _ALIVE.values() for control in explorer.controls.values()]
    close_widgets(controls, spare=shared)


def _paragraph(text: str, style: str = "") -> str:
    return f'<div style="font-size: 17px; line-height: 1.3; {style}">{html_text(text)}</div>'
