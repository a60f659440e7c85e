"""Bring a download into the course: each student's latest attempt, and a list of every file."""

import re
from contextlib import suppress
from pathlib import Path

from gridlib.coursework.collecting.download import File, downloaded_files
from gridlib.coursework.collecting.file_names import Student, is_notebook, sort_out
from gridlib.coursework.folder import Folder, save
from gridlib.coursework.handed_in import belongs, cells_of, parse_notebook
from gridlib.coursework.records import Record
from gridlib.saving import digest

_UNSAFE = re.compile(
    r"[^\w .,@'()+-]|^[ .]|[ .]$|^(?=(con|prn|aux|nul|com\d|lpt\d)$)", re.IGNORECASE
)


def collect(
    folder: Folder, download: Path, records: dict[str, Record], roster: Path | None
) -> list[tuple[str, str, str]]:
    """Update the records, and say what became of each file: (file, student, fate)."""
    submitted = folder.place("submitted", "student").parents[1].resolve()
    in_place = download.resolve() == submitted  # where `nbgrader collect` puts them
    steps = ("source", "release", "submitted", "autograded", "feedback", "grades", "upload", "kept")
    ours = {folder.root.resolve(), *((folder.root / step).resolve() for step in steps)}

    def skip(path: Path) -> bool:
        path = path.resolve()
        return path in ours or (path.parent.parent == submitted and path.name != folder.name)

    fates, origin = [], str(download.resolve())
    files = downloaded_files(download, skip)
    if roster:
        roster = roster.resolve()
        files = [file for file in files if not file.path or file.path.resolve() != roster]
    students, others = sort_out(files, folder.name, download.resolve().name)
    if not students:
        raise ValueError(f"{download} holds no submissions; give the folder or zip of notebooks")
    known = {Student(record.name, record.number): record for record in records.values()}
    for student, attempts in students.items():
        record = records.get(student.name) if in_place else known.get(student)
        if record is None and (record := _misread(student, attempts, records)):
            record.name, record.number = student
        if record is None:
            key = student.name if in_place else _new_key(student, records)
            record = records[key] = Record(key, *student)
        chosen = _choose(attempts, folder)
        counts = in_place or record.download == origin or not _superseded(chosen, record)
        if counts:
            record.download = origin
            _take(folder, record, chosen, attempts, in_place)
        for attempt in attempts:
            fate = "another notebook counts" if is_notebook(attempt) else "not a notebook"
            fate = "counts" if attempt is chosen and counts else f"not used: {fate}"
            fates.append((str(attempt), record.key, fate))
    return fates + [(str(file), "", "not used: not a student's work") for file in others]


def _misread(student: Student, attempts: list[File], records: dict[str, Record]) -> Record | None:
    """The record in which version 0.1.0 took this student's Canvas file name for their name."""
    files = [str(attempt) for attempt in attempts] if student.number else []
    unnumbered = {record.file: record for record in records.values() if not record.number}
    return next((unnumbered[file] for file in files if file in unnumbered), None)


def _new_key(student: Student, records: dict[str, Record]) -> str:
    """A folder name that is safe on every system, and differs from the rest by more than case."""
    name = _UNSAFE.sub("_", student.name[:60]) or "_"
    key = base = f"{name}_{student.number}" if student.number else name
    taken, copies = {other.casefold() for other in records}, 1
    while key.casefold() in taken:
        copies += 1
        key = f"{base}-{copies}"
    return key


def _choose(attempts: list[File], folder: Folder) -> File:
    """The latest notebook, unless it is plainly something else, such as a lesson."""

    def is_foreign(file: File) -> bool:
        with suppress(ValueError):
            return not belongs(cells_of(parse_notebook(file.read())), folder.layout)
        return file.is_zip

    notebooks = [attempt for attempt in attempts if is_notebook(attempt)] or attempts[:1]
    if len(notebooks) == 1:
        return notebooks[0]
    return next((attempt for attempt in notebooks if not is_foreign(attempt)), notebooks[0])


def _superseded(attempt: File, record: Record) -> bool:
    """Whether the record already has later work, as from a second download."""
    if attempt.upload and record.upload:
        return attempt.upload < record.upload
    with suppress(ValueError):
        return bool(record.earlier) and digest(attempt.read()) in record.earlier
    return False


def _take(
    folder: Folder, record: Record, chosen: File, attempts: list[File], in_place: bool
) -> None:
    place = folder.place("submitted", record.key)
    place.mkdir(parents=True, exist_ok=True)
    notebooks = sum(map(is_notebook, attempts))
    if not (in_place and record.file):
        record.file, record.late, record.upload = str(chosen), chosen.late, chosen.upload
        record.note = f"{record.file} counts, of {notebooks} notebooks" if notebooks > 1 else ""
    try:
        if not is_notebook(chosen):
            raise ValueError("it is not a notebook (.ipynb)")
        data = chosen.read()
    except ValueError as error:
        record.unreadable = str(error)
    else:
        record.stored = "/".join(chosen.parts[2:]) if in_place else f"{folder.name}.ipynb"
        copy = place / record.stored
        there = digest(copy.read_bytes()) if copy.exists() else ""
        if not in_place and there != digest(data):
            if there and there != record.digest:  # somebody else put it there, or mended it
                folder.keep(copy, f"{record.key}-")
            save(copy, data)
        record.earlier = sorted({*record.earlier, record.digest} - {digest(data), ""})
        record.digest, record.unreadable = digest(data), ""
    record.save(folder)
