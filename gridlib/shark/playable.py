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
from gridlib.playing.game import Game
from gridlib.shark import rules
from gridlib.shark.frames import Turn, look, turn_frames
from gridlib.shark.game import play, recorded
from gridlib.shark.rules import BLACK, EMPTY, RAINBOW, Board, Group
from gridlib.shark.sliders import distance_mark, is_maze, search_steps
from gridlib.shark.text import MAX_SIZE, as_board
from gridlib.view.display import film_of
from gridlib.view.frame import Film, Frame, Grid, Tile
from gridlib.view.marks import NOTICE, marked, ring
from gridlib.view.widgets.clickable import KEYS, ClickablePlayer

BRUSHES = {"Black": BLACK, "Rainbow": RAINBOW, **{str(colour): colour for colour in range(1, 6)}}


class SearchExplorer(ClickablePlayer):
    def __init__(self, board: Board, large: bool) -> None:
        prompt = Frame(f"Click a cell to search from it. {KEYS}", [Grid(board, look, {}, "Board")])
        super().__init__(
            lambda: Film("A board to search", lambda: [prompt]),
            large=large,
            on_cell=partial(self._search, board),
        )

    def _search(self, board: Board, cell: Cell) -> Film:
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


class Maze(ClickablePlayer):
    def __init__(self, board: Board, start: Cell, goal: Cell, large: bool) -> None:
        self._rows, self._start, self._goal, self._brush = board, start, goal, "Wall"
        actions = {brush: partial(self._dip, brush) for brush in ("Wall", "Goal")}
        super().__init__(self._picture, large=large, on_cell=self._click, actions=actions)

    def _dip(self, brush: str) -> Film:
        self._brush = brush
        return self._picture()

    def _click(self, cell: Cell) -> Film:
        row, col = cell
        if self._brush == "Goal":
            self._goal, self._rows[row][col] = cell, EMPTY
        elif cell in (self._start, self._goal):
            raise ValueError("A wall cannot stand on the start or on the goal.")
        else:
            self._rows[row][col] = EMPTY if self._rows[row][col] == BLACK else BLACK
        return self._picture()

    def _picture(self) -> Film:
        distance = grid.search(self._rows, self._start, allowed=[EMPTY])
        if self._goal in distance:
            path = _path_back(self._rows, distance, self._goal)
            result = f"A shortest path has {plural(len(path) - 1, 'step')}."
        else:
            path, result = [], "No path reaches the goal."
        numbered = path or list(distance)  # a number on every cell would hide the path
        marks = marked(
            *((distance_mark("pool", distance[cell]), [cell]) for cell in numbered),
            (ring("a shortest path", NOTICE), path),
            (Tile("badge", NOTICE, "G", "the goal"), [self._goal]),
        )
        click = "move the goal" if self._brush == "Goal" else "add or remove a wall"
        picture = Grid(deepcopy(self._rows), look, marks)
        frame = Frame(f"{result} Click a cell to {click}. {KEYS}", [picture])
        return Film("A maze to build", lambda: [frame], live=True)


def _path_back(board: Board, distance: dict[Cell, int], goal: Cell) -> list[Cell]:
    path = [goal]
    for steps in reversed(range(distance[goal])):
        around = grid.neighbours(board, *path[-1])
        path.append(next(cell for cell in around if distance.get(cell) == steps))
    return path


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
        self._choices: list[Group] = []
        actions = {"Undo": partial(self._keep, -1), "Restart": partial(self._keep, 0)}
        super().__init__(
            self._so_far, large=large, on_cell=self._take, actions=actions, start=board
        )

    @property
    def game(self) -> Game[Turn]:
        """The game so far."""
        choices = iter(self._choices)
        turns = rules.turns(self._start, best_group=lambda board, groups: next(choices))
        return recorded(self._start, islice(turns, len(self._choices)))

    def _film_(self, turns: range) -> Film:
        return film_of(self.game, turns)

    def _work(self) -> list[Cell]:
        """Each group's anchor, which is in no other group."""
        return [rules.anchor(turn.before.tolist(), list(turn.group)) for turn in self.game.turns]

    def _resume(self, work: Any) -> None:
        choices: list[Group] = []

        def choose(board: Board, groups: list[Group]) -> Group:
            (group,) = [group for group in groups if tuple(work[len(choices)]) in group]
            choices.append(group)
            return group

        list(islice(rules.turns(self._start, best_group=choose), len(work)))
        self._choices = choices

    def _keep(self, count: int) -> Film:
        del self._choices[count:]
        return self._so_far()

    def _take(self, cell: Cell) -> Film:
        board = self.game.board.tolist()
        groups = [group for group in rules.find_groups(board) if cell in group]
        if len(groups) > 1:
            raise ValueError(f"The rainbow at {cell} is in several groups. Click a coloured block.")
        if not groups:
            kind = {EMPTY: "is empty", BLACK: "is black"}.get(board[cell[0]][cell[1]], "is alone")
            raise ValueError(f"{cell} {kind}, so it is in no group.")
        self._choices.append(groups[0])
        return self._so_far()

    def _so_far(self) -> Film:
        game = self.game
        groups = rules.find_groups(game.board.tolist())
        margin = (game.score or 0) - self._target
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


def explore(board: Any, *, large: bool = False) -> SearchExplorer:
    """Click a cell to start a search from it."""
    return SearchExplorer(as_board(board), large)


def maze(board: Any, start: Cell, goal: Cell, *, large: bool = False) -> Maze:
    """Click to change the walls or the goal, and see a shortest path. Black blocks are walls."""
    rows = [[BLACK if block == BLACK else EMPTY for block in line] for line in as_board(board)]
    start, goal = as_cell(rows, start), as_cell(rows, goal)
    for name, (row, col) in [("start", start), ("goal", goal)]:
        if rows[row][col] == BLACK:
            raise ValueError(f"the {name}, {(row, col)}, is a black block")
    return Maze(rows, start, goal, large)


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
