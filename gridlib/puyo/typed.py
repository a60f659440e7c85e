"""What show and replay make of a Puyo field that someone typed or pasted."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from gridlib.puyo.game import play
from gridlib.puyo.look import look
from gridlib.puyo.rules import HEIGHT, WIDTH, Field
from gridlib.puyo.text import as_field
from gridlib.reading import lines_of
from gridlib.view.frame import Tile

replayable = play


def resemblance(value: Any) -> int:
    """Dots and Bs alone could be Othello, so those count only in the judge's 12×6 shape."""
    if isinstance(value, str | bytes):
        value = ["".join(line.text.split()) for line in lines_of(value)]
    if isinstance(value, np.ndarray):
        value = value.tolist()
    try:
        rows = ["".join(line) for line in value] if isinstance(value, list | tuple) else []
    except TypeError:
        return 0
    cells = "".join(rows)
    if not rows or not re.fullmatch("[.RGBPY]+", rows[0]) or "W" in cells:
        return 0
    return 3 if re.search("[RGPY]", cells) or (len(rows), len(rows[0])) == (HEIGHT, WIDTH) else 0


def picture(value: Any) -> tuple[Field, Callable[[Any], Tile]]:
    return as_field(value), look
