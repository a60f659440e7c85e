"""Grid simulation, step by step: the library behind the lessons."""

from gridlib import othello, shark
from gridlib.display import replay, show
from gridlib.listing import source
from gridlib.practice.check import check
from gridlib.practice.compare import compare
from gridlib.practice.help import hint, solution
from gridlib.practice.predict import predict
from gridlib.practice.watch import watch

__all__ = [
    "check",
    "compare",
    "hint",
    "othello",
    "predict",
    "replay",
    "shark",
    "show",
    "solution",
    "source",
    "watch",
]
