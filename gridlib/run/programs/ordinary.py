"""Which programs may share a process: those that cannot reach what its other end does not check."""

import ast
import re
import sys
import warnings
from collections.abc import Set

from gridlib.run.programs import compilers
from gridlib.run.programs.program import Program

# Ways to reach past System.in and System.out, to outlive main, or to catch an exit.
_UNUSUAL_JAVA = re.compile(
    r"FileDescriptor|Runtime\s*\.|Thread|Executor|Timer|Future|/dev/|console\(|inheritedChannel"
    r"|Throwable|setDefault"
)
# Modules that only compute, and keep all that they know in Python's own objects, with the members
# that are known to reach nothing else.
HARMLESS = {
    "array": "array",
    "bisect": "bisect bisect_left bisect_right insort insort_left insort_right",
    "collections": "Counter OrderedDict defaultdict deque namedtuple",
    "copy": "copy deepcopy",
    "dataclasses": "dataclass field",
    "functools": "cache cmp_to_key lru_cache partial reduce total_ordering",
    "heapq": "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
    "itertools": """accumulate chain combinations combinations_with_replacement compress count
        cycle groupby islice pairwise permutations product repeat starmap zip_longest""",
    "math": """acos asin atan atan2 ceil comb cos degrees dist e exp fabs factorial floor gcd hypot
        inf isclose isinf isqrt lcm log log10 log2 perm pi pow prod radians sin sqrt tan trunc""",
    "operator": "add and_ itemgetter mul or_ sub xor",
    "pprint": "pprint",
    "queue": "LifoQueue PriorityQueue Queue",
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits",
    "sys": "exit maxsize setrecursionlimit stderr stdin stdout",
    "typing": "Any Callable Deque Dict Iterable Iterator List NamedTuple Optional Set Tuple Union",
}
# People's templates import these, and then seldom use them.
IDLE = {"decimal", "fractions", "numpy", "os", "random", "re", "time"}
DUNDER = re.compile(r"__\w+__")
_OPENING = re.compile(
    r"(open\(0|(sys\.)?stdin = open\('[^']*')(, (mode=)?'r[bt]?')?(, encoding='[\w-]+')?\)"
)
_USUAL_IN_SYS = set(HARMLESS["sys"].split())
_UNUSUAL_ATTRIBUTES = {*dir(sys), "open", "os"} - _USUAL_IN_SYS
_UNUSUAL_NAMES = {"open", "eval", "exec", "getattr", "globals", "locals", "vars"}
_UNUSUAL_NAMES |= {"breakpoint", "help", "RecursionError", "MemoryError"}


def sharing_command(program: Program) -> list[str] | None:
    """What starts a process for many runs of the program, or None if each needs its own."""
    if program.language == "Java" and not _UNUSUAL_JAVA.search(program.source):
        return compilers.java_command(program.folder, "Judge_", str(program.folder))
    if program.language != "Python":
        return None
    try:
        with warnings.catch_warnings(action="error"):  # alone, each run would print the warning
            compile(program.source, "main.py", "exec")
            nodes = list(ast.walk(ast.parse(program.source)))
    except (SyntaxError, RecursionError):
        return None
    imports = [
        (getattr(node, "module", alias.name), alias.asname or alias.name)
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    used = {"*", *(node.id for node in nodes if isinstance(node, ast.Name))}
    needed = {module for module, name in imports if module not in IDLE or name in used}
    own, opening = defined_by(nodes), opening_input(nodes)
    is_unusual = any(_is_unusual(node, own) for node in nodes if node not in opening)
    if is_unusual or not needed <= HARMLESS.keys():
        return None
    modules = " ".join(module for module, _ in imports)
    return [sys.executable, "-P", str(compilers.SUPPORT / "judge_.py"), modules]


def _is_unusual(node: ast.AST, own: Set[str]) -> bool:
    match node:
        case ast.Name(id=name):
            is_special = bool(DUNDER.fullmatch(name)) and name not in ("__name__", "__slots__")
            return is_special or name in _UNUSUAL_NAMES
        case ast.Attribute(attr=name):
            is_private = name.startswith("_") and name != "__init__"
            return name in _UNUSUAL_ATTRIBUTES or (is_private and name not in own)
        case ast.ImportFrom(module="sys", names=aliases):
            return any(alias.name not in _USUAL_IN_SYS for alias in aliases)
    return False


def defined_by(nodes: list[ast.AST]) -> set[str]:
    """The names and attributes that a program makes, other than Python's special ones."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.Call(ast.Name("namedtuple") | ast.Attribute(_, "namedtuple"), [_, fields]):
                names.update(re.findall(r"\w+", ast.unparse(fields)))
    return {name for name in names if not DUNDER.fullmatch(name)}


def opening_input(nodes: list[ast.AST]) -> set[ast.AST]:
    """The parts of open(0) and of sys.stdin = open("input.txt"), which only read the input."""
    parts: set[ast.AST] = set()
    for node in nodes:
        match node:
            case ast.Call(ast.Name("open")) | ast.Assign(value=ast.Call(ast.Name("open"))):
                parts.update(ast.walk(node) if _OPENING.fullmatch(ast.unparse(node)) else ())
    return parts
