"""Firestorm (BOJ 20058)."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from gridlib.firestorm import rules
from gridlib.firestorm.frames import FirestormGame, Turn, look
from gridlib.firestorm.text import Ice, as_ice, as_levels, parse
from gridlib.formats.arrays import Array, frozen
from gridlib.formats.boards import as_rows, holding
from gridlib.playing.adapter import adapted
from gridlib.run import answers
from gridlib.run.cases import Function
from gridlib.view.games import GameEntry

__all__ = ["play"]

STEPS: dict[Function, answers.Answer] = {
    rules.turn_tiles: answers.board(look),
    rules.melt: answers.board(look),
}


def play(
    ice: Any,
    levels: Any = None,
    *,
    turn_tiles: Function | None = None,
    melt: Function | None = None,
) -> FirestormGame:
    """Play a list of levels on the ice, or play the judge's text, which holds both.

    Pass your own function for a step, written as in its exercise.
    """
    if isinstance(ice, str | bytes):
        ice, written = parse(ice)
        levels = written if levels is None else levels
    rows = as_ice(ice)
    levels = as_levels(rows, levels)
    steps = adapted(STEPS, turn_tiles, melt)
    yours = {name: _on_arrays(name, step) for name, step in steps.items()}
    start = before = _recorded(rows)
    turns = []
    for level, (turned, melted) in zip(levels, rules.storms(np.array(rows), levels, **yours)):
        turns.append(Turn(level, before, _recorded(turned), _recorded(melted)))
        before = turns[-1].board
    return FirestormGame(
        start=start,
        turns=tuple(turns),
        _by_the_rules_=partial(play, start, levels),
    )


def _recorded(ice: Any) -> Array:
    return frozen("firestorm", ice, "int32")


def _on_arrays(name: str, on_lists: Function) -> Callable[..., Array]:
    def step(ice: Array, *level: int) -> Array:
        try:
            return _recorded(on_lists(ice.tolist(), *level))
        except OverflowError:
            raise ValueError(f"your {name} returned a number too large to be ice") from None

    return step


def _read(value: Any) -> Ice:
    """Any whole numbers, since a learner's step may have left amounts that the rules forbid."""
    if isinstance(value, str | bytes):
        return parse(value)[0]
    rows = as_rows(value)
    numbers: list[Any] = [cell for line in rows for cell in line if isinstance(cell, Real)]
    amounts = {round(number) for number in numbers if number % 1 == 0}
    return holding(rows, amounts, "a whole amount of ice")


GAME = GameEntry(
    read=_read,
    look=look,
    play=lambda value: play(value, None if isinstance(value, str | bytes) else []),
    rules=rules,
)
