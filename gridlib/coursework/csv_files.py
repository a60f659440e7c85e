"""CSV files as spreadsheets read and save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean

from gridlib.coursework.folder import save
from gridlib.formats.lines import excerpt, read_file

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)")


def csv_bytes(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """The cells as they are, in UTF-8 with the byte-order mark that Excel needs."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def inert(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """The rows with no cell that a spreadsheet would run."""
    return [[_escaped(cell) for cell in row] for row in rows]


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    save(path, csv_bytes(inert(rows)))


def read_csv(path: Path) -> list[list[str]]:
    """The rows that hold something, whichever encoding and separator they were saved with."""
    return filled_rows(read_cells(path)[0])


def filled_rows(rows: list[list[str]]) -> list[list[str]]:
    cells = [[_unescaped(cell) for cell in row] for row in rows]
    return [row for row in cells if any(row)]


def read_cells(path: Path) -> tuple[list[list[str]], str]:
    """The cells just as the file has them, and their separator."""
    text = read_file(path).replace("\ufeff", "")
    if text.startswith("PK\x03\x04") or "\0" in text:
        raise ValueError(f"{path} is not a CSV file; save it as CSV UTF-8")
    text = re.sub(r"\r+\n?", "\n", text)
    text, hints = re.subn(r'^"?sep=.{1,2}\n', "", text)  # for Excel
    readings = []
    for separator in "\t;|,":  # a comma comes last, since names hold commas
        try:
            readings.append((list(csv.reader(io.StringIO(text), delimiter=separator)), separator))
        except csv.Error as error:
            _refuse_open_quote(path, text, separator, hints)
            raise ValueError(f"{path} is not a CSV file ({error}); save it as CSV UTF-8") from None
    # The separator is the one that splits most rows.
    best = max(readings, key=lambda read: mean([len(row) > 1 for row in read[0] if row] or [0]))
    _refuse_open_quote(path, text, best[1], hints)
    return best


def _refuse_open_quote(path: Path, text: str, separator: str, lines_before: int) -> None:
    """It would swallow the rows after it."""
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, strict=True)
    while True:
        first = reader.line_num + 1
        try:
            next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > first:
                place = f"{path}, line {lines_before + first}"
                raise ValueError(f"{place}: a quotation mark is never closed") from None


def _escaped(cell: str) -> str:
    is_formula = _FORMULA.match(cell) and parse_number(cell) is None
    return f"'{cell}" if is_formula else cell


def _unescaped(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def parse_number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def format_number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):g}"


def normal_mark(mark: str) -> str:
    return format_number(parse_number(mark))


def is_same(one: str, other: str) -> bool:
    """Whether two cells say the same, as a spreadsheet may save 007 as 7, and 2.5 as 2,50."""
    number = parse_number(one)
    return one.split() == other.split() or (number is not None and number == parse_number(other))


def parse_mark(place: str, cell: str, most: float) -> float | None:
    """The mark that somebody typed, or None for an empty cell."""
    mark = parse_number(cell)
    if cell and (mark is None or not 0 <= mark <= most):
        bounds = "0 or more" if most == float("inf") else f"0 to {most:g}"
        raise ValueError(
            f"{place} is {excerpt(cell)}, but it should be a number, {bounds}; "
            "correct it, and put any words in another column"
        )
    return mark
