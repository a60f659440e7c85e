"""Grid simulation, step by step: the library behind the lessons."""

from gridlib import firestorm, othello, puyo, shark
from gridlib.display import replay, show
from gridlib.judging.notebook import judge
from gridlib.listing import source
from gridlib.practice.check import check
from gridlib.practice.compare import compare
from gridlib.practice.help import hint, solution
from gridlib.practice.predict import predict
from gridlib.practice.watch import watch

__all__ = [
    "check",
    "compare",
    "firestorm",
    "hint",
    "judge",
    "othello",
    "predict",
    "puyo",
    "replay",
    "shark",
    "show",
    "solution",
    "source",
    "watch",
]
