"""A course that the release assigned and graded, with a teacher's edits to its source and sheet.

The teacher cut the paper down to two tasks, changed a test's points, added a test, and typed
marks, comments and a column into the sheet. s02's notebook has lost its metadata, s03's has a cell
twice, s04's is damaged, and s05 handed in nothing. The records' `download` was an absolute path,
and is shortened here.
"""

import csv
import json
import shutil
import sys

import pytest

from gridlib.cli import main
from tests.release.released import STORED, run

pytestmark = pytest.mark.slow

WORDING = {"reason", "flags"}
TRUST = [] if sys.platform == "linux" else ["--trust"]  # only Linux confines


def gridlib(*arguments):
    assert main(list(map(str, arguments))) == 0


def marks(course):
    with open(course / "grades/groups.csv", encoding="utf-8-sig", newline="") as file:
        return [
            {column: cell for column, cell in row.items() if column not in WORDING}
            for row in csv.DictReader(file)
        ]


def assert_same_marks(course):
    """A later sheet may have more columns."""
    before, after = marks(STORED / "course"), marks(course)
    assert [row["total"] for row in before] == ["16.5", "13", "11", "6", ""]
    assert [{column: row[column] for column in before[0]} for row in after] == before


def assert_unchanged(course, *patterns):
    for pattern in patterns:
        paths = list((STORED / "course").glob(pattern))
        assert paths
        for path in paths:
            assert (course / path.relative_to(STORED / "course")).read_bytes() == path.read_bytes()


def test_it_opens_with_its_marks_and_its_stored_failures(course):
    shutil.rmtree(course / "feedback")
    roster = course.with_name("class.txt")
    roster.write_text("s01\ns02\ns03\ns04\ns05\n")
    options = ["--course", course, "--roster", roster, *TRUST]
    gridlib("grade", "groups", course / "submitted", *options)
    assert_same_marks(course)
    assert_unchanged(course, "nbgrader_config.py", "source/*/*", "submitted/*/*/*")
    assert_unchanged(course, "autograded/*/*/*")  # nobody had to be graded again
    assert "<img" in (course / "feedback/s03/groups/groups.html").read_text("utf-8")
    assert "Clear, and short" in (course / "feedback/s01/groups/groups.html").read_text("utf-8")


def test_it_regrades_to_the_same_marks(course):
    shutil.rmtree(course / "autograded")
    for path in course.glob("grades/groups/students/*.json"):
        record = json.loads(path.read_bytes())
        record["graded"], record["result"]["scores"] = "", {}
        path.write_text(json.dumps(record), encoding="utf-8")
    gridlib("grade", "groups", course / "submitted", "--course", course, *TRUST)
    assert_same_marks(course)
    assert len(list(course.glob("autograded/*/groups/groups.ipynb"))) == 3


@pytest.mark.sweep
def test_nbgrader_alone_regrades_it_with_the_stored_config(course):
    from nbgrader.api import Gradebook

    address = f"sqlite:///{course / 'gradebook.db'}"
    with Gradebook(address, "gridlib") as book:
        book.remove_submission("groups", "s02")
    run("nbgrader", "autograde", "groups", "--student", "s02", "--force", cwd=course)
    with Gradebook(address, "gridlib") as book:
        scores = [book.find_submission("groups", key).code_score for key in ("s01", "s02")]
    assert scores == [12, 10]


def test_assigning_again_keeps_the_teachers_source_and_its_handout(course):
    def cells(folder):
        notebook = json.loads((folder / "release/groups/groups.ipynb").read_bytes())
        return [(cell["source"], cell["metadata"]["nbgrader"]) for cell in notebook["cells"]]

    gridlib("assign", "groups", "--course", course, "--variant", 1)
    assert_unchanged(course, "nbgrader_config.py", "source/*/*", "grades/groups.csv")
    assert cells(course) == cells(STORED / "course")
