"""The code and the figures in a lesson's text, which no kernel runs."""

import ast
import re

import pytest

from gridlib import check, shark
from gridlib.exercises.lesson_03_block_groups.mistakes import FIND_GROUPS
from gridlib.run.values import as_lists
from gridlib.shark import rules
from gridlib.tutor.lessons import every_lesson as registered_lessons
from gridlib.tutor.lessons import exercises
from gridlib.tutor.teaching.help import solution_source
from tests.lessons.course import ROOT, cells, every_lesson, named_in, read
from tests.lessons.lesson_code import definitions

# Where the text says that its code uses earlier functions: a model solution that has them all.
BUILDS_ON = {
    "07_shark_game": "shark_score",
    "09_othello_games": "othello_game",
    "othello_player": "weighted",
}
EXAMPLE = re.compile(r"```python\n([^`]*)\n# gives (.*)\n```")


def text_of(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def examples(path):
    """Each exercise's name, with the match for the example in the text cell before it."""
    text = ""
    for cell in read(path).cells:
        if cell.cell_type == "markdown":
            text = cell.source
        elif "exercise" in cell.metadata.get("tags", []):
            yield from ((name, EXAMPLE.search(text)) for name in named_in(cell.source, "check"))


@pytest.mark.slow
@every_lesson
def test_every_exercise_has_an_example_that_the_model_solution_agrees_with(path):
    for name, example in examples(path):
        exercise = exercises()[name]
        assert example and f"{name}(" in example[1], f"{name} has no example"
        given = ast.literal_eval(example[2])
        if exercise.objection and "# for example" in example[1]:
            continue  # one of many right answers, and not the model's
        names = vars(definitions(path, also=re.findall(r"\w+", example[1])))
        exec(solution_source(name), names)
        found = eval(example[1], names)
        if found != given:  # the order may be free
            found, given = (exercise.answer.read(as_lists(value)) for value in (found, given))
            assert exercise.answer.key(found) == exercise.answer.key(given), name


@pytest.mark.slow
@every_lesson
@pytest.mark.sample(6)
def test_code_to_learn_or_to_copy_is_right(path):
    for code in re.findall(r"```python\n([^`]*)```", text_of(path)):
        if "# gives" in code:
            continue
        names = {}
        if path.stem in BUILDS_ON:
            exec(solution_source(BUILDS_ON[path.stem]), names)
        exec(code, names)
        for name in set(re.findall(r"^def (\w+)", code, re.MULTILINE)) & set(exercises()):
            report = check(name, names[name])
            assert report, report


@every_lesson
def test_a_recap_ends_on_what_to_know_by_heart_before_any_library_code(path):
    whole = "\n".join(cell.source for cell in read(path).cells)
    if "## Recap" in whole:
        _, heading, rest = whole.partition("## Recap")[2].partition("### To know by heart")
        assert heading and rest.count("source(") == whole.count("\nsource(")


def test_a_lesson_has_the_title_of_its_notebook():
    for lesson in registered_lessons():
        heading = text_of(ROOT / "notebooks" / f"{lesson.notebook}.ipynb").splitlines()[0]
        assert re.sub(r"# (\d+\.|Project:) ", "", heading).casefold() == lesson.title.casefold()


def score(board, **steps):
    return sum(rules.points(group) for group, *_ in rules.turns(board, **steps))


def with_rainbow_anchors(board, groups):
    return rules.best_group(board, groups, anchor=lambda board, group: min(group))


@pytest.mark.sweep
def test_how_often_the_mistakes_of_lessons_3_and_4_show():
    boards = [shark.random_board(8, 3, seed=seed).tolist() for seed in range(400)]
    right = [score(board) for board in boards]
    (used_up,) = (mistake for mistake in FIND_GROUPS if mistake.id == "rainbows-used-up")
    for lesson, step in [
        ("03_block_groups", {"find_groups": used_up.forms[0]}),
        ("04_tie_breaking", {"best_group": with_rainbow_anchors}),
    ]:
        changed = sum(score(board, **step) != total for board, total in zip(boards, right))
        text = text_of(ROOT / "notebooks" / f"{lesson}.ipynb")
        assert re.search(rf"400 random boards of 8 × 8 with three colours\D*{changed}\.", text)
