import os

import pytest
from playwright.sync_api import expect

from gridlib import stress
from gridlib.cli import main
from gridlib.view.page import page
from tests.tutor.test_both_runs import pour, pour_slowly

pytestmark = pytest.mark.slow


def test_both_runs_fit_a_small_screen_and_only_yours_is_asked_why(browser, tmp_path):
    report = stress(pour, pour_slowly, lambda rng: ([[0] * 9 for _ in range(9)], rng.randint(1, 3)))
    file = tmp_path / "runs.html"
    file.write_text(page("Both runs", *report._page_parts()), "utf-8")
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        tab = context.new_page()
        tab.goto(file.as_uri())
        caption = tab.locator(".gridlib-caption")
        yours, theirs = (tab.locator('[data-cell="0,1"]').nth(side) for side in (0, 1))
        theirs.click()
        expect(caption).to_contain_text("Reference:")
        assert yours.bounding_box()["y"] == theirs.bounding_box()["y"]
        assert tab.locator(".gridlib-film").bounding_box()["height"] < 620  # less a browser's bars
        yours.click()
        expect(caption).to_contain_text("Why board[0][1] = 2?")


def test_a_wrapped_line_keeps_its_number_in_place_and_goes_on_further_in(browser, tmp_path):
    deep = "".join(f"{'    ' * depth}if True:\n" for depth in range(6))
    (tmp_path / "main.py").write_text(f"{deep}{' ' * 24}print({'1 + ' * 30}1)\n")
    file = tmp_path / "run.html"
    assert main(["trace", str(tmp_path / "main.py"), os.devnull, "--html", str(file)]) == 0
    with browser.new_context(viewport={"width": 450, "height": 768}) as context:
        tab = context.new_page()
        tab.goto(file.as_uri())
        lines = tab.locator('[aria-label="Source"] [data-number]')
        expect(lines.nth(6)).to_be_visible()
        starts = lines.evaluate_all("all => all.map((line) => line.firstChild.offsetLeft)")
        first, *others = lines.nth(6).evaluate(
            """(line) => {
                const range = new Range();
                range.selectNode(line.lastChild);
                return [...range.getClientRects()].map((row) => row.left);
            }"""
        )
        assert starts[6:] and len(set(starts)) == 1
        assert others and min(others) > first
