"""Draw each kind of tile once, as filled outlines and labels in a unit square with y downwards.

Stills and sliders both use these drawings, so they look alike and stay sharp at any size.
"""

import math
import textwrap
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from gridlib.view.frame import INK, PAPER, Tile
from gridlib.view.marks import PALETTE
from gridlib.view.plain import NUMBER


class Label(NamedTuple):
    """Bold text around a point. Its digits are that high, unless it would then be wider."""

    text: str
    x: float
    y: float
    height: float
    width: float


Point = tuple[float, float]
Outline = list[tuple[str, list[Point]]]  # SVG's commands M, L, Q, C and Z, each with its points
Drawing = list[tuple[Outline | Label, str]]  # with their colours, lowest first

FELT = "#8cc5a2"
FADED = 0.33  # the opacity of a cell outside the spotlight
_LINE_LENGTH = 7  # of a value's text in its cell
DIGIT_HEIGHT, _DIGIT_WIDTH = 0.73, 0.68  # in font sizes
_HANDLE = 0.2652031  # of a curve that is an eighth of a circle, in radii


def _box(x: float, y: float, width: float, height: float, corner: float = 0.1) -> Outline:
    right, bottom = x + width, y + height
    return [
        ("M", [(x + corner, y)]),
        ("L", [(right - corner, y)]),
        ("Q", [(right, y), (right, y + corner)]),
        ("L", [(right, bottom - corner)]),
        ("Q", [(right, bottom), (right - corner, bottom)]),
        ("L", [(x + corner, bottom)]),
        ("Q", [(x, bottom), (x, bottom - corner)]),
        ("L", [(x, y + corner)]),
        ("Q", [(x, y), (x + corner, y)]),
        ("Z", []),
    ]


def _square(inset: float) -> Outline:
    return _box(inset, inset, 1 - 2 * inset, 1 - 2 * inset, max(0.14 - inset, 0.02))


def _outline(outer: float, inner: float) -> Outline:
    # A mirrored path winds the other way, which cuts the hole.
    hole = [(command, [(1 - x, y) for x, y in points]) for command, points in _square(inner)]
    return _square(outer) + hole


def _turned(points: list[Point], angle: float, centre: Point = (0.5, 0.5)) -> list[Point]:
    """Points that are measured from the centre, turned about it."""
    cos, sin = math.cos(angle), math.sin(angle)
    return [(x * cos - y * sin + centre[0], x * sin + y * cos + centre[1]) for x, y in points]


def _polygon(points: list[Point]) -> Outline:
    return [("M", points[:1]), *(("L", [point]) for point in points[1:]), ("Z", [])]


def _circle(radius: float, centre: Point = (0.5, 0.5)) -> Outline:
    eighth, handle = math.pi / 4, _HANDLE * radius
    arc = [(handle, -radius), *_turned([(-handle, -radius), (0, -radius)], eighth, (0, 0))]
    arcs = [("C", _turned(arc, number * eighth, centre)) for number in range(8)]
    return [("M", _turned([(0, -radius)], 0, centre)), *arcs, ("Z", [])]


def is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"


def _digits_across(text: str) -> float:
    return sum(1.5 if is_wide(letter) else 1 for letter in text)


def _readable_on(colour: str) -> str:
    red, green, blue = (level / 255 for level in bytes.fromhex(colour[1:]))
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.4 else PAPER


def _lettering(label: str) -> tuple[float, list[tuple[str, float]]]:
    """A font size at which a value fits its cell, and each line of it with its middle's y."""
    if NUMBER.fullmatch(label) and len(label) > _LINE_LENGTH:
        number = Decimal(label)
        label = f"{number:.4g}" if -3 < number.adjusted() < 4 else f"{number:.2e}"
        lines = [label.replace("e+", "e")]
    else:
        lines = textwrap.wrap(label, _LINE_LENGTH)
        lines[2:] = [lines[2][:-1] + "…"] if len(lines) > 3 else lines[2:]
    size = min(0.56, 1.2 / max(map(_digits_across, lines), default=1), 0.75 / max(len(lines), 1))
    top = 0.5 - 0.55 * size * (len(lines) - 1)
    return size, [(line, top + 1.1 * size * number) for number, line in enumerate(lines)]


def _stripes(tile: Tile) -> Drawing:
    colours = [PALETTE[index] for index in (5, 0, 3, 2, 1, 4)]
    bands = [
        (_box(0.05, 0.05 + 0.15 * index, 0.9, 0.15, 0.03), colour)
        for index, colour in enumerate(colours)
    ]
    return [*bands, (_circle(0.28), PAPER), (Label(tile.label, 0.5, 0.5, 0.32, 0.4), INK)]


def _dashes(tile: Tile) -> Drawing:
    """Four corner brackets."""
    points = [(0, 0), (0.3, 0), (0.3, 0.08), (0.08, 0.08), (0.08, 0.3), (0, 0.3)]
    corner = [(x - 0.48, y - 0.48) for x, y in points]
    brackets = [_polygon(_turned(corner, quarter * math.pi / 2)) for quarter in range(4)]
    return [([piece for bracket in brackets for piece in bracket], tile.colour)]


def _corner(tile: Tile, x: float, y: float, wider: float = 0) -> Drawing:
    return [
        (_box(x - 0.2, y - 0.18, 0.4 + wider, 0.36), PAPER),
        (_box(x - 0.18, y - 0.16, 0.36 + wider, 0.32, 0.08), tile.colour),
        (Label(tile.label, x + wider / 2, y, 0.21, 0.31 + wider), _readable_on(tile.colour)),
    ]


def _arrow(tile: Tile) -> Drawing:
    down, right = tile.reach
    length = math.hypot(down, right)

    def body(halo: float) -> Outline:
        tail, neck, tip = 0.24 - halo, length - 0.5 - halo, length - 0.22 + 2 * halo
        shaft, head = 0.035 + halo, 0.15 + 2 * halo
        side = [(tail, shaft), (neck, shaft), (neck, head)]
        points = [*side, (tip, 0), *((x, -y) for x, y in reversed(side))]
        return _polygon(_turned(points, math.atan2(down, right)))

    return [(body(0.025), PAPER), (body(0), tile.colour)]


def _parts(tile: Tile) -> Drawing:
    colour, ink = tile.colour, _readable_on(tile.colour)
    felt = _box(0.02, 0.02, 0.96, 0.96, 0.04), FELT
    match tile.shape:
        case "block":
            return [(_square(0.04), colour), (Label(tile.label, 0.5, 0.54, 0.37, 0.66), ink)]
        case "key":
            return [(_square(0.06), colour), (Label(tile.label, 0.5, 0.5, 0.52, 0.72), ink)]
        case "value":
            size, lines = _lettering(tile.label)
            labels = [(Label(line, 0.5, y, size * DIGIT_HEIGHT, 0.82), ink) for line, y in lines]
            return [(_square(0.025), colour), *labels]
        case "hollow":
            return [(_square(0.04), "#c9cdd6"), (_square(0.065), "#f6f7f9")]
        case "stripes":
            return _stripes(tile)
        case "felt":
            return [felt]
        case "disc":
            label = Label(tile.label, 0.5, 0.5, 0.22, 0.4)
            return [felt, (_circle(0.4), INK), (_circle(0.375), colour), (label, ink)]
        case "pool":
            label = Label(tile.label, 0.5, 0.5, 0.36, 0.5)
            return [(_circle(0.37), PAPER), (_circle(0.34), colour), (label, ink)]
        case "ring":
            return [(_outline(0.06, 0.12), PAPER), (_outline(0, 0.085), colour)]
        case "outline":
            return [(_outline(-0.04, 0.07), colour)]
        case "wash":  # the cell's value shows through it
            return [(_square(0.025), f"{colour}80")]
        case "dashes":
            return _dashes(tile)
        case "dot":
            return [(_circle(0.15), PAPER), (_circle(0.11), colour)]
        case "corner dot":  # clear of the value that is written in the cell
            centre = 0.17, 0.83
            return [(_circle(0.12, centre), PAPER), (_circle(0.09, centre), colour)]
        case "cross":
            return _corner(tile, 0.8, 0.82)
        case "badge":
            return _corner(tile, 0.8, 0.17)
        case "flag":  # it grows to the right, since several things may share a cell
            return _corner(tile, 0.2, 0.17, wider=min(0.13 * max(len(tile.label) - 2, 0), 0.55))
        case "arrow":
            return _arrow(tile)
    raise ValueError(f"there is no shape called {tile.shape!r}")


def drawing(tile: Tile) -> Drawing:
    return [(part, colour) for part, colour in _parts(tile) if isinstance(part, list) or part.text]


@lru_cache(maxsize=4096)
def for_browser(tile: Tile) -> dict[str, object]:
    """What panels.js needs to draw a tile. It writes labels itself, having fonts for any script."""
    parts = [(_svg(part), colour) for part, colour in drawing(tile)]
    return {"shape": tile.shape, "label": tile.label, "parts": parts}


def _svg(part: Outline | Label) -> str | tuple[str, float, float, float]:
    """An outline as path data, or a label's text, middle and font size."""
    if isinstance(part, Label):
        widest = part.width / (_DIGIT_WIDTH * _digits_across(part.text))
        return part.text, part.x, part.y, round(min(part.height / DIGIT_HEIGHT, widest), 3)
    return "".join(
        command + " ".join(f"{x:.3f} {y:.3f}" for x, y in points) for command, points in part
    )


def legend(tiles: list[Tile]) -> list[Tile]:
    """The first tile with each meaning, in alphabetical order."""
    first = {tile.meaning: tile for tile in reversed(tiles) if tile.meaning}
    return [_sample(first[meaning]) for meaning in sorted(first)]


def _sample(tile: Tile) -> Tile:
    """The tile as a legend shows it: an arrow shrinks, and a corner label grows, to one cell."""
    if tile.shape == "arrow":
        return Tile("key", PAPER, "→" if tile.reach[1] else "↓", tile.meaning)
    if tile.shape in ("badge", "flag", "cross"):
        return tile._replace(shape="key")
    return tile
