"""Rotation: each cell travels to its place on a new board."""

from collections.abc import Iterator
from typing import Any

from gridlib import grid
from gridlib.shark.look import look
from gridlib.shark.rules import Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid, Tile
from gridlib.view.marks import NOTICE, arrow, dashes, marked, ring


def rotation_steps(board: Any) -> Film:
    """A quarter turn counter-clockwise, one cell at a time."""
    rows = as_board(board)
    return Film("Rotation", lambda: _frames(rows), unit="row", poster=1)


def _look(block: int | str) -> Tile:
    return Tile("hollow") if isinstance(block, str) else look(block)


def _frames(board: Board) -> Iterator[Frame]:
    height, width = len(board), len(board[0])
    old: grid.Board[Any] = board
    turned: grid.Board[Any] = [["."] * height for _ in range(width)]

    def frame(caption: str, turn: int, old_marks: Any, new_marks: Any) -> Frame:
        copied = sum(block != "." for line in turned for block in line)
        panels = [
            Grid(board, look, old_marks, "Old board"),
            Grid([line[:] for line in turned], _look, new_marks, "New board"),
        ]
        return Frame(caption, panels, f"Copied {copied} of {height * width}", turn)

    yield frame("The new board starts blank. The old one is only read, never changed.", 0, {}, {})
    for cell, place in grid.rotation_steps(old, turned):
        row, col = cell
        before = marked((ring("this cell"), [cell]))
        if place != cell and height == width:  # only a square covers the same ground once turned
            before[cell].append(arrow(cell, place, "its path as the board turns"))
        same_row = [(width - 1 - c, row) for c in range(col)]
        after = marked((dashes("from the same old row", NOTICE), same_row), (ring(""), [place]))
        caption = (
            f"{cell} goes to {place}. It was {row} from the top and {width - 1 - col} from the "
            f"right; now it is {place[1]} from the left and {place[0]} from the top."
        )
        yield frame(caption, row, before, after)
