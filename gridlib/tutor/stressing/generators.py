"""A learner's generator of inputs, as a function or as a file, and what may be wrong with it."""

import builtins
import io
import os
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import wraps
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from gridlib.formats.lines import excerpt, read_file
from gridlib.run.answers import ANYTHING
from gridlib.run.errors import crash_lines, fault_words, headline
from gridlib.run.outcome import attempt
from gridlib.run.stack import MAX_DEPTH
from gridlib.run.values import copied, same, settled
from gridlib.shrinking.choices import RememberingRandom, TooManyChoices

Make = Callable[[random.Random], Any]
SECONDS = 3
MAX_SEED = 1_000_000
REPEATS = 8  # seeds that are tried twice


class BadGenerator(Exception):
    """Holds a headline, what happened, and perhaps the generator's line."""


def checked(make: Make, kind: type) -> Make:
    """The same generator, but it raises BadGenerator unless it gives that kind, and repeats."""

    # A copy, since a generator may use one board again.
    answer = replace(ANYTHING, settle=lambda made: copied(made) if isinstance(made, kind) else made)

    def guarded_make(rng: random.Random) -> Any:
        @wraps(make)
        def call() -> Any:
            # Through run, so that a choice's place leaves out the frames of the guard.
            return rng.run(make) if isinstance(rng, RememberingRandom) else make(rng)

        outcome = attempt(call, (), answer, SECONDS, MAX_DEPTH)
        if outcome.error == TooManyChoices.__name__:
            raise TooManyChoices
        if outcome.fault:
            lines = crash_lines(outcome)
            raise BadGenerator(f"The generator {headline(outcome)}.", fault_words(outcome), lines)
        _check_kind(outcome.value, kind)
        if kind is str and not outcome.value.endswith("\n"):  # as a judge's last line does
            return f"{outcome.value}\n"
        return outcome.value

    _check_repeats(guarded_make)
    return guarded_make


def _check_kind(value: object, kind: type) -> None:
    if kind is str and isinstance(value, str) and not value.strip():
        raise BadGenerator("The generator gives an empty input.", "A file should print one.")
    if isinstance(value, kind):
        return
    wanted = "a tuple of arguments, such as (board,) with its comma, or (board, row, col)"
    raise BadGenerator(
        "The generator returns the wrong kind of thing.",
        f"It should return {'the input as one string' if kind is str else wanted}, "
        f"but it returned {excerpt(value, 60)}.",
    )


def _check_repeats(make: Make) -> None:
    """Raise BadGenerator unless the same random choices make the same input."""
    for seed in range(REPEATS):
        if not same(settled(make(RememberingRandom(seed))), settled(make(RememberingRandom(seed)))):
            raise BadGenerator(
                "The generator does not repeat.",
                "The same random choices gave two different inputs, so a failing input could be "
                "neither found again nor made smaller. A function must draw everything from its "
                "argument, as in rng.randint(1, 5) and not random.randint(1, 5), and keep nothing "
                "between calls. A file must draw everything from the random module, or seed "
                "another generator with int(sys.argv[1]).",
            )


def from_file(path: str | os.PathLike[str]) -> Make:
    """A generator that runs a Python file, with `random` drawing from rng, and takes its output."""
    path = Path(path).expanduser()
    if path.suffix.lower() != ".py":
        raise ValueError(f"{path} cannot be the generator, which must be a .py file")
    source = read_file(path).lstrip("\ufeff")
    takes_seed = "argv" in source or "argparse" in source
    try:
        code = compile(source, str(path), "exec")
    except SyntaxError as error:
        raise ValueError(f"the generator {path}, line {error.lineno}: {error.msg}") from None

    def make(rng: random.Random) -> str:
        names = {"__name__": "__main__", "__file__": str(path), "__builtins__": _builtins(rng)}
        printed = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")
        saved = sys.argv, sys.path
        seed = rng.randint(1, MAX_SEED) if takes_seed else 1  # a needless choice slows shrinking
        sys.argv, sys.path = [str(path), str(seed)], [str(path.parent), *sys.path]
        try:
            with redirect_stdout(printed):
                exec(code, names)
        except SystemExit as ending:
            if ending.code:
                raise
        finally:
            sys.argv, sys.path = saved
        printed.seek(0)
        return printed.read()

    return make


def _builtins(rng: random.Random) -> dict[str, Any]:
    """The usual built-ins, but `import random` gives rng's methods, and seeding does nothing."""
    methods = {name: getattr(rng, name) for name in random.__all__ if hasattr(rng, name)}
    module = SimpleNamespace(**methods)
    module.seed = lambda *args, **options: None
    module.Random = module.SystemRandom = lambda *seed: module

    def import_(name: str, *args: Any, **options: Any) -> Any:
        return module if name == "random" else builtins.__import__(name, *args, **options)

    return {**vars(builtins), "__import__": import_}
