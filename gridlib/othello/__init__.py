"""Othello (BOJ 15671), on any even size from 4 to 26."""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridlib.formats.lines import lines_of
from gridlib.grid import Cell
from gridlib.othello import rules
from gridlib.othello.frames import look, position_film
from gridlib.othello.game import play, random_game
from gridlib.othello.record import GameRecord, as_board, as_move, as_player, as_size
from gridlib.othello.rules import Board
from gridlib.othello.sliders import move_steps
from gridlib.othello.text import parse, parse_all
from gridlib.view.games import GameEntry

if TYPE_CHECKING:
    from gridlib.othello.playable import explore, match

__all__ = [
    "explore",
    "flips",
    "legal_moves",
    "match",
    "move_steps",
    "parse",
    "parse_all",
    "play",
    "random_game",
    "start_board",
]


def start_board(size: int = 6) -> Board:
    """The opening position."""
    return rules.start_board(as_size(size))


def flips(board: Any, row: int, col: int, player: str) -> list[Cell]:
    """The discs that flip if player puts a disc on the empty cell (row, col)."""
    rows = as_board(board)
    return rules.flips(rows, *as_move(rows, row, col), as_player(player))


def legal_moves(board: Any, player: str) -> list[Cell]:
    """The empty cells where player would flip something, in reading order."""
    return rules.legal_moves(as_board(board), as_player(player))


def _holds_moves(value: Any) -> bool:
    if isinstance(value, str | bytes):
        return not re.fullmatch(r"[.BW\s]+", lines_of(value)[0].text)
    return isinstance(value, GameRecord)


GAME = GameEntry(
    read=lambda value: as_board(play(value).board if _holds_moves(value) else value),
    look=look,
    play=lambda value: play(value) if _holds_moves(value) else position_film(as_board(value)),
    rules=rules,
)


def __getattr__(name: str) -> object:
    """The boards to click on are imported on first use, since widgets take a second to load."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("gridlib.othello.playable"), name)
