"""Living in a notebook: share the keys, survive being saved, and let go of what is gone."""

import gc
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from string import Template
from typing import Any

import ipywidgets as ipw
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# JupyterLab takes "a" or an arrow for a command unless the focus has this attribute, which
# ipywidgets cannot set. The keys that save and run are handed to the cell.
GUARD = """
this.closest('.widget-box').addEventListener('keydown', event => {
  event.target.setAttribute('data-lm-suppress-shortcuts', 'true');
  const cell = event.target.closest('.jp-Cell'), control = event.ctrlKey || event.metaKey;
  const runs = event.key === 'Enter' && (control || event.shiftKey || event.altKey);
  if (!cell || !(runs || control && event.key.toLowerCase() === 's')) return;
  event.stopPropagation();
  event.preventDefault();
  if (runs) cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent('keydown', event));
}, true)
"""

# JupyterLab prefers a saved widget to its picture, even when the kernel that had it is gone.
# This style, in the output before, paints the picture over "model not found".
SAVED = Template("""<style class="evalkit-$id">
.jp-OutputArea-child:has(.evalkit-$id) { display: none }
.jp-OutputArea-child:has(.evalkit-$id) + * .jp-OutputArea-output:not(:has(*)) {
  content: url(data:image/png;base64,$png) / "A saved picture. Run the notebook for its controls.";
  flex: none; width: auto; height: auto; max-width: calc(100% - var(--jp-cell-prompt-width) - 4px);
}
</style>""")

# For each cell: the run that last showed something, and what it showed. None is "anywhere".
_SHOWN: dict[str | None, tuple[str | None, list[Any]]] = {}


def key_guard() -> ipw.HTML:
    """An unseen widget that keeps keys in the box that holds it, but those that save and run."""
    return ipw.HTML(f'<style onload="{escape(GUARD)}"></style>', layout={"display": "none"})


def keep_in_order(widget: ipw.Widget) -> None:
    """Have the kernel's main thread take every message to this widget and its children.

    Under JupyterLab 4.4 to 4.6, ipykernel 7.4 would deal them to two threads, so that a change
    could overtake the one before it, or be lost. Its private hook is the only say that we have.
    """
    if widget.comm is not None:
        widget.comm._reply_subshell_for = lambda *_message: None
    for child in getattr(widget, "children", ()):
        keep_in_order(child)


def as_output(owner: Any, view: ipw.Widget, still: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
    """A cell's output: the live ``view``, and for a notebook that is not running the ``still``."""
    note_shown(owner)
    if _this_run()[0]:  # a front end that will save this output, where a script would not
        style = SAVED.substitute(id=view.model_id, png=b64encode(still).decode())
        publish_display_data({"text/html": style, "text/plain": ""})
    widget = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
    data = {WIDGET_VIEW: widget, "text/plain": repr(owner), "image/png": still}
    return data, {"image/png": {"alt": repr(owner)}}


def close_widgets(widgets: Iterable[ipw.Widget], spare: Iterable[ipw.Widget] = ()) -> None:
    """Close widgets with their children, layouts and styles: ipywidgets holds each till then."""
    for widget in widgets:
        if widget not in spare:
            looks = (getattr(widget, part, None) for part in ("layout", "style"))
            close_widgets([*getattr(widget, "children", ()), *filter(None, looks)], spare)
            widget.close()


def note_shown(shown: Any, *, in_this_cell: bool = True) -> None:
    """Record a display, and close what this cell showed last time, if no other cell shows it."""
    shell: Any = get_ipython()
    cell, run = _this_run() if in_this_cell else (None, None)
    last_run, before = _SHOWN.get(cell, (run, []))
    _SHOWN[cell] = (run, [*before, shown] if run == last_run else [shown])
    gone = [old for old in before if not any(old in now for _, now in _SHOWN.values())]
    if gone:
        gc.collect()  # frees those let go before: a figure is full of cycles
    for old in gone:
        old.close()
        # IPython would keep it, and its data, as Out[n] and _n.
        for count in [count for count, result in shell.user_ns["Out"].items() if result is old]:
            del shell.user_ns["Out"][count]
            shell.drop_by_id({f"_{count}": old})


def _this_run() -> tuple[str | None, str | None]:
    """The cell that is running and the request to run it, if the front end names its cells."""
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell = request.get("metadata", {}).get("cellId")
    return cell, request["header"]["msg_id"] if cell else None


def note_closed(closed: Any) -> None:
    for _, shown in _SHOWN.values():
        shown[:] = [each for each in shown if each is not closed]
