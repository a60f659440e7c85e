"""Shark boards that answer clicks: start a search, build a maze, paint, choose the groups."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from gridlib import grid
from gridlib.formats.arrays import Array, board_of
from gridlib.formats.boards import as_cell
from gridlib.formats.lines import plural
from gridlib.grid import Cell
from gridlib.shark import rules
from gridlib.shark.frames import SharkGame, look, turn_frames
from gridlib.shark.game import play, recorded
from gridlib.shark.rules import BLACK, EMPTY, RAINBOW, Board, Group
from gridlib.shark.sliders import distance_mark, is_maze, search_steps
from gridlib.shark.text import MAX_SIZE, as_board
from gridlib.view.display import film_of
from gridlib.view.frame import Film, Frame, Grid, Tile
from gridlib.view.marks import NOTICE, marked, ring
from gridlib.view.widgets.clickable import KEYS, ClickablePlayer

BRUSHES = {"Black": BLACK, "Rainbow": RAINBOW, **{str(colour): colour for colour in range(1, 6)}}


def explore(board: Any, *, large: bool = False) -> ClickablePlayer:
    """Click a cell to start a search from it."""
    rows = as_board(board)
    prompt = Frame(f"Click a cell to search from it. {KEYS}", [Grid(rows, look, {}, "Board")])
    opening = Film("A board to search", lambda: [prompt])
    return ClickablePlayer(lambda: opening, large=large, on_cell=partial(_search, rows))


def _search(board: Board, cell: Cell) -> Film:
    if board[cell[0]][cell[1]] <= RAINBOW:
        raise ValueError(f"A search cannot start at {cell}: click a coloured block.")
    film = replace(search_steps(board, *cell), start=-1)
    if is_maze(board):
        return film
    *steps, last = film.frames()
    group = rules.group_at(board, *cell)
    picture = replace(last.grid, marks=marked((ring("this search", NOTICE), group)))
    ending = replace(last, caption=_about(board, group), panels=[picture, *last.panels[1:]])
    return replace(film, frames=lambda: [*steps, ending])


def _about(board: Board, group: Group) -> str:
    """What the search from group[0] has found."""
    row, col = group[0]
    start = f"The {board[row][col]} at {group[0]}"
    if len(group) == 1:
        return f"{start} reaches nothing else. One block is not a group."
    size, rainbows, *_ = rules.rank(board, group)
    among = plural(rainbows, "rainbow") if rainbows else "no rainbow"
    return f"{start} is in a group of {size} blocks, with {among} among them."


def maze(board: Any, start: Cell, goal: Cell, *, large: bool = False) -> ClickablePlayer:
    """Click to change the walls or the goal, and see a shortest path. Black blocks are walls."""
    rows = [[BLACK if block == BLACK else EMPTY for block in line] for line in as_board(board)]
    start, goal, brush = as_cell(rows, start), as_cell(rows, goal), "Wall"
    for name, (row, col) in [("start", start), ("goal", goal)]:
        if rows[row][col] == BLACK:
            raise ValueError(f"the {name}, {(row, col)}, is a black block")

    def dip(chosen: str) -> Film:
        nonlocal brush
        brush = chosen
        return _maze_film(rows, start, goal, brush)

    def click(cell: Cell) -> Film:
        nonlocal goal
        row, col = cell
        if brush == "Goal":
            goal, rows[row][col] = cell, EMPTY
        elif cell in (start, goal):
            raise ValueError("A wall cannot stand on the start or on the goal.")
        else:
            rows[row][col] = EMPTY if rows[row][col] == BLACK else BLACK
        return _maze_film(rows, start, goal, brush)

    actions = {name: partial(dip, name) for name in ("Wall", "Goal")}
    return ClickablePlayer(actions["Wall"], large=large, on_cell=click, actions=actions)


def _maze_film(board: Board, start: Cell, goal: Cell, brush: str) -> Film:
    distance = grid.search(board, start, allowed=[EMPTY])
    path = [goal] if goal in distance else []
    for steps in reversed(range(distance.get(goal, 0))):  # back from the goal
        around = grid.neighbours(board, *path[-1])
        path.append(next(cell for cell in around if distance.get(cell) == steps))
    result = "No path reaches the goal."
    if path:
        result = f"A shortest path has {plural(distance[goal], 'step')}."
    numbered = path or list(distance)  # a number on every cell would hide the path
    marks = marked(
        *((distance_mark("pool", distance[cell]), [cell]) for cell in numbered),
        (ring("a shortest path", NOTICE), path),
        (Tile("badge", NOTICE, "G", "the goal"), [goal]),
    )
    click = "move the goal" if brush == "Goal" else "add or remove a wall"
    frame = Frame(f"{result} Click a cell to {click}. {KEYS}", [Grid(deepcopy(board), look, marks)])
    return Film("A maze to build", lambda: [frame], live=True)


class Painter(ClickablePlayer):
    def __init__(self, board: Board, large: bool) -> None:
        self._start, self._brush = board, "1"
        self._rows = deepcopy(board)
        actions: dict[str, Callable[[], Film]] = {
            **{name: partial(self._dip, name) for name in BRUSHES},
            "Restart": self._restart,
            "Replay": lambda: film_of(self),
        }
        super().__init__(
            self._canvas, large=large, on_cell=self._paint, actions=actions, start=board
        )

    @property
    def board(self) -> Array:
        """The board as it is painted now."""
        return board_of("shark", self._rows)

    def _work(self) -> list[str]:
        return [" ".join(map(str, row)) for row in self._rows]

    def _resume(self, work: Any) -> None:
        rows = as_board([[int(block) for block in str(row).split()] for row in work])
        if np.shape(rows) != np.shape(self._start):
            raise ValueError("this was painted on another board")
        self._rows = rows

    def _restart(self) -> Film:
        self._rows = deepcopy(self._start)
        return self._canvas()

    def _canvas(self) -> Film:
        caption = f"Choose a brush above, then click cells to paint them. {KEYS}"
        frame = Frame(caption, [Grid(self.board, look)], f"Brush: {self._brush}")
        return Film("A board to paint", lambda: [frame], live=True)

    def _film_(self, turns: range) -> Film:
        return film_of(play(self._rows), turns)

    def _dip(self, brush: str) -> Film:
        self._brush = brush
        return self._canvas()

    def _paint(self, cell: Cell) -> Film:
        if self._packed.film.live:  # a click on the replay only brings the canvas back
            self._rows[cell[0]][cell[1]] = BRUSHES[self._brush]
        return self._canvas()


class Challenge(ClickablePlayer):
    def __init__(self, board: Board, large: bool) -> None:
        self._start, self._target = board, rules.score(board)
        self._clicks: list[Cell] = []  # a cell of each group that has been taken
        actions = {"Undo": partial(self._keep, -1), "Restart": partial(self._keep, 0)}
        super().__init__(
            self._so_far, large=large, on_cell=self._take, actions=actions, start=board
        )

    @property
    def game(self) -> SharkGame:
        """The game so far."""
        return self._played(self._clicks)

    def _played(self, clicks: list[Cell]) -> SharkGame:
        cells = iter(clicks)
        turns = rules.turns(self._start, best_group=lambda board, _: _clicked(board, next(cells)))
        return recorded(self._start, islice(turns, len(clicks)))

    def _film_(self, turns: range) -> Film:
        return film_of(self.game, turns)

    def _work(self) -> list[Cell]:
        return self._clicks[:]

    def _resume(self, work: Any) -> None:
        clicks = [(row, col) for row, col in work]
        self._clicks = clicks[: len(self._played(clicks).turns)]

    def _keep(self, count: int) -> Film:
        del self._clicks[count:]
        return self._so_far()

    def _take(self, cell: Cell) -> Film:
        _clicked(self.game.board.tolist(), cell)  # which refuses a cell that is not in one group
        self._clicks.append(cell)
        return self._so_far()

    def _so_far(self) -> Film:
        game = self.game
        groups = rules.find_groups(game.board.tolist())
        margin = game.score - self._target
        if groups:
            caption = f"Click a group to take it. The rule scores {self._target} here. {KEYS}"
        elif margin > 0:
            caption = f"No group is left. You beat the rule's {self._target} by {margin}!"
        else:
            result = f"are {-margin} short of" if margin else "match"
            caption = f"No group is left. You {result} the rule's {self._target}."
        lit: dict[Cell, list[Tile]] = {cell: [] for group in groups for cell in group}

        def frames() -> Iterator[Frame]:
            for number, turn in enumerate(game.turns, 1):
                yield from turn_frames(turn, number)
            picture = Grid(game.board, look, lit, spotlight=bool(groups))
            yield Frame(caption, [picture], f"Score {game.score}", len(game.turns) + 1)

        return Film("Beat the rule", frames, start=-1, live=True)


def _clicked(board: Board, cell: Cell) -> Group:
    groups = [group for group in rules.find_groups(board) if cell in group]
    if len(groups) > 1:
        raise ValueError(f"The rainbow at {cell} is in several groups. Click a coloured block.")
    if not groups:
        kind = {EMPTY: "is empty", BLACK: "is black"}.get(board[cell[0]][cell[1]], "is alone")
        raise ValueError(f"{cell} {kind}, so it is in no group.")
    return groups[0]


def paint(board: Any = 4, *, large: bool = False) -> Painter:
    """Paint on a board, or on an all-black one of that size. The result is in `.board`."""
    if isinstance(board, int):
        if not 1 <= board <= MAX_SIZE:
            raise ValueError(f"the size is {board}, but it must be from 1 to {MAX_SIZE}")
        board = [[BLACK] * board] * board
    return Painter(as_board(board), large)


def challenge(board: Any, *, large: bool = False) -> Challenge:
    """Choose the groups yourself, and try to beat the rule's score. The result is in `.game`."""
    return Challenge(as_board(board), large)
