"""Finding exercises and predictions, also when a lesson's file is broken."""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import gridlib
from gridlib import check, hint, predict, solution
from gridlib.registry import LESSONS
from gridlib.tutor.lessons import every_lesson, find_exercise

PACKAGE = Path(gridlib.__file__).parent


def test_every_lesson_folder_is_listed_under_its_notebook():
    assert [lesson.notebook for lesson in every_lesson()] == list(LESSONS)
    listed = {place.split(".")[2] for place in LESSONS.places.values()}
    assert listed == {file.parent.name for file in PACKAGE.glob("exercises/*/lesson.py")}
    assert all((PACKAGE.parent / "notebooks" / f"{name}.ipynb").exists() for name in LESSONS)


def test_no_two_lessons_use_one_name():
    exercises = Counter(name for lesson in every_lesson() for name in lesson.exercises)
    predictions = Counter(name for lesson in every_lesson() for name in lesson.predictions)
    assert [name for name, count in (exercises | predictions).items() if count > 1] == []


def test_no_model_solution_imports_the_rules():
    """The player project is the exception: its lesson tells the reader to call them."""
    for file in PACKAGE.glob("exercises/*/solutions.py"):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("from gridlib") and "player" not in file.parent.name:
                assert ".solutions import" in line, file


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("\ndef gravity(:\n", r"broken\.py, line 2: SyntaxError"),
        ("\n\nHINTS = [hnit]\n", r"broken\.py, line 3: NameError: name 'hnit'"),
        ("import json\njson.loads('[')\n", r"broken\.py, line 2: JSONDecodeError"),
        ("from gridlib.grid import gone\n", r"broken\.py, line 1: ImportError: .*'gone'"),
        ("LESSON = 5\n", "lesson 05_gravity: broken:LESSON should be a Lesson"),
        ("", "lesson 05_gravity: module 'broken' has no attribute 'LESSON'"),
    ],
)
def test_a_broken_lesson_is_named_and_stops_no_other(code, why, tmp_path, monkeypatch, request):
    (tmp_path / "broken.py").write_text(code, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(LESSONS.places, "05_gravity", "broken:LESSON")
    request.addfinalizer(lambda: sys.modules.pop("broken", None))
    assert check("rotate", find_exercise("rotate").solution).passed
    assert "Hint 1" in repr(hint("mirror"))
    assert "def clockwise" in repr(solution("clockwise"))
    assert repr(predict("survivors", 2)).startswith("Yes")
    for ask in (lambda name: check(name, print), hint, solution):
        with pytest.raises(ImportError, match=why):
            ask("gravity")
    with pytest.raises(ImportError, match=why):
        predict("fallen_column")


@pytest.mark.slow
def test_a_broken_file_stops_only_the_lessons_that_build_on_it(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "gridlib")
    broken = tmp_path / "gridlib/exercises/lesson_05_gravity/mistakes.py"
    broken.write_text("MOVING = [\n", encoding="utf-8")
    script = """
import sys
from gridlib import hint
for name in sys.argv[1:]:
    try:
        hint(name)
    except ImportError as error:
        print(name, error)
"""
    names = [name for lesson in every_lesson() for name in lesson.exercises]
    command = [sys.executable, "-c", script, *names]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    refused = dict(line.split(" ", 1) for line in run.stdout.splitlines())
    assert list(refused) == ["fall_column", "gravity", "slide_left", "remove", "shark_score"]
    assert all(f"{broken}, line 1: SyntaxError" in words for words in refused.values())
