import re

import pytest

from gridlib import compare, othello, shark
from gridlib.exercises.lesson_06_rotation import solutions
from gridlib.exercises.lesson_08_othello_flips import solutions as othello_solutions
from gridlib.shark import rules
from gridlib.tutor.lessons import find_exercise
from tests.othello.test_rules import PERFECT_6
from tests.typed_boards import blocks
from tests.view.clicks import showing

BOARD = blocks("2213 #323 3132 0312")


@pytest.mark.parametrize(
    "step, function, phase",
    [
        ("best_group", lambda board, groups: min(groups, key=len), "Turn 1, choose"),
        ("find_groups", lambda board: [], "The game stops here"),
        ("gravity", lambda board: board, "Turn 1, fall."),
        ("rotate", solutions.clockwise, "Turn 1, rotate"),
    ],
)
def test_it_opens_where_a_shark_game_parts(step, function, phase):
    frame = showing(compare(shark.play(BOARD, **{step: function})))
    assert frame.status == "The first difference is here"
    assert frame.caption.startswith(f"Yours: {phase}")


@pytest.mark.parametrize(
    "step, function, words",
    [
        ("next_player", lambda board, player: "W" if player == "B" else "B", "Move 31. Black"),
        ("next_player", lambda board, player: None, "nobody can move"),
        ("flips", lambda *move: othello_solutions.flips(*move)[:1], "what your steps give"),
        ("legal_moves", lambda board, player: [], "leaves out (1, 2)"),
        ("winner", lambda board: "Black", "Your winner says Black"),
    ],
)
def test_it_opens_where_an_othello_game_parts(step, function, words):
    game = othello.play(PERFECT_6, size=6, **{step: function})
    assert words in showing(compare(game)).caption


@pytest.mark.parametrize(
    "step", ["group_at", "find_groups", "anchor", "best_group", "remove", "gravity", "rotate"]
)
def test_a_right_shark_step_never_parts(step):
    game = shark.play(BOARD, **{step: find_exercise(step).solution})
    assert showing(compare(game)).status == "The two games agree at every step"


@pytest.mark.parametrize("step", ["ray", "flips", "legal_moves", "next_player", "winner"])
def test_a_right_othello_step_never_parts(step):
    game = othello.play(PERFECT_6, size=6, **{step: find_exercise(step).solution})
    assert showing(compare(game)).status == "The two games agree at every step"


def test_differing_cells_are_marked_on_both_boards():
    frame = showing(compare(shark.play(blocks("23 11"), gravity=lambda board: board)))
    for panel in frame.panels:
        crossed = {cell for cell, tiles in panel.marks.items() if tiles[-1].shape == "cross"}
        assert crossed == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_the_two_games_are_back_in_step_after_a_missed_pass():
    game = othello.play(PERFECT_6, size=6, next_player=lambda b, p: "W" if p == "B" else "B")
    captions = [frame.caption for frame in compare(game)._packed.frames if frame.turn == 32]
    assert [each.count("Move 32.") for each in captions] == [2, 2]


def test_a_later_part_says_that_the_games_parted_before_it():
    game = shark.play(BOARD, rotate=solutions.clockwise)
    frames = compare(game, turns=range(2, 4))._packed.frames
    assert frames[0].turn == 2
    assert {frame.status for frame in frames} == {"Different since turn 1"}


def test_a_game_too_large_is_refused_early_with_a_part_that_fits(monkeypatch):
    game = shark.random_game(8, seed=0)
    monkeypatch.setattr("gridlib.view.frame.MAX_CELLS", 4000)
    with monkeypatch.context() as patch:
        patch.setattr(rules, "turns", None)  # so the rules cannot play it again
        with pytest.raises(ValueError, match=r"compare\(\.\.\., turns=range\(0, \d") as refusal:
            compare(game)
    stop = int(re.search(r"range\(0, (\d+)", str(refusal.value))[1])
    assert compare(game, turns=range(stop))._packed.frames[-1].turn == stop - 1
