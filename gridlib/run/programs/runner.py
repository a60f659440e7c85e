"""Run a program on many inputs: a few at a time, each only once, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event, get_ident
from typing import NamedTuple

from gridlib.run.programs.ordinary import sharing_command
from gridlib.run.programs.process import MB, Run
from gridlib.run.programs.program import Program
from gridlib.run.programs.shared import SharedProcess

WORKERS = min(4, os.cpu_count() or 1)


class _Job(NamedTuple):
    future: Future[Run]
    stop: Event
    seconds: float
    alone: bool  # whether it was refused a shared process


class Runner:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._pool = ThreadPoolExecutor(WORKERS)
        self._jobs: dict[str, _Job] = {}
        self._sharing_command = sharing_command(program)
        self._shared: dict[int, SharedProcess] = {}  # one for each worker

    def run(self, text: str, seconds: float) -> Run:
        """The run on this input. It is made again only if it was stopped after fewer seconds."""
        while True:
            job = self._start(text, seconds)
            while not job.future.done():
                wait([job.future], 0.2)  # on Windows, a wait without end cannot be interrupted
            if not _was_cut_short(job, seconds):
                run = job.future.result()
                if len(run.stdout) > MB:  # hundreds of these would fill our own memory
                    del self._jobs[text]
                return run

    def ahead(
        self, inputs: Iterable[str], seconds: float | Callable[[str], float]
    ) -> Iterator[str]:
        """The inputs, with the next few already running. Runs that nobody wanted are stopped."""
        self._abandon()
        started: deque[str] = deque()
        for text in inputs:
            self._start(text, seconds(text) if callable(seconds) else seconds)
            started.append(text)
            if len(started) > WORKERS:
                yield started.popleft()
        yield from started

    def confirms(self, text: str) -> bool:
        """Whether the run on this input goes the same way in a process of its own.

        If not, every run is forgotten and none is shared again, so the caller starts afresh.
        """
        job = self._jobs.get(text)
        if job is None or job.alone:
            return True
        first = self.run(text, job.seconds)
        self._submit(text, job.seconds, alone=True)
        if _result(self.run(text, job.seconds)) == _result(first):
            return True
        self._abandon()
        self._jobs.clear()
        self._sharing_command = None
        return False

    def close(self) -> None:
        self._abandon()
        self._pool.shutdown()
        for shared in self._shared.values():
            shared.close()

    def _start(self, text: str, seconds: float) -> _Job:
        job = self._jobs.get(text)
        if job is None:
            return self._submit(text, seconds, alone=self._sharing_command is None)
        return self._submit(text, seconds, alone=True) if _was_cut_short(job, seconds) else job

    def _submit(self, text: str, seconds: float, alone: bool) -> _Job:
        run, stop = self.program.run if alone else self._run_shared, Event()
        self._jobs[text] = _Job(self._pool.submit(run, text, seconds, stop), stop, seconds, alone)
        return self._jobs[text]

    def _run_shared(self, text: str, seconds: float, stop: Event) -> Run:
        command, shared = self._sharing_command, self._shared.get(get_ident())
        if command is None:
            return self.program.run(text, seconds, stop)
        if shared is None or not shared.is_open:
            shared = self._shared[get_ident()] = SharedProcess(self.program, command)
        run = shared.run(text, seconds, stop) or self.program.run(text, seconds, stop)
        if run.status == 0 and not run.exceeded and not shared.is_open:
            self._sharing_command = None  # even its good runs use up a process
        return run

    def _abandon(self) -> None:
        for key, job in reversed(list(self._jobs.items())):
            if not job.future.done():
                job.future.cancel()
                job.stop.set()
                del self._jobs[key]


def _result(run: Run) -> object:
    return run.exceeded or (run.status, run.stdout, run.files)


def _was_cut_short(job: _Job, seconds: float) -> bool:
    return job.seconds < seconds and job.future.done() and job.future.result().exceeded == "time"
