import ast
import gc
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Event, current_thread, main_thread

import pytest

from gridlib.run.programs.program import Program
from gridlib.tracing.running import record_program


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="later Pythons collect after ast.parse")
def test_two_threads_may_record_at_once(tmp_path, monkeypatch, request):
    """A collection inside ast.parse lets another thread in. Here the other is ready to parse."""
    (tmp_path / "given.py").write_text(f"print(len({[[1]] * 2000}))", "utf-8")
    program = Program.load(tmp_path / "given.py", tmp_path)
    program.build()
    has_run, may_parse, run = Event(), Event(), Program.run
    collections = []
    request.addfinalizer(partial(gc.set_threshold, *gc.get_threshold()))
    gc.set_threshold(700)  # as a learner has it

    def run_and_wait(*arguments, **options):
        result = run(*arguments, **options)
        if current_thread() is not main_thread():
            has_run.set()
            may_parse.wait(60)
        return result

    def let_the_other_in(phase, info):
        if phase == "start" and sys._getframe(1).f_code is ast.parse.__code__:
            collections.append(info)
            if len(collections) == 3:  # the first may come before any of the tree is built
                may_parse.set()
                wait([other], 0.5)

    monkeypatch.setattr(Program, "run", run_and_wait)
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(record_program, program, "")
        assert has_run.wait(60)
        gc.callbacks.append(let_the_other_in)
        try:
            mine = record_program(program, "")
        finally:
            gc.callbacks.remove(let_the_other_in)
            may_parse.set()
    assert len(collections) >= 3
    assert mine.output == other.result().output == "2000\n"
