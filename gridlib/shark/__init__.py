"""Shark Middle School (BOJ 21609)."""

from gridlib.shark.checked import best_group, find_groups, gravity, rotate
from gridlib.shark.game import play, random_board, random_game
from gridlib.shark.text import parse

__all__ = [
    "best_group",
    "find_groups",
    "gravity",
    "parse",
    "play",
    "random_board",
    "random_game",
    "rotate",
]
