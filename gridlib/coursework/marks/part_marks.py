"""Points that the teacher gives for a named mistake, once, to everyone who made it."""

from collections.abc import Container, Iterable
from pathlib import Path

from gridlib.coursework.csv_files import format_number, parse_mark, read_csv, write_csv
from gridlib.coursework.folder import Folder
from gridlib.coursework.layout import Layout
from gridlib.coursework.marks.upgrade import RELEASED_SENTENCES
from gridlib.coursework.records import Result
from gridlib.coursework.running.group_result import CheckResult
from gridlib.saving import digest

PartMarks = dict[tuple[str, str], float]  # by task and the mistake's id

_ID = "mistake_id"
_COLUMNS = ["task", "points", "max_points", "mistake", _ID]


def update_part_marks(folder: Folder, results: Iterable[Result]) -> PartMarks:
    """Add a row to the teacher's file for each mistake that is new, and read their points."""
    path, tasks = folder.part_marks_path, folder.layout.tasks
    found = (read_csv(path) if path.exists() else []) or [_COLUMNS]
    lines, header = _with_id_column(path, found)
    made = [pair for result in results for pair in _mistakes(result, folder.layout)]
    known = {(task, check.mistake): mistake_id(task, check, {}) for task, check in made}
    typed: dict[tuple[str, str], float | None] = {}
    for line in lines:
        row = dict(zip(header, line))
        if (task := row["task"]) not in tasks:
            continue
        id = row[_ID] or known.get((task, row["mistake"])) or _id_from_words(row["mistake"])
        line[header.index(_ID)] = id
        place, most = f"{path}: a part mark for {task}", sum(tasks[task].values())
        points = parse_mark(place, row["points"], most)
        if typed.get((task, id)) is None:
            typed[task, id] = points
        elif points not in (None, typed[task, id]):
            raise ValueError(f"{path} has two part marks for {id} in {task}; delete one row")
    for task, check in sorted(made, key=lambda pair: (pair[0], pair[1].mistake)):
        id = mistake_id(task, check, typed)
        if (task, id) not in typed:
            out_of = format_number(sum(tasks[task].values()))
            new = {"task": task, "max_points": out_of, "mistake": check.mistake, _ID: id}
            typed[task, id] = None
            lines.append([new.get(title, "") for title in header])
    if typed and _cells(lines) != _cells(found):
        write_csv(path, lines)
    return {pair: points or 0 for pair, points in typed.items()}


def _with_id_column(path: Path, lines: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """A copy of the lines, all of one width and with a place for ids, and their header."""
    width = max(map(len, lines))
    lines = [line + [""] * (width - len(line)) for line in lines]
    for number, line in enumerate(lines):
        header = [title.casefold() for title in line]
        if {"task", "points", "mistake"} <= set(header):
            if _ID in header:
                return lines, header
            wider = [[*old, _ID if row == number else ""] for row, old in enumerate(lines)]
            return wider, [*header, _ID]
    raise ValueError(f"{path} needs the columns task, points and mistake; put them back")


def _cells(lines: list[list[str]]) -> list[str]:
    return [cell for line in lines for cell in line if cell]


def mistake_id(task: str, check: CheckResult, listed: Container[tuple[str, str]]) -> str:
    """A sentence that quotes the student's own code may already have a row to itself."""
    if (task, quoted := _quotation_id(check.mistake)) in listed:
        return quoted
    return check.mistake_id or _id_from_words(check.mistake)


def _id_from_words(sentence: str) -> str:
    words = digest(sentence.encode())[:8]
    ids = (id for id, released in RELEASED_SENTENCES.items() if words in released.split())
    return next(ids, _quotation_id(sentence))


def _quotation_id(sentence: str) -> str:
    return f"other-{digest(sentence.encode())[:8]}"


def part_marks_of(result: Result, layout: Layout, given: PartMarks) -> dict[str, float]:
    """The tasks for which a mistake's points are more than the tests gave, with those points."""
    parts = {}
    for task, check in _mistakes(result, layout):
        points = given.get((task, mistake_id(task, check, given)), 0)
        if points > sum(result.scores.get(test, 0) for test in layout.tasks[task]):
            parts[task] = points
    return parts


def _mistakes(result: Result, layout: Layout) -> list[tuple[str, CheckResult]]:
    checks = {task: result.main_failure(tests) for task, tests in layout.tasks.items()}
    return [(task, check) for task, check in checks.items() if check and check.mistake]
