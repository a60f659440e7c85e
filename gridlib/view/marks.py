"""The course's one palette, and the marks that every picture shares."""

from collections import defaultdict
from collections.abc import Iterable

from gridlib.grid import Cell
from gridlib.view.frame import INK, Tile

# Okabe and Ito's colour-blind-safe seven, then two of Paul Tol's. Every block also has a digit.
PALETTE = (
    "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7",
    "#d55e00", "#0072b2", "#999933", "#882255",
)  # fmt: skip
FLOOR, ALERT, NOTICE = "#e9ebef", "#c1121f", "#0b4fb3"


def ring(meaning: str, colour: str = INK) -> Tile:
    return Tile("ring", colour, meaning=meaning)


def dashes(meaning: str, colour: str = INK) -> Tile:
    return Tile("dashes", colour, meaning=meaning)


def cross(meaning: str) -> Tile:
    return Tile("cross", ALERT, "✕", meaning)


def badge(label: object, meaning: str = "", colour: str = INK) -> Tile:
    """A short label in the top right corner."""
    return Tile("badge", colour, str(label), meaning)


def flag(label: object, meaning: str = "", colour: str = INK) -> Tile:
    """A short label in the top left corner."""
    return Tile("flag", colour, str(label), meaning)


def arrow(start: Cell, end: Cell, meaning: str = "", colour: str = INK) -> Tile:
    """The mark to put on start."""
    return Tile("arrow", colour, meaning=meaning, reach=(end[0] - start[0], end[1] - start[1]))


def plain(value: object) -> Tile:
    """The look of a value that belongs to no game: its own text on a grey block."""
    return Tile("block", FLOOR, str(value)[:6])


def marked(*layers: tuple[Tile, Iterable[Cell]]) -> dict[Cell, list[Tile]]:
    """Marks for a Grid, lowest first: marked((ring("chosen"), group), (flag("A"), [anchor]))."""
    marks: dict[Cell, list[Tile]] = defaultdict(list)
    for tile, cells in layers:
        for cell in cells:
            marks[cell].append(tile)
    return marks
