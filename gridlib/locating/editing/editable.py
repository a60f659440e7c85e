"""A program as text and as a tree, and edits that change its text and nothing around it."""

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple

from gridlib.run.programs.ordinary import opening_input

MAX_WIDTH = 500  # a longer line is a table of data, and is not taken apart
JUMPS = (ast.Break, ast.Continue, ast.Return)
ACTIONS = (ast.Assign, ast.AugAssign, ast.Expr)
# The brackets that edits add are marked with a form feed, which Python takes for a space.
_OURS = re.compile(r"\(\f([^\f]*)\f\)")


def bracketed(code: str) -> str:
    """Code that holds together in any place. `Edit.text` drops the brackets that are not needed."""
    return code if code.isidentifier() or code.isdigit() else f"(\f{code}\f)"


def unbracketed(code: str) -> str:
    return code.removeprefix("(\f").removesuffix("\f)")


@lru_cache(maxsize=10_000)
def shape_of(code: str) -> str:
    """Equal for code that differs only in its names and numbers."""
    return re.sub(r"\s", "", re.sub(r"\w+", "x", code.partition("#")[0]))


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Slot(NamedTuple):
    """A place where a run can choose among edits: see switching.py."""

    kind: Literal["expression", "statement", "new line", "last line"]
    start: int
    end: int
    indent: str = ""


@dataclass(eq=False, slots=True)
class Edit:
    source: "Editable"
    rank: int  # 0 for the commonest slips. Each rank is about half as likely as the one before
    places: tuple[int, ...]  # lines of the source
    splices: tuple[Splice, ...]  # in order
    slip: str = ""  # equal for edits that mend the same slip in different places
    switch: dict[Slot, str] = field(default_factory=dict)  # the same edit, if slots can hold it

    @property
    def lines(self) -> tuple[int, ...]:
        """All the changed lines, as they are numbered in the learner's own text."""
        return self.source.own_lines(self.places)

    @property
    def side(self) -> str:
        """Where its new line goes, "above" or "below" the one named, if it only adds a line."""
        (start, end, new), *others = self.splices
        if others or self.source.changed or start != end or not new.endswith("\n"):
            return ""
        return "above" if start == self.source.starts[self.places[0] - 1] else "below"

    @property
    def total_rank(self) -> int:
        return self.source.rank + self.rank

    @property
    def text(self) -> str:
        """The whole edited program, which must compile."""
        text = "".join(self.source.pieces(self.splices))
        meaning = _meaning(text)
        while _OURS.search(text):
            bare = _OURS.sub(r"\1", text, count=1)
            text = bare if _meaning(bare) == meaning else _OURS.sub(r"(\1)", text, count=1)
        return text


def _meaning(text: str) -> str | None:
    with suppress(SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
        return ast.dump(ast.parse(text))
    return None


class Editable:
    def __init__(self, text: str) -> None:
        self.text = text
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(text)
        self.lines: list[str] = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.numbers = list(range(1, len(self.lines) + 1))  # in the learner's own text
        self.rank = 0
        self.changed: tuple[int, ...] = ()  # by earlier edits
        self.own_lines = cache(self._own_lines)
        self.edits: dict[tuple[Splice, ...], Edit] = {}  # all that have been made of it
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes: list[ast.AST] = [self.tree]
        for node in self.nodes:
            is_long = isinstance(node, ast.expr) and len(self.lines[node.lineno - 1]) > MAX_WIDTH
            children = [] if is_long else list(_open_parts(node))
            self.parents.update(dict.fromkeys(children, node))
            self.nodes += children
        self.spans = {node: self._span(node) for node in self.nodes if hasattr(node, "lineno")}
        opening = opening_input(self.nodes)  # which no edit may change
        self.nodes = [node for node in self.nodes if node not in opening]
        self.values: dict[Any, None] = dict.fromkeys(filter(_is_value, self.nodes))  # in order
        self._cuts = [
            self.starts[one.end_lineno or 0]
            for one, other in pairwise(self.tree.body)
            if other.lineno != one.end_lineno
        ]

    @classmethod
    def after(cls, edit: Edit) -> "Editable":
        """The edited program, to be edited further."""
        old, new = edit.source, cls(edit.text)
        new.changed, new.rank = edit.lines, edit.total_rank + 3
        new.numbers = [old.numbers[edit.places[0] - 1]] * len(new.lines)
        matcher = SequenceMatcher(None, old.lines, new.lines, autojunk=False)
        for _, start, end, new_start, new_end in matcher.get_opcodes():
            if end - start == new_end - new_start:
                new.numbers[new_start:new_end] = old.numbers[start:end]
        return new

    def _own_lines(self, places: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted({*self.changed, *(self.numbers[n - 1] for n in places)}))

    def _span(self, node: Any) -> tuple[int, int]:
        def offset(line: int, column: int) -> int:
            """The tree counts columns in bytes."""
            return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def of(self, node: ast.AST) -> str:
        start, end = self.spans.get(node) or self._span(node)  # a long line's parts have none
        return self.text[start:end]

    def whole(self, node: ast.AST) -> str:
        """An expression's text, to be put among operators."""
        is_tight = isinstance(node, ast.Subscript | ast.Call | ast.Attribute | ast.List)
        return self.of(node) if is_tight else bracketed(self.of(node))

    def indent(self, node: ast.stmt) -> str | None:
        """None for a statement that does not begin its line."""
        before = self.text[self.starts[node.lineno - 1] : self.spans[node][0]]
        return None if before.strip() else before

    def enclosing(self, node: ast.AST, *kinds: type) -> ast.AST:
        """The nearest node of these kinds around this one, or else the whole program."""
        while node is not self.tree:
            node = self.parents[node]
            if isinstance(node, kinds):
                break
        return node

    def replace(self, node: Any, text: str, rank: int, slip: str = "") -> Edit:
        start, end = self.spans[node]
        slip = slip or f"{self.text[start:end]} -> {text}"
        if node not in self.values or text[0] == "*":
            holder = node if isinstance(node, ast.stmt) else self.enclosing(node, ast.stmt)
            return self.within(holder, Splice(start, end, text), rank, slip)
        splices = (Splice(start, end, bracketed(text)),)
        return Edit(
            self, rank, (node.lineno,), splices, slip, {Slot("expression", start, end): text}
        )

    def within(self, node: Any, splice: Splice, rank: int, slip: str) -> Edit:
        """An edit of part of an expression or a statement."""
        edit = Edit(self, rank, (bisect(self.starts, splice.start),), (splice,), slip)
        start, end = self.spans.get(node, (0, 0))
        text = self.text[start : splice.start] + splice.text + self.text[splice.end : end]
        if node in self.values:
            edit.switch[Slot("expression", start, end)] = text
        elif slot := self.slot_of(node):
            edit.switch[slot] = text
        return edit

    def slot_of(self, node: Any) -> Slot | None:
        """Only a simple statement has one, and only if it is alone on its line."""
        if isinstance(node, ACTIONS + JUMPS) and node.lineno == node.end_lineno:
            indent = self.indent(node)
            if indent is not None and ";" not in self.lines[node.lineno - 1]:
                return Slot("statement", *self.spans[node], indent)
        return None

    def joined(self, edits: Sequence[Edit], rank: int, slip: str = "") -> Edit | None:
        """Several edits as one, unless they overlap."""
        splices = sorted(splice for edit in edits for splice in edit.splices)
        if any(one.end > other.start or one == other for one, other in pairwise(splices)):
            return None
        places = tuple(sorted({line for edit in edits for line in edit.places}))
        whole = Edit(self, rank, places, tuple(splices), slip)
        slots = sorted(slot[1:] for edit in edits for slot in edit.switch)
        is_apart = all(one[1] <= other[0] and one != other for one, other in pairwise(slots))
        if is_apart and all(edit.switch for edit in edits):
            whole.switch = {slot: text for edit in edits for slot, text in edit.switch.items()}
        return whole

    def pieces(self, splices: Iterable[Splice]) -> list[str]:
        """The edited text, cut between the outermost statements."""
        text, cuts = self.text, self._cuts
        for start, end, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[end:]
            growth = len(new) - (end - start)
            # What is put in between two pieces belongs to the first only if it is indented.
            moved = end + 1 if start == end and not new[:1].isspace() else end
            cuts = [cut + growth * (cut >= moved) for cut in cuts if not start < cut < end]
        return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def literal(node: ast.AST) -> object:
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return -value
    return None


def _open_parts(node: ast.AST) -> Iterator[ast.AST]:
    """Not annotations or patterns, nor f-strings, whose places vary by Python."""
    if isinstance(node, ast.JoinedStr):
        return
    if isinstance(node, ast.expr) and literal(node) is not None:  # -1 is one number
        return
    sealed = [getattr(node, name, None) for name in ("annotation", "returns", "pattern")]
    yield from (part for part in ast.iter_child_nodes(node) if part not in sealed)


def _is_value(node: ast.AST) -> bool:
    """Whether it is an expression that means the same in brackets."""
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_part = isinstance(node, ast.Slice | ast.Starred | ast.GeneratorExp)
    return isinstance(node, ast.expr) and is_read and not is_part
