import shutil
import sys
from importlib.util import find_spec
from unittest.mock import patch

import nbformat
import pytest

from gridlib.cli import main
from tests.coursework.classroom import Classroom, source

collect_ignore_glob = [] if find_spec("nbgrader") else ["test_*.py"]


@pytest.fixture(scope="session")
def drafted(tmp_path_factory):
    """A course with only a source and a handout, without pictures. It takes no kernel to make."""
    from gridlib.coursework.assigning import source_notebook
    from gridlib.coursework.folder import Folder, save

    folder = Folder(tmp_path_factory.mktemp("drafted"), "shark")
    with patch.object(source_notebook, "html", lambda frame: ""):
        save(folder.source_path, nbformat.writes(source_notebook.source_notebook("shark", 1)))
    save(folder.notebook_path("release"), nbformat.writes(folder.layout.handout))
    return folder.root


@pytest.fixture(scope="session")
def assigned(drafted, tmp_path_factory):
    """A course with the shark assignment's first two tasks, which are the quickest to run."""
    from tests.coursework.in_process import without_kernels

    course = tmp_path_factory.mktemp("assigned") / "course"
    notebook = source(drafted).without_tasks("drop_pieces", "game_score")
    notebook.save(course / "source/shark/shark.ipynb")
    with without_kernels():
        assert main(["assign", "shark", "--course", str(course)]) == 0
    return course


@pytest.fixture
def course(assigned, tmp_path):
    """A course of this test's own."""
    return shutil.copytree(assigned, tmp_path / "수업 [1] course")


@pytest.fixture
def quick():
    from tests.coursework.in_process import quickly

    with quickly():
        yield


@pytest.fixture(scope="session")
def graded_room(assigned, tmp_path_factory):
    from tests.coursework.in_process import quickly

    home = tmp_path_factory.mktemp("room")
    room = Classroom(shutil.copytree(assigned, home / "course"), lambda *a: main(list(map(str, a))))
    room.hand_in("aa")
    room.hand_in("bb")
    with quickly():
        room.grade()
    return home


@pytest.fixture
def room(graded_room, tmp_path, run, quick):
    """A class of two, aa and bb, that has been graded once."""
    shutil.copytree(graded_room, tmp_path, dirs_exist_ok=True)
    return Classroom(tmp_path / "course", run)


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        if arguments[0] == "grade" and sys.platform != "linux":
            arguments += ("--trust",)
        capsys.readouterr()
        returned = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert returned == status, printed
        return printed.out + printed.err

    return run


@pytest.fixture(scope="module", autouse=True)
def trusted_schema():
    """nbgrader has jsonschema check its own schema anew for every cell, which is slow."""
    with patch("jsonschema.Draft4Validator.check_schema"):
        yield
