"""check, judge and stress answer the same questions about someone's code."""

import sys

import pytest

from gridlib.run.answers import NUMBER
from gridlib.run.cases import Inputs
from gridlib.run.programs.process import Run
from gridlib.run.programs.shared import SharedProcess
from gridlib.shrinking.shrink import Budget
from gridlib.tutor.checking.examine import ExerciseTrial, examine
from gridlib.tutor.code_under_test import build
from gridlib.tutor.exercise import Exercise
from gridlib.tutor.judging.judge import judge_file
from gridlib.tutor.judging.submission import Submission
from gridlib.tutor.stressing.sides import Functions
from tests.tutor.judging.conftest import DOUBLE

NUMBERS = Inputs(lambda: [(1,), (2,), (40,)], "", lambda case: [(n,) for n in range(1, case[0])])
DOUBLING = Exercise("double", "toy", lambda n: 2 * n, NUMBERS, NUMBER)


def capped(n):
    return min(2 * n, 10)


def quiet(stage, count):
    pass


def failures(trial):
    return {given: trial.fails(given) for given in trial.tests()}


def test_an_exercise():
    trial = ExerciseTrial(DOUBLING, capped)
    assert failures(trial) == {(1,): False, (2,): False, (40,): True}
    assert trial.accepts((40,), (80, ())) and not trial.accepts((40,), (10, ()))
    assert trial.shrunk((40,), Budget()) == ((6,), True)


def test_a_comparison():
    trial = Functions(capped, DOUBLING.solution, None)
    trial.begin(lambda rng: (rng.randint(4, 7),), 40, quiet)
    assert failures(trial) == {(4,): False, (5,): False, (6,): True, (7,): True}
    assert trial.accepts((7,), (14, ())) and not trial.accepts((7,), (10, ()))


def test_a_submission(tmp_path):
    (tmp_path / "main.py").write_text("print(min(2 * int(input()), 10))")
    with build(tmp_path / "main.py", DOUBLE.seconds, quiet) as code:
        trial = Submission(DOUBLE, code, quiet)
        assert failures(trial) == {"1\n": False, "2\n": False, "40\n": True}
        assert trial.accepts("40\n", "80\n") and not trial.accepts("40\n", "10")
        assert trial.shrunk("40\n", Budget()) == ("6\n", True)


def down(depth):
    return down(depth - 1) + 1 if depth else 0


@pytest.mark.parametrize(("limit", "status"), [(7000, "passed"), (5000, "failed")])
def test_a_checked_function_goes_as_deep_as_it_asks_to(limit, status):
    def double(n):
        sys.setrecursionlimit(limit)
        return down(6000) - 6000 + 2 * n

    assert examine(DOUBLING, double).status == status


@pytest.mark.slow
def test_a_failure_that_only_a_shared_process_shows_is_not_reported(tmp_path, monkeypatch):
    def run_wrongly(process, *given, **options):
        return Run(0, b"0\n", b"", None)

    monkeypatch.setattr(SharedProcess, "run", run_wrongly)
    (tmp_path / "main.py").write_text("print(2 * int(input()))")
    assert judge_file(DOUBLE, tmp_path / "main.py").passed
    assert judge_file(DOUBLE, tmp_path / "main.py", only="3\n").passed
