"""The slider over a reference's steps."""

import pytest

from gridlib import Step
from gridlib.locating.step_film import MAX_SIDE, MAX_STEPS, step_film
from gridlib.tutor.problem import find_problem
from gridlib.view.text import frame_text
from tests.problems.running import NAMES, small_inputs


def frames(name, text):
    return list(find_problem(name).replayable(text).frames())


@pytest.mark.parametrize("name", NAMES)
def test_every_step_has_a_caption_and_a_plain_picture(name):
    for text in small_inputs(name)[::15]:
        film = frames(name, text)
        turns = [frame.turn for frame in film]
        assert turns[0] == 0 and turns == sorted(turns)
        for frame in film:
            assert frame.caption.partition(". ")[2] and "{" not in frame.caption
            assert frame.grid.look(frame.grid.rows[0][0]).shape == "value"


def test_the_picture_is_drawn_while_the_board_stays_as_programs_hold_it():
    text = "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1\n"
    rows = []
    find_problem("robot").answer(text, lambda step: rows.append(step.board[1][:]))
    assert rows[:3] == [[1, 0, 0, 1], [1, 2, 0, 1], [1, 2, 2, 1]]
    drawn = ["".join(frame.grid.rows[1]) for frame in frames("robot", text)]
    assert drawn == ["#↑0#", "#↑0#", "#.→#", "#→.#", "#→.#"]


def test_an_endless_game_is_cut_short_and_says_so():
    endless = (Step(turn, "wait", [[0]]) for turn in range(10**9))
    film = list(step_film(endless).frames())
    assert len(film) == MAX_STEPS and "stops early, in turn 999" in film[-1].status


def test_a_large_board_is_cropped_and_says_so():
    (frame,) = step_film([Step(0, "read", [[0] * 300] * 300, marks=[(0, 0), (299, 0)])]).frames()
    assert frame.grid.shape == (MAX_SIDE, MAX_SIDE) and list(frame.grid.marks) == [(0, 0)]
    assert "Only the first 50 rows and columns" in frame_text(frame)


def test_pictures_with_changing_titles_are_refused():
    steps = [Step(0, "read", [[0]]), Step(1, "go", [[0]], picture=lambda: {"Map": [[0]]})]
    with pytest.raises(ValueError, match="same titles"):
        step_film(steps)
