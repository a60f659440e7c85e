"""The lessons in the registry: their titles, and their exercises and predictions by name."""

import os
import traceback
from collections.abc import Callable, Mapping
from typing import TypeVar

from gridlib.formats.lines import excerpt
from gridlib.registry import LESSONS, unknown_name
from gridlib.tutor.exercise import Exercise, Lesson, Prediction

T = TypeVar("T")


def every_lesson() -> list[Lesson]:
    return [LESSONS.load(notebook, Lesson) for notebook in LESSONS]


def lesson_words(notebook: str) -> str:
    """Such as: lesson 5, "Gravity". A notebook that the course does not have keeps its name."""
    if notebook not in LESSONS:
        return f"lesson {notebook}"
    title, number = LESSONS.load(notebook, Lesson).title, notebook.partition("_")[0]
    return f'lesson {int(number)}, "{title}"' if number.isdigit() else f'the project "{title}"'


def lesson_path(notebook: str) -> str | None:
    """The way to it from the running notebook, whose kernel starts in that notebook's folder."""
    return next(filter(os.path.isfile, [f"{notebook}.ipynb", f"../{notebook}.ipynb"]), None)


def exercises() -> dict[str, Exercise]:
    return {name: found for lesson in every_lesson() for name, found in lesson.exercises.items()}


def predictions() -> dict[str, Prediction]:
    return {name: found for lesson in every_lesson() for name, found in lesson.predictions.items()}


def find_exercise(name: str) -> Exercise:
    if not isinstance(name, str):
        example = getattr(name, "__name__", "")
        try:
            find_exercise(example)
        except (ValueError, ImportError):
            example = "gravity"
        raise ValueError(f'the exercise\'s name comes first, in quotes, such as "{example}"')
    return _search("exercise", name, lambda lesson: lesson.exercises)


def find_prediction(name: str) -> Prediction:
    return _search("prediction", name, lambda lesson: lesson.predictions)


def _search(noun: str, name: str, held_by: Callable[[Lesson], Mapping[str, T]]) -> T:
    """Load lessons until one holds the name. A broken lesson matters only if none does."""
    known: list[str] = []
    broken: dict[str, Exception] = {}
    for notebook in LESSONS:
        try:
            held = held_by(LESSONS.load(notebook, Lesson))
        except Exception as error:
            broken[_fault(error) or f"lesson {notebook}: {error}"] = error
            continue
        if isinstance(name, str) and name in held:
            return held[name]
        known += held
    if broken:
        raise ImportError(
            f"no lesson that loads has the {noun} {excerpt(name)}. It may be in one that is "
            f"broken: {'; '.join(broken)}"
        ) from next(iter(broken.values()))
    raise unknown_name(noun, name, known)


def _fault(error: Exception) -> str:
    """The file and line at which an import failed, and why; empty if no file began to run."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.name == "<module>":
            return f"{frame.filename}, line {frame.lineno}: {type(error).__name__}: {error}"
    return ""
