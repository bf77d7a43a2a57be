"""Collect the columns under a header, and check that every row is a case."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count, islice, pairwise
from typing import Any

import numpy as np

from .._support.errors import InputError
from .._support.inputs import Array
from .._support.numbers import readings
from .cells import Grid, Row, fold, loose, tidy
from .columns import CodedColumn, Column
from .header import Layout

BATCH = 300  # rows at a time: few enough that Python's garbage collector seldom wakes

# What database clients print below a header, and below a result.
RULE = re.compile(r"[-+ ]*---[-+ ]*")
FOOTER = re.compile(r"\(\d+ row(s|\(s\))?( affected)?\)|\d+ rows? selected\.|Completion time:.*")
TOTAL = re.compile(r"((grand )?totals?|sum)( ?[:(].*)?|sub[- ]?totals?\b.*")
AVERAGE = re.compile(r"(average|mean)( ?[:(].*)?")
TYPE = re.compile(
    r"class|meta|ignore|discrete|continuous|nominal|numeric|categor(y|ical)|factor|object|text"
    r"|str(ing)?|bool(ean)?|(big)?int(eger|\d+)?|float\d*|double|(var)?char.*|<[a-z]{3}>"
)


def read_columns(grid: Grid, layout: Layout) -> dict[str, Any]:
    """A ``Column`` for the scores, and a ``CodedColumn`` for each of the others."""
    body = _Body(grid, layout)
    columns: dict[str, Any] = {
        key: (Column if key == "y_score" else CodedColumn)(key, layout.titles[at], body.numbers)
        for key, at in layout.places.items()
    }
    openers: dict[int, tuple[str, str]] = {}
    above, n_cases = "", 0
    for cells in body.batches():
        for key, place in layout.places.items():
            columns[key].extend(cells[place])
        if not all(firsts := cells[layout.span.start]):
            firsts = [next(filter(None, row), "") for row in zip(*cells, strict=True)]
        if "total" in (text := "".join(firsts).lower()) or "sum" in text:
            openers |= dict(enumerate(pairwise(map(fold, [above, *firsts])), n_cases))
        above, n_cases = firsts[-1], n_cases + len(firsts)
    if not n_cases:
        problem = f"There is no data below the header in row {layout.header}."
        raise InputError(f"{problem} Export it again.", "path")
    truth, output = islice(columns.values(), 2)
    _check_for_headers(truth, output)
    _check_for_summaries(openers, truth, output)
    return columns


class _Body:
    """The rows below the header. Only a refusal needs their numbers, so it counts them afresh."""

    def __init__(self, grid: Grid, layout: Layout) -> None:
        self._grid, self._layout = grid, layout
        # These count only rows that have cells: those down to the header, and those read so far.
        self._n_above = sum(map(bool, islice(grid.rows(), layout.header + 1 - grid.first)))
        self._n_rows, self._no_cases = self._n_above, [*range(self._n_above)]

    def numbers(self) -> Array:
        """The row of each case, as a spreadsheet counts."""
        filled = compress(count(self._grid.first), self._grid.rows())
        return np.delete(np.fromiter(filled, int, self._n_rows), self._no_cases)

    def batches(self) -> Iterator[list[Sequence[str]]]:
        """Some cases' cells, by column."""
        rows, layout = filter(None, (self._grid.filled or self._grid.rows)()), self._layout
        next(islice(rows, self._n_above - 1, None))  # the header
        while batch := [*islice(rows, BATCH)]:
            cells = _by_column(batch)
            fits = len(cells) == layout.width and not any(map(any, cells[len(layout.titles) :]))
            labelled = fits and all(map(str.strip, set(cells[layout.places["y_true"]])))
            if labelled and self._n_rows > self._n_above:  # the first row may be a rule
                self._n_rows += len(batch)
                yield cells
            elif cases := [*filter(self._is_case, batch)]:
                yield _by_column([(row + [""] * layout.width)[: layout.width] for row in cases])

    def _is_case(self, row: Row) -> bool:
        layout, sep, place = self._layout, self._grid.sep, self._n_rows
        self._n_rows += 1
        fits, named = not sep or len(row) == layout.width, len(layout.titles)
        text = tidy("".join(row[layout.span] if fits else row))
        if not text or FOOTER.fullmatch(text) or (place == self._n_above and RULE.fullmatch(text)):
            self._no_cases.append(place)
            return False
        if sep and (not fits or "".join(row[named:]).strip()):
            raise InputError(
                f"Row {self.numbers()[-1]} has {len(row)} cell{'s' * (len(row) > 1)}, but the "
                f"header has {named}. Give each column a name and one cell, and put quotes around "
                f"any cell that contains {sep!r}. If the row is only a note, delete it.",
                "path",
            )
        return True


def _by_column(rows: list[Row]) -> list[Sequence[str]]:
    try:
        return [*zip(*rows, strict=True)]
    except ValueError:  # they differ in length
        return []


def _check_for_headers(truth: CodedColumn, output: Column) -> None:
    """A second header, or the rows of types that some programs write under the first."""
    codes, labels = truth.codes, truth.cells
    titles = [loose(truth.title), loose(output.title)]
    may_repeat = titles[0] in map(loose, labels)
    for row, cells in enumerate(islice(zip(truth, output, strict=True), None if may_repeat else 2)):
        if [*map(loose, cells)] == titles:
            raise InputError(
                f"Row {truth.row_numbers()[row]} repeats the header. Delete it.", "path"
            )
        if row < 2 and all(map(TYPE.fullmatch, map(fold, cells))) and codes[row] not in codes[2:]:
            problem = (
                f"Row {truth.row_numbers()[row]} gives the columns' types or roles ({cells[0]!r})."
            )
            cure = "Delete such rows, or move it down if it is a case."
            raise InputError(f"{problem} {cure}", "path")


def _check_for_summaries(
    openers: dict[int, tuple[str, str]], truth: CodedColumn, out: Column
) -> None:
    """``openers`` has the first cell of each row that may be a total, after that of the row above.

    A word that opens two rows running is a name, and a row with another word in it is a case.
    """
    names = {word for above, word in openers.values() if word == above}
    totals = {
        row: word
        for row, (above, word) in openers.items()
        if TOTAL.fullmatch(word.removeprefix(f"{above} ")) and word not in names
    }
    codes, labels = truth.codes, truth.cells
    if AVERAGE.fullmatch(last := fold(labels[codes[-1]])) and codes[-1] not in codes[:-1]:
        totals[len(codes) - 1] = last
    for row, cells in enumerate(zip(truth, out, strict=True) if totals else ()):
        if row in totals and all(readings(c) or fold(c) in (totals[row], "") for c in cells):
            problem = f"Row {truth.row_numbers()[row]} looks like a summary ({totals[row]!r})."
            raise InputError(f"{problem} Delete it, or rename it if it is a case.", "path")
