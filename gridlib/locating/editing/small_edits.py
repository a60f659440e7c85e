"""The small edits of the code that ran, in a fixed order with the likeliest first."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from gridlib.locating.editing import expressions, statements
from gridlib.locating.editing.editable import MAX_WIDTH, Edit, Editable, unbracketed
from gridlib.locating.editing.ingredients import Ingredients

MAX_LINES = 3


def small_edits(known: Ingredients, ran: Collection[Any], depths: Mapping[int, int]) -> list[Edit]:
    """Edits of the expressions that `ran`, and their statements, down to each line's rank."""
    source = known.source
    singles = list(_singles(source, known, ran, depths))
    edits = [
        edit
        for edit in [*singles, *_twins(source, singles)]
        if edit.rank <= depths[edit.places[0]]
        if any(source.text[start:end] != unbracketed(new) for start, end, new in edit.splices)
    ]
    edits.sort(key=lambda edit: (edit.rank - depths[edit.places[0]], edit.places))
    return list(dict.fromkeys(source.edits.setdefault(edit.splices, edit) for edit in edits))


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


def _singles(
    source: Editable, known: Ingredients, ran: Collection[Any], depths: Mapping[int, int]
) -> Iterator[Edit]:
    lines = _reached(source, ran)
    for node in source.nodes:
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list) and any(each.lineno in lines for each in block):
                yield from statements.moves(source, block)
        line = getattr(node, "lineno", 0)
        if line not in lines or (node in source.values and node not in ran):
            continue
        depth = depths[line]
        if len(source.lines[line - 1]) > MAX_WIDTH:
            continue
        yield from expressions.operators(source, node)
        yield from expressions.exchanges(source, node)
        if isinstance(node, ast.stmt):
            yield from statements.rewordings(source, node)
            yield from statements.guards(source, node, known, depth)
            yield from statements.insertions(source, node, known) if depth >= 2 else ()
        if node in ran or isinstance(node, ast.Name | ast.Starred):
            yield from expressions.rivals(source, node, known, depth)
            yield from expressions.omissions(source, node, known)
        if isinstance(node, ast.expr) and node in ran:
            yield from expressions.additions(source, node, known, depth)
            yield from expressions.idioms(source, node)
            yield from expressions.constants(source, node, known)


def _twins(source: Editable, singles: list[Edit]) -> Iterator[Edit]:
    """The same slip mended twice in a line, or at the same place in lines of the same shape.

    Items that change places in a tuple may also have to do so wherever it is unpacked.
    """
    in_line: dict[object, list[Edit]] = defaultdict(list)
    in_shape: dict[object, list[Edit]] = defaultdict(list)
    shapes = list(map(_shape, source.lines))
    likely = [edit for edit in singles if edit.slip and edit.rank <= 4]
    for edit in sorted(likely, key=lambda edit: edit.splices):
        line, (start, end, new) = edit.places[0], edit.splices[0]
        before = source.text[source.starts[line - 1] : start]
        in_line[edit.slip, line].append(edit)
        either_way = frozenset([source.text[start:end], unbracketed(new)])
        in_line[either_way, line].append(edit)
        shape = () if edit.slip.startswith("items") else (shapes[line - 1], _shape(before))
        in_shape[edit.slip, shape].append(edit)
    groups: list[Sequence[Edit]] = [*in_line.values(), *in_shape.values()]
    for edits in in_line.values():
        if len(edits) <= 4 and edits[0].rank <= 2:
            groups += combinations(edits, 2)
    for edits in in_shape.values():
        groups += pairwise(edits) if edits[0].rank <= 3 else []
    prints = [edit for edit in singles if edit.slip == "drop print"][:8]  # left in from debugging
    for group in [*groups, *combinations(prints, 2), *combinations(prints, 3)]:
        twin = source.joined(group, 1 + max(edit.rank for edit in group)) if group[1:] else None
        if twin and len(twin.places) <= MAX_LINES:
            yield twin


def _shape(code: str) -> str:
    return re.sub(r"\s", "", re.sub(r"\w+", "x", code.partition("#")[0]))
