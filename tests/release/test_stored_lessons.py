"""A learner's folder, and the code cells of the released lessons.

lessons.json has each cell with what it printed and its last value. It leaves out the few slow cells
that only count or time a lesson's own code. In my-work, lesson 0 is untouched and lesson 1 is
edited; their outputs are cleared.
"""

import json
import shutil

import pytest

from tests.release.released import STORED, run, run_cell, stored

pytestmark = pytest.mark.slow

LESSONS = stored("lessons")


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.sample(5)
def test_a_released_lesson_gives_the_same_results(lesson):
    names = {"__name__": "__main__"}
    for cell in LESSONS[lesson]:
        printed, value = run_cell(cell["code"], names)
        if "printed" in cell:
            assert printed == cell["printed"], cell["code"]
        if "value" in cell:
            assert value == cell["value"], cell["code"]


def test_a_learners_folder_is_brought_up_to_date_and_keeps_its_edits(tmp_path):
    def typed(path):
        return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]

    def current(name):
        return typed(STORED.parents[2] / "notebooks" / name)

    folder = shutil.copytree(STORED / "my-work", tmp_path / "my-work")
    edited = folder / "01_grids.ipynb"
    before = edited.read_bytes()
    # The bad port stops JupyterLab, after the lessons have been copied.
    run("gridlib", "lab", folder, "--no-browser", "--port", "abc", status=2)
    assert typed(folder / "02_bfs.ipynb") == current("02_bfs.ipynb")
    assert typed(folder / "00_start_here.ipynb") == current("00_start_here.ipynb")
    assert not list(folder.glob("00_start_here.new*"))
    assert edited.read_bytes() == before
    lesson_has_changed = typed(edited)[:-1] != current("01_grids.ipynb")  # the edit is a last cell
    assert (folder / "01_grids.new.ipynb").exists() == lesson_has_changed
