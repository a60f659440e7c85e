"""The paper on lessons 5 to 7: gravity, rotation and the whole game."""

from functools import partial
from itertools import cycle, islice
from typing import Any

from gridlib.coursework.papers.dice import Dice
from gridlib.coursework.papers.inputs import blocks, typed
from gridlib.coursework.papers.solutions import (
    chosen_group,
    drop_pieces,
    game_score,
    linked_groups,
    slide,
    twist,
)
from gridlib.coursework.papers.task import Paper, Rules, Task, mistake, titled
from gridlib.grid import SIDES, Board, Cell
from gridlib.practice import answers
from gridlib.practice.exercise import Case, Mistake
from gridlib.shark.look import look
from gridlib.view.frame import Frame, Grid
from gridlib.view.marks import marked, ring

BOARD = answers.board(look)
WALLS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}
_RETURN = "Return the board as it ends up, or change `board` itself and return nothing."

# Task 1

_FIXED = {
    (-1,): "Black blocks",
    (-1, 0): "Black blocks and rainbows",
    (-1, 1): "Black blocks and blocks of colour 1",
}


def _slide_statement(wall: str, fixed: tuple[int, ...]) -> str:
    return (
        f"Gravity now pulls towards the **{wall} wall**. **{_FIXED[fixed]}** never move, and "
        "nothing passes them. Every other block slides until it meets the wall or a block that "
        f"has stopped.\n\n{_RETURN} The board is a rectangle."
    )


def _slide_mistakes(wall: str, fixed: tuple[int, ...]) -> list[Mistake]:
    def sliding(wall: str, fixed: tuple[int, ...]) -> Any:
        return partial(slide, wall=wall, fixed=fixed)

    def through(board: Board[int]) -> Board[int]:
        """The loose blocks of each lane are packed into its free cells, wherever those are."""
        cells = [(r, c) for r, line in enumerate(board) for c in range(len(line))]
        after, axis = [line[:] for line in board], wall in ("top", "bottom")
        for lane in {cell[axis] for cell in cells}:
            free = [(r, c) for r, c in cells if (r, c)[axis] == lane and board[r][c] not in fixed]
            free = free if wall in ("top", "left") else free[::-1]
            loose = sorted((board[r][c] for r, c in free), key=lambda block: block == -2)
            for (r, c), block in zip(free, loose):
                after[r][c] = block
        return after

    lesson = "05_gravity"
    ways = {(each, held) for each in WALLS if each != wall for held in (fixed, (-1,))}
    return [
        mistake("wrong-wall", lesson, "The blocks slide towards the wrong wall.",
                *(sliding(*way) for way in sorted(ways))),
        mistake("fixed-blocks-move", lesson, "Blocks that should stay where they are slide too.",
                *(sliding(wall, held) for held in [(), (-1,)] if held != fixed)),
        mistake("through-fixed", lesson, "Blocks slide through the blocks that never move.",
                through),
        mistake("zero-for-empty", lesson, "An empty cell is written as 0, which is a rainbow.",
                lambda board: [[0 if block == -2 else block for block in line]
                               for line in slide(board, wall=wall, fixed=fixed)]),
    ]  # fmt: skip


SLIDE = Task(
    slide,
    "Gravity towards a wall",
    "05_gravity",
    [
        {"wall": wall, "fixed": fixed}
        for wall, fixed in [
            ("right", (-1, 0)), ("top", (-1, 1)), ("left", (-1, 0)), ("right", (-1,)),
            ("top", (-1, 0)), ("left", (-1, 1)), ("top", (-1,)), ("right", (-1, 1)),
        ]
    ],
    _slide_statement,
    lambda **rules: (typed(". 2 . . . / 3 . 0 . 2 / . -1 . 1 . / 2 . 3 . . / . 3 . 2 ."),),
    lambda dice, size, rules: (dice.blocks(*dice.shape(size), empty=dice.pick([2, 6, 12])),),
    blocks("a rectangular board", -2, square=False),
    BOARD,
    _slide_mistakes,
)  # fmt: skip

# Task 2

_QUARTERS = (
    "stays as it is",
    "turns a quarter turn counter-clockwise",
    "turns half a turn",
    "turns a quarter turn clockwise",
)


def _twist_statement(quarters: tuple[int, ...]) -> str:
    rings = zip(range(4), islice(cycle(quarters), 4))
    return (
        "A square board is a nest of rings. Ring 0 is the cells on the edge, ring 1 is the cells "
        "just inside those, and so on. Each ring turns by itself, about the centre:\n\n"
        + "".join(f"- ring {number} {_QUARTERS[turn]}\n" for number, turn in rings)
        + f"\nand so on inwards: the pattern repeats every {len(quarters)} rings. A quarter turn "
        f"takes each corner of a ring to the next corner. Black blocks turn too.\n\n{_RETURN}"
    )


def _twist_picture(case: Case, after: Board[int], quarters: tuple[int, ...]) -> Frame:
    inner = [(row, col) for row in (1, 2, 3) for col in (1, 2, 3) if (row, col) != (2, 2)]
    marks = marked((ring("ring 1"), inner))
    return Frame("", [Grid(case[0], look, marks, "Given"), Grid(after, look, marks, "Answer")])


def _twist_mistakes(quarters: tuple[int, ...]) -> list[Mistake]:
    def turning(*quarters: int) -> Any:
        return partial(twist, quarters=quarters)

    def from_the_centre(board: Board[int]) -> Board[int]:
        rings = list(islice(cycle(quarters), (len(board) + 1) // 2))
        return twist(board, quarters=tuple(rings[::-1]))

    lesson = "06_rotation"
    return [
        mistake("lesson-rule", lesson, "The whole board turns as one, as in the lesson.",
                turning(1), turning(2), turning(3)),
        mistake("clockwise", lesson, "Clockwise and counter-clockwise have changed places.",
                turning(*(-turn % 4 for turn in quarters))),
        mistake("outer-ring-only", lesson, "Only the outer ring turns.",
                turning(quarters[0], *[0] * 9)),
        mistake("rings-from-centre", lesson, "The rings are counted from the centre, not from the "
                "edge.", from_the_centre),
    ]  # fmt: skip


TWIST = Task(
    twist,
    "Rings that turn",
    "06_rotation",
    [{"quarters": each} for each in [(3, 1), (1, 2), (2, 3), (1, 3), (3, 2, 1), (2, 1), (1, 0, 3)]],
    _twist_statement,
    lambda quarters: (typed("1 2 3 . . / . 4 5 . . / . . 0 . . / . . . . . / . . . . -1"),),
    lambda dice, size, rules: (dice.board(size, size, range(-2, 6)),),
    blocks("a square board", -2, square=True),
    BOARD,
    _twist_mistakes,
    picture=_twist_picture,
)

# Task 3


def _pieces_statement(step: Cell, any_colour: bool) -> str:
    wall = next(name for name, each in WALLS.items() if each == step)
    glue = (
        "Blocks that share a side are glued together, **whatever their colours**, unless one "
        "of them is black."
        if any_colour
        else "Blocks that share a side and hold **the same number** are glued together, unless "
        "they are black. So a rainbow sticks only to rainbows."
    )
    return (
        f"{glue} A **piece** is a block and everything glued to it. It keeps its shape, and "
        "pieces that come to touch later do not join.\n\n"
        f"Gravity pulls towards the **{wall} wall**. Black blocks never move. A piece has "
        "**stopped** if its next step would take any of its blocks off the board, on to a black "
        "block, or on to a piece that has stopped. All the other pieces take one step together, "
        f"again and again, until every piece has stopped.\n\n{_RETURN} The board is a rectangle."
    )


def _pieces_mistakes(step: Cell, any_colour: bool) -> list[Mistake]:
    lesson = "05_gravity"
    return [
        mistake("lesson-rule", lesson, "Each block moves by itself, as in the lesson, so pieces "
                "come apart.", *(partial(slide, wall=wall, fixed=(-1,)) for wall in WALLS)),
        mistake("wrong-wall", lesson, "The pieces move towards the wrong wall.",
                *(partial(drop_pieces, step=each, any_colour=any_colour)
                  for each in SIDES if each != step)),
        mistake("wrong-glue", "03_block_groups", "The wrong blocks are glued together: look "
                "again at whether colour matters.",
                partial(drop_pieces, step=step, any_colour=not any_colour)),
    ]  # fmt: skip


def _pieces_example(step: Cell, any_colour: bool) -> Case:
    board = typed("1 1 . 3 . / . 1 . 2 2 / . . . . . / -1 . . . . / . . . . .")
    quarters = [(1, 0), (0, 1), (-1, 0), (0, -1)].index(step)  # turn its floor to that wall
    return (twist(board, quarters=(quarters,)),)


def _deal_pieces(dice: Dice, size: int, rules: Rules) -> Case:
    height, width = dice.shape(size)
    board = dice.blocks(height, width, empty=dice.pick([6, 10, 20]))
    if min(height, width) >= 5 and dice.pick([True, False]):
        # One piece inside another, where each is in the other's way.
        hooks = typed(". . . . . / . 1 1 1 . / . 1 2 1 . / . 1 1 1 . / . . . . .")
        top, left = dice.pick(range(height - 4)), dice.pick(range(width - 4))
        for row, line in enumerate(hooks, top):
            board[row][left : left + 5] = line
    return (board,)


DROP_PIECES = Task(
    drop_pieces,
    "Pieces that keep their shape",
    "05_gravity",
    [
        {"step": WALLS[wall], "any_colour": any_colour}
        for wall, any_colour in [
            ("bottom", False), ("right", True), ("top", False), ("bottom", True), ("left", False)
        ]
    ],
    _pieces_statement,
    _pieces_example,
    _deal_pieces,
    blocks("a rectangular board", -2, square=False),
    BOARD,
    _pieces_mistakes,
)  # fmt: skip

# Task 4

FALL, CW, CCW = "fall", "clockwise", "counter-clockwise"
_STEPS = {
    FALL: "Let the blocks fall, as in lesson 5: downwards, with only black blocks fixed.",
    CW: "Turn the whole board a quarter turn **clockwise**.",
    CCW: "Turn the whole board a quarter turn **counter-clockwise**.",
}


def _game_statement(least: int, bonus: int, steps: tuple[str, ...]) -> str:
    lines = [
        "Choose a group as in lesson 4: the most cells, then the most rainbows, then the largest "
        "anchor row, then the largest anchor column.",
        f"Remove it. Score its size squared, **plus {bonus} for each rainbow** in it.",
        *(_STEPS[step] for step in steps),
    ]
    return (
        "Play Shark Middle School with other rules. Groups are as in lesson 3, joined through "
        f"the four sides, and need **at least {least} cells**. While there is a group:\n\n"
        + "".join(f"{number}. {line}\n" for number, line in enumerate(lines, 1))
        + "\nReturn the total score. The board is square, and starts with no empty cell. "
        "None of the rules from tasks 1 to 3 applies here."
    )


def _game_picture(case: Case, score: int, least: int, bonus: int, steps: tuple[str, ...]) -> Frame:
    board = case[0]
    panels: dict[str, Grid | None] = {}
    keys = (("size", 1), ("rainbows", 1), ("row", 1), ("column", 1))
    while groups := linked_groups(board, links=SIDES, least=least):
        group = chosen_group(board, groups, keys=keys)
        points = len(group) ** 2 + bonus * sum(board[r][c] == 0 for r, c in group)
        title = f"Turn {len(panels) + 1}: +{points}"
        panels[title] = Grid(board, look, marked((ring("the chosen group"), group)))
        board = [[-2 if (r, c) in group else block for c, block in enumerate(line)]
                 for r, line in enumerate(board)]  # fmt: skip
        for step in steps:
            if step == FALL:
                board = slide(board, wall="bottom", fixed=(-1,))
            else:
                board = twist(board, quarters=(3 if step == CW else 1,))
    return Frame("", titled(panels | {f"The end: {score}": Grid(board, look)}))


def _game_mistakes(least: int, bonus: int, steps: tuple[str, ...]) -> list[Mistake]:
    def playing(**changes: Any) -> Any:
        return partial(game_score, **{"least": least, "bonus": bonus, "steps": steps, **changes})

    lesson, usual = "07_shark_game", (FALL, CCW, FALL)
    other_way = tuple({CW: CCW, CCW: CW}.get(step, step) for step in steps)
    fewer = [steps[:n] + steps[n + 1 :] for n, step in enumerate(steps) if step == FALL]
    return [
        mistake("lesson-rule", lesson, "This is the lesson's game, with none of the changes.",
                playing(least=2, bonus=0, steps=usual)),
        mistake("no-bonus", lesson, "Rainbows earn no extra points.", playing(bonus=0)),
        mistake("least-size", "03_block_groups", "The smallest size for a group is wrong.",
                *(playing(least=size) for size in (1, 2, 3, 4) if size != least)),
        mistake("clockwise", "06_rotation", "The board turns the wrong way.",
                playing(steps=other_way)),
        mistake("gravity-forgotten", lesson, "One of the falls is left out.",
                *(playing(steps=each) for each in fewer)),
    ]  # fmt: skip


GAME_SCORE = Task(
    game_score,
    "A whole game",
    "07_shark_game",
    [
        {"least": least, "bonus": bonus, "steps": steps}
        for least, bonus, steps in [
            (3, 2, (FALL, CW, FALL)), (2, 5, (CCW, FALL)), (3, 4, (CW, FALL)),
            (2, 3, (FALL, CW)), (3, 10, (FALL, CCW)), (2, 4, (FALL, CW, FALL)),
            (3, 3, (CCW, FALL)), (2, 10, (CW, FALL)), (3, 5, (FALL, CW)),
        ]
    ],
    _game_statement,
    lambda **rules: (typed("1 3 2 4 / -1 1 2 2 / 1 0 3 -1 / 2 -1 2 2"),),
    lambda dice, size, rules: (dice.blocks(size, size),),
    blocks("a full square board", -1, square=True),
    answers.NUMBER,
    _game_mistakes,
    largest=14,
    picture=_game_picture,
)  # fmt: skip

PAPER = Paper(
    "Gravity, rotation and the whole game",
    "5 to 7",
    "A board is a list of rows. `-2` is an empty cell, `-1` a black block, `0` a rainbow and "
    "`1` to `5` a colour. No board is larger than 20×20.",
    [SLIDE, TWIST, DROP_PIECES, GAME_SCORE],
    "In task 1 you can settle each row or column by itself, in one pass. Explain why that "
    "works, and why it does not work for the pieces in task 3.",
    [
        (2, "What is true of the cells behind the pointers at every step of your pass in task 1"),
        (2, "A small board on which settling each line by itself gets task 3 wrong, and why"),
        (1, "How the running time of task 1 grows on an n×n board, with a reason"),
    ],
    "Between the wall and the write pointer everything is in its final place; from there to the "
    "read pointer every cell is empty. Blocks never leave their line, so lines do not affect "
    "each other. A piece lies across several lines, so a black block in one line holds up blocks "
    "in another: a two-block piece with a black block in front of one half and a gap in front "
    "of the other is enough. Task 1 reads each cell once, so it takes O(n²) time.",
)
