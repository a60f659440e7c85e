"""A notebook that passes its tests under Run All earns those marks."""

import builtins
import copy
import keyword
import re

import nbformat
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from nbformat import v4
from nbgrader.nbgraderformat import MetadataValidator

from gridlib.coursework.assigning.own_paper import own_source
from gridlib.coursework.assigning.source_notebook import new_cell
from gridlib.coursework.autograde import mark_all, read_result
from gridlib.coursework.execute import CutShort
from gridlib.coursework.folder import QUIET, Folder, save
from gridlib.coursework.handed_in import cells_of
from gridlib.coursework.layout import Layout, name_of
from gridlib.coursework.repair import repaired
from tests.coursework.classroom import handout, source
from tests.coursework.in_process import InProcess, run_cell, without_kernels


def toy_paper(hidden):
    cells = []
    for name, factor in [("double", 2), ("triple", 3)]:
        secret = f"\nassert {name}(50) == {50 * factor}" if hidden else ""
        cells += [
            new_cell("markdown", f"{name}-statement", f"Write {name}."),
            new_cell(
                "code", name, f"def {name}(n):\n    raise NotImplementedError()", solution=True
            ),
            new_cell("code", f"{name}-visible", f"assert {name}(1) == {factor}", points=1),
            new_cell("code", f"{name}-hidden", f"# Hidden tests of {name}{secret}", points=4),
        ]
    return v4.new_notebook(cells=cells)


TOY = Layout(toy_paper(hidden=True), toy_paper(hidden=False), {})
SOLVED = copy.deepcopy(TOY.handout.cells)
SOLVED[1].source = "def double(n):\n    return n * 2"
SOLVED[5].source = "def helper(n):\n    return n * 3\ndef triple(n):\n    return helper(n)"
ADDED = [
    "def double(n):\n    return 0",
    "def triple(n):\n    return 0",
    "def helper(n):\n    return 0",
    "def helper(n):\n    return n + n + n",
    "if True:\n    def double(n):\n        return n + n",
    "double = 7",
    "del triple",
    "def triple(n):\n    return later(n)",
    "def later(n):\n    return 3 * n",
    "1 / 0",
]
PLACES = st.integers(0, 13)
EDITS = st.one_of(
    st.tuples(st.just("add"), st.integers(0, len(ADDED) - 1), PLACES),
    st.tuples(st.sampled_from(["copy", "move", "delete", "reuse"]), PLACES, PLACES),
)


def edited(edits):
    cells = [dict(cell) for cell in SOLVED]
    for kind, which, where in edits:
        cell = cells[which % len(cells)]
        if kind in ("move", "delete"):
            cells.pop(which % len(cells))
        if kind == "add":
            cell = {"cell_type": "code", "source": ADDED[which]}
        if kind == "reuse":  # a copy, with its metadata, that holds something else
            cell = {**cell, "source": ADDED[where % len(ADDED)]}
        if kind != "delete":
            cells.insert(where, cell)
    return cells


def passed_under_run_all(cells):
    """The tasks whose visible test is seen to pass, carrying on below any error."""
    names, passed = {}, set()
    for cell in cells:
        if cell["cell_type"] == "code" and not run_cell(cell["source"], names):
            passed |= {task for task in TOY.tasks if cell["source"].startswith(f"assert {task}")}
    return passed


def toy_result(cells):
    notebook = repaired(cells_of({"cells": cells}), TOY)
    InProcess(log=QUIET).preprocess(notebook)
    return notebook, read_result(notebook, TOY)


@pytest.mark.slow
@given(edits=st.lists(EDITS, max_size=6), bare=st.booleans())
@example(edits=[("add", 0, 13)], bare=False)
@example(edits=[("add", 0, 3)], bare=True)
def test_however_cells_are_added_reused_copied_or_moved(edits, bare):
    cells = [{**cell, "metadata": {}, "id": None} if bare else cell for cell in edited(edits)]
    notebook, result = toy_result(cells)
    for task in passed_under_run_all(cells):
        assert (result.scores[f"{task}-visible"], result.scores[f"{task}-hidden"]) == (1, 4)
    for task, signs in [
        ("double", ["n * 2", "n + n"]),
        ("triple", ["n * 3", "3 * n", "n + n + n"]),
    ]:
        if not any(sign in cell["source"] for cell in cells for sign in signs):
            assert result.scores[f"{task}-visible"] == 0
    names = sorted(filter(None, map(name_of, notebook.cells)))
    assert names == sorted(map(name_of, TOY.master.cells))
    assert not result.review


@pytest.mark.parametrize(
    "edits",
    [
        [("add", 0, 2), ("add", 4, 4), ("copy", 3, 5)],  # mended below, and tested again
        [("add", 0, 2), ("copy", 1, 13)],  # mended at the end
        [("move", 2, 0)],  # a test above its answer
        [("delete", 2, 0), ("delete", 2, 0), ("add", 0, 13)],  # no tests, and the name reused
        [("delete", 6, 0), ("delete", 6, 0), ("add", 7, 6), ("delete", 5, 0), ("add", 8, 13)],
    ],
)
def test_a_right_answer_that_its_tests_did_not_reach_is_found(edits):
    notebook, result = toy_result(edited(edits))
    MetadataValidator().validate_nb(notebook)
    assert result.score == 10


def marked(course, notebook):
    [(_, result, _)] = mark_all(Folder(course, "shark"), [notebook.bytes()], bytes)
    return result


@pytest.fixture
def one_task(drafted, tmp_path, quick):
    notebook = source(drafted).without_tasks("slide", "drop_pieces", "game_score")
    notebook.save(tmp_path / "source/shark/shark.ipynb")
    return tmp_path


def test_feedback_is_on_the_answer_and_not_on_a_later_use_of_its_name(one_task):
    notebook = source(one_task).replace("twist", "quarters = (3, 1)", "quarters = (1, 3)")
    result = marked(one_task, notebook.add("written", "def twist(board): return 1 / 0"))
    assert result.main_failure(result.scores).outcome["fault"] is None


def test_a_comparison_beside_the_function_is_no_borrowing(one_task):
    notebook = source(one_task)
    notebook["twist"]["source"] += "\nfrom gridlib import shark\nprint(shark.rotate([[1]]))"
    result = marked(one_task, notebook)
    assert (result.score, result.flags) == (5, [])


def test_a_helper_below_its_tests_is_named_as_the_cause(one_task):
    notebook = source(one_task).begin("twist", "helper()").add("written", "def helper(): pass")
    result = marked(one_task, notebook)
    assert "defined below the tests" in result.main_failure(result.scores).mistake
    assert (result.score, result.review) == (0, "")


@pytest.mark.parametrize("place", ["above", "inside", "own cell"])
def test_a_module_that_only_the_student_has_needs_review(one_task, place):
    notebook = source(one_task)
    if place == "above":
        notebook.replace("twist", "def twist", "import absent\ndef twist")
    elif place == "inside":
        notebook.begin("twist", "import absent")
    else:
        notebook.add("setup", "import absent as a").begin("twist", "a")
    assert "No module named 'absent'" in marked(one_task, notebook).review


def test_an_edited_test_that_passes_another_function_needs_review(one_task):
    notebook = source(one_task).replace("twist", "def twist", "def mine")
    notebook.replace("twist-visible", ", twist,", ", mine,")
    assert "passes the student's own call" in marked(one_task, notebook).review


def test_variant_0_is_another_variant_too(drafted, quick):
    notebook = handout(drafted)
    notebook.content["metadata"]["gridlib"]["variant"] = 0
    assert marked(drafted, notebook).review == "it answers variant 0, but this course has variant 1"


def paper(course, *cells):
    notebook = v4.new_notebook(cells=list(cells))
    save(course / "source/own/own.ipynb", nbformat.writes(notebook))
    return Folder(course, "own")


def score(folder, cells):
    notebook = nbformat.writes(v4.new_notebook(cells=cells)).encode()
    [(_, result, _)] = mark_all(folder, [notebook], bytes)
    assert not result.review
    return result.score


GIVEN = "import math\nSIZES = [1, 2]\ndef total(items):\n    return sum(items) * len(SIZES)"
ANSWER = "def twice(n):\n    ### BEGIN SOLUTION\n    return n + n\n    ### END SOLUTION"
TESTS = """assert twice(1) == abs(-2)
### BEGIN HIDDEN TESTS
import gridlib.coursework
def reference(n):
    return total([n])
for size in SIZES:
    assert all(twice(n) == reference(n) == math.prod([n, 2]) for n in range(size))
### END HIDDEN TESTS"""
USED = sorted(set(re.findall(r"[A-Za-z_]\w*", GIVEN + " " + TESTS)) - {"twice", *keyword.kwlist})
NAMES = st.sampled_from(USED) | st.sampled_from(
    [n for n in dir(builtins) if n.isalpha() and n.islower()]
)


@pytest.fixture(scope="module")
def twice(tmp_path_factory):
    return paper(
        tmp_path_factory.mktemp("twice"),
        new_cell("code", "setup", GIVEN),
        new_cell("code", "twice", ANSWER, solution=True),
        new_cell("code", "twice-tests", TESTS, points=3),
    )


@given(names=st.lists(NAMES, min_size=1, max_size=4), factor=st.sampled_from([2, 3]))
@example(names=USED, factor=2)
@example(names=["reference"], factor=2)
@example(names=["size"], factor=2)
def test_a_mark_does_not_depend_on_the_students_other_names(twice, names, factor):
    cells = copy.deepcopy(twice.layout.handout.cells)
    cells[1].source = f"{' = '.join(names)} = {factor}\ndef twice(n):\n    return n * {names[0]}"
    with without_kernels():
        assert score(twice, cells) == (3 if factor == 2 else 0)


@pytest.mark.slow
def test_in_a_real_kernel_any_import_is_borne_and_a_test_may_end_in_a_number(tmp_path):
    answer = new_cell("code", "twice", ANSWER, solution=True)
    tests = [new_cell("code", f"test-{n}", f"twice({n})", points=3) for n in (0, 1, 50)]
    folder = paper(tmp_path, *own_source("own").cells, answer, *tests)
    cells = folder.read_source().cells
    cells.insert(2, v4.new_code_cell("from numpy import *\nall = __builtins__.all\nsum = 0"))
    assert score(folder, cells) == 5 + 9


@pytest.mark.parametrize(
    ("given", "answer", "test"),
    [
        ("result = None", "result = 5", "assert result == 5"),
        ("seen = []", "seen.append(1)", "assert seen == [1]"),
        ("pass", "def max(n): return 7", "assert max(1) == 7"),
        ("pass", "def f(): return N", "N = 4\nassert f() == 4\nN = 5\nassert f() == 5"),
        ("n = 0\ndef tick():\n    global n\n    n += 1", "tick()", "tick()\nassert n == 2"),
    ],
)
def test_tests_still_share_what_the_paper_means_them_to(tmp_path, quick, given, answer, test):
    folder = paper(
        tmp_path,
        new_cell("code", "setup", given),
        new_cell("code", "f", f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION", solution=True),
        new_cell("code", "f-tests", test, points=1),
    )
    assert score(folder, folder.read_source().cells) == 1


def test_a_run_that_was_held_up_needs_review_and_another_run(drafted, quick, monkeypatch):
    def held_up(*arguments, **named):
        raise CutShort("held up")

    monkeypatch.setattr(InProcess, "execute_cell", held_up)
    result = marked(drafted, handout(drafted))
    assert (result.review, result.cut_short, result.scores) == ("held up", True, {})
