"""Stop a call that goes on too long or eats memory, and leave the kernel running.

The call runs at full speed in the caller's thread. A watchdog thread, which exists only while
there are calls to watch, raises an exception inside it when its time is up. A browser has no
threads, so there the page's worker calls `tick` from a signal handler.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib._bootstrap import _module_locks  # type: ignore[attr-defined]
from types import FrameType
from typing import Any, TypeVar

if sys.platform == "emscripten":
    from pyodide_js import _module as emscripten

    MAX_GROWTH = 200_000_000  # bytes

    def _used() -> tuple[float, int]:
        return time.process_time(), emscripten._malloc_footprint()

    def _is_greedy(grown: float, held: float) -> bool:
        """Its heap never shrinks, so a second hog grows it little."""
        return grown > MAX_GROWTH / 20 and held > 1.25 * MAX_GROWTH

else:
    import ctypes

    import psutil

    MAX_GROWTH = 400_000_000

    def _used() -> tuple[float, int]:
        """Seconds of work, less the watchdog's own, and bytes."""
        return time.process_time() - time.thread_time(), psutil.Process().memory_info().rss

    def _is_greedy(grown: float, held: float) -> bool:
        return grown > MAX_GROWTH


T = TypeVar("T")

TICK, IDLE, PATIENCE = 0.01, 0.5, 0.3  # seconds: between looks, before leaving, between alarms

_lock = threading.Lock()
_watches: list["_Watch"] = []  # outermost first: a checked function may itself play a game
_watchdog: threading.Thread | None = None


class Endless(Exception):
    """A call was stopped. A mistake's function raises this where the real thing would loop."""


class Greedy(Endless):
    """A call was stopped for the memory that it took. It might have ended."""


def guarded(call: Callable[[], T], seconds: float) -> T:
    """call(), or Endless after that much processor time, which a busy machine does not use up."""
    watch = _Watch(seconds, sys._getframe())
    try:
        try:
            _begin(watch)
            result = call()
        finally:
            _end(watch)
    except BaseException as error:
        _end(watch)  # the alarm may have gone off inside the first _end
        ctrl_c = isinstance(error, KeyboardInterrupt) and not watch.signalled
        if ctrl_c or not watch.alarms:
            raise
    if watch.alarms:
        raise Greedy if watch.greedy else Endless
    return result


class _Watch:
    def __init__(self, seconds: float, frame: FrameType) -> None:
        self.seconds = seconds
        self.frame: FrameType | None = frame
        self.thread = threading.get_ident()
        self.tracer = sys.gettrace()
        self.outer_imports = set(_module_locks)  # the caller may itself be a module that is loading
        self.began: tuple[float, float, int] | None = None  # most calls end before the first look
        self.looks = 0
        self.alarms = 0
        self.next_alarm = 0.0
        self.signalled = self.greedy = self.is_importing = False
        self.unraisablehook = sys.unraisablehook

    def frames(self, innermost: FrameType | None) -> Iterator[FrameType]:
        """The frames of the watched call. Only its own thread may ask."""
        while innermost is not None and innermost is not self.frame:
            yield innermost
            innermost = innermost.f_back

    def overdue(self) -> bool:
        self.looks += 1  # not the clock, which runs on while a busy machine holds up the process
        now = self.looks * TICK, *_used()
        was_importing, self.is_importing = self.is_importing, self.importing()
        if self.began is None or was_importing or self.is_importing:
            self.began = now
        waited, worked, grown = (after - before for after, before in zip(now, self.began))
        # The looks are for a call that does no work: asleep, or waiting on an empty queue.Queue.
        waiting = waited > PATIENCE + 2 * min(self.seconds, 1) + 50 * worked
        self.greedy = _is_greedy(grown, held=now[2])
        return worked > self.seconds or self.greedy or waiting

    def importing(self) -> bool:
        """A library's first import is slow, and an interrupted one stays broken.

        The import locks tell. To walk the frames of a running thread can crash Python.
        """
        locks = (
            ref() for name, ref in _module_locks.copy().items() if name not in self.outer_imports
        )
        return any(lock and lock.owner == self.thread for lock in locks)

    def alarm(self) -> None:
        self.alarms += 1
        self.next_alarm = time.monotonic() + PATIENCE
        sys.unraisablehook = self.report_unraisable
        if threading.get_ident() == self.thread:  # in a signal handler
            raise _Stop
        raise_in(self.thread, _Stop)
        if self.alarms > 1 and _can_wake(self.thread):
            self.signalled = True  # a sleeping call sees no exception until a signal wakes it
            signal.pthread_kill(self.thread, signal.SIGINT)

    def report_unraisable(self, unraisable: Any) -> None:
        """Keep quiet about an alarm that lands in a finaliser or a callback of the collector."""
        if unraisable.exc_type is not _Stop:
            self.unraisablehook(unraisable)


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""

    def __del__(self) -> None:
        # Dropped while the call goes on, so a bare `except:` swallowed it. Raise again at the very
        # next line, which lies outside that `try`.
        for watch in _watches:
            if watch.alarms and watch.thread == threading.get_ident():
                for frame in watch.frames(sys._getframe().f_back):
                    if frame.f_code.co_filename != __file__:
                        frame.f_trace = _stop_here
                sys.settrace(lambda frame, event, arg: None)


def _stop_here(frame: FrameType, event: str, arg: Any) -> Any:
    if event == "line":
        raise _Stop
    return _stop_here


def _begin(watch: _Watch) -> None:
    global _watchdog
    with _lock:
        _watches.append(watch)
        if _watchdog is None or not _watchdog.is_alive():
            _watchdog = threading.Thread(target=_patrol, name="gridlib watchdog", daemon=True)
            with suppress(RuntimeError):  # a browser has no thread, and a system may have none left
                _watchdog.start()


def _end(watch: _Watch) -> None:
    with _lock:
        if watch in _watches:
            _watches.remove(watch)
    watch.frame = None  # or the frame and the watch would keep each other's boards alive
    if watch.alarms:
        time.sleep(0)  # an alarm that is still on its way goes off here, where it is expected
        sys.settrace(watch.tracer)
        sys.unraisablehook = watch.unraisablehook


def _patrol() -> None:
    global _watchdog
    last_needed = time.monotonic()
    while True:
        time.sleep(TICK)
        now = time.monotonic()
        with _lock:
            last_needed = now if _watches else last_needed
            tick()
            if now - last_needed > IDLE:
                _watchdog = None
                return


def tick() -> None:
    """Look at each call, and stop it if it is overdue."""
    for watch in _watches:
        if time.monotonic() >= watch.next_alarm and (watch.alarms or watch.overdue()):
            watch.alarm()


def raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


def _can_wake(thread: int) -> bool:
    return (
        hasattr(signal, "pthread_kill")
        and thread == threading.main_thread().ident
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
