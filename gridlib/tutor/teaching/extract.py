"""The package's own source, as a learner reads it: a rule alone, or a solution that runs."""

import ast
import inspect
import re
import sys
from difflib import get_close_matches
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

from gridlib import grid
from gridlib.formats.lines import excerpt
from gridlib.registry import GAMES
from gridlib.run.cases import Function
from gridlib.view.games import GameEntry

_PLAIN_LOOPS = {  # the first group is the counter
    r"for (\w+) in count\(\d*\):": "while True:",
    r"for (\w+) in range\(1, (\w+) \+ 1\):": r"for _ in range(\2):",
    r"for (\w+), (\w+) in enumerate\((\w+), 1\):": r"for \2 in \3:",
}


class _Statement(NamedTuple):
    node: ast.stmt
    text: str
    defines: set[str]
    uses: set[str]


class _Listing:
    def __init__(self, code: str) -> None:
        self._code = code

    def __repr__(self) -> str:
        return self._code

    def _repr_markdown_(self) -> str:
        """Folded, because a rule's code is often the answer to an exercise on the same page."""
        summary = "<summary>Open this after the exercises</summary>"
        return f"<details>{summary}\n\n```python\n{self._code}\n```\n\n</details>"


def source(*names: str) -> object:
    """The code of rules named like "grid.rotate" or "shark.best_group", without type hints."""
    modules = {"grid": grid, **{name: GAMES.load(name, GameEntry).rules for name in GAMES}}
    known = {
        f"{prefix}.{name}": function
        for prefix, module in modules.items()
        for name, function in inspect.getmembers(module, inspect.isfunction)
    }
    for name in names:
        if not isinstance(name, str) or name not in known:
            close = get_close_matches(str(name), known, n=1, cutoff=0)[0]
            raise ValueError(f'there is no rule called {excerpt(name)}; did you mean "{close}"?')
    code = "\n".join(inspect.getsource(known[name]) for name in names)
    return _Listing(without_annotations(code).rstrip())


def standalone(*functions: Function, last_line: str = "") -> str:
    """Python to paste or to run: the functions, all that they use, and then `last_line`.

    Names imported from the package's own modules are replaced by their definitions. There are no
    type annotations, which a beginner has not met.
    """
    needed = [
        statement
        for function in functions
        for statement in _needed(function.__module__, {function.__name__})
    ]
    nodes = {statement.text: statement.node for statement in needed}  # in order, each once
    imports = [text for text in nodes if isinstance(nodes[text], ast.Import | ast.ImportFrom)]
    definitions = [
        text for text in nodes if isinstance(nodes[text], ast.FunctionDef | ast.ClassDef)
    ]
    constants = [text for text in nodes if text not in imports + definitions]
    if "sys." in last_line:
        imports.append("import sys")
    head = "\n\n".join(filter(None, ["\n".join(sorted(set(imports))), "\n".join(constants)]))
    return "\n\n\n".join(filter(None, [head, *definitions, last_line])) + "\n"


def _needed(module: str, names: set[str]) -> list[_Statement]:
    """The statements that give a module these names, and those that they need, in source order."""
    statements = _statements(module)
    while True:
        chosen = [statement for statement in statements if statement.defines & names]
        used = {name for statement in chosen for name in statement.uses}
        if used <= names:
            break
        names = names | used
    needed = []
    for statement in chosen:
        node = statement.node
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("gridlib."):
            needed += _needed(str(node.module), statement.defines & names)
        else:
            needed.append(statement)
    return needed


@cache
def _statements(module: str) -> list[_Statement]:
    source = without_annotations(_without_steps(inspect.getsource(sys.modules[module])))
    lines = source.replace("  # fmt: skip", "").splitlines()
    return [_statement(node, lines) for node in ast.parse(source).body]


def _without_steps(source: str) -> str:
    """Each function that returns Steps as a plain solution: no yield, and no counter for one."""
    lines = dict(enumerate(source.splitlines(keepends=True), 1))
    for function in ast.parse(source).body:
        if getattr(getattr(function, "returns", None), "id", "") != "Steps":
            continue
        for node in ast.walk(function):
            if isinstance(node, ast.Yield | ast.YieldFrom):
                lines |= dict.fromkeys(_line_numbers(node), "")
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        read = {name.id for name in names if isinstance(name.ctx, ast.Load) and lines[name.lineno]}
        for number, (counting, plain) in product(_line_numbers(function), _PLAIN_LOOPS.items()):
            found = re.search(counting, lines[number])
            if found and found[1] not in read:
                lines[number] = re.sub(counting, plain, lines[number])
    return "".join(lines.values())


def _line_numbers(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _statement(node: ast.stmt, lines: list[str]) -> _Statement:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    text = "\n".join(lines[first - 1 : node.end_lineno])
    if isinstance(node, ast.Import | ast.ImportFrom):
        imported = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        return _Statement(node, text, imported, set())
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    stored |= {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
    uses = {name.id for name in names} - stored
    if isinstance(node, ast.FunctionDef):  # in `ray=ray`, the default is not the parameter
        uses |= {default.id for default in node.args.defaults if isinstance(default, ast.Name)}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return _Statement(node, text, {node.name}, uses)
    return _Statement(node, text, stored, uses)


def without_annotations(source: str) -> str:
    """The source with its type annotations cut out of the text, so that comments stay."""
    data = source.encode()  # the tree counts columns in bytes
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    edits = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = f"def {node.name}({ast.unparse(node.args)}):"
            last = node.returns or node
            after = starts[(last.end_lineno or 1) - 1] + (last.end_col_offset or 0)
            if node.returns:
                start = starts[node.lineno - 1] + node.col_offset
                edits.append((start, data.index(b":", after) + 1, header.encode()))
        elif isinstance(node, ast.AnnAssign) and node.value:
            line = starts[node.lineno - 1]
            start, end = node.target.end_col_offset or 0, node.annotation.end_col_offset or 0
            edits.append((line + start, starts[(node.annotation.end_lineno or 1) - 1] + end, b""))
    for start, end, text in sorted(edits, reverse=True):
        data = data[:start] + text + data[end:]
    return data.decode()
