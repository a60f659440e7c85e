"""progress(): what has been passed, lesson by lesson, and what to do next."""

import os
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gridlib.formats.lines import plural
from gridlib.registry import JUDGED, OPTIONAL
from gridlib.tutor.exercise import Lesson
from gridlib.tutor.lessons import every_lesson
from gridlib.tutor.teaching.passes import RECORD, CourseTask, learners_folder, read_passes

NO_FOLDER = (
    "Nothing is recorded here. Progress is kept in the folder of lessons that "
    "python start.py or gridlib lab opens."
)
_LEFT = 'style="text-align:left"'


class Link(NamedTuple):
    text: str
    notebook: str  # from the learner's folder, without .ipynb


class CourseProgress:
    """A learner's way through the course. It shows itself at the end of a cell, or with print()."""

    def __init__(self, passed: list[CourseTask | None], root: Path, warning: str = "") -> None:
        self._root, self._warning = root, warning
        self._lessons = {lesson: _tasks(lesson) for lesson in every_lesson() if _tasks(lesson)}
        self._lesson_of = {
            task: lesson for lesson, tasks in self._lessons.items() for task in tasks
        }
        self._passed = [task for task in dict.fromkeys(passed) if task in self._lesson_of]

    def __repr__(self) -> str:
        lines = [self._total(), self._warning]
        if link := self._next():
            lines.append(f"Next: {link.text}, in {self._path(link)}")
        for lesson, tasks in self._lessons.items():
            names = ", ".join(self._link(task).text for task in tasks)
            lines.append(f"{_title(lesson)} ({self._count(tasks)}): {names}")
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        paragraphs = [f"<b>{self._total()}</b>", escape(self._warning)]
        if link := self._next():
            paragraphs.append(f"Next: {self._anchor(link)}")
        rows = [f"<th {_LEFT}>Lesson</th><th {_LEFT}>Passed</th><th {_LEFT}>Its tasks</th>"]
        for lesson, tasks in self._lessons.items():
            title = self._anchor(Link(_title(lesson), lesson.notebook))
            names = ", ".join(self._anchor(self._link(task)) for task in tasks)
            rows.append(
                "".join(f"<td {_LEFT}>{cell}</td>" for cell in (title, self._count(tasks), names))
            )
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return "".join(f"<p>{text}</p>" for text in paragraphs if text) + f"<table>{table}</table>"

    def _next(self) -> Link | None:
        """The first open task from the lesson of the latest pass onwards. Optional lessons wait."""
        lessons = list(self._lessons)
        here = lessons.index(self._lesson_of[self._passed[-1]]) if self._passed else 0
        current, *others = lessons[here:] + lessons[:here]
        others.sort(key=lambda lesson: lesson.notebook.startswith(OPTIONAL))
        for lesson in [current, *others]:
            for task in self._lessons[lesson]:
                if task not in self._passed:
                    return self._link(task)
        return None

    def _total(self) -> str:
        return f"You have passed {len(self._passed)} of {len(self._lesson_of)} tasks."

    def _count(self, tasks: list[CourseTask]) -> str:
        return f"{sum(task in self._passed for task in tasks)} of {len(tasks)}"

    def _link(self, task: CourseTask) -> Link:
        """To a problem's own notebook if it has one, and otherwise to the task's lesson."""
        text = f"✓ {task.name}" if task in self._passed else task.name
        lesson = self._lesson_of[task].notebook
        if task.kind == "exercise":
            return Link(text, lesson)
        own = f"problems/{task.name}"
        return Link(f"{text} (judged)", own if (self._root / f"{own}.ipynb").exists() else lesson)

    def _path(self, link: Link) -> str:
        return Path(os.path.relpath(self._root / f"{link.notebook}.ipynb")).as_posix()

    def _anchor(self, link: Link) -> str:
        return f'<a href="{quote(self._path(link))}">{escape(link.text)}</a>'


def _tasks(lesson: Lesson) -> list[CourseTask]:
    exercises = [CourseTask("exercise", name) for name in lesson.exercises]
    return exercises + [CourseTask("problem", name) for name in JUDGED.get(lesson.notebook, ())]


def _title(lesson: Lesson) -> str:
    number = lesson.notebook.partition("_")[0]
    return f"{int(number)}. {lesson.title}" if number.isdigit() else f"Project: {lesson.title}"


def progress() -> CourseProgress:
    """Show the exercises and judged programs that you have passed, and what to do next."""
    folder = learners_folder()
    if folder is None:
        return CourseProgress([], Path(), NO_FOLDER)
    record = folder / RECORD
    try:
        passes = read_passes(folder)
    except OSError as error:
        return CourseProgress([], folder, f"{record} cannot be read: {error.strerror}.")
    warning = ""
    if not os.access(record if record.exists() else record.parent, os.W_OK):
        warning = f"{record} cannot be written, so new passes are not recorded."
    elif None in passes:
        warning = (
            f"Skipped {plural(passes.count(None), 'line')} of {record}: damaged, or from a newer "
            "gridlib. If a pass is missing, run its check again."
        )
    return CourseProgress(passes, folder, warning)
