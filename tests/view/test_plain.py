import copy
import math

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb

from gridlib import firestorm, othello, puyo, replay, shark, show, watch
from gridlib.firestorm.frames import look as ice_look
from gridlib.shark import rules
from gridlib.view.display import film_of
from gridlib.view.plain import plain_grids
from gridlib.view.shapes import for_browser

ICE = [[1, 2, 3, 4]] * 4


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def grids(value, **options):
    return [frame.grid for frame in film_of(value, **options).frames()]


def tiles(grid):
    return [grid.look(value) for line in grid.values() for value in line]


def labels(grid):
    return [tile.label for tile in tiles(grid)]


@pytest.mark.parametrize(
    "board, texts",
    [
        ([[10, 20]], ["10", "20"]),
        (["#.", "S#"], ["#", ".", "S", "#"]),
        ("#.\nS#", ["#", ".", "S", "#"]),
        ("01\n10", ["0", "1", "1", "0"]),
        ([[True, 1, 1.0]], ["True", "1", "1.0"]),
        (np.array([[True, False]]), ["True", "False"]),
        ([[math.nan, -math.inf, None]], ["nan", "-inf", "None"]),
        ([[10**5000, 0.5]], ["1.000000000000000e+5000", "0.5"]),
        ([[[1, 2], []], [(0, 1), {3}]], ["[1, 2]", "[]", "(0, 1)", "{3}"]),
        ([["벽", " ", "$x$"]], ["벽", " ", "$x$"]),
    ],
)
def test_show_replay_and_watch_take_any_rectangle(board, texts):
    assert labels(show(board)._frame.grid) == texts
    assert labels(replay(board)._packed.frames[0].grid) == texts
    assert labels(watch(lambda rows: rows[0][0], board)._packed.frames[-1].grid) == texts


VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9)
BOARDS = st.lists(st.lists(VALUES | st.lists(VALUES), min_size=2, max_size=2), min_size=1)


@pytest.mark.slow
@given(st.lists(BOARDS, min_size=1, max_size=3))
def test_a_value_keeps_its_colour_through_a_film(boards):
    colours = {}
    for tile in (tile for grid in plain_grids(boards) for tile in tiles(grid)):
        assert colours.setdefault(tile.label, tile.colour) == tile.colour
        assert for_browser(tile)["label"] == tile.label


def test_larger_numbers_are_darker_even_beside_a_huge_one():
    (grid,) = grids([[0, 1, 2.5, 30, 10**9]])
    lightness = [sum(to_rgb(tile.colour)) for tile in tiles(grid)]
    assert max(np.diff(lightness)) < -0.1


def test_symbols_have_different_colours():
    (grid,) = grids(["#.abcdefghi"])
    assert len({tile.colour for tile in tiles(grid)}) == 11


def test_changes_are_marked():
    first, second = grids([[[1, math.nan, [1], 1]], [[True, math.nan, [1, 2], 1]]])
    assert not first.marks and sorted(second.marks) == [(0, 0), (0, 2)]


@pytest.mark.parametrize(
    "history",
    [
        [[[1, 2]], [[1, 20]]],
        np.array([[[1, 2]], [[1, 20]]]),
        [[(1, 2)], [(1, 20)]],
        [("first", [[1, 2]]), [[1, 20]]],
    ],
)
def test_captions_are_optional_and_a_list_has_one_look(history):
    assert [[tile.shape for tile in tiles(grid)] for grid in grids(history)] == [["value"] * 2] * 2


def test_a_list_of_boards_replays_in_parts():
    assert list(map(labels, grids([["#."], [".#"], ["##"]], turns=range(1, 2)))) == [[".", "#"]]


@pytest.mark.parametrize(
    "keep, warned", [(lambda board: board, True), (list, True), (copy.deepcopy, False)]
)
def test_one_list_kept_twice_is_pointed_out(keep, warned):
    board = [[1, 2], [3, 4]]
    history = [keep(board)]
    board[0][0] = 2
    history.append(keep(board))
    assert ("are one list" in repr(replay(history))) == warned


@pytest.mark.parametrize(
    "board",
    [
        [[0, 1], [-1, 2]],
        np.array([[0, 1], [-1, 2]]),
        "0 1\n1 2",
        "1 3\n2\n",
        othello.start_board(4),
        ["R.", "GB"],
        np.zeros_like(shark.random_board(2, seed=0)),
        shark.random_game(2, seed=0).start * 0,
    ],
)
def test_no_board_is_a_games_because_of_its_values(board):
    watched = watch(len, board)._packed.frames[0].grid
    for grid in [show(board)._frame.grid, watched, *grids([("first", board)])]:
        assert {tile.shape for tile in tiles(grid)} == {"value"}


@pytest.mark.parametrize(
    "board, shape",
    [
        (shark.parse("1 1\n0"), "stripes"),
        (shark.random_board(1, seed=0), "block"),
        (shark.play([[1, 1]]), "hollow"),
        (shark.play([[0, 1]]).start[:, :1], "stripes"),
        (othello.parse("f5"), "felt"),
        (othello.play("f5").turns[0].before, "felt"),
        (puyo.play(["B"]).board, "block"),
    ],
)
def test_a_board_that_a_game_made_has_its_look(board, shape):
    assert tiles(show(board)._frame.grid)[0].shape == shape


def test_a_parsed_board_is_plain_once_it_holds_what_its_game_cannot():
    board = shark.parse("1 1\n0")
    board[0, 0] = 50
    assert tiles(show(board)._frame.grid)[0].shape == "value"


def test_look_chooses():
    assert tiles(show(ICE, look="firestorm")._frame.grid)[0] == ice_look(1)
    assert tiles(show([".B"], look="puyo")._frame.grid)[0].shape == "hollow"
    assert labels(show("1 2 3\n4 5 6", look="plain")._frame.grid) == list("123456")
    assert labels(show("1 3\n2", look="plain")._frame.grid) == ["2"]
    assert tiles(watch(len, ICE, look="plain")._packed.frames[0].grid)[0].shape == "value"
    assert {tiles(grid)[0].shape for grid in grids(shark.play(ICE), look="plain")} == {"value"}


def test_every_board_of_a_firestorm_game_is_ice():
    game = firestorm.play(ICE, [1])
    turn = game.turns[0]
    for board in (game.start, turn.before, turn.turned, turn.board):
        assert grids([board])[0].look is ice_look


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: show(["#.", "#"]), "row 1 has 1 cell, but row 0 has 2"),
        (lambda: show("0110\n100"), "row 1 has 3 cells, but row 0 has 4"),
        (lambda: replay([[[10], [20]], [[10], [20, 30]]]), "board 1: row 1 has 2 cells"),
        (lambda: watch(len, [[10] * 101]), "the limit is 100×100"),
        (lambda: show([[1]], look="plane"), 'no look called .* "plain"'),
        (lambda: replay("......\n" * 11 + "RRx..."), "line 12"),
        (lambda: replay("2 1\n" + "1 1 1 1\n" * 4 + "9"), "line 6: number 1 is 9"),
        (lambda: replay("input.txt"), "line 1"),
        (lambda: replay("1\n9 9"), "line 2"),
    ],
)
def test_a_bad_board_gets_a_clear_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_huge_shark_board_is_refused_without_playing_it_out(monkeypatch):
    played = []

    def endless(rows):
        while True:
            played.append(rows)
            yield [rows]

    monkeypatch.setattr(rules, "turns", endless)
    with pytest.raises(ValueError, match=r"replay\(\.\.\., turns=range\(0, 40\)\)"):
        replay(shark.random_board(100, seed=0))
    assert len(played) == 81
