"""What every format is turned into: rows of text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from .._support.errors import InputError

UNDECODED = "\N{REPLACEMENT CHARACTER}"  # stands for bytes that were not text
NEVER_RAN = "=(no value)"  # stands for a formula that was never calculated
IN_DOUBT = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # about one, or about a thousand

Row = list[str]
Names = dict[str, str]  # the argument that names each column: {"y_true": "churned"}


class Grid(NamedTuple):
    """A file's rows, empty ones included, so that counting them gives their numbers."""

    rows: Callable[[], Iterator[Row]]
    sep: str = ""  # only a text file has one
    quoted: bool = False  # whether the first two lines start with a quote
    first: int = 1  # 0 if the header is no row of the file, as in JSON and Parquet
    filled: Callable[[], Iterator[Row]] | None = None  # a quicker way to the rows that have cells


def wrong_encoding(problem: str) -> InputError:
    cure = "The file is in another encoding. Save it as CSV UTF-8, or name its encoding."
    in_python = "For Excel's plain CSV in western Europe or America, pass encoding='cp1252'."
    return InputError(f"{problem} {cure}", "encoding", in_python)


def as_cell(value: Any, mark: str) -> str:
    """A value from a format that has types, as text that can be read only one way."""
    if isinstance(value, float | Decimal) and value == value:
        return str(value).replace(".", mark) + "0" * bool(IN_DOUBT.fullmatch(str(value)))
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None or value != value else str(value)


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.replace("\ufeff", "").split()))


def fold(cell: str) -> str:
    return tidy(cell).casefold()


def loose(name: str) -> str:
    return fold(name).lstrip("# ")  # NumPy writes its header as a comment
