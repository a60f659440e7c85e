"""Keep nbgrader's gradebook in step, and read the marks that a teacher has put in it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import api
from nbgrader.preprocessors import SaveAutoGrades, SaveCells

from gridlib.coursework.folder import QUIET, Folder, save
from gridlib.coursework.records import Record


@dataclass
class ManualMarks:
    """One student's marks and comments from the teacher, by cell."""

    scores: dict[str, float] = field(default_factory=dict)
    extra: float = 0
    comments: dict[str, str] = field(default_factory=dict)


def save_assignment(folder: Folder) -> None:
    with folder.book as book:
        book.update_or_create_assignment(folder.name)
    _SaveCells(log=QUIET).preprocess(folder.layout.master, folder.resources())


class _SaveCells(SaveCells):
    """This also adds and removes cells once anybody is graded, which nbgrader refuses."""

    def _create_notebook(self, nb: NotebookNode) -> None:
        with suppress(api.MissingEntry):
            old = self.gradebook.find_notebook(self.notebook_id, self.assignment_id)
            self._match(old, api.GradeCell, old.grade_cells, self.new_grade_cells)
            self._match(old, api.SolutionCell, old.solution_cells, self.new_solution_cells)
            self._match(old, api.TaskCell, old.task_cells, self.new_task_cells)
            self._match(old, api.SourceCell, old.source_cells, self.new_source_cells)
            self.gradebook.db.commit()
        super()._create_notebook(nb)

    def _match(self, notebook: Any, kind: Any, stored: list[Any], wanted: dict[str, Any]) -> None:
        db, new = self.gradebook.db, wanted.keys() - {old.name for old in stored}
        for old in [cell for cell in stored if cell.name not in wanted]:
            grades, comments = getattr(old, "grades", []), getattr(old, "comments", [])
            marked = any(grade.manual_score is not None or grade.extra_credit for grade in grades)
            if marked or any(comment.manual_comment for comment in comments):
                raise ValueError(
                    f"the source of {notebook.name} no longer has the cell {old.name!r}, but you "
                    "have marked it by hand; put the cell back, or clear those marks first"
                )
            for row in [*grades, *comments, old]:
                db.delete(row)
        for name in sorted(new):
            db.add(added := kind(name=name, notebook=notebook, **wanted[name]))
            db.flush()
            for submitted in notebook.submissions:
                if kind in (api.GradeCell, api.TaskCell):
                    db.add(api.Grade(cell_id=added.id, notebook=submitted))
                if kind in (api.SolutionCell, api.TaskCell):
                    db.add(api.Comment(cell_id=added.id, notebook=submitted))


def save_submission(folder: Folder, record: Record, notebook: NotebookNode | None) -> None:
    """Leave things as `nbgrader autograde` would, so that the formgrader can take over."""
    if notebook is None:
        for grade in _grades(folder, record.key):  # those were for an earlier attempt
            grade.auto_score, grade.needs_manual_grade = None, True
        folder.book.db.commit()
        return
    book, submitted = folder.book, folder.place("submitted", record.key)
    known = book.db.get(api.Student, record.key)
    book.update_or_create_student(record.key, **{} if known else {"last_name": record.name})
    timestamp = folder.places.get_existing_timestamp(str(submitted))
    book.update_or_create_submission(folder.name, record.key, timestamp=timestamp)
    saver = SaveAutoGrades(log=QUIET)
    # Its own preprocess() would open the gradebook anew, which costs more than all the rest.
    saver.gradebook, saver.student_id = book, record.key
    saver.assignment_id = saver.notebook_id = folder.name
    for index, cell in enumerate(notebook.cells):
        saver.preprocess_cell(cell, {}, index)
    save(folder.notebook_path("autograded", record.key), nbformat.v4.writes(notebook))
    for name in ("timestamp.txt", "submission_secret.txt"):  # for `nbgrader release_feedback`
        if (submitted / name).is_file():
            for step in ("autograded", "feedback"):
                save(folder.place(step, record.key) / name, (submitted / name).read_bytes())


def _grades(folder: Folder, student: str) -> list[api.Grade]:
    try:
        return list(folder.book.find_submission_notebook(folder.name, folder.name, student).grades)
    except api.MissingEntry:
        return []


def set_mark(folder: Folder, student: str, cell: str, mark: float | None) -> bool:
    """Store a mark, and say whether it had a place: a notebook that never ran has none."""
    grades = [grade for grade in _grades(folder, student) if grade.name == cell]
    for grade in grades:
        grade.manual_score = mark
        grade.needs_manual_grade = mark is None and grade.auto_score is None
    folder.book.db.commit()
    return bool(grades)


def manual_marks(folder: Folder) -> dict[str, ManualMarks]:
    def rows(row_type: Any, *columns: Any) -> list[Any]:
        return list(
            folder.book.db.query(api.SubmittedAssignment.student_id, api.BaseCell.name, *columns)
            .select_from(row_type)
            .join(api.BaseCell, api.BaseCell.id == row_type.cell_id)
            .join(api.SubmittedNotebook, api.SubmittedNotebook.id == row_type.notebook_id)
            .join(api.SubmittedNotebook.assignment)
            .filter(api.SubmittedAssignment.assignment_id == paper.id)
        )

    paper = folder.book.find_assignment(folder.name)
    marks: dict[str, ManualMarks] = defaultdict(ManualMarks)
    grades = rows(api.Grade, api.Grade.manual_score, api.Grade.extra_credit)
    for student, cell, score, extra in grades:
        marks[student].extra += extra or 0
        if score is not None:
            marks[student].scores[cell] = score
    for student, cell, comment in rows(api.Comment, api.Comment.manual_comment):
        if comment:
            marks[student].comments[cell] = comment
    return marks


def past_due(folder: Folder) -> set[str]:
    """Who is late by nbgrader's own timestamps and due date."""
    assignment = folder.book.find_assignment(folder.name)
    submissions = assignment.submissions if assignment.duedate else []
    return {work.student_id for work in submissions if work.total_seconds_late > 0}


def students_in(folder: Folder) -> set[str]:
    return {work.student_id for work in folder.book.find_assignment(folder.name).submissions}
