"""Find answers that are the model's, or a classmate's, but for names, comments and layout."""

import ast
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import gridlib
from gridlib.coursework.folder import Folder
from gridlib.coursework.handed_in import cells_of, function_in, parse_notebook
from gridlib.coursework.layout import is_code_answer, is_plain_code, name_of
from gridlib.coursework.marks.sheet_state import Row
from gridlib.coursework.marks.written import own_cells
from gridlib.coursework.records import Record

Syntax = tuple[str, ...]  # a function's syntax tree, in order, without its names

RUN = 12  # nodes in a row: about one short statement
SHORT = 40  # runs that two honest answers may well share, and that count for nothing
MIN_MODEL, MIN_CLASSMATE = 10, 40  # the runs beyond those that a match needs


class Likeness(NamedTuple):
    task: str
    codes: dict[str, str]  # by a student's id. The model's is under "", and comes first


def copies_among(folder: Folder, records: dict[str, Record]) -> list[Likeness]:
    source, layout = folder.read_source().cells, folder.layout
    tasks = {name_of(cell): function_in(cell) for cell in filter(is_code_answer, source)}
    notebooks = {"": [cell.source for cell in filter(is_plain_code, source)]}
    for key, record in records.items():
        own = own_cells(record.graded_cells(folder), layout)
        notebooks[key] = [cell.source for cell in filter(is_plain_code, own)]
    return find_copies(tasks, notebooks, [cell.source for cell in layout.handout.cells])


def flag_copies(copies: list[Likeness], rows: dict[str, Row]) -> None:
    tasks: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for task, codes in copies:
        first, second, *_ = codes
        for key in filter(None, codes):
            other = second if key == first else first
            tasks[key][rows[other]["student"] if other else "the model answer"].append(task)
    for key, matched in tasks.items():
        flags = [f"matches {other} in {', '.join(names)}" for other, names in matched.items()]
        rows[key]["flags"] = "; ".join(filter(None, [rows[key]["flags"], *flags]))


def find_copies(
    tasks: dict[str, str], notebooks: dict[str, list[str]], given: Sequence[str]
) -> list[Likeness]:
    """Compare each task's function in everybody's code cells, and in the model's, which is "".

    What the handout gives does not count towards a match, nor between classmates what the lessons
    do, since students may copy that.
    """
    alike: dict[tuple[str, Syntax], dict[str, str]] = defaultdict(dict)
    for author, cells in sorted(notebooks.items()):
        definitions = list(_definitions(cells))
        for task, function in tasks.items():
            for place, (node, _) in enumerate(definitions):
                if node.name == function:
                    used = _with_helpers(place, definitions)
                    with suppress(RecursionError):
                        shape = tuple(word for node, _ in used for word in _shape(node))
                        alike[task, shape].setdefault(author, "\n\n".join(code for _, code in used))
    handed_out = _runs_in(given)
    matches = []
    shared: dict[str, Counter[str]] = defaultdict(Counter)  # with each classmate, over all tasks
    for (task, shape), codes in alike.items():
        if len(codes) > 1:
            own = _runs(shape) - handed_out
            weight = len(own if "" in codes else own - _lessons()) - SHORT
            if weight >= (MIN_MODEL if "" in codes else 1):
                matches.append(Likeness(task, codes))
                for author in [] if "" in codes else codes:
                    shared[author].update(dict.fromkeys(codes.keys() - {author}, weight))
    for _, codes in matches:
        for author in [] if "" in codes else list(codes):
            if all(shared[author][other] < MIN_CLASSMATE for other in codes):
                del codes[author]
    return [match for match in matches if match.codes]


Definition = tuple[ast.FunctionDef | ast.ClassDef, str]


def _definitions(cells: Sequence[str]) -> Iterator[Definition]:
    for cell in cells:
        code = re.sub(r"(?m)^[%!].*", "", cell)  # IPython's own commands
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(code)
            lines = code.split("\n")
            for node in tree.body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    yield node, "\n".join(lines[node.lineno - 1 : node.end_lineno])


def _with_helpers(place: int, definitions: list[Definition]) -> list[Definition]:
    """A definition and those that it uses. Of two with one name, the nearer is taken."""
    nearest_last = sorted(enumerate(definitions), key=lambda pair: -abs(pair[0] - place))
    unused = {definition[0].name: definition for _, definition in nearest_last}
    used = [unused.pop(definitions[place][0].name)]
    for definition, _ in used:
        names = [node for node in ast.walk(definition) if isinstance(node, ast.Name)]
        local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        for name in names:
            if name.id in unused and name.id not in local:
                used.append(unused.pop(name.id))
    return used


def _shape(node: ast.AST) -> Iterator[str]:
    if _is_incidental(node):
        return
    if isinstance(node, ast.Constant):
        yield repr(node.value)
    elif isinstance(node, ast.AnnAssign) and node.value:
        yield from _shape(ast.Assign([node.target], node.value))
    else:
        yield node.attr if isinstance(node, ast.Attribute) else type(node).__name__
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "returns", None):
                yield from _shape(child)
        if isinstance(node, ast.If | ast.For | ast.While):
            yield "end"


def _is_incidental(node: ast.AST) -> bool:
    """Whether it is a signature, a docstring, a print, or a constant such as a task's rule."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return getattr(node.value.func, "id", "") == "print"
    if isinstance(node, ast.Expr | ast.Assign):
        return not any(isinstance(part, ast.Name) for part in ast.walk(node.value))
    return isinstance(
        node, ast.arguments | ast.expr_context | ast.Pass | ast.Import | ast.ImportFrom
    )


def _runs(shape: Syntax) -> set[Syntax]:
    return {shape[start : start + RUN] for start in range(len(shape) - RUN + 1)}


def _runs_in(cells: Sequence[str]) -> set[Syntax]:
    return {run for node, _ in _definitions(cells) for run in _runs(tuple(_shape(node)))}


@cache
def _lessons() -> set[Syntax]:
    """The runs in the lessons' cells and code blocks, and in the code that the lessons show."""
    package = Path(gridlib.__file__).parent
    patterns = ["grid.py", "*/rules.py", "exercises/*/solutions.py"]
    code = [path.read_text("utf-8") for name in patterns for path in package.glob(name)]
    for path in [*package.glob("notebooks/*.ipynb"), *package.parent.glob("notebooks/*.ipynb")]:
        for cell in cells_of(parse_notebook(path.read_bytes())):
            blocks = re.findall(r"(?s)```python\n(.*?)```", cell.source)
            code += [cell.source] if cell.kind == "code" else blocks
    return _runs_in(code)
