import _thread
import queue
import signal
import sys
import threading
import time

import pytest

from gridlib.run.guard import Endless, _Watch, guarded


def spin():
    while True:
        pass


def swallows_everything():
    while True:
        try:  # noqa: SIM105
            spin()
        except:  # noqa: E722
            pass


def swallows_twice():
    while True:
        try:
            while True:
                try:
                    swallows_everything()
                except BaseException:
                    continue
        except:  # noqa: E722
            continue


def swallows_and_returns():
    try:
        spin()
    except:  # noqa: E722
        return 1


def test_a_result_comes_back():
    assert guarded(lambda: 7, 5) == 7


@pytest.mark.parametrize("loop", [spin, swallows_everything, swallows_twice, swallows_and_returns])
def test_an_endless_loop_is_stopped_and_leaves_nothing_behind(loop):
    tracer = sys.gettrace()
    with pytest.raises(Endless):
        guarded(loop, 0.02)
    assert sys.gettrace() is tracer
    assert guarded(lambda: sum(range(10**5)), 5) == 4999950000


def test_a_loop_that_eats_memory_is_stopped_long_before_its_time(monkeypatch):
    monkeypatch.setattr("gridlib.run.guard.MAX_GROWTH", 20_000_000)
    hoard = []

    def eat():
        while len(hoard) < 5000:
            hoard.append("x" * (100_000 + len(hoard)))
            time.sleep(0.0001)

    with pytest.raises(Endless):
        guarded(eat, 1000)
    hoard.clear()


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_a_wait_on_an_empty_queue_is_stopped():
    if threading.current_thread() is not threading.main_thread():
        pytest.skip("only the main thread can be woken")
    waiting = queue.Queue()
    rescue = threading.Timer(20, waiting.put, ["too late"])
    rescue.start()
    with pytest.raises(Endless):
        guarded(waiting.get, 0.02)
    woken_by_the_guard = not rescue.finished.is_set() and waiting.unfinished_tasks == 0
    rescue.cancel()
    assert woken_by_the_guard


def test_it_works_outside_the_main_thread():
    stopped = []

    def run():
        try:
            guarded(swallows_everything, 0.02)
        except Endless:
            stopped.append(True)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(60)
    assert stopped


def test_a_slow_import_is_not_interrupted(tmp_path, monkeypatch):
    slow = "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass\n"
    (tmp_path / "slow_library.py").write_text(slow + "LOADED = True")
    monkeypatch.syspath_prepend(tmp_path)
    assert guarded(lambda: __import__("slow_library").LOADED, 0.1)
    del sys.modules["slow_library"]


def test_the_end_of_an_import_is_not_the_calls_time(monkeypatch):
    watch = _Watch(0.5, sys._getframe())
    watch.importing = iter([True, False, False]).__next__
    monkeypatch.setattr("gridlib.run.guard._used", iter([(0, 0), (1, 0), (2, 0)]).__next__)
    assert [watch.overdue() for _ in range(3)] == [False, False, True]


def test_a_module_that_is_loading_can_guard_a_call(tmp_path, monkeypatch):
    source = f"from {__name__} import guarded, spin\nguarded(spin, 0.02)"
    (tmp_path / "checks_as_it_loads.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Endless):
        __import__("checks_as_it_loads")


def test_guards_nest():
    def catches_its_own():
        with pytest.raises(Endless):
            guarded(spin, 0.02)
        return "survived"

    assert guarded(catches_its_own, 30) == "survived"
    with pytest.raises(Endless):
        guarded(lambda: guarded(spin, 1000), 0.02)


def test_ctrl_c_gets_through():
    with pytest.raises(KeyboardInterrupt):
        guarded(lambda: (_thread.interrupt_main(), spin()), 30)


def test_an_alarm_never_goes_off_after_the_call_is_over():
    """Calls of about the limit's length end just as the watchdog strikes."""

    def work(seconds):
        end = time.process_time() + seconds
        while time.process_time() < end:
            pass
        return "done"

    results = set()
    for milliseconds in [0, *range(20, 50, 2), 10**6]:
        try:
            results.add(guarded(lambda ms=milliseconds: work(ms / 1000), 0.001))
        except Endless:
            results.add("stopped")
        work(0.002)
    assert results == {"done", "stopped"}
