import numpy as np
import pytest

from gridlib import othello, shark
from gridlib.exercises.lesson_06_rotation import solutions
from gridlib.playing.adapter import adapted
from gridlib.shark.game import STEPS
from gridlib.tutor.lessons import find_exercise
from tests.tutor.learners import SHARK, written

BOARD = [
    [1, 1, 2],
    [0, -1, 2],
    [3, 0, 0],
]


def adapt(name, function):
    steps = {rule: answer for rule, answer in STEPS.items() if rule.__name__ == name}
    return adapted(steps, function)[name]


@pytest.mark.parametrize(
    "step", ["group_at", "find_groups", "anchor", "best_group", "remove", "gravity", "rotate"]
)
def test_each_model_step_plays_the_same_shark_game(step):
    board = shark.random_board(8, seed=1)
    game, right = shark.play(board, **{step: find_exercise(step).solution}), shark.play(board)
    assert [turn.board.tolist() for turn in game.turns] == [t.board.tolist() for t in right.turns]


@pytest.mark.parametrize("step", ["ray", "flips", "legal_moves", "next_player", "winner"])
def test_each_model_step_plays_the_same_othello_game(step):
    right = othello.random_game(seed=3)
    game = othello.play(right.record, **{step: find_exercise(step).solution})
    assert (game.board.tolist(), game.winner) == (right.board.tolist(), right.winner)


def test_the_function_gets_a_copy_and_may_change_it():
    board = [[1, -2], [-2, -2]]
    assert adapt("gravity", written(SHARK, "gravity"))(board) == [[-2, -2], [1, -2]]
    assert board == [[1, -2], [-2, -2]]


def test_results_become_plain_lists_and_tuples():
    assert repr(adapt("rotate", np.rot90)([[1, 2], [3, 4]])) == "[[2, 4], [1, 3]]"
    assert repr(adapt("group_at", lambda *_: np.array([[0, 1]]))(BOARD, 0, 1)) == "[(0, 1)]"


def test_a_wrong_result_goes_through_and_prints_are_shown(capsys):
    def rotate(board):
        print("turning")
        return solutions.clockwise(board)

    turn = shark.play(BOARD, rotate=rotate).turns[0]
    assert (
        turn.rotated.tolist()
        == np.rot90(turn.fallen, -1).tolist()
        != np.rot90(turn.fallen).tolist()
    )
    assert capsys.readouterr().out.startswith("turning\n")


def stub(board):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("step", "function", "said"),
    [
        ("gravity", lambda board: "down", "'down' is not a list of rows"),
        ("gravity", lambda board: board[1:], "it is 2×3, but the board was 3×3"),
        ("gravity", lambda board: [[300] * 3] * 3, "cell (0, 0) holds 300"),
        ("gravity", lambda: None, "must take the parameters (board)"),
        ("gravity", stub, "your gravity is not started"),
        ("gravity", BOARD, "gravity= needs a function"),
        ("find_groups", lambda board: None, "Is a return missing?"),
        ("find_groups", lambda board: [[(2, 1), (2, 2)]], "has no coloured block"),
        ("group_at", lambda *_: [(0, 0), (-1, 0)], "(-1, 0) is off the board"),
        ("anchor", lambda *_: 3, "3 is not a (row, col) cell"),
        ("remove", lambda board, group: board, "the game never ends"),
    ],
)
def test_nonsense_is_refused_clearly(step, function, said):
    with pytest.raises(ValueError) as error:
        shark.play([[1, 1, 1], [1, 1, 1], [1, 0, 0]], **{step: function})
    assert said in str(error.value)


def test_a_crash_shows_the_line_and_the_board():
    with pytest.raises(ValueError) as error:
        adapt("rotate", written(SHARK, "rotate", ("n - 1 - i", "n - i")))(BOARD)
    assert "in rotate: b[i][j] = a[j][n - i]" in str(error.value)
    assert "rotate([[ 1,  1,  2],\n        [ 0, -1,  2]," in str(error.value)


def test_an_endless_step_is_stopped(monkeypatch):
    monkeypatch.setattr("gridlib.playing.adapter.MAX_SECONDS", 0.05)

    def gravity(board):
        while True:
            pass

    with pytest.raises(ValueError, match="loops for ever"):
        shark.play(BOARD, gravity=gravity)
