"""Small edits that add a statement."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from gridlib.locating.editing.editable import ACTIONS, JUMPS, Edit, Editable, Slot, Splice, shape_of
from gridlib.locating.editing.ingredients import Ingredients, names_in, rank_of
from gridlib.locating.editing.statements import LOOPS, jumps_from, set_by, whole_lines

_PLACES = (ast.Name, ast.Subscript, ast.Attribute)
_EMPTY = {"int": "0", "bool": "False"}
_HOLDERS = {"set", "dict", "defaultdict", "deque", "list", "list of tuple"}


def scopes(
    source: Editable, node: ast.Assign | ast.AugAssign, known: Ingredients
) -> Iterator[Edit]:
    """A variable that should be global in this function, or should not."""
    function = known.scope(node)
    if not isinstance(function, ast.FunctionDef):
        return
    declared = next((each for each in function.body if isinstance(each, ast.Global)), None)
    for name in sorted(set_by(node) & known.locals(source.tree)):
        if declared:
            others = [each for each in declared.names if each != name]
            names = others if name in declared.names else [*others, name]
            yield source.replace(declared, f"global {', '.join(names)}" if names else "pass", 3)
        elif source.indent(function.body[0]):
            yield replace(_put_before(source, function.body[0], f"global {name}", 3), switch={})


def markings(source: Editable, node: ast.stmt, known: Ingredients) -> Iterator[Edit]:
    """A cell that is not marked as seen, or not emptied, next to a line that names it."""
    if source.indent(node) is None or not _stands_alone(source, node):
        return
    owner, scope = source.parents[node], known.scope(node)
    earlier = [each for each in getattr(owner, "body", []) if each.lineno < node.lineno]
    above = getattr(earlier[-1] if earlier else owner, "lineno", node.lineno)
    text = (source.lines[above - 1] + source.lines[node.lineno - 1]).replace(" ", "")
    cells, near = known.cells(scope, node.lineno), known.near(scope, node.lineno)
    tables = [each for each in near if each.kinds & {"list of list", "set"} and each.names]
    tables.sort(key=lambda each: each.text not in text)
    named = known.named(scope)
    for row, col in [cell for cell in cells if re.search(r"\b{}(,|\]\[){}\b".format(*cell), text)]:
        for place, table in enumerate(tables[:4]):
            forms = [f"[{row}][{col}] = {value}" for value in (0, 1)]
            if "set" in table.kinds:
                forms = [f".{verb}(({row}, {col}))" for verb in ("add", "discard")]
            rank = rank_of(place) + (3 if table.names <= named else 5)
            for form in forms:
                yield _put_before(source, node, table.text + form, rank)


def resets(source: Editable, node: ast.If, known: Ingredients) -> Iterator[Edit]:
    """A branch that should also put back what it has tested, or empty a collection."""
    tested = {source.of(each) for each in ast.walk(node.test) if isinstance(each, _PLACES)}
    for last in [*node.body[-1:], *node.orelse[-1:]]:
        if source.indent(last) is None or not _stands_alone(source, last):
            continue
        put = _put_before if isinstance(last, JUMPS) else _put_after
        near = known.near(known.scope(last), last.lineno)
        held = [each for each in near if isinstance(each.node, _PLACES) and each.names]
        for each in held:
            is_own = each.text in known.locals(last) or not isinstance(each.node, ast.Name)
            if is_own and each.text in tested:
                for kind in sorted(each.kinds & _EMPTY.keys()):
                    yield put(source, last, f"{each.text} = {_EMPTY[kind]}", 2)
        holders = [each for each in held if each.kinds & _HOLDERS and each.text.isidentifier()]
        for place, each in enumerate(holders[:6]):
            yield put(source, last, f"{each.text}.clear()", 3 + rank_of(place))


def guards(source: Editable, node: ast.stmt, known: Ingredients, depth: int) -> Iterator[Edit]:
    """A condition on this statement, or a jump that passes it by."""
    indent, start = source.indent(node), source.spans[node][0]
    is_passed_by = source.enclosing(node, *LOOPS, ast.FunctionDef) is not source.tree
    if indent is None or not (is_passed_by or indent) or not _stands_alone(source, node):
        return
    jumps = jumps_from(source, node) if is_passed_by else []
    # The guards that people forget nearly all end in `continue`.
    usual = {"continue": 0} if "continue" in jumps else {"return": 1}
    # A name that is set only sometimes would be missing the other times.
    is_new = isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Subscript)
    fresh = _just_set(source, node)
    for rank, condition in known.conditions(node, depth - 2):
        rank += 4 if fresh.isdisjoint(re.findall(r"\w+", condition)) else 2
        for jump in jumps:
            if (total := rank + usual.get(jump, 3)) <= depth:
                yield _put_before(source, node, f"if {condition}: {jump}", total)
        if isinstance(node, ACTIONS + JUMPS) and rank + 2 + is_new <= depth:
            splice = Splice(start, start, f"if {condition}: ")
            yield source.within(node, splice, rank + 2 + is_new, "")


def _just_set(source: Editable, node: ast.stmt) -> set[str]:
    """A guard mostly stands where its variables have just been set, or after other guards."""
    owner = source.parents[node]
    block = getattr(owner, "body", [])
    earlier = block[: block.index(node)] if node in block else []
    while earlier and isinstance(earlier[-1], ast.If) and isinstance(earlier[-1].body[-1], JUMPS):
        earlier.pop()
    match earlier[-1] if earlier else owner:
        case ast.Assign([target, *_]) | ast.AugAssign(target):
            return set() if isinstance(target, ast.Subscript) else set(names_in(target))
        case ast.For(target) if not earlier:
            return set(names_in(target))
        case ast.FunctionDef(_, arguments) if not earlier:
            return {each.arg for each in arguments.args}
        case ast.If(test) if not earlier:
            return set(names_in(test))
    return set()


def insertions(source: Editable, node: ast.stmt, known: Ingredients) -> Iterator[Edit]:
    """An absent jump or branch, or a statement that is needed here as well."""
    owner = source.parents[node]
    if source.indent(node) is None:
        return
    others = [each for each in known.actions[known.scope(node)] if each is not node]
    others.sort(key=lambda each: abs(each.lineno - node.lineno))
    copies = list(dict.fromkeys(map(source.of, others)))[:14]
    if _stands_alone(source, node):
        is_reset = isinstance(owner, LOOPS) and node is owner.body[0]
        for place, text in enumerate(copies):
            yield _put_before(source, node, text, rank_of(place) + (2 if is_reset else 4))
    endings = {}
    if isinstance(owner, ast.If) and node is owner.body[-1] and not isinstance(node, JUMPS):
        endings = dict.fromkeys(jumps_from(source, node), 2)
    if isinstance(owner, ast.FunctionDef) and node is owner.body[-1] and isinstance(node, LOOPS):
        endings = dict.fromkeys(["return -1", "return 0", "return True"], 2)
    if isinstance(node, ast.If | ast.For) and not node.orelse:
        prints = [f'print("{word}")' for word in known.answers if "print" in source.of(node)]
        for text in [*prints, *jumps_from(source, node)[1:2]]:
            endings[f"else: {text}"] = 3
        endings |= {f"else: {text}": 4 for text in copies[:4]}
    for text, rank in endings.items():
        yield _put_after(source, node, text, rank)


def echoes(source: Editable, node: ast.If, known: Ingredients) -> Iterator[Edit]:
    """A statement that follows a test like this one elsewhere, and is absent here."""
    test, last = source.of(node.test), node.body[-1]
    if source.indent(last) is None:
        return
    likes = [each for each in known.branches[shape_of(test)] if each is not node]
    likes.sort(key=lambda each: (source.of(each.test) != test, abs(each.lineno - node.lineno)))
    own = set(map(source.of, node.body))
    copies = [
        source.of(each)
        for other in likes[:3]
        for each in other.body
        if isinstance(each, ACTIONS) and each.lineno == each.end_lineno
        if set_by(each) <= known.locals(node)  # or the name would become local in a switchboard
    ]
    indexes = [each.text for each in known.numbers(last) if each.text.isidentifier()][:4]
    for place, text in enumerate([each for each in dict.fromkeys(copies) if each not in own][:6]):
        yield _put_before(source, last, text, 2 + rank_of(place))
        for index in indexes if re.match(r"\w+\[\w+\](?!\[[^\d])", text) else []:
            adapted = re.sub(r"\[\w+\]", f"[{index}]", text, count=1)
            yield _put_before(source, last, adapted, 3 + rank_of(place))


def _put_before(source: Editable, node: ast.stmt, text: str, rank: int) -> Edit:
    indent, place = source.indent(node) or "", source.starts[node.lineno - 1]
    splice = Splice(place, place, f"{indent}{text}{source.newline}")
    switch = {Slot("new line", *source.spans[node], indent): text}
    return Edit(source, rank, (node.lineno,), (splice,), splice.text, switch)


def _put_after(source: Editable, node: ast.stmt, text: str, rank: int) -> Edit:
    indent, end = source.indent(node) or "", whole_lines(source, node)[1]
    before = "" if source.text[end - 1] == "\n" else source.newline
    splice = Splice(end, end, f"{before}{indent}{text}{source.newline}")
    slot = Slot("last line", source.spans[node][0], len(source.text[:end].rstrip()), indent)
    switch = {} if text.startswith("else:") else {slot: text}
    return Edit(source, rank, (node.end_lineno or node.lineno,), (splice,), text, switch)


def _stands_alone(source: Editable, node: ast.stmt) -> bool:
    """Whether a line can be put just above it, where no `if` or decorator would be cut off."""
    is_declaration = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Global | ast.Nonlocal)
    return not (is_declaration or source.of(node).startswith(("elif ", "elif(")))
