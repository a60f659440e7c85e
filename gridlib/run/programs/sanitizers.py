"""Find undefined behaviour in a C or C++ program, with the compiler's warnings and sanitizers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridlib.run.programs import compilers
from gridlib.run.programs.output import abridged
from gridlib.run.programs.process import Run
from gridlib.run.programs.program import Program

SECONDS = 1  # for each run: the first fault nearly always comes at once
MAX_WARNINGS = 3
# Only those that mean undefined behaviour. A compiler passes over any that it does not know.
_WARNINGS = ("return-type", "uninitialized", "array-bounds", "sequence-point")
_SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
_ADDRESS_FAULTS = {
    r"(global|stack)-buffer-": "an index is outside its array",
    "heap-buffer-overflow": "an index is outside its array or vector",
    "heap-use-after-free": "memory is used after it was freed, as by a reference to a popped item",
    "stack-overflow": "the recursion goes too deep",
    "SEGV": "it uses memory that is not the program's",
}


class Undefined(NamedTuple):
    findings: tuple[str, ...] = ()  # what goes wrong on which line
    spoils_run: bool = False  # whether the failing run itself may be affected


def undefined_behaviour(program: Program, failing: str, others: Sequence[str] = ()) -> Undefined:
    """The first fault on the failing input, or else on the others; then the compiler's warnings."""
    if program.language not in ("C", "C++"):
        return Undefined()
    command = [word for word in program.built_by[:-2] if word != "-w"]  # without its output file
    warnings = _warnings(program, command)
    executable = program.folder / "checked.exe"
    if program.run_tool([*command, "-w", "-O0", "-g", *_SANITIZE, "-o", executable.name]).status:
        return Undefined(warnings, bool(warnings))  # this compiler has no sanitizers
    for text in dict.fromkeys([failing, *others]):
        run = program.run(text, SECONDS, command=compilers.native_command(executable))
        if fault := _fault(run):
            line, words = fault
            if text == failing:
                finding = _at_line(program, line, f"on this input, {words}")
            else:
                finding = _at_line(program, line, f"on another input, {words}")
                one_line = abridged(" / ".join(text.splitlines()), width=300)
                finding += f"\nThat input, with / for each line break: {one_line}"
            return Undefined((finding, *warnings), text == failing or bool(warnings))
    return Undefined(warnings, bool(warnings))


def _warnings(program: Program, command: list[str]) -> tuple[str, ...]:
    flags = [f"-W{name}" for name in _WARNINGS]
    said = program.run_tool([*command, *flags, "-S", "-o", "checked.s"]).stderr
    kinds = "|".join(_WARNINGS)
    found = re.findall(
        rf"^main\.c\w*:(\d+):\d+: warning: (.*) \[-W(?:\w+-)?(?:{kinds})=?\]",
        said.decode("utf-8", "replace"),
        re.MULTILINE,
    )
    by_line = list(dict(found).items())[:MAX_WARNINGS]
    return tuple(
        _at_line(program, int(line), f"the compiler warns: {words}") for line, words in by_line
    )


def _fault(run: Run) -> tuple[int, str] | None:
    """The line and the words of a sanitizer's report. The line is 0 if it names none."""
    said = run.stderr.decode("utf-8", "replace")
    if found := re.search(r"main\.c\w*:(\d+):\d+: runtime error: (.*)", said):
        return int(found[1]), re.sub(r" 0x[0-9a-f]+", "", found[2])
    found = re.search(r"ERROR: AddressSanitizer: ([\w-]+)", said)
    if not found:
        return None
    if found[1] != "ABRT":
        known = (words for name, words in _ADDRESS_FAULTS.items() if re.search(name, found[1]))
        words = next(known, f"it misuses memory ({found[1]})")
    elif re.search(r"include/c\+\+.*Assertion", said):
        words = "an index is outside its container, or an item is taken from an empty one"
    else:  # the program's own assert or exception, which is well defined
        return None
    frame = re.search(r"#\d+ .*\bmain\.c\w*:(\d+)", said[found.end() :])
    return int(frame[1]) if frame else 0, words


def _at_line(program: Program, line: int, words: str) -> str:
    lines = program.written.split("\n")
    if not 1 <= line <= len(lines):
        return abridged(f"{program.name}: {words}.")
    return abridged(f"{program.name}, line {line}: {words}.\n    {lines[line - 1].strip()}")
