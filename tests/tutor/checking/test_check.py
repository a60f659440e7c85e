"""check as a learner meets it."""

import builtins
import subprocess
import sys
from collections import deque

import numpy as np
import pytest

from gridlib import check
from gridlib.tutor.lessons import find_exercise
from tests.tutor.learners import SHARK, written


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("gridlib.tutor.checking.examine.time_limit", lambda case: 0.2)


def words(report):
    return " ".join(str(report).split())


def in_place(board):
    board[:] = find_exercise("gravity").solution(board)


def changes_and_returns(board):
    fallen = find_exercise("gravity").solution(board)
    board.clear()
    return fallen


def chatty(board):
    print("board:", board)
    print("careful", file=sys.stderr)
    return find_exercise("gravity").solution(board)


def recursive(board, row, col):
    seen = set()

    def visit(r, c):
        seen.add((r, c))
        near = find_exercise("neighbours").solution(board, r, c)
        list(visit(*n) for n in near if n not in seen and board[n[0]][n[1]] == board[r][c])  # noqa: C400

    visit(row, col)
    return seen


def bubbles(board):
    for _ in board:
        for r in range(len(board) - 1):
            for c in range(len(board)):
                if board[r][c] >= 0 and board[r + 1][c] == -2:
                    board[r][c], board[r + 1][c] = -2, board[r][c]


def yields(*case):
    yield from find_exercise("flips").solution(*case)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("gravity", in_place),
        ("gravity", changes_and_returns),
        ("gravity", chatty),
        ("gravity", bubbles),
        (
            "gravity",
            lambda board, empty=-2: np.array(find_exercise("gravity").solution(board), dtype=float),
        ),
        ("gravity", lambda board: [deque(row) for row in find_exercise("gravity").solution(board)]),
        ("rotate", np.rot90),
        ("rotate", lambda board: reversed(list(zip(*board)))),
        ("rotate", lambda board: np.matrix(board).T[::-1]),
        ("flood_fill", recursive),
        ("flood_fill", lambda *case: dict.fromkeys(find_exercise("flood_fill").solution(*case), 0)),
        (
            "find_groups",
            lambda board: {
                frozenset(group) for group in find_exercise("find_groups").solution(board)
            },
        ),
        ("anchor", lambda *case: np.array(find_exercise("anchor").solution(*case))),
        ("best_group", lambda *case: set(find_exercise("best_group").solution(*case))),
        ("shortest_path", lambda *case: np.int64(find_exercise("shortest_path").solution(*case))),
        ("flips", yields),
        ("flips", lambda *case: np.array(find_exercise("flips").solution(*case))),
        (
            "flips",
            lambda *case: [[r, c] for r, c in reversed(find_exercise("flips").solution(*case))],
        ),
        ("winner", lambda board: np.str_(find_exercise("winner").solution(board))),
        ("othello_game", lambda moves: np.array(find_exercise("othello_game").solution(moves))),
    ],
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.sample(8)
def test_a_right_answer_passes_in_any_style(name, function, capsys):
    report = check(name, function)
    assert (report.passed, report.counterexample, report.mistake) == (True, None, None), report
    assert str(report).startswith(f"{name}: passed.")
    assert capsys.readouterr() == ("", "")


def test_a_wrong_answer_is_set_beside_the_right_one():
    report = check("gravity", written(SHARK, "gravity", ("> -1", "!= -2")))
    assert not report
    assert report.counterexample == ([[-1, -1], [-1, -2]],)
    assert str(report) == WRONG_GRAVITY


WRONG_GRAVITY = """\
gravity gives a wrong answer.

Your mistake: Black blocks move too, but they should never move.

The smallest input that fails:

    gravity([[-1, -1],
             [-1, -2]])

    expected: [[-1, -1],
               [-1, -2]]
    yours:    [[-1, -2],
               [-1, -1]]

They differ at (0, 1), (1, 1).

How this input was chosen: Each input tried is a square board of 1×1 to 20×20. The first
to fail was made smaller for as long as it still failed. In each step, a row and a
column go together, or a cell turns black.

For a hint, run hint("gravity")."""


def test_changing_the_counterexample_does_not_change_the_report():
    report = check("rotate", find_exercise("clockwise").solution)
    before = str(report)
    report.counterexample[0].clear()
    assert str(report) == before == str(check("rotate", find_exercise("clockwise").solution))


def test_a_crash_shows_the_learners_own_line_and_the_board():
    report = check("rotate", written(SHARK, "rotate", ("a[j][n - 1 - i]", "a[j][n - i]")))
    assert "IndexError: list index out of range" in str(report)
    assert "in rotate: b[i][j] = a[j][n - i]" in str(report)
    assert "rotate([[-1]])" in str(report)


def test_a_crash_inside_a_library_shows_the_line_that_called_it():
    rotate = written("import random\ndef rotate(a):\n    return random.choice([])", "rotate")
    assert "line 3, in rotate: return random.choice([])" in str(check("rotate", rotate))


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "while a[-1][0] == -2: print('again')",
        "while a[-1][0] == -2:\n        try: a[99]\n        except: pass",
        "if a[-1][0] == -2: return (a[0] for _ in iter(int, 1))",
    ],
)
def test_an_endless_loop_is_stopped_and_its_board_shown(body, impatient):
    source = "from gridlib.exercises.lesson_05_gravity.solutions import gravity as right\n"
    source += f"def f(a):\n    {body}\n"
    report = check("gravity", written(source + "    return right(a)", "f"))
    assert str(report).startswith("gravity does not finish.")
    assert report.counterexample == ([[-2]],)
    assert len(str(report)) < 1500


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "function", "said"),
    [
        ("gravity", lambda board: input(), "there is no input to read here"),
        ("gravity", lambda board: sys.stdin.readline(), "there is no input to read here"),
        ("gravity", lambda board: sys.exit(), "exit() ends a whole program"),
        ("gravity", lambda board: (f := lambda: f())(), "RecursionError"),
        ("gravity", lambda board: sys.stdout.close() or 3, "3 is not a list of rows"),
        ("gravity", lambda board: None, "returned None and left its argument as it was"),
        ("gravity", lambda board: board + [[]], "row 1 has 0 cells, but row 0 has 1"),
        ("gravity", lambda board: board * 2, "Yours is 2×1, but it should be 1×1"),
        ("gravity", lambda board: [[object()]], "is not a whole number"),
        ("gravity", lambda board: [[10**5000]], "over a thousand digits"),
        ("gravity", lambda board: [[float("nan")]], "nan is not a whole number"),
        ("gravity", lambda board: board.append(board), "is not a whole number"),
        ("gravity", lambda board, n: board, "called as gravity(board)"),
        ("flips", lambda board: [], "called as flips(board, row, col, player)"),
        ("flips", lambda *case: None, "it returned None. Is a return missing?"),
        ("flips", lambda *case: (1, 2), "1 is not a (row, col) cell"),
        ("flips", lambda *case: [(99, -7)], "Should not be there: (99, -7)"),
        ("flips", lambda *case: [object()], "is not a (row, col) cell"),
        ("shark_score", lambda board: print(0), "On this input it printed: 0"),
        ("shark_score", lambda board: "0", "'0' is not a whole number"),
        ("winner", lambda board: "B", '"Black", "White" or "Draw", but \'B\' is none of those'),
    ],
)
def test_what_went_wrong_is_said_plainly(name, function, said):
    before = sys.stdin, sys.stdout, builtins.input, sys.getrecursionlimit()
    report = check(name, function)
    assert not report.passed
    assert said in words(report)
    assert " at 0x" not in str(report)
    assert "<strong>" in report._repr_html_()
    assert (sys.stdin, sys.stdout, builtins.input, sys.getrecursionlimit()) == before


GLOBAL_SCORE = "    score = 0\n", "    global score\n    score = globals().get('score', 0)\n"
DEFAULT_TABLE = (
    "(a):\n    n = len(a)\n    visited = [[False] * n for _ in range(n)]",
    "(a, visited=[[False] * 20 for _ in range(20)]):\n    n = len(a)",
)


@pytest.mark.parametrize(
    ("name", "edit"), [("shark_score", GLOBAL_SCORE), ("find_groups", DEFAULT_TABLE)]
)
def test_state_kept_between_calls_is_pointed_out(name, edit):
    assert "Something outlives the call" in check(name, written(SHARK, name, edit)).mistake


def test_a_gap_that_only_some_boards_reach_is_not_started():
    def gravity(board):
        if len(board) > 2:
            raise NotImplementedError

    report = check("gravity", gravity)
    assert str(report).startswith("gravity: not started.")
    assert (report.passed, report.counterexample, report.mistake) == (False, None, None)


def test_ctrl_c_interrupts_a_check():
    def gravity(board):
        raise KeyboardInterrupt

    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check("gravity", gravity)
    assert sys.stdout is stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("gravty", len), 'did you mean "gravity"'),
        (("Neighbors", len), 'did you mean "neighbours"'),
        (("zzz", len), "choose from read_board, "),
        (("gravity", [[1]]), "needs the function itself"),
        (("gravity", None), "needs the function itself"),
        ((find_exercise("rotate").solution, "rotate"), 'in quotes, such as "rotate"'),
    ],
)
def test_a_slip_in_the_call_is_explained(arguments, said):
    with pytest.raises(ValueError, match=said):
        check(*arguments)


def test_the_page_has_a_picture_and_keeps_a_learners_text_as_text():
    def gravity(board):
        print("<b>bold</b>")
        raise ValueError("<i>leaning</i>")

    page = check("gravity", gravity)._repr_html_()
    assert "<img alt=" in page
    assert "&lt;b&gt;bold" in page and "&lt;i&gt;leaning" in page


@pytest.mark.slow
def test_importing_check_draws_nothing_and_starts_no_thread():
    code = (
        "import sys, threading, gridlib.tutor.checking.check, gridlib.tutor.teaching.help\n"
        "print(threading.active_count(), {'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1 set()"
