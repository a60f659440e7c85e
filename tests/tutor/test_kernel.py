"""check in a real kernel, where printing, input, tracebacks and interrupts all work differently."""

import os

import pytest
from jupyter_client.manager import start_new_kernel

SETUP = """
import queue, time
import gridlib.tutor.checking.examine
from gridlib import check
from gridlib.exercises.lesson_05_gravity.solutions import gravity as right
gridlib.tutor.checking.examine.time_limit = lambda case: 0.2
"""


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(startup_timeout=120)
    client.execute_interactive(SETUP, timeout=120)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(kernel, code, on_output=lambda: None):
    """What the cell shows, as (kind, text) pairs."""
    shown = []

    def note(message):
        content = message["content"]
        text = content.get("data", {}).get("text/plain") or content.get(
            "text", content.get("ename")
        )
        if text:
            shown.append((message["msg_type"], text))
            on_output()

    kernel[1].execute_interactive(code, output_hook=note, timeout=120, stop_on_error=False)
    return shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(board); display(board)", "gravity: passed."),
        ("board[len(board)]", "line 2, in gravity: board[len(board)]"),
        ("input()", "there is no input to read here"),
        ("while board == [[-2]]: print(board)", "gravity([[-2]])"),
        pytest.param(
            "board == [[-2]] and queue.Queue().get()",
            "gravity does not finish.",
            marks=pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals"),
        ),
    ],
)
@pytest.mark.sample(2)
def test_a_cell_shows_the_report_and_a_failing_run_and_nothing_else(kernel, body, said):
    cell = f"def gravity(board):\n    {body}\n    return right(board)\ncheck('gravity', gravity)"
    report, *below = (text for _, text in run(kernel, cell))
    assert said in report
    wanted = [] if "passed" in said else ["No small cha", "Your own run"]
    assert [text[:12] for text in below] == wanted
    assert run(kernel, "print(6 * 7)")[0][1].strip() == "42"


@pytest.mark.slow
def test_the_stop_button_interrupts_a_check(kernel):
    cell = """
import sys
screen = sys.stdout
def gravity(board):
    if len(board) == 3 and not hasattr(gravity, "told"):
        gravity.told = print("running", file=screen, flush=True)
    time.sleep(0.1 * (len(board) >= 3))
    return right(board)
check("gravity", gravity)
"""
    presses = iter([kernel[0].interrupt_kernel])
    shown = run(kernel, cell, lambda: next(presses, lambda: None)())
    assert shown[-1] == ("error", "KeyboardInterrupt")
    assert run(kernel, "print(6 * 7)")[0][1].strip() == "42"
