"""One process for many runs of a program, since starting one takes longer than most runs do.

The other end is support/Judge_.java or support/judge_.py. For each line that it is sent, it runs
the program and replies "ended" or "failed". If it is no longer as it was, it ends with no reply.
"""

import os
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import mkdtemp
from threading import Event

from gridlib.run.programs import process
from gridlib.run.programs.process import Run
from gridlib.run.programs.program import Program

CLOSE_CALL = 0.7  # of the time limit. A warm process is quicker, so it must not decide these


class SharedProcess:
    """Runs a program on one input at a time. `command` starts the other end."""

    def __init__(self, program: Program, command: list[str]) -> None:
        self._program = program
        self._folder = Path(mkdtemp(prefix="run", dir=program.folder))
        home = Path(mkdtemp(prefix="streams", dir=program.folder))
        paths = [home / name for name in ("in", "out", "err")]
        self._stack = stack = ExitStack()
        self._streams = [stack.enter_context(path.open("w+b", buffering=0)) for path in paths]
        program.furnish(self._folder, "")
        self._furnished = set(os.listdir(self._folder))
        env = program.environment(self._folder)
        lifelong = replace(program.limits(0), seconds=24 * 3600)
        pipes = PIPE, PIPE, DEVNULL
        command = [*command, *map(str, paths)]
        self._watched = process.Watched(command, self._folder, pipes, env, lifelong)
        stack.callback(self._watched.process.communicate)  # closes the pipes
        self._reader = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(self._watched.end)
        self.is_open = True

    def run(self, text: str, seconds: float, stop: Event) -> Run | None:
        """As Program.run, or None if only a process of its own can tell how the run goes."""
        given, out, err = self._streams
        for stream in self._streams:
            stream.seek(0)
            stream.truncate()
        given.write(text.encode())
        if self._program.input_files:  # the rest is as it was, and writing takes longer than a run
            self._program.furnish(self._folder, text)
        limits, watched = self._program.limits(seconds), self._watched
        watched.look()
        before = watched.seconds
        asked = self._reader.submit(self._ask)
        exceeded = watched.watch(
            lambda tick: bool(wait([asked], tick).done), limits, out, err, stop
        )
        reply = b"" if exceeded else asked.result()
        stdout, stderr = process.printed(out, err, limits, exceeded)
        run = Run(int(reply != b"ended"), stdout, stderr, exceeded, watched.seconds - before)
        if run.status == 0:
            run = self._program.with_output_file(run, self._folder)
        if not reply or not self._tidied():
            self.close()
        is_too_long_to_keep = len(run.stdout) > process.MB  # so it could not be confirmed later
        is_in_doubt = run.status != 0 or run.seconds > CLOSE_CALL * seconds or is_too_long_to_keep
        return None if is_in_doubt and exceeded not in ("time", "output") else run

    def close(self) -> None:
        self.is_open = False
        self._stack.close()

    def _tidied(self) -> bool:
        """Take away the files that a run has made, and say whether the folder is as it was."""
        for name in set(os.listdir(self._folder)) - self._furnished:
            with suppress(OSError):
                (self._folder / name).unlink()
        return set(os.listdir(self._folder)) == self._furnished

    def _ask(self) -> bytes:
        requests, replies = self._watched.process.stdin, self._watched.process.stdout
        assert requests and replies
        with suppress(OSError):
            os.write(requests.fileno(), b"\n")
        return replies.readline().strip()
