"""The gridlib command. A subcommand adds its arguments to a parser, runs, and returns a status."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

# Imported only when chosen, so that `solve` waits for neither Jupyter nor nbgrader.
COMMANDS = {
    "lab": ("lab:lab", "copy the lessons into a folder and open them in JupyterLab"),
    "doctor": ("doctor:doctor", "try what the lessons need, and say what to mend"),
    "solve": ("solve:solve", "print the answer that the judge expects for an input"),
    "judge": ("programs:judge", "judge a Python, C, C++ or Java program, and say why it fails"),
    "stress": ("programs:stress", "find a small input on which two programs differ"),
    "trace": ("programs:trace", "replay a program's lines or its printed boards, in an HTML page"),
    "site": ("site.command:site", "run the course, and write it as static pages"),
    "assign": ("teaching:assign", "write an assignment and its handout, again after each edit"),
    "grade": ("teaching:grade", "grade a class's submissions, confined where the system allows"),
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="gridlib", description="A course on grid simulation.")
    commands = parser.add_subparsers(dest="name", required=True, metavar="COMMAND")
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary, description=summary)
    if not argv:
        parser.print_help(sys.stderr)
        return 2
    name = parser.parse_args(argv[:1]).name
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack × or Korean
    # A closed terminal or a `kill` must stop someone's code too, as Ctrl-C does.
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        command = resolve_name(f"gridlib.cli.{COMMANDS[name][0]}")
        return int(command(commands.choices[name], argv[1:]))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, OSError) as error:
        print(f"gridlib: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("gridlib: interrupted", file=sys.stderr)
        return 130
