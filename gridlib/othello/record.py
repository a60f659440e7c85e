"""A game as it is written down: the board's size and the moves, without passes."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gridlib.grid import Cell

MIN_SIZE, MAX_SIZE = 4, 26
NAMES = {"B": "Black", "W": "White"}


@dataclass(frozen=True)
class Record:
    size: int
    moves: tuple[Cell, ...]  # counted from 0
    title: str = field(default="", compare=False)  # who played, if the file says
    # So that an error can speak of a move as its file does: where it stands, and how it is spelt.
    _places: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _spell: Callable[[Cell], str] = field(default=str, compare=False, repr=False)


def as_size(size: int) -> int:
    if size not in range(MIN_SIZE, MAX_SIZE + 1, 2):
        raise ValueError(
            f"the board's size is {size!r}, but it must be even, from {MIN_SIZE} to {MAX_SIZE}"
        )
    return int(size)
