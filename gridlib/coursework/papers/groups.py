"""The paper on lessons 1 to 4: neighbours, search, groups and tie-breaks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from gridlib.coursework.papers.dice import Dice
from gridlib.coursework.papers.inputs import blocks, smaller_boards, typed
from gridlib.coursework.papers.solutions import (
    Keys,
    Steps,
    chosen_group,
    landings,
    linked_groups,
    winding_path,
)
from gridlib.coursework.papers.task import (
    Paper,
    Rules,
    Task,
    mistake,
    ranking_mistakes,
    step_in_words,
    titled,
)
from gridlib.grid import SIDES, Board, Cell
from gridlib.practice.answers import CELLS, GROUPS, NUMBER
from gridlib.practice.exercise import Case, Inputs, Mistake
from gridlib.shark.look import look
from gridlib.view.frame import Frame, Grid, Table
from gridlib.view.marks import badge, flag, marked, ring

# Task 1

JUMPS = (
    ((-2, 0), (-1, 1), (0, 2), (1, 0), (1, -2)),
    ((-2, 1), (-1, -1), (0, 1), (2, 0), (0, -2)),
    ((-1, 0), (-1, 2), (2, 2), (1, -1), (0, -2)),
    ((-2, -1), (-1, 1), (1, 2), (2, 0), (0, -1)),
    ((-2, 0), (0, 1), (2, 1), (1, -1), (-1, -2)),
    ((-2, 2), (1, 1), (2, -1), (0, -2), (-1, 0)),
    ((-2, -2), (-1, 1), (0, 2), (2, -1), (0, -1)),
)


def _landings_statement(jumps: Steps) -> str:
    return (
        "A frog sits on `(row, col)`. It knows five jumps, and no others:\n\n"
        + "".join(f"- {step_in_words(jump)}\n" for jump in jumps)
        + "\nIt can jump over anything, but it cannot land on a black block or off the board. "
        "Return the cells where it can land after one jump, in any order. "
        "The board is a rectangle, and the frog never starts on a black block."
    )


def _landings_example(jumps: Steps) -> Case:
    board = [[1] * 5 for _ in range(5)]
    board[2 + jumps[1][0]][2 + jumps[1][1]] = -1
    return board, 2, 2


def _deal_frog(dice: Dice, size: int, rules: Rules) -> Case:
    height, width = dice.shape(size)
    board = dice.board(height, width, [1, 2, 0, -1])
    row, col = (dice.pick([0, n - 1, n // 2, dice.pick(range(n))]) for n in (height, width))
    board[row][col] = 1
    return board, row, col


def _smaller_frog(case: Case) -> Iterator[Case]:
    board, row, col = case
    for after, (cell,) in smaller_boards(board, 1, keep=[(row, col)]):
        yield after, *cell


def _wrapping(board: Board[int], row: int, col: int, jumps: Steps) -> list[Cell]:
    cells = [(row + dr, col + dc) for dr, dc in jumps]
    return [(r, c) for r, c in cells if r < len(board) and c < len(board[0]) and board[r][c] != -1]


def _landings_mistakes(jumps: Steps) -> list[Mistake]:
    def jumping(steps: Any) -> Any:
        return partial(landings, jumps=tuple(steps))

    return [
        mistake("lesson-rule", "01_grids", "These are the lesson's side neighbours, not the "
                "frog's jumps.", jumping(SIDES)),
        mistake("row-col-swapped", "01_grids", "Rows and columns have changed places in the "
                "jumps.", jumping((dc, dr) for dr, dc in jumps)),
        mistake("upside-down", "01_grids", "Up and down have changed places: row numbers grow "
                "downwards.", jumping((-dr, dc) for dr, dc in jumps)),
        mistake("jump-missing", "01_grids", "One of the jumps is missing.",
                *(jumping(j for j in jumps if j != lost) for lost in jumps)),
        mistake("lands-on-black", "01_grids", "The frog lands on black blocks.",
                lambda board, *at: landings([[1] * len(board[0])] * len(board), *at, jumps=jumps)),
        mistake("negative-index", "01_grids", "A negative index wraps round, so cells above or "
                "left of the board get through.", partial(_wrapping, jumps=jumps)),
    ]  # fmt: skip


LANDINGS = Task(
    landings,
    "The frog's jumps",
    "01_grids",
    [{"jumps": jumps} for jumps in JUMPS],
    _landings_statement,
    _landings_example,
    _deal_frog,
    Inputs(
        tuple,
        "a rectangular board, and a cell that is not black",
        _smaller_frog,
        "a row or a column goes, or a cell becomes 1",
        lambda case: Grid(case[0], look, marked((flag("F", "the frog"), [case[1:]]))),
    ),
    CELLS,
    _landings_mistakes,
)

# Task 2

_ACROSS, _DOWN = ((0, -1), (0, 1)), ((-1, 0), (1, 0))
_RISING, _FALLING = ((-1, 1), (1, -1)), ((-1, -1), (1, 1))
LINKS: dict[Steps, str] = {
    _ACROSS + _RISING + _FALLING: "side by side in a row, or corner to corner",
    _DOWN + _RISING + _FALLING: "one directly above the other, or corner to corner",
    SIDES + _RISING: "side to side, or corner to corner along the rising diagonal (↗)",
    SIDES + _FALLING: "side to side, or corner to corner along the falling diagonal (↘)",
}


def _links_statement(links: Steps, least: int) -> str:
    return (
        f"Two cells are **linked** if they touch {LINKS[links]}. No other cells are linked.\n\n"
        "As in lesson 3, a group holds blocks of one colour (at least one) and any rainbows, and "
        "is as large as it can be. One rainbow may be in groups of several colours. But now a "
        f"group is joined through links, and it needs **at least {least} cells**.\n\n"
        "Return a list of all the groups, each once. A group is a list of cells. "
        "The order does not matter. The board is a rectangle with no empty cells."
    )


def _greedy_groups(board: Board[int], links: Steps, least: int) -> list[list[Cell]]:
    """Each search keeps the rainbows that it has found."""
    groups = []
    while found := linked_groups(board, links=links, least=1):
        groups.append(found[0])
        for row, col in found[0]:
            board[row][col] = -1
    return [group for group in groups if len(group) >= least]


def _links_mistakes(links: Steps, least: int) -> list[Mistake]:
    def linking(links: Steps, least: int) -> Any:
        return partial(linked_groups, links=links, least=least)

    return [
        mistake("lesson-rule", "03_block_groups", "Cells are joined through the four sides, as in "
                "the lesson, not through this task's links.",
                linking(SIDES, 2), linking(SIDES, least)),
        mistake("all-eight", "01_grids", "All eight neighbours count as linked.",
                linking(SIDES + _RISING + _FALLING, least)),
        mistake("least-size", "03_block_groups", "The smallest size for a group is wrong.",
                *(linking(links, size) for size in range(1, 6) if size != least)),
        mistake("rainbows-stay-visited", "03_block_groups", "Rainbows stay marked as visited, so "
                "the next colour cannot use them.",
                partial(_greedy_groups, links=links, least=least)),
    ]  # fmt: skip


LINKED_GROUPS = Task(
    linked_groups,
    "Groups with other links",
    "03_block_groups",
    [{"links": links, "least": least} for least in (3, 4) for links in LINKS],
    _links_statement,
    lambda **rules: (typed("1 -1 -1 2 2 / -1 1 -1 2 -1 / 1 1 0 2 3 / -1 3 -1 -1 3 / 3 3 4 4 3"),),
    lambda dice, size, rules: (dice.blocks(*dice.shape(size)),),
    blocks("a full rectangular board", -1, square=False),
    GROUPS,
    _links_mistakes,
)

# Task 3

LESSON_KEYS = (("size", 1), ("rainbows", 1), ("row", 1), ("column", 1))
KEYS = (
    (("rainbows", 1), ("size", -1), ("column", 1), ("row", -1)),
    (("rainbows", -1), ("size", 1), ("row", -1), ("column", 1)),
    (("size", -1), ("rainbows", -1), ("column", 1), ("row", 1)),
    (("rainbows", 1), ("size", 1), ("column", -1), ("row", -1)),
    (("size", 1), ("rainbows", -1), ("column", -1), ("row", 1)),
    (("rainbows", -1), ("size", -1), ("row", 1), ("column", -1)),
    (("rainbows", 1), ("size", -1), ("row", -1), ("column", -1)),
    (("size", -1), ("rainbows", -1), ("row", -1), ("column", 1)),
    (("rainbows", -1), ("size", 1), ("column", 1), ("row", -1)),
)
_WINS = {
    "size": {1: "the most cells", -1: "the fewest cells"},
    "rainbows": {1: "the most rainbows", -1: "the fewest rainbows"},
    "row": {1: "the largest anchor row", -1: "the smallest anchor row"},
    "column": {1: "the largest anchor column", -1: "the smallest anchor column"},
}


def _choice_statement(keys: Keys) -> str:
    return (
        "Return the group that wins. Go down this list, and use a line only to break a tie in "
        "the lines above it:\n\n"
        + "".join(f"{n}. {_WINS[name][sign]}\n" for n, (name, sign) in enumerate(keys, 1))
        + "\n`groups` holds one or more of lesson 3's groups, each a list of cells, in no "
        "particular order. A group's **anchor** is as in lesson 4: of its cells that are not "
        "rainbows, the one with the smallest row, then the smallest column."
    )


def _with_groups(board: Board[int]) -> Case:
    groups = linked_groups(board, links=SIDES, least=2)
    dice = Dice(str(board))  # neither the groups nor their cells come in a helpful order
    return board, dice.shuffled(dice.shuffled(group) for group in groups)


def _deal_ties(dice: Dice, size: int, rules: Rules) -> Case:
    """Random boards seldom tie, so most of these are short strips with black between them."""
    size = max(size, 2)
    board = dice.blocks(size, size)
    if dice.pick([True, True, False]):
        strips = dice.shuffled([[1, 1], [0, 2], [3, 0], [4, 0, 4], [0, 5, 5], [2, 2, 2]])[:3]
        for row in range(size):
            line = [-1] * (size if row % 2 else dice.pick([0, 0, 1, 2]))
            while len(line) < size:
                line += [*dice.pick(strips), -1]
            board[row] = line[:size]
        board = dice.pick([board, [list(column) for column in zip(*board)]])
    case = _with_groups(board)
    return case if case[1] else _deal_ties(dice, size, rules)


def _smaller_ties(case: Case) -> Iterator[Case]:
    smaller = (_with_groups(board) for board, _ in smaller_boards(case[0], -1, square=True))
    return (case for case in smaller if case[1])


def _letter(number: int) -> str:
    return chr(ord("a") + number % 26)


def _draw_groups(case: Case) -> Grid:
    layers = [(badge(_letter(n), "its group"), group) for n, group in enumerate(case[1])]
    return Grid(case[0], look, marked(*layers))


def _choice_picture(case: Case, winner: list[Cell], keys: Keys) -> Frame:
    board, groups = case
    rows = []
    for number, group in enumerate(groups):
        row, col = min((r, c) for r, c in group if board[r][c] != 0)
        rainbows = sum(board[r][c] == 0 for r, c in group)
        facts = {"size": len(group), "rainbows": rainbows, "row": row, "column": col}
        rows.append([_letter(number), *(facts[name] for name, _ in keys)])
    header = ["group", *(name for name, _ in keys)]
    table = Table(header, rows, "The winner is shaded", chosen=groups.index(winner))
    return Frame("", [replace(_draw_groups(case), title="Given"), table])


def _choice_mistakes(keys: Keys) -> list[Mistake]:
    def ranking(*keys: tuple[str, int]) -> Any:
        return partial(chosen_group, keys=keys)

    def rainbow_anchor(board: Board[int], groups: list[list[Cell]]) -> list[Cell]:
        def rank(group: list[Cell]) -> list[int]:
            facts = dict(zip(("row", "column"), min(group)), size=len(group))
            facts["rainbows"] = sum(board[r][c] == 0 for r, c in group)
            return [sign * facts[name] for name, sign in keys]

        return max(groups, key=rank)

    lesson = "04_tie_breaking"
    return [
        mistake("lesson-rule", lesson, "This is the lesson's order of tie-breaks, not this "
                "task's.", ranking(*LESSON_KEYS)),
        *ranking_mistakes(chosen_group, keys),
        mistake("rainbows-left-out", lesson, "The number of rainbows is left out.",
                ranking(*(key for key in keys if key[0] != "rainbows"))),
        mistake("rainbow-anchor", lesson, "A rainbow is allowed to be the anchor.", rainbow_anchor),
    ]  # fmt: skip


CHOSEN_GROUP = Task(
    chosen_group,
    "Another tie-break",
    "04_tie_breaking",
    [{"keys": keys} for keys in KEYS],
    _choice_statement,
    lambda keys: _with_groups(
        typed("1 0 1 -1 2 / -1 -1 3 -1 0 / 4 -1 3 -1 -1 / 4 -1 -1 5 5 / 4 -1 1 -1 0")
    ),
    _deal_ties,
    Inputs(
        tuple,
        "a full square board and all its groups",
        _smaller_ties,
        "a row and a column go, or a cell turns black",
        _draw_groups,
    ),
    CELLS,
    _choice_mistakes,
    picture=_choice_picture,
)

# Task 4

_BOTH = ("left", "right")
_TURN = {"left": "counter-clockwise", "right": "clockwise"}


def _path_statement(straight: int, turns: tuple[str, ...]) -> str:
    side = turns[0]
    turning = (
        "to its left or its right"
        if turns == _BOTH
        else f"**only to its own {side}** ({_TURN[side]})"
    )
    limit = (
        "It **must turn after every step**."
        if straight == 1
        else f"It may take **at most {straight} steps in a row** in one direction."
    )
    return (
        "A cart drives from `start` to `goal`, one side step at a time. It never enters a black "
        "block or leaves the board.\n\n"
        "- Its first step may go in any direction.\n"
        f"- {limit}\n"
        f"- Between two steps it may make one quarter turn, {turning}. So it can never reverse.\n"
        "- It may come to a cell more than once, and may pass through `start`.\n\n"
        "Return the fewest steps, or `-1` if the cart cannot get there. The board is a rectangle. "
        "`start` and `goal` are `(row, col)` cells that are not black; if they are equal, "
        "return `0`."
    )


def _deal_road(dice: Dice, size: int, rules: Rules) -> Case:
    height, width = dice.shape(size)
    board = dice.board(height, width, [1] * dice.pick([5, 9, 20]) + [0, 2, -1])
    cells = [(row, col) for row in range(height) for col in range(width)]
    start = dice.pick(cells)
    in_line = [cell for cell in cells if cell[0] == start[0] or cell[1] == start[1]]
    goal = dice.pick(dice.pick([cells, in_line]))
    for row, col in (start, goal):
        board[row][col] = 1
    return board, start, goal


def _draw_road(case: Case) -> Grid:
    board, start, goal = case
    return Grid(board, look, marked((flag("S", "start"), [start]), (flag("G", "goal"), [goal])))


def _routes(case: Case, straight: int, turns: tuple[str, ...], once: bool) -> Iterator[list[Cell]]:
    """Legal routes, shortest first. With `once`, no search comes back to a cell."""
    board, start, _ = case
    queue = [([start], heading, 0) for heading in SIDES]
    seen: set[object] = {start}
    for route, (dr, dc), run in queue:
        yield route
        turned = {"left": (-dc, dr), "right": (dc, -dr)}
        for heading, length in [((dr, dc), run + 1), *((turned[side], 1) for side in turns)]:
            for cell in landings(board, *route[-1], jumps=(heading,)):
                state = cell if once else (cell, heading, length)
                if length <= straight and state not in seen:
                    seen.add(state)
                    queue.append(([*route, cell], heading, length))


def _path_picture(case: Case, steps: int, straight: int, turns: tuple[str, ...]) -> Frame:
    route = next(each for each in _routes(case, straight, turns, False) if each[-1] == case[2])
    numbers = {cell: ",".join(str(n) for n, at in enumerate(route) if at == cell) for cell in route}
    layers = [(badge(label, "steps so far"), [cell]) for cell, label in numbers.items()]
    driven = Grid(case[0], look, marked((ring("on the route"), set(route)), *layers))
    return Frame("", titled({"Given": _draw_road(case), f"One route of {steps} steps": driven}))


def _path_mistakes(straight: int, turns: tuple[str, ...]) -> list[Mistake]:
    def driving(straight: int, turns: tuple[str, ...]) -> Any:
        return partial(winding_path, straight=straight, turns=turns)

    def each_cell_once(*case: Any) -> int:
        routes = _routes(case, straight, turns, once=True)
        return next((len(route) - 1 for route in routes if route[-1] == case[2]), -1)

    others = [each for each in [("left",), ("right",), _BOTH] if each != turns]
    return [
        mistake("lesson-rule", "02_bfs", "This is the lesson's shortest path, which ignores how "
                "the cart may steer.", driving(1000, _BOTH)),
        mistake("run-length", "02_bfs", "The limit on steps in a row is out by one.",
                *(driving(limit, turns) for limit in (straight - 1, straight + 1) if limit)),
        mistake("wrong-turns", "02_bfs", "The cart does not make the turns that the rule gives it.",
                *(driving(straight, each) for each in others)),
        mistake("visited-by-cell", "02_bfs", "A cell is visited only once, though reaching it in "
                "another way could open other routes.", each_cell_once),
    ]  # fmt: skip


WINDING_PATH = Task(
    winding_path,
    "The cart that must steer",
    "02_bfs",
    [
        {"straight": straight, "turns": turns}
        for straight, turns in [
            (2, _BOTH), (3, ("left",)), (1, _BOTH), (2, ("right",)), (3, ("right",))
        ]
    ],
    _path_statement,
    lambda **rules: (typed("1 1 1 1 -1 / 1 1 1 1 1 / 1 1 1 1 1 / 1 1 1 1 1 / -1 1 1 1 1"),
                     (2, 0), (2, 4)),
    _deal_road,
    Inputs(
        tuple,
        "a rectangular board, and two cells that are not black",
        lambda case: ((board, *ends) for board, ends in smaller_boards(case[0], 1, keep=case[1:])),
        "a row or a column goes, or a cell becomes 1",
        _draw_road,
    ),
    NUMBER,
    _path_mistakes,
    picture=_path_picture,
)  # fmt: skip

PAPER = Paper(
    "Neighbours, groups and paths",
    "1 to 4",
    "A board is a list of rows. `-1` is a black block, `0` a rainbow and `1` to `5` a colour. "
    "No board is larger than 20×20.",
    [LANDINGS, LINKED_GROUPS, CHOSEN_GROUP, WINDING_PATH],
    "In lesson 2 the search marks a *cell* as visited, and never enters it again. Explain why "
    "that is not enough for the cart in task 4, and what your search marks instead.",
    [
        (2, "A small board on which marking cells goes wrong, with the right and the wrong answer"),
        (2, "What you mark instead, and why the first arrival at the goal is still the shortest"),
        (1, "How the running time grows on an n×n board, with a reason"),
    ],
    "The board should have a cell that the cart reaches first with a heading or run that leads "
    "nowhere, and later with one that leads to the goal; check it with the student's own "
    "function. The search marks (cell, heading, steps in a row). These states form a graph in "
    "which every move costs one step, and the queue hands them out in order of distance, so the "
    "first state on the goal is the nearest. There are at most 12 states to a cell and "
    "three moves from each, so the time is O(n²).",
)
