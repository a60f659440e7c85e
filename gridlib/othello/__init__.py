"""Othello (BOJ 15671), on any even size from 4 to 26."""

from gridlib.othello.checked import flips, legal_moves, start_board
from gridlib.othello.clickable import explore, match
from gridlib.othello.game import play, random_game
from gridlib.othello.steps import move_steps
from gridlib.othello.text import parse, parse_all

__all__ = [
    "explore",
    "flips",
    "legal_moves",
    "match",
    "move_steps",
    "parse",
    "parse_all",
    "parse_all",
    "play",
    "random_game",
    "start_board",
]
