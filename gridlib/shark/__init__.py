"""Shark Middle School (BOJ 21609)."""

from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Any

from gridlib import grid
from gridlib.formats.boards import as_cells
from gridlib.shark import rules
from gridlib.shark.frames import look
from gridlib.shark.game import play, random_board, random_game
from gridlib.shark.rules import RAINBOW, Board, Group
from gridlib.shark.sliders import (
    fall_steps,
    neighbour_steps,
    ranking_steps,
    rotation_steps,
    scan_steps,
    search_steps,
)
from gridlib.shark.text import as_board, parse
from gridlib.view.frame import MAX_CELLS, TooLarge
from gridlib.view.games import GameEntry

if TYPE_CHECKING:
    from gridlib.shark.playable import challenge, explore, maze, paint

__all__ = [
    "best_group",
    "challenge",
    "explore",
    "fall_steps",
    "find_groups",
    "gravity",
    "maze",
    "neighbour_steps",
    "paint",
    "parse",
    "play",
    "random_board",
    "random_game",
    "ranking_steps",
    "rotate",
    "rotation_steps",
    "scan_steps",
    "search_steps",
]


def find_groups(board: Any) -> list[Group]:
    """Every group, each as a list of (row, col) cells."""
    return rules.find_groups(as_board(board))


def best_group(board: Any, groups: Any) -> Group:
    """The group with the largest (size, rainbows, anchor row, anchor column)."""
    rows = as_board(board)
    checked = [as_cells(rows, group) for group in groups]
    if not checked:
        raise ValueError("there is no group to choose from: the game is over")
    for group in checked:
        if not any(rows[row][col] > RAINBOW for row, col in group):
            raise ValueError(f"{group} is not a group: it has no coloured block")
    return rules.best_group(rows, checked)


def gravity(board: Any) -> Board:
    """A new board on which every block but the black ones has fallen."""
    return rules.gravity(as_board(board))


def rotate(board: Any) -> Board:
    """A new board, turned 90° counter-clockwise."""
    return grid.rotate(as_board(board))


_FRAMES_A_TURN = 5


def _check_length(board: Any) -> None:
    """Refuse a game that is too long to replay, playing only enough of it to tell."""
    rows = as_board(board)
    cells = len(rows) * len(rows[0])
    most = MAX_CELLS // (_FRAMES_A_TURN * cells)
    longest = cells // 2  # a turn takes at least two blocks
    if longest > most and next(islice(rules.turns(rows), most, None), None):
        raise TooLarge("replay", range(most // 2))  # half, to leave room for the marks


GAME = GameEntry(read=as_board, look=look, play=play, rules=rules, check_length=_check_length)


def __getattr__(name: str) -> object:
    """The boards to click on are imported on first use, since widgets take a second to load."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("gridlib.shark.playable"), name)
