"""One run of `gridlib grade`: collect, grade whatever has changed, and report."""

from contextlib import closing
from pathlib import Path

from gridlib.coursework.autograde import mark_all
from gridlib.coursework.collecting.collect import collect
from gridlib.coursework.collecting.download import on_disk
from gridlib.coursework.collecting.roster import read_roster
from gridlib.coursework.csv_files import format_number, write_csv
from gridlib.coursework.folder import Folder
from gridlib.coursework.marks import gradebook
from gridlib.coursework.marks.sheet import Marks, write_sheet
from gridlib.coursework.marks.sheet_state import SheetState
from gridlib.coursework.marks.similarity import copies_among, flag_copies
from gridlib.coursework.marks.term import write_term
from gridlib.coursework.marks.typed import take_edits
from gridlib.coursework.marks.upgrade import upgrade
from gridlib.coursework.marks.written import answers_in
from gridlib.coursework.pages import summary, write_class_page, write_feedback, write_marking_page
from gridlib.coursework.records import Record, load_records, work_of
from gridlib.coursework.running.probe import require_confinement
from gridlib.coursework.uploading.export import read_export
from gridlib.coursework.uploading.upload import withdraw_upload, write_upload
from gridlib.formats.lines import plural


def grade(
    course: Path, name: str, submissions: Path, roster: Path | None, column: str | None, trust: bool
) -> None:
    folder = Folder(course, name)
    withdraw_upload(folder)
    folder.read_source()
    if not trust:
        require_confinement(folder.root, submissions)
    state, records = SheetState.load(folder), load_records(folder)
    if roster:
        state.roster = list(read_roster(roster))
        state.export = read_export(roster, name, column, state.export)
    fates = collect(folder, submissions, records, roster)
    write_csv(folder.state_path / "files.csv", [("file", "id", "fate"), *fates])
    gradebook.save_assignment(folder)
    with folder.book:
        upgrade(folder, records, state)
        take_edits(folder, state)  # now, so that a mistyped mark is refused at once
        _grade_changed(folder, records, state)
        _report(folder, records, state)
    if unused := sum(fate != "counts" for _, _, fate in fates):
        print(f"Not used:   {plural(unused, 'file')}, listed in {folder.state_path / 'files.csv'}")


def _grade_changed(folder: Folder, records: dict[str, Record], state: SheetState) -> None:
    def inputs(record: Record) -> str:
        return f"{record.attempt} {folder.layout.digest}"

    def read(record: Record) -> bytes:
        path = folder.place("submitted", record.key) / record.stored
        if record.unreadable or not path.is_file():
            raise ValueError(record.unreadable or f"its copy, {path}, has gone")
        return on_disk(path, path.parent).read()

    in_book = gradebook.students_in(folder)
    due = [
        record
        for key, record in records.items()
        if record.graded != inputs(record)
        or record.result.cut_short
        or (record.result.scores and key not in in_book)
    ]
    handed_in, unchanged = plural(len(records), "submission"), len(records) - len(due)
    print(f"{handed_in}: {len(due)} to grade, {unchanged} unchanged", flush=True)
    with closing(mark_all(folder, due, read)) as marked:
        for done, (record, result, notebook) in enumerate(marked, 1):
            is_new = record.attempt != record.graded_attempt
            if notebook is None:
                record.answers = {}
            elif is_new or record.result.review:  # or else it could differ only by chance
                record.answers = answers_in(notebook.cells, folder.layout)
            gradebook.save_submission(folder, record, notebook)
            record.result, record.graded = result, inputs(record)
            record.save(folder)
            if is_new and state.stale_columns(record.key, work_of(record, folder.layout)):
                print(f"{record.key} has handed in again, so check that your marks still fit.")
            outcome = f"{format_number(result.score)} of {format_number(folder.layout.max_score)}"
            outcome = f"needs review: {result.review}" if result.review else outcome
            flags = "".join(f"; flagged: {flag}" for flag in result.flags)
            print(_printable(f"[{done}/{len(due)}] {record.key}: {outcome}{flags}"), flush=True)


def _report(folder: Folder, records: dict[str, Record], state: SheetState) -> None:
    copies = copies_among(folder, records)
    complete = take_edits(folder, state)  # again, in case the sheet was saved meanwhile
    marks = Marks(folder, records, state)
    flag_copies(copies, marks.rows)
    if moved := write_sheet(marks, complete):
        print("Marks that moved:", *map(_printable, moved), sep="\n  ")
    print("Writing the feedback pages...", flush=True)
    for record in records.values():
        write_feedback(marks, record)
    print(summary(marks.rows), f"Sheet:      {folder.sheet_path}", sep="\n")
    if folder.layout.by_hand:
        print(f"Marking:    {write_marking_page(marks)}")
    if marks.part_marks:
        print(f"Part marks: {folder.part_marks_path}")
    print(f"Class page: {write_class_page(marks, copies)}")
    print(f"Feedback:   {folder.feedback_path('STUDENT')}")
    print(f"Term:       {write_term(folder)}")
    upload, *warnings = map(_printable, write_upload(marks))
    print(f"Upload:     {upload}", *warnings, sep="\n  Warning: ")
    for suffix in (".xlsx", ".xls", ".ods", ".numbers"):
        for path in (folder.sheet_path, folder.part_marks_path):
            if (saved := path.with_suffix(suffix)).exists():
                print(f"Warning: {saved} is not read. If it has marks, save it as {path.name}")


def _printable(line: str) -> str:
    """The line with spaces for the control characters that a name or code could hold."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
