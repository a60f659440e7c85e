"""The record of what a learner has passed.

It is one line of JSON for each pass, and lines are only ever added. So two kernels need no lock,
and a line that is damaged or from a newer gridlib is skipped but never lost.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from gridlib.registry import PROBLEMS

RECORD = Path(".gridlib", "progress.jsonl")
VERSION = 1
SWITCH = "GRIDLIB_NO_PROGRESS"


class CourseTask(NamedTuple):
    kind: Literal["exercise", "problem"]
    name: str


def learners_folder(start: Path = Path()) -> Path | None:
    """The nearest folder, from start upwards, into which the lessons were copied."""
    with suppress(OSError):
        start = start.resolve()
        for folder in [start, *start.parents]:
            if (folder / RECORD).with_name("lessons.json").exists():
                return folder
    return None


def read_passes(folder: Path) -> list[CourseTask | None]:
    """In order, with None for a line that is skipped. Raises OSError if it cannot be read."""
    try:
        text = (folder / RECORD).read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return []
    return [_task(line) for line in text.splitlines() if line.strip()]


def _task(line: str) -> CourseTask | None:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"version": version, "kind": "exercise" | "problem" as kind, "name": str(name)}:
                return CourseTask(kind, name) if version == VERSION else None
    return None


def record_exercise(name: str) -> None:
    _add(CourseTask("exercise", name), learners_folder())


def record_problem(name: object, program: str | os.PathLike[str], passed: bool) -> None:
    """Note a program, if it passed all the inputs of one of the course's problems."""
    if passed and name in PROBLEMS.places:
        folder = learners_folder() or learners_folder(Path(program).parent)
        _add(CourseTask("problem", str(name)), folder)


def _add(task: CourseTask, folder: Path | None) -> None:
    if folder is None or os.environ.get(SWITCH):
        return
    with suppress(OSError):  # a check must work on a full or read-only disk
        if task not in read_passes(folder):
            line = json.dumps({"version": VERSION, **task._asdict()})
            with (folder / RECORD).open("ab") as file:
                file.write(f"\n{line}".encode())  # the line before may have been cut short
