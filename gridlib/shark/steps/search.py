"""One breadth-first search, with its queue."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gridlib import grid
from gridlib.boards import as_cell
from gridlib.grid import Cell
from gridlib.reading import plural
from gridlib.shark.look import look
from gridlib.shark.rules import RAINBOW, Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid, Tile
from gridlib.view.marks import NOTICE, badge, dashes, marked, plain, ring

CURRENT, WAITING = ring("just taken"), dashes("waiting")
WATER = ("#cfe6ff", NOTICE)


def search_steps(board: Any, row: int, col: int, *, stack: bool = False) -> Film:
    """A search from one cell through its own value (and rainbows, if that value is a colour).

    stack=True takes the newest waiting cell instead of the oldest.
    """
    rows = as_board(board)
    frames = partial(_frames, rows, as_cell(rows, (row, col)), stack)
    return Film("A search with a stack" if stack else "A search", frames, unit="cell", poster=4)


def _slot(text: str) -> Tile:
    return plain(text) if text else Tile("hollow")


def _reached(distance: int) -> Tile:
    """Covers the middle of a cell, in shades that alternate so that the ripples show."""
    return Tile("pool", WATER[distance % 2], str(distance), "seen, with its distance")


def _frames(board: Board, start: Cell, stack: bool) -> Iterator[Frame]:
    block = board[start[0]][start[1]]
    allowed = (block, RAINBOW) if block > RAINBOW else (block,)
    steps = partial(grid.search_steps, board, start, allowed, deque.pop if stack else deque.popleft)
    name, end = ("stack", "top") if stack else ("queue", "front")
    height = len(board)
    columns = -(-max(1, *(len(queue) for _, queue, _ in steps())) // height)

    def frame(
        caption: str, turn: int, taken: list[Cell], waiting: Sequence[Cell], seen: dict[Cell, int]
    ) -> Frame:
        reached = [(_reached(distance), [cell]) for cell, distance in seen.items()]
        marks = marked(*reached, (WAITING, waiting), (CURRENT, taken))
        order = waiting[::-1] if stack else waiting
        texts = [f"{r},{c}" for r, c in order] + [""] * (height * columns - len(order))
        distances = {
            (index % height, index // height): [badge(seen[cell], colour=WATER[seen[cell] % 2])]
            for index, cell in enumerate(order)
        }
        slots = [texts[row::height] for row in range(height)]
        panels = [
            Grid(board, look, marks, "Board"),
            Grid(slots, _slot, distances, f"The {name}, {end} first", numbered=False),
        ]
        return Frame(caption, panels, f"Waiting {len(waiting)} · Seen {len(seen)}", turn)

    seen = {start: 0}
    yield frame(f"Mark the start, {start}, as seen and put it in the {name}.", 0, [], [start], seen)
    for turn, (cell, queue, distance) in enumerate(steps(), 1):
        waiting = list(queue)
        new = [each for each in waiting if each not in seen]
        caption = f"Take {cell} from the {end} of the {name}. Its distance is {seen[cell]}."
        yield frame(caption, turn, [cell], waiting[: len(waiting) - len(new)], seen)
        seen = dict(distance)
        if new:
            caption = (
                f"{cell} has {plural(len(new), 'new neighbour')}. Each gets distance "
                f"{seen[new[0]]} and joins the {name}."
            )
        else:
            caption = f"Nothing new beside {cell}: each side is blocked or already seen."
        yield frame(caption, turn, [cell], waiting, seen)
    caption = (
        f"The {name} is empty, so the search is over. It reached {plural(len(seen), 'cell')}, "
        f"and the largest distance is {max(seen.values())}."
    )
    yield frame(caption, len(seen) + 1, [], [], seen)
