"""The exercises of lesson 11 and the projects, done wrongly by editing the model solutions."""

import pytest

from gridlib import check
from gridlib.tutor.checking.examine import ExerciseTrial
from gridlib.tutor.judging.judge import judge
from gridlib.tutor.lessons import exercises
from gridlib.tutor.problem import find_problem
from gridlib.tutor.teaching.help import solution_source

OURS = [ours for ours in exercises().values() if ours.lesson.startswith(("11_", "projects/"))]
EIGHT = "[(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]"
SIDES = "[(-1, 0), (0, 1), (1, 0), (0, -1)]"


def edited(source, old, new):
    assert old in source
    return source.replace(old, new)


def function(name, source):
    names = {}
    exec(source, names)
    return names[name]


@pytest.mark.slow
@pytest.mark.parametrize("exercise", OURS, ids=lambda exercise: exercise.name)
def test_the_solution_passes_as_shown(exercise):
    assert check(exercise.name, function(exercise.name, solution_source(exercise.name))).passed


@pytest.mark.slow
@pytest.mark.parametrize("exercise", OURS, ids=lambda exercise: exercise.name)
@pytest.mark.sample(4)
def test_every_known_mistake_is_caught(exercise):
    for mistake in exercise.mistakes:
        for form in mistake.forms:
            trial = ExerciseTrial(exercise, form)
            assert any(trial.run(case).failed for case in exercise.inputs.cases()), mistake.id


@pytest.mark.slow
@pytest.mark.parametrize("name", ["chain_length", "storm_result", "moves_left", "beside", "worth"])
@pytest.mark.sample(2)
def test_known_mistakes_are_told_apart(name):
    for mistake in exercises()[name].mistakes:
        assert check(name, mistake.forms[0]).mistake == mistake.sentence


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("popping", SIDES, EIGHT, "at a corner"),
        ("popping", ">= enough", "> enough", "exactly four"),
        ("popping", "cells.extend(group)", "return group", "Only one group"),
        ("popping", "field[row][col] != empty and ", "", "Empty cells"),
        ("popping", "range(len(field))", "range(12)", "expects 12 rows"),
        ("settle", "+ puyos", "+ puyos[::-1]", "opposite order"),
        ("settle", "range(len(field[0]))", "range(len(field))", "not square"),
        ("chain_length", "rounds = 0", "rounds = 1", "last look"),
        ("chain_length", "cells.extend(group)", "return group", "Only one group"),
        ("mooyo_mooyo", "field, k, ", "field, 4, ", "whatever k is"),
        ("turn_tiles", "c][left + side - 1 - r]", "side - 1 - c][left + r]", "counter"),
        ("turn_tiles", "[[0] * n for _ in range(n)]", "ice", "overwritten"),
        ("turn_tiles", "left + side - 1 - r", "left + r", "mirrored"),
        ("melt", "[line[:] for line in ice]", "ice", "one after another"),
        ("melt", "[line[:] for line in ice]", "ice[:]", "one after another"),
        ("melt", "if ice[row][col] > 0", "if True", "below 0"),
        ("melt", "0 <= r < n and 0 <= c < n", "r < n and c < n", "wraps"),
        ("largest_sheet", SIDES, EIGHT, "at a corner"),
        ("largest_sheet", "size += 1", "size += ice[row][col]", "added up"),
        ("largest_sheet", "largest = 0", "largest = 1", "no ice is left"),
        ("storm_result", "melt(turn_tiles(ice, level))", "melt(ice)", "thrown away"),
        ("storm_result", "[line[:] for line in ice]", "ice", "one after another"),
        ("step_left", " & ~COLUMN_7", "", "comes back"),
        ("step_left", "~COLUMN_7", "~COLUMN_0", "wrong column"),
        ("moves_left", "range(5)", "range(4)", "Long runs"),
        ("moves_left", "~(mine | theirs)", "~mine", "already holds"),
        ("beside", " & ALL", "", "row 8"),
        ("beside", " | ", " + ", "joined with +"),
        ("greedy", "len(", "(", "their lengths"),
        ("mooyo_mooyo", 'settle(field, "0")', "settle(field)", "Nothing falls"),
        ("storm_result", "ice = melt(", "melt(", "No ice ever melts"),
        ("greedy", "max(", "min(", "worst for you"),
        ("worth", "elif board[row][col] == OPPONENT[player]", "else", "Empty cells"),
        ("weighted", "max(", "min(", "worst for you"),
        ("look_ahead", "min(", "max(", "is best for you"),
        ("look_ahead", "if not replies", "if False", "no reply"),
    ],
)  # fmt: skip
@pytest.mark.sample(10)
def test_a_mistake_is_named(name, old, new, words):
    report = check(name, function(name, edited(solution_source(name), old, new)))
    assert words in (report.mistake or "")
    assert "<img" in report._repr_html_()


@pytest.mark.parametrize(
    ("name", "old", "new", "smallest"),
    [
        ("popping", ">= enough", ">= 3", ([["R", "R", "R"]],)),
        ("melt", "if ice[row][col] > 0", "if True", ([[0]],)),
        ("step_left", " & ~COLUMN_7", "", (1 << 8,)),
    ],
)
def test_the_failing_input_is_small(name, old, new, smallest):
    wrong = function(name, edited(solution_source(name), old, new))
    assert check(name, wrong).counterexample == smallest


@pytest.mark.slow
@pytest.mark.parametrize("name", ["greedy", "weighted", "look_ahead"])
def test_a_tie_may_go_to_any_move(name):
    source = edited(solution_source(name), "max(moves,", "max(moves[::-1],")
    assert check(name, function(name, source)).passed


def test_a_recursive_search_is_right_too():
    def largest_sheet(ice):
        def size(row, col):
            if not (0 <= row < len(ice) and 0 <= col < len(ice) and ice[row][col]):
                return 0
            ice[row][col] = 0
            return (
                1
                + size(row + 1, col)
                + size(row - 1, col)
                + size(row, col + 1)
                + size(row, col - 1)
            )

        return max(size(row, col) for row in range(len(ice)) for col in range(len(ice)))

    assert check("largest_sheet", largest_sheet).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "old", "new", "words", "lines"),
    [
        ("puyo", ">= enough", "> enough", "exactly four", 12),
        ("firestorm", "[line[:] for line in ice]", "ice", "one after another", 6),
    ],
)
@pytest.mark.sample(1)
def test_the_judge_names_a_mistake(problem, old, new, words, lines, tmp_path):
    source = edited(find_problem(problem).program(), old, new)
    (tmp_path / "main.py").write_text(source, encoding="utf-8")
    verdict = judge(problem, tmp_path / "main.py")
    assert words in verdict.mistake
    assert len(verdict.counterexample.splitlines()) == lines
