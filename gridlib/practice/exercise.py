"""What a problem hands to practice: its exercises, their inputs and answers, and known mistakes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gridlib.view.frame import Grid

Case = tuple[Any, ...]  # the arguments of one call; whoever runs a function copies them first
Function = Callable[..., Any]


class Endless(Exception):
    """A call was stopped. A mistake's function raises this where the real thing would loop."""


class Unpredictable(Exception):
    """A mistake's function cannot say what the real thing would do, so this case tells nothing."""


@dataclass(frozen=True)
class Inputs:
    """What a function is tried on, and how a failing input gets smaller."""

    cases: Callable[[], Iterable[Case]]  # the same on every call, small ones first
    valid: str  # completes "Each input tried is ...": "a square board of 1×1 to 20×20"
    smaller: Callable[[Case], Iterable[Case]] = lambda case: ()  # valid cases one step away
    steps: str = ""  # completes "In each step, ...": "a row goes, or a cell turns black"
    draw: Callable[[Case], Grid | None] = lambda case: None


@dataclass(frozen=True)
class Answer:
    """One kind of result, in every style that it may come in. answers.py has the usual kinds."""

    described: str  # completes "It should return ...": "a whole number"
    read: Callable[[Any], Any]  # as plain lists, tuples and numbers; ValueError for nonsense
    key: Callable[[Any], Any] = lambda value: value  # equal for answers that mean the same
    # (the drawn input, an answer, the answer to mark its differences from) -> a picture
    draw: Callable[[Grid | None, Any, Any], Grid | None] = lambda given, value, other: None
    differences: Callable[[Any, Any], str] = lambda expected, actual: ""  # in a sentence
    in_place: bool = False  # None stands for the first argument, as the function left it
    vet: Callable[[Case, Any], None] = lambda case, value: None  # ValueError if no game can use it


@dataclass(frozen=True)
class Mistake:
    id: str  # the same in every exercise where this mistake can be made
    sentence: str  # what is wrong, but not the cure
    lesson: str  # the notebook that treats it, such as "05_gravity"
    forms: Sequence[Function] = ()  # the exercise's function with the mistake made, each usual way

    def made(self, *forms: Function) -> "Mistake":
        return replace(self, forms=forms)


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    lesson: str
    solution: Function  # the model solution: its source is shown on request
    inputs: Inputs
    answer: Answer
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    # Where several answers are right: (case, answer) -> why it is wrong, or None if it is right.
    objection: Callable[[Case, Any], str | None] | None = None


def carried(mistakes: Iterable[Mistake], *into: Callable[[Function], Function]) -> list[Mistake]:
    """A step's mistakes as mistakes of a larger function; `into` builds that around the step."""
    return [each.made(*(way(form) for form in each.forms for way in into)) for each in mistakes]


def without(mistakes: Iterable[Mistake], *unwanted: Mistake) -> list[Mistake]:
    ids = {each.id for each in unwanted}
    return [each for each in mistakes if each.id not in ids]


def reworded(mistakes: Iterable[Mistake], sentences: dict[str, str]) -> list[Mistake]:
    """New sentences by id, where a step's own would not be true of the larger function."""
    return [replace(each, sentence=sentences.get(each.id, each.sentence)) for each in mistakes]


def merged(*mistakes: Mistake) -> list[Mistake]:
    """One mistake for each id, with the first one's words and the forms of them all."""
    by_id: dict[str, Mistake] = {}
    for each in mistakes:
        first = by_id.get(each.id, each.made())
        by_id[each.id] = first.made(*first.forms, *each.forms)
    return list(by_id.values())
