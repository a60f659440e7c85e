from typing import get_args

import pytest

from gridlib import check, stress
from gridlib.tutor.judging.verdict import Verdict
from gridlib.tutor.lessons import lesson_words
from gridlib.tutor.parts import Note, Part, Prose
from gridlib.tutor.report import Report


def lesson_link(notebook):
    return Note([Part("lesson", notebook)])._repr_html_().partition("See ")[2]


def shared_rows(board):
    turned = [[0] * len(board)] * len(board)
    for r, line in enumerate(board):
        for c, block in enumerate(line):
            turned[len(board) - 1 - c][r] = block
    return turned


def test_a_report_links_to_another_lesson_by_its_title(tmp_path, monkeypatch):
    (tmp_path / "01_grids.ipynb").touch()
    monkeypatch.chdir(tmp_path)
    report = check("rotate", shared_rows)
    assert 'See lesson 1, "Grids".' in repr(report)
    assert '<a href="01_grids.ipynb">lesson 1, &#34;Grids&#34;</a>' in report._repr_html_()


@pytest.mark.parametrize(
    ("folder", "start"),
    [("projects", '<a href="../02_bfs.ipynb">lesson 2'), ("some/where", "lesson 2")],
)
def test_a_link_is_made_only_where_it_leads_to_the_lesson(folder, start, tmp_path, monkeypatch):
    (tmp_path / "02_bfs.ipynb").touch()
    (tmp_path / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / folder)
    assert lesson_link("02_bfs").startswith(start)


def test_projects_and_unknown_notebooks_are_named_too():
    assert lesson_words("projects/puyo") == 'the project "Puyo Puyo"'
    assert lesson_link("<mine>").startswith("lesson &lt;mine&gt;.")


@pytest.mark.parametrize("kind", [*get_args(Prose), "code", "listing", "exhibit"])
def test_every_kind_of_part_keeps_text_as_text(kind):
    note = Note([Part(kind, "<i>text", title="<i>title")])
    assert "<i>text" in repr(note)
    assert "&lt;i&gt;text" in note._repr_html_() and "<i>" not in note._repr_html_()


def test_an_exhibit_is_marked_where_it_differs():
    page = Note([Part("exhibit", "1 2\n3 <\n5", "Yours", right="1 2 9\n3 4")])._repr_html_()
    assert ">1 2\n3 <mark>&lt;</mark>\n<mark>5</mark></pre>" in page


def test_plain_text_makes_no_picture():
    assert repr(Note([Part("picture", "1 2", picture=pytest.fail)])) == "1 2"


def test_a_shared_part_is_in_all_three_reports(monkeypatch):
    monkeypatch.setattr(Report, "_shared_parts", lambda self: [Part("words", "Look here.")])
    for report in [
        check("rotate", shared_rows),
        Verdict("wrong answer", "main.py"),
        stress(abs, lambda n: n, lambda rng: (rng.randint(-3, 3),)),
    ]:
        assert "Look here." in repr(report) and "Look here." in report._page_parts()[0]
