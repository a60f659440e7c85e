"""Run a function or a whole program under the recorder."""

import copy
import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gridlib.run.answers import ANYTHING
from gridlib.run.cases import Case, Function
from gridlib.run.outcome import MEMORY, attempt, is_learners
from gridlib.run.programs.program import Program
from gridlib.run.stack import DEPTH
from gridlib.tracing import launcher
from gridlib.tracing.captions import EXCESSES
from gridlib.tracing.recorder import MAX_PRINTED, Recorder
from gridlib.tracing.recording import Recording

MAX_LINES, SECONDS = 500_000, 6
RECORDED = 2 / 3  # of the time. The rest is for saving the record, and for the run to end
MAX_OUTPUT = 2 * MAX_PRINTED  # the recording is cut, and saved, well before the run is stopped


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MAX_OUTPUT else len(text)


def record_function(
    function: Function,
    case: Case,
    max_lines: int = MAX_LINES,
    seconds: float = SECONDS,
    depth: int = DEPTH,
) -> Recording:
    """Call the function on a copy of the case."""
    output = _Output()
    first_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    tracer = Recorder(
        lambda file: file == first_file or is_learners(file),
        output.tell,
        max_lines,
        seconds * RECORDED,
    )
    ending: dict[str, Any] = {}

    @wraps(function)
    def call() -> None:
        arguments, before = copy.deepcopy(case), sys.gettrace()
        sys.settrace(tracer.on_call)
        try:
            with redirect_stdout(output):
                result = function(*arguments)
                ending["result"] = list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            ending["error"] = error
        finally:
            sys.settrace(before)

    outcome = attempt(call, (), ANYTHING, seconds, depth)
    recording = tracer.recording(ending.get("error"))
    recording.output, recording.result = output.getvalue(), ending.get("result")
    if outcome.fault:
        recording.stopped = "memory" if outcome.detail == MEMORY else "time"
    return recording


def record_program(
    program: Program,
    text: str,
    max_lines: int = MAX_LINES,
    seconds: float = SECONDS,
    stop_at_cut: bool = False,
) -> Recording:
    """Run a Python program on that input, in a process of its own."""
    with TemporaryDirectory(prefix="record", dir=program.folder) as folder:
        saved = Path(folder, "record")
        command = [sys.executable, "-u", launcher.__file__, "main.py", str(saved)]
        command += [str(max_lines), str(seconds * RECORDED), "stop" if stop_at_cut else "go"]
        run = program.run(text, seconds, command=command)
        if not saved.exists():
            cause = (
                f"was stopped for {EXCESSES[run.exceeded]}" if run.exceeded else "crashed Python"
            )
            raise ValueError(f"{program.name} could not be followed: one of its lines {cause}")
        with saved.open("rb") as file:
            recording: Recording = pickle.load(file)
    recording.source.add(program.source if program.warnings else program.written)
    recording.output, recording.is_program = as_text(run.stdout), True
    recording.stopped = run.exceeded or ("time" if stop_at_cut and recording.cut else "")
    if run.status < 0 and not run.exceeded and not recording.error:
        recording.error = "a crash of Python itself"
    start = length = 0
    for index, (event, end) in enumerate(recording.prints):  # the recorder counted bytes
        length += len(as_text(run.stdout[start:end]))
        recording.prints[index], start = (event, length), end
    return recording


def as_text(printed: bytes) -> str:
    return printed.decode("utf-8", "replace").replace("\r\n", "\n")
