"""Turn columns of text into scores and kept values, however their numbers are spelled."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from .._support.errors import InputError
from .._support.inputs import Array
from .._support.numbers import currency_symbol, readings
from .cells import IN_DOUBT, NEVER_RAN, UNDECODED, tidy
from .columns import CodedColumn, Column
from .labels import TRUTHS, WHOLE

CODE = re.compile(r"0\d.*|\+?\d{16,}|\+\d+")  # such as 007, which a number would change
OTHER_MARK = {".": ",", ",": "."}
AT_ONCE = 500  # batches of rows, since each call to pandas costs as much as several of them
AS_FLOATS: dict[str, Any] = {"dtype": float, "na_filter": False, "skip_blank_lines": False}
if np.lib.NumpyVersion(pd.__version__) < "3.1.0":  # by default these get the last digit wrong
    AS_FLOATS["float_precision"] = "round_trip"


def shown_mark(parts: list[str]) -> str | None:
    """The decimal mark of the first line that shows it: 0,5 does, but 1,234 does not."""
    shown = (found for cell in _with_any(".,", parts) if len(found := readings(cell)) == 1)
    return next(iter(next(shown, ())), None)


def _assumed_mark(parts: list[str], title: str, sep: str) -> str:
    """Where nothing shows the mark, only the 1.234 of a comma-separated file is in no doubt."""
    for cell in _with_any("," if sep == "," else ".,", parts):
        if len(set(readings(cell).values())) > 1:
            problem = f"In column {title!r}, {tidy(cell)!r} can be read two ways."
            cure = "Pass decimal='.' or decimal=','."
            raise InputError(f"{problem} Say which is the decimal mark.", "decimal", cure)
    return "."


def _with_any(marks: str, parts: list[str]) -> Iterator[str]:
    marked = (part.split("\n") for part in parts if any(mark in part for mark in marks))
    return (cell for cells in marked for cell in cells if any(mark in cell for mark in marks))


def _numbers(parts: list[str], mark: str) -> Array:
    """A number for each line. What is no number becomes nan."""
    numbers = bytearray()  # grows in place, where joining arrays would hold them all twice
    for start in range(0, len(parts), AT_ONCE):
        numbers += _block_of_numbers("\n".join(parts[start : start + AT_ONCE]), mark).tobytes()
    return np.frombuffer(numbers)


def _block_of_numbers(lines: str, mark: str) -> Array:
    plain = f"{lines}\n".encode(errors="replace").replace(mark.encode(), b".")
    plain = plain.replace(b"%\n", b"e-2\n") if "%" in lines else plain
    if OTHER_MARK[mark] not in lines and not plain.translate(None, b"0123456789+-.eE \n"):
        with suppress(ValueError):  # pandas reads plain numbers a hundred times as fast
            return pd.read_csv(BytesIO(plain), names=[0], **AS_FLOATS)[0].to_numpy()
    return np.array([readings(cell).get(mark, np.nan) for cell in lines.split("\n")])


def read_scores(column: Column, sep: str, decimal: str | None) -> Array:
    mark = decimal or shown_mark(column.parts) or _assumed_mark(column.parts, column.title, sep)
    other, scores = OTHER_MARK[mark], _numbers(column.parts, mark)
    # Beside 0,5 a bare 1.234 may be a slip or a thousand, unless a 1.234,5 shows which.
    mixed = [] if decimal else [part for part in column.parts if other in part]
    if mixed and not re.search(rf"[{other}]\d{{3}}[.,]\d", "\n".join(mixed)):
        scores[[other in cell for cell in column]] = np.nan

    if (bad := ~np.isfinite(scores)).any():
        cell = column.cell(bad.argmax())
        if other not in readings(cell):
            raise column.refusal(bad, f"Enter the score, as a finite number such as 0{mark}5.")
        cure = f"The decimal mark is taken to be {mark!r}. Write every score with one mark."
        hint = f"If the mark is {other!r}, pass decimal={other!r}." if decimal else ""
        if IN_DOUBT.fullmatch(cell):
            hint = f"If {other!r} separates thousands, pass decimal={mark!r}."
        raise column.refusal(bad, cure, "decimal", hint)
    if 0 < (n_percent := sum(part.count("%") for part in column.parts)) < len(scores):
        odd = np.array(["%" in cell for cell in column]) != (n_percent > len(scores) / 2)
        raise column.refusal(odd, "Give every score a % sign, or none.", "y_score")
    return scores


def read_kept(column: CodedColumn, sep: str, mark: str | None, complete: bool) -> Any:
    """Letter case counts, and nothing is converted that could merge two IDs."""
    codes, cells = column.codes, column.cells
    broken = [UNDECODED in cell or cell == NEVER_RAN or (complete and not cell) for cell in cells]
    if any(broken):
        raise column.refusal(np.take(broken, codes), "Fill in every row.")
    if all(map(WHOLE.fullmatch, cells)):
        return np.array([*map(int, cells)], np.int64)[codes]
    if all(cell.casefold() in TRUTHS for cell in cells):
        return np.array([TRUTHS[cell.casefold()] for cell in cells])[codes]
    filled = [*dict.fromkeys(filter(None, cells))]
    symbol = currency_symbol(filled[0]) if filled else ""
    bare = ["\n".join(cells).replace(symbol, "")]
    is_amount = not all(map(WHOLE.fullmatch, filled)) and not any(map(CODE.fullmatch, filled))
    if is_amount and all(readings(cell.replace(symbol, "")) for cell in filled[:1000]):
        mark = shown_mark(bare) or mark or _assumed_mark(bare, column.title, sep)
        numbers = _numbers(bare, mark)
        are_numbers = np.isfinite(numbers).tolist() == [*map(bool, cells)]
        # Versions 1.1 and 1.10 are not one number.
        if are_numbers and (mark == "," or pd.Series(numbers).nunique() == len(filled)):
            return numbers[codes]
    return pd.Series(cells).values.take(codes)
