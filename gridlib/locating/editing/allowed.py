"""Tell whether code can do nothing but compute, read its input and print.

The rule holds for every edit too. A worker holds no builtin or module member but those listed
here, and its `open` and `sys` are stand-ins, so another name or number reaches nothing new.
That leaves attributes, which an edit takes only from the program or from str, and templates for
`format`, which can only read. An edit is vetted again before it runs outside a worker.
"""

import ast
import builtins
import collections
import io
import re
import types
import warnings
from collections.abc import Iterator
from importlib import import_module

from gridlib.run.programs.ordinary import DUNDER, HARMLESS, IDLE, defined_by, opening_input

BUILTINS = """
    abs all any bin bool bytearray bytes callable chr classmethod complex dict divmod enumerate
    filter float format frozenset hex input int isinstance iter len list map max min next object oct
    ord pow print property range repr reversed round set slice sorted staticmethod str sum super
    tuple type hasattr hash zip exit quit open NotImplemented ArithmeticError AssertionError
    AttributeError EOFError Exception IndexError KeyError NameError NotImplementedError
    RuntimeError StopIteration SystemExit TypeError ValueError ZeroDivisionError"""
MODULES = HARMLESS | {
    **dict.fromkeys(sorted(IDLE), ""),
    "decimal": "Decimal",
    "fractions": "Fraction",
    "enum": "Enum IntEnum auto",
    "io": "BytesIO StringIO",
    "typing": HARMLESS["typing"] + " DefaultDict Generic Sequence TypeVar cast",
}
_PLAIN_TYPES = (int, float, complex, str, bytes, list, set, range, io.StringIO)
_COLLECTIONS = (collections.deque, collections.Counter, collections.OrderedDict)
_TO_FILES = {"detach", "raw"}  # from the input to a file whose type could open another
_ATTRIBUTES = {
    *(name for kind in _PLAIN_TYPES + _COLLECTIONS for name in dir(kind) if name[0] != "_"),
    *" ".join(MODULES.values()).split(),
    *("buffer", "from_iterable", "cache_clear", "setter", "_replace"),
    *("name", "value", "put", "empty", "qsize"),
} - _TO_FILES
_SPECIAL = re.compile(
    "__(name|init|post_init|slots|repr|str|eq|ne|lt|le|gt|ge|hash|bool|len|iter|next|contains"
    "|getitem|setitem|delitem|reversed|call|neg|pos|abs|invert|int|index"
    "|[ri]?(add|sub|mul|matmul|truediv|floordiv|mod|pow|and|or|xor|lshift|rshift))__"
)
# These lead to the interpreter's frames, even if the program has an attribute of the same name.
_RUNNING = (types.GeneratorType, types.CoroutineType, types.AsyncGeneratorType, types.FrameType)
_INTERNAL = {name for kind in _RUNNING for name in dir(kind)} - _ATTRIBUTES | _TO_FILES
_REACHING_FIELD = re.compile(r"\{[^{}:]*[.\[]")


def objection(source: str) -> tuple[int, str] | None:
    """Why this code is left alone, as in (3, "imports socket"). None if it may be edited."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<program>", "exec", dont_inherit=True)
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return 0, "does not compile"
    return min(_forbidden(nodes), default=None)


def _forbidden(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    own, opening = defined_by(nodes), opening_input(nodes)
    attributes = _ATTRIBUTES | (own - _INTERNAL)
    absent = set(dir(builtins)) - set(BUILTINS.split()) - own
    used = own | {node.id for node in nodes if isinstance(node, ast.Name)}
    imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules = {alias.asname or alias.name: alias.name for alias in imports}
    strings = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    fields_are_plain = not any(map(_REACHING_FIELD.search, strings))

    for node in nodes:
        refused = []
        match node:
            case ast.alias(name) if node in imports and name not in MODULES:
                yield node.lineno, f"imports {name}"
            case ast.ImportFrom(module, names, level) if level or module not in MODULES:
                yield node.lineno, f"imports {module or 'its own package'}"
            case ast.ImportFrom(str(module), names):
                taken = {each.name for each in names if (each.asname or each.name) in used}
                if names[0].name == "*":
                    taken = used.intersection(dir(import_module(module))) - own - {"__name__"}
                refused = [f"{module}.{name}" for name in taken - set(MODULES[module].split())]
            case ast.Name("open") if "open" not in own and node not in opening:
                yield node.lineno, "opens a file"
            case ast.Name(name) | ast.FunctionDef(name) if DUNDER.fullmatch(name):
                refused = [] if _SPECIAL.fullmatch(name) else [name]
            case ast.Name(name) if name in absent:
                refused = [name]
            case ast.Attribute(ast.Name(owner), name) if owner in modules and owner not in own:
                is_member = name in MODULES.get(modules[owner], "").split()
                refused = [] if is_member else [f"{modules[owner]}.{name}"]
            case ast.Attribute(template, "format" | "format_map" as name):
                is_plain = isinstance(template, ast.Constant) and fields_are_plain
                refused = [] if is_plain else [f"{name} with a template that may read attributes"]
            case ast.Attribute(_, name) if name not in attributes and not _SPECIAL.fullmatch(name):
                refused = [name]
            case ast.MatchClass(kwd_attrs=[name, *_]) | ast.MatchClass(patterns=[name, *_]):
                refused = ["a pattern that reads attributes"]
        for what in refused:
            yield getattr(node, "lineno", 0), f"uses {what}"
