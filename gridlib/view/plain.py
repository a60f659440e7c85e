"""The plain look, for any board: values as text, numbers shaded by size, symbols in colours."""

import re
import zlib
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TypeVar

from gridlib.grid import Board, Cell
from gridlib.view.frame import INK, Grid, Look, Tile
from gridlib.view.marks import ALERT, FLOOR, PALETTE, marked

T = TypeVar("T")
CHANGED = Tile("outline", ALERT, meaning="changed")  # unlike a ring, it leaves the text clear
NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[+-][0-9]{1,9})?")

_MAX_TEXT = 200
# From the number nearest zero to the furthest, as red, green and blue.
_BLUES, _ORANGES = ((226, 240, 251), (74, 152, 220)), ((253, 219, 180), (232, 132, 52))
_COLOURS = [PALETTE[index] for index in (0, 2, 3, 4, 5, 7, 8)] + ["#b9a7e8", "#a6dba0"]  # no blue
_COLLECTION = "#f5e9c8"
_FIXED = {
    **dict.fromkeys(["", " ", ".", "None", "False", "[]", "()", "{}", "set()"], FLOOR),
    **dict.fromkeys(["inf", "-inf", "nan"], "#b4b9c4"),
    "#": INK,
    "True": "#7fcdb2",
}


def plain_grids(
    boards: Sequence[Board[object]], key: bool = True, earlier: Sequence[int] = ()
) -> list[Grid]:
    """A grid for each board of a film, with a ring on what changed since the board before.

    `earlier` may give each board the index of another to be compared with.
    """
    look, texts = plain_look(boards, key)
    return [
        Grid(after, look, marked((CHANGED, changed(texts[before], after))))
        for before, after in zip(earlier or [0, *range(len(texts))], texts)
    ]


def plain_look(boards: Iterable[Board[object]], key: bool = True) -> tuple[Look, list[Board[str]]]:
    """One look for all the boards of a film, and each board as the texts that the look takes.

    Texts, unlike the values, can be hashed, and tell True from 1 and from 1.0. The key shows the
    least and the most, so it would be false under a picture with another look in it too.
    """
    texts = [[[text_of(value) for value in line] for line in board] for board in boards]
    distinct = {text for board in texts for line in board for text in line}
    return look_of_texts(distinct, key), texts


def look_of_texts(texts: set[str], key: bool) -> Look:
    numbers = {text for text in texts if NUMBER.fullmatch(text)}
    tiles = _number_tiles(numbers, key) | _symbol_tiles(texts - numbers)
    return tiles.__getitem__


def changed(before: Board[T], after: Board[T]) -> list[Cell]:
    """The cells that differ, among those that both boards have."""
    return [
        (row, col)
        for row, lines in enumerate(zip(before, after))
        if lines[0] is not lines[1]
        for col, (old, new) in enumerate(zip(*lines))
        if old != new
    ]


def text_of(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 600:  # str() refuses the very longest
        return f"{Decimal(value):.15e}"
    text = str(value)
    return text if len(text) <= _MAX_TEXT else text[: _MAX_TEXT - 1] + "…"


def _number_tiles(texts: set[str], key: bool) -> dict[str, Tile]:
    """Shaded by rank, so that one 10**9 for "not reached" does not wash out the rest."""
    numbers = {text: Decimal(text) for text in texts}
    ordered = sorted(set(numbers.values()))
    negative = [number for number in reversed(ordered) if number < 0]
    shades = {}
    for ranked, ends in [(ordered[len(negative) :], _BLUES), (negative, _ORANGES)]:
        steps = max(len(ranked) - 1, 1)
        for rank, number in enumerate(ranked):
            levels = (int(near + (far - near) / steps * rank) for near, far in zip(*ends))
            shades[number] = "#{:02x}{:02x}{:02x}".format(*levels)
    meanings = {ordered[0]: "least", ordered[-1]: "most"} if key and len(ordered) > 2 else {}
    return {
        text: Tile("value", shades[number], text, meanings.get(number, ""))
        for text, number in numbers.items()
    }


def _symbol_tiles(texts: set[str]) -> dict[str, Tile]:
    """A symbol has its own colour in every picture, unless another symbol there took it first."""
    tiles: dict[str, Tile] = {}
    free: list[str] = []
    for text in sorted(texts):
        if text in _FIXED:
            colour = _FIXED[text]
        elif len(text) > 1 and text[0] in "([{":
            colour = _COLLECTION
        else:
            free = free or _COLOURS[:]
            colour = _COLOURS[zlib.crc32(ascii(text).encode()) % len(_COLOURS)]
            colour = colour if colour in free else free[0]
            free.remove(colour)
        tiles[text] = Tile("value", colour, text)
    return tiles
