"""The paper on lessons 8 and 9: rays, moves and turns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from gridlib.coursework.papers.dice import Dice
from gridlib.coursework.papers.inputs import smaller_boards
from gridlib.coursework.papers.solutions import (
    Keys,
    Steps,
    bent_flips,
    best_move,
    captures,
    final_board,
)
from gridlib.coursework.papers.task import (
    Paper,
    Rules,
    Task,
    listed,
    mistake,
    ranking_mistakes,
    step_in_words,
    titled,
)
from gridlib.grid import SIDES, Board, Cell, inside
from gridlib.othello.look import look
from gridlib.practice import answers
from gridlib.practice.exercise import Case, Inputs, Mistake
from gridlib.view.frame import Frame, Grid, Table
from gridlib.view.marks import badge, flag, marked

DIAGONALS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
EIGHT = SIDES + DIAGONALS
OTHER = {"B": "W", "W": "B"}
_FLIPS = (
    "Return the cells that flip when `player` puts a disc on the empty cell `(row, col)`: "
    "each once, in any order, and `[]` if there are none. Do not count the new disc."
)


def _typed(rows: str) -> Board[str]:
    return [list(row) for row in rows.split()]


def _deal_position(dice: Dice, size: int, rules: Rules) -> Case:
    player = dice.pick("BW")
    bag = player * dice.pick([1, 2]) + OTHER[player] * dice.pick([2, 3, 5]) + "."
    return dice.board(size, size, bag + dice.pick(["", "."])), player


def _deal_move(dice: Dice, size: int, rules: Rules) -> Case:
    board, player = _deal_position(dice, size, rules)
    row, col = dice.pick(range(size)), dice.pick(range(size))
    board[row][col] = "."
    return board, row, col, player


def _smaller_move(case: Case) -> Iterator[Case]:
    board, row, col, player = case
    for after, (cell,) in smaller_boards(board, ".", keep=[(row, col)], square=True):
        yield after, *cell, player


_SHRINKS = "a row and a column go, or a disc is taken away"
MOVE = Inputs(
    tuple,
    "a square board, an empty cell and a player",
    _smaller_move,
    _SHRINKS,
    lambda case: Grid(case[0], look, marked((flag(case[3], "the new disc"), [case[1:3]]))),
)

# Task 1

RAYS = (
    (*SIDES, (-1, 2), (1, -2)),
    (*DIAGONALS, (-2, 1), (2, -1)),
    ((0, 1), (0, -1), (-1, 1), (1, -1), (2, 1), (-2, -1)),
    (*SIDES, (2, 1), (-2, -1)),
    (*DIAGONALS, (1, 2), (-1, -2)),
    ((1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 2), (1, -2)),
    (*DIAGONALS, (0, 2), (0, -2)),
)


def _rays_statement(rays: Steps) -> str:
    return (
        "There are six rays now, not eight. Each ray repeats one of these steps:\n\n"
        + "".join(f"- {step_in_words(step)}\n" for step in rays)
        + "\nA long step jumps over whatever lies between. As in lesson 8, an unbroken run of the "
        f"opponent's discs along a ray flips if one of `player`'s discs closes it.\n\n{_FLIPS}"
    )


def _rays_example(rays: Steps) -> Case:
    """Runs along a long ray and a short one, and one where there is no longer a ray."""
    board = [["."] * 5 for _ in range(5)]
    long_row, long_col = next(ray for ray in rays[4:] if ray[1] > 0)
    row, onward = (4, -1) if long_row < 0 else (0, 1)
    for dr, dc in [(onward, 0), (onward, 1), (long_row, long_col)]:
        board[row + dr][dc], board[row + 2 * dr][2 * dc] = "W", "B"
    return board, row, 0, "B"


def _careless(board: Board[str], row: int, col: int, player: str, rays: Steps, slip: str) -> Any:
    flipped = []
    for dr, dc in rays:
        ray = [(row + n * dr, col + n * dc) for n in range(1, len(board))]
        ray = [cell for cell in ray if inside(board, *cell)]
        if slip == "jump":
            ray = [(r, c) for r, c in ray if board[r][c] != "."]
        discs = "".join(board[r][c] for r, c in ray) + (player if slip == "edge" else ".")
        length = len(discs) - len(discs.lstrip(OTHER[player]))
        if discs[length] == player:
            flipped += ray[: min(length, 1) if slip == "one" else length]
    return flipped


def _rays_mistakes(rays: Steps) -> list[Mistake]:
    def along(steps: Any) -> Any:
        return partial(captures, rays=tuple(steps))

    lesson, careless = "08_othello_flips", partial(_careless, rays=rays)
    return [
        mistake("lesson-rule", lesson, "These are the lesson's eight rays, not this task's six.",
                along(EIGHT)),
        mistake("direction-missing", lesson, "One of the rays is missing.",
                *(along(ray for ray in rays if ray != lost) for lost in rays)),
        mistake("row-col-swapped", "01_grids", "Rows and columns have changed places in the "
                "steps.", along((dc, dr) for dr, dc in rays)),
        mistake("one-per-direction", lesson, "Only one disc flips in each direction.",
                partial(careless, slip="one")),
        mistake("jumps-empty", lesson, "A run goes on over an empty cell.",
                partial(careless, slip="jump")),
        mistake("closed-by-edge", lesson, "The edge of the board closes a run.",
                partial(careless, slip="edge")),
    ]  # fmt: skip


CAPTURES = Task(
    captures,
    "Other rays",
    "08_othello_flips",
    [{"rays": rays} for rays in RAYS],
    _rays_statement,
    _rays_example,
    _deal_move,
    MOVE,
    answers.CELLS,
    _rays_mistakes,
)

# Task 2

KEYS = (
    (("flips", 1), ("replies", -1), ("column", 1), ("row", -1)),
    (("replies", -1), ("flips", -1), ("row", 1), ("column", -1)),
    (("flips", -1), ("replies", -1), ("column", -1), ("row", 1)),
    (("replies", -1), ("flips", 1), ("row", -1), ("column", 1)),
    (("flips", 1), ("replies", 1), ("row", 1), ("column", 1)),
    (("replies", 1), ("flips", -1), ("column", 1), ("row", 1)),
    (("flips", -1), ("replies", 1), ("row", -1), ("column", 1)),
    (("replies", -1), ("flips", 1), ("column", -1), ("row", -1)),
)
_WINS = {
    "flips": {1: "the most flips", -1: "the fewest flips"},
    "replies": {1: "the most replies", -1: "the fewest replies"},
    "row": {1: "the largest row", -1: "the smallest row"},
    "column": {1: "the largest column", -1: "the smallest column"},
}


def _move_statement(keys: Keys) -> str:
    return (
        "Choose a move for `player`, with the **usual eight rays** of lesson 8. A move's "
        "**replies** are the legal moves that the opponent has once it is played. Go down this "
        "list, and use a line only to break a tie in the lines above it:\n\n"
        + "".join(f"{n}. {_WINS[name][sign]}\n" for n, (name, sign) in enumerate(keys, 1))
        + "\nReturn the winning move as `(row, col)`, or `None` if `player` has no legal move."
    )


def _moves(board: Board[str], player: str) -> dict[Cell, list[Cell]]:
    cells = [(r, c) for r, line in enumerate(board) for c, disc in enumerate(line) if disc == "."]
    return {cell: flips for cell in cells if (flips := captures(board, *cell, player, rays=EIGHT))}


def _placed(board: Board[str], player: str, cells: list[Cell]) -> Board[str]:
    return [
        [player if (r, c) in cells else disc for c, disc in enumerate(line)]
        for r, line in enumerate(board)
    ]


def _move_picture(case: Case, best: Cell, keys: Keys) -> Frame:
    board, player = case
    moves = _moves(board, player)
    rows = []
    for letter, (move, flips) in zip("abcdefgh", moves.items()):
        replies = _moves(_placed(board, player, [move, *flips]), OTHER[player])
        facts = {"flips": len(flips), "replies": len(replies), "row": move[0], "column": move[1]}
        rows.append([letter, *(facts[name] for name, _ in keys)])
    marks = marked(*((badge(row[0], "a legal move"), [move]) for row, move in zip(rows, moves)))
    header = ["move", *(name for name, _ in keys)]
    table = Table(header, rows, "The winner is shaded", chosen=list(moves).index(best))
    return Frame("", [Grid(board, look, marks, "Given: Black to move"), table])


def _move_mistakes(keys: Keys) -> list[Mistake]:
    return [
        mistake("replies-left-out", "08_othello_flips", "The replies make no difference: they are "
                "left out, or counted before the move is played.",
                partial(best_move, keys=tuple(key for key in keys if key[0] != "replies"))),
        *ranking_mistakes(best_move, keys),
    ]  # fmt: skip


BEST_MOVE = Task(
    best_move,
    "Choosing a move",
    "08_othello_flips",
    [{"keys": keys} for keys in KEYS],
    _move_statement,
    lambda keys: (_typed("..... .WWB. .WB.. .BW.. ....."), "B"),
    _deal_position,
    Inputs(
        tuple,
        "a square board and a player",
        lambda case: ((board, case[1]) for board, _ in smaller_boards(case[0], ".", square=True)),
        _SHRINKS,
        lambda case: Grid(case[0], look),
    ),
    replace(
        answers.CELL,
        described="a (row, col) cell, or None",
        read=lambda value: None if value is None else answers.CELL.read(value),
        key=lambda value: value and answers.CELL.key(value),
        draw=lambda given, value, other: (
            answers.CELL.draw(given, value, other or value) if value else given
        ),
        differences=lambda expected, actual: "",
    ),
    _move_mistakes,
    largest=10,
    picture=_move_picture,
)

# Task 3

_TIMES = {1: "once", 2: "twice", 3: "three times"}


def _bent_statement(side: str, bends: int) -> str:
    way = "clockwise" if side == "right" else "counter-clockwise"
    return (
        "The usual eight rays now bend at the edge. When a ray stands on an opponent's disc and "
        f"its next step would leave the board, it first makes a **quarter turn {way}** (to its own "
        f"{side}). If the step would still leave the board, it turns again.\n\n"
        f"- Each ray may turn **at most {_TIMES[bends]}**. If it needs more, its run is open.\n"
        "- A ray never turns on the new disc's own cell, and that cell counts as empty.\n"
        "- As in lesson 8, a run flips if one of `player`'s discs closes it. Every ray reads the "
        f"board as it was before the move.\n\n{_FLIPS}"
    )


def _bent_mistakes(side: str, bends: int) -> list[Mistake]:
    def bending(side: str, bends: int) -> Any:
        return partial(bent_flips, side=side, bends=bends)

    lesson = "08_othello_flips"
    return [
        mistake("lesson-rule", lesson, "The rays stop at the edge, as in the lesson.",
                bending(side, 0)),
        mistake("clockwise", "06_rotation", "The rays turn the wrong way.",
                bending("left" if side == "right" else "right", bends)),
        mistake("bend-count", lesson, "The limit on a ray's turns is wrong.",
                *(bending(side, count) for count in (1, 2, 3, 4, 50) if count != bends)),
    ]  # fmt: skip


def _deal_bends(dice: Dice, size: int, rules: Rules) -> Case:
    """A ray must cross the board to bend, so many boards are nearly all the opponent's."""
    board, row, col, player = _deal_move(dice, size, rules)
    if dice.pick([True, True, False]):
        board = dice.board(size, size, OTHER[player] * 3 * size + player * 3 + ".")
        board[row][col] = "."
    return board, row, col, player


BENT_FLIPS = Task(
    bent_flips,
    "Rays that bend",
    "08_othello_flips",
    [
        {"side": side, "bends": bends}
        for side, bends in [("right", 2), ("left", 1), ("left", 3), ("right", 1), ("left", 2)]
    ],
    _bent_statement,
    lambda side, bends: (_typed("BWWWB ..W.. ..... ..... ....."), 2, 2, "B"),
    _deal_bends,
    MOVE,
    answers.CELLS,
    _bent_mistakes,
)

# Task 4

START = "...... ...... ..WB.. ..BW.. ...... ......"
USUAL: Rules = {"least": None, "rows": (), "cols": ()}


def _again_statement(least: int | None, rows: tuple[int, ...], cols: tuple[int, ...]) -> str:
    reasons = [
        *([f"flips {least} or more discs"] if least else []),
        *([f"is in row {listed(rows, 'or')}"] if rows else []),
        *([f"is in column {listed(cols, 'or')}"] if cols else []),
    ]
    return (
        "Replay a game on the 6×6 board, with the usual eight rays. White starts on (2, 2) and "
        "(3, 3), Black on (2, 3) and (3, 2), and Black moves first.\n\n"
        f"One rule is new. After a move that **{', or '.join(reasons)}**, the same player moves "
        "again. After any other move it is the opponent's turn. Either way, a player who has no "
        "legal move passes.\n\n"
        "`moves` is a list of `(row, col)` cells, counted from 0. Every move is legal, passes are "
        "not written down, and the game may be unfinished. Return the board after the last move."
    )


def _game(dice: Dice, length: int, rules: Rules) -> Iterator[tuple[Cell, str, Board[str]]]:
    """A random game: each move, who made it, and the board after it."""
    board, player = _typed(START), "B"
    for _ in range(length):
        if not (moves := _moves(board, player)):
            player = OTHER[player]
            if not (moves := _moves(board, player)):
                return
        row, col = move = dice.pick(list(moves))
        board = _placed(board, player, [move, *moves[move]])
        yield move, player, board
        many = len(moves[move]) >= (rules["least"] or 36)
        if not (many or row in rules["rows"] or col in rules["cols"]):
            player = OTHER[player]


def _deal_log(dice: Dice, size: int, rules: Rules) -> Case:
    length = size * (size + 1) // 2  # from size 8 on, the game is played to its end
    return ([move for move, _, _ in _game(dice, length, rules)],)


def _short_game(rules: Rules) -> list[tuple[Cell, str, Board[str]]]:
    """A short game whose last move is an extra one, and would not end the same otherwise."""
    games = [list(_game(Dice(f"example {n}"), 12, rules)) for n in range(60)]
    return next(
        game[:length]
        for length in range(3, 13)
        for game in games
        if len(game) >= length
        and game[length - 1][1] == game[length - 2][1]
        and final_board([each[0] for each in game[:length]], **USUAL) != game[length - 1][2]
    )


def _again_picture(case: Case, after: Board[str], **rules: Any) -> Frame:
    game = _short_game(rules)
    panels = {}
    for number, (move, player, board) in list(enumerate(game, 1))[-3:]:
        again = " again" if number > 1 and game[number - 2][1] == player else ""
        title = f"Move {number}: {'Black' if player == 'B' else 'White'}{again}"
        panels[title] = Grid(board, look, marked((flag("+", "the new disc"), [move])))
    return Frame("", titled(panels))


def _replayed(moves: list[Cell], passes: bool, **rules: Any) -> Board[str]:
    """A replay that takes its turns by these rules, and puts each disc down, legal or not."""
    board, player = _typed(START), "B"
    for row, col in moves:
        if passes and not _moves(board, player):
            player = OTHER[player]
        flips = captures(board, row, col, player, rays=EIGHT)
        board = _placed(board, player, [(row, col), *flips])
        many = len(flips) >= (rules["least"] or 36)
        if not (many or row in rules["rows"] or col in rules["cols"]):
            player = OTHER[player]
    return board


def _again_mistakes(**rules: Any) -> list[Mistake]:
    lesson = "09_othello_games"
    return [
        mistake("lesson-rule", lesson, "Nobody ever moves again: the turns go as in the lesson.",
                partial(final_board, **USUAL), partial(_replayed, passes=True, **USUAL),
                partial(_replayed, passes=False, **USUAL)),
        mistake("no-passes", lesson, "A player with no legal move does not pass, so every move "
                "after that is wrong.", partial(_replayed, passes=False, **rules)),
    ]  # fmt: skip


FINAL_BOARD = Task(
    final_board,
    "A game with extra moves",
    "09_othello_games",
    [
        {"least": least, "rows": rows, "cols": cols}
        for least, rows, cols in [
            (2, (), ()), (None, (0, 5), (0, 5)), (3, (0,), ()), (None, (), (1, 4)),
            (None, (0, 5), ()), (3, (), (5,)), (None, (1, 4), ()), (None, (), (0, 5)),
            (2, (5,), ()),
        ]
    ],
    _again_statement,
    lambda **rules: ([move for move, _, _ in _short_game(rules)],),
    _deal_log,
    Inputs(
        tuple,
        "the moves of a legal game",
        lambda case: ((case[0][:length],) for length in range(1, len(case[0]))),
        "the game is cut short",
    ),
    answers.board(look, values=str, in_place=False),
    _again_mistakes,
    picture=_again_picture,
)  # fmt: skip

PAPER = Paper(
    "Rays, moves and turns",
    "8 and 9",
    'A board is a square list of rows that hold `"."` (empty), `"B"` (black) or `"W"` (white), '
    'and `player` is `"B"` or `"W"`. In tasks 1 to 3 it may be any size from 1×1 to 20×20, with '
    "the discs anywhere.",
    [CAPTURES, BEST_MOVE, BENT_FLIPS, FINAL_BOARD],
    "In lesson 8 it is safe to flip each ray's discs as soon as that ray has been walked. With "
    "the bending rays of task 3 it is not. Explain both.",
    [
        (2, "Why flipping ray by ray cannot change the result when rays are straight"),
        (2, "A small board on which flipping ray by ray gets task 3 wrong, and why"),
        (1, "Why your walk along a bending ray always ends"),
    ],
    "Straight rays from one cell share no other cell, so no ray reads a disc that another has "
    "flipped. A bent ray can run into another ray's cells; if those have already been flipped, "
    "it takes one for the player's own and closes its run too early, or closes a run that is "
    "really open. Check the board with the student's own function. Between two turns a ray "
    "takes at most n steps, and the number of turns is limited, so the walk ends.",
)
