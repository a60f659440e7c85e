"""The pages: feedback for each student, one about the class, and one to mark from."""

import os
import statistics
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gridlib.coursework.csv_files import format_number, parse_number
from gridlib.coursework.folder import Folder, save
from gridlib.coursework.layout import name_of, variant_of
from gridlib.coursework.marks import written
from gridlib.coursework.marks.part_marks import mistake_id, part_marks_of
from gridlib.coursework.marks.sheet import Marks, why_not_final
from gridlib.coursework.marks.sheet_state import Row
from gridlib.coursework.marks.similarity import Likeness
from gridlib.coursework.papers import PAPERS, TASKS
from gridlib.coursework.records import Record
from gridlib.coursework.running.group_result import CheckResult
from gridlib.formats.lines import plural
from gridlib.run.literal import call, hanging, literal
from gridlib.saving import digest
from gridlib.view.marks import PALETTE
from gridlib.view.still import html, img

_TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
_TEMPLATES.filters["number"] = format_number
_UNNAMED = {
    "endless": "It does not finish.",
    "crash": "It stops with an error.",
    "nonsense": "It returns the wrong kind of thing.",
    "not started": "Not started.",
    "borrowed": "It calls one of gridlib's own solutions.",
    None: "A wrong answer that fits no known mistake.",
}


def _write_page(path: Path, template: str, marks: Marks, **values: Any) -> Path:
    """The template is given the values, and all that `marks` holds."""
    page = _TEMPLATES.get_template(template)
    save(path, page.render(vars(marks), name=marks.folder.name, **values))
    return path


def write_feedback(marks: Marks, record: Record) -> None:
    """Write a student's page, unless it would say the same, since drawing is slow."""
    path, row = marks.folder.feedback_path(record.key), marks.rows[record.key]
    comments = marks.manual[record.key].comments
    says = digest(ascii([record.graded, record.result, row, comments]).encode())
    if record.page == says and path.exists():
        return
    _write_page(
        path,
        "feedback.html",
        marks,
        row=row,
        result=record.result,
        comments=comments,
        parts=part_marks_of(record.result, marks.layout, marks.part_marks),
        in_doubt=marks.state.in_doubt(record.key),
        is_final=not why_not_final(row),
        drawn=_drawn,
    )
    record.page = says
    record.save(marks.folder)


@lru_cache(maxsize=64)  # a class makes the same mistakes, which shrink to the same boards
def _drawn(check: CheckResult) -> Markup:
    return Markup(check.html())


def write_class_page(marks: Marks, copies: list[Likeness]) -> Path:
    folder, tasks = marks.folder, marks.layout.tasks
    graded = [row for row in marks.rows.values() if row["status"] == "graded"]
    return _write_page(
        folder.sheet_path.with_suffix(".html"),
        "class.html",
        marks,
        summary=summary(marks.rows),
        plot=Markup(_plot(tasks, graded)) if graded and tasks else "",
        mistakes=_commonest(marks),
        links={key: _link(folder, folder.feedback_path(key)) for key in marks.records},
        copies=copies,
    )


def write_marking_page(marks: Marks) -> Path:
    folder = marks.folder
    return _write_page(
        folder.sheet_path.with_name(f"{folder.name}-marking.html"),
        "marking.html",
        marks,
        models={name_of(cell): cell for cell in folder.read_source().cells},
        written=written,
        link=_link,
        rubric_board=_rubric_board,
    )


def _link(folder: Folder, path: Path) -> str:
    """A file's address, for a page that lies beside the sheet."""
    return quote(Path(os.path.relpath(path, folder.sheet_path.parent)).as_posix())


class _Failure(NamedTuple):
    """A line of the class page's table of mistakes."""

    is_named: bool
    task: str
    sentence: str
    lesson: str = ""
    part_mark: float | None = None


def _commonest(marks: Marks) -> list[tuple[_Failure, int]]:
    failures = []
    by_id: dict[tuple[str, str], _Failure] = {}  # results of different dates may differ in words
    for result in [record.result for record in marks.records.values()]:
        for task, tests in marks.layout.tasks.items():
            check = result.main_failure(tests)
            if check and check.mistake:
                key = task, mistake_id(task, check, marks.part_marks)
                points = marks.part_marks.get(key) or None
                named = _Failure(True, task, check.mistake, _lesson(check), points)
                failures.append(by_id.setdefault(key, named))
            elif check:
                sentence = _UNNAMED[check.outcome.get("fault", check.status)]
                failures.append(_Failure(False, task, sentence, _lesson(check)))
            elif errors := result.errors_of(tests):
                failures.append(_Failure(True, task, errors[0]))
    # A named mistake says what to teach again, so those come first.
    return sorted(Counter(failures).most_common(), key=lambda item: not item[0].is_named)


def _lesson(check: CheckResult) -> str:
    return "" if check.variant is None else check.lesson or TASKS[check.task].lesson


def summary(rows: dict[str, Row]) -> str:
    statuses = Counter(row["status"] for row in rows.values())
    counts = {
        "graded": statuses["graded"],
        "to review": statuses["needs review"],
        "unmarked": sum(why_not_final(row) == "unmarked" for row in rows.values()),
        "missing": statuses["missing"],
        "flagged": sum(bool(row["flags"]) for row in rows.values()),
        "late": sum(bool(row["late"]) for row in rows.values()),
    }
    text = ", ".join(f"{count} {word}" for word, count in counts.items() if count) + "."
    if final := [row for row in rows.values() if not why_not_final(row)]:
        median = format_number(statistics.median(float(row["total"]) for row in final))
        text += f" The median total is {median} of {final[0]['max_total']}"
        text += "." if len(final) == len(rows) else f", from {plural(len(final), 'final mark')}."
    elif graded := [row for row in rows.values() if row["status"] == "graded"]:
        scores = [parse_number(row["override"] or row["score"]) or 0 for row in graded]
        median = format_number(statistics.median(scores))
        text += f" Before marking, the median score is {median} of {graded[0]['max_score']}."
    return text


def _plot(tasks: dict[str, dict[str, float]], graded: list[Row]) -> str:
    figure = Figure(figsize=(8.4, 2.6), layout="constrained")
    axes: Any = figure.subplots(1, len(tasks), sharey=True, squeeze=False)[0]
    described = []
    for ax, (task, tests) in zip(axes, tasks.items()):
        counts = dict(sorted(Counter(float(row[task]) for row in graded).items()))
        ax.bar_label(ax.bar(list(counts), list(counts.values()), color=PALETTE[6]))
        ax.set(xlabel="points", xlim=(-0.6, sum(tests.values()) + 0.6))
        ax.set_title(task, size=11)
        ax.margins(y=0.15)
        ax.spines[["top", "right"]].set_visible(False)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MaxNLocator(7, integer=True))
        earned = ", ".join(f"{count} earned {points:g}" for points, count in counts.items())
        described.append(f"{task}: {earned}.")
    axes[0].set_ylabel("students")
    return img(figure, f"Bar charts of the marks in each task. {' '.join(described)}")


def _rubric_board(folder: Folder, question: str) -> Markup:
    """The board that a built-in question asks for, under this course's rules."""
    paper, variant = PAPERS.get(folder.name), variant_of(folder.layout.master)
    if paper is None or paper.question not in question or not isinstance(variant, int):
        return Markup()
    task, shortcut = paper.shortcut
    case, right, wrong, frame = task.counterexample(variant, shortcut)
    answers = hanging("right: ", literal(right)), hanging("wrong: ", literal(wrong))
    return Markup(html(frame)) + Markup("<pre>{}\n{}\n{}</pre>").format(
        call(task.name, case), *answers
    )
