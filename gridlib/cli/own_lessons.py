"""Keep a learner's copies of the lessons up to date without ever losing an edit."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from gridlib.cli.installation import files_in
from gridlib.formats.lines import plural
from gridlib.saving import boards_work, digest, write_whole

STATE = Path(".gridlib")
MANIFEST = STATE / "lessons.json"
VERSION = 1


class Copied(NamedTuple):
    """What the manifest remembers of one lesson."""

    digest: str  # of the whole file, as last shipped
    fingerprints: list[str]  # of every version given so far, the latest last


def update_copies(shipped: Path, folder: Path) -> list[str]:
    """Bring every copy up to date, and say what happened. A failure is tried again next time."""
    before = _read_manifest(folder)
    after, fresh = dict(before), 0
    news: list[str] = []
    failed = defaultdict(list)  # the copies' names, by cause
    for lesson in files_in(shipped):
        name, data = lesson.relative_to(shipped).as_posix(), lesson.read_bytes()
        copy, given, latest = folder / name, before.get(name, Copied("", [])), _typed_digest(data)
        now = Copied(digest(data), [old for old in given.fingerprints if old != latest] + [latest])
        try:
            if os.path.lexists(copy):
                news += _update(copy, data, given, now)
            else:
                write_whole(copy, data)
                fresh += 1
            after[name] = now
        except OSError as error:
            failed[cause_of(error)].append(copy.name)
    if after != before:
        lessons = {name: given._asdict() for name, given in after.items()}
        manifest = json.dumps({"version": VERSION, "lessons": lessons}, indent=1)
        with suppress(OSError):  # at worst, a copy then counts as edited and is kept
            write_whole(folder / MANIFEST, manifest.encode())
    for cause, names in failed.items():
        if not (os.path.isdir(folder) and any(folder.glob("*.ipynb"))):
            raise ValueError(f"cannot copy the lessons into {folder} ({cause}); choose another")
        news.append(f"Could not write a fresh copy of {', '.join(names)} ({cause}).")
    return [f"Copied {plural(fresh, 'lesson')} there.", *news] if fresh else news


def _update(copy: Path, lesson: bytes, before: Copied, now: Copied) -> Iterator[str]:
    """Replace a copy that is untouched. If it is not, the lesson may go beside it."""
    found, latest = _fingerprint_of(copy), now.fingerprints[-1]
    if found in before.fingerprints:
        if now.digest != before.digest:
            write_whole(copy, lesson)
            yield f"Updated {copy.name}, which you had not edited."
    elif found and _typed_cells(lesson) and _typed_cells(copy.read_bytes()) is None:
        yield (
            f"Your {copy.name} is empty, cut short or damaged, and will not open. "
            f"It was kept, and a fresh copy is beside it, as {_put_beside(copy, lesson, now)}."
        )
        checkpoint = copy.parent / ".ipynb_checkpoints" / f"{copy.stem}-checkpoint.ipynb"
        if os.path.isfile(checkpoint):
            yield f"Your work may be in {checkpoint}"
    elif found != latest and before.fingerprints[-1:] != [latest]:
        new = _put_beside(copy, lesson, now)
        yield f"Kept your {copy.name}; the new version is beside it, as {new}."


def _put_beside(copy: Path, lesson: bytes, given: Copied) -> str:
    """Put a lesson next to its copy, under the first name that holds nothing of the learner's."""
    new, numbers = copy.with_stem(f"{copy.stem}.new"), count(2)
    while os.path.lexists(new) and _fingerprint_of(new) not in given.fingerprints:
        new = copy.with_stem(f"{copy.stem}.new{next(numbers)}")
    if _fingerprint_of(new) != given.fingerprints[-1]:
        write_whole(new, lesson)
    return new.name


def _read_manifest(folder: Path) -> dict[str, Copied]:
    """Empty if it is missing or damaged: then every copy that differs counts as edited."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] == VERSION:
            return {
                name: Copied(entry["digest"], list(entry["fingerprints"]))
                for name, entry in manifest["lessons"].items()
            }
    return {}


def _fingerprint_of(path: Path) -> str | None:
    """None for a link, a folder or an unreadable file, none of which can be a copy of ours."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            return _typed_digest(path.read_bytes())
    return None


def _typed_digest(data: bytes) -> str:
    """A digest of what was typed, which opening, running and saving a notebook leave alone."""
    cells = _typed_cells(data)
    if cells is None:
        return digest(data)
    # Running the last cell adds an empty one, which is no edit.
    return digest(json.dumps([cell for cell in cells if cell[1]]).encode())


def _typed_cells(data: bytes) -> list[list[str]] | None:
    """The type and text of each cell, or None if this is not a notebook."""
    try:
        return [_typed(cell) for cell in json.loads(data)["cells"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def _typed(cell: dict[str, Any]) -> list[str]:
    """A cell's kind and source, then any work on its clickable boards."""
    boards = boards_work(cell.get("metadata", {}))
    return [cell["cell_type"], "".join(cell["source"]), *map(str, filter(None, boards.values()))]


def cause_of(error: OSError) -> str:
    if isinstance(error, FileExistsError):
        return "a file is in the way"
    return str(error.strerror).lower()
