"""What trace shows is what the program does when run alone."""

import io
import runpy
import sys
from contextlib import redirect_stdout

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import trace
from gridlib.tracing import film, recorder, running
from gridlib.tracing.trace import _program
from gridlib.view.display import film_of
from gridlib.view.frame import Grid


@pytest.fixture
def program(tmp_path):
    def run(source, text=""):
        (tmp_path / "main.py").write_text(source, "utf-8")
        return trace(tmp_path / "main.py", text)

    return run


def frames(recording):
    return list(film_of(recording).frames())


def captions(recording):
    return [frame.caption for frame in frames(recording)]


def panel(frame, title):
    return next(panel for panel in frame.panels if panel.title == title)


HEAD = """
from collections import defaultdict
class Box:
    def __init__(self, n):
        self.n = n
    def grow(self):
        self.n += 1
def same(r):
    c = r
    return c
def dive(board, r):
    c, row = r + 1, [r]
    if r:
        c += dive(board, r - 1)
    board[r][r] = c
    return c
"""
START = (
    "board, r, c, row, box, cells, pair, counts = "
    "[[0] * 3 for _ in range(3)], 0, 1, [], Box(0), [Box(1)], ([], 0), defaultdict(int)"
)
# The program's own account of its variables, which owes nothing to the recorder.
TELL = "print((board, r, c, row, box.n, cells[0].n, pair, dict(counts)))"
STATEMENTS = [
    "r, c = c, (r + 2) % 3",
    "board[r][c] += 1",
    "board = [[board[r][c] + 1 for c in range(3)] for r in range(3)]",
    "board = [\n    [same(board[c][r]) for c in range(3)]\n    for r in range(3)\n]",
    "c = sum([same(c) for c in range(r + 1)]) % 3",
    "[(r := (k + c) % 3) for k in range(2)]",
    "any(board[c][c] < 0 for c in range(3))",
    "row = board[r]",
    "row = [c]",
    "row.reverse()",
    "row[:1] = [r + 7]",
    "board[c] = board[r]",
    "dive(board, c)",
    "r = dive([line[:] for line in board], r) % 3",
    "box.grow()",
    "box = cells[0]",
    "box = Box(c)",
    "cells[0].n += 2",
    "pair[0][:] = [r]",
    "counts[r]",
    "for r in range(2): board[r][c] = sum([r for r in range(3)])",
    "try:\n    [1 / (1 - r) for r in range(3)]\nexcept ZeroDivisionError:\n    pass",
]


def indented(lines):
    return [f"    {line}" for text in lines for line in text.splitlines()]


statements = st.sampled_from(STATEMENTS).map(lambda statement: [statement, TELL])
loops = st.tuples(
    st.sampled_from(["for _ in range(2):", "for c in [c for c in (2, 0)]:", "if r:"]), statements
).map(lambda parts: [parts[0], *indented(parts[1]), TELL])
bodies = st.lists(statements | loops, min_size=4, max_size=10).map(
    lambda parts: [START, "board[r][c] = 0", TELL, *(line for part in parts for line in part)]
)


def assert_shows(recording, output):
    assert recording.output == output
    told = [frame for frame in frames(recording) if "it prints" in frame.caption]
    assert len(told) == len(output.splitlines())
    for frame, line in zip(told, output.splitlines()):
        board, r, c, row, box, cell, pair, counts = eval(line)
        assert frame.caption.partition(": ")[2].startswith("it prints"), "a change was told late"
        assert panel(frame, "board").rows == [list(map(str, line)) for line in board]
        values = {"r": r, "c": c, "row": row, "box.n": box, "pair": pair, "counts": counts}
        lines = {f"{name} = {value}" for name, value in values.items()}
        assert set(panel(frame, "Variables").lines) >= {*lines, f"cells = [‹Box {cell}›]"}


def run_alone(function, *arguments):
    with redirect_stdout(io.StringIO()) as output:
        function(*arguments)
    return output.getvalue()


@pytest.mark.slow
@given(bodies)
def test_a_function_is_shown_as_it_tells_of_itself(tmp_path_factory, body):
    path = tmp_path_factory.mktemp("traced") / "main.py"
    path.write_text("\n".join([HEAD, "def main():", *indented(body)]), "utf-8")
    namespace = {"__name__": "theirs"}
    exec(compile(path.read_text("utf-8"), str(path), "exec"), namespace)
    assert_shows(trace(namespace["main"]), run_alone(namespace["main"]))


@pytest.mark.slow
@settings(max_examples=12, deadline=None, derandomize=True)
@given(bodies)
def test_a_program_is_shown_as_it_tells_of_itself(tmp_path_factory, body):
    path = tmp_path_factory.mktemp("traced") / "main.py"
    path.write_text("\n".join([HEAD, *body]), "utf-8")
    assert_shows(trace(path), run_alone(runpy.run_path, str(path)))


def test_every_python_records_the_same_lines(tmp_path):
    source = """def f(r):
    x = [
        g(r)
        for r in range(2)
    ]
    for i in range(2): y = [r for r in range(3)]
    if any(k < 0 for k in range(3)):
        pass
    return {r: 1 for r in range(3)}
def g(r):
    return r
z = [f(r) for r in range(1)]
"""
    inside_f = [1, 2, 10, 11, 2, 10, 11, 2, 6, 6, 6, 7, 9]
    (tmp_path / "main.py").write_text(source, "utf-8")
    assert list(_program(tmp_path / "main.py", ()).places) == [1, 1, 10, 12, *inside_f, 12]


def test_a_crash_is_on_its_own_line_of_a_long_statement(program):
    assert "line 3 with ZeroDivisionError" in repr(program("a = (\n    1,\n    1 / 0,\n)"))


def test_each_call_has_its_own_variables_and_shows_what_it_returns():
    def most(n):
        best = 0
        for gold in [9, 0][: 2 * n]:
            best = max(best, gold + most(n - 1))
        return best + n + 1

    changes = [caption.rpartition(": ")[2] for caption in captions(trace(most, 1))]
    best = [change for change in changes if change.startswith("best")]
    assert best == ["best is 0.", "best is 0.", "best becomes 10.", "best is 0."]
    assert "most(0) returns 1. Back in most(1)." in captions(trace(most, 1))


def test_a_global_is_seen_past_a_callers_variable_of_its_name(program):
    source = "n = 1\ndef inner():\n    print(n)\ndef outer(n):\n    inner()\n    print(n)\nouter(2)"
    told = [frame for frame in frames(program(source)) if "prints" in frame.caption]
    assert [panel(frame, "Variables").lines for frame in told] == [["n = 1"], ["n = 2"]]


def test_a_variable_that_is_gone_is_not_shown(program):
    source = "class A: pass\na = A()\na.x = 1\na = 2\nb = 3\ndel b\nc = 4\nc = len"
    assert panel(frames(program(source))[-1], "Variables").lines == ["a = 2"]


def test_an_object_in_a_cell_is_shown_as_it_is_now(program):
    source = """
class Student:
    def __init__(self, trust):
        self.trust = trust
    def __eq__(self, other):
        print("compared")
board = [[Student(r + c) for c in range(2)] for r in range(2)]
for r in range(2):
    board[r][r].trust += 5
"""
    recording = program(source)
    assert [board[1][1] for board in recording.boards["board"]] == [
        "‹Student 2›",
        "‹Student 2›",
        "‹Student 7›",
    ]
    assert recording.output == ""


@pytest.mark.parametrize(
    ("use", "cells"),
    [("pass", []), ("text[x][y]", [(0, 1)]), ("text[y][x]", [(1, 0)]), ("other[x][y]", [])],
)
def test_a_pair_is_drawn_only_as_the_code_uses_it_on_that_board(program, use, cells):
    source = "text = ['ab', 'cd']\nother = [[0, 0], [0, 0]]\nheat = {}\nx, y = 0, 1\n"
    grid = panel(frames(program(f"{source}heat[x, y] = 7\n{use}\nprint()"))[-1], "text")
    marks = grid.marks.items()
    assert [cell for cell, tiles in marks if any(tile.label == "7" for tile in tiles)] == cells


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("with open('a.txt', 'w') as f: f.write('mine')\nprint(open('a.txt').read())", "mine\n"),
        ("def f():\n    g = open('a', 'w')\n    g.write('x')\nf()\nprint(open('a').read())", "x\n"),
        ("print('saved as board.txt')", "saved as board.txt\n"),
    ],
)
def test_its_own_files_and_their_names_are_left_alone(program, source, output):
    assert program(source, "the input").output == output


READER = "for _ in range(int(input())):\n    print([int(word) for word in input().split(' ')])"


@pytest.mark.parametrize(
    "text",
    [
        "2\n\n1 -2\n\n\n3 4",
        "2\r\r\n1 -2\r\r\n3 4\r\r\n",
        "\ufeff2\n1\u00a0\u22122\n3 4",
        "\n    2\n    1\t-2 \n    3  4\n",
    ],
)
def test_an_input_as_people_save_it_is_read_as_a_clean_one(program, text):
    assert program(READER, text).output == "[1, -2]\n[3, 4]\n"


def test_blanks_that_mean_something_are_kept(program):
    assert program("print(input())\nprint(input())", "#  #\n####").output == "#  #\n####\n"
    assert program("a, _, b = input(), input(), input()\nprint(a + b)", "1\n\n2").output == "12\n"


def test_code_that_nothing_calls_is_said_to_be_so(program):
    source = "class Solution:\n    def clear(self, grid):\n        grid[0][0] = 0\n"
    assert "Nothing calls clear" in repr(program(source))
    assert "Solution().clear(grid)" in captions(program(source))[-1]
    assert "Nothing calls" not in repr(program(source + "Solution().clear([[1]])"))


DEEP = """
import sys
def down(n):
    return n and 1 + down(n - 1)
def main():
    sys.setrecursionlimit({})
    return down(6000)
"""


@pytest.mark.slow
def test_recursion_goes_as_deep_as_the_program_allows(program, tmp_path):
    for limit in 10**6, 6004:
        assert program(DEEP.format(limit) + "print(main())").output == "6000\n"
    assert "stops at line 4 with RecursionError" in repr(program(DEEP.format(5990) + "main()"))
    (tmp_path / "deep.py").write_text(DEEP.format(10**4), "utf-8")
    limit = sys.getrecursionlimit()
    assert trace(runpy.run_path(str(tmp_path / "deep.py"))["main"]).result == 6000
    assert sys.getrecursionlimit() == limit


def test_megabytes_of_output_are_kept_and_more_are_named_as_the_cause(program):
    recording = program("for n in range(3):\n    print(str(n) + 'x' * 10**6)")
    assert len(recording.output) == 3_000_006 and repr(recording).endswith("It ends.>")
    assert [line[:2] for line in panel(frames(recording)[-1], "Output").lines] == ["0x", "1x", "2x"]
    assert "for printing too much" in repr(program("while True:\n    print('x' * 10**4)"))


def test_a_number_too_long_to_write_is_described(program):
    source = """
def f(n):
    return n if len(b[0]) > 1 else b[0].append(n) or f(n)
big = 10**4999
b, seen, table = [[big]], {big}, {big: [big]}
seen.add(big + 1)
f(big)
{}[big]
"""
    shown = frames(program(source))
    assert "big = ‹a number of about 5,000 digits›" in panel(shown[-1], "Variables").lines
    assert "line 8 with KeyError" in shown[-1].caption


def test_large_is_for_a_projector(monkeypatch):
    from gridlib.view.widgets.player import Player

    monkeypatch.setattr(Player, "_repr_mimebundle_", lambda player: player._view.large)
    assert trace(lambda board: 0, [[0]], large=True)._repr_mimebundle_() is True


def fill(board):
    for r in range(len(board)):
        for c in range(len(board)):
            board[r][c] = 1000 + r * len(board) + c
    return board[-1][-1]


def test_rows_that_do_not_change_take_no_more_room():
    recording = trace(fill, [[0] * 10 for _ in range(10)])
    grids = [one for frame in frames(recording) for one in frame.panels if isinstance(one, Grid)]
    for boards in recording.boards["board"], [grid.rows for grid in grids]:
        assert len({id(row) for board in boards for row in board}) == 10 + 100


def test_a_recording_or_a_slider_that_has_no_more_room_says_so(monkeypatch):
    monkeypatch.setattr(film, "MAX_TILES", 60)
    assert "The slider is full" in captions(trace(fill, [[0] * 10 for _ in range(10)]))[-1]
    monkeypatch.setattr(recorder, "MAX_BYTES", 20_000)
    recording = running.record_function(fill, ([[0] * 10 for _ in range(10)],))
    assert recording.cut and recording.result == 1099 and len(recording.boards["board"]) > 5
