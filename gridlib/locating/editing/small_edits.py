"""The small edits of the code that ran, in a fixed order with the likeliest first."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from gridlib.locating.editing import expressions, new_lines, statements
from gridlib.locating.editing.editable import MAX_WIDTH, Edit, Editable, shape_of, unbracketed
from gridlib.locating.editing.ingredients import Ingredients

MAX_LINES = 3


class SmallEdits:
    """A search asks again and again, a little deeper each time, so what has been made is kept."""

    def __init__(self, known: Ingredients) -> None:
        self.known, self.source = known, known.source
        self._of_node = cache(lambda *place: self._changing(_of_node(known, *place)))
        self._of_block = cache(lambda *block: list(statements.moves(self.source, block)))
        self._twin = cache(self._joined)

    def within(self, ran: Collection[Any], depths: Mapping[int, int]) -> list[Edit]:
        """Edits of the expressions that `ran`, and their statements, down to each line's rank."""
        source, singles = self.source, list(self._singles(ran, depths))
        deepest = max((depths[edit.places[0]] for edit in singles), default=0)
        likely = [edit for edit in singles if edit.slip and edit.rank <= min(4, deepest - 1)]
        twins = filter(None, (self._twin(*group) for group in _alike(source, likely) if group[1:]))
        edits = [edit for edit in [*singles, *twins] if edit.rank <= depths[edit.places[0]]]
        edits.sort(key=lambda edit: (edit.rank - depths[edit.places[0]], edit.places))
        return list(dict.fromkeys(source.edits.setdefault(edit.splices, edit) for edit in edits))

    def _singles(self, ran: Collection[Any], depths: Mapping[int, int]) -> Iterator[Edit]:
        source = self.source
        lines = _reached(source, ran)
        for node in source.nodes:
            for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
                if isinstance(block, list) and any(each.lineno in lines for each in block):
                    yield from self._of_block(*block)
            line = getattr(node, "lineno", 0)
            is_idle = line not in lines or (node in source.values and node not in ran)
            if not is_idle and len(source.lines[line - 1]) <= MAX_WIDTH:
                yield from self._of_node(node, node in ran, depths[line])

    def _changing(self, edits: Iterator[Edit]) -> list[Edit]:
        text = self.source.text
        return [
            edit
            for edit in edits
            if any(text[start:end] != unbracketed(new) for start, end, new in edit.splices)
        ]

    def _joined(self, *group: Edit) -> Edit | None:
        twin = self.source.joined(group, 1 + max(edit.rank for edit in group))
        return twin if twin and len(twin.places) <= MAX_LINES else None


def _reached(source: Editable, ran: Collection[Any]) -> set[int]:
    """The lines of the statements that ran, and of those that would if moved out a level."""
    lines: set[int] = set()
    for node in {source.enclosing(each, ast.stmt) for each in ran}:
        assert isinstance(node, ast.stmt)
        body, other = getattr(node, "body", []), getattr(node, "orelse", [])
        last = max(body[0].lineno - 1, node.lineno) if body else node.end_lineno or 0
        lines.update(range(node.lineno, last + 1))
        if not isinstance(node, ast.FunctionDef):
            lines.update(each.lineno for each in body[-1:] + other[-1:])
    return lines


def _of_node(known: Ingredients, node: Any, has_run: bool, depth: int) -> Iterator[Edit]:
    source = known.source
    yield from expressions.operators(source, node, known)
    yield from expressions.exchanges(source, node)
    yield from expressions.other_cells(source, node, known)
    if isinstance(node, ast.stmt):
        yield from statements.rewordings(source, node, known)
        yield from new_lines.guards(source, node, known, depth)
        yield from new_lines.insertions(source, node, known) if depth >= 2 else ()
        yield from new_lines.markings(source, node, known) if depth >= 3 else ()
    if isinstance(node, ast.If):
        yield from new_lines.echoes(source, node, known)
        yield from new_lines.resets(source, node, known)
    if isinstance(node, ast.Assign | ast.AugAssign):
        yield from new_lines.scopes(source, node, known)
    if has_run or isinstance(node, ast.Name | ast.Starred):
        yield from expressions.rivals(source, node, known, depth)
        yield from expressions.omissions(source, node, known)
    if isinstance(node, ast.expr) and has_run:
        yield from expressions.additions(source, node, known, depth)
        yield from expressions.special_cases(source, node, known, depth)
        yield from expressions.absentees(source, node, known)
        yield from expressions.turnings(source, node)
        yield from expressions.idioms(source, node)
        yield from expressions.constants(source, node, known)


def _alike(source: Editable, singles: list[Edit]) -> list[Sequence[Edit]]:
    """The same slip mended twice in a line, or at the same place in lines that are alike.

    Items that change places in a tuple may also have to do so wherever it is unpacked.
    """
    in_line: dict[object, list[Edit]] = defaultdict(list)
    in_shape: dict[object, list[Edit]] = defaultdict(list)
    shapes = list(map(shape_of, source.lines))
    for edit in sorted(singles, key=lambda edit: edit.splices):
        line, (start, end, new) = edit.places[0], edit.splices[0]
        before = source.text[source.starts[line - 1] : start]
        in_line[edit.slip, line].append(edit)
        either_way = frozenset([source.text[start:end], unbracketed(new)])
        in_line[either_way, line].append(edit)
        shape = () if edit.slip.startswith("items") else (shapes[line - 1], shape_of(before))
        in_shape[edit.slip, shape].append(edit)
        if edit.rank <= 2 and "(" in before:
            in_shape[edit.slip, before.strip()].append(edit)
    groups: list[Sequence[Edit]] = [*in_line.values(), *in_shape.values()]
    for edits in in_line.values():
        if len(edits) <= 4 and edits[0].rank <= 2:
            groups += combinations(edits, 2)
    for edits in in_shape.values():
        groups += pairwise(edits) if edits[0].rank <= 3 else []
    prints = [edit for edit in singles if edit.slip == "drop print"][:8]  # left in from debugging
    return [*groups, *combinations(prints, 2), *combinations(prints, 3)]
