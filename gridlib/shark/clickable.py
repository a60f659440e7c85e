"""The ways into playable.py, which is imported late because widgets are slow to load."""

from typing import TYPE_CHECKING, Any

from gridlib.shark.rules import BLACK
from gridlib.shark.text import MAX_SIZE, as_board

if TYPE_CHECKING:
    from gridlib.shark.playable import Challenge, Easel, Explorer


def explore(board: Any, *, large: bool = False) -> "Explorer":
    """Click a cell to start a search from it."""
    from gridlib.shark.playable import Explorer

    return Explorer(as_board(board), large)


def paint(board: Any = 4, *, large: bool = False) -> "Easel":
    """Paint on a board, or on an all-black one of that size. The result is in `.board`."""
    from gridlib.shark.playable import Easel

    if isinstance(board, int):
        if not 1 <= board <= MAX_SIZE:
            raise ValueError(f"the size is {board}, but it must be from 1 to {MAX_SIZE}")
        board = [[BLACK] * board] * board
    return Easel(as_board(board), large)


def challenge(board: Any, *, large: bool = False) -> "Challenge":
    """Choose the groups yourself, and try to beat the rule's score. The result is in `.game`."""
    from gridlib.shark.playable import Challenge

    return Challenge(as_board(board), large)
