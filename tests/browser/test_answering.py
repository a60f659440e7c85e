"""The site's exercises. Most tests have a stand-in for Python, which takes seconds to load."""

import json
import os
from pathlib import Path

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from gridlib.cli.site import book
from gridlib.cli.site.packages import Unavailable, editor_files
from gridlib.cli.site.writing import write_files
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.teaching.help import solution_source
from tests.browser.hosted import Exercise, hosted

STAND_IN = """export class Python {
  start() {}
  async run(job) {
    window.job = job;
    await window.held;
    const passed = { gravity: job.code.includes("right") && !window.fails };
    return { html: "<p>A report.</p>", passed, more: null };
  }
}"""
KEY = "gridlib:answer:part/05_fall:gravity"


def cell_for(name, body="raise NotImplementedError"):
    return f'def {name}(board):\n    {body}\n\ncheck("{name}", {name})'


RIGHT, WRONG = cell_for("gravity", "return right"), cell_for("gravity", "return wrong")


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    try:
        files = editor_files()
    except Unavailable as cause:
        (pytest.fail if os.environ.get("GRIDLIB_REQUIRE_BROWSER") else pytest.skip)(str(cause))
    cells = [v4.new_markdown_cell("# 5. Fall"), v4.new_code_cell("from gridlib import check")]
    for name in ("fall_column", "gravity"):
        stale = v4.new_output("stream", text="the starter's output")
        cells.append(
            v4.new_code_cell(cell_for(name), metadata={"tags": ["exercise"]}, outputs=[stale])
        )
    lesson = v4.new_notebook(cells=cells)
    texts = book.files({"part/05_fall.ipynb": lesson}, "", editors=True)
    texts["part/05_fall.ipynb"] = nbformat.writes(lesson)
    folder = tmp_path_factory.mktemp("host") / "내 site"
    write_files(folder, files | {name: text.encode() for name, text in texts.items()})
    with hosted(folder) as address:
        yield folder, address


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        context.route(
            "**/client.js", lambda to: to.fulfill(body=STAND_IN, content_type="text/javascript")
        )
        yield context


@pytest.fixture
def visit(context, site):
    def visit():
        page = context.new_page()
        page.goto(site[1] + "part/05_fall.html")
        return page, Exercise(page, "gravity")

    return visit


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == "05_fall.ipynb"
    notebook = nbformat.reads(Path(download.value.path()).read_text(encoding="utf-8"), 4)
    nbformat.validate(notebook)
    return notebook


def test_a_pass_survives_a_reload_and_belongs_to_the_answer_that_passed(visit, site):
    page, gravity = visit()
    score = page.locator(".side .score")
    assert gravity.check(RIGHT)
    for key in (KEY, KEY.replace("answer", "pass")):  # readers' browsers hold this format
        assert json.loads(page.evaluate(f"localStorage['{key}']")) == {"version": 1, "code": RIGHT}
    page.reload()
    assert gravity.code() == RIGHT
    expect(score).to_have_text("1 of 2 passed")
    gravity.write(WRONG)
    expect(gravity.status).to_have_text("Changed since it passed")
    expect(score).to_be_hidden()
    gravity.box.press("ControlOrMeta+z")
    expect(gravity.status).to_have_text("✓ Passed")
    page.goto(site[1])
    expect(page.locator("#contents .score")).to_have_text("1 of 2 passed")


def test_the_same_code_loses_its_pass_when_it_fails(visit):
    page, gravity = visit()
    assert gravity.check(RIGHT)
    page.evaluate("window.fails = true")  # as when an earlier answer that it calls has changed
    assert not gravity.check(RIGHT)
    expect(page.locator(".side .score")).to_be_hidden()


def test_what_is_typed_during_a_check_is_kept_and_does_not_get_its_pass(visit):
    page, gravity = visit()
    page.evaluate("void (window.held = new Promise((resolve) => (window.release = resolve)))")
    gravity.write(RIGHT)
    gravity.box.press("Shift+Enter")
    gravity.write(WRONG)
    page.evaluate("release()")
    expect(gravity.status).to_have_text("Changed since it passed")
    page.reload()
    assert gravity.code() == WRONG


def test_two_tabs_keep_each_others_answers(visit):
    (one, gravity), (other, same) = visit(), visit()
    same.open()
    assert gravity.check(RIGHT)
    Exercise(other, "fall_column").write("mine = 1")
    expect(same.status).to_have_text("✓ Passed")
    assert same.code() == RIGHT
    one.reload()
    assert (gravity.code(), Exercise(one, "fall_column").code()) == (RIGHT, "mine = 1")


@pytest.mark.sample(1)
@pytest.mark.parametrize("record", ['{"version":2,"code":"new"}', '{"version":1,"co', "null"])
def test_a_record_that_cannot_be_read_is_never_overwritten(visit, record):
    page, gravity = visit()
    page.evaluate("([key, record]) => localStorage.setItem(key, record)", [KEY, record])
    page.reload()
    expect(gravity.warning).to_contain_text("left as it is")
    gravity.write(WRONG)
    page.reload()
    assert gravity.code() == WRONG
    assert page.evaluate("(key) => localStorage.getItem(key)", KEY) == record


FULL = """for (let size = 1 << 23; size; size >>= 1)
    try { localStorage.setItem(size, "x".repeat(size)) } catch {}"""
OFF = (
    """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("off") } })"""
)


@pytest.mark.sample(1)
@pytest.mark.parametrize("script", [FULL, OFF], ids=["full", "off"])
def test_with_no_storage_the_page_says_so_and_the_download_has_the_answer(context, visit, script):
    context.add_init_script(script)
    page, gravity = visit()
    assert gravity.check(RIGHT)
    expect(gravity.warning).to_contain_text("full or off")
    assert downloaded(page).cells[-1].source == RIGHT
    with page.expect_event("dialog") as leaving:
        page.close(run_before_unload=True)
    leaving.value.accept()


def test_earlier_answers_reach_the_check_and_the_download_as_text(visit):
    page, gravity = visit()
    odd = '# </textarea></script><img src=x onerror="hacked=1"> 한글 $& \\\ncheck("gravity", 1)'
    Exercise(page, "fall_column").write(odd)
    gravity.check("def gravity(board): return right")
    whole = 'def gravity(board): return right\n\ncheck("gravity", gravity)'
    assert page.evaluate("job") == {"cells": ["from gridlib import check", odd], "code": whole}
    page.reload()
    assert Exercise(page, "fall_column").code() == odd and not page.evaluate("window.hacked")
    answered = downloaded(page).cells[2:]
    assert [(cell.source, cell.outputs) for cell in answered] == [(odd, []), (whole, [])]
    expect(page.locator(".about")).to_contain_text("my-work/part/05_fall.ipynb")


def test_the_keyboard_indents_and_is_never_trapped(visit):
    page, gravity = visit()
    check = gravity.cell.get_by_role("button", name="Check")
    gravity.open()
    page.keyboard.press("Tab")
    expect(check).to_be_focused()
    for keys, code in {
        "Enter b Enter Shift+Tab c Tab": "if a:\n    b\nc",
        "Enter Backspace Escape Tab": "if a:\n",
        "Enter Backspace Tab Tab": "if a:\n    ",
    }.items():
        gravity.write("if a:")
        for key in keys.split():
            page.keyboard.press(key)
        expect(check).to_be_focused()
        assert gravity.code() == code


def test_the_plain_box_works_until_the_editor_comes(context, visit):
    waiting = []
    context.route("**/editor.js", lambda route: waiting.append(route))
    page, gravity = visit()
    gravity.box.fill(RIGHT)
    gravity.box.press("Shift+Enter")
    expect(gravity.status).to_have_text("✓ Passed")
    waiting[0].continue_()
    gravity.cell.locator(".cm-content").wait_for()
    page.keyboard.type("  # more")
    assert gravity.code() == RIGHT + "  # more"


def test_a_page_from_a_file_points_to_the_live_version(context, site):
    page = context.new_page()
    page.goto((site[0] / "part/05_fall.html").as_uri())
    assert page.get_by_role("link", name="Get the live version").count() == 2
    assert page.get_by_role("textbox").count() == 0


@pytest.mark.sweep
def test_python_loads_only_for_a_writer_and_then_checks_hints_and_solves(context, visit, site):
    context.unroute("**/client.js")
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    page, gravity = visit()
    gravity.open()
    assert [url for url in asked if "/python/" in url] == [site[1] + "python/client.js"]
    assert not gravity.check(cell_for("gravity", "print('<b>bold</b>'); return board"))
    expect(gravity.report.get_by_role("slider").last).to_be_visible()
    expect(gravity.report).to_contain_text("<b>bold</b>")
    for hint in find_exercise("gravity").hints[:2]:
        gravity.press("Hint")
        expect(gravity.help).to_contain_text(hint)
    gravity.press("Solution")
    assert gravity.help.inner_text().strip() == solution_source("gravity").strip()
    assert gravity.check(gravity.help.inner_text())
    assert [url for url in asked if not url.startswith((site[1], "blob:"))] == []
