"""Play a whole game of Shark Middle School and keep a record of every turn."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gridlib import grid
from gridlib.formats.arrays import Array, board_of, frozen
from gridlib.formats.lines import excerpt
from gridlib.playing.adapter import adapted
from gridlib.playing.game import bounded
from gridlib.run import answers
from gridlib.run.cases import Case, Function
from gridlib.shark import rules
from gridlib.shark.frames import SharkGame, Turn, look
from gridlib.shark.rules import EMPTY, RAINBOW, Board, Group
from gridlib.shark.text import MAX_COLOURS, MAX_SIZE, as_board


def _vet_board(case: Case, board: Board) -> None:
    answers.board(look).vet(case, board)
    if min(map(min, board)) < EMPTY or max(map(max, board)) > MAX_COLOURS:
        as_board(board)  # which names the cell


def _vet_groups(case: Case, groups: list[Group]) -> None:
    answers.GROUPS.vet(case, groups)
    for group in groups:
        if all(case[0][row][col] == RAINBOW for row, col in group):
            raise ValueError(f"{excerpt(group)} has no coloured block, so it has no anchor")


def _vet_group(case: Case, group: Group) -> None:
    answers.CELLS.vet(case, group)
    if len(group) >= 2:  # the scan drops anything smaller
        _vet_groups(case, [group])


_BOARD = replace(answers.board(look), vet=_vet_board)
STEPS: dict[Function, answers.Answer] = {
    rules.group_at: replace(answers.CELLS, vet=_vet_group),
    rules.find_groups: replace(answers.GROUPS, vet=_vet_groups),
    rules.anchor: answers.CELL,
    rules.best_group: answers.CELLS,
    rules.remove: _BOARD,
    rules.gravity: _BOARD,
    grid.rotate: _BOARD,
}


def play(
    board: Any,
    *,
    group_at: Function | None = None,
    find_groups: Function | None = None,
    anchor: Function | None = None,
    best_group: Function | None = None,
    remove: Function | None = None,
    gravity: Function | None = None,
    rotate: Function | None = None,
) -> SharkGame:
    """Play to the end. Pass your own function for any step, written as in its exercise."""
    rows = as_board(board)
    steps = adapted(STEPS, group_at, find_groups, anchor, best_group, remove, gravity, rotate)
    yours = list(steps)
    # These two are not steps of a turn, but parts of one.
    if part := steps.pop("group_at", None):
        steps.setdefault("find_groups", partial(rules.find_groups, group_at=part))
    if part := steps.pop("anchor", None):
        steps.setdefault("best_group", partial(rules.best_group, anchor=part))
    return recorded(rows, rules.turns(rows, **steps), yours)


def recorded(rows: Board, played: Iterable[Any], yours: Sequence[str] = ()) -> SharkGame:
    """The game of what rules.turns gives, played with the steps named in yours."""
    start = before = frozen("shark", rows, "int8")
    turns = []
    score = 0
    for group, *boards in bounded(played, len(rows) * len(rows[0]), yours, "turn"):
        removed, fallen, rotated, after = (frozen("shark", board, "int8") for board in boards)
        points = rules.points(group)
        score += points
        turns.append(Turn(tuple(group), points, score, before, removed, fallen, rotated, after))
        before = after
    return SharkGame(
        start=start,
        turns=tuple(turns),
        score=score,
        _by_the_rules_=partial(play, start),
        _yours=frozenset(yours),
    )


def random_board(size: int = 6, colours: int = 3, *, seed: int | None = None) -> Array:
    """A full board, about one tenth black and one tenth rainbow. One seed gives one board."""
    if size not in range(1, MAX_SIZE + 1):
        raise ValueError(f"size is {size!r}, but it must be from 1 to {MAX_SIZE}")
    if colours not in range(1, MAX_COLOURS + 1):
        raise ValueError(f"colours is {colours!r}, but it must be from 1 to {MAX_COLOURS}")
    blocks = range(rules.BLACK, colours + 1)
    weights = [1, 1] + [8 / colours] * colours
    chance = random.Random(seed)
    return board_of("shark", [chance.choices(blocks, weights, k=size) for _ in range(size)])


def random_game(size: int = 6, colours: int = 3, *, seed: int | None = None) -> SharkGame:
    return play(random_board(size, colours, seed=seed))
