import os

import pytest

from gridlib.cli.site.packages import Unavailable
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.teaching.help import solution_source
from tests.browser.live import (
    EXERCISES,
    blank_page,
    cells_above,
    checked,
    contents,
    desktop_html,
    on_desktop,
    python_files,
    run,
    wrong_answer,
)

IMPORT = "from gridlib import check, judge, show, trace, watch"
ELSEWHERE = "Download the notebook, and run it in JupyterLab."
SLIP = """def rotate(board):
    n = len(board)
    return [[board[c][n - 1 - r] for c in range(1, n)] for r in range(n)]
"""


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    try:
        files = python_files()
    except Unavailable as reason:
        if os.environ.get("GRIDLIB_REQUIRE_BROWSER") == "1":
            raise
        pytest.skip(str(reason))
    with blank_page(tmp_path_factory.mktemp("live"), files) as address:
        yield address


@pytest.fixture(scope="module")
def page(browser, address):
    with browser.new_page() as page:
        page.goto(address)
        yield page


def words(page, code, *earlier):
    return contents(run(page, code, [IMPORT, *earlier])["html"])["words"]


# Not a sample, which could draw an exercise with half a minute of cells above it.
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == "gravity" else pytest.mark.sweep)
        for name in EXERCISES
    ],
)
def test_an_exercise_gets_the_desktops_reports(page, name):
    for source in (solution_source(name), wrong_answer(name)):
        report = on_desktop(name, source)
        reply = run(page, checked(name, source), cells_above(name))
        assert reply["passed"] == {name: source == solution_source(name)}
        here, there = contents(reply["html"]), contents(desktop_html(report))
        assert len(here["sliders"]) == len(there["sliders"])
        if (
            find_exercise(name).lesson == "projects/puyo"
        ):  # it walks sets, whose order differs in 32 bits
            del here["sliders"], there["sliders"]
        assert here == there


@pytest.mark.edits
def test_the_lines_come_after_the_verdict_and_are_the_desktops(page):
    reply = run(page, checked("rotate", SLIP), [IMPORT], waits=True)
    assert "Trying small changes" in reply["html"]
    assert "A small change to line 3 makes all" in reply["leads"]
    assert reply["leads"] == on_desktop("rotate", SLIP)._leads()._repr_html_()
    assert page.locator("[data-still] svg.gridlib-grid").count() >= 1
    assert page.get_by_role("slider").count() == 1


@pytest.mark.parametrize(
    "cells, leads", [([IMPORT], "was stopped"), ([], "A small change")], ids=["check", "hint"]
)
def test_another_check_ends_the_search_and_a_hint_only_delays_it(page, cells, leads):
    run(page, "", [IMPORT])
    both = """async ([first, second]) => {
      const [{ more }] = await Promise.all([python.run(first), python.run(second)]);
      return more;
    }"""
    jobs = [{"cells": [IMPORT], "code": checked("rotate", SLIP)}, {"cells": cells, "code": "1"}]
    assert leads in page.evaluate(both, jobs)


@pytest.mark.parametrize(
    "code, expected",
    [
        ("print('<b>', 1)\n6 * 7", "<b> 1 42"),
        ("hint('gravity')", "Hint 1 of"),
        ("solution('gravity')", "def gravity(board):"),
        ("x = 1\nif x\n    pass", "Python cannot read line 2. SyntaxError: expected ':'"),
        ("x = 1\ny = [][x]", "IndexError: list index out of range line 2: y = [][x]"),
        ("input()", "EOFError"),
        ("exit()", "SystemExit"),
        ("check('gravty', print)", 'did you mean "gravity"?'),
        ("import numpy as np", ELSEWHERE),
        ("%%writefile a.py\nprint(1)", ELSEWHERE),
        ("judge('shark', 'a.py')", ELSEWHERE),
        (checked("rotate", "def rotate(board):\n    import numpy"), ELSEWHERE),
    ],
)
def test_what_a_cell_says(page, code, expected):
    assert expected in words(page, code)


def test_a_cell_can_draw(page):
    code = "show([[1, 2]])\ndef f(board): return board[0][1]\n"
    for last in ("trace(f, [[1, 2]])", "watch(f, [[1, 2]])"):
        drawn = contents(run(page, code + last, [IMPORT])["html"])
        assert (len(drawn["pictures"]), len(drawn["sliders"])) == (1, 1)


def test_a_board_to_paint_is_not_the_readers_mistake(page):
    code = checked("breaking_board", "def breaking_board():\n    return easel.board")
    assert ELSEWHERE in words(page, code, "from gridlib import shark", "easel = shark.paint(4)")


def test_earlier_cells_are_in_scope_as_they_now_stand(page):
    assert words(page, "f()", "x = 1", "def f(): return x") == "1"
    assert words(page, "f()", "x = 2", "def f(): return x") == "2"
    assert words(page, "x = 3\nf()", "x = 2", "def f(): return x") == "3"
    assert words(page, "f()", "x = 2", "def f(): return x") == "2"
    assert "NameError" in words(page, "f()", "x = 2")


def test_a_broken_earlier_cell_keeps_what_it_made_and_says_nothing(page):
    assert words(page, "a, b", "a = 1\nprint(a)\n1 / 0", "def (", "b = 2\nexit()") == "(1, 2)"


def wrapped(*lines):
    return checked("rotate", "\n    ".join(["def rotate(board):", *lines]))


@pytest.mark.sample(0)
@pytest.mark.parametrize(
    "code, expected",
    [
        (wrapped("while True: pass"), "rotate does not finish"),
        (wrapped("while True:", "    try: print(1)", "    except: pass"), "rotate does not finish"),
        (wrapped("return rotate(board)"), "never come back"),
        (wrapped("return sum(rotate(board) for _ in board)"), "a browser has room for"),
        (wrapped("return sorted([board], key=rotate)"), "a browser has room for"),
        (wrapped("return [0] * 10**9"), "memory"),
        (wrapped("x = []", "while True: x.append([0] * 10**5)"), "memory"),
        ("import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)", "RecursionError"),
    ],
)
def test_code_that_runs_away_gets_its_report(page, code, expected):
    assert expected in words(page, code)
    assert words(page, "1 + 1") == "2"


@pytest.mark.sample(0)
@pytest.mark.parametrize(
    "code, expected",
    [
        ("while True: print(1)", "did not end"),
        ("sum(range(2**31 - 1)) + sum(range(10**15))", "did not end"),
        ("import time; time.sleep(999)", "did not end"),
        ("x = []\nwhile True: x.append([0] * 10**5)", "too much memory"),
        ("import os; os._exit(1)", "starts afresh"),
    ],
)
def test_a_cell_that_runs_away_blocks_no_later_one(page, code, expected):
    assert expected in words(page, code)
    assert words(page, "a + b", "a = 1", code, "b = 2") == "3"


@pytest.mark.parametrize(
    "missing", ["worker.js", "pyodide.asm.wasm", "python_stdlib.zip", "gridlib.zip"]
)
@pytest.mark.sample(0)
def test_a_file_that_does_not_arrive_is_said_so(browser, address, missing):
    with browser.new_context() as context:
        context.route(f"**/{missing}", lambda route: route.abort())
        page = context.new_page()
        page.goto(address)
        assert "Python could not be loaded" in words(page, "1")
