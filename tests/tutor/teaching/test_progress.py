"""What is recorded, where, and what progress() makes of it."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gridlib import check, judge, progress
from gridlib.cli import main
from gridlib.cli.installation import lessons_folder
from gridlib.cli.own_lessons import update_copies
from gridlib.registry import JUDGED, LESSONS, PROBLEMS
from gridlib.tutor.judging.verdict import ACCEPTED, Verdict
from gridlib.tutor.lessons import exercises, find_exercise
from gridlib.tutor.teaching.passes import (
    RECORD,
    SWITCH,
    read_passes,
    record_exercise,
    record_problem,
)


@pytest.fixture
def work(tmp_path, monkeypatch):
    folder = tmp_path / "my work"
    update_copies(lessons_folder(), folder)
    monkeypatch.chdir(folder)
    monkeypatch.delenv(SWITCH)
    return folder


def passed(folder):
    return [task.name for task in read_passes(folder) if task]


def pass_die_top():
    assert check("die_top", find_exercise("die_top").solution)


def test_every_problem_follows_exactly_one_lesson():
    assert sorted(name for names in JUDGED.values() for name in names) == sorted(PROBLEMS)
    assert set(JUDGED) <= set(LESSONS)


def test_only_a_pass_is_recorded_and_only_once(work):
    assert not check("die_top", lambda rolls: 1)
    assert passed(work) == []
    pass_die_top()
    pass_die_top()
    assert passed(work) == ["die_top"]
    assert "12. Headings (1 of 6): wrap_walk, ✓ die_top," in repr(progress())


@pytest.mark.parametrize("place", [".", "projects", "problems"])
def test_it_records_and_links_from_any_notebook_folder(work, monkeypatch, place):
    monkeypatch.chdir(place)
    pass_die_top()
    assert passed(work) == ["die_top"]
    links = {Path(link).resolve() for link in re.findall('href="(.*?)"', progress()._repr_html_())}
    assert len(links) == len(LESSONS.places) - 1 + 16  # lesson 0 has no tasks
    assert all(link.exists() for link in links)


def test_next_follows_the_learner_and_passes_over_optional_lessons(work):
    assert "Next: read_board, in 01_grids.ipynb" in repr(progress())
    for name, exercise in exercises().items():
        if exercise.lesson == "10_debugging":
            record_exercise(name)
    assert "Next: wrap_walk, in 12_headings.ipynb" in repr(progress())
    for name in ["wrap_walk", "die_top", "worm_crash"]:
        record_exercise(name)
    assert "Next: robot (judged), in problems/robot.ipynb" in repr(progress())
    for name in exercises():
        record_exercise(name)
    for name in PROBLEMS:
        record_problem(name, "main.py", passed=True)
    assert "Next" not in repr(progress())


def test_a_program_counts_only_when_judged_on_all_inputs(work, monkeypatch):
    for module in ["gridlib.tutor.judging.judge", "gridlib.cli.programs"]:
        monkeypatch.setattr(f"{module}.judge_file", lambda *_: Verdict(ACCEPTED, "main.py"))
    Path("one.txt").write_text("1\n2\n", encoding="utf-8")
    judge("tiles", "main.py", input="1\n2\n")
    main(["judge", "tiles", "main.py", "--input", "one.txt"])
    assert passed(work) == []
    judge("tiles", "main.py")
    monkeypatch.chdir(work.parent)
    main(["judge", "lab", str(work / "main.py")])
    assert passed(work) == ["tiles", "lab"]


@pytest.mark.parametrize(
    "old", [b'{"version": 1, "ki', b"\xff\x00", b'{"version": 2, "kind": "problem", "name": "lab"}']
)
def test_a_damaged_or_newer_line_is_kept_and_stops_nothing(work, old):
    RECORD.write_bytes(old)
    pass_die_top()
    assert RECORD.read_bytes().startswith(old) and passed(work) == ["die_top"]
    assert "Skipped 1 line" in repr(progress())


def test_a_record_that_cannot_be_opened_stops_no_check(work):
    RECORD.mkdir()
    pass_die_top()
    assert "cannot be read" in repr(progress())


def test_writers_at_the_same_time_lose_nothing(work):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(record_exercise, exercises()))
    assert sorted(passed(work)) == sorted(exercises())


def test_nothing_is_written_when_switched_off_or_outside_a_learners_folder(work, monkeypatch):
    monkeypatch.setenv(SWITCH, "1")
    pass_die_top()
    monkeypatch.delenv(SWITCH)
    monkeypatch.chdir(work.parent)
    pass_die_top()
    assert not list(work.parent.rglob(RECORD.name))
    assert "Nothing is recorded here" in repr(progress())
