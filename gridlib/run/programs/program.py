"""Build a Python, C, C++ or Java file in a scratch folder, and run it there on one input."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from gridlib.formats.lines import read_file
from gridlib.run.cells import lines_above_program
from gridlib.run.programs import compilers, preparing, process
from gridlib.run.programs.compilers import COPIES, SUPPORT
from gridlib.run.programs.opened import with_local_files
from gridlib.run.programs.output import abridged
from gridlib.run.programs.process import MB, Limits, Run

MAX_SOURCE = 1_000_000
COMPILING = Limits(seconds=60, memory=2048 * MB, address_space=None)
# Saved beside a Python program, where it is found before the real package.
_NO_GRIDLIB = "raise ModuleNotFoundError(\"No module named 'gridlib'\", name='gridlib')\n"
_GIVEN = ".input"  # what a Python program gets for a file that it reads
_PYTHON_OPENS = re.compile(r"\bopen\b|read_text|read_bytes|fileinput")


class CompileError(Exception):
    """Holds the compiler's own words."""


class Program:
    def __init__(self, name: str, written: str, folder: Path, heading: int = 0) -> None:
        self.name = name  # the file's, as its writer knows it
        self.written = written  # the source as its writer has it, with plain newlines
        self.folder = folder
        self.heading = heading  # blank lines in front, which stand for the top of its cell
        self.language = compilers.LANGUAGES[Path(name).suffix.lower()]
        self.max_output = MB
        self.built_by: list[str] = []  # the command that compiled it
        # The source as it is compiled, and the names under which each run is given its input.
        self.source, self.warnings = preparing.plain_spaces(written, self.language)
        if self.language == "Python":
            self.source = preparing.plain_python(self.source)
            self.input_files = [_GIVEN] if _PYTHON_OPENS.search(self.source) else []
        else:
            self.source, self.input_files = with_local_files(self.source)
        if self.language == "Java":
            source, warnings = preparing.plain_java(self.source)
            self.source = re.sub(r"(?<![\w.\"])System(?=\s*\.\s*exit\s*\()", "Judge_", source)
            self.warnings += warnings

    @classmethod
    def load(cls, path: str | os.PathLike[str], folder: Path) -> "Program":
        path = Path(path).expanduser()
        written = read_file(path).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        if path.suffix.lower() not in compilers.LANGUAGES:
            raise ValueError(
                f"{path} is not a program: its name must end in .py, .c, .cpp or .java"
            )
        if len(written) > MAX_SOURCE:
            raise ValueError(f"{path} is over 1 MB, which is far larger than any solution")
        heading = lines_above_program(written)
        return cls(path.name, "\n" * heading + written, folder, heading)

    def build(self) -> None:
        """Compile it. A CompileError is the program's fault, and a ValueError is the machine's."""
        copy = self.folder / COPIES[self.language]
        copy.write_text(self.source, "utf-8")
        commands = compilers.compile_commands(self.language)
        failures = []
        for command in commands:
            run = self.run_tool(command)
            if run.status == 0:
                self.built_by = command
                return
            if run.exceeded:
                raise CompileError(f"The compiler went over its limit of {run.exceeded}.")
            failures.append(self.own_words(run.stdout + run.stderr))
        # macOS has a g++ and a javac that only say how to install the real ones.
        if self.language in compilers.EMPTY_PROGRAMS:
            copy.write_text(compilers.EMPTY_PROGRAMS[self.language], "utf-8")
            if self.run_tool(commands[0]).status != 0:
                said = " ".join(abridged(failures[0], lines=2).split())
                cause = f"{commands[0][0]} cannot compile even an empty program ({said})"
                raise compilers.missing_tools(self.language, cause)
        raise CompileError(failures[0])

    def run_tool(self, command: Sequence[str]) -> Run:
        """Run a compiler in the program's folder."""
        return process.run(command, self.folder, COMPILING, env=compilers.environment(self.folder))

    def run(
        self,
        text: str,
        seconds: float,
        stop: Event | None = None,
        with_file: bool = True,
        command: Sequence[str] | None = None,
    ) -> Run:
        """Run it on one input, in a folder of its own. `command` replaces the usual one."""
        with TemporaryDirectory(prefix="run", dir=self.folder, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            self.furnish(folder, text, with_file)
            limits = self.limits(seconds)
            if command and self.language != "Python":  # a sanitizer reserves terabytes
                limits = replace(limits, address_space=None)
            env = self.environment(folder, with_file)
            run = process.run(command or self._command(), folder, limits, text.encode(), env, stop)
            return run if command else self.with_output_file(run, folder)

    def limits(self, seconds: float) -> Limits:
        limits = Limits(seconds, output=self.max_output)
        return replace(limits, address_space=None) if self.language == "Java" else limits

    def environment(self, folder: Path, with_file: bool = True) -> dict[str, str]:
        env = compilers.environment(folder)
        if self.language == "Python" and self.input_files:
            env["PYTHONPATH"] = str(SUPPORT)  # for its sitecustomize.py
            env["GRIDLIB_INPUT"] = str(folder / _GIVEN) if with_file else ""
        return env

    def furnish(self, folder: Path, text: str, with_file: bool = True) -> None:
        """Put into a run's folder what the program expects to find there."""
        for name in self.input_files if with_file else ():
            with suppress(OSError):  # no file can have that name, so the program finds none
                (folder / name).write_bytes(text.encode())
        if self.language == "Python":  # so that the input is beside __file__ too
            shutil.copy(self.folder / "main.py", folder)
            (folder / "gridlib.py").write_text(_NO_GRIDLIB, "utf-8")

    def with_output_file(self, run: Run, folder: Path) -> Run:
        """If it printed nothing: the run with the files that it wrote, and a lone one as output."""
        if run.stdout.strip():
            return run
        furnished = {*self.input_files, "main.py", "gridlib.py"}
        files = []
        for path in sorted(folder.iterdir()):
            if path.name not in furnished and path.is_file() and path.stat().st_size:
                with path.open("rb") as file:
                    files.append((path.name, file.read(self.max_output)))
        if len(files) == 1:
            [(name, data)] = files
            return replace(run, stdout=data, output_file=name)
        return replace(run, files=tuple(files))

    def own_words(self, message: bytes) -> str:
        """A compiler's or a crash's message, with the writer's file name in place of the copy's."""
        text = message.decode("utf-8", "replace")
        text = re.sub(rf"{re.escape(str(self.folder))}[/\\](run\w+[/\\])?", "", text)
        text = re.sub(r'  File "gridlib\.py".*\n(    .*\n)*', "", text)
        text = re.sub(r'  File ".*[/\\](threading|sitecustomize)\.py".*\n(    .*\n)*', "", text)
        return text.replace(COPIES[self.language], self.name).replace("Judge_", "System")

    def _command(self) -> list[str]:
        if self.language == "Python":
            return [sys.executable, "main.py"]
        if self.language == "Java":
            return compilers.java_command(self.folder, "Main")
        return compilers.native_command(self.folder / "main.exe")
