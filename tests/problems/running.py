"""The plain programs, their edits, and a way to run one without starting a process."""

import io
from functools import cache, partial
from pathlib import Path

from gridlib.run.answers import Answer
from gridlib.run.outcome import attempt
from gridlib.run.programs.output import trimmed
from gridlib.tutor.problem import find_problem

PLAIN = {path.stem: path.read_text("utf-8") for path in Path(__file__).parent.glob("plain/*.py")}
NAMES = sorted(PLAIN)


def edited(name, *edits):
    source = PLAIN[name]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    compile(source, name, "exec")  # so that no edit is "caught" for being mistyped
    return source


@cache
def _compiled(source):
    return compile(source, "main.py", "exec")


def printed(source, text):
    lines, out = iter(text.splitlines()), io.StringIO()
    exec(_compiled(source), {"input": lines.__next__, "print": partial(print, file=out)})
    return trimmed(out.getvalue())


@cache
def expected(name, text):
    return trimmed(find_problem(name).answer(text))


def fails(name, source, text, seconds=5):
    """Whether the program is wrong, crashes or runs too long on this input."""
    outcome = attempt(partial(printed, source), (text,), Answer("its output", str), seconds)
    return outcome.value != expected(name, text)


def small_inputs(name):
    return [text for text in find_problem(name).inputs[:60] if len(text) < 400]
