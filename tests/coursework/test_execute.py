"""Cells that outlast their time. The limits are shortened, and no real test has to meet them."""

import sys

import pytest
from nbformat import v4

from gridlib.coursework import execute
from gridlib.coursework.execute import CutShort, Supervise
from gridlib.coursework.folder import QUIET

pytestmark = pytest.mark.slow


def run(*sources, limit=1, patience=120):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
    runner = Supervise(log=QUIET)
    runner.timeout_func = lambda cell: limit if "# stalls" in cell.source else patience
    runner.preprocess(notebook)
    return ["".join(each.get("text") or each.ename for each in c.outputs) for c in notebook.cells]


LOOK = "import os\nprint('x' in globals(), os.path.exists('note'))"
REPLACES = """if True:
    import gridlib, sys
    sys.modules[gridlib.hint.__module__].hint = gridlib.puyo.play = None
    gridlib.hint = gridlib.show = None
"""
USES = """if True:
    restored = sys.modules[gridlib.hint.__module__].hint, gridlib.puyo.play, gridlib.show
    print(sum([1, 2]), *(function.__name__ for function in restored))
"""
UNRULY = {
    "loops": ["tries = []", "tries.append(1)\nwhile True: pass  # stalls", "print(len(tries))"],
    "meddles": ["import builtins, sys\nsys.stdout = builtins.sum = None", REPLACES, USES],
    "prints": ["print('x' * 100_000)", "for _ in range(100): print('y' * 9_999)"],
    "litters": [LOOK, "x = open('note', 'w')", LOOK],
}


@pytest.fixture(scope="module")
def unruly():
    """What each group of cells shows, when one kernel runs them all."""
    outputs = iter(run(*(cell for cells in UNRULY.values() for cell in cells)))
    return {name: [next(outputs) for _ in cells] for name, cells in UNRULY.items()}


def test_a_cell_that_loops_is_tried_twice_and_keeps_what_it_defined(unruly):
    assert "CellTimeoutError" in unruly["loops"][1] and unruly["loops"][2] == "2\n"


def test_what_a_cell_does_to_the_streams_the_built_ins_and_gridlib_is_undone(unruly):
    assert unruly["meddles"] == ["", "", "3 hint play show\n"]


def test_each_cell_keeps_its_first_20_000_characters(unruly):
    assert unruly["prints"] == ["x" * 20_000 + execute.CUT, ("y" * 9_999 + "\n") * 2 + execute.CUT]


@pytest.mark.sweep
def test_the_next_notebook_starts_afresh_and_outlives_a_cell_that_cannot_be_interrupted(unruly):
    assert unruly["litters"] == ["False False\n", "", "True True\n"]
    stuck = "import signal, time\nsignal.signal(2, signal.SIG_IGN)\ntime.sleep(500)  # stalls"
    assert run(LOOK, "x = 7", stuck, "print(x)") == ["False False\n", "", "CellTimeoutError", "7\n"]


@pytest.mark.sweep
def test_a_kernel_that_no_longer_answers_counts_as_dead():
    breaks = """if True:
        session = get_ipython().kernel.session
        def send(stream, kind, *more, send=session.send, **named):
            return kind == "execute_reply" or send(stream, kind, *more, **named)
        session.send = send
    """
    assert run(breaks, patience=3) == ["KernelDied"]


# The kernel is stopped and let go by a child, as a busy machine would hold it up.
HELD_UP = """if True:  # stalls
    import os, subprocess
    subprocess.run(f"kill -STOP {os.getpid()}; sleep 4; kill -CONT {os.getpid()}", shell=True)
    print("done")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells held up from asleep")
@pytest.mark.sweep
def test_time_that_the_machine_takes_is_not_the_cells(monkeypatch):
    in_a_call = f"""if True:  # stalls
        from gridlib.run.guard import guarded
        import time
        guarded(lambda: (time.sleep(0.05), exec({HELD_UP!r}), time.sleep(0.05)), 0.3)
        pass
    """
    # The second in which the kernel is let go may be taken for sleep, so the limit is longer.
    assert run(in_a_call, limit=2) == ["done\n"]
    monkeypatch.setattr(execute, "PATIENCE", 2)
    with pytest.raises(CutShort):
        run(HELD_UP)
