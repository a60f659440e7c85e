"""The two files that go back to Canvas or Moodle. They are right, or they are not there."""

import re
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from gridlib.coursework.collecting.file_names import canvas_name
from gridlib.coursework.collecting.roster import Entry
from gridlib.coursework.csv_files import csv_bytes
from gridlib.coursework.folder import Folder, load_json, replacing, save_json
from gridlib.coursework.marks.sheet import Marks
from gridlib.coursework.records import Record
from gridlib.coursework.uploading.export import Export, NoUploadError, fill, out_of_range
from gridlib.saving import digest, zipped


def _paths(folder: Folder) -> tuple[Path, Path]:
    place = folder.root / "upload"
    return place / f"{folder.name}.csv", place / f"{folder.name}-feedback.zip"


def withdraw_upload(folder: Folder) -> None:
    """Remove the last run's files, so that none is stale however this run ends."""
    written = {}
    with suppress(ValueError):  # if that is damaged, the files are kept as if they had been edited
        written = load_json(folder.state_path / "upload.json").get("files", {})
    paths = [path for path in _paths(folder) if path.exists()]
    for path in paths:
        if digest(path.read_bytes()) != written.get(path.name):
            print(f"{path} had been edited, and is kept as {folder.keep(path)}")
        with replacing(path):
            path.unlink()
    if paths:
        print("The last upload is removed. Only a run that finishes makes a new one.")


def write_upload(marks: Marks) -> list[str]:
    """Write both files if they can be right. Return a line about them, and then any warnings."""
    folder, rows, entries = marks.folder, marks.rows, marks.entries
    if not marks.state.export:
        return [
            "none, because --roster gave no Canvas gradebook export or Moodle grading worksheet "
            "with English headings"
        ]
    export = Export(**marks.state.export)
    history_path = folder.state_path / "uploaded.json"
    uploaded = load_json(history_path).get("marks", {})
    try:
        filled = fill(export, folder.name, rows, entries, folder.layout.by_hand, uploaded)
    except NoUploadError as why:
        return [f"none, because {why}"]
    for id, mark in filled.marks.items():
        uploaded[id] = sorted({*uploaded.get(id, []), mark})
    save_json(history_path, {"marks": uploaded})

    feedback = {}
    for key, record in marks.records.items():
        page = folder.feedback_path(key).read_bytes()
        if out_of_range(rows[key], folder.layout.by_hand):
            filled.warnings["No feedback in the zip, as it shows that mark"].append(key)
        elif file := _feedback(export, record, entries.get(key), folder.name, page):
            feedback.update(file)
        else:
            filled.warnings[f"No feedback in the zip, as {export.system} has no place"].append(key)
    marks_path, zip_path = _paths(folder)
    files = {
        marks_path.name: csv_bytes(filled.table, export.separator),
        zip_path.name: zipped(feedback),
    }
    folder.replace(marks_path.parent, files, folder.state_path / "upload.json")
    column = f"the column {export.heading!r}"
    if not export.heading:
        column = f"a new column, {folder.name!r} (see --column)"
    warnings = [
        f"{warning}: {'; '.join(rows[key]['student'] for key in keys)}" if keys else warning
        for warning, keys in filled.warnings.items()
    ]
    return [f"{marks_path}, which fills {column}, and {zip_path.name}", *warnings]


def _feedback(
    export: Export, record: Record, entry: Entry | None, paper: str, page: bytes
) -> dict[str, bytes]:
    """A student's feedback, by the name that takes it to them, if there is one."""
    title = f"{paper}-feedback"
    if export.system == "Moodle" and entry and entry.ids:
        name = re.sub(r"[_/\\.]", " ", entry.name).strip()  # Moodle splits at underscores
        return {f"{name}_{entry.ids[0]}_assignsubmission_file/{title}.html": page}
    canvas = canvas_name(record.file.rpartition("/")[2])
    if export.system != "Canvas" or not canvas or not record.upload:
        return {}
    # Canvas renames it to the name of the student's own file, so it must be of the same kind.
    stem = f"{canvas.string[: canvas.end('upload')]}_{title}"
    match Path(record.file).suffix.lower():
        case ".ipynb":
            return {f"{stem}.ipynb": as_notebook(page)}
        case ".zip":
            return {f"{stem}.zip": zipped({f"{title}.html": page})}
        case ".html" | ".htm":
            return {f"{stem}.html": page}
    return {}


def as_notebook(page: bytes) -> bytes:
    """A feedback page as a notebook that has nothing to run."""
    body = page.decode().partition("</style>")[2].strip().removesuffix("</html>")
    # On one line it is one block of HTML, in which Markdown, a dollar or a backslash is just text.
    body = body.strip().translate({ord(letter): f"&#{ord(letter)};" for letter in "\r\n$\\`"})
    cell = new_markdown_cell(f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>')
    cell.id = "feedback"
    kernel = {"name": "python3", "display_name": "Python 3"}  # or Jupyter would ask for one
    text: str = nbformat.writes(new_notebook(cells=[cell], metadata={"kernelspec": kernel}))
    return text.encode()
