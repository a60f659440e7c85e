"""The grade sheet: one row for each student."""

from collections import Counter

from gridlib.coursework.collecting.roster import Entry, match_roster
from gridlib.coursework.csv_files import format_number, parse_number, write_csv
from gridlib.coursework.folder import Folder
from gridlib.coursework.layout import Layout
from gridlib.coursework.marks.gradebook import manual_marks, past_due
from gridlib.coursework.marks.part_marks import part_marks_of, update_part_marks
from gridlib.coursework.marks.sheet_state import VERSION, Row, SheetState
from gridlib.coursework.records import Record, work_of


class Marks:
    """All that goes into the sheet, and then each student's row."""

    def __init__(self, folder: Folder, records: dict[str, Record], state: SheetState) -> None:
        self.folder, self.layout, self.records, self.state = folder, folder.layout, records, state
        self.manual, self.past_due = manual_marks(folder), past_due(folder)
        self.part_marks = update_part_marks(folder, [record.result for record in records.values()])
        people, self.entries = _people(records, state)  # the roster's entry, where that is sure
        for key, entry in self.entries.items():
            people[key]["roster_id"] = _lasting_id(entry, state)
            _follow_missing_row(key, entry, people, state)
        in_order = sorted(people, key=lambda key: (people[key]["student"].casefold(), key))
        self.rows = {key: _row(key, people[key], self) for key in in_order}


def write_sheet(marks: Marks, complete: bool) -> list[str]:
    """Write it, and say whose marks have moved. `complete` if the old one holds nothing more."""
    folder, state, rows = marks.folder, marks.state, marks.rows
    gone = [key for key in state.rows if key not in rows and state.typed.get(key)]
    if folder.sheet_path.exists() and (gone or not complete):
        yours = ", ".join([*folder.layout.by_hand, "override", "comment"])
        print(
            f"Some of your changes to the sheet cannot be carried over, so it is kept as "
            f"{folder.keep(folder.sheet_path)}. What you type under {yours} or a new heading stays."
        )
    header = _columns(folder.layout, state)
    lines = [[row[title] for title in header] for row in rows.values()]
    write_csv(folder.sheet_path, [header, *lines])
    before, state.rows = state.rows, rows
    state.save(folder)
    return _moved_marks(folder.layout, before, rows)


def _columns(layout: Layout, state: SheetState) -> list[str]:
    first = ["student", "score", "max_score", "status", *layout.tasks, "late", "flags", "reason"]
    by_hand = [*layout.by_hand, "override", "comment", "total", "max_total"]
    last = ["id", "file", "roster_id", VERSION]
    return list(dict.fromkeys([*first, *by_hand, *last, *state.added]))


def _row(key: str, person: Row, marks: Marks) -> Row:
    layout, state, record = marks.layout, marks.state, marks.records.get(key)
    blank = dict.fromkeys(_columns(layout, state), "")
    typed = {column: text for column, text in state.typed.get(key, {}).items() if text}
    graded = _graded(record, marks) if record else {}
    row = {**blank, **person, **graded, **typed, "id": key}
    work = work_of(record, layout)
    state.note_marks(key, marks.manual[key], layout, work)
    doubts = _doubts(key, state.stale_columns(key, work), state)
    reasons = [*(_remarks(record) if record else []), person["reason"], *doubts]
    if (parse_number(row["override"]) or 0) > layout.max_score:
        reasons.append("your override is more than max_score")
    is_in_doubt = doubts or state.too_high(key)
    if is_in_doubt:
        row["status"] = "needs review"
        reasons.append("change it, or type graded under status to keep it")
    if record and (row["score"] or row["override"]):
        reasons += [f"{column} is unmarked" for column in _unmarked(row)]
    row["reason"] = "; ".join(filter(None, reasons))
    row["max_score"] = format_number(layout.max_score)
    row["total"] = "" if is_in_doubt else format_number(_total(row, layout))
    row["max_total"] = format_number(layout.max_score + sum(layout.by_hand.values()))
    state.publish(key, row, work)
    return row


def _doubts(key: str, stale: list[str], state: SheetState) -> list[str]:
    doubts = [f"your {' and '.join(stale)} came before this attempt"] if stale else []
    for column, other in state.disputed.get(key, {}).items():
        doubts.append(f"another copy of this sheet has {other or 'nothing'} under {column}")
    return doubts


def _people(
    records: dict[str, Record], state: SheetState
) -> tuple[dict[str, Row], dict[str, Entry]]:
    """Each row's name and its place on the roster, whether or not they have handed in."""
    roster = [Entry(*entry) for entry in state.roster]
    found, unsure, missing = match_roster(roster, records.values(), is_export=bool(state.export))
    entries = {key: entry for key, entry in found.items() if key not in unsure}
    listed = Counter(entry.name for entry in roster)
    rows, people = {}, {}
    for key, record in records.items():
        people[key] = entries.get(key, Entry(record.name, [record.number]))
        reason = "not on the roster" if roster and key not in found else ""
        rows[key] = {"reason": "unclear who this is on the roster" if key in unsure else reason}
    for entry in missing:
        key = " ".join(["missing", entry.name, *entry.ids[:1]])
        while key in rows:
            key += " again"
        reason = "handed in nothing"
        if listed[entry.name] > 1:
            reason += f"; {listed[entry.name]} on the roster have this name, so check which"
        rows[key] = {"status": "missing", "reason": reason}
        people[key] = entries[key] = entry
    names = Counter(name for name, _ in people.values())
    for key, (name, ids) in people.items():
        id = ids[0] if ids else records[key].number if key in records else ""
        rows[key]["student"] = f"{name} ({id})" if names[name] > 1 and id else name
    return rows, entries


def _lasting_id(entry: Entry, state: SheetState) -> str:
    """Moodle's participant number changes with each assignment, so there the last id is taken."""
    ids = entry.ids[1:][::-1] if state.export.get("system") == "Moodle" else entry.ids
    return ids[0] if ids else ""


def _follow_missing_row(key: str, entry: Entry, rows: dict[str, Row], state: SheetState) -> None:
    """Move what the teacher typed for a student who was missing to the row that is now theirs."""
    for old in [f"missing {entry.name} {id}".strip() for id in ["", *entry.ids]]:
        if old in state.typed and old not in rows:
            typed, given = state.typed.setdefault(key, {}), state.given.pop(old, {})
            for column, text in state.typed.pop(old).items():
                if text and column not in typed:
                    typed[column] = text
                    if column in given:
                        state.given.setdefault(key, {})[column] = given[column]


def _remarks(record: Record) -> list[str]:
    return [record.result.review and f"{record.file}: {record.result.review}", record.note]


def _graded(record: Record, marks: Marks) -> Row:
    layout, result, manual = marks.layout, record.result, marks.manual[record.key]
    parts = part_marks_of(result, layout, marks.part_marks)

    def by_task(scores: dict[str, float]) -> dict[str, float]:
        return {
            task: max(sum(scores.get(test, 0) for test in tests), parts.get(task, 0))
            for task, tests in layout.tasks.items()
        }

    points = {cell: manual.scores.get(cell) for cell in layout.by_hand}
    earned = by_task(result.scores)
    if any(earned.values()) or not result.review:  # a notebook that needs review never shows a 0
        points |= {**earned, "score": sum(earned.values())}
    if manual.extra or set(manual.scores) - set(layout.by_hand):  # from the formgrader
        points["override"] = sum(by_task(result.scores | manual.scores).values()) + manual.extra
    return {
        "status": "needs review" if result.review else "graded",
        "late": "yes" if record.late or record.key in marks.past_due else "",
        "flags": "; ".join(result.flags),
        "file": record.file,
        **{column: format_number(mark) for column, mark in points.items()},
    }


def _total(row: Row, layout: Layout) -> float | None:
    """The override, or else a score that can be trusted, plus the marks given by hand."""
    automatic = parse_number(row["override"] or (row["score"] if row["status"] == "graded" else ""))
    if automatic is None or (row["score"] and _unmarked(row)):
        return None
    return automatic + sum(parse_number(row[cell]) or 0 for cell in layout.by_hand)


def _unmarked(row: Row) -> list[str]:
    """The empty columns among those that are marked by hand."""
    columns = list(row)
    by_hand = columns[columns.index("reason") + 1 : columns.index("override")]
    return [column for column in by_hand if not row[column]]


def why_not_final(row: Row) -> str:
    """What keeps a row's total from counting, if anything does."""
    if _unmarked(row) and row["status"] != "missing":
        return "unmarked" if row["status"] == "graded" or row["override"] else row["status"]
    return "" if row["total"] else row["status"]


def _moved_marks(layout: Layout, before: dict[str, Row], after: dict[str, Row]) -> list[str]:
    lines = []
    for key, new in after.items():
        old = before.get(key, new)
        changes = [
            f"{column} {old.get(column) or 'none'} -> {new[column] or 'none'}"
            for column in ["score", "status", *layout.tasks]
            if old.get(column, "") != new[column]
        ]
        if changes:
            lines.append(f"{new['student']}: {', '.join(changes)}")
    return lines
