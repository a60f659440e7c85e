"""What the sheet needs from one run to the next, so that a mark counts only for the work seen.

A mark in the sheet is for the work of its row's edition, however much later that copy is saved.
A mark in the Formgrader is for the work of the latest edition.
"""

from dataclasses import dataclass, field
from typing import Any, NotRequired, Self, TypedDict

from gridlib.coursework.csv_files import format_number, normal_mark
from gridlib.coursework.folder import Folder, load_json, save_json
from gridlib.coursework.layout import Layout
from gridlib.coursework.marks.gradebook import ManualMarks
from gridlib.saving import digest

Row = dict[str, str]
Fingerprints = dict[str, str]  # for each column that takes a mark, of the work that it is about

VERSION = "row_version"  # the column that says which edition a row is
UNSURE = "unsure"  # the fingerprint of no work


class Edition(TypedDict):
    """A row as it was once written. A copy of the sheet that has it may be saved at any time."""

    work: Fingerprints
    rows: list[Row]  # as it was written, and then as it was each time that it came back changed


class Given(TypedDict):
    """A teacher's mark, and the fingerprint of the work that they saw."""

    mark: str
    column: str
    work: str
    too_high: NotRequired[bool]  # a slip or extra credit, until the teacher says which


@dataclass
class SheetState:
    """Each dictionary is by the row's `id`."""

    rows: dict[str, Row] = field(default_factory=dict)  # as last written, with the marks since
    typed: dict[str, Row] = field(default_factory=dict)  # what has no place in the gradebook
    added: list[str] = field(default_factory=list)  # the teacher's own columns
    roster: list[tuple[str, list[str]]] = field(default_factory=list)
    export: dict[str, Any] = field(default_factory=dict)  # an Export, if the roster was one
    editions: dict[str, dict[str, Edition]] = field(default_factory=dict)  # then by version
    given: dict[str, dict[str, Given]] = field(default_factory=dict)  # then by cell, or "override"
    disputed: dict[str, Row] = field(default_factory=dict)  # other marks, from an old copy
    stale: dict[str, Row] = field(default_factory=dict)  # version 2 had this in place of `given`

    @classmethod
    def load(cls, folder: Folder) -> Self:
        return cls(**load_json(folder.state_path / "sheet.json"))

    def save(self, folder: Folder) -> None:
        save_json(folder.state_path / "sheet.json", vars(self))

    def version(self, key: str) -> str:
        return self.rows.get(key, {}).get(VERSION, "")

    def latest(self, key: str) -> Edition:
        """The edition that was last written."""
        unknown = Edition(work={}, rows=[self.rows.get(key, {})])
        return self.editions.get(key, {}).get(self.version(key), unknown)

    def publish(self, key: str, row: Row, work: Fingerprints) -> None:
        """Give a row its version: a new one, unless nothing at all has happened to it."""
        row[VERSION] = self.version(key)
        if not row[VERSION] or self.latest(key) != Edition(work=work, rows=[row]):
            # A letter in front keeps a spreadsheet from taking it for a number.
            row[VERSION] = "v" + digest(ascii([row, work]).encode())[:8]
            edition = Edition(work=work, rows=[dict(row)])
            self.editions.setdefault(key, {})[row[VERSION]] = edition

    def note_marks(self, key: str, manual: ManualMarks, layout: Layout, work: Fingerprints) -> None:
        """Take each mark that is new to be for this work, and forget those that have gone."""
        marks = {cell: format_number(score) for cell, score in manual.scores.items()}
        marks["extra credit"] = format_number(manual.extra or None)
        for column, mark in self.typed.get(key, {}).items():
            if column in [*layout.by_hand, "override"]:
                marks[column] = normal_mark(mark)
        before, given = self.given.get(key, {}), {}
        for name, mark in marks.items():
            column = name if name in layout.by_hand else "override"
            if name in before and before[name]["mark"] == mark:
                given[name] = before[name]
            elif mark and column in work:
                given[name] = Given(mark=mark, column=column, work=work[column])
        self.given[key] = given

    def give(self, key: str, column: str, mark: str, work: Fingerprints, layout: Layout) -> None:
        """Take a mark that was typed, or cleared, in a copy of the sheet that had this work."""
        self.disputed.get(key, {}).pop(column, None)
        given = self.given.setdefault(key, {})
        given.pop(column, None)
        if mark and column in work:
            given[column] = Given(mark=normal_mark(mark), column=column, work=work[column])
            if column == "override" and float(normal_mark(mark)) > round(layout.max_score, 4):
                given[column]["too_high"] = True

    def stale_columns(self, key: str, work: Fingerprints) -> list[str]:
        """The columns whose marks were given for some other work than this."""
        given, stale = self.given.get(key, {}), set()
        for name, mark in given.items():
            is_hidden = name != mark["column"] and "override" in given  # behind a typed override
            if not is_hidden and mark["work"] != work.get(mark["column"]):
                stale.add(mark["column"])
        return [column for column in work if column in stale]

    def too_high(self, key: str) -> list[str]:
        return [name for name, mark in self.given.get(key, {}).items() if mark.get("too_high")]

    def in_doubt(self, key: str) -> list[str]:
        """The columns that the teacher must look at again, in the latest edition."""
        stale = self.stale_columns(key, self.latest(key)["work"])
        return [*stale, *self.disputed.get(key, {}), *self.too_high(key)]
