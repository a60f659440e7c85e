import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb

from gridlib import othello, replay, shark, show, source
from gridlib.view.marks import PALETTE

OPENING = ". . . .\n. W B .\n. B W .\n. . . ."


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.mark.parametrize(
    "board", [[[1, -1], [0, 2]], ((1, -1), (0, 2)), np.array([[1, -1], [0, 2]]), "2 2\n1 −1\n0 2"]
)
def test_show_takes_a_shark_board_in_any_form(board):
    assert repr(show(board, look="shark")) == "1 -1\n0  2"


@pytest.mark.parametrize(
    "board",
    [othello.start_board(4), ["....", ".WB.", ".BW.", "...."], OPENING, OPENING + "\nDraw"],
)
def test_show_takes_an_othello_board_in_any_form(board):
    assert repr(show(board, look="othello")) == OPENING


def test_show_takes_the_judges_othello_log():
    assert repr(show("1\n2 3")).splitlines()[1:3] == [". . B . . .", ". . B B . ."]


def test_show_draws_each_cell_at_its_row_and_column_on_the_given_axes():
    figure, ax = plt.subplots()
    assert show([[1, 2], [3, 4]], ax=ax, look="shark") is ax
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1]
    for row, col, colour in [(0, 1, PALETTE[1]), (1, 0, PALETTE[2])]:
        x, y = ax.transData.transform((col - 0.35, row)).astype(int)
        assert pixels[y, x, :3] / 255 == pytest.approx(to_rgb(colour), abs=0.01)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["0", "1"]


@pytest.mark.parametrize(
    "thing, ending",
    [
        ([[1, 1], [2, 3]], "a score of 4"),
        ("2 3\n1 1\n2 3", "a score of 4"),
        ("1\n2 3", "Black is ahead"),
        ("f5d6", "Black 3 · White 3"),
        (othello.start_board(4), "White to move would have 4 legal moves"),
        ([("one", [[1]]), ("two", [[2]], [(0, 0)])], "two\n2\nmarked: (0,0)"),
    ],
)
def test_replay_takes_a_board_or_pasted_text(thing, ending):
    assert ending in repr(replay(thing))


@pytest.mark.sweep
def test_a_game_too_large_says_which_part_can_be_replayed():
    game = shark.random_game(50, 4, seed=0)
    with pytest.raises(ValueError, match=r"too large for a browser.*turns=range\(0, \d+\)"):
        replay(game)
    assert "steps 0 to 9," in repr(replay(game, turns=range(200, 202)))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: show(None), "a board is a list of rows"),
        (lambda: show([[1]], mark=[(1, 0)]), r"\(1, 0\) is off the board"),
        (lambda: show([["B", "X"]], look="othello"), r"cell \(0, 1\) holds 'X'"),
        (lambda: show("2 2\n1 x\n1 1", look="shark"), "line 2"),
        (lambda: show(shark.fall_steps([1])), "pass them to replay"),
        (lambda: replay(othello.parse_all("f5\n\nd3")), "a list of 2 games; pick one"),
        (lambda: replay([[1]], turns=3), "turns is a range"),
        (lambda: replay([[1]], turns=range(8, 9)), "nothing to replay"),
        (lambda: source("grid.rotat"), 'did you mean "grid.rotate"'),
    ],
)
def test_a_slip_gets_a_clear_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_importing_starts_no_thread_and_loads_no_drawing_library():
    code = (
        "import sys, threading, gridlib;"
        "print(threading.active_count(), {'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1 set()"
