"""Work out from file names who handed in what, and which attempt is the latest."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from gridlib.coursework.collecting.download import File

MAX_SUBMISSIONS = 2000

_UPLOAD = r"_((?P<upload>\d+)_(?P<original>.+)|(text|link)\.html)"
_CANVAS = re.compile(r"(?P<name>.*?)_(?P<late>late_)?(?P<id>\d+)" + _UPLOAD, re.IGNORECASE)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>(?!LATE_)[^\W_]+)" + _UPLOAD)
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_NOTEBOOK = re.compile(r"\.ipynb(\.ipynb|\.txt|\.json)?$", re.IGNORECASE)  # as browsers save it
_COPY = re.compile(r"(.+?)\s*\((\d+)\)")
_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini|~\$.*", re.IGNORECASE)
_PAPERWORK = re.compile(r"(readme|index)(\.\w+)?|.*\.(csv|tsv|xlsx?)", re.IGNORECASE)
_NOBODY = r"(hw|homework|assignment|notebook|submission|untitled|과제|{})[\W_]*\d*"


class Student(NamedTuple):
    name: str
    number: str = ""  # from Canvas or Moodle: it tells two students of one name apart


def is_notebook(file: File) -> bool:
    return file.is_zip or bool(_NOTEBOOK.search(file.parts[-1]))


def canvas_name(name: str) -> re.Match[str] | None:
    """The parts of a file name that Canvas made."""
    return _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)


def moodle_name(parts: Iterable[str]) -> re.Match[str] | None:
    """The name and the number in a path that Moodle made."""
    return next(filter(None, map(_MOODLE.fullmatch, parts)), None)


def sort_out(
    files: list[File], assignment: str, download: str
) -> tuple[dict[Student, list[File]], list[File]]:
    """Each student's files, latest first, and the files that are nobody's work."""
    nobody = re.compile(_NOBODY.format(re.escape(assignment)), re.IGNORECASE)
    clutter = {file for file in files if any(map(_CLUTTER.fullmatch, file.parts))}
    depth = _wrappers([file for file in files if file not in clutter], nobody, download)
    attempts, others = defaultdict(list), []
    for file in files:
        inner = file.parts[depth:] or file.parts[-1:]  # a README may lie beside the wrapper
        if file not in clutter and (owned := _owner(file, inner, nobody)):
            attempts[owned[0]].append(owned[1])
        else:
            others.append(file)
    if len(attempts) > MAX_SUBMISSIONS:
        raise ValueError(
            f"{download} holds {len(attempts):,} submissions, and the limit is "
            f"{MAX_SUBMISSIONS:,}; give each section a course folder of its own"
        )
    return {student: _latest_first(own) for student, own in sorted(attempts.items())}, others


def _owner(
    file: File, parts: tuple[str, ...], nobody: re.Pattern[str]
) -> tuple[Student, File] | None:
    if moodle := moodle_name(file.parts):
        return Student(moodle[1].strip(), moodle[2]), file
    # Canvas's files are never in a student's folder, but a date can look like its numbers.
    if (canvas := canvas_name(parts[-1])) and (len(parts) == 1 or len(canvas["upload"] or "") > 4):
        attempt = replace(file, late=bool(canvas["late"]), upload=int(canvas["upload"] or 0))
        return Student(canvas["name"] or canvas["id"], canvas["id"]), attempt
    if len(parts) > 1:
        return Student(parts[0].strip()), file
    if _PAPERWORK.fullmatch(parts[0]) and not _NOTEBOOK.search(parts[0]):
        return None
    # "Ann (1)" is Ann's second attempt, but "hw (1)" is somebody else's "hw".
    name, _ = _original(parts[0])
    return Student(_stem(parts[0]) if nobody.fullmatch(name) else name), file


def _wrappers(files: list[File], nobody: re.Pattern[str], download: str) -> int:
    """How many folders lie around the whole class, as when a folder has been zipped."""
    paths = [file.parts for file in files if _NOTEBOOK.search(file.parts[-1])]
    paths = paths or [file.parts for file in files if file.is_zip]
    depth = 0
    while paths and all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        folder, paths = paths[0][0], [path[1:] for path in paths]
        names = {_original(path[0])[0] for path in paths}
        people = {name for name in names if not nobody.fullmatch(name)}
        # Two notebooks in a folder may be one student's drafts, but a zip's folder is the class.
        drafts = all(len(path) == 1 for path in paths) and not download.lower().endswith(".zip")
        is_wrapper = (
            folder.casefold() in ("submissions", "submitted")
            or len(people) > (2 if people != names or drafts else 1)
            or all(canvas_name(path[0]) for path in paths)
            or (people and folder == _stem(download))
            or all(len(path) > 2 for path in paths)
        )
        if not is_wrapper:  # it is the folder of the only student in this download
            break
        depth += 1
    return depth


def _stem(name: str) -> str:
    return (_NOTEBOOK.sub("", name) if _NOTEBOOK.search(name) else name.rsplit(".", 1)[0]).strip()


def _original(name: str) -> tuple[str, int]:
    """The name that a numbered copy was made from, and the number."""
    copy = _COPY.fullmatch(_stem(name))
    return (copy[1], int(copy[2])) if copy else (_stem(name), 0)


def _latest_first(attempts: list[File]) -> list[File]:
    """Sort by what the names say, and only then by time, which unpacking resets."""

    def numbered(attempt: File) -> tuple[str, int]:
        name, copy = _original(attempt.parts[-1])
        again = re.fullmatch(r"(.+)-(\d{1,2})", name)
        return (again[1], int(again[2])) if again else (name, copy)

    newest: dict[str, float] = defaultdict(float)
    for attempt in attempts:
        name, _ = numbered(attempt)
        newest[name] = max(newest[name], attempt.changed)

    def order(attempt: File) -> tuple[int, float, int, float, str]:
        name, copy = numbered(attempt)
        return attempt.upload, newest[name], copy, attempt.changed, str(attempt)

    return sorted(attempts, key=order, reverse=True)
