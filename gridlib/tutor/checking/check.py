"""check(name, function): the last line of every exercise."""

from functools import cached_property
from typing import Any

from gridlib.formats.lines import excerpt
from gridlib.run.cases import Function
from gridlib.run.outcome import no_displays
from gridlib.run.values import copied
from gridlib.tutor.checking.examine import ExerciseTrial, Finding, examine
from gridlib.tutor.checking.finding_words import finding_parts
from gridlib.tutor.edit_search import edit_search
from gridlib.tutor.follow import Followed, follow
from gridlib.tutor.leads import Suspect
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.parts import Part
from gridlib.tutor.problem import find_problem
from gridlib.tutor.report import Report
from gridlib.tutor.teaching.passes import record_exercise
from gridlib.view.frame import Film
from gridlib.view.games import look_name


class CheckReport(Report):
    """What check found."""

    def __init__(self, finding: Finding, function: Function) -> None:
        self._finding, self._status = finding, finding.status
        self._trial = ExerciseTrial(finding.exercise, function)
        self._case = None if finding.parameters else finding.case  # the input to follow it on
        if self._case and not finding.is_unsteady:
            is_named = finding.mistake is not None
            suspect = Suspect(self._trial, self._case, is_explained=is_named)
            self._search = edit_search(function, suspect)

    @property
    def counterexample(self) -> tuple[Any, ...] | None:
        """The arguments that fail: a new copy each time, since a function may change them."""
        case: tuple[Any, ...] | None = copied(self._finding.case)
        return case

    @property
    def mistake(self) -> str | None:
        """What is wrong, or None when no known mistake fits."""
        return self._finding.mistake.sentence if self._finding.mistake else None

    def _parts(self, shared: list[Part]) -> list[Part]:
        exercise = self._finding.exercise
        footer = f'For a hint, run hint("{exercise.name}").' if exercise.hints else ""
        return finding_parts(self._finding, footer, shared)

    @cached_property
    def _followed(self) -> Followed:  # type: ignore[override]
        exercise = self._finding.exercise
        if not (self._case and exercise.problem):  # only a whole game has steps
            return Followed()
        with no_displays():
            return follow(find_problem(exercise.problem), self._trial, self._case)

    def _own_run(self) -> Film | None:
        exercise = self._finding.exercise
        if exercise.problem or not self._case:
            return super()._own_run()
        drawn = exercise.inputs.draw(self._case)
        look = look_name(drawn.look) if drawn else "plain"
        with no_displays():
            recording = self._trial.code.record(self._case)
        return Followed(recording=recording, look=look).film()


def check(name: str, function: Function) -> CheckReport:
    """Try your function on an exercise. If it is wrong, find the smallest input that shows it."""
    exercise = find_exercise(name)
    if not callable(function):
        raise ValueError(
            f"check needs the function itself, but got {excerpt(function)}; "
            f'write check("{name}", {name}), with no brackets or quotes around the function'
        )
    with no_displays():
        finding = examine(exercise, function)
    if finding.status == "passed":
        record_exercise(name)
    return CheckReport(finding, function)
