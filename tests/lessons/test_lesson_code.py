"""The code that lives only in lesson 11 and the player project, and what their text claims."""

import re

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib import othello
from gridlib.exercises.project_firestorm import solutions as storms
from gridlib.exercises.project_othello_player import solutions
from gridlib.othello import rules
from tests.lessons.lesson_code import NOTEBOOKS, definitions

speed = definitions("11_speed")
player = definitions("projects/othello_player")


@pytest.mark.parametrize(
    ("top_row", "counts"),
    [("BB......", [1, 1, 1, 1]), ("WB....BW", [1, 2, 2, 2])],
    ids=["a finished game", "Black passes, and White has two moves"],
)
def test_the_three_versions_agree_on_passes(top_row, counts):
    board = [list(top_row)] + [["."] * 8 for _ in range(7)]
    mine, theirs = speed.bitboard(board, "B"), speed.bitboard(board, "W")
    for depth, count in enumerate(counts, 1):
        assert speed.perft_lists(depth, board) == count
        assert speed.perft_bits(depth, mine, theirs) == count
        assert speed.perft_numpy(depth, [mine], [theirs]) == count


@pytest.mark.slow
@given(st.lists(st.sampled_from(".BWW"), min_size=64, max_size=64))
def test_bitboards_follow_the_rules_on_any_board(discs):
    board = np.reshape(discs, (8, 8)).tolist()
    mine, theirs = speed.bitboard(board, "B"), speed.bitboard(board, "W")
    moves = othello.legal_moves(board, "B")
    assert speed.cells(speed.legal(mine, theirs)) == moves
    for row, col in moves:
        after = rules.place(board, row, col, "B")
        expected = speed.bitboard(after, "W"), speed.bitboard(after, "B")
        assert speed.play(mine, theirs, 1 << (8 * row + col)) == expected
    assert speed.perft_numpy(2, [mine], [theirs]) == speed.perft_lists(2, board)


def test_perft_misses_a_missing_mask_until_depth_7():
    unmasked = definitions("11_speed")
    unmasked.WAYS[:] = [(shift, speed.ALL) for shift, _ in speed.WAYS]
    right = [unmasked.perft_numpy(depth) == speed.PUBLISHED[depth] for depth in range(1, 8)]
    assert right == [True] * 6 + [False]


def test_the_firestorm_sample_prints_what_the_text_says():
    cells = nbformat.read(NOTEBOOKS / "projects" / "firestorm.ipynb", as_version=4).cells
    sample = r"should print `(\d+)` and then `(\d+)`:\s+```text\n(.*?)```"
    total, largest, text = re.search(sample, "".join(c.source for c in cells), re.DOTALL).groups()
    assert storms.storm_result(*storms.read_storms(text)) == (int(total), int(largest))


def test_the_project_gives_the_weights_that_it_checks():
    assert player.WEIGHTS == solutions.WEIGHTS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("one", "other"),
    [
        (solutions.greedy, player.at_random),
        (solutions.weighted, solutions.greedy),
        (solutions.look_ahead, solutions.weighted),
    ],
)
@pytest.mark.sample(0)
def test_the_project_quotes_what_the_model_solutions_score(one, other):
    won = player.share(one, other, openings=100)
    text = (NOTEBOOKS / "projects" / "othello_player.ipynb").read_text(encoding="utf-8")
    assert f"`{one.__name__}` wins {won:.0%} against `{other.__name__}`" in text
