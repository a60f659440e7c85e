"""Someone's code as one text that runs alone, and where each of its lines came from."""

import ast
import builtins
import dis
import inspect
import linecache
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from types import CodeType, FunctionType, GenericAlias, ModuleType, UnionType
from typing import Any, NamedTuple

from gridlib.locating.editing.allowed import MODULES, objection
from gridlib.run.cases import Function
from gridlib.run.cells import blank_lines_above, cell_files
from gridlib.run.outcome import is_learners
from gridlib.run.programs.program import Program


class LeftAlone(Exception):
    """Holds the reason, as in "line 3 imports socket"."""


class Origin(NamedTuple):
    file: str  # or cell
    number: int
    owner: str = ""  # the function or variable that the line is part of


@dataclass
class Gathered:
    lines: list[str] = field(default_factory=list)
    origins: list[Origin | None] = field(default_factory=list)  # None for a line that we wrote
    function: str = ""  # the one to call, unless it is a program
    home: str = ""  # the file of that function
    whole: list[str] | None = None  # that file's lines, if an edit can be put back into them

    @property
    def text(self) -> str:
        return "".join(self.lines)

    def add(self, text: str) -> None:
        lines = _split(text)
        self.lines += lines
        self.origins += [None] * len(lines)

    def vet(self) -> None:
        """Raise LeftAlone unless it can do nothing but compute, read its input and print."""
        if found := objection(self.text):
            line, reason = found
            origin = self.origins[line - 1] if line else None
            raise LeftAlone(f"{self.place(origin) if origin else 'it'} {reason}")

    def place(self, origin: Origin) -> str:
        elsewhere = f" (in {origin.owner})" if origin.file != self.home else ""
        return f"line {origin.number}{elsewhere}"

    def line_above(self, line: int) -> int | None:
        """The nearest with any code, if it is their own and from the same function or variable."""
        filled = (n for n in range(line - 1, 0, -1) if self.lines[n - 1].partition("#")[0].strip())
        above = next(filled, None)
        one, other = (self.origins[n - 1] if n else None for n in (above, line))
        return above if one and other and one.owner == other.owner else None

    def put_back(self, edited: str) -> str:
        """The whole file or cell with the change, or else all that was gathered."""
        if self.whole is None:
            return edited
        whole, new = self.whole.copy(), _split(edited)
        numbers = [origin.number if origin else 0 for origin in self.origins]
        changes = SequenceMatcher(None, self.lines, new, autojunk=False).get_opcodes()
        for kind, start, end, new_start, new_end in changes:
            if kind == "equal":
                continue
            for number in numbers[start:end]:
                whole[number - 1] = ""
            added = "".join(new[new_start:new_end])
            if start < end or start == 0:
                place = numbers[start]
                whole[place - 1] = added + whole[place - 1]
            else:
                place = numbers[start - 1]
                whole[place - 1] += added
            if not place or 0 in numbers[start:end]:
                return edited
        return "".join(whole)


def of_program(program: Program) -> Gathered:
    text = program.source if program.warnings else program.written  # special spaces do not compile
    lines = _split(text)[program.heading :]
    return Gathered(lines, [Origin("", program.heading + n + 1) for n in range(len(lines))])


def of_function(function: Function, copy_of_ours: Callable[[Function], str]) -> Gathered:
    """The function with the helpers, constants and imports that it uses. Raises LeftAlone."""
    inner = inspect.unwrap(function)
    if not isinstance(inner, FunctionType) or not inner.__name__.isidentifier():
        raise LeftAlone("it is not a function that was made with def")
    gatherer = _Gatherer(copy_of_ours)
    gatherer.definition(inner.__name__, function, inner)
    gathered = gatherer.gathered
    gathered.function, gathered.home = inner.__name__, inner.__code__.co_filename
    files = {origin.file for origin in gathered.origins if origin}
    if files == {gathered.home} and not gatherer.has_dedented:
        blank = ["\n"] * blank_lines_above(gathered.home)
        gathered.whole = [*blank, *linecache.getlines(gathered.home)]
    return gathered


class _Gatherer:
    def __init__(self, copy_of_ours: Callable[[Function], str]) -> None:
        self.gathered = Gathered()
        self.has_dedented = False
        self._copy_of_ours = copy_of_ours
        self._values: dict[str, Any] = {}

    def definition(self, name: str, value: Any, function: FunctionType) -> None:
        """A function, or the class that has it as a method, after all that it needs."""
        self._values[name] = value
        file, first = function.__code__.co_filename, function.__code__.co_firstlineno
        for node in ast.walk(_tree(file)):
            if isinstance(node, ast.stmt) and name in _defines(node) and first in _span(node):
                break
        else:
            raise LeftAlone(f"the source of {name} cannot be found")
        scope = dict(function.__globals__)
        for free, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):  # it has no value yet
                scope[free] = cell.cell_contents
        self._with_needs(node, scope, file, name)

    def _record_type(self, name: str, scope: Mapping[str, Any], file: str) -> None:
        """A class with no method, such as a namedtuple, from this file or the newest cell."""
        for home in [file, *cell_files()]:
            if nodes := [node for node in _tree(home).body if name in _defines(node)]:
                return self._with_needs(nodes[-1], scope, home, name)
        raise LeftAlone(f"the source of {name} cannot be found")

    def _with_needs(self, node: ast.stmt, scope: Mapping[str, Any], file: str, name: str) -> None:
        for used in dict.fromkeys(_outer_names(node)):
            if used in scope and used != "__name__":
                self._need(used, scope, file)
        self._take(node, file, name)

    def _need(self, name: str, scope: Mapping[str, Any], file: str) -> None:
        value = scope[name]
        if name in self._values:
            if self._values[name] is not value:
                raise LeftAlone(f"it uses two things that are called {name}")
            return
        self._values[name] = value
        if function := _function_in(value):
            self.definition(name, value, function)
        elif isinstance(value, type) and value.__module__ == scope.get("__name__"):
            self._record_type(name, scope, file)
        elif is_plain(value):
            self._constant(name, scope, file)
        elif name not in ("open", "exit", "quit"):  # a notebook has its own
            self.gathered.add(self._borrowed(name, value))

    def _borrowed(self, name: str, value: Any) -> str:
        if isinstance(value, ModuleType):
            return f"import {value.__name__} as {name}\n"
        if isinstance(value, GenericAlias | UnionType):  # as in Board = list[list[int]]
            return f"{name} = list\n"
        for module, members in MODULES.items():
            for member in members.split():
                if getattr(sys.modules.get(module), member, None) is value:
                    return f"from {module} import {member} as {name}\n"
        is_ours = isinstance(value, FunctionType) and value.__module__ == "gridlib.grid"
        if is_ours and value.__qualname__ == name:
            return self._copy_of_ours(value)
        if value is getattr(builtins, name, None):
            return ""
        raise LeftAlone(f"it uses {name}, which cannot be copied")

    def _constant(self, name: str, scope: Mapping[str, Any], file: str) -> None:
        """The statement that spells out its present value, or else only that value."""
        for node in reversed(_tree(file).body):
            if isinstance(node, ast.Assign) and name in _defines(node):
                with suppress(ValueError, TypeError, KeyError):
                    names = _defines(node)
                    present = scope[name] if len(names) == 1 else tuple(scope[n] for n in names)
                    if repr(ast.literal_eval(node.value)) == repr(present):
                        self._values |= {each: scope[each] for each in names}
                        return self._take(node, file, name)
        return self.gathered.add(f"{name} = {scope[name]!r}\n")

    def _take(self, node: ast.stmt, file: str, name: str) -> None:
        lines = linecache.getlines(file)
        self.has_dedented |= node.col_offset > 0
        indent = lines[node.lineno - 1][: node.col_offset]
        blank = blank_lines_above(file)
        for number in _span(node):
            self.gathered.lines.append(lines[number - 1].removeprefix(indent))
            self.gathered.origins.append(Origin(file, blank + number, name))


def is_plain(value: Any) -> bool:
    """Whether it is made only of numbers, strings and Python's own containers."""
    if type(value) is dict:
        return is_plain(list(value.items()))
    if type(value) in (list, tuple, set):
        return all(map(is_plain, value))
    return value is None or type(value) in (bool, int, float, str, bytes)


def _split(text: str) -> list[str]:
    """Lines with their ends. Unlike splitlines, Python's parser does not end one at a form feed."""
    *lines, last = text.split("\n")
    return [f"{line}\n" for line in lines] + ([last] if last else [])


def _tree(file: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # the file has been edited since it was run
        return ast.Module([], [])


def _function_in(value: Any) -> FunctionType | None:
    """The function itself, or a class's first method, if they wrote it."""
    members = list(vars(value).values()) if isinstance(value, type) else [value]
    inner = (inspect.unwrap(member) for member in members if callable(member))
    files = {each: each.__code__.co_filename for each in inner if isinstance(each, FunctionType)}
    return next((f for f, file in files.items() if is_learners(file) and _tree(file).body), None)


def _defines(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return [name]
        case ast.Assign([ast.Tuple(parts)]):
            return [ast.unparse(part) for part in parts]
    return []


def _span(node: ast.stmt) -> range:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return range(first, (node.end_lineno or first) + 1)


def _outer_names(node: ast.stmt) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            codes = [compile(ast.Module([node], []), "<gathered>", "exec")]
    except SyntaxError:
        raise LeftAlone("it changes a variable of the function around it") from None
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        for instruction in dis.get_instructions(code):
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield instruction.argval
