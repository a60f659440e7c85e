"""The exercises on pieces and actors: answers worked out another way, and likely slips caught."""

from itertools import pairwise, product

import pytest

from gridlib import grid
from gridlib.tutor.checking.examine import ExerciseTrial
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.teaching.help import solution_source

# Each is an exercise, some words of its model solution, and what a learner may write instead.
SLIPS = [
    ("fits_open_top", "r >= 0 and ", "-len(board) <= r and "),
    ("fits_open_top", "c < 0 or c >= len(board[0])", "r >= 0 and not 0 <= c < len(board[0])"),
    ("fits_open_top", "r >= 0 and", "r > 0 and"),
    ("push", "for name in movers:", "for name in movers[:]:"),
    ("push", "return []", "return movers[:-1]"),
    ("push", 'new[row][col] = "."\n    for row, col in cells:', 'new[row][col] = "."'),
    ("push", "0 <= r < len(board)", "r < len(board)"),
    ("push", "    new = [list", "    if not cells:\n        return\n    new = [list"),
    ("tumble", "return on_the_way and ", "return "),
    ("tumble", "return on_the_way", "return row >= 0 and on_the_way"),
    ("preferred_path", "(1, 0), (0, -1), (0, 1)]", "(0, 1), (1, 0), (0, -1)]"),
    ("preferred_path", "[(-1, 0), (1, 0),", "[(1, 0), (-1, 0),"),
    ("preferred_path", "(0, -1), (0, 1)]", "(0, 1), (0, -1)]"),
    ("best_turn", "turns, left, top]", "turns, top, left]"),
    ("best_turn", "turns, left, top]", "left, top, turns]"),
    ("best_turn", "[1, 2, 3]", "[1, 2]"),
    ("best_turn", "[1, 2, 3]", "[1, 2, 3, 4]"),
    ("best_turn", "results = {}", "results = {(-equal_pairs(board), 4, 0, 0): board}"),
    ("best_turn", "top + c, left + size - 1 - r", "top + size - 1 - c, left + r"),
    ("mouse_steps", "for mouse in still_in]", "for mouse in set(still_in)]"),
    ("mouse_steps", "goal = carried(goal, top, left, size)", "pass"),
    ("mouse_steps", "board = turn_square(board, top, left, size)", "pass"),
    ("mouse_steps", "if cell != mouse:", "if True:"),
]


@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_a_likely_slip_shows_on_some_case(name, right, wrong):
    source, exercise, names = solution_source(name), find_exercise(name), {}
    assert right in source
    exec(source.replace(right, wrong), names)
    trial = ExerciseTrial(exercise, names[name])
    assert any(trial.run(case).failed for case in exercise.inputs.cases())


def test_a_push_moves_the_fewest_crates_that_leave_no_overlap():
    push, longest = find_exercise("push"), 0
    for board, name, dr, dc in push.inputs.cases():
        cells = list(product(range(len(board)), range(len(board[0]))))
        moving = {(r, c) for r, c in cells if board[r][c] == name}
        for _ in "ABCDEFGHIJ":
            met = {board[r][c] for r, c in cells if (r - dr, c - dc) in moving} - {"."}
            moving |= {(r, c) for r, c in cells if board[r][c] in met}
        names = {board[r][c] for r, c in moving}
        expected = [line[:] for line in board]
        if "#" not in names and all((r + dr, c + dc) in cells for r, c in moving):
            longest = max(longest, len(names))
            for r, c in cells:
                stays = "." if (r, c) in moving else board[r][c]
                expected[r][c] = board[r - dr][c - dc] if (r - dr, c - dc) in moving else stays
        assert push.solution(board, name, dr, dc) == expected
    assert longest >= 5


def test_the_preferred_path_is_a_shortest_one():
    preferred = find_exercise("preferred_path")
    for board, start, goal in preferred.inputs.cases():
        path = preferred.solution(board, start, goal)
        assert len(path) - 1 == grid.search(board, start, ".")[goal]
        assert all(b in grid.neighbours(board, *a) for a, b in pairwise(path))
