from tests.browser.view import View

IMPORT = "from gridlib import *\n"


def test_a_search_and_rays_start_from_the_mouse_or_the_keyboard(lab):
    lab.run(IMPORT + "shark.explore([[1, 1], [1, 2]])", "othello.explore(othello.start_board(4))")
    search = View(lab.output(0))
    search.click(0, 1)
    search.expect_text("It reached 3 cells")
    search.expect_step(7)
    search.press("ArrowDown", "Enter")
    search.expect_text("It reached 1 cell,")
    search.drag(0)
    search.expect_text("Mark the start, (1, 1)")

    rays = View(lab.output(1))
    rays.click(0, 1)
    rays.expect_text("Black flips 1")
    rays.press("ArrowDown", " ")
    rays.expect_text("(1, 1) is already taken")


def test_a_board_is_painted_by_keyboard_alone_and_replayed(lab):
    lab.run(IMPORT + "easel = shark.paint(2)\neasel")
    view = View(lab.output(0))
    view.button("3").focus()
    view.press("Enter")
    view.expect_text("Brush: 3")
    view.button("Replay").focus()
    view.press("Tab", "Enter", "ArrowRight", "Enter")
    lab.page.wait_for_function("document.querySelectorAll('[data-label=\"3\"]').length === 2")
    assert view.labels() == ["3", "3", "-1", "-1"]
    view.button("Replay").click()
    view.expect_text("The starting board")
    view.drag(1)
    view.expect_text("a score of 4")


def test_shark_is_played_undone_and_replayed(lab):
    lab.run(IMPORT + "shark.challenge([[1, 1], [2, 3]])")
    view = View(lab.output(0))
    view.click(0, 0)
    view.expect_text("You match the rule's 4")
    view.expect_step(5)
    view.drag(0)
    view.expect_text("Turn 1, choose")
    view.button("Undo").click()
    view.expect_text("Click a group")


def test_othello_is_played_against_the_computer(lab):
    lab.run(IMPORT + 'othello.match(white="computer")')
    view = View(lab.output(0))
    view.click(0, 0)
    view.expect_text("flips nothing")
    view.press("ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    view.expect_text("Black 3 · White 3")
    view.expect_step(4)
    view.drag(0)
    view.expect_step(0)
    view.click(2, 1)  # a click on the past returns to the present, and plays nothing
    view.expect_step(4)
    view.button("Undo").click()
    view.expect_text("Black 2 · White 2")
    assert lab.errors == []
