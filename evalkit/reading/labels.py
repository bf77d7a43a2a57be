"""Turn columns of text into labels."""

import re
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .._support.errors import InputError
from .._support.inputs import Array
from .._support.labels import MAX_CLASSES, listing
from .._support.numbers import readings
from .cells import UNDECODED, fold, tidy
from .columns import CodedColumn, Column

WHOLE = re.compile(r"0|-?[1-9]\d{0,17}")  # codes such as 007 stay text
INTEGER = re.compile(rf"\+?({WHOLE.pattern})([.,]0+)?(e\+00)?")
TRUTHS = {"true": True, "false": False}
# An empty cell, a spreadsheet error, a formula, a probability or bytes that are not text.
NOT_A_LABEL = re.compile(rf"|#(n/a|name\?|[a-z/0]+!)|=.+|0[.,]0*[1-9]\d*|.*[\0{UNDECODED}].*")
GAP = re.compile(r"n/?a|<na>|nan|null|none|missing|\\n|[-?.]")  # but NA can be a region
MACHINE_GAPS = {"NULL", "NaN", "nan", "<NA>", r"\N"}
YES_OR_NO = {*TRUTHS, "yes", "no", "y", "n", "t", "f"}


def check_not_swapped(truth: Column, scores: Column) -> None:
    labels, numbers = (set(map(fold, islice(column, 1000))) for column in (truth, scores))
    if all(map(readings, labels)) and not any(map(NOT_A_LABEL.fullmatch, numbers)):
        fractions = any(map(NOT_A_LABEL.fullmatch, labels)) and len(numbers) <= len(labels)
        words = max(len(numbers), 2) < len(labels) and not any(map(readings, numbers))
        if fractions or words or (len(numbers) == 2 and len(labels) > 10):
            raise InputError(
                f"The columns look swapped: {truth.title!r} holds scores, such as "
                f"{truth.cell(0)!r}, and {scores.title!r} holds labels.",
                "y_true",
                f"Pass y_true={scores.title!r}, y_score={truth.title!r}.",
            )


def _meaning(label: str) -> int | str:
    key = label.casefold()
    return int(whole[1]) if (whole := INTEGER.fullmatch(key)) else TRUTHS.get(key, key)


def _label_cells(column: CodedColumn) -> tuple[Array, list[str]]:
    codes, cells = column.codes, column.cells
    if len(cells) > MAX_CLASSES:
        raise InputError(
            f"Column {column.title!r} has over {MAX_CLASSES:,} different labels. It may hold IDs "
            "or scores. Choose a column of class labels, and group the rare ones.",
            column.argument,
        )
    cells = [re.sub(r"^'(.*)'$", r"\1", tidy(cell)) for cell in cells]  # Weka quotes some labels
    keys = [cell.casefold() for cell in cells]
    classes = {key for key in keys if not NOT_A_LABEL.fullmatch(key) and not GAP.fullmatch(key)}
    bad = [bool(NOT_A_LABEL.fullmatch(key)) for key in keys]
    if classes and all(key in YES_OR_NO or readings(key) for key in classes):
        bad = [key not in classes for key in keys]
    elif len(classes) > 1:
        bad = [wrong or cell in MACHINE_GAPS for wrong, cell in zip(bad, cells, strict=True)]
    if any(bad):
        rows = np.take(bad, codes)
        if readings(keys[bad.index(True)]):
            cure = "That is a score. Choose a column of class labels."
            raise column.refusal(rows, cure, column.argument, "Scores go in y_score=.")
        raise column.refusal(rows, "Enter the class label.")
    return codes, cells


def read_labels(columns: dict[str, CodedColumn]) -> dict[str, Any]:
    """Give each label one value, however it is written, and the same in y_true and y_pred."""
    coded = {role: _label_cells(column) for role, column in columns.items()}
    if "y_pred" in coded:
        _check_one_coding(coded["y_true"][1], coded["y_pred"][1])
    counts: Counter[str] = Counter()
    for codes, cells in coded.values():
        for cell, rows in zip(cells, np.bincount(codes).tolist(), strict=True):
            counts[cell] += rows
    values = {cell: _meaning(cell) for cell, _ in counts.most_common()}
    if any(isinstance(value, str) for value in values.values()):
        spelling = {value: cell for cell, value in reversed(values.items())}  # the commonest
        values = {cell: spelling[value] for cell, value in values.items()}
    labels = pd.Series(np.array([*values.values()]), [*values])  # TRUE beside 0 and 1 becomes 1
    return {role: labels.loc[cells].values[codes] for role, (codes, cells) in coded.items()}


def _check_one_coding(true: list[str], predicted: list[str]) -> None:
    ours, theirs = set(map(_meaning, true)), set(map(_meaning, predicted))
    both = ours | theirs
    if not ours & theirs and (len(both) > 2 or len({isinstance(v, str) for v in both}) > 1):
        raise InputError(
            f"The true labels ({listing(true)}) and the predicted labels ({listing(predicted)}) "
            "have none in common. Write both columns in the same coding.",
            "y_pred",
        )
