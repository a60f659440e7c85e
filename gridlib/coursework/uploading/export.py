"""The file that Canvas or Moodle exported: which column takes the marks, and filling that in.

A mark goes in only if it is final, in range and surely theirs.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridlib.coursework.collecting.roster import Entry, entry_in, folded
from gridlib.coursework.csv_files import (
    filled_rows,
    format_number,
    is_same,
    parse_number,
    read_cells,
)
from gridlib.coursework.marks.sheet import why_not_final
from gridlib.coursework.marks.sheet_state import Row
from gridlib.formats.lines import excerpt

Uploaded = dict[str, list[float]]  # by the export's id, each mark that an upload has given
# The columns that name a student, in the order that Canvas's importer needs.
_CANVAS_STUDENT = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)
_ASSIGNMENT = re.compile(r"(.*?)\s*\(\d+\)", re.DOTALL)  # Canvas's "Title (id)"


@dataclass
class Export:
    system: str  # "Canvas" or "Moodle"
    rows: list[list[str]]  # from the header down, just as they were
    separator: str
    column: int  # where the marks go. Just past the last one, it is a new column
    chosen: bool = False  # by the teacher, with --column

    @property
    def heading(self) -> str:
        """That of the marks' column, or nothing for a new one."""
        return self.cell(self.rows[0])

    def cell(self, row: list[str], heading: str = "") -> str:
        """What a row has under a folded heading, or else in the marks' column."""
        if heading:
            return dict(zip(map(folded, self.rows[0]), row)).get(heading, "").strip()
        return row[self.column].strip() if self.column < len(row) else ""


def read_export(
    path: Path, paper: str, title: str | None, earlier: dict[str, Any]
) -> dict[str, Any]:
    """The roster as a stored Export, or {} if it is none. `title` picks a Canvas assignment."""
    rows, separator = read_cells(path)
    separator = ";" if separator == ";" else ","  # Canvas takes no other
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    for number, header in enumerate(rows[:10]):
        titles = [folded(cell) for cell in header]
        if {"identifier", "grade", "lastmodifiedgrade"} <= set(titles) and not title:
            return vars(Export("Moodle", rows[number:], separator, titles.index("grade")))
        is_named = "student" in titles or {"lastname", "firstname"} <= set(titles)
        if is_named and {"id", "section"} <= set(titles):
            if not title and earlier.get("chosen") and folded(Export(**earlier).heading) in titles:
                title = Export(**earlier).heading
            column = _column(path, header, paper, title)
            return vars(Export("Canvas", rows[number:], separator, column, bool(title)))
    if title:
        raise ValueError(f"--column is for a Canvas gradebook export, and {path} is not one")
    return {}


def assignment_title(heading: str) -> str:
    """A Canvas heading without its number, or nothing if it is not an assignment's."""
    parts = _ASSIGNMENT.fullmatch(heading.strip())
    return parts[1] if parts else ""


def _column(path: Path, header: list[str], paper: str, title: str | None) -> int:
    """The assignment that has that title, or the paper's name in its title; else a new column."""
    titles = {n: assignment_title(cell) for n, cell in enumerate(header) if assignment_title(cell)}
    wanted = folded(title or paper)
    fits = [n for n in titles if wanted in (folded(header[n]), folded(titles[n]))]
    if not fits and not title:
        word = re.compile(rf"(?<![^\W_]){re.escape(paper)}(?![^\W_])", re.IGNORECASE)
        fits = [number for number in titles if word.search(titles[number])]
    if len(fits) > 1 or (title and not fits):
        choices = ", ".join(repr(header[number]) for number in fits or titles)
        raise ValueError(f"{path}: say which column takes the marks, with --column: {choices}")
    return fits[0] if fits else len(header)


class NoUploadError(ValueError):
    """Why no upload can be right."""


@dataclass
class Filled:
    table: list[list[str]]
    marks: dict[str, float] = field(default_factory=dict)  # by the export's id
    # Each warning, with the sheet's rows that it is about.
    warnings: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def fill(
    export: Export,
    paper: str,
    rows: dict[str, Row],
    entries: dict[str, Entry],
    by_hand: dict[str, float],
    uploaded: Uploaded,
) -> Filled:
    most = float(next(iter(rows.values()))["max_total"])
    out_of = _maximum(export) if export.heading else most
    keys = {entry.ids[0]: key for key, entry in entries.items() if entry.ids}
    filled = Filled([_line(export, export.rows[0], export.heading or paper)])
    if out_of and out_of != most:
        filled.warnings[f"The marks are scaled from {most:g} to {export.system}'s {out_of:g}"] = []
    placed = set()
    for line in export.rows[1:]:
        if _is_points_row(line):
            filled.table.append(_line(export, line, export.cell(line) or format_number(most)))
        id = next(iter(entry_in(export.rows[0], filled_rows([line])[0]).ids), "")
        if id not in keys:
            continue
        key, before = keys[id], export.cell(line)
        placed.add(key)
        why = out_of_range(rows[key], by_hand) or why_not_final(rows[key])
        if not why:
            total = float(rows[key]["total"])
            # Canvas's extra credit is out of 0.
            filled.marks[id] = min(round(total * out_of / most, 2), out_of) if out_of else total
        is_ours = not before or parse_number(before) in uploaded.get(id, [])
        is_excused = before.upper() == "EX"
        is_left = is_excused or (why == "missing" and not (is_ours and id in uploaded))
        mark = format_number(filled.marks.get(id))
        if not (is_ours or is_excused or is_same(before, mark)):
            _check_may_fill(export, paper, before, is_left)
        if is_left:
            filled.marks.pop(id, None)
            filled.warnings[f"Left as it was ({'excused' if is_excused else why})"].append(key)
        elif why:
            filled.warnings[f"Left empty ({why})"].append(key)
            if export.system == "Moodle" and (before or id in uploaded):
                filled.warnings["Moodle keeps an earlier mark until you clear it there"].append(key)
        # Canvas would take a cell from an old export for a change. Moodle skips an empty one.
        if not is_left or export.system == "Moodle":
            filled.table.append(_line(export, line, "" if is_left else mark))
    if unplaced := [key for key in rows if key not in placed]:
        if not filled.marks and all(rows[key]["status"] == "missing" for key in placed):
            raise NoUploadError(
                "no submission is surely that of a student in the export. It may be of another "
                "assignment or course, or this may be group work or anonymous"
            )
        filled.warnings["No mark, as the export has no row that is surely theirs"] = unplaced
    return filled


def out_of_range(row: Row, by_hand: dict[str, float]) -> str:
    """What is wrong with a row's marks, if one is not between 0 and its maximum."""
    limits = {**by_hand, "override": float(row["max_score"]), "total": float(row["max_total"])}
    for column, limit in limits.items():
        if row[column] and not 0 <= float(row[column].replace(",", ".")) <= limit:
            return f"{column} is {row[column]}, which is not 0 to {limit:g}"
    return ""


def _is_points_row(line: list[str]) -> bool:
    return "pointspossible" in map(folded, line)


def _maximum(export: Export) -> float:
    lines = export.rows[1:]
    if export.system == "Canvas":
        cells = [export.cell(line) for line in lines if _is_points_row(line)]
        source = "Points Possible row"
    elif "scale" in map(folded, export.rows[0]):
        raise NoUploadError(
            "the assignment has a scale; set its grade type to Point, and export it"
        )
    else:
        cells = [cell for line in lines if (cell := export.cell(line, "maximumgrade"))]
        source = "Maximum grade column"
    cell = next(iter(cells), "")
    maximum = parse_number(cell)
    if maximum is None or maximum < 0:
        fault = f"{excerpt(cell)} in its {source}" if cell else f"no {source}"
        raise NoUploadError(
            f"the export has {fault}, so it does not say what {export.heading!r} is out of; "
            "export it again, and leave it unedited"
        )
    return maximum


def _check_may_fill(export: Export, paper: str, mark: str, is_left: bool) -> None:
    """Somebody else's mark may mean another assignment, unless it stays and the title is exact."""
    is_exact = folded(assignment_title(export.heading)) == folded(paper)
    if export.system == "Canvas" and not export.chosen and not (is_exact and is_left):
        titles = ", ".join(repr(cell) for cell in export.rows[0] if assignment_title(cell))
        raise NoUploadError(
            f"the column {export.heading!r} holds marks that gridlib did not give, such as {mark}. "
            f"Say which to fill, with --roster and --column: {titles}"
        )


def _line(export: Export, line: list[str], mark: str) -> list[str]:
    """A row with its mark. Canvas's other columns stay out, or they would undo newer marks."""
    header = export.rows[0]
    line = line + [""] * (len(header) - len(line))
    if export.system == "Moodle":
        return [*line[: export.column], mark, *line[export.column + 1 :]]
    titles = [folded(cell) for cell in header]
    return [*(line[titles.index(title)] for title in _CANVAS_STUDENT if title in titles), mark]
