"""Wrong Othello programs, written apart from the known mistakes, get the right name or none."""

import pytest

from gridlib.exercises.lesson_09_othello_games.solutions import othello_game
from gridlib.tutor.checking.examine import examine
from gridlib.tutor.lessons import find_exercise
from tests.tutor.learners import OTHELLO, written

BOUNDS = "if not (0 <= nx < n and 0 <= ny < n): break"
NO_PASS = ('if not flips(a, x, y, "BW"[turn % 2]): turn += 1', "pass")
CHAIN = """    for i, j in out + [(x, y)]:
        a = [row[:] for row in a]
        a[i][j] = me
    for i, j in out[:]:
        more = flips(a, i, j, me)
        for r, c in more:
            a[r][c] = me
        out += more
    return out
"""
WRONG = [
    ("one-disc", ("out += line", "out += line[:1]")),
    ("jumps-gap", ('== ".": break', '== ".": continue')),
    ("edge-closes", (BOUNDS, BOUNDS.replace("break", "out += line; break"))),
    ("gap-closes", ('== ".": break', '== ".": out += line; break')),
    ("wraps", (BOUNDS, "if nx >= n or ny >= n: break")),
    ("direction-missing", (", (-1, 1)", "")),
    ("past-own-disc", ("line\n                break", "line; line = []; continue")),
    ("chains", ("    return out\n", CHAIN)),
]


def finding(name, *edits):
    return examine(find_exercise(name), written(OTHELLO, name, *edits))


@pytest.mark.parametrize("name", ["flips", "othello_game"])
def test_the_program_is_right_before_it_is_edited(name):
    assert finding(name).status == "passed"


@pytest.mark.slow
@pytest.mark.parametrize(("mistake", "edit"), WRONG, ids=[each[0] for each in WRONG])
@pytest.mark.sample(3)
def test_a_mistake_is_named_in_flips_and_in_the_whole_game(mistake, edit):
    assert finding("flips", edit).mistake.id == mistake
    assert finding("othello_game", edit).mistake.id == mistake


@pytest.mark.slow
def test_alternating_colours_fail_first_at_the_move_after_a_pass():
    found = finding("othello_game", NO_PASS)
    (moves,) = found.case
    wrong = written(OTHELLO, "othello_game", NO_PASS)
    right = [
        [list(row) for row in wrong(moves[:n])] == othello_game(moves[:n])
        for n in range(1, len(moves) + 1)
    ]
    assert found.mistake.id == "alternates"
    assert right == [True] * (len(moves) - 1) + [False]


def test_the_number_of_moves_as_the_size_is_named():
    assert (
        finding("othello_game", ("n = len(a)", "n = min(count, 6)")).mistake.id == "moves-as-size"
    )


def test_a_draw_given_to_black_is_named():
    def winner(board):
        discs = "".join(map("".join, board))
        return "White" if discs.count("W") > discs.count("B") else "Black"

    assert examine(find_exercise("winner"), winner).mistake.id == "draw-black"


@pytest.mark.parametrize(
    "edits",
    [
        [WRONG[0][1], WRONG[5][1]],
        [("out += line", "out += line[:4]")],
        [("out += line", "out += line[:10]")],
        [("return out", "return []")],
    ],
)
def test_two_mistakes_or_an_unknown_one_get_no_name(edits):
    found = finding("flips", *edits)
    assert (found.status, found.mistake) == ("failed", None)
