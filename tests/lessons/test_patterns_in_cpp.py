"""Each call that a Python pattern's asserts make is made again in C++, and must do the same.

A new function needs a wrong version in SLIPS, and a new struct a line in calling.hpp.
"""

import ast
import builtins
import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from gridlib.run.programs.compilers import SUPPORT
from tests.lessons.course import ROOT, read

CELLS = read(ROOT / "notebooks" / "patterns.ipynb").cells
FOLDED = re.compile(r"(?s)<details><summary>In C\+\+</summary>.*```c\+\+\n(.*)```\n\n</details>")
FUNCTION = re.compile(r"(?ms)^\w[^\n(=]* (\w+)\([^\n]*\{\n.*?^\}\n")
CPP = "\n".join(found[1] for cell in CELLS if (found := FOLDED.fullmatch(cell.source)))
FUNCTIONS = {found[1]: found[0] for found in FUNCTION.finditer(CPP)}

# A wrong version of each function is compiled too, to show that its cases can fail it.
SLIPS = {
    "blank_board": ("(height, vector<int>(width", "(width, vector<int>(height"),
    "read_board": ("int& value", "int value"),
    "copy_board": ("copy = board", "copy = {board[0]}"),
    "print_board": (" << ' '", ""),
    "inside": ("0 <= col && ", ""),
    "neighbours": ("d < 4", "d < 3"),
    "search": ("allowed.count(board[r][c]) && ", ""),
    "groups": ("board[r][c] == board[row][col] && ", ""),
    "best_fish": ("-fish.col", "fish.col"),
    "fall": ("vector<int>& column", "vector<int> column"),
    "clockwise": ("height - 1 - r", "r"),
    "counter_clockwise": ("width - 1 - c", "c"),
    "ray": ("{row, col}", "{col, row}"),
    "crawl": ("DC[heading] + size", "DC[heading]"),
    "share": ("-= old[row][col]", "-= fresh[row][col]"),
    "by_cell": (".push_back(thing)", " = {thing}"),
    "turn_ring": ("i + places", "i + places + 1"),
    "path_out": ("(key || maze[r][c] != 'D') && ", ""),
    "most_gold": ("mine[row][col] = gold;", ""),
    "combinations": ("choose(i + 1)", "choose(i)"),
    "product": ("int item : items", "int item : {0, 1}"),
    "fits": ("board[r][c] != '.'", "board[row][col] != '.'"),
    "push": ("fresh[row][col] = '.'", "fresh[row][col] = name"),
    "preferred_step": ("if (dist[row][col] == 0) return {row, col};", ""),
    "move_actors": ("Actor& actor", "Actor actor"),
    "carried": ("0 <= r && ", ""),
    "turn_square": ("fresh[r][c] = old[row][col]", "fresh[row][col] = old[r][c]"),
    "best_square": ("{-score, left, top}", "{score, left, top}"),
}
compiles = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")


class Case(NamedTuple):
    before: list  # the arguments
    typed: list  # the lines that input() gave
    printed: str
    result: object
    after: list
    may_be_void: bool  # it returns nothing, or hands back an argument that C++ changes in place


def recording(function, cases):
    def recorded(*arguments, **named):
        given = [*arguments, *named.values()]
        before, typed, real_input = deepcopy(given), [], builtins.input

        def noted_input():
            typed.append(real_input())
            return typed[-1]

        with patch("builtins.input", noted_input), redirect_stdout(StringIO()) as screen:
            result = function(*arguments, **named)
        print(screen.getvalue(), end="")
        result = list(result) if isinstance(result, Iterator) else result
        void = any(result is value for value in [None, *given])
        cases.append(Case(before, typed, screen.getvalue(), *deepcopy((result, given)), void))
        return result

    return recorded


@pytest.fixture(scope="module")
def cases():
    """For each function that C++ has, every call of it when the page's Python is run."""
    names, cases = {}, {}
    for cell in CELLS:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            exec(ast.unparse(statement), names)
            for name in (FUNCTIONS.keys() & names.keys()) - cases.keys():
                names[name] = recording(names[name], cases.setdefault(name, []))
    return cases


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """The page's C++ as it stands, and the wrong versions. Its argument says which to call."""
    wrong = []
    for name, (old, new) in SLIPS.items():
        assert old in FUNCTIONS[name], name
        wrong.append(FUNCTIONS[name].replace(old, new).replace(f" {name}(", f" wrong_{name}("))
    names = [*FUNCTIONS, *(f"wrong_{name}" for name in SLIPS)]
    choices = [f'if (argv[1] == string("{name}")) call(::{name});' for name in names]
    main = ['#include "calling.hpp"', "int main(int, char** argv) {", *choices, "}"]
    executable = tmp_path_factory.mktemp("patterns") / "patterns.exe"
    strict = ["-std=c++17", "-Wall", "-Werror", "-D_GLIBCXX_ASSERTIONS"]  # the last checks indexes
    folders = ["-I", SUPPORT, "-I", Path(__file__).parent]
    source = "\n".join([CPP, '#pragma GCC diagnostic ignored "-Wunused"', *wrong, *main])
    command = ["g++", *strict, *folders, "-o", executable, "-x", "c++", "-"]
    subprocess.run(command, input=source, text=True, check=True)
    return executable


def items_of(value):
    """A dictionary with words for keys is a struct in C++, and any other is a map."""
    if not isinstance(value, dict):
        return list(value)
    is_struct = all(isinstance(key, str) for key in value)
    return list(value.values()) if is_struct else sorted(value.items())


def as_number(value):
    """None for anything that holds several values."""
    if isinstance(value, str) and len(value) == 1:
        return ord(value)
    return int(value) if isinstance(value, int) else None


def as_input(value):
    number = as_number(value)
    return f"[ {' '.join(map(as_input, items_of(value)))} ]" if number is None else str(number)


def alike(python, cpp):
    if isinstance(cpp, int):
        return as_number(python) == cpp
    items = items_of(python)
    return len(items) == len(cpp) and all(map(alike, items, cpp))


def with_distances_on_a_board(name, case):
    """Python keeps them in a dictionary, and C++ on a board, with -1 for a cell not reached."""

    def board(distance, height, width):
        return [[distance.get((r, c), -1) for c in range(width)] for r in range(height)]

    if name == "search":
        searched = case.before[0]
        return case._replace(result=board(case.result, len(searched), len(searched[0])))
    if name == "preferred_step":
        distance, *cell = case.before
        rows, cols = zip(*distance)
        arguments = [board(distance, max(rows) + 1, max(cols) + 1), *cell]
        return case._replace(before=arguments, after=arguments)
    return case


def agrees(program, name, case):
    text = "\n".join([*map(as_input, case.before), *case.typed])
    run = subprocess.run(
        [program, name], input=text, text=True, capture_output=True, check=True, timeout=60
    )
    *printed, last = run.stdout.splitlines()
    result, after = json.loads(last)
    returns_the_same = case.may_be_void if result is None else alike(case.result, result)
    prints_the_same = [line.rstrip() for line in printed] == case.printed.splitlines()
    return returns_the_same and prints_the_same and alike(case.after, after)


def test_every_pattern_is_followed_by_the_same_functions_in_cpp():
    for cell, following in zip(CELLS, CELLS[1:]):
        if cell.cell_type == "code":
            folded = FOLDED.fullmatch(following.source)
            python = set(re.findall(r"(?m)^def (\w+)", cell.source))
            assert folded and python <= set(FUNCTION.findall(folded[1])), python
    assert SLIPS.keys() == FUNCTIONS.keys()


@compiles
@pytest.mark.sweep
@pytest.mark.parametrize("name", FUNCTIONS)
def test_it_does_what_the_python_does_and_a_wrong_version_does_not(name, cases, program):
    distinct = {repr(case): with_distances_on_a_board(name, case) for case in cases[name]}.values()
    assert [case for case in distinct if not agrees(program, name, case)] == []
    assert not all(agrees(program, f"wrong_{name}", case) for case in distinct)
