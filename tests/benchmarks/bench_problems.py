"""The sixteen problems: how long a right program takes, and which wrong ones the inputs catch.

Arguments choose parts (speed, mutants) and problems. Without any, it runs them all.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from gridlib.tutor.judging.judge import judge_file
from gridlib.tutor.problem import find_problem
from tests.exercises.mutants import program_mutants
from tests.problems.running import NAMES, PLAIN, edited, fails, printed
from tests.problems.traps import SLOW

FURTHER = 400  # generated inputs that show whether a mutant that passed is wrong at all
QUICK = 0.02  # seconds that the plain program may take on an input that every mutant is given


def processor_time(source, text):
    started = time.process_time()
    printed(source, text)
    return time.process_time() - started


def speed(name):
    """The judge's whole time, and the limit beside the slowest input's need."""
    problem = find_problem(name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "main.py")
        path.write_text(PLAIN[name], "utf-8")
        started = time.perf_counter()
        verdict = judge_file(problem, path)
        whole = time.perf_counter() - started
    need = max(processor_time(PLAIN[name], text) for text in problem.built())
    print(
        f"{name:10}{verdict.status} in {whole:4.1f} s   slowest input {need:4.2f} s   "
        f"limit {problem.seconds:2g} s, {problem.seconds / need:.0f}× that"
    )
    for trap, *edits in SLOW.get(name, []):
        slow = edited(name, *edits)
        stopped = any(fails(name, slow, text, problem.seconds) for text in problem.built())
        print(f"{'':10}{trap}: {'over the limit' if stopped else 'WITHIN THE LIMIT'}")


def mutants(name):
    """Mutants that the judge's inputs catch, of those that any input shows to be wrong."""
    problem = find_problem(name)
    quick = [text for text in problem.inputs if processor_time(PLAIN[name], text) < QUICK]
    large = [text for text in problem.inputs if text not in quick]
    further = [problem.make(random.Random(f"further {seed}")) for seed in range(FURTHER)]
    caught, alike, missed = 0, 0, []
    for change, source in program_mutants(PLAIN[name]):
        if any(fails(name, source, text, 15 * QUICK) for text in quick):
            caught += 1
        elif not any(fails(name, source, text) for text in further):
            alike += 1
            if "-v" in sys.argv:
                print(f"{'':10}no different: {change}")
        elif any(fails(name, source, text, problem.seconds) for text in large):
            caught += 1
        else:
            missed.append(change)
    print(f"{name:10}caught {caught} of {caught + len(missed)}; {alike} more changed no answer")
    for change in missed:
        print(f"{'':10}missed: {change}")


def main():
    parts = [part for part in (speed, mutants) if part.__name__ in sys.argv] or [speed, mutants]
    for part in parts:
        for name in [name for name in NAMES if name in sys.argv] or NAMES:
            part(name)


if __name__ == "__main__":
    main()
