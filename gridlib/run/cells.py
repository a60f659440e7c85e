"""The notebook cells that have run. IPython keeps each as Python, for tracebacks."""

import ast
import linecache
import sys
from itertools import takewhile

_MAGIC = "get_ipython().run_cell_magic"


def cell_files() -> list[str]:
    """Their names in linecache, the newest first."""
    entries = reversed(list(linecache.cache.items()))
    return [file for file, entry in entries if len(entry) == 4 and entry[1] is None]


def blank_lines_above(file: str) -> int:
    """Those at the top of a cell, which the editor counts and IPython takes away."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    history, text = shell and shell.history_manager, "".join(linecache.getlines(file)).rstrip()
    runs = zip(history.input_hist_parsed, history.input_hist_raw) if history else ()
    typed = next((raw for parsed, raw in reversed(list(runs)) if parsed.rstrip() == text), "")
    return len(list(takewhile(str.isspace, typed.splitlines(keepends=True))))


def lines_above_program(written: str) -> int:
    """In the %%writefile cell that holds it, if one does."""
    for file in cell_files():
        first_line = linecache.getline(file, 1)
        if first_line.startswith(f"{_MAGIC}('writefile'"):
            *_, body = ast.literal_eval(first_line.removeprefix(_MAGIC))
            if body.rstrip() == written.rstrip():
                return 1 + blank_lines_above(file)
    return 0
