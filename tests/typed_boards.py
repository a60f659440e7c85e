"""Boards for tests: typed as text, or drawn by hypothesis."""

from hypothesis import strategies as st

SYMBOLS = {".": -2, "#": -1}


def blocks(text):
    """A Shark board, with . for an empty cell and # for black."""
    return [[int(SYMBOLS.get(each, each)) for each in row] for row in text.split()]


def discs(text):
    return [list(row) for row in text.split()]


@st.composite
def shark_boards(draw, lowest=-2, square=False):
    height = draw(st.integers(1, 7))
    width = height if square else draw(st.integers(1, 7))
    row = st.lists(st.integers(lowest, 3), min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))
