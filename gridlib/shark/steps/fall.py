"""Gravity: the read and write pointers, up one column after another."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridlib import grid
from gridlib.shark import rules
from gridlib.shark.look import look
from gridlib.shark.rules import BLACK, EMPTY, Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid
from gridlib.view.marks import ALERT, NOTICE, arrow, badge, dashes, flag, marked, ring

READ = flag("R", "read: the cell being looked at", NOTICE)
WRITE = badge("W", "write: where the next block lands", ALERT)


def fall_steps(board: Any) -> Film:
    """Both pointers in every column. A flat list is taken as one column, top first."""
    flat = isinstance(board, list | tuple | np.ndarray) and all(map(np.isscalar, board))
    rows = as_board([[each] for each in board] if flat else board)
    return Film("Gravity", lambda: _frames(rows), unit="column", poster=2)


def _frames(board: Board) -> Iterator[Frame]:
    columns = [list(column) for column in zip(*board)]
    moved = 0
    for col, column in enumerate(columns):
        for read, write in grid.fall_steps(column, EMPTY, BLACK):
            at_read, at_write = [(read, col)], [(write, col)]
            marks = marked(
                (ring("", NOTICE), at_read),
                (dashes("", ALERT), at_write),
                (READ, at_read),
                (WRITE, at_write),
            )
            drops = column[read] > BLACK and read != write
            if drops:
                marks[read, col].append(arrow((read, col), (write, col)))
            for row in range(len(column)):
                marks.setdefault((row, col), [])  # keeps the whole column in the spotlight
            picture = Grid(list(zip(*columns)), look, marks, spotlight=True)
            caption = f"read = {read}, write = {write}. {_action(column[read], read, write)}"
            yield Frame(caption, [picture], f"Blocks moved: {moved}", col)
            moved += drops
    caption = "Done. Each cell was read once, and no block moved more than once."
    settled = Grid(rules.gravity(board), look)
    yield Frame(caption, [settled], f"Blocks moved: {moved}", len(columns) - 1)


def _action(block: int, read: int, write: int) -> str:
    if block == EMPTY:
        return "An empty cell: read moves on, and write waits for a block."
    if block == BLACK:
        return "A black block is a new floor: write jumps to just above it."
    name = f"The {block}" if block else "The rainbow"
    if read == write:
        return f"{name} is already where it belongs. Both pointers move up."
    return f"{name} drops from row {read} to row {write}. Then both pointers move up."
