"""The course folder is an ordinary nbgrader course."""

import os
import subprocess
import sys
import sysconfig

import pytest

from gridlib.coursework.folder import Folder
from gridlib.coursework.marks.gradebook import save_assignment
from tests.coursework.classroom import feedback, sheet, source

pytestmark = pytest.mark.slow


def nbgrader(folder, *arguments):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", *map(str, arguments)],
        cwd=folder,
        env={**os.environ, "PATH": path, "JUPYTER_DATA_DIR": str(folder / ".jupyter")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture
def course(course):
    return course.rename(course.with_name("course"))  # nbgrader cannot have [ in a path


@pytest.mark.sweep
def test_nbgraders_own_commands_give_the_same_marks_and_keep_the_secrets(course):
    scheme = "Say why.\n\n=== BEGIN MARK SCHEME ===\nAccept gravity\n=== END MARK SCHEME ==="
    paper = source(course).write("question", scheme)
    paper["question"]["metadata"]["nbgrader"].update(task=True, points=1)
    paper.save(course / "source/shark/shark.ipynb")
    save_assignment(Folder(course, "shark"))
    notebook = (
        source(course)
        .write("question", "Say why.")
        .duplicate("slide")
        .begin("twist", "return board")
    )
    notebook.add("slide", "slide, right = None, slide").add("written", "slide = right")
    notebook.save(course / "submitted/aa/shark/shark.ipynb")
    nbgrader(course, "autograde", "shark", f"--Supervise.trust={sys.platform != 'linux'}")
    with Folder(course, "shark").book as book:
        assert book.find_submission("shark", "aa").code_score == 5
    nbgrader(course, "generate_feedback", "shark")
    page = feedback(course, "aa")
    assert "twist gives a wrong answer" in page and ">4721<" not in page and "seed=" not in page
    assert "Say why." in page and "Accept gravity" not in page


@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader's exchange is not for Windows")
@pytest.mark.sweep
def test_the_guides_route_through_a_hubs_exchange(run, course, tmp_path, quick):
    exchange, home = tmp_path / "exchange", tmp_path / "home"
    exchange.mkdir()
    home.mkdir()
    shared = [f"--Exchange.root={exchange}", "--course=gridlib"]
    nbgrader(course, "release_assignment", "shark", *shared)
    source(course).save(home / "shark/shark.ipynb")
    nbgrader(home, "submit", "shark", *shared)
    nbgrader(course, "collect", "shark", "--update", *shared)
    before = {path: path.read_bytes() for path in course.glob("submitted/*/*/*")}
    run("grade", "shark", course / "submitted", "--course", course)
    assert {path: path.read_bytes() for path in course.glob("submitted/*/*/*")} == before
    assert [row["score"] for row in sheet(course).values()] == ["10"]
    nbgrader(course, "release_feedback", "shark", *shared)
    [page] = exchange.glob("gridlib/feedback/*.html")
    assert "10 of 10" in page.read_text("utf-8")
