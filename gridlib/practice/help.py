"""Hints one at a time, and the model solution on request."""

from collections import Counter

from gridlib.practice.registry import find
from gridlib.practice.report import Note, Part
from gridlib.practice.source import source_of

_asked: Counter[str] = Counter()


def hint(name: str) -> object:
    """The hints so far for an exercise, and one more each time you ask."""
    hints = find(name).hints
    _asked[name] += 1
    parts = [
        Part("words", f"Hint {number} of {len(hints)}: {text}")
        for number, text in enumerate(hints[: _asked[name]], 1)
    ]
    if len(parts) < len(hints):
        return Note([*parts, Part("aside", "Run this again for the next hint.")])
    last = f'There are no more hints. solution("{name}") shows a model solution.'
    return Note([*parts, Part("aside", last)])


def solution(name: str) -> object:
    """A model solution, with everything that it needs, ready to paste."""
    return Note([Part("listing", solution_source(name).rstrip())])


def solution_source(name: str) -> str:
    """An exercise's function or, for a name such as "shark_program", a whole program."""
    if isinstance(name, str) and name.endswith("_program"):
        from gridlib.judging import problem

        return problem.find(name.removesuffix("_program")).program()
    return source_of(find(name).solution)
