"""The tasks: their rules, their tests and their known mistakes, in every variant."""

import hashlib
import math
from functools import cache, partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.coursework.assigning.source_notebook import POINTS, SEED, solution_text
from gridlib.coursework.papers import PAPERS, TASKS, solutions
from gridlib.coursework.papers.inputs import typed
from gridlib.coursework.papers.tie_breaks import LESSON_KEYS
from gridlib.grid import SIDES
from gridlib.othello import rules as othello
from gridlib.shark import rules as shark
from gridlib.tutor.checking.examine import examine
from gridlib.tutor.diagnose import alike, outcome_of
from gridlib.tutor.lessons import find_exercise

VARIANTS = [(name, n + 1) for name, task in TASKS.items() for n in range(len(task.rules))]

# What a student might paste in and rename.
PASTED = {
    "landings": [find_exercise("neighbours").solution, find_exercise("touching").solution],
    "linked_groups": [find_exercise("find_groups").solution],
    "chosen_group": [
        find_exercise("best_group").solution,
        find_exercise("smallest_group").solution,
    ],
    "winding_path": [
        find_exercise("shortest_path").solution,
        find_exercise("knight_path").solution,
    ],
    "slide": [
        find_exercise("gravity").solution,
        find_exercise("slide_left").solution,
        shark.gravity,
    ],
    "twist": [
        find_exercise("rotate").solution,
        find_exercise("clockwise").solution,
        find_exercise("mirror").solution,
    ],
    "drop_pieces": [
        find_exercise("gravity").solution,
        find_exercise("slide_left").solution,
        shark.gravity,
    ],
    "game_score": [find_exercise("shark_score").solution],
    "captures": [find_exercise("flips").solution],
    "best_move": [
        lambda board, player: min(find_exercise("legal_moves").solution(board, player) or [None])
    ],
    "bent_flips": [find_exercise("flips").solution],
    "final_board": [find_exercise("othello_game").solution],
}
LAZY = [lambda *case: case[0], lambda *case: [], lambda *case: None, lambda *case: -1]


@cache
def groups_of_tests(name, variant):
    return [TASKS[name].exercise(variant, each, SEED * (each != "visible")) for each in POINTS]


def passes(exercise, function):
    answer = exercise.answer
    return all(
        alike(
            answer, outcome_of(function, case, answer), outcome_of(exercise.solution, case, answer)
        )
        for case in exercise.inputs.cases()
    )


@pytest.mark.slow
@pytest.mark.parametrize(("name", "variant"), VARIANTS)
@pytest.mark.sample(12)
def test_only_this_variants_solution_earns_anything(name, variant):
    task, namespace = TASKS[name], {}
    exec(solution_text(task, variant), namespace)
    others = [partial(task.solution, **r) for r in task.rules if r != task.rules_of(variant)]
    visible, small, large = groups_of_tests(name, variant)
    for exercise in (visible, small, large):
        assert passes(exercise, namespace[name])
        assert not any(passes(exercise, function) for function in PASTED[name] + LAZY)
    forms = [form for mistake in small.mistakes for form in mistake.forms]
    assert not any(passes(small, function) for function in others + forms)


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
@pytest.mark.sample(4)
def test_each_mistake_is_named_and_its_board_is_smallest(name):
    exercise = TASKS[name].exercise(1, "small", SEED)
    for mistake in exercise.mistakes:
        finding = examine(exercise, mistake.forms[0])
        assert finding.smallest and finding.mistake == mistake


def test_variants_differ_until_they_come_round():
    for paper in PAPERS.values():
        assert math.lcm(*(len(task.rules) for task in paper.tasks)) == 2520
        for task in paper.tasks:
            assert len({task.statement(**rules) for rules in task.rules}) == len(task.rules)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_the_example_shows_how_the_rule_differs_from_the_lesson(name, variant):
    case, value, frame = TASKS[name].worked(variant)
    answer = TASKS[name].answer
    right = outcome_of(lambda *case: value, case, answer)
    assert len(frame.panels) >= 2 and value not in ([], None, -1, 0)
    assert not alike(answer, right, outcome_of(PASTED[name][0], case, answer))


STABLE = {
    "landings": "97c353c43e86",
    "linked_groups": "8c3184f66198",
    "chosen_group": "5f9f58ee0113",
    "winding_path": "d38e7b10be2e",
    "slide": "ebbf8d3c2f69",
    "twist": "253811bc3090",
    "drop_pieces": "753052a75775",
    "game_score": "e809a88a3f37",
    "captures": "22536fc92c43",
    "best_move": "d04020d49851",
    "bent_flips": "450ee9fedd44",
    "final_board": "af900ec5ffe1",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
@pytest.mark.sample(4)
def test_tests_and_answers_never_change(name):
    """If this fails, courses that teachers have stored would grade differently. Undo the change."""
    digest = hashlib.sha256()
    for variant in range(1, len(TASKS[name].rules) + 1):
        for exercise in groups_of_tests(name, variant):
            for case in exercise.inputs.cases():
                answer = exercise.answer.key(
                    outcome_of(exercise.solution, case, exercise.answer).value
                )
                digest.update(repr((case, answer)).encode())
    assert digest.hexdigest()[:12] == STABLE[name]


@pytest.mark.slow
@pytest.mark.parametrize("name", PAPERS)
def test_the_rubrics_board_exists_in_every_variant(name):
    task, shortcut = PAPERS[name].shortcut
    for variant in range(1, len(task.rules) + 1):
        case, right, wrong, _ = task.counterexample(variant, shortcut)
        assert len(case[0]) <= 5 and right != wrong


def squares(values):
    def rows(size):
        row = st.lists(st.sampled_from(values), min_size=size, max_size=size)
        return st.lists(row, min_size=size, max_size=size)

    return st.integers(1, 6).flatmap(rows)


@given(squares(range(-1, 4)))
def test_with_the_lessons_rules_the_shark_solutions_agree_with_the_library(board):
    groups = shark.find_groups(board)
    linked = solutions.linked_groups(board, links=SIDES, least=2)
    assert sorted(map(sorted, linked)) == sorted(map(sorted, groups))
    if groups:
        best = solutions.chosen_group(board, groups, keys=LESSON_KEYS)
        assert best == shark.best_group(board, groups)
        board_with_gaps = shark.remove(board, best)
        fallen = solutions.slide(board_with_gaps, wall="bottom", fixed=(-1,))
        assert fallen == shark.gravity(board_with_gaps)
    assert solutions.twist(board, quarters=(1,)) == shark.rotate(board)
    steps = ("fall", "counter-clockwise", "fall")
    score = sum(shark.points(turn[0]) for turn in shark.turns(board))
    assert solutions.game_score(board, least=2, bonus=0, steps=steps) == score


@given(squares(".BWW"), st.sampled_from("BW"))
def test_with_the_lessons_rules_the_othello_solutions_agree_with_the_library(board, player):
    legal = othello.legal_moves(board, player)
    for move in legal:
        flips = sorted(othello.flips(board, *move, player))
        assert sorted(solutions.captures(board, *move, player, rays=othello.DIRECTIONS)) == flips
        assert solutions.bent_flips(board, *move, player, side="left", bends=0) == flips

    def replies(move):
        after = othello.place(board, *move, player)
        return len(othello.legal_moves(after, othello.OPPONENT[player])), move

    keys = (("replies", 1), ("row", 1), ("column", 1))
    assert solutions.best_move(board, player, keys=keys) == max(legal, key=replies, default=None)


@pytest.mark.parametrize(
    ("before", "any_colour", "after"),
    [
        ("1 1 2 / . . . / -1 . .", False, ". . . / 1 1 . / -1 . 2"),
        ("1 1 2 / . . . / -1 . .", True, ". . . / 1 1 2 / -1 . ."),
        ("1 1 / 1 2 / 1 1 / . .", False, ". . / 1 1 / 1 2 / 1 1"),
        ("1 1 / . . / 1 . / . . / . -1", False, ". . / . . / . . / 1 1 / 1 -1"),
    ],
)
def test_pieces_keep_their_shape(before, any_colour, after):
    assert solutions.drop_pieces(typed(before), step=(1, 0), any_colour=any_colour) == typed(after)


def test_the_cart_must_steer():
    drive = partial(solutions.winding_path, start=(0, 0), goal=(0, 3), straight=2)
    assert drive(typed("1 1 1 1"), turns=("left", "right")) == -1
    assert drive(typed("1 1 1 1 / 1 1 1 1"), turns=("left", "right")) == 5
    # Down, then left (east), then left (north): the mirror image cannot be driven.
    hook = partial(solutions.winding_path, typed("1 -1 1 / 1 1 1"), straight=2, turns=("left",))
    assert (hook((0, 0), (0, 2)), hook((0, 2), (0, 0))) == (4, -1)


def test_a_ray_bends_to_its_own_side_and_only_so_often():
    board = [list(row) for row in ["BWW", "..B", "..."]]
    bend = partial(solutions.bent_flips, board, 1, 1, "B")
    assert bend(side="left", bends=1) == [(0, 1)]
    assert bend(side="right", bends=1) == []
    assert bend(side="right", bends=2) == [(0, 1), (0, 2)]


def test_an_extra_move_is_taken_by_the_same_player():
    board = solutions.final_board([(1, 2), (4, 3)], least=None, rows=(1, 4), cols=())
    assert " ".join(map("".join, board)) == "...... ..B... ..BB.. ..BB.. ...B.. ......"
