import json
import re
import sys

import pytest
from bs4 import BeautifulSoup
from nbformat import v4, write

from gridlib.cli import main
from gridlib.cli.site import book, command, packages
from gridlib.cli.site.writing import write_files
from gridlib.tutor.lessons import find_prediction
from gridlib.tutor.teaching.predict import predict
from tests.browser.conftest import launched

browser = pytest.fixture(launched, name="browser")

START = """# 0. Start here

## Part one: the core

In order.

| Lesson | The question |
|---|---|
| [2. Second](02_b.ipynb) | Which comes first? |
"""


def notebook(text, *code):
    return v4.new_notebook(cells=[v4.new_markdown_cell(text), *map(v4.new_code_cell, code)])


def parsed(html):
    return BeautifulSoup(html, "html.parser")


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    (tmp_path / "lessons").mkdir()
    monkeypatch.setattr(command, "lessons_folder", lambda: tmp_path / "lessons")
    return tmp_path / "lessons"


def test_pages_follow_lesson_0_and_then_their_folders_index():
    files = book.files(
        {
            "00_start_here.ipynb": notebook(START),
            "01_a.ipynb": notebook("# 1. In no table"),
            "02_b.ipynb": notebook("# 2. Second\n\n**Next:** [All](problems/index.ipynb)"),
            "problems/a.ipynb": notebook("# A"),
            "problems/index.ipynb": notebook("# All\n\n[Z](z.ipynb), [A](a.ipynb)"),
            "problems/z.ipynb": notebook("# Z"),
        },
        repository="",
    )
    listed = [link["href"] for link in parsed(files["index.html"]).select("#contents a")]
    assert listed == [
        *("00_start_here.html", "02_b.html"),
        *("problems/index.html", "problems/z.html", "problems/a.html", "01_a.html"),
    ]
    assert parsed(files["problems/a.html"]).select_one("[rel=next]")["href"] == "../01_a.html"
    assert "Next:" not in files["02_b.html"]


def test_next_goes_from_an_index_in_the_contents_to_its_own_first_page():
    start = START.replace("| [2. S", "| [All](problems/index.ipynb) | Why? |\n| [2. S")
    texts = {
        "00_start_here.ipynb": start,
        "02_b.ipynb": "# 2. Second",
        "problems/a.ipynb": "# A",
        "problems/index.ipynb": "# All\n\n[Second](../02_b.ipynb), [A](a.ipynb)",
    }
    files = book.files({name: notebook(text) for name, text in texts.items()}, repository="")
    pages = ["problems/index.html", "problems/a.html"]
    following = [parsed(files[name]).select_one("[rel=next]")["href"] for name in pages]
    assert following == ["../problems/a.html", "../02_b.html"]


def test_a_wide_picture_keeps_a_size_that_can_be_read():
    lesson = notebook('# A\n\n<img alt="Three boards" width="1000" src="a.png">')
    page = parsed(book.files({"a.ipynb": lesson}, repository="")["a.html"])
    assert page.select_one("article img")["style"] == "min-width: 600px"


def test_only_links_to_the_courses_notebooks_become_links_to_pages():
    text = "# A `<b>`\n\n[a](../b.ipynb#Write) [c](https://example.org/c.ipynb)"
    page = parsed(book.files({"x/a.ipynb": notebook(text)}, repository="")["x/a.html"])
    links = [link["href"] for link in page.select("article a, a[download]")]
    assert links == ["a.ipynb", "../b.html#Write", "https://example.org/c.ipynb"]
    assert page.h1.get_text() == "A <b>"


def test_a_page_has_its_notebooks_language():
    korean = notebook("# 안내")
    korean.metadata.lang = "ko"
    files = book.files({"a.ipynb": notebook("# A"), "k.ipynb": korean}, repository="")
    assert [parsed(files[name]).html["lang"] for name in ("a.html", "k.html")] == ["en", "ko"]
    assert parsed(files["index.html"]).select_one(".hero [lang=ko]")["href"] == "k.html"


def test_cells_that_cannot_run_on_the_site_point_to_the_live_version():
    reasons = {
        'def rotate(): pass\ncheck("rotate", rotate)': "exercise",
        "%%writefile a.py": "elsewhere",
        'check("melt", melt)  # needs NumPy': "elsewhere",
        "watch(rotate, board)": "answer",
        'source("grid.rotate", "rotate")  # rotate it': None,
        'judge("firestorm", "a.py")': "judge",
    }
    lesson = notebook("# A", *reasons)
    for cell in lesson.cells[1:4]:
        cell.metadata.tags = ["exercise"]
    page = parsed(book.files({"a.ipynb": lesson}, repository="", editors=True)["a.html"])
    found = [cell["class"][-1] if cell.select(".live a") else None for cell in page.select(".cell")]
    assert found == list(reasons.values())
    assert [cell["data-exercise"] for cell in page.select("[data-exercise]")] == ["rotate"]


def test_every_npm_package_is_a_release_with_a_hash_and_no_host():
    text = (packages.PINS / "package-lock.json").read_text(encoding="utf-8")
    locked = json.loads(text)["packages"]
    wanted = json.loads((packages.PINS / "package.json").read_bytes())["dependencies"]
    assert locked.pop("")["dependencies"] == wanted
    assert "resolved" not in text
    for package in locked.values():
        assert re.fullmatch(r"[\d.]+", package["version"])
        assert package["integrity"].startswith("sha512-")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize("has_npm, cause", [(False, "not on PATH"), (True, "ECONNREFUSED")])
def test_without_packages_the_pages_are_built_and_the_cause_is_given(
    has_npm, cause, lessons, tmp_path, monkeypatch, capsys
):
    npm = tmp_path / ("npm" if has_npm else "other")
    npm.write_text("#!/bin/sh\necho ECONNREFUSED >&2; exit 1")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(command, "executed", command.read_notebook)
    write(notebook("# A"), lessons / "a.ipynb")
    assert main(["site", str(tmp_path / "site")]) == 0
    assert re.search(f"no Check button.*{cause}", capsys.readouterr().out, re.DOTALL)
    assert "importmap" not in (tmp_path / "site/a.html").read_text(encoding="utf-8")


def test_a_later_site_replaces_and_removes_only_its_own_files(tmp_path):
    write_files(tmp_path, {"kept": b"1", "old/gone": b"1", "edited": b"1"})
    (tmp_path / "edited").write_bytes(b"mine")
    write_files(tmp_path, {"kept": b"2"})
    left = {path.name: path.read_bytes() for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert left == {"kept": b"2", "edited": b"mine"}
    (tmp_path / "kept").write_bytes(b"mine")
    with pytest.raises(ValueError, match="kept .* has been edited"):
        write_files(tmp_path, {"new": b"3", "kept": b"3"})
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("name", ["site", "site/index.html", "site/a.html", "site/a.ipynb"])
def test_a_file_in_the_way_is_refused_before_anything_runs(name, lessons, tmp_path, capsys):
    write(notebook("# A", "1 / 0"), lessons / "a.ipynb")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert main(["site", str(tmp_path / "site")]) == 2
    printed = capsys.readouterr()
    assert str(tmp_path / name) in printed.err and not printed.out
    assert (tmp_path / name).read_text() == "mine"


GUESSES = {
    "first_turn": ["36", " 36.0", "'36'", "(36)", "35", "35.5", "[36]", "many"],
    "winning_anchor": ["(2, 3)", "2,3", "[2, 3,]", "['2', 3]", "(3, 2)", "2", "2 3"],
    "next_disc": ["W", "'w'", '"B"', "1", "White", "black", "grey", "constructor"],
    "fifty_turns": ["South", "down", "west", "2"],
    "fallen_column": ["[-2 1 0]", "[-2, 1, 0]"],
    "above_the_top": ["4", "error", "[4]"],
}


@pytest.mark.sweep
def test_a_built_page_works_by_touch_with_no_kernel(lessons, tmp_path, request, monkeypatch):
    monkeypatch.setattr(command, "editor_files", dict)
    lesson = notebook(
        "# 1. Small",
        "from gridlib import check, othello, predict, replay\nreplay([[1, 1], [2, 2]])",
        "print('<b>text</b>')\nothello.match()",
        *(f'predict("{name}", None)' for name in GUESSES),
        "def gravity(board):\n    raise NotImplementedError\n\ncheck('gravity', gravity)",
    )
    lesson.cells[-1].metadata.tags = ["exercise"]
    write(lesson, lessons / "01_small.ipynb")
    site = tmp_path / "내 site"
    assert main(["site", str(site)]) == 0
    assert (site / "01_small.ipynb").read_bytes() == (lessons / "01_small.ipynb").read_bytes()

    # Only now, because Playwright's event loop would block the kernel's client.
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
    page = request.getfixturevalue("browser").new_page(**phone)
    page.goto((site / "01_small.html").as_uri())
    page.get_by_role("button", name="Next step").tap()
    assert page.get_by_role("slider").input_value() == "1"
    assert page.get_by_role("link", name="Get the live version").count() == 2
    text = page.inner_text("article")
    assert "<b>text</b>" in text and "not started" not in text and "Run the cell" not in text

    states = {"Yes:": "right", "You said": "wrong", "The answer is": "open"}
    for form, (name, guesses) in zip(page.locator(".predict").all(), GUESSES.items(), strict=True):
        assert find_prediction(name).why not in text
        for guess in guesses:
            form.locator("input").fill(guess)
            form.locator("input").press("Enter")
            reply = repr(predict(name, guess.strip("'")))
            (state,) = [states[start] for start in states if reply.startswith(start)]
            assert form.get_attribute("data-state") == state, guess
            assert ("Put commas" in form.inner_text()) == ("Put commas" in " ".join(reply.split()))
            assert (find_prediction(name).why in form.inner_text()) == (state != "open")
