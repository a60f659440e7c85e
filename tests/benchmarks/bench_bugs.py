"""How often small edits find the faulty line in people's real bugs, and how long that takes.

usage: bench_bugs.py FOLDER...

Each folder is one bug: wrong.py, and lines.json, the lines of it that its author changed. With a
problem.txt, which names a problem, it goes to `judge`. Otherwise it goes to `stress`, with the
author's fixed.py and a make.py that prints an input. A program that the search would leave alone is
not run at all, and counts as a miss.
"""

import argparse
import json
import os
import statistics
import time
from collections import Counter
from pathlib import Path

from gridlib import judge, stress
from gridlib.formats.lines import read_file
from gridlib.locating.editing.allowed import objection


def processor_seconds():
    return sum(os.times()[:4])


def failing_report(folder):
    if (folder / "problem.txt").exists():
        report = judge((folder / "problem.txt").read_text().strip(), folder / "wrong.py")
    else:
        report = stress(folder / "wrong.py", folder / "fixed.py", folder / "make.py")
    return None if report.counterexample is None else report


def measure(folder):
    """What came of it, and the seconds that the search added: processor time, and by the clock."""
    programs = [path for path in folder.glob("*.py") if path.stem in ("wrong", "fixed")]
    if any(objection(read_file(path).lstrip("\ufeff")) for path in programs):
        return ["counted", "left alone"], None
    report = failing_report(folder)
    if report is None:
        return ["no failing input"], None
    processor, clock = processor_seconds(), time.perf_counter()
    results = ["counted"]
    if set(report.lines) & set(json.loads((folder / "lines.json").read_text())):
        results.append("line among three")
    else:
        results.append("quoted, none the author's" if report.lines else "no line")
    if report.fix:
        results.append("a fix" if "line among three" in results else "a fix, at another line")
    return results, (processor_seconds() - processor, time.perf_counter() - clock)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    totals, times = Counter(), []
    for folder in parser.parse_args().folders:
        results, seconds = measure(folder)
        totals.update(results)
        if seconds:
            times.append(seconds)
            results.append("{:.1f} s, {:.1f} s by the clock".format(*seconds))
        print(f"{folder.name}: {'; '.join(results)}", flush=True)
    print(dict(totals))
    for name, values in zip(("Processor time", "By the clock"), zip(*times)):
        print(f"{name}: median {statistics.median(values):.1f} s, worst {max(values):.1f} s")


if __name__ == "__main__":
    main()
