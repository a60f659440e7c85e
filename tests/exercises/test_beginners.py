"""First attempts at the lessons' cells, and what check and hint say about them."""

from collections import Counter

import pytest

from gridlib import check, hint, othello, shark
from gridlib.exercises.lesson_07_shark_game.mistakes import SHARK_SCORE
from gridlib.registry import PROBLEMS
from gridlib.tutor.checking.examine import examine
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.teaching.help import solution_source
from tests.exercises.mutants import LESSONS
from tests.tutor.learners import written

LIBRARY = "from gridlib import othello, shark\n"
PLAY = """
def place(board, row, col, player):
    for r, c in othello.flips(board, row, col, player) + [(row, col)]:
        board[r][c] = player

def othello_game(moves):
    board, player = othello.start_board(6), "B"
    for row, col in moves:
        place(board, row, col, player)
        player = next_player(board, player)
    return board
"""


def attempt(name, *edits):
    whole = name == "othello_game"
    source = solution_source("next_player") + PLAY if whole else solution_source(name)
    return written(LIBRARY + source, name, *edits)


def words(report):
    return " ".join(str(report).split())


IN_LOOP = "\n    return cells", "\n        return cells"
GOAL_IN_LOOP = "    if goal in distance:", "        break\n    if goal in distance:"
VALUES = "append((r, c))", "append(board[r][c])"
COUNTER = [
    ("    while queue:\n", "    n = 0\n    while queue:\n        n += 1\n"),
    ("distance[(row, col)] + 1", "n"),
]
FALL = "        board = gravity(board)\n"
TURN = "        board = rotate(board)\n"
AGAIN = "        groups = find_groups(board)\n"
NAMED = [
    ("neighbours", "one-round", [IN_LOOP]),
    ("neighbours", "values", [VALUES]),
    ("touching", "one-round", [IN_LOOP]),
    ("touching", "values", [VALUES]),
    ("neighbours", "steps", [("append((r, c))", "append((dr, dc))")]),
    ("touching", "short-range", [("(row - 1, row, row + 1)", "range(row - 1, row + 1)"),
                                 ("(col - 1, col, col + 1)", "range(col - 1, col + 1)")]),
    ("flood_fill", "not-added", [("seen.add((r, c))", "pass")]),
    ("flood_fill", "old-cell-marked", [("seen.add((r, c))", "seen.add((row, col))")]),
    ("flood_fill", "one-step", [("    return list(seen)", "        return list(seen)")]),
    ("shortest_path", "one-step", [GOAL_IN_LOOP]),
    ("knight_path", "one-step", [GOAL_IN_LOOP]),
    ("group_at", "one-step", [("(r, c))\n    return cells\n\n\ndef group_at",
                               "(r, c))\n        return list(seen)\n\n\ndef group_at")]),
    ("group_at", "start-only", [("(r, c))\n    return cells\n\n\ndef group_at",
                                 "(r, c))\n        return cells\n\n\ndef group_at")]),
    ("find_groups", "not-black-starts", [("> RAINBOW", "!= -1")]),
    ("gravity", "columns-as-rows", [("    return board", "    return list(zip(*board))")]),
    ("rotate", "minus-index", [("n - 1 - c", "-c")]),
    ("clockwise", "minus-index", [("height - 1 - r", "-r")]),
    ("shark_score", "one-turn", [("    return score", "        return score\n    return 0")]),
    ("flood_fill", "any-value", [("== value", "!= -1")]),
    ("flood_fill", "only-ones", [("== value", "== 1")]),
    ("shortest_path", "only-ones", [("!= BLACK", "== 1")]),
    ("shortest_path", "one-counter", COUNTER),
    ("knight_path", "four-jumps", [("in JUMPS", "in JUMPS[1::2]")]),
    ("smallest_group", "anchor-swapped", [("col, -row", "row, -col")]),
    ("smallest_group", "row-first", [("col, -row", "-row, col")]),
    ("fall_column", "black-counted", [("write = read - 1", "write -= 1")]),
    ("fall_column", "lands-on-black", [("write = read - 1", "write = read")]),
    ("gravity", "unmoved", [("board[row][col] = column[row]", "pass")]),
    ("slide_left", "reversed-once", [(")[::-1]", ")")]),
    ("rotate", "left-blank", [("turned[n", "board[n")]),
    ("clockwise", "left-blank", [("turned[c]", "board[c]")]),
    ("shark_score", "unturned", [(TURN, "        rotate(board)\n")]),
    ("shark_score", "no-second-fall", [(TURN + FALL, TURN + "        gravity(board)\n")]),
    ("shark_score", "no-first-fall", [(FALL + TURN, "        gravity(board)\n" + TURN)]),
    ("shark_score", "nothing-moves", [(FALL + TURN + FALL, "")]),
    ("shark_score", "found-once", [(AGAIN, "        groups.remove(group)\n"),
                                   ("board = remove(board, group)\n" + FALL + TURN + FALL, "\n")]),
    ("shark_score", "never-marked", [("= best_group(board, groups)", "= groups[0]"), (AGAIN, "")]),
    ("flips", "nested", [("cells += ray(", "cells.append(ray("), ("dr, dc)\n", "dr, dc))\n")]),
    ("flips", "one-ray", [IN_LOOP]),
    ("winner", "nothing-counted", [('line.count("B', 'board.count("B'),
                                   ('line.count("W', 'board.count("W')]),
    ("othello_game", "one-less", [("    place(board, row, col", "    place(board, row-1, col-1")]),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("name", "mistake", "edits"), NAMED, ids=[f"{n}-{m}" for n, m, _ in NAMED])
@pytest.mark.sample(4)
def test_a_first_attempt_is_named(name, mistake, edits, monkeypatch):
    if mistake in ("never-marked", "not-added"):
        monkeypatch.setattr("gridlib.tutor.checking.examine.time_limit", lambda case: 0.2)
    found = examine(find_exercise(name), attempt(name, *edits)).mistake
    assert found and found.id == mistake


def test_a_flat_list_of_rows_and_columns_is_not_taken_for_the_cells_values():
    assert check("neighbours", attempt("neighbours", ("append(", "extend("))).mistake is None


def test_no_sentence_about_a_whole_game_speaks_of_a_board_that_is_returned():
    for mistake in SHARK_SCORE:
        assert not any(each in mistake.sentence for each in ("comes out", "comes back", "answer"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "edit", "said"),
    [
        ("group_at", ("set())", "{})"), "an empty set is set()"),
        ("group_at", ("[colour, RAINBOW]", "colour"), "needs a list or a set after it"),
        ("shortest_path", ("[start]", "start"), "deque([start]) holds the cell"),
        ("shortest_path", ("board[r][c]", "board[r, c]"), "write board[row][col]"),
        ("neighbours", ("((r, c))", "(r, c)"), "brackets of its own"),
        ("flood_fill", ("add((r, c))", "add([r, c])"), "not [r, c]"),
        ("read_board", ("int(word)", "int(line.split())"), "each word in turn"),
        ("othello_game", ("    place(", "    board = place("), "would make board None"),
        ("shark_score", ("board = remove(board, group)", "board = None"), "would make board None"),
    ],
)
def test_a_usual_exception_is_explained(name, edit, said):
    text = words(check(name, attempt(name, edit)))
    assert said in text and "No known mistake" not in text


def test_groups_that_are_not_found_again_are_explained_when_the_library_refuses_them():
    edits = ("= best_group(", "= shark.best_group("), (AGAIN, "")
    assert "find them again" in words(check("shark_score", attempt("shark_score", *edits)))


def test_a_crash_in_a_helper_shows_the_line_that_called_it():
    text = words(check("group_at", attempt("group_at", ("set())", "{})"))))
    assert "in reach: seen.add(start) called from line" in text
    assert "in group_at: return reach(board, (row, col), [colour, RAINBOW], {})" in text


@pytest.mark.slow
def test_only_an_unexplained_answer_is_said_to_fit_no_mistake():
    assert "No known mistake" in str(check("shortest_path", lambda *case: 7))
    for function in (lambda *case: None, lambda *case: "7", lambda *case: 1 // 0):
        assert "No known mistake" not in str(check("shortest_path", function))
    assert "No known mistake" not in str(check("remove", lambda board, group: None))


@pytest.mark.parametrize(
    ("name", "function", "shown"),
    [
        ("neighbours", lambda *case: [], [[1, 1]]),
        ("touching", lambda *case: [], [[1, 1]]),
        ("read_board", lambda text: [[9]], "1 2\n1"),
        ("clockwise", lambda board: board, [[1, 2]]),
        ("mirror", lambda board: board, [[1, 2]]),
        ("flood_fill", lambda *case: [], [[1]]),
    ],
)
def test_a_failing_board_is_not_black_where_black_means_nothing(name, function, shown):
    assert check(name, function).counterexample[0] == shown


def test_a_missed_pass_is_shown_on_a_real_pass():
    report = check("next_player", lambda board, player: "W" if player == "B" else "B")
    board, player = report.counterexample
    assert ["".join(line) for line in board] == ["BW..", "....", "....", "...."]
    assert player == "B" and not othello.legal_moves(board, "W") and othello.legal_moves(board, "B")


def test_pictures_that_would_be_the_same_are_left_out():
    off_board = check("neighbours", attempt("neighbours", ("0 <= r", "r")))
    assert "yours" not in off_board._repr_html_().partition("<pre")[0]
    assert "yours" in check("neighbours", lambda *case: [])._repr_html_().partition("<pre")[0]


@pytest.mark.slow
def test_groups_are_printed_as_lists():
    report = check("find_groups", attempt("find_groups", (">= 2", ">= 1")))
    assert "Should not be there: [(0, 0)]." in str(report)


def test_the_page_folds_away_how_the_input_was_chosen():
    page = check("rotate", lambda board: shark.rotate(shark.rotate(board)))._repr_html_()
    folded = page[page.index("<details") : page.index("</details>")]
    assert "How this input was chosen" in folded
    assert "1×1 to 20×20" in folded and "a cell turns black" in folded


@pytest.mark.parametrize("name", list(PROBLEMS))
def test_a_whole_program_has_hints_and_a_plain_model(name, monkeypatch):
    monkeypatch.setattr("gridlib.tutor.teaching.help._asked", Counter())
    shown = [repr(hint(f"{name}_program")) for _ in range(4)]
    assert shown[0].startswith("Hint 1 of 4") and "the plan" in shown[-1]
    assert "def " in [repr(hint(f"{name}_program")) for _ in range(2)][-1]
    source = solution_source(f"{name}_program")
    assert not any(each in source for each in (") ->", "tuple[", "list[", "set["))


def test_model_solutions_keep_to_what_the_lessons_teach():
    for exercise in LESSONS:
        source = solution_source(exercise.name)
        assert not any(each in source for each in ("zip(", ".get(", "sum(", "lambda"))
    assert "reach(board, (row, col)" in solution_source("find_groups")
