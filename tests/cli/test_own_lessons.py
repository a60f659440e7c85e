import json
import tempfile
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gridlib.cli.installation import files_in
from gridlib.cli.own_lessons import MANIFEST, update_copies
from gridlib.saving import BOARDS, write_whole


def notebook(source, printed=""):
    cell = new_code_cell(source, id="cell", outputs=[new_output("stream", text=printed)])
    return json.dumps(new_notebook(cells=[cell])).encode()


class Course:
    """A course of one lesson, a.ipynb, and a learner's folder."""

    def __init__(self, root):
        self.shipped, self.work = root / "shipped", root / "내 공부"
        self.copy = self.work / "a.ipynb"

    def start(self, source, printed=""):
        write_whole(self.shipped / "a.ipynb", notebook(source, printed))
        return update_copies(self.shipped, self.work)

    def edit(self, source, name="a.ipynb"):
        write_whole(self.work / name, notebook(source))

    def sources(self):
        return {path.name: nbformat.read(path, 4).cells[0].source for path in files_in(self.work)}


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def test_the_first_start_copies_subfolders_but_not_checkpoints(course):
    for name in ("projects/b.ipynb", "board.txt", ".ipynb_checkpoints/a-checkpoint.ipynb"):
        write_whole(course.shipped / name, b"text")
    assert course.start("v1") == ["Copied 3 lessons there."]
    names = "a.ipynb", "board.txt", "projects/b.ipynb"
    assert files_in(course.work) == [course.work / name for name in names]


def test_an_untouched_copy_follows_updates_to_cells_and_to_outputs(course):
    course.start("v1")
    assert course.start("v2") == ["Updated a.ipynb, which you had not edited."]
    course.start("v2", printed="a better picture")
    assert course.copy.read_bytes() == notebook("v2", "a better picture")


def test_running_and_saving_is_no_edit(course):
    course.start("one\ntwo")
    ran = nbformat.read(course.copy, 4)
    ran.cells[0].update(execution_count=7, outputs=[], id="other")
    ran.cells.append(new_code_cell(""))
    ran.metadata.language_info = {"name": "python", "version": "3.99"}
    nbformat.write(ran, course.copy)
    saved = course.copy.read_bytes()
    assert not any(course.start("one\ntwo"))
    assert course.copy.read_bytes() == saved
    course.start("v2")
    assert course.sources() == {"a.ipynb": "v2"}


def test_painting_a_board_is_an_edit(course):
    course.start("v1")
    painted = nbformat.read(course.copy, 4)
    painted.cells[0].metadata[BOARDS] = {"a board": ["1 -1", "-1 -1"]}
    nbformat.write(painted, course.copy)
    course.start("v2")
    assert course.sources() == {"a.ipynb": "v1", "a.new.ipynb": "v2"}


def test_an_edited_copy_gets_the_new_version_beside_it_once(course):
    course.start("v1")
    course.edit("mine")
    assert not any(course.start("v1"))
    new = course.work / "a.new.ipynb"
    [news] = course.start("v2")
    assert news == "Kept your a.ipynb; the new version is beside it, as a.new.ipynb."
    assert course.sources() == {"a.ipynb": "mine", "a.new.ipynb": "v2"}
    new.unlink()
    course.start("v2")
    assert course.sources() == {"a.ipynb": "mine"}


def test_the_version_beside_follows_updates_until_it_is_edited_too(course):
    course.start("v1")
    course.edit("mine")
    course.start("v2")
    course.start("v3")
    assert course.sources() == {"a.ipynb": "mine", "a.new.ipynb": "v3"}
    course.edit("also mine", "a.new.ipynb")
    course.start("v4")
    assert course.sources() == {"a.ipynb": "mine", "a.new.ipynb": "also mine", "a.new2.ipynb": "v4"}


def test_deleting_a_copy_gives_a_fresh_one(course):
    course.start("v1")
    course.copy.unlink()
    course.start("v1")
    assert course.sources() == {"a.ipynb": "v1"}


@pytest.mark.parametrize("theirs", [notebook("mine"), b"", b"\xff{", b"[]", b'{"cells": [1]}'])
def test_a_file_that_was_there_first_is_kept(course, theirs):
    write_whole(course.copy, theirs)
    course.start("v1")
    assert course.copy.read_bytes() == theirs
    assert (course.work / "a.new.ipynb").read_bytes() == notebook("v1")


@pytest.mark.parametrize(
    "damage",
    [b"", b"\0\0", b"[]", b'{"version": 1, "lessons": {"a.ipynb": 3}}', b'{"version": 2}'],
)
def test_a_damaged_manifest_loses_nothing_and_repeats_nothing(course, damage):
    course.start("v1")
    course.edit("mine")
    course.start("v2")
    (course.work / MANIFEST).write_bytes(damage)
    course.start("v2")
    assert course.sources() == {"a.ipynb": "mine", "a.new.ipynb": "v2"}
    assert json.loads((course.work / MANIFEST).read_bytes())["version"] == 1


def test_an_interrupted_update_leaves_the_old_copy_whole(course, monkeypatch):
    course.start("v1")
    write_whole(course.shipped / "a.ipynb", notebook("v2"))

    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("os.fsync", interrupt)
        update_copies(course.shipped, course.work)
    assert sorted(path.name for path in course.work.iterdir()) == [".gridlib", "a.ipynb"]
    assert course.sources() == {"a.ipynb": "v1"}
    course.start("v2")
    assert course.sources() == {"a.ipynb": "v2"}


@pytest.mark.slow
@given(st.lists(st.sampled_from(["v1", "v2", "v3", "a.ipynb", "a.new.ipynb", "forget"])))
def test_no_history_loses_an_edit(events):
    with tempfile.TemporaryDirectory() as root:
        course, edits = Course(Path(root)), {}
        for number, event in enumerate(events):
            if event == "forget":
                (course.work / MANIFEST).unlink(missing_ok=True)
            elif event.endswith(".ipynb"):
                edits[event] = f"edit {number}"
                course.edit(edits[event], event)
            else:
                course.start(event)
                assert edits.items() <= course.sources().items()
                assert not any(course.start(event))
        course.start("last")
        assert "last" in course.sources().values()
