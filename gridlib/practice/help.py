"""Hints one at a time, and the model solution on request."""

from collections import Counter

from gridlib.practice.registry import find
from gridlib.practice.report import Part, parts_html, parts_text
from gridlib.practice.source import source_of

_asked: Counter[str] = Counter()


class _Note:
    def __init__(self, parts: list[Part], text: str | None = None) -> None:
        self._parts = parts
        self._text = parts_text(parts) if text is None else text

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return parts_html(self._parts, "#0072b2")


def hint(name: str) -> object:
    """The hints so far for an exercise, and one more each time you ask."""
    hints = find(name).hints
    _asked[name] += 1
    parts = [
        Part("words", f"Hint {number} of {len(hints)}: {text}")
        for number, text in enumerate(hints[: _asked[name]], 1)
    ]
    if len(parts) < len(hints):
        return _Note([*parts, Part("aside", "Run this again for the next hint.")])
    last = f'There are no more hints. solution("{name}") shows a model solution.'
    return _Note([*parts, Part("aside", last)])


def solution(name: str) -> object:
    """A model solution, with everything that it needs, ready to paste."""
    source = solution_source(name).rstrip()
    return _Note([Part("listing", source)], source)


def solution_source(name: str) -> str:
    return source_of(find(name).solution)
