"""Read a class list, and match it with the submissions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from gridlib.coursework.collecting.file_names import moodle_name
from gridlib.coursework.csv_files import read_csv
from gridlib.coursework.records import Record

_WHOLE = ("name", "fullname", "studentname", "student", "이름", "성명")
_FIRST, _LAST = ("firstname", "givenname", "이름"), ("lastname", "surname", "familyname", "성")
_ID = re.compile(
    r"(student|user|sisuser|sislogin|login|lmsuser)?(id|number|no)|idnumber|identifier|username|학번"
)
_EMAIL = ("email", "emailaddress", "이메일")
# Rows that Canvas adds to its export, and that people add under a list.
_NOT_A_STUDENT = re.compile(
    r"pointspossible|studenttest|((grand)?totals?|average|합계|총계|총원|평균)(students)?(\d+\w*)?"
)


class Entry(NamedTuple):
    name: str
    ids: list[str]  # an e-mail address comes last


class Matching(NamedTuple):
    found: dict[str, Entry]  # by the record's key
    unsure: set[str]  # the records that fit another entry as well, or share theirs
    missing: list[Entry]


def read_roster(path: Path) -> list[Entry]:
    rows = read_csv(path)
    titles = [[folded(cell) for cell in row] for row in rows[:10]]
    known = (*_WHOLE, *_FIRST, *_LAST)
    headed = (n for n, row in enumerate(titles) if any(t in known or _ID.fullmatch(t) for t in row))
    header = next(headed, None)
    if header is None:
        if any(len(row) > 2 for row in rows):
            raise ValueError(f"{path} has no column headed name, student or id; add a header row")
        entries = [_unheaded(row) for row in rows]
    else:
        entries = [entry_in(rows[header], row) for row in rows[header + 1 :]]
    entries = [entry for entry in entries if _words(entry.name) and not _is_label(entry)]
    if not entries:
        raise ValueError(f"{path} lists no students; give one name to a line")
    return entries


def _is_label(entry: Entry) -> bool:
    return any(_NOT_A_STUDENT.fullmatch(folded(cell)) for cell in [entry.name, *entry.ids])


def _unheaded(row: list[str]) -> Entry:
    """A name, which may hold a comma, and perhaps a number."""
    ids = [cell for cell in row if cell.isdigit()]
    return Entry(", ".join(cell for cell in row if cell and cell not in ids) or ids[0], ids)


def entry_in(header: list[str], cells: list[str]) -> Entry:
    row = dict(zip(map(folded, header), cells))

    def cell(titles: Iterable[str]) -> str:
        return next((row[title] for title in titles if row.get(title)), "")

    # Moodle writes "Participant 12345", and that number is the one in its folders' names.
    ids = [re.sub(r"^\w+ (?=\d+$)", "", id) for title, id in row.items() if _ID.fullmatch(title)]
    ids = [id.removesuffix(".0") for id in [*ids, cell(_EMAIL)] if id]
    parts = f"{cell(_FIRST)} {cell(_LAST)}".strip()
    if row.get("성"):  # a Korean name has the family name first, and no space
        parts = row["성"] + cell(_FIRST)
    name = parts if cell(_LAST) and cell(_FIRST) else cell(_WHOLE) or parts
    return Entry(" ".join(name.split()) or next(iter(ids), ""), ids)


def match_roster(
    roster: list[Entry], records: Iterable[Record], is_export: bool = False
) -> Matching:
    """Pair entries with submissions. In an export, a numbered submission needs its number."""
    found, unsure, missing = matching = Matching({}, set(), list(roster))
    left = list(records)
    names = {spelling for entry in roster for spelling in spellings(entry.name)}
    # Surest first: a number, then the whole name, then a name inside a longer file name.
    clues: list[tuple[Callable[[Entry], set[str]], Callable[[Record], set[str]]]] = [
        (lambda entry: set(entry.ids[:1]), lambda record: {record.number}),
        (_ids, lambda record: {folded(record.number), folded(record.name)}),
        (_ids, lambda record: {word for word in _words(record.name) if len(word) > 3}),
        (lambda entry: spellings(entry.name), lambda record: {folded(record.name)}),
        (lambda entry: spellings(entry.name), _runs),
    ]
    for of_entry, of_record in clues:
        index: dict[str, list[Record]] = {}
        for record in left:
            for clue in of_record(record) - {""}:
                index.setdefault(clue, []).append(record)
        # Those who have a submission count too, or their second file would go to a namesake.
        fits = [
            {
                record.key
                for clue in of_entry(entry)
                for record in index.get(clue, ())
                if folded(clue) != folded(record.number) or _name_agrees(entry, record, names)
            }
            for entry in roster
        ]
        wanted = Counter(key for keys in fits for key in keys)
        for entry, keys in zip(roster, fits):
            if (key := min(keys - found.keys(), default=None)) and entry in missing:
                found[key] = entry
                missing.remove(entry)
                if len(keys) > 1 or wanted[key] > 1:
                    unsure.add(key)
        left = [r for r in left if r.key not in found and not (is_export and r.number)]
    return matching


def _name_agrees(entry: Entry, record: Record, names: set[str]) -> bool:
    """Whether a number that fits is more than chance: it may be a group's, or another course's."""
    in_file = _unaccented(record.name)
    is_moodle = bool(moodle_name(record.file.split("/")))
    if entry.name in entry.ids:  # the roster has no names, as when grading is anonymous
        return not is_moodle or in_file == "participant"
    if spellings(entry.name) & _runs(record):
        return True
    if is_moodle or folded(record.name) in names:
        return False
    # Canvas's numbers last from course to course, and its file names may drop or change letters.
    words = [word for word in map(_unaccented, _words(entry.name)) if len(word) > 1]
    return not words or not in_file or any(word in in_file for word in words)


def _unaccented(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text.casefold()))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def folded(text: str) -> str:
    return "".join(_words(text)).lstrip("0")  # a spreadsheet drops a number's leading zeros


def _ids(entry: Entry) -> set[str]:
    return {folded(id) for id in entry.ids}


def spellings(name: str) -> set[str]:
    """Canvas writes "Lee, Ann" and "Ann Lee" alike as leeann."""
    words = _words(name)
    return {folded("".join(words[n:] + words[:n])) for n in range(len(words))}


def _runs(record: Record) -> set[str]:
    words = _words(record.name)
    return {"".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)}
