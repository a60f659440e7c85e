"""A judged problem: how its input is read, the right solution, and the inputs to try."""

import os
import random
import runpy
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridlib.locating.step_film import step_film
from gridlib.locating.steps import Step, Steps, finish
from gridlib.locating.wrong_step import Explain
from gridlib.registry import PROBLEMS
from gridlib.run.cases import Case
from gridlib.run.values import copied
from gridlib.shrinking.generated import Generated
from gridlib.tutor.mistake import Mistake

GENERATED = 80  # inputs from make. Each costs one run of the program


@dataclass(frozen=True)
class Mixup:
    """One number of the input is taken for another, so all is well whenever the two are equal.

    What goes wrong depends on where the number is used, which no list of forms could cover.
    """

    sentence: str
    equalised: Callable[..., str | None]  # (*case) -> the input with both equal, if that is valid
    often: float = 1 / 3  # it must go wrong on this share of the inputs where they differ


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem:
    """An input is text, as a program reads it. A case is what `read` makes of that text."""

    read: Callable[[str], Case]  # a ValueError names the line and the cause of a bad input
    reference: Callable[..., Steps]  # (*case): yields each step, and returns what to print
    make: Callable[[random.Random], str] | None = None  # one random input
    built: Callable[[], Iterable[str]] = tuple  # inputs that chance seldom makes, small ones first
    seconds: float = 5  # of processor time, for each input
    pypy_is_usual: bool = False  # whether solvers on BOJ often needed PyPy to be quick enough
    hints: Sequence[str] = ()
    unit: str = "turn"  # what Step.turn counts
    # Whether most programs hold each Step.board in one variable. If not, no step is ever blamed.
    comparable: bool = True
    # Our code for something that programs code as they like, such as a cleaned cell. In their
    # boards, any value that the right game never holds is read as this one.
    free_value: Any = None

    # What follows is for a problem that whole lessons are about.
    smaller: Callable[..., Iterable[str]] | None = None  # (*case) -> inputs one step smaller
    program: Callable[[], str] | None = None  # the source of a stand-alone model program
    mistakes: Sequence[Mistake] = ()  # each form takes (*case), and returns what is printed
    mixups: Sequence[Mixup] = ()
    game: Callable[..., Any] | None = None  # (*case) -> a replay richer than the steps
    look: str = "plain"  # the game whose tiles draw a learner's boards
    explain: Explain | None = None  # facts about a wrong step, in the problem's own words
    doubt: Callable[..., str] = lambda *case: ""  # why the statement may allow another answer
    full_rules: "Problem | None" = None  # the same with inputs that the real judge leaves out
    solve: Callable[..., Iterator[str | ValueError]] | None = None  # for files of many games

    @cached_property
    def _generated(self) -> Generated[str] | None:
        return Generated(self.make) if self.make else None

    @cached_property
    def inputs(self) -> list[str]:
        """The same every time. Generated ones come first, since those can shrink."""
        generated = self._generated.inputs(GENERATED) if self._generated else []
        return [*generated, *self.built()]

    def can_shrink(self, text: str) -> bool:
        """False for a built input, unless the problem has its own way to make one smaller."""
        return bool(self.smaller or (self.make and text in self.inputs[:GENERATED]))

    def smaller_than(self, text: str) -> Iterable[str]:
        if self.smaller:
            return self.smaller(*self.read(text))
        return self._generated.smaller(text) if self._generated else ()

    def steps(self, given: str | Case) -> Steps:
        """The right game, on a program's input or on a function's arguments."""
        return self.reference(*(self.read(given) if isinstance(given, str) else copied(given)))

    def answer(self, text: str, on_step: Callable[[Step], object] = lambda step: None) -> str:
        """What a program must print."""
        return finish(self.steps(text), on_step)

    def replayable(self, text: str) -> Any:
        """The right game on this input, as replay takes it."""
        if self.game:
            return self.game(*self.read(text))
        return step_film(self.steps(text), self.unit)


def find_problem(name: str | os.PathLike[str], full_rules: bool = False) -> Problem:
    """One of the course's problems, or the one in a Python file."""
    is_file = isinstance(name, os.PathLike) or str(name).endswith(".py")
    problem = _in_file(os.fspath(name)) if is_file else PROBLEMS.load(str(name), Problem)
    return (problem.full_rules or problem) if full_rules else problem


def _in_file(path: str) -> Problem:
    try:
        names = runpy.run_path(path)
    except Exception as error:
        raise ValueError(f"cannot load the problem in {path}: {error!r}") from error
    problems = [value for value in names.values() if isinstance(value, Problem)]
    if len(problems) != 1:
        raise ValueError(f"{path} should make one Problem(...), but it makes {len(problems)}")
    return problems[0]
