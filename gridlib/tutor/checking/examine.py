"""Try a function on an exercise's cases. At the first failure, shrink it and name the mistake."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from gridlib.run.cases import Case, Function
from gridlib.run.errors import wrong_parameters
from gridlib.run.outcome import Outcome
from gridlib.run.values import as_lists, copied
from gridlib.shrinking.shrink import Budget
from gridlib.tutor.code_under_test import GuardedFunction, returned
from gridlib.tutor.diagnose import alike, diagnose
from gridlib.tutor.exercise import Exercise, model_answer
from gridlib.tutor.mistake import Mistake
from gridlib.tutor.trial import Trial

# Of processor time: a named mistake can earn part marks, which load must not change.
SHRINK_SECONDS, DIAGNOSE_SECONDS = 15, 10  # reached only by code that is very slow
MAX_SECONDS = 10  # for one call

LAZY_ROW = (
    "row {number} is a {kind} object, on which board[row][col] does not work. "
    "A row must be a list: put list(...) around it"
)
TUPLE_ROWS = (
    "Its rows are tuples, which cannot be changed, so a later board[row][col] = ... would fail. "
    "list(row) makes a row that can."
)


@dataclass(frozen=True)
class CaseResult:
    case: Case
    expected: Any  # the model solution's answer
    outcome: Outcome
    failed: bool
    objection: str | None = None
    hurried: bool = False  # stopped early, so it may only have been slow


@dataclass(frozen=True)
class Finding:
    exercise: Exercise
    called: str  # the function's own name, for a call to paste
    status: Literal["passed", "failed", "not started"]
    tried: int = 0  # cases, up to the first that failed
    failure: CaseResult | None = None
    smallest: bool = False
    mistake: Mistake | None = None
    parameters: str = ""  # set when the function cannot take the exercise's arguments
    note: str = ""  # something seen on the way that is worth knowing
    made: object = None  # a passing answer that took no input, such as a painted board
    is_unsteady: bool = False  # whether a second call gives another result

    @property
    def case(self) -> Case | None:
        return self.failure.case if self.failure else None


class ExerciseTrial(Trial[Case]):
    code: GuardedFunction
    runs: dict[str, CaseResult]

    def __init__(self, exercise: Exercise, function: Function) -> None:
        super().__init__(GuardedFunction(function, MAX_SECONDS))
        self.exercise = exercise
        self.gave_tuple_rows = False
        self._has_looped = False

    def tests(self) -> list[Case]:
        return list(self.exercise.inputs.cases())

    def smaller(self, given: Case) -> Iterable[Case]:
        return self.exercise.inputs.smaller(given)

    def accepts(self, given: Case, raw: tuple[Any, Case]) -> bool:
        return self.exercise.accepts(given, returned(*raw, self.exercise.answer))

    def expected(self, given: Case) -> Any:
        return model_answer(self.exercise, given).value

    def fails(self, given: Case) -> bool:
        if self.run(given).hurried:
            self.runs[repr(given)] = self.run_again(given)
        return self.run(given).failed

    def still_fails(self, given: Case) -> bool:
        return self.run(given).failed

    def run(self, case: Case) -> CaseResult:
        """Run a case once. After an endless loop, runs get less time, or shrinking would crawl."""
        key = repr(case)
        if key not in self.runs:
            self.runs[key] = self.run_again(case, hurry=self._has_looped)
        return self.runs[key]

    def run_again(self, case: Case, hurry: bool = False) -> CaseResult:
        exercise = self.exercise
        _, expected, taken = model_answer(exercise, case)
        patient = max(time_limit(case), 100 * taken, exercise.inputs.seconds)
        seconds = max(0.03, 30 * taken) if hurry else patient
        outcome = self._attempt(case, seconds)
        looped = outcome.fault == "endless"
        self._has_looped |= looped
        failed, objection = not exercise.accepts(case, outcome), None
        if failed and exercise.objection and not outcome.fault:
            objection = exercise.objection(copied(case), copied(outcome.value))
        return CaseResult(case, expected, outcome, failed, objection, hurried=hurry and looped)

    def _attempt(self, case: Case, seconds: float) -> Outcome:
        """Call the function, and refuse a board whose rows the next step could not index."""
        answer = self.exercise.answer
        rows: list[Any] = []

        def keeping_rows(board: Any) -> Any:
            board = list(board) if isinstance(board, Iterator) else board
            rows.extend(board if answer.is_board and isinstance(board, list | tuple) else ())
            return as_lists(board)

        outcome = self.code.outcome(case, replace(answer, settle=keeping_rows), seconds)
        self.gave_tuple_rows |= tuple in map(type, rows)
        for number, row in enumerate(rows):
            if isinstance(row, Iterator) and not outcome.fault:
                detail = LAZY_ROW.format(number=number, kind=type(row).__name__)
                return Outcome(fault="nonsense", detail=detail, printed=outcome.printed)
        return outcome


def time_limit(case: Case) -> float:
    """One second for a small board, rising to ten at 20×20, so that slow right answers pass."""
    size = len(repr(case)) / 1300
    return 1 + 9 * size**2


def examine(exercise: Exercise, function: Function) -> Finding:
    called = str(getattr(function, "__name__", ""))
    called = called if called.isidentifier() else exercise.name
    trial = ExerciseTrial(exercise, function)
    cases = trial.tests()
    try:
        for tried, case in enumerate(cases, 1):
            run = trial.run(case)
            if not run.failed:
                continue
            finding = Finding(exercise, called, "failed", tried, run)
            if parameters := wrong_parameters(function, exercise.solution, case):
                return replace(finding, parameters=parameters)
            # Where many answers are right, a function may well choose at random.
            must_repeat = run.outcome.fault != "endless" and not exercise.objection
            if must_repeat and (words := _unsteadiness(trial, cases)):
                mistake = Mistake("remembers", f"Your function {words}", exercise.lesson)
                return replace(finding, mistake=mistake, is_unsteady=True)
            return _explained(finding, trial, run)
    except NotImplementedError:
        return Finding(exercise, called, "not started")
    note = TUPLE_ROWS if trial.gave_tuple_rows else ""
    made = run.outcome.value if cases == [()] else None
    return Finding(exercise, called, "passed", len(cases), note=note, made=made)


def _explained(finding: Finding, trial: ExerciseTrial, first: CaseResult) -> Finding:
    """With the smallest failure, and its mistake if one fits."""
    budget = Budget(seconds=SHRINK_SECONDS, clock=time.process_time)
    case, smallest = trial.shrunk(first.case, budget)
    failure = trial.run(case)
    runs = [failure, first, *(run for run in trial.runs.values() if not run.hurried)]
    seen = {repr(run.case): (run.case, run.outcome) for run in runs}
    budget = Budget(seconds=DIAGNOSE_SECONDS, clock=time.process_time)
    mistake = diagnose(trial.exercise, lambda case: trial.run(case).outcome, seen.values(), budget)
    note = "" if mistake else trial.code.memory.remark(failure.case)
    return replace(finding, failure=failure, smallest=smallest, mistake=mistake, note=note)


def _unsteadiness(trial: ExerciseTrial, cases: list[Case]) -> str:
    """Why a second call changes the result, if it does. Later cases also reach an open gap."""
    later = [cases[len(cases) * tenths // 10] for tenths in (1, 3, 5)]
    runs = [*reversed(list(trial.runs.values())[-6:]), *map(trial.run, later)]
    seen = [(run.case, run.outcome) for run in runs if run.outcome.fault != "endless"]
    agree = partial(alike, trial.exercise.answer)
    return trial.code.memory.unsteadiness(
        lambda case: trial.run_again(case, hurry=True).outcome, agree, seen
    )
