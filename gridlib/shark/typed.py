"""What show and replay make of a Shark board that someone typed or pasted."""

from collections.abc import Callable
from typing import Any

from gridlib.shark.game import play
from gridlib.shark.look import look
from gridlib.shark.rules import Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Tile

replayable = play


def resemblance(value: Any) -> int:
    """Shark takes whatever no other problem claims, and its errors say what a board is."""
    return 1


def picture(value: Any) -> tuple[Board, Callable[[Any], Tile]]:
    return as_board(value), look
