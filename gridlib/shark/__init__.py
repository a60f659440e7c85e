"""Shark Middle School (BOJ 21609)."""

from gridlib.shark.checked import best_group, find_groups, gravity, rotate
from gridlib.shark.clickable import challenge, explore, paint
from gridlib.shark.game import play, random_board, random_game
from gridlib.shark.steps.fall import fall_steps
from gridlib.shark.steps.neighbours import neighbour_steps
from gridlib.shark.steps.ranking import ranking_steps
from gridlib.shark.steps.rotation import rotation_steps
from gridlib.shark.steps.scan import scan_steps
from gridlib.shark.steps.search import search_steps
from gridlib.shark.text import parse

__all__ = [
    "best_group",
    "challenge",
    "explore",
    "fall_steps",
    "find_groups",
    "gravity",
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
