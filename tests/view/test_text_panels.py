import json
import zlib

import pytest

from gridlib.view import still
from gridlib.view.frame import Film, Frame, Grid, Text, fitting
from gridlib.view.marks import plain
from gridlib.view.packing import PackedFilm
from gridlib.view.text import lines_in_view
from gridlib.view.widgets.player import Player
from tests.view.listing import LINES, NUMBERS, program_film


@pytest.mark.parametrize("current, first", [(0, 1), (100, 97), (299, 292)])
def test_a_listing_is_cut_to_nine_lines_round_the_current_one(current, first):
    lines = lines_in_view(Text(LINES, numbers=NUMBERS, current=current))
    assert [int(line[2:6]) for line in lines] == list(range(first, first + 9))
    assert [int(line[2:6]) for line in lines if line[0] == ">"] == [current + 1]


def test_the_still_writes_text_as_text_and_leaves_out_hidden_boards():
    page = Player(program_film(3))._repr_mimebundle_()["text/html"]
    assert " *   2  print(&#x27;&lt;/script&gt;" in page
    assert "board: a 2 by 2 grid" in page and "seen" not in page


def test_a_frame_needs_no_grid():
    page = still.html(Frame("", [Text(["x = 1"])]))
    assert "x = 1</pre>" in page and "<img" not in page


def test_repeated_panels_and_listings_are_sent_once():
    message = zlib.decompress(PackedFilm(program_film(20)).message())
    assert message.count(b"<b>300") == 1
    assert [frame["panels"][0] is None for frame in json.loads(message)[1]] == [False] + [True] * 19


def digest(*panels):
    return PackedFilm(Film("", lambda: [Frame("", [panel]) for panel in panels])).digest


def test_the_digest_follows_what_is_shown():
    grid = Grid([[1]], plain)
    assert digest(grid, grid) == digest(grid, Grid([[1]], plain))
    assert digest(Text(["a"])) == digest(Text(["a"])) != digest(Text(["b"]))


def test_frames_are_cut_at_the_limit_and_a_repeated_panel_is_free(monkeypatch):
    monkeypatch.setattr("gridlib.view.frame.MAX_CELLS", 8)
    grids = [Grid([[number] * 4], plain) for number in range(3)]
    frames = [Frame("", [grid]) for grid in grids for _ in range(5)]
    assert list(fitting(frames)) == frames[:10]
