"""Where the value of an expression came from. None of the code is run."""

import ast
from collections import ChainMap
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from gridlib.tracing.source import has_star

KEYS = "keys()"  # in a path: a dictionary's keys, as a list
_MAX_PATH = 5
_TAKING = ("pop", "popleft", "get", "heappop", "min", "max")
_SAME_ITEMS = ("list", "tuple", "set", "deque", "sorted", "reversed", "copy", "deepcopy", "int")
_ADDING = ("add", "append", "appendleft", "put", "heappush")
_serials = count()


@dataclass(eq=False, slots=True)
class Term:
    """A value. Two expressions that must be equal, such as r + 1 twice, have one term."""

    root: tuple[str, int] | None = None  # a variable, and the place that made its object
    path: tuple[Any, ...] = ()  # into the root: constants, fields' names, and terms for indexes
    is_near: bool = False  # it is some steps away from what the path leads to
    size: "Term | None" = None  # h, if it runs through range(r, r + h)
    born: int = field(default_factory=_serials.__next__)

    @property
    def picks(self) -> list["Term"]:
        return [key for key in self.path if isinstance(key, Term)]

    @property
    def name(self) -> str:
        """Such as game.board, if that is all there is to it."""
        is_named = all(type(key) is str for key in self.path)
        return ".".join([self.root[0], *self.path]) if self.root and is_named else ""


class Each(NamedTuple):
    """What a comprehension or an iterator gives, item by item."""

    item: Any
    key: Any = None  # if it is a dictionary


STEP = Term()  # anything out of a table of directions
Names = ChainMap[str, Any]  # a call's variables, then those around it


class Evaluator:
    """Gives an expression's value: a term, a constant, an Each, or a list for a display.

    On the way it notes which pairs index a board, and what is put into collections.
    """

    def __init__(
        self,
        dictionaries: Collection[str],
        tuple_types: Collection[str],
        outside: Callable[[str], Term],
    ) -> None:
        self.indexed: list[tuple[Term, Any, Any]] = []  # a board, a row and a column
        self.stored: list[tuple[Term, list[Any]]] = []  # a record and its parts
        self.entries: list[tuple[Term, list[Any], Any]] = []  # a dictionary, a key and its value
        self.copies: list[tuple[Term, Term]] = []  # an item or a field, and what it was set to
        self.taken_apart: list[Term] = []  # as in r, c, d = runners[i]
        self._dictionaries, self._tuple_types = dictionaries, tuple_types
        self._outside = outside  # gives the term of a name that no statement has set
        self._terms: dict[tuple[Any, ...], Term] = {}  # by what each was made from
        self._operands: dict[Term, tuple[Any, Any]] = {}  # of each sum

    def value(self, node: ast.AST | None, names: Names) -> Any:
        match node:
            case ast.Name(id=name):
                if name not in names:
                    names.maps[-1][name] = self._outside(name)
                return names[name]
            case ast.Constant(value=int() | str() as constant):
                return constant
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
                return -number
            case ast.Tuple(elts=items) | ast.List(elts=items) if not has_star(items):
                return [self.value(item, names) for item in items]
            case ast.Attribute(value=owner, attr=name):
                return self.part(self.value(owner, names), name)
            case ast.Subscript(value=owner, slice=ast.Slice(lower=None, step=None)):
                whole = self.value(owner, names)
                return whole if isinstance(whole, Term) else Term()
            case ast.Subscript(value=owner, slice=key) if not isinstance(key, ast.Slice):
                return self.part(self.value(owner, names), self.value(key, names))
            case ast.BinOp(left=left, op=op, right=right):
                return self.combined(self.value(left, names), op, self.value(right, names))
            case ast.Call(func=ast.Name(id=name), args=given):
                return self._called(name, [self.value(part, names) for part in given])
            case ast.Call(func=ast.Attribute(value=owner, attr=name), args=given):
                is_module = isinstance(owner, ast.Name) and owner.id in ("heapq", "copy")
                parts = given if is_module else [owner, *given]
                return self._called(name, [self.value(part, names) for part in parts])
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehended(node, names.new_child())
            case ast.NamedExpr(target=ast.Name(id=name)):
                names[name] = Term()
            case ast.expr() | ast.keyword() if not isinstance(node, ast.Lambda):
                for child in ast.iter_child_nodes(node):
                    self.value(child, names)
        return Term()

    def part(self, whole: Any, key: Any) -> Any:
        """whole[key], or whole.key."""
        if type(whole) is list:
            if type(key) is int and -len(whole) <= key < len(whole):
                return whole[key]
            return STEP if is_steps(whole) else Term()
        if whole is STEP:
            return STEP
        if not isinstance(whole, Term) or len(whole.path) > _MAX_PATH:
            return Term()
        if type(key) is list and len(key) == 2:
            self.indexed.append((whole, key[0], key[1]))
        elif whole.path:
            self.indexed.append((replace(whole, path=whole.path[:-1]), whole.path[-1], key))
        if not isinstance(key, Term | int | str) or key is STEP:
            key = Term()
        return self._terms.setdefault((whole, key), replace(whole, path=(*whole.path, key)))

    def item(self, whole: Any) -> Any:
        """What a loop over it gives."""
        if isinstance(whole, Each):
            return whole.key or whole.item
        if isinstance(whole, Term) and whole.name in self._dictionaries:
            whole = self.part(whole, KEYS)
        return self.part(whole, Term())

    def combined(self, left: Any, op: ast.operator, right: Any) -> Term:
        if not isinstance(left, Term | int) or not isinstance(right, Term | int):
            return Term()
        if isinstance(op, ast.Mult) and STEP in (left, right):
            return STEP
        if isinstance(op, ast.Add) and left is STEP:
            left, right = right, left
        term = Term()
        if isinstance(left, Term) and left is not STEP:
            is_step = isinstance(op, ast.Add | ast.Sub) and right is STEP
            if is_step or (isinstance(op, ast.Mod) and left.is_near):
                term = replace(left, is_near=True)
        term = self._terms.setdefault((left, type(op), right), term)
        if isinstance(op, ast.Add):
            self._operands[term] = left, right
        return term

    def store(self, target: Any, value: Any) -> None:
        if not isinstance(target, Term) or not target.root:
            return
        if isinstance(value, Each) and value.key:
            self.enter(target, value.key, value.item)
        elif isinstance(value, Each):
            self.store(self.part(target, Term()), value.item)
        elif isinstance(value, Term) and target.path:
            self.copies.append((target, value))
        elif type(value) is list:
            self.stored.append((target, value))
            for item in value:
                if type(item) is list:
                    self.store(self.part(target, Term()), item)

    def enter(self, dictionary: Any, key: Any, value: Any) -> None:
        """dictionary[key] = value, which may be a list's item too."""
        self.store(self.part(dictionary, key), value)
        if type(key) is list and isinstance(dictionary, Term):
            self.store(self.part(self.part(dictionary, KEYS), Term()), key)
            self.entries.append((dictionary, key, value))

    def unpacked(self, target: ast.expr, value: Any) -> list[tuple[ast.expr, Any]]:
        """Each single target in it, with its share of the value."""
        if isinstance(target, ast.Starred):
            return [(target.value, Term())]
        if not isinstance(target, ast.Tuple | ast.List):
            return [(target, value)]
        if isinstance(value, Term) and not has_star(target.elts):
            self.taken_apart.append(value)
        shares = []
        for index, inner in enumerate(target.elts):
            share = Term() if has_star(target.elts[:index]) else self.part(value, index)
            shares += self.unpacked(inner, share)
        return shares

    def _called(self, name: str, given: list[Any]) -> Any:
        match name, given:
            case _ if name in self._tuple_types:
                return given
            case "range", [Term() as start, Term() as stop] if start is not STEP:
                first, size = self._operands.get(stop, (None, None))
                if first is start and isinstance(size, Term):
                    return Each(replace(start, size=size))
            case "enumerate", [Term() as whole] if whole.name not in self._dictionaries:
                index = Term()
                return Each([index, self.part(whole, index)])
            case "enumerate", [whole, *_]:
                return Each([Term(), self.item(whole)])
            case "items", [whole]:
                return Each([self.item(whole), self.part(whole, Term())])
            case "values", [whole]:
                return Each(self.part(whole, Term()))
            case _, [whole, value] if name in _ADDING:
                self.store(self.part(whole, Term()), value)
            case "get", [whole, key, *_]:
                return self.part(whole, key)
            case _, [whole, *rest] if name in _TAKING and (name == "pop" or not rest):
                return self.part(whole, Term()) if "pop" in name else self.item(whole)
            case _, [whole] if name in _SAME_ITEMS:
                is_keys = isinstance(whole, Term) and whole.name in self._dictionaries
                return self.part(whole, KEYS) if is_keys and "copy" not in name else whole
        return Term()

    def _comprehended(self, node: Any, names: Names) -> Each:
        for loop in node.generators:
            item = self.item(self.value(loop.iter, names))
            for target, share in self.unpacked(loop.target, item):
                names[ast.unparse(target)] = share
            for condition in loop.ifs:
                self.value(condition, names)
        if isinstance(node, ast.DictComp):
            return Each(self.value(node.value, names), self.value(node.key, names))
        return Each(self.value(node.elt, names))


def is_steps(value: Any) -> bool:
    """Whether it has no number but -1, 0 and 1."""
    if isinstance(value, dict):
        value = list(value.values())
    if type(value) in (list, tuple):
        return bool(value) and all(map(is_steps, value))
    return type(value) is int and -1 <= value <= 1
