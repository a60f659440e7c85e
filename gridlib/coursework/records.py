"""What is known about each student between runs, so that only what has changed is graded again."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

import nbformat

from gridlib.coursework.folder import Folder, load_json, save_json
from gridlib.coursework.layout import Layout, fingerprint
from gridlib.coursework.running.group_result import CheckResult


@dataclass
class Result:
    review: str = ""  # why a person must look at it
    cut_short: bool = False  # the machine may be to blame, so it is graded again next time
    scores: dict[str, float] = field(default_factory=dict)  # by test cell; none if it never ran
    failures: dict[str, dict[str, Any]] = field(default_factory=dict)  # a CheckResult, by test cell
    errors: dict[str, str] = field(default_factory=dict)  # other failures, by test cell
    own_errors: list[str] = field(default_factory=list)  # in the student's own cells

    @property
    def score(self) -> float:
        return sum(self.scores.values())

    @property
    def flags(self) -> list[str]:
        """The first borrowing that was seen in each task."""
        by_task: dict[str, str] = {}
        for failure in self.failures.values():
            if failure["borrowed"]:
                by_task.setdefault(failure["task"], failure["borrowed"])
        return list(by_task.values())

    def errors_of(self, tests: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self.errors[test] for test in tests if test in self.errors))

    def main_failure(self, tests: Iterable[str]) -> CheckResult | None:
        """A task's most useful failure: one with a named mistake, and then the smallest."""
        checks = [CheckResult(**self.failures[test]) for test in tests if test in self.failures]
        return min(checks, key=lambda c: (not c.borrowed, not c.mistake, len(c.case)), default=None)


@dataclass
class Record:
    key: str  # the student's id in nbgrader, and the name of their folders
    name: str
    number: str = ""
    file: str = ""  # the attempt that counts, as it was named in the download
    stored: str = ""  # its copy in the student's folder under submitted/
    digest: str = ""  # of that copy
    unreadable: str = ""  # why there is no copy
    late: bool = False
    upload: int = 0
    download: str = ""  # where the attempt came from
    earlier: list[str] = field(default_factory=list)  # digests of the attempts that it replaced
    note: str = ""
    graded: str = ""  # the digests of the attempt and of the tests that `result` came from
    result: Result = field(default_factory=Result)
    answers: dict[str, str] = field(default_factory=dict)  # fingerprints of the written answers
    page: str = ""  # a digest of what the feedback page says

    @property
    def attempt(self) -> str:
        return self.unreadable or self.digest

    @property
    def graded_attempt(self) -> str:
        return self.graded.rpartition(" ")[0]

    def graded_cells(self, folder: Folder) -> list[nbformat.NotebookNode]:
        """Those of this attempt as it was run, if it was."""
        path = folder.notebook_path("autograded", self.key)
        if not (self.result.scores and path.is_file()):
            return []
        return list(nbformat.v4.reads(path.read_text("utf-8")).cells)

    def save(self, folder: Folder) -> None:
        save_json(folder.state_path / "students" / f"{self.key}.json", asdict(self))


def load_records(folder: Folder) -> dict[str, Record]:
    """Everybody who has handed in. Deleting a student's folder under submitted/ removes them."""
    records = {}
    for path in sorted((folder.state_path / "students").glob("*.json")):
        facts = load_json(path)
        facts["result"].pop("answers", None)  # versions 1 and 2 kept the answers' words
        record = Record(**{**facts, "result": Result(**facts["result"])})
        if folder.place("submitted", record.key).is_dir():
            records[record.key] = record
    return records


def work_of(record: Record | None, layout: Layout) -> dict[str, str]:
    """An override is about the whole attempt, and so is a mark for an answer that is not shown."""
    columns = [*layout.by_hand, "override"]
    if record is None:
        return dict.fromkeys(columns, "nothing")
    attempt = fingerprint([record.graded_attempt, record.file if record.unreadable else ""])
    return {column: record.answers.get(column, attempt) for column in columns}
