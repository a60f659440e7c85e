"""Wrong Shark programs, written apart from the known mistakes, get the right name or none."""

import pytest

from gridlib import shark
from gridlib.tutor.checking.examine import examine
from gridlib.tutor.lessons import find_exercise
from tests.tutor.learners import SHARK, written

UNMARK = "    for x, y in rainbows: visited[x][y] = False\n"
KEY = "len(rainbows), i, j,"
DROP = """                while r + 1 < n and a[r + 1][j] == -2:
                    a[r + 1][j] = a[r][j]
                    a[r][j] = -2
                    r += 1
"""
FALL = SHARK[SHARK.index("        for i in range(n - 2") : SHARK.index("\ndef rotate")]
TURN = "a[j][n - 1 - i]"

COPY_AND_BLANK = """                while r + 1 < n and a[r + 1][j] == -2:
                    r += 1
                a[r][j] = a[i][j]
                a[i][j] = -2
"""
PENDING = """        waiting = []
        for i in range(n):
            if a[i][j] >= 0:
                waiting.append(a[i][j])
                a[i][j] = -2
            elif a[i][j] == -1:
                a_row = i - 1
                while waiting:
                    a[a_row][j] = waiting.pop()
                    a_row -= 1
"""
THROUGH = """                holes = [k for k in range(i, n) if a[k][j] == -2]
                if holes:
                    a[holes[-1]][j], a[i][j] = a[i][j], -2
"""
EIGHT_WAYS = [("0, 0]\n", "0, 0, 1, 1, -1, -1]\n"), ("-1, 1]\n", "-1, 1, 1, -1, 1, -1]\n")]
STOP = "if not found: break"
MARK_LATE = [
    ("                    visited[nx][ny] = True\n", ""),
    ("q.popleft()\n", "q.popleft()\n        visited[x][y] = True\n"),
]

# The step that it is made in, the mistake's id, and the edits that make it.
WRONG = [
    ("find_groups", "rainbows-used-up", [(UNMARK, "")]),
    ("find_groups", "found-again", [("x, y in rainbows", "x, y in rainbows + blocks")]),
    ("find_groups", "single-block", [(">= 2", ">= 1")]),
    ("find_groups", "two-coloured", [("len(cells) >= 2", "len(blocks) >= 2")]),
    ("find_groups", "diagonals", EIGHT_WAYS),
    ("find_groups", "wraps", [("0 <= nx < n and 0 <= ny < n", "nx < n and ny < n")]),
    ("find_groups", "marked-late", MARK_LATE),
    (None, "rainbow-anchor", [(KEY, "len(rainbows), *min(cells),")]),
    (None, "smaller-anchor", [(KEY, "len(rainbows), -i, -j,")]),
    (None, "no-rainbow-count", [(KEY, "i, j,")]),
    (None, "column-first", [(KEY, "len(rainbows), j, i,")]),
    ("gravity", "blanked", [(DROP, COPY_AND_BLANK)]),
    ("gravity", "never-flushed", [(FALL, PENDING)]),
    ("gravity", "one-cell", [("while r + 1", "if r + 1")]),
    ("gravity", "wrong-end-first", [("range(n - 2, -1, -1)", "range(n - 1)")]),
    ("gravity", "black-moves", [("> -1", "!= -2")]),
    ("gravity", "through-black", [(DROP, THROUGH)]),
    ("gravity", "rainbows-stay", [("> -1", "> 0")]),
    ("gravity", "zero-for-empty", [("a[r][j] = -2", "a[r][j] = 0")]),
    ("rotate", "clockwise", [(TURN, "a[n - 1 - j][i]")]),
    ("rotate", "transposed", [(TURN, "a[j][i]")]),
    ("rotate", "mirrored", [(TURN, "a[i][n - 1 - j]")]),
    ("rotate", "in-place", [("[[0] * n for _ in range(n)]", "a[:]")]),
    (None, "zero-for-empty", [("a[x][y] = -2", "a[x][y] = 0")]),
    (None, "no-second-fall", [("gravity(a)  # second", "")]),
    (None, "unturned", [("a = rotate(a)", "rotate(a)")]),
    (None, "never-ends", [(STOP, f"if max(map(max, a)) <= 0: continue\n        {STOP}")]),
]


def diagnosis(name, *edits):
    finding = examine(find_exercise(name), written(SHARK, name, *edits))
    assert finding.status == "failed"
    return finding.mistake and finding.mistake.id


@pytest.mark.slow
@pytest.mark.parametrize("name", ["find_groups", "gravity", "rotate", "shark_score"])
def test_the_program_is_right_before_it_is_edited(name):
    assert examine(find_exercise(name), written(SHARK, name)).status == "passed"


@pytest.mark.slow
@pytest.mark.parametrize(("step", "mistake", "edits"), WRONG, ids=[each[1] for each in WRONG])
@pytest.mark.sample(2)
def test_a_mistake_is_named_in_its_step_and_in_the_whole_game(step, mistake, edits):
    if step:
        assert diagnosis(step, *edits) == mistake
    assert diagnosis("shark_score", *edits) == mistake


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("gravity", [("while r + 1", "if r + 1"), ("> -1", "> 0")]),
        ("gravity", [("while r + 1 < n", "while r - i < 2 and r + 1 < n")]),
        ("gravity", [("> -1", "in (0, 1, 2, 3, 4)")]),
        ("gravity", [("> -1", "> -1 or n > 9")]),
        ("rotate", [(TURN, "a[j][n - 1 - i] if n < 9 else a[j][i]")]),
        ("rotate", [(TURN, "a[j][i] if n < 9 else a[j][n - 1 - i]")]),
        ("rotate", [(TURN, "a[j][n - i]")]),
        ("find_groups", [(UNMARK, ""), (">= 2", ">= 1")]),
        ("shark_score", [(UNMARK, ""), (TURN, "a[n - 1 - j][i]")]),
        ("shark_score", [(KEY, "len(rainbows), i + j, i,")]),
        ("shark_score", [("return score", "return 0")]),
        ("shark_score", [(KEY, "len(rainbows) > 0, i, j,")]),
        ("shark_score", [("return score", "return score % 65536")]),
    ],
)
@pytest.mark.sample(4)
def test_two_mistakes_or_an_unknown_one_get_no_name(name, edits):
    assert diagnosis(name, *edits) is None


def test_the_cases_include_a_game_of_140_turns():
    large = [board for (board,) in find_exercise("shark_score").inputs.cases() if len(board) == 20]
    assert max(len(shark.play(board).turns) for board in large) == 140


def rank(board, group, key):
    coloured = [(r, c) for r, c in group if board[r][c]]
    return key(len(group), len(group) - len(coloured), min(coloured), min(group))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "key"),
    [
        ("rainbow-anchor", lambda size, rainbows, anchor, first: (size, rainbows, first)),
        ("smaller-anchor", lambda size, rainbows, at, first: (size, rainbows, -at[0], -at[1])),
        ("no-rainbow-count", lambda size, rainbows, anchor, first: (size, anchor)),
        ("column-first", lambda size, rainbows, anchor, first: (size, rainbows, anchor[::-1])),
        ("no-anchor", lambda size, rainbows, anchor, first: (size, rainbows)),
    ],
)
@pytest.mark.sample(2)
def test_a_wrong_tie_break_is_named(mistake, key):
    def best_group(board, groups):
        return sorted(groups, key=lambda group: rank(board, group, key))[-1]

    assert examine(find_exercise("best_group"), best_group).mistake.id == mistake


def test_m_read_as_the_number_of_columns_is_named():
    def read_board(text):
        numbers = iter(map(int, text.split()))
        n, m = next(numbers), next(numbers)
        return [[next(numbers) for _ in range(m)] for _ in range(n)]

    assert examine(find_exercise("read_board"), read_board).mistake.id == "m-columns"
