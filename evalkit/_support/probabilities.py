"""Tables of probabilities: check them, and find which column belongs to which class."""

from typing import Any

import numpy as np

from .inputs import Array, as_array, as_column, as_probabilities
from .labels import Labels, as_labels, listing, sort_labels


def read_probabilities(data: Any) -> Array:
    """Checked probabilities: shape (n,) for the positive class, or (n, k) for all classes."""
    array = as_array(data, "probabilities")
    if array.ndim != 2 or array.shape[1] == 1:
        return as_probabilities(as_column(array, "probabilities"), "probabilities")
    table = as_probabilities(array, "probabilities")
    totals = table.sum(axis=1, dtype=float)
    wrong = np.abs(totals - 1) > 0.02  # room for probabilities saved with two decimals
    if wrong.any():
        raise ValueError(
            f"Each row of probabilities must add up to 1, but row {wrong.argmax()} adds up to "
            f"{totals[wrong][0]:g}. Pass every column of predict_proba."
        )
    return table


def classes_of_columns(table: Any, n_columns: int, labels: Labels, classes: Any) -> Labels:
    """The class of each column: from ``classes``, from the table's headers, or else sorted."""
    if n_columns != len(labels):
        raise ValueError(
            f"probabilities has {n_columns} columns. Pass one for each of {listing(labels)}."
        )
    headers = headers_of(table)
    named = _named_by(headers, labels)
    if classes is not None:
        given = as_labels(classes, "classes", size=n_columns)
        if set(given) != set(labels):
            raise ValueError(
                f"classes is {listing(given)}, but the values are for {listing(labels)}. Build the "
                "ValueMatrix with labels=, or for ValueMatrix.binary pass pos_label= as well."
            )
        if named and named != given:
            raise ValueError(
                f"classes is {listing(given)}, but the columns are named {listing(headers)}. "
                "Leave out classes= to follow the names, or pass probabilities.to_numpy()."
            )
        return given
    if named:
        return named
    if headers:
        raise ValueError(
            f"The columns of probabilities, {listing(headers)}, do not name the labels "
            f"{listing(labels)}. Give each column's label, from left to right, with classes=."
        )
    if labels != sort_labels(labels, "labels"):
        raise ValueError(
            f"The labels {listing(labels)} are not in sorted order, as a model's columns "
            "are. Name the columns of probabilities with classes=model.classes_."
        )
    return labels


def headers_of(table: Any) -> Labels:
    """A table's column names. Those that pandas and Polars make up say nothing."""
    names = tuple(getattr(table, "column_names", getattr(table, "columns", ())))
    places = range(len(names))
    return () if names in (tuple(places), tuple(f"column_{i}" for i in places)) else names


def _named_by(headers: Labels, labels: Labels) -> Labels:
    """The labels that headers such as "cat", "p_cat" or "P(cat)" spell, or () if they do not."""
    if set(headers) == set(labels):
        return headers
    cores, label_of = _cores(headers), dict(zip(_cores(labels), labels, strict=True))
    # Numbers must be there in full: p_11 and p_12 do not name the classes 1 and 2.
    whole = all(_spells(h, label_of.get(core)) for h, core in zip(headers, cores, strict=True))
    matched = whole and len(label_of) == len(labels) and sorted(cores) == sorted(label_of)
    return tuple(label_of[core] for core in cores) if matched else ()


def _spells(header: Any, label: Any) -> bool:
    before, found, after = _folded(header).rpartition(_folded(label))
    return bool(found) and not (before[-1:].isdigit() or after[:1].isdigit())


def _cores(names: Labels) -> list[str]:
    """Names without the beginning and the end that they all share."""
    texts = [_folded(name) for name in names]
    for end, rest in (0, slice(1, None)), (-1, slice(-1)):
        while all(texts) and len({text[end] for text in texts}) == 1:
            texts = [text[rest] for text in texts]
    return texts


def _folded(name: Any) -> str:
    return str(name).casefold().replace(" ", "_").replace("true", "1").replace("false", "0")
