"""How long the judge takes beside a right Python program, and which mutants its inputs catch.

`bench_judge.py speed` or `bench_judge.py mutants` runs one half.
"""

import io
import os
import random
import shutil
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[2]))

from gridlib.tutor.judging.judge import judge_file
from gridlib.tutor.problem import find_problem
from tests.tutor.judging import programs
from tests.tutor.judging.program_mutants import first_wrong, mutants
from tests.tutor.judging.programs import edited
from tests.tutor.judging.wider import WIDER

MAX_OVERHEAD = 8  # judging a right program, over that program's own code
SHARK_NAMED = edited(programs.SHARK, *programs.SHARK_MISTAKES[2][1:])
SHARK_ENDLESS = edited(programs.SHARK, "a[x][y] = -2", "a[x][y] == -2")
PUYO_ENDLESS = edited(programs.PUYO, 'a[r][c] = "."', 'a[r][c] == "."')
# For each problem: a label, the file's name, its source and its verdict. The baseline is first.
TIMED = {
    "shark": [
        ("right Python", "main.py", programs.SHARK, "accepted"),
        ("right Java", "Main.java", programs.SHARK_JAVA, "accepted"),
        ("an endless loop", "main.py", SHARK_ENDLESS, "time limit"),
        ("a named mistake", "main.py", SHARK_NAMED, "wrong answer"),
    ],
    "puyo": [
        ("right Python", "main.py", programs.PUYO, "accepted"),
        ("an endless loop", "main.py", PUYO_ENDLESS, "time limit"),
    ],
}


def timed(problem, path):
    """The verdict, the processor time with that of all children, and the time on the clock."""
    before = os.times()
    verdict = judge_file(problem, path)
    *processor, clock = (after - earlier for after, earlier in zip(os.times(), before))
    return verdict, sum(processor), clock


def speed(name, folder):
    problem, baseline = find_problem(name), None
    assert problem.inputs  # made once, before any timing
    for label, file, source, status in TIMED[name]:
        if file.endswith(".java") and not shutil.which("javac"):
            print(f"{name:10}{label:18}skipped: javac is not installed")
            continue
        (folder / file).write_text(source, "utf-8")
        verdict, processor, clock = timed(problem, folder / file)
        assert verdict.status == status, verdict
        baseline = baseline or (processor, clock)
        print(
            f"{name:10}{label:18}processor {processor:5.1f} s {processor / baseline[0]:4.1f}×   "
            f"clock {clock:5.1f} s {clock / baseline[1]:4.1f}×",
            flush=True,
        )


def own_time(source, inputs):
    """The processor time of a program's own code: compiled once, and run in this process."""
    code, before = compile(source, "main.py", "exec"), time.process_time()
    for text in inputs:
        with mock.patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()):
            exec(code, {"__name__": "__main__"})
    return time.process_time() - before


def overhead(folder):
    """The first verdict in a process, which makes the inputs and the reference's answers too."""
    problem, path = find_problem("shark"), folder / "main.py"
    path.write_text(programs.SHARK, "utf-8")
    verdict, processor, _ = timed(problem, path)
    own = own_time(programs.SHARK, problem.inputs)
    print(f"shark     judging {processor:.2f} s, its own code {own:.2f} s: {processor / own:.1f}×")
    assert verdict.passed and processor <= MAX_OVERHEAD * own


def catch(name):
    """Mutants that the judge's inputs catch, of those that they or 300 other inputs do."""
    problem, rng = find_problem(name), random.Random(1)
    inputs = problem.inputs[:-1] if name == "firestorm" else problem.inputs  # it takes seconds
    judged = {text: problem.answer(text).strip() for text in inputs}
    others = {text: problem.answer(text).strip() for text in (WIDER[name](rng) for _ in range(300))}
    caught, missed = 0, []
    for source in problem.program(), getattr(programs, name.upper()):
        assert first_wrong(source, judged) is None
        for change, mutant in mutants(source):
            if first_wrong(mutant, judged):
                caught += 1
            elif first_wrong(mutant, others):
                missed.append(change)
    print(f"{name:10}caught {caught} of {caught + len(missed)} wrong mutants", flush=True)
    for change in missed:
        print(f"          missed: {change}")


def main(halves):
    if "speed" in halves:
        with tempfile.TemporaryDirectory() as folder:
            overhead(Path(folder))
            for name in TIMED:
                speed(name, Path(folder))
    if "mutants" in halves:
        for name in WIDER:
            catch(name)


if __name__ == "__main__":
    main(sys.argv[1:] or ["speed", "mutants"])
