"""Rows from CSV, JSON Lines and Parquet. A library splits each format."""

import codecs
import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO, StringIO, TextIOWrapper
from itertools import chain, groupby, islice
from typing import IO, Any

from .._support.errors import InputError
from .cells import Grid, Names, Row, as_cell, loose
from .header import TOP_ROWS, header_with, top_rows

SEPARATORS = tuple(",;\t|: ^~")
SAMPLE = 1 << 18  # characters in which to look for the separator
BLOCK = 1 << 15
JSON = re.compile(r'((//|#|`).*\n)*\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[')
AS_LINES = "Save it as JSON Lines, with one object for each case on a line of its own."
MARKS = {  # UTF-32's begins as UTF-16's does, so it comes first
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}

Record = dict[str, Any]
Records = Callable[[list[str] | None], Iterable[Record | None]]  # with these keys, or with all


def text_grid(data: bytes, names: Names, sep: str | None, encoding: str, mark: str) -> Grid:
    encoding = next((name for bom, name in MARKS.items() if data.startswith(bom)), encoding)

    def text() -> IO[str]:  # what is not text is refused only in a column that is used
        return TextIOWrapper(BytesIO(data), encoding, errors="replace")

    try:
        sample = (file := text()).read(SAMPLE) + file.readline()
    except (LookupError, UnicodeError):
        problem = f"No encoding is called {encoding!r}, or the file is not in it."
        raise InputError(problem, "encoding", "Pass one such as encoding='cp1252'.") from None
    if "\0" in sample:
        problem = f"The file holds NUL characters, so it is not {encoding} text."
        cure = "For UTF-16 with no byte-order mark, pass encoding='utf-16-le'."
        raise InputError(f"{problem} Save it as CSV UTF-8, or name its encoding.", "encoding", cure)
    if JSON.match(sample):
        is_list = sample.lstrip().startswith("[")
        return _record_grid(lambda _keys: _json_records(text(), is_list), names, mark)

    def fit(sep: str) -> tuple[bool, int]:  # the right one shows the names, and splits evenly
        top = top_rows(Grid(partial(_csv_rows, lambda: StringIO(sample), sep, strict=False)))
        runs = [len(list(run)) for width, run in groupby(map(len, top.values())) if width > 1]
        return bool(header_with(top, names)), max(runs, default=0) if sep != " " else -1

    csv.field_size_limit(max(csv.field_size_limit(), len(data)))  # a cell may hold a whole document
    present = [each for each in "\t;|, " if each in sample]
    chosen = sep or max(present, key=fit, default=",")  # commas lose a tie, as in 0,5
    if chosen not in SEPARATORS:
        raise InputError(f"The separator is {sep!r}. Choose one of {SEPARATORS}.", "sep")
    quoted = all(line.startswith('"') for line in sample.split("\n", 2)[:2])
    # Only inside quotes does a line's end matter, or an empty line.
    split = StringIO if b'"' in data else lambda block: filter(None, block.split("\n"))
    rows = partial(_csv_rows, text, chosen)
    return Grid(rows, chosen, quoted, filled=partial(rows, split=split))


def _csv_rows(
    text: Callable[[], IO[str]], sep: str, *, strict: bool = True, split: Any = StringIO
) -> Iterator[Row]:
    file = text()  # lines come quicker from a block of text than from the decoder
    lines = chain.from_iterable(map(split, iter(lambda: file.read(BLOCK) + file.readline(), "")))
    return csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)


def stray_quote(grid: Grid, error: csv.Error) -> InputError:
    """The quote opened on the line after the last whole row."""
    reader: Any = grid.rows()
    line = 1
    with suppress(csv.Error):
        for _ in reader:
            line = reader.line_num + 1
    return InputError(f"Check the quotes from line {line}, or the separator: {error}.", "path")


def _json_records(file: IO[str], is_list: bool) -> Iterator[Record | None]:
    """Each line's object, or None for an empty line. A list of objects is one long line."""
    number = 0
    for start, line in enumerate([file.read()] if is_list else file):
        try:
            found = json.loads(line.lstrip("\ufeff")) if line.strip() else None
        except json.JSONDecodeError as error:
            problem = f"Line {start + (error.lineno if is_list else 1)} is not JSON: {error.msg}."
            raise InputError(f"{problem} {AS_LINES}", "path") from None
        for record in found if is_list and found else [found]:
            number += 1
            if not isinstance(record, dict) and line.strip():
                raise InputError(f"Row {number} of this JSON is no object. {AS_LINES}", "path")
            yield record and dict(_flat(record))


def _flat(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def parquet_grid(data: bytes, names: Names, mark: str) -> Grid:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        cure = "Install it with `pip install pyarrow`, or save the file as CSV."
        raise InputError(f"Reading Parquet needs the pyarrow package. {cure}", "path") from None

    def records(keys: list[str] | None) -> Iterator[Record]:
        try:
            for batch in parquet.ParquetFile(BytesIO(data)).iter_batches(1000, columns=keys):
                yield from (dict(_flat(record)) for record in batch.to_pylist())
        except (ArrowException, OSError) as error:
            raise InputError("This Parquet file is damaged. Export it again.", "path") from error

    return _record_grid(records, names, mark)


def _record_grid(records: Records, names: Names, mark: str) -> Grid:
    """Keys become a header. An unnamed first cell keeps a record of gaps from looking empty."""
    keys = [*dict.fromkeys(chain.from_iterable(islice(filter(None, records(None)), TOP_ROWS)))]
    wanted = set(map(loose, names.values()))
    if wanted and wanted <= set(map(loose, keys)):
        keys = [key for key in keys if loose(key) in wanted]

    def rows() -> Iterator[Row]:
        yield ["", *keys] if keys else []
        for record in records(keys):
            yield [] if record is None else ["#", *(as_cell(record.get(k), mark) for k in keys)]

    return Grid(rows, first=0)
