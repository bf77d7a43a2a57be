"""Read labels and scores from a file of predictions, or say what to fix in it.

A library turns the file into rows (``formats``, ``workbook``). What is ours is finding the
``header`` and the ``table`` under it, and checking its ``labels`` and other ``values``.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import pandas as pd

from .._support.errors import InputError
from .._support.inputs import check_option
from .cells import Grid, Names
from .files import MAX_MB, Source, file_name, load
from .formats import parquet_grid, stray_quote, text_grid
from .header import column_titles, find_layout, likely_header, top_rows
from .labels import check_not_swapped, read_labels
from .table import read_columns
from .values import read_kept, read_scores, shown_mark
from .workbook import ZIP, Workbook

__all__ = ["MAX_MB", "ReadError", "column_names", "read_predictions", "sheet_names"]

ReadError = InputError  # what the docs call it


def read_predictions(
    path: Source,
    *,
    y_true: str,
    y_score: str | None = None,
    y_pred: str | None = None,
    keep: str | Iterable[str] = (),
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    sheet: str | int | None = None,
    complete: bool = False,
) -> pd.DataFrame:
    r"""Read the named columns of a CSV, TSV, xlsx, JSON Lines or Parquet file.

    Parameters
    ----------
    path : str, path or open file
        A local file. Its content decides the format.
    y_true, y_score, y_pred : str
        The columns of true labels, and of scores, predicted labels or both.
    keep : list of str, optional
        Further columns, such as a site or an amount. Codes such as 007 stay text.
    sep, decimal : str, optional
        The separator and the decimal mark ("." or ","), where the file leaves them open.
    encoding : str, default "utf-8"
        For a text file with no byte-order mark.
    sheet : str or int, optional
        A name, or a position from 0. By default, the visible sheet that has the columns.
    complete : bool, default False
        Refuse an empty cell in a kept column too, naming its row.

    Returns
    -------
    DataFrame
        "y_true", then "y_score" and "y_pred" if named, then the kept columns. Scores are floats;
        labels are integers, booleans or text. A row that cannot be read is a ValueError.
        ``attrs["source"]`` names the file and its columns, for the report.

    Examples
    --------
    >>> from io import BytesIO
    >>> file = BytesIO(b"March export\nID;Churned;P\n007;yes;0,9\n012;no;0,25\n013; YES ;0,6\n")
    >>> read_predictions(file, y_true="churned", y_score="p", keep=["id"])
      y_true  y_score   id
    0    yes     0.90  007
    1     no     0.25  012
    2    yes     0.60  013
    """
    asked = {"y_true": y_true, "y_score": y_score, "y_pred": y_pred}
    roles = {role: str(name) for role, name in asked.items() if name is not None}
    if y_true is None or len(roles) < 2:
        raise ValueError("Name a y_true= column, and a different one for y_score= or y_pred=.")
    kept = {f"keep[{name!r}]": name for name in map(str, [keep] if isinstance(keep, str) else keep)}
    for argument in [argument for argument, name in kept.items() if name in asked]:
        problem = f"The column {kept[argument]!r} has a name that the result uses."
        raise InputError(f"{problem} Rename it, or leave it out.", argument)
    check_option(decimal, "decimal", (".", ",", None))

    with _opened(path, roles | kept, sep, decimal, encoding, sheet) as grid:
        columns, sep = read_columns(grid, find_layout(grid, roles | kept)), grid.sep
    if scores := columns.get("y_score"):
        check_not_swapped(columns["y_true"], scores)
    table = read_labels({role: columns[role] for role in roles if role != "y_score"})
    if scores:
        table["y_score"] = read_scores(scores, sep, decimal)
        decimal = decimal or shown_mark(scores.parts)
    table |= {key: read_kept(columns[key], sep, decimal, complete) for key in kept}
    frame = pd.DataFrame({kept.get(key, key): table[key] for key in columns}, copy=False)
    frame.attrs["source"] = {"file": file_name(path)} | {key: columns[key].title for key in roles}
    return frame


def column_names(
    path: Source, *, sep: str | None = None, encoding: str = "utf-8", sheet: str | int | None = None
) -> list[str]:
    """The names in the file's header, to choose from for ``read_predictions``."""
    with _opened(path, {}, sep, None, encoding, sheet) as grid:
        top = top_rows(grid)
    return list(filter(None, column_titles(top[likely_header(top)], grid.sep)))


def sheet_names(path: Source) -> list[str]:
    """A workbook's sheets, hidden ones included. Other files have none."""
    data = load(path)
    return Workbook(data).titles if data.startswith(ZIP) else []


@contextmanager
def _opened(
    path: Source,
    names: Names,
    sep: str | None,
    decimal: str | None,
    encoding: str,
    sheet: str | int | None,
) -> Iterator[Grid]:
    data, mark = load(path), decimal or "."
    if data.startswith(ZIP):
        grid = Workbook(data).grid(names, sheet, mark)
    elif sheet is not None:
        problem = "The file is no workbook, so it has no sheets."
        raise InputError(problem, "sheet", "Leave out sheet=.")
    elif re.match(rb"PAR1[\x00-\x1f]", data):
        grid = parquet_grid(data, names, mark)
    else:
        grid = text_grid(data, names, sep, encoding or "utf-8", mark)
    try:
        yield grid
    except csv.Error as error:
        raise stray_quote(grid, error) from None
