"""How often the judge finds the first wrong step, and how long that takes.

usage: bench_locate.py [--each N] [--verbose] [FOLDER]

Each right program is changed in one line at a time. A program's file name begins with its problem,
and a comment such as `# step: fall, second fall` says which steps the lines below it can break.
"""

import argparse
import ast
import io
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from gridlib.run.guard import Endless, guarded
from gridlib.shrinking.shrink import Budget, shrink
from gridlib.tutor.problem import find_problem
from tests.exercises.mutants import _each_change
from tests.locating.styles import STYLES
from tests.locating.words import followed


def labelled_mutants(source):
    """Each one-line change: its source, the line, and the steps that the line can break."""
    labels, label = {}, None
    for number, line in enumerate(source.split("\n"), 1):
        label = found[1].split(", ") if (found := re.search(r"# step: (.*)", line)) else label
        labels[number] = label
    tree = ast.parse(source)
    plain = ast.unparse(tree)
    statements = [
        [node for node in ast.walk(root) if isinstance(node, ast.stmt)]
        for root in (tree, ast.parse(plain))
    ]
    steps = {new.lineno: labels[old.lineno] for old, new in zip(*statements)}
    for _ in _each_change(tree):
        changed = ast.unparse(ast.fix_missing_locations(tree))
        pairs = list(zip(plain.split("\n"), changed.split("\n")))
        lines = [number for number, (old, new) in enumerate(pairs, 1) if old != new]
        is_one_line = len(lines) == 1 and changed.count("\n") == plain.count("\n")
        if is_one_line and steps.get(lines[0]):
            yield changed, lines[0], steps[lines[0]]


def printed(code, text):
    """What the program prints, run in this process for speed. None if it does not end well."""
    names = {"__name__": "__main__", "open": lambda *_: io.StringIO(text)}
    stdin, sys.stdin = sys.stdin, io.StringIO(text)
    try:
        with redirect_stdout(io.StringIO()) as out:
            guarded(lambda: exec(code, names), 0.05)
        return out.getvalue().split()
    except (Exception, Endless):
        return None
    finally:
        sys.stdin = stdin


@cache
def expected(problem, text):
    return problem.answer(text).split()


def failing_input(problem, source):
    """The judge's shrunk input, if the program first fails with a wrong answer."""
    try:
        code = compile(source, "main.py", "exec")
    except SyntaxError:  # a break has lost its loop
        return None

    def fails(text):
        return printed(code, text) not in (None, expected(problem, text))

    for text in (text for text in problem.inputs if len(text) < 200):
        if (out := printed(code, text)) != expected(problem, text):
            return (
                out is not None and shrink(text, problem.smaller_than, fails, Budget(runs=400))[0]
            )
    return None


def timed(problem, source, text):
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        return followed(problem, source, text, folder), time.perf_counter() - began


def measure(name, source, count, verbose, totals, seconds):
    problem = find_problem(name.partition("_")[0])
    if failing_input(problem, source) is not None:
        return print(f"{name}: left out, because it is wrong to begin with")
    mutants = list(labelled_mutants(source))
    random.Random(0).shuffle(mutants)
    tally = Counter()
    for changed, line, steps in mutants:
        if tally["tried"] == count:
            break
        if not (text := failing_input(problem, changed)):
            continue
        found, taken = timed(problem, changed, text)
        kind = "right" if found.step in steps else "unknown" if found.step is None else "wrong"
        tally.update(["tried", kind])
        seconds.append(taken)
        if verbose and kind != "right":
            shown = changed.split("\n")[line - 1].strip()
            print(f"  {name} {kind} {found.step} for {steps}, line {line}: {shown[:90]}")
    print(f"{name}: {dict(tally)}", flush=True)
    totals.update(tally + Counter(programs=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="other right programs, with comments")
    parser.add_argument("--each", type=int, default=25, help="wrong versions of each program")
    parser.add_argument("--only", default="", help="a part of the programs' names")
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()
    programs = STYLES
    if args.folder:
        programs = {path.stem: path.read_text("utf-8") for path in sorted(args.folder.glob("*.py"))}
    totals, seconds = Counter(), []
    for name, source in programs.items():
        if args.only in name:
            measure(name, source, args.each, args.verbose, totals, seconds)
    rates = {
        kind: f"{totals[kind] / totals['tried']:.1%}" for kind in ("right", "wrong", "unknown")
    }
    print(
        f"{totals['tried']} wrong versions of {totals['programs']} programs. "
        f"The step: {rates['right']} right, "
        f"{rates['wrong']} wrong, {rates['unknown']} not named. "
        f"Following takes a median {statistics.median(seconds):.2f} s."
    )


if __name__ == "__main__":
    main()
