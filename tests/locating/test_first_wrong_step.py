from pathlib import Path

import pytest

from gridlib.tutor.problem import find_problem
from tests.locating import styles
from tests.locating.words import followed, said
from tests.tutor.judging.programs import edited

GLOBALS, FUNCTIONS = styles.SHARK_GLOBALS, styles.SHARK_FUNCTIONS
TIE = "3 2\n1 1 -1\n-1 -1 -1\n2 2 -1\n"
GAME = "3 3\n1 2 3\n2 1 1\n3 1 2\n"
LONE = "2 2\n1 1\n2 -1\n"
PUYO = "......\n" * 9 + "Y.....\nRRRR..\nGGGY..\n"
ICE = "2 1\n1 2 3 4\n5 6 7 8\n9 1 2 3\n4 5 6 7\n1\n"
ROTATION = "a = [list(row) for row in zip(*a)][::-1]"


@pytest.fixture
def follow(tmp_path):
    def run(problem, source, text, endless=False):
        return followed(find_problem(problem), source, text, tmp_path, endless)

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "source", "old", "new", "text", "step", "words"),
    [
        (
            "shark",
            GLOBALS,
            "x, y, blocks",
            "-x, y, blocks",
            TIE,
            "choose",
            "so the anchors decide: (2, 0) beats your (0, 0)",
        ),
        (
            "shark",
            GLOBALS,
            "a[x][y] = -2",
            "a[x][y] = -1",
            GAME,
            "choose",
            "writes -1 in the emptied cells",
        ),
        ("shark", GLOBALS, "n - 2, -1, -1", "n - 2, 0, -1", GAME, "fall", 'turn 1, "fall"'),
        (
            "shark",
            GLOBALS,
            ROTATION,
            "a = [list(row) for row in zip(*a[::-1])]",
            GAME,
            "rotate",
            "The boards differ",
        ),
        (
            "shark",
            GLOBALS,
            ROTATION,
            "b = [list(row) for row in zip(*a)][::-1]",
            GAME,
            "rotate",
            "stays as it was",
        ),
        (
            "shark",
            GLOBALS,
            "gravity()  # step: second",
            "pass  # step: second",
            GAME,
            "second fall",
            "stays as it was",
        ),
        (
            "shark",
            GLOBALS,
            "group[0] >= 2",
            "group[0] >= 1",
            LONE,
            "end",
            "after 1 turn, but yours goes on",
        ),
        ("shark", GLOBALS, "group[0] >= 2", "group[0] > 2", LONE, "end", "stops early"),
        ("shark", GLOBALS, "best[0] ** 2", "best[0] * 2", GAME, "score", "Every board is right"),
        (
            "shark",
            GLOBALS,
            "(0, 1), (-1, 0)",
            "(0, 1), (1, 1)",
            "2 1\n1 -1\n-1 1\n",
            "end",
            "goes on",
        ),
        ("shark", FUNCTIONS, "new[size - 1 - col][row]", "new[col][row]", GAME, "rotate", ""),
        (
            "shark",
            styles.SHARK_BORDERED,
            "for _ in range(self.n):\n            for r",
            "for _ in range(0):\n            for r",
            GAME,
            "fall",
            "",
        ),
        (
            "othello",
            styles.OTHELLO_LETTERS,
            "for i, j in run",
            "for i, j in run[1:]",
            "1\n2 3\n",
            "move",
            "At (2, 2), yours has 'W'",
        ),
        (
            "othello",
            styles.OTHELLO_LETTERS,
            'a[3][2] = "B"',
            'a[3][1] = "B"',
            "1\n2 3\n",
            "start",
            "before any turn",
        ),
        (
            "othello",
            styles.OTHELLO_NUMBERS,
            "me = -me",
            "me = +me",
            "3\n2 3\n2 2\n3 2\n",
            "move",
            "turn 2",
        ),
        (
            "puyo",
            styles.PUYO_STRINGS,
            "len(kept)) + kept",
            "len(kept)) + kept[::-1]",
            PUYO,
            "fall",
            "",
        ),
        ("firestorm", styles.FIRESTORM_LISTS, "c)) < 3", "c)) < 4", ICE, "melt", ""),
        ("firestorm", styles.FIRESTORM_LISTS, "len(sheet))", "len(sheet) - 1)", ICE, "score", ""),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
@pytest.mark.sample(5)
def test_the_step_is_found(follow, problem, source, old, new, text, step, words):
    found = follow(problem, edited(source, old, new), text)
    assert found.step == step
    assert words in " ".join(said(found).split())


@pytest.mark.slow
def test_of_two_bugs_the_first_is_reported_with_its_function(follow):
    source = edited(GLOBALS, "n - 2, -1, -1", "n - 2, 0, -1", ROTATION, "a = a[::-1]")
    found = follow("shark", source, GAME)
    assert found.step == "fall" and found.wrong.functions == ["gravity"]
    assert said(found).split("\n")[2].split() == ["Before", "The", "rule", "Yours"]


@pytest.mark.slow
def test_the_slider_opens_on_the_wrong_step(follow):
    film = follow("shark", edited(GLOBALS, ROTATION, "a = a[::-1]"), GAME).film()
    source = next(panel for panel in film.frames()[film.start].panels if panel.title == "Source")
    assert "a = a[::-1]" in source.lines[source.current]


@pytest.mark.slow
def test_a_step_that_is_done_another_way_is_not_blamed(follow):
    """Its board stays mirrored between turns, which its answers show to be harmless."""
    source = edited(
        GLOBALS,
        ROTATION,
        "a = [list(row)[::-1] for row in zip(*a)][::-1]",
        "gravity()  # step: second fall",
        "gravity()\n    a = [row[::-1] for row in a] + [[9] * n]\n    a = a[::-1]",
        "    visited = [[False]",
        "    a = a[:0:-1] if len(a) > n else a\n    visited = [[False]",
        "print(score)",
        "print(score + (n == 3 and m == 3))",
    )
    assert follow("shark", source, GAME).step in (None, "score")


@pytest.mark.slow
def test_a_program_with_no_board_gets_no_pointer(follow):
    found = follow("shark", "words = open(0).read().split()\nprint(len(words))", GAME)
    assert (found.step, said(found)) == (None, "")


@pytest.mark.slow
def test_steps_that_are_done_in_one_go_are_not_told_apart(follow):
    source = edited(
        GLOBALS,
        "    gravity()  # step: fall\n    " + ROTATION,
        "    for once in [1]:\n        gravity()\n        " + ROTATION,
        "r + 1 < n and",
        "r + 1 < n and a[r][j] + n != 6 and",
    )
    found = follow("shark", source, GAME)
    assert found.step is None and 'from turn 1, "fall" to turn 1, "rotate"' in said(found)


@pytest.mark.sweep
def test_a_long_run_is_not_taken_for_an_endless_one(follow):
    slow = "    for _ in range(200_000):\n        pass\n    best = max(groups)"
    assert follow("shark", edited(GLOBALS, "    best = max(groups)", slow), GAME).step is None


@pytest.mark.slow
def test_a_game_that_never_ends_is_told_so(follow):
    found = follow(
        "shark", edited(GLOBALS, "        break", "        continue"), LONE, endless=True
    )
    assert found.step == "end" and "yours goes on" in said(found)


@pytest.mark.slow
def test_a_table_of_visited_cells_is_not_taken_for_the_board(follow):
    """On a field of one group, the marks of a search look just like the field."""
    source = edited(
        styles.PUYO_STRINGS,
        '        field[r] = field[r][:c] + "*" + field[r][c + 1 :]',
        "        seen[r][c] = 1\n    seen = [[0] * 6 for _ in range(12)]",
        "rounds = 0",
        "seen = [[0] * 6 for _ in range(12)]\nrounds = 0",
    )
    assert follow("puyo", source, "......\n" * 11 + "RRRR..\n", endless=True).step == "pop"


def plain(name):
    return (Path(__file__).parents[1] / "problems" / "plain" / f"{name}.py").read_text("utf-8")


@pytest.mark.slow
def test_a_wrong_move_on_a_blank_map_is_not_called_a_wrong_score(follow):
    source = edited(plain("dice"), "dy = [1, -1, 0, 0]", "dy = [1, 1, 0, 0]")
    found = follow("dice", source, "1 2 0 0 1\n0 0\n2\n")
    assert found.step is None and found.other_input in find_problem("dice").inputs


@pytest.mark.slow
def test_a_board_that_is_only_read_is_never_blamed_for_staying_as_it_was(follow):
    source = edited(
        plain("robot"),
        "answer = 0",
        "answer, done = 1, set()",
        "a[x][y] == 0:\n        a[x][y] = 2",
        "(x, y) not in done:\n        done.add((x, y))",
        "[y + dy[i]] == 0",
        "[y + dy[i]] == 0 and (x + dx[i], y + dy[i]) not in done",
        "[y + dy[d]] == 0",
        "[y + dy[d]] == 0 and (x + dx[d], y + dy[d]) not in done",
    )
    assert follow("robot", source, "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1\n").step is None


@pytest.mark.slow
def test_ice_below_zero_is_blamed_only_if_it_does_harm(follow):
    thin = "2 1\n0 0 0 0\n0 0 0 0\n0 2 2 2\n0 2 2 2\n0\n"
    negative = edited(styles.FIRESTORM_LISTS, "max(0, ice[r][c] - 1)", "ice[r][c] - 1")
    assert follow("firestorm", negative, thin).step == "melt"
    careful = edited(
        negative,
        "sum(map(sum, ice))",
        "sum(v for row in ice for v in row if v > 0)",
        "print(best)",
        "print(best + (best == 6))",
    )
    assert follow("firestorm", careful, thin).step == "score"


@pytest.mark.slow
def test_marks_made_after_the_turn_loop_are_not_a_step(follow):
    source = edited(styles.FIRESTORM_LISTS, "ice[r][c] - 1", "ice[r][c] - 0")
    assert follow("firestorm", source, "2 1\n" + "0 0 0 0\n" * 3 + "0 0 0 1\n0\n").step == "melt"


@pytest.mark.slow
def test_a_break_in_the_middle_of_a_turn_is_an_early_end(follow):
    source = edited(GLOBALS, ROTATION, "if score:\n        break\n    " + ROTATION)
    found = follow("shark", source, GAME)
    assert found.step == "end" and "in the middle of turn 1" in said(found)


@pytest.mark.slow
def test_a_table_of_cleaned_cells_stands_in_for_the_room(follow):
    source = edited(
        plain("robot"),
        "answer = 0",
        "answer, done = 0, [[False] * m for _ in a]",
        "a[x][y] == 0:\n        a[x][y] = 2",
        "not done[x][y]:\n        done[x][y] = True",
        "[y + dy[i]] == 0",
        "[y + dy[i]] == 0 and not done[x + dx[i]][y + dy[i]]",
        "[y + dy[d]] == 0",
        "[y + dy[d]] == 0 and not done[x + dx[d]][y + dy[d]]",
        "(d + 3) % 4",
        "(d + 1) % 4",
    )
    found = follow("robot", source, "3 5\n1 2 0\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n")
    assert found.step == "move" and "your variable done, put into the rule's codes" in found.facts


@pytest.mark.slow
def test_a_step_that_leaves_no_mark_is_among_the_suspects(follow):
    source = edited(plain("robot"), "if a[x][y] == 1:", "if True:")
    found = follow("robot", source, "3 5\n1 2 0\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n")
    assert found.step is None and '"back" to' in said(found) and "codes" not in found.facts


@pytest.mark.slow
def test_codes_that_are_changed_on_reading_are_no_mistake(follow):
    source = edited(
        GLOBALS,
        "list(map(int, input().split())) for",
        "[int(v) + (int(v) > 0) for v in input().split()] for",
        "n - 2, -1, -1",
        "n - 2, 0, -1",
    )
    assert follow("shark", source, GAME).step == "fall"


@pytest.mark.slow
def test_no_line_is_quoted_for_a_board_that_stays_as_it_was(follow):
    source = edited(GLOBALS, "a[x][y] = -2", "a[x][y] += 1\n        a[x][y] -= 1")
    found = follow("shark", source, "2 1\n1 1\n1 1\n", endless=True)
    assert "stays as it was" in said(found) and "change the board:" not in said(found)


RECURSIVE_ROBOT = """\
n, m = map(int, input().split())
start = map(int, input().split())
room = [input().split() for _ in range(n)]
AHEAD = [(-1, 0), (0, 1), (1, 0), (0, -1)]
cleaned = 0
def visit(r, c, d):
    global cleaned
    if room[r][c] == "0":
        room[r][c] = "x"
        cleaned += 1
    for _ in range(4):
        d = (d + 3) % 4
        if room[r + AHEAD[d][0]][c + AHEAD[d][1]] == "0":
            return visit(r + AHEAD[d][0], c + AHEAD[d][1], d)
    if room[r - AHEAD[d][0]][c - AHEAD[d][1]] != "1":
        visit(r - AHEAD[d][0], c - AHEAD[d][1], d)
visit(*start)
print(cleaned)
"""
HALL = "3 9\n1 1 1\n" + "1 " * 9 + "\n1 " + "0 " * 7 + "1\n" + "1 " * 9 + "\n"


@pytest.mark.slow
def test_each_recursive_call_is_a_turn(follow):
    miscounted = follow("robot", edited(RECURSIVE_ROBOT, "cleaned += 1", "cleaned += 2"), HALL)
    assert miscounted.step == "score"
    lazy = edited(RECURSIVE_ROBOT, "for _ in range(4):", "for _ in range(4 if c < 5 else 0):")
    assert 'turn 6, "move"' in said(follow("robot", lazy, HALL))


@pytest.mark.slow
def test_a_statement_that_plays_many_right_turns_is_not_blamed(follow):
    source = edited(
        RECURSIVE_ROBOT,
        "return visit(",
        "return go(",
        "visit(*start)",
        "def go(*place):\n    visit(*place)\nvisit(*start)",
        "        visit(r -",
        "        go(r -",
        "cleaned += 1",
        "cleaned += 2",
    )
    assert follow("robot", source, HALL).step is None


@pytest.mark.slow
@pytest.mark.parametrize("opening", ["", "import sys\n"])
def test_a_recursive_helper_is_part_of_its_turn(follow, opening):
    source = opening + edited(styles.OTHELLO_NUMBERS, "\n    board[r][c] =", "\n    board[c][c] =")
    found = follow("othello", source, "1\n4 5\n")
    assert "The boards differ in 2 cells" in said(found)


@pytest.mark.slow
def test_a_wrong_step_is_counted_in_the_problems_own_unit(follow):
    source = edited(plain("dice"), "dy = [1, -1, 0, 0]", "dy = [1, 1, 0, 0]")
    words = said(follow("dice", source, "1 3 0 1 1\n4 0 5\n2\n"))
    assert "command 1, " in words and "turn 1" not in words
