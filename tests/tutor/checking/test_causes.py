"""check gives the true cause of a failure or none, and never blames anyone for its own."""

import gc
import random
import subprocess
import sys
import threading
import time

import pytest

from gridlib import check
from gridlib.run import guard, stack
from gridlib.run.answers import ANYTHING
from gridlib.run.outcome import attempt, is_learners
from gridlib.tutor.lessons import find_exercise
from tests.tutor.learners import written

NEIGHBOURS = """
import random, os
import numpy as np
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
TABLE = {"sides": SIDES[:]}
CALLS = []

def sides():
    return SIDES

def neighbours(board, row, col):
    CALLS.append(1)
    cells = [(row + dr, col + dc) for dr, dc in sides()]
    return [(r, c) for r, c in cells if 0 <= r < len(board) and 0 <= c < len(board[0])]
"""


def words(report):
    return " ".join(str(report).split())


def with_sides(expression):
    return written(NEIGHBOURS, "neighbours", ("return SIDES", f"return {expression}"))


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ("[SIDES.pop() for _ in SIDES[:]]", "SIDES"),
        ("[TABLE['sides'].pop() for _ in range(4)]", "TABLE"),
        ("SIDES.extend(SIDES[:1]) or SIDES[:-1]", "SIDES"),
    ],
)
def test_a_constant_that_is_changed_is_named_and_put_back(expression, name):
    function = with_sides(expression)
    report = check("neighbours", function)
    assert f"it changes {name}, and" in report.mistake
    assert str(check("neighbours", function)) == str(report)


def test_a_constant_that_one_loop_uses_up_is_named():
    source = NEIGHBOURS + "SIDES = zip([-1, 0, 1, 0], [0, 1, 0, -1])"
    assert "SIDES is a zip" in words(check("neighbours", written(source, "neighbours")))


def test_a_harmless_global_or_random_number_is_not_blamed():
    report = check("neighbours", with_sides("random.sample(SIDES[:3], 3)"))
    assert not report.passed and "different results" not in words(report)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("random.sample(SIDES, 2)", " It draws random numbers, and its result depends on them."),
        (
            "SIDES[np.random.randint(4):]",
            " It draws random numbers, and its result depends on them.",
        ),
        ("[(0, 0)] * int.from_bytes(os.urandom(1))", ""),
    ],
)
@pytest.mark.slow
def test_chance_is_not_called_a_global_variable(expression, cause):
    random.seed(0)
    mistake = check("neighbours", with_sides(expression)).mistake or ""
    assert "outlives" not in mistake
    assert mistake.partition("the same input.")[2] == cause


@pytest.mark.slow
def test_a_function_that_holds_much_memory_is_not_said_to_loop(monkeypatch):
    monkeypatch.setattr(guard, "MAX_GROWTH", 20_000_000)

    def gravity(board):
        time.sleep(0.1)
        held = b"x" * 50_000_000
        time.sleep(0.2)
        return held and find_exercise("gravity").solution(board)

    report = words(check("gravity", gravity))
    assert report.startswith("gravity uses too much memory.") and "for ever" not in report


def test_a_right_function_passes_when_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(guard, "_watchdog", None)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert check("neighbours", with_sides("SIDES"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert attempt(abs, (-3,), ANYTHING, 1).value == 3


def test_a_function_may_use_all_that_the_standard_streams_have():
    def uses_streams():
        sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout.buffer.write("é".encode())
        print("한", sys.stdout.isatty(), file=sys.stderr, flush=True)
        return callable(sys.stdin.buffer.readline)

    outcome = attempt(uses_streams, (), ANYTHING, 1)
    assert (outcome.value, outcome.printed) == (True, "é한 False\n")


@pytest.mark.parametrize(
    ("name", "function", "kind"),
    [
        ("read_board", lambda text: [map(int, x.split()) for x in text.splitlines()[1:]], "map"),
        ("read_board", lambda text: (map(int, x.split()) for x in text.splitlines()[1:]), "map"),
        ("clockwise", lambda board: [reversed(row) for row in zip(*board)], "reversed"),
    ],
)
def test_a_row_must_take_an_index(name, function, kind):
    report = check(name, function)
    assert not report.passed
    assert f"row 0 is a {kind} object" in words(report) and "must be a list" in words(report)


def test_tuple_rows_pass_with_a_note():
    report = check("clockwise", lambda board: list(zip(*board[::-1])))
    assert report.passed and "Its rows are tuples" in words(report)
    assert "tuples" not in words(check("clockwise", find_exercise("clockwise").solution))


def test_a_key_returned_in_place_of_a_group_is_shown():
    report = check("best_group", lambda board, groups: (len(groups[0]), 0, 7, 7))
    assert "yours: (2, 0, 7, 7)" in words(report)


def test_rows_that_are_one_list_are_pointed_out():
    def mirror(board):
        flipped = [[0] * len(board)] * len(board[0])
        for r, row in enumerate(find_exercise("mirror").solution(board)):
            flipped[r][:] = row
        return [row[:] for row in flipped]

    assert "The rows of flipped are all the same list" in words(check("mirror", mirror))
    assert "same list" not in words(check("mirror", lambda board: [[0], [0]]))


RECURSIONS = """
import functools, sys
from sys import setrecursionlimit
from gridlib import check, stress

def summed(board):
    sys.setrecursionlimit(10**6)
    return sum(summed(board) for _ in board)

@functools.cache
def count(n):
    return count(n + 1)

def cached(board):
    setrecursionlimit(10**6)
    return count(0)

def by_key(board):
    return sorted([board, board], key=by_key)

check("shark_score", len)
sys.platform = sys.argv[1]
for function in summed, cached, by_key:
    print("RecursionError" in str(check("shark_score", function)))
print("RecursionError" in str(stress(summed, len, lambda rng: ([[1]],))))
"""


# Each Python uses the stack in its own way, and the newer ones are not given the sweeps.
WINDOWS = pytest.param("win32", marks=pytest.mark.sweep if sys.version_info < (3, 12) else ())


@pytest.mark.slow
@pytest.mark.parametrize("platform", [sys.platform, WINDOWS])
def test_endless_recursion_through_c_is_reported(platform, tmp_path):
    """Windows has a small stack, so a smaller one stands in for it here."""
    script = tmp_path / "recursions.py"
    script.write_text(RECURSIONS)
    # From 3.14, Python measures its stack as it starts, so the limit must come before that.
    small = ["sh", "-c", 'ulimit -s 512 && exec "$@"', "sh"] * (platform != sys.platform)
    printed = subprocess.check_output([*small, sys.executable, script, platform], text=True)
    assert printed.split() == ["True"] * 4


def test_a_call_in_its_own_thread_is_guarded_and_can_trace_itself(monkeypatch):
    def traces_itself():
        events, tracer = [], sys.gettrace()
        sys.settrace(lambda frame, event, arg: events.append(event))
        (lambda: None)()
        sys.settrace(tracer)
        return events

    def spin():
        while True:
            pass

    monkeypatch.setattr(sys, "platform", "win32")
    assert stack.with_stack(threading.get_ident, 100) != threading.get_ident()
    assert attempt(traces_itself, (), ANYTHING, 1).value == ["call"]
    assert attempt(spin, (), ANYTHING, 0.02).fault == "endless"


def test_an_alarm_inside_a_callback_of_the_collector_is_silent(monkeypatch):
    def slow_callback(phase, info):
        if inside and threading.current_thread() is threading.main_thread():
            inside.clear()
            while True:
                pass

    def collects():
        inside.append(True)
        gc.collect(0)
        while True:
            pass

    inside, complaints = [], []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    gc.callbacks.append(slow_callback)
    try:
        with pytest.raises(guard.Endless):
            guard.guarded(collects, 0.02)
    finally:
        inside.clear()
        gc.callbacks.remove(slow_callback)
    assert complaints == [] and sys.unraisablehook == complaints.append


def test_a_learners_file_is_told_from_a_librarys():
    assert is_learners("<cell 3>") and is_learners(__file__)
    assert not any(map(is_learners, [guard.__file__, random.__file__, pytest.__file__]))
