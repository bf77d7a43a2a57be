"""Class labels: find them in the data, put them in order, and say which one is positive."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from .errors import InputError
from .inputs import MULTILABEL_CURE, Array, as_column, check_complete, is_missing

Label = Any
Labels = tuple[Label, ...]

MAX_CLASSES = 2000  # a matrix of this many classes takes 32 MB
BLOCK = 1 << 16  # rows handled at a time: they stay in the cache, and mistakes show early


class Encoded(NamedTuple):
    """A column of labels as small integers: row ``i`` has the label ``found[codes[i]]``."""

    name: str
    found: Labels
    codes: Array


class Codes(dict[Label, int]):
    """Numbers values in the order that it meets them, a block at a time."""

    def __missing__(self, value: Label) -> int:
        return self.setdefault(value, len(self))

    def of(self, values: Sequence[Label]) -> Array:
        return np.fromiter(map(self.__getitem__, values), np.int32, len(values))


def encode(data: Any, name: str) -> Encoded:
    """Number a column's labels without sorting its rows."""
    column = as_column(data, name)
    if column.dtype.kind == "f":
        column = _whole_numbers(column, name)
    if column.dtype.kind in "biu":
        low, high = int(column.min()), int(column.max())
        if low >= 0 and high < MAX_CLASSES:
            return _encode_small_integers(column, name, low, high)
    return _encode_by_hashing(column, name)


def _encode_small_integers(column: Array, name: str, low: int, high: int) -> Encoded:
    codes = column.astype(np.int16)
    present = np.zeros(high + 1, dtype=bool)
    present[[low, high]] = True
    for start in range(0, len(codes), BLOCK):
        if present[low:].all():
            break
        present[codes[start : start + BLOCK]] = True
    if not present.all():  # close the gaps: 0, 2, 5 become 0, 1, 2
        codes = (np.cumsum(present) - 1).astype(np.int16)[codes]
    return Encoded(name, tuple(np.flatnonzero(present).tolist()), codes)


def _encode_by_hashing(column: Array, name: str) -> Encoded:
    code_of, codes = Codes(), np.empty(len(column), dtype=np.int16)
    for start in range(0, len(column), BLOCK):
        rows = slice(start, start + BLOCK)
        try:
            codes[rows] = code_of.of(column[rows].tolist())
            single = not any(isinstance(label, tuple | frozenset) for label in code_of)
        except TypeError:  # a list or a set cannot be a key
            single = False
        if not single:
            raise InputError(
                f"{name} holds lists or other containers. Pass one label a row. {MULTILABEL_CURE}",
                name,
            )
        if any(map(is_missing, code_of)):
            check_complete(column, name)
        found = tuple(map(plain, code_of))
        _whole_numbers(np.array([label for label in found if isinstance(label, float)]), name)
        check_class_count(len(code_of), name)
    return Encoded(name, found, codes)


def _whole_numbers(column: Array, name: str) -> Array:
    check_complete(column, name)
    fractional = (column != np.floor(column)) | (np.abs(column) >= np.float64(2**63))
    if fractional.any():
        raise InputError(
            f"{name} holds {column[fractional][0]:g}, which looks like a score, not a label. "
            "Cut scores first (scores >= 0.5), or use threshold_sweep(y_true, y_score), "
            "with the true labels first.",
            name,
        )
    return column.astype(np.int64)


def plain(label: Label) -> Label:
    """A label as a plain Python value. True, 1.0 and np.int8(1) are all the label 1."""
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, Decimal):  # as a database returns its numbers
        label = int(label) if label.is_finite() and label == int(label) else float(label)
    whole = isinstance(label, bool) or (isinstance(label, float) and label.is_integer())
    return int(label) if whole else label


def check_class_count(n_classes: int, name: str) -> None:
    if n_classes > MAX_CLASSES:
        raise InputError(
            f"{name} has more than {MAX_CLASSES:,} different labels, the limit on classes. "
            "Is it a column of IDs? Pass class labels, and group the rare ones.",
            name,
        )


def as_labels(labels: Any, name: str, *, size: int | None = None) -> Labels:
    """Check a list of names: no gaps, no repeats and, if ``size`` is given, that many."""
    column = as_column(list(labels) if isinstance(labels, range) else labels, name)
    check_class_count(len(column), name)
    check_complete(column, name)
    names = tuple(map(plain, column.tolist()))
    if len(set(names)) < len(names):
        raise InputError(f"{name} has repeats: {listing(names)}. Name each once.", name)
    if size is not None and len(names) != size:
        raise InputError(
            f"{name} has {len(names)} names, where {size} are needed. Name each one.", name
        )
    return names


def choose_labels(
    found: Iterable[Label], labels: Any, pos_label: Label, *, source: str
) -> tuple[Labels, Label]:
    """The classes in order, and the positive class (None if there is none)."""
    if labels is not None:
        ordered = as_labels(labels, "labels")
        return ordered, choose_positive(ordered, pos_label)
    classes, pos_label = set(found), plain(pos_label)
    check_class_count(len(classes), source)
    if classes <= {0, 1} and pos_label in (None, 0, 1):
        classes = {0, 1}
    elif pos_label is not None and len(classes) == 1 and not _misspelt(pos_label, *classes):
        classes.add(pos_label)  # a fold or a chunk may have no positives
    ordered = sort_labels(classes, source)
    pos_label = choose_positive(ordered, pos_label)
    return tuple(sorted(ordered, key=lambda label: label == pos_label)), pos_label


def _misspelt(pos_label: Label, label: Label) -> bool:
    alike = str(pos_label).strip().lower() == str(label).strip().lower()
    return alike or isinstance(pos_label, str) != isinstance(label, str)


def sort_labels(labels: Iterable[Label], source: str) -> Labels:
    try:
        return tuple(sorted(labels))
    except TypeError:
        raise ValueError(
            f"The labels in {source} are of mixed types: {listing(sorted(labels, key=repr))}. "
            "Convert them all to text, or all to integers. Beside flags, pass y_true == pos_label."
        ) from None


def choose_positive(labels: Labels, pos_label: Label) -> Label:
    if pos_label is None:
        return 1 if set(labels) == {0, 1} else None
    pos_label = plain(pos_label)
    if pos_label not in labels:
        raise ValueError(f"pos_label is {pos_label!r}. Choose from the labels: {listing(labels)}.")
    if len(labels) > 2:
        raise ValueError(
            f"pos_label needs two classes, but there are {len(labels)}: {listing(labels)}. "
            f"Mend any stray label, or pass `y == {pos_label!r}` for one class against the rest."
        )
    return pos_label


def positive_position(labels: Labels, pos_label: Label, *, needed_for: str) -> int:
    """Where the positive class stands. Roles are found by label, never by position."""
    if pos_label is not None:
        return labels.index(pos_label)
    cure = "Name it with pos_label=."
    if len(labels) > 2:
        cure = "With more than two classes, take one against the rest, or choose an average=."
    raise ValueError(f"{needed_for} needs a positive class among {listing(labels)}. {cure}")


def positions(column: Encoded, labels: Sequence[Label], *, of: str = "labels") -> Array:
    """Where each row's label stands in ``labels``."""
    position_of = {label: position for position, label in enumerate(labels)}
    unknown = [label for label in column.found if label not in position_of]
    if unknown:
        stray = (
            " To count such answers as mistakes, leave out labels= here and give it to the "
            "average: cm.f1(average='macro', labels=...)."
        )
        raise ValueError(
            f"{column.name} has {listing(unknown)}, not among the {of} ({listing(labels)}). "
            f"Add it to {of}=, or mend the data.{stray * (column.name == 'y_pred')}"
        )
    lookup = np.array([position_of[label] for label in column.found], dtype=np.int16)
    return column.codes if (lookup == np.arange(len(lookup))).all() else lookup[column.codes]


def binary_truth(y_true: Any, pos_label: Label) -> tuple[Array, Labels]:
    """Which rows are positive, and the (negative, positive) labels."""
    truth = encode(y_true, "y_true")
    labels, pos_label = choose_labels(truth.found, None, pos_label, source="y_true")
    if len(labels) > 2:
        raise ValueError(
            f"y_true needs two classes, but has {len(labels)}: {listing(labels)}. "
            "Mend any stray label, or pass `y_true == label` for one class against the rest."
        )
    positive_position(labels, pos_label, needed_for="y_true")
    if len(labels) == 1:
        labels = (f"not {pos_label}", pos_label)
    code = truth.found.index(pos_label) if pos_label in truth.found else -1
    return truth.codes == code, labels


def listing(labels: Sequence[Label], most: int = 8) -> str:
    """A few labels, for a message."""
    return ", ".join(map(repr, labels[:most])) + (", ..." if len(labels) > most else "")


def tally(cell_of_row: Array, weights: Array | None, n_cells: int) -> Array:
    """How many rows, or how much weight, each cell holds."""
    if weights is not None:
        return np.bincount(cell_of_row, weights, minlength=n_cells).astype(weights.dtype)
    counts = np.zeros(n_cells, dtype=np.int64)
    step = max(BLOCK, n_cells)  # bincount copies its input to 64 bits, so give it a block at a time
    for start in range(0, len(cell_of_row), step):
        counts += np.bincount(cell_of_row[start : start + step], minlength=n_cells)
    return counts
