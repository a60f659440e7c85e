"""Grid simulation, step by step: the library behind the lessons."""

from gridlib import othello, shark
from gridlib.display import replay, show

__all__ = ["othello", "replay", "shark", "show"]
