"""The exercises of part two: their cases, their mistakes, and answers worked out another way."""

from itertools import product
from math import comb

import pytest

from gridlib import check
from gridlib.tutor.diagnose import alike, outcome_of
from gridlib.tutor.lessons import exercises, find_exercise

OURS = [exercise for exercise in exercises().values() if "12" < exercise.lesson < "16"]
every_exercise = pytest.mark.parametrize("exercise", OURS, ids=lambda exercise: exercise.name)


@every_exercise
def test_every_form_of_every_mistake_shows_on_some_case(exercise):
    def is_wrong(form, case):
        outcomes = [outcome_of(run, case, exercise.answer) for run in (form, exercise.solution)]
        return not alike(exercise.answer, *outcomes)

    cases = list(exercise.inputs.cases())
    for mistake in exercise.mistakes:
        for form in mistake.forms:
            assert any(is_wrong(form, case) for case in cases), mistake.id


@pytest.mark.slow
@every_exercise
@pytest.mark.sample(4)
def test_every_mistake_is_named(exercise):
    for mistake in exercise.mistakes:
        assert check(exercise.name, mistake.forms[0]).mistake == mistake.sentence


def test_a_die_comes_back_and_shows_the_side_that_it_rolls_away_from():
    die_top = find_exercise("die_top").solution
    assert [die_top(roll) for roll in "NESW"] == [5, 4, 2, 3]
    for rolls in map("".join, product("NESW", repeat=2)):
        assert die_top("NS" + rolls) == die_top("EEEE" + rolls) == die_top(rolls)
        assert die_top(rolls) + die_top(rolls + "WW") == 7


def test_a_spiral_walks_through_every_cell_once():
    for height, width in find_exercise("spiral_cells").inputs.cases():
        cells = find_exercise("spiral_cells").solution(height, width)
        assert sorted(cells) == list(product(range(height), range(width)))
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in zip(cells, cells[1:]))


def test_counts_on_an_open_board_are_the_known_ones():
    board = [[0] * 9 for _ in range(9)]
    assert find_exercise("count_routes").solution(board, 4, 5) == comb(7, 3)
    walks = [find_exercise("count_walks").solution(board, 4, 4, steps) for steps in range(5)]
    assert walks == [1, 4, 12, 36, 100]


def test_any_shortest_route_passes_and_no_other():
    route = find_exercise("shortest_route")

    def down_first(board):
        return [(row, col) for col, row in route.solution(list(zip(*board)))]

    assert check("shortest_route", down_first)
    case = ([[0, 1], [0, 0]],)
    assert "cannot step" in route.objection(case, [(0, 0), (0, 1), (1, 1)])
    assert "cannot step" in route.objection(case, [(0, 0), (1, 1)])
    assert "5 cells" in route.objection(case, [(0, 0), (1, 0), (0, 0), (1, 0), (1, 1)])
