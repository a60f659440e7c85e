import ast
import runpy
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib import trace
from gridlib.tracing import film, running
from gridlib.tracing.source import _parsing
from gridlib.view.display import film_of
from gridlib.view.frame import Grid, Text

MAZE = ["..#", "#..", "#.#"]


def distances(maze):
    far = [[-1] * len(maze[0]) for _ in maze]
    far[0][0] = 0
    queue = deque([(0, 0)])
    while queue:
        row, col = queue.popleft()
        for r, c in [(row + 1, col), (row, col + 1)]:
            if r < len(maze) and c < len(maze[0]) and maze[r][c] == "." and far[r][c] < 0:
                far[r][c] = far[row][col] + 1
                queue.append((r, c))
    print("done")
    return far[2][1]


def frames(recording):
    return list(film_of(recording).frames())


def panel(frame, title):
    return next(panel for panel in frame.panels if panel.title == title)


def current_line(frame):
    source = panel(frame, "Source")
    return source.lines[source.current].strip()


def marked(grid, meaning):
    return [cell for cell, tiles in grid.marks.items() if meaning in [t.meaning for t in tiles]]


@pytest.fixture
def program(tmp_path):
    def run(source, text="", **options):
        (tmp_path / "main.py").write_text(source, "utf-8")
        return trace(tmp_path / "main.py", text, **options)

    return run


def test_a_function_gives_its_boards_output_and_result():
    recording = trace(distances, MAZE)
    assert (recording.result, recording.output) == (3, "done\n")
    assert list(recording.boards) == ["maze", "far"]
    assert recording.boards["maze"] == [[list(row) for row in MAZE]]
    assert [board[1][1] for board in recording.boards["far"]] == [-1, -1, -1, 2, 2, 2]


def test_a_name_that_moves_to_another_object_is_not_said_to_change_the_first():
    def visit(mice):
        for mouse in mice:
            mouse["seen"] = True

    said = [frame.caption for frame in frames(trace(visit, [{"seen": False}, {"seen": False}]))]
    assert sum("mouse['seen'] becomes True" in caption for caption in said) == 2
    assert any("mouse becomes {'seen': False}" in caption for caption in said)


def test_a_frame_has_the_line_the_changed_cell_the_cell_in_hand_and_the_queue():
    shown = frames(trace(distances, MAZE))
    written = next(frame for frame in shown if "far[1][1] changes from -1 to 2" in frame.caption)
    assert current_line(written) == "far[r][c] = far[row][col] + 1"
    far = panel(written, "far")
    assert marked(far, "changed") == [(1, 1)]
    assert sorted(marked(far, "being worked on")) == [(0, 1), (1, 1)]
    queued = shown[shown.index(written) + 1]
    assert "queue gains (1, 1)" in queued.caption
    assert marked(queued.grid, "in queue") == [(1, 1)]
    assert "queue = [(1, 1)]" in panel(queued, "Variables").lines
    assert panel(shown[-1], "Output").lines == ["done"] and "returns 3" in shown[-1].caption


def test_two_numbers_that_never_index_the_board_are_not_ringed():
    def fill(board, x, y):
        board[y + 1][x] = 1

    assert not [
        tiles
        for f in frames(trace(fill, [[0], [0]], 0, 0))
        for tiles in f.grid.marks.values()
        if tiles[0].meaning != "changed"
    ]


def test_the_jumps_go_to_each_pass_of_the_loop():
    shown = film_of(trace(distances, MAZE))
    lines = [current_line(frames_) for frames_ in shown.frames()]
    starts = [lines[step] for step in shown.jumps["outer pass"]]
    assert starts.count("row, col = queue.popleft()") == 5


@pytest.mark.slow
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2), st.integers(0, 3))), st.booleans())
def test_every_value_of_a_board_is_recorded_and_the_callers_is_left_alone(writes, as_array):
    def write(board, writes):
        for row, col, value in writes:
            board[row][col] = value

    history = [[[0, 0, 0], [0, 0, 0]]]
    for step in writes:
        after = [line[:] for line in history[-1]]
        write(after, [step])
        history += [after] if after != history[-1] else []
    given = np.zeros((2, 3), int) if as_array else [[0, 0, 0], [0, 0, 0]]
    assert trace(write, given, writes).boards["board"] == history
    assert not np.any(given)


@pytest.mark.parametrize(
    ("source", "name", "last"),
    [
        ("a = ['ab', 'cd']\na[0] = 'xb'", "a", [["x", "b"], ["c", "d"]]),
        ("a = [[1, 2], [3, 4]]\na = list(zip(*a))", "a", [[1, 3], [2, 4]]),
        ("def f():\n    global a\n    a = [[5]]\na = [[1]]\nf()", "a", [[5]]),
        ("def f(b):\n    b[0][0] = 2\ndef main():\n    a = [[1]]\n    f(a)\nmain()", "a", [[2]]),
        ("class G: pass\ng = G()\ng.cells = [[1]]\ng.cells[0][0] += 1", "g.cells", [[2]]),
        (
            "import threading\ndef f():\n    a = [[7]]\nthreading.Thread(target=f).start()",
            "a",
            [[7]],
        ),
        ("a = [list(map(int, line.split())) for line in open(0)]\nexit()", "a", [[1, 2], [3, 4]]),
        (
            "import os, sys\nsys.stdin = open('in.txt')\na = [input().split()]\nos._exit(0)",
            "a",
            [["1", "2"]],
        ),
    ],
)
def test_a_programs_board_is_found_wherever_it_is_kept(program, source, name, last):
    assert program(source, "\n1 2\r\n3 4").boards[name][-1] == last


@pytest.mark.parametrize(
    ("made", "index", "titles"),
    [
        (
            "[[[0] * 2 for _ in range(3)] for _ in range(3)]",
            "[r][c][k]",
            ["seen[r][c][0]", "seen[r][c][1]"],
        ),
        ("[[[0] * 3 for _ in range(3)] for _ in range(2)]", "[k][r][c]", ["seen[0]", "seen[1]"]),
    ],
)
def test_layers_are_drawn_side_by_side(program, made, index, titles):
    last = frames(program(f"seen = {made}\nr, c, k = 2, 0, 1\nseen{index} = 9"))[-1]
    layers = [panel for panel in last.panels if isinstance(panel, Grid)]
    assert [grid.title for grid in layers] == titles
    assert [grid.rows[2][0] for grid in layers] == ["0", "9"]


def test_the_boards_that_matter_come_first_and_others_can_be_chosen(program):
    source = """
moves = [[0, 1], [1, 0], [0, 0]]
board = [[1, 2], [3, 4]]
seen = [[0, 0], [0, 0]]
spare = [[0, 0], [0, 0]]
def mark(same, r, c):
    seen[r][c] = same[r][c]
for r, c in moves:
    mark(board, r, c)
"""

    def titles(**options):
        shown = film_of(program(source, **options))
        grids = [panel.title for panel in shown.frames()[0].panels if isinstance(panel, Grid)]
        return grids, list(shown.hidden)

    assert titles() == (["board", "seen", "spare"], [2])
    assert titles(boards=["spare"]) == (["spare", "board", "seen"], [1, 2])
    with pytest.raises(ValueError, match='did you mean "seen"'):
        titles(boards=["sen"])


def test_recursion_shows_its_calls_and_each_calls_own_board():
    def place(board, row):
        if row < 2:
            copy = [line[:] for line in board]
            copy[row][0] = 1
            place(copy, row + 1)

    shown = frames(trace(place, [[0], [0]], 0))
    deepest = max(shown, key=lambda frame: len(panel(frame, "Calls").lines))
    assert panel(deepest, "Calls").lines == ["place(…, 0)", " place(…, 1)", "  place(…, 2)"]
    assert (deepest.grid.rows, shown[-1].grid.rows) == ([["1"], ["1"]], [["0"], ["0"]])


def test_a_crash_keeps_the_recording_and_opens_on_its_line(program):
    recording = program("def f(a):\n    a[0][0] = 1\n    a[5][0] = 2\nprint('hi')\nf([[0]])")
    shown = film_of(recording)
    last = shown.frames()[shown.start]
    assert (recording.boards["a"], recording.output) == ([[[0]], [[1]]], "hi\n")
    assert current_line(last) == "a[5][0] = 2" and "line 3 with IndexError" in last.caption


def spin(board):
    while True:
        try:
            board[0][0] += 1
        except Exception:
            continue


def test_an_endless_function_is_stopped_and_its_start_is_kept():
    recording = running.record_function(spin, ([[0]],), max_lines=300, seconds=0.8)
    assert recording.cut and recording.stopped and recording.boards["board"][5][1] == [[5]]
    assert "never finished" in film.film_of_run(recording, "").frames()[-1].caption


@pytest.mark.slow
def test_an_endless_program_is_stopped_and_its_start_is_kept(program, monkeypatch):
    monkeypatch.setattr(running.record_program, "__defaults__", (300, 0.5, False))
    recording = program("a = [[0]]\nwhile True:\n    a[0][0] += 1")
    last = frames(recording)[-1]
    assert recording.boards["a"][5] == [[5]] and "never finished" in last.caption
    assert current_line(last) in ("while True:", "a[0][0] += 1")


def test_a_long_run_is_cut_and_says_so_but_still_gives_its_result(monkeypatch):
    def count(board):
        for _ in range(200):
            board[0][0] += 1
        return board[0][0]

    recording = running.record_function(count, ([[0]],), max_lines=100)
    assert recording.result == 200
    assert "stops here, after 100 lines" in film.film_of_run(recording, "").frames()[-1].caption
    monkeypatch.setattr(film, "MAX_STEPS", 20)
    shown = frames(trace(count, [[0]]))
    assert len(shown) == 20 and "stops here after 20 steps" in shown[-1].caption


def test_a_program_with_no_board_still_shows_its_lines(program):
    shown = frames(program("total = 0\nfor n in range(3):\n    total += n\nprint(total)"))
    assert all(isinstance(panel, Text) for panel in shown[0].panels)
    assert [frame.caption for frame in shown][2:4] == [
        "Line 3: total becomes 1.",
        "Line 3: total becomes 3.",
    ]


def test_odd_values_neither_break_the_run_nor_have_their_methods_called(program):
    source = """
class Loud:
    def __repr__(self):
        print("called")
loop = []
loop.append(loop)
things = [[Loud(), float("nan")], [{1: 2}, None]]
huge = [[0] * 1000 for _ in range(1000)]
keys = {Loud(): 1, (1, 2): {3}}
print("end")
"""
    recording = program(source)
    assert recording.output == "end\n" and "It ends." in repr(recording)
    assert "huge = ‹1,000 items›" in panel(frames(recording)[-1], "Variables").lines


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((distances(MAZE),), "takes a function or the name of a program.s file"),
        ((distances,), "cannot be called with 0 arguments"),
        (("nowhere.py",), "cannot read nowhere.py"),
        (("main.py", [[1]]), "one text as its input"),
    ],
)
def test_a_slip_in_the_call_is_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        trace(*arguments)


def test_a_syntax_error_is_named(program):
    with pytest.raises(ValueError, match=r"(?s)line 2.*SyntaxError"):
        program("a = 1\nb = (")


def test_a_list_that_only_shares_a_name_with_a_list_of_cells_is_not_drawn(program):
    source = """
board = [[0, 0], [0, 0]]
def grow(r, c):
    found = []
    found.append((r, c))
    board[r][c] = 1
grow(0, 0)
found = [(1, 1, "a size and a count")]
"""
    drawn = [marked(frame.grid, "in found") for frame in frames(program(source))]
    assert [(0, 0)] in drawn and [(1, 1)] not in drawn


def test_a_global_is_not_shown_for_a_local_of_the_same_name():
    def count(maze):
        MAZE = len(maze)
        return MAZE

    assert list(trace(count, ["#.", ".."]).boards) == ["maze"]


def test_a_base_case_gets_a_step():
    def sum_to(n):
        if n == 0:
            return 0
        return n + sum_to(n - 1)

    (frame,) = [frame for frame in frames(trace(sum_to, 2)) if "without calling" in frame.caption]
    assert current_line(frame) == "return 0" and "sum_to(0) returns" in frame.caption


def test_a_list_of_records_is_no_board():
    def gather():
        things = []
        for mass in range(3):
            things.append((mass, 1, 2))

    assert trace(gather).boards == {}


def test_a_program_that_opens_with_a_def_does_not_start_inside_it(program):
    source = "def f(n):\n    if n:\n        b[0][n] = n\n        f(n - 1)\n"
    shown = frames(program(source + "b = [[0] * 3 for _ in range(2)]\nf(2)\n"))
    assert (shown[0].caption, shown[0].status) == ("The program begins.", "")
    deepest = max((panel(frame, "Calls").lines for frame in shown), key=len)
    assert deepest == ["f(2)", " f(1)", "  f(0)"]


def test_a_function_of_one_line_starts_inside_it(tmp_path):
    (tmp_path / "short.py").write_text("def f(b): b[0][0] = 1\n", "utf-8")
    first = frames(trace(runpy.run_path(str(tmp_path / "short.py"))["f"], [[0, 0], [0, 0]]))[0]
    assert (first.caption, first.status) == ("f(…) begins.", "In f")


def test_a_call_of_a_decorated_function_has_its_name(program):
    source = "import functools\n@functools.cache\ndef f(n):\n    return n and f(n - 1)\nf(1)"
    assert "f(0) begins." in [frame.caption for frame in frames(program(source))]


def test_every_file_is_parsed_under_the_lock(program, monkeypatch):
    held = []

    def parse(text):
        held.append(_parsing.locked())
        return ast.parse(text)

    monkeypatch.setattr(
        "gridlib.tracing.source.ast", SimpleNamespace(**vars(ast) | {"parse": parse})
    )
    program("a = 1")
    trace(distances, MAZE)
    assert held == [True, True]


def test_a_look_of_none_is_plain():
    grid = frames(trace(distances, MAZE, look=None))[-1].grid
    assert grid.look(grid.rows[0][0]).shape == "value"
