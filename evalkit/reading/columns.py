"""A column that was asked for, held in far less room than a string for each cell."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from .._support.errors import InputError
from .._support.inputs import Array
from .._support.labels import Codes
from .cells import NEVER_RAN, UNDECODED, tidy, wrong_encoding


class Column:
    """Cells as lines of text, which suits scores: they seldom repeat."""

    def __init__(self, argument: str, title: str, row_numbers: Callable[[], Array]) -> None:
        self.argument, self.title, self.row_numbers = argument, title, row_numbers
        self.parts: list[str] = []

    def extend(self, cells: Sequence[str]) -> None:
        if (part := "\n".join(cells)).count("\n") >= len(cells):
            part = "\n".join(cell.replace("\n", " ") for cell in cells)
        self.parts.append(part)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(part.split("\n") for part in self.parts)

    def cell(self, index: Any) -> str:
        return tidy(next(islice(self, index, None)))

    def refusal(self, bad: Array, cure: str, argument: str = "", in_python: str = "") -> InputError:
        """Name the first bad cell, and count the rest."""
        rows, cell = self.row_numbers()[bad], self.cell(bad.argmax())
        found = {"": "is empty", NEVER_RAN: "holds a formula with no value"}
        holds = found.get(cell, f"holds {cell[:40]!r}")
        problem = f"In row {rows[0]}, column {self.title!r} {holds}."
        if len(rows) > 1:
            listed = ", ".join(map(str, rows[:5])) + ", ..." * (len(rows) > 5)
            problem += f" {len(rows):,} of {len(bad):,} rows are at fault ({listed})."
        if UNDECODED in cell:
            return wrong_encoding(problem)
        if cell.startswith("="):
            cure = "Open the file in a spreadsheet, recalculate its formulas and save it."
        elif not argument and len(rows) <= len(bad) / 100:
            cure += " Or delete such rows."
        elif not argument:
            cure += " Leaving such rows out can change the answer."
        return InputError(f"{problem} {cure}", argument or self.argument, in_python)


class CodedColumn(Column):
    """Each different cell once: row ``i`` holds ``cells[codes[i]]``."""

    def __init__(self, argument: str, title: str, row_numbers: Callable[[], Array]) -> None:
        super().__init__(argument, title, row_numbers)
        self._code_of, self._codes = Codes(), bytearray()

    def extend(self, cells: Sequence[str]) -> None:
        self._codes += self._code_of.of(cells).data

    def __iter__(self) -> Iterator[str]:
        return map(self.cells.__getitem__, self.codes)

    @property
    def codes(self) -> Array:
        return np.frombuffer(self._codes, np.int32)

    @cached_property
    def cells(self) -> list[str]:
        lines = (cell.replace("\n", " ").strip() for cell in self._code_of)
        return [unicodedata.normalize("NFC", line) for line in lines]
