"""Take in what the teacher has typed into the sheet, before it is written again.

The file may be an old copy, so each row is compared with its own edition, and not with the latest.
"""

import re
from itertools import zip_longest

from gridlib.coursework.csv_files import format_number, is_same, parse_mark, parse_number, read_csv
from gridlib.coursework.folder import Folder
from gridlib.coursework.marks.gradebook import manual_marks, set_mark
from gridlib.coursework.marks.sheet_state import UNSURE, VERSION, Edition, Row, SheetState


def take_edits(folder: Folder, state: SheetState) -> bool:
    """Move the teacher's marks to the gradebook or `state`. Were those all of the changes?"""
    _read_gradebook(folder, state)
    complete = not folder.sheet_path.exists() or _read_sheet(folder, state)
    state.save(folder)  # first, or an interruption would leave marks that seem the Formgrader's
    for key, typed in state.typed.items():
        for cell in set(typed) & set(folder.layout.by_hand):
            if set_mark(folder, key, cell, parse_number(typed[cell])):
                del typed[cell]
    state.save(folder)
    return complete


def _read_gradebook(folder: Folder, state: SheetState) -> None:
    manual = manual_marks(folder)
    for key in state.editions:
        state.note_marks(key, manual[key], folder.layout, state.latest(key)["work"])
    for key, row in state.rows.items():
        for cell in set(row) & set(folder.layout.by_hand) - set(state.typed.get(key, {})):
            row[cell] = format_number(manual[key].scores.get(cell))


def _read_sheet(folder: Folder, state: SheetState) -> bool:
    above, header, lines = _parts(read_csv(folder.sheet_path), state)
    titles = [title for title in header if title]
    if "id" not in titles or len(set(titles)) < len(titles) or not state.rows:
        return False
    complete = not above
    rows: dict[str, Row] = {}
    for line in lines:
        cells = list(zip_longest(header, line, fillvalue=""))
        row = {title: cell for title, cell in cells if title}
        key = _key(row["id"], state)
        if key is None or key in rows or any(cell for title, cell in cells if not title):
            complete = False
        if key is not None:
            rows.setdefault(key, row)
    _note_columns(titles, state, all(_is_latest(key, row, state) for key, row in rows.items()))
    taken = [_read_row(key, row, folder, state) for key, row in rows.items()]
    return complete and all(taken)


def _is_latest(key: str, row: Row, state: SheetState) -> bool:
    return row.get(VERSION, "") == state.version(key)


def _edition_of(key: str, row: Row, state: SheetState) -> Edition:
    """A row without a version could be of any edition, and one with a strange version of none."""
    editions, version = state.editions.get(key, {}), row.get(VERSION, "")
    if version in editions and (version or _is_latest(key, row, state)):
        return editions[version]
    latest = state.latest(key)
    work = dict.fromkeys(latest["work"], UNSURE)
    for column, seen in latest["work"].items():
        if not version and all(old["work"].get(column) == seen for old in editions.values()):
            work[column] = seen
    earlier = [old for edition in editions.values() for old in edition["rows"]]
    return Edition(work=work, rows=[*earlier, *latest["rows"]])


def _read_row(key: str, row: Row, folder: Folder, state: SheetState) -> bool:
    """Take what has changed in a row since its edition was last seen. Was that everything?"""
    edition, now = _edition_of(key, row, state), state.rows[key]
    before, is_latest = edition["rows"][-1], _is_latest(key, row, state)
    limits = {**folder.layout.by_hand, "override": float("inf")}
    changed = {
        column: cell
        for column, cell in row.items()
        if column != VERSION and not is_same(cell, before.get(column, ""))
    }
    for column, most in limits.items():
        place = f"{folder.sheet_path}: {now['student']}'s {column}"
        parse_mark(place, changed.get(column, ""), most)
    taken = {}
    if changed.get("status", "").casefold() == "graded" and _confirm(key, row, edition, state):
        taken["status"] = changed["status"]
    for column, cell in changed.items():
        is_overtaken = not is_same(before.get(column, ""), now.get(column, ""))
        # This may be an edit undone, or a copy from before the edit.
        is_repeat = any(is_same(cell, old.get(column, "")) for old in edition["rows"])
        is_sure = not is_overtaken and (is_latest or not is_repeat)
        if is_same(cell, now.get(column, "")):
            taken[column] = cell
        elif is_sure and column in [*limits, "comment", *state.added]:
            state.typed.setdefault(key, {})[column] = now[column] = taken[column] = cell
            if column in limits:
                state.give(key, column, cell, edition["work"], folder.layout)
        elif column in limits:
            state.disputed.setdefault(key, {})[column] = taken[column] = cell
    if news := {column: cell for column, cell in taken.items() if column != "flags"}:
        edition["rows"].append(before | news)
    return taken == changed


def _confirm(key: str, row: Row, edition: Edition, state: SheetState) -> bool:
    """Let the marks in doubt count, if this copy of the sheet asked about them and this work."""
    latest = state.latest(key)
    # Without a version, only the reason tells a copy that said `graded` all along.
    is_asked = row.get(VERSION) or is_same(row.get("reason", ""), state.rows[key]["reason"])
    is_current = edition["work"] == latest["work"] and all(
        is_same(edition["rows"][-1].get(column, ""), latest["rows"][0].get(column, ""))
        for column in state.in_doubt(key)
    )
    if not (is_asked and is_current and state.in_doubt(key)):
        return False
    for given in state.given.get(key, {}).values():
        given["work"] = edition["work"].get(given["column"], UNSURE)
        given.pop("too_high", None)
    state.disputed.pop(key, None)
    return True


def _parts(lines: list[list[str]], state: SheetState) -> tuple[int, list[str], list[list[str]]]:
    """How many rows lie above the header, the header as we spell it, and the rows below."""

    def folded(title: str) -> str:
        return re.sub(r"[\s_-]", "", title.casefold())

    known = {column for row in state.rows.values() for column in row}
    ours = {folded(column): column for column in known - set(state.added)}
    for above, row in enumerate(lines):
        # Beside our own `id`, a teacher's `ID` is a column of theirs.
        spelt = [title if title in known else ours.get(folded(title), title) for title in row]
        header = [title if mine in row else mine for title, mine in zip(row, spelt)]
        if "id" in header and len(set(header) & known) > 1:
            return above, header, lines[above + 1 :]
    return 0, [], []


def _note_columns(titles: list[str], state: SheetState, is_latest: bool) -> None:
    """Follow the teacher's own columns. One that an old copy lacks has not been deleted."""
    ours = {column for row in state.rows.values() for column in row} - set(state.added)
    absent = [title for title in state.added if title not in titles]
    state.added = [title for title in titles if title not in {*ours, VERSION}]
    if is_latest:
        for row in [*state.rows.values(), *state.typed.values()]:
            for title in absent:
                row.pop(title, None)
    else:
        state.added += absent


def _key(id: str, state: SheetState) -> str | None:
    return id if id in state.rows else next((key for key in state.rows if is_same(key, id)), None)
