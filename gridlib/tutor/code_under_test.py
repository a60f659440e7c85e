"""Someone's function or program, to be run on input after input, recorded, or edited."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from gridlib.run.answers import Answer
from gridlib.run.cases import Case, Function
from gridlib.run.causes import Memory
from gridlib.run.outcome import Outcome, attempt, first_board, read_answer
from gridlib.run.programs import output
from gridlib.run.programs.process import Limits, Run
from gridlib.run.programs.program import Program
from gridlib.run.programs.runner import Runner
from gridlib.run.programs.scratch import scratch_folder
from gridlib.run.stack import DEPTH
from gridlib.tracing.recording import Recording
from gridlib.tracing.running import record_function, record_program
from gridlib.tutor.status import Progress

FULL, BRIEF = (100_000, 1.5), (30_000, 0.6)  # limits on a recording: lines, and seconds


class GuardedFunction:
    def __init__(self, function: Function, seconds: float) -> None:
        self.source = function
        self.limits = Limits(seconds)
        self.memory = Memory(function)
        self._asked = sys.getrecursionlimit()  # the highest limit, set beforehand or in a call
        self._needed = 0  # that limit, once it has been seen to help
        self._is_bottomless = False  # once it has been seen not to, since each such try is slow

    def outcome(self, case: Case, answer: Answer, seconds: float, depth: int = DEPTH) -> Outcome:
        """A call that runs out of depth is made again, if its writer asked for more."""
        call = partial(attempt, self.source, case, answer, min(seconds, self.limits.seconds))
        depth = max(depth, self._needed)
        outcome = call(depth, self._ask)
        if outcome.error != "RecursionError" or self._asked <= depth or self._is_bottomless:
            return outcome
        self.memory.restore()
        deeper = call(self._asked)
        if deeper.error == "RecursionError" or deeper.fault == "endless":
            self._is_bottomless = True
            return outcome
        self._needed = self._asked
        return deeper

    def _ask(self, limit: int, /) -> None:
        self._asked = max(self._asked, limit)

    def record(self, case: Case, is_brief: bool = False, is_endless: bool = False) -> Recording:
        return record_function(self.source, case, *(BRIEF if is_brief or is_endless else FULL))

    @contextmanager
    def again(self, edited: str | None = None) -> Iterator["GuardedFunction"]:
        """The function, or its namesake in an edited copy, which shares no variable with it."""
        function = self.source
        if edited is not None:
            names: dict[str, Any] = {"__name__": "__main__"}
            with warnings.catch_warnings(action="ignore"):
                exec(compile(edited, "<edited>", "exec"), names)
            function = names[function.__name__]
        yield GuardedFunction(function, self.limits.seconds)


class BuiltProgram(Runner):
    def __init__(self, program: Program, seconds: float) -> None:
        program.build()
        super().__init__(program)
        self.source = program
        self.seconds = seconds
        # Ample for a short input. A run that takes longer is a suspect, but has not yet failed.
        self.brief = min(seconds, 0.6 if program.language == "Java" else 0.15)

    @property
    def limits(self) -> Limits:
        return self.program.limits(self.seconds)

    def allow(self, seconds: float) -> None:
        """Make a brief run last at least this long, since the program or the machine is slow."""
        self.brief = min(self.seconds, max(self.brief, seconds))

    def outcome(self, run: Run) -> Outcome:
        stderr = self.program.own_words(run.stderr)
        cause = output.cause(run, self.limits, stderr)
        if run.exceeded:
            return Outcome(fault="endless", detail=run.exceeded, line=cause)
        if output.crashed(run):
            words = output.explanation(run)
            return Outcome(fault="crash", error=output.exception(run), detail=words, line=cause)
        return Outcome(output.trimmed(run.stdout), printed=output.abridged(stderr))

    def record(
        self, text: str, is_brief: bool = False, is_endless: bool = False
    ) -> Recording | None:
        """If it is known to be endless, less is recorded, and the run does not go on after that."""
        if self.program.language != "Python":
            return None
        lines, seconds = BRIEF if is_brief else FULL
        kept = lines // 4 if is_endless else lines
        try:
            return record_program(self.program, text, kept, seconds, stop_at_cut=is_endless)
        except ValueError:  # it was stopped before its record was saved
            return None

    @contextmanager
    def again(self, edited: str | None = None) -> Iterator["BuiltProgram"]:
        """The program as it was loaded, whatever has become of its file, or else an edited copy."""
        with scratch_folder("gridlib-edits-") as folder:
            program = Program(self.program.name, edited or self.program.written, folder)
            program.max_output = self.program.max_output
            with closing(BuiltProgram(program, self.seconds)) as code:
                yield code


Code = GuardedFunction | BuiltProgram


@contextmanager
def build(
    path: str | os.PathLike[str], seconds: float, progress: Progress
) -> Iterator[BuiltProgram]:
    """The program, in a scratch folder that is gone afterwards. Raises CompileError."""
    with scratch_folder("gridlib-judge-") as folder:
        program = Program.load(path, folder)
        if program.language != "Python":
            progress("Compiling", "")
        with closing(BuiltProgram(program, seconds)) as code:
            yield code


def returned(result: Any, arguments: Case, answer: Answer) -> Outcome:
    """The outcome of a call that was made elsewhere."""
    value = first_board(arguments) if result is None and answer.in_place else result
    try:
        return read_answer(answer.settle(value), answer)
    except ValueError:
        return Outcome(fault="nonsense")
