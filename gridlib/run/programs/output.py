"""What a run comes to: its output as a judge compares it, and its faults in words."""

import re
import signal
from contextlib import suppress
from itertools import zip_longest

from gridlib.formats.lines import excerpt
from gridlib.run.errors import crash_meaning
from gridlib.run.programs.process import MAX_FILE, MB, Limits, Run

ACCEPTED, NOT_STARTED, COMPILE_ERROR = "accepted", "not started", "compile error"
WRONG_ANSWER, TIME_LIMIT, RUNTIME_ERROR = "wrong answer", "time limit", "runtime error"
_CRASH_REPORT = re.compile(r"Traceback \(most recent|Exception in thread|terminate called")


def trimmed(output: str | bytes) -> str:
    """A judge overlooks spaces at the end of a line, and blank lines at the end."""
    text = output.decode("utf-8", "replace") if isinstance(output, bytes) else output
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


def status(run: Run, expected: str) -> str:
    if run.exceeded:
        return {"time": TIME_LIMIT, "memory": RUNTIME_ERROR, "output": WRONG_ANSWER}[run.exceeded]
    if run.status != 0:
        return RUNTIME_ERROR
    if trimmed(run.stdout) == trimmed(expected):
        return ACCEPTED
    return RUNTIME_ERROR if crashed(run) else WRONG_ANSWER


def crashed(run: Run) -> bool:
    """Whether the program crashed, or one of its threads did, which leaves the status at 0."""
    return run.status != 0 or b"Exception in thread" in run.stderr


def exception(run: Run) -> str:
    """The name of the Python exception that ended a run, if one did."""
    names = re.findall(rb"^(\w+Error)\b", run.stderr, re.MULTILINE) if crashed(run) else []
    return names[-1].decode() if names else ""


def explanation(run: Run) -> str:
    """What the exception that ended a run usually means."""
    if run.exceeded or not crashed(run):
        return ""
    if b"(Pdb)" in run.stdout:  # how the debugger then ends differs between Pythons
        return "A breakpoint() has been left in. A judge cannot answer it, so remove it."
    return crash_meaning(split_stderr(run, trimmed(run.stderr))[1])


def split_stderr(run: Run, stderr: str) -> tuple[str, str]:
    """What the program itself printed to standard error, and the report of its crash."""
    reports = list(_CRASH_REPORT.finditer(stderr)) if crashed(run) else []
    start = reports[0].start() if reports else len(stderr)
    return stderr[:start], stderr[start:]


def cause(run: Run, limits: Limits, stderr: str) -> str:
    """Why a run did not end well."""
    if run.exceeded == "time":
        unit = "second" if limits.seconds == 1 else "seconds"
        return f"It was still going after {limits.seconds:g} {unit}, and was stopped."
    if run.exceeded == "memory":
        return f"It used more than {limits.memory // MB} MB of memory, and was stopped."
    if run.exceeded == "output":
        if len(run.stdout) < limits.output:
            return f"It printed {MAX_FILE // MB} MB to standard error, and was stopped."
        return f"It printed over {limits.output / MB:.3g} MB, the output limit, and was stopped."
    if not crashed(run):
        return ""
    if report := split_stderr(run, stderr)[1]:
        return abridged(report)
    with suppress(ValueError):
        name = signal.Signals(-run.status).name
        usual = {
            "SIGSEGV": ": often an index out of range, or endless recursion",
            "SIGFPE": ": usually a division by zero",
        }
        return f"It was ended by the signal {name}{usual.get(name, '')}."
    return f"It ended with exit status {run.status}; a judge wants 0."


def abridged(text: str, lines: int = 16, width: int = 200) -> str:
    """Someone's output, short enough to read and unable to steer a terminal."""
    rows = text.rstrip().split("\n")
    if len(rows) > lines:
        rows = [*rows[: lines // 2], "...", *rows[-lines // 2 :]]
    return printable("\n".join(row[:width] + "..." if row[width:] else row for row in rows))


def printable(text: str) -> str:
    """All of someone's output, with a question mark for whatever could steer a terminal."""
    rows = [row.rstrip().expandtabs(4) for row in text.rstrip().split("\n")]
    return "\n".join("".join(c if c.isprintable() else "?" for c in row) for row in rows)


def first_difference(expected: str, actual: str) -> str:
    """A sentence that says where two outputs part, or nothing if they do not."""
    lines = zip_longest(expected.split("\n"), actual.split("\n"))
    for number, (right, mine) in enumerate(lines, 1):
        if right == mine:
            continue
        if right is None or mine is None:
            ending = "goes on" if right is None else "stops"
            return f"The output is right up to line {number - 1:,}, but then it {ending}."
        place = ""
        if len(right) > 20:
            place, right, mine = _within_line(right, mine)
        wanted, got = (excerpt(part) if part else "nothing" for part in (right, mine))
        return f"The first difference is on line {number:,}{place}: expected {wanted}, got {got}."
    return ""


def _within_line(right: str, mine: str) -> tuple[str, str, str]:
    """The place of the first word or character that differs, and what each line has there."""
    if " " in right:
        unit, pairs = "word", zip_longest(right.split(" "), mine.split(" "))
    else:
        unit, pairs = "character", zip_longest(right, mine)
    count, (wanted, got) = next((n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    return f", {unit} {count:,}", wanted, got
