"""Grid simulation, step by step: the library behind the lessons."""

from gridlib import othello, shark

__all__ = ["othello", "shark"]
