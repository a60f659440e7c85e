"""Hints one at a time, and the model solution in stages or at once."""

import ast
from collections import Counter

from gridlib.registry import PROBLEMS
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.parts import Note, Part
from gridlib.tutor.problem import Problem
from gridlib.tutor.teaching.extract import standalone

PROGRAM_HINTS = (
    "The file runs alone, without the notebook and without gridlib. So it needs every function "
    "that you call, and every import and constant that those functions use.",
    "Read the input once, below your functions. input() gives the next line, as text. Split it "
    "into words, and use int on each word that is a number.",
    "Call your function, and print its result exactly as the problem asks, with no other words. "
    "A judge sees only what you print. Print the answer, with no label or prompt.",
    "If the judge shows a failing input, work through that input on paper. Then compare your "
    "program's board with yours after each step, and look for the first difference.",
)

_GAP = ast.Constant(...)
_asked: Counter[str] = Counter()


def hint(name: str) -> object:
    """One more hint each time you ask. Then a solution's plan, its skeleton, and all of it."""
    problem = _problem(name)
    hints = (problem.hints or PROGRAM_HINTS) if problem else find_exercise(name).hints
    _asked[name] += 1
    parts = [
        Part("words", f"Hint {number} of {len(hints)}: {text}")
        for number, text in enumerate(hints[: _asked[name]], 1)
    ]
    stage = _asked[name] - len(hints)
    if stage < 0:
        return Note([*parts, Part("aside", "Ask again for the next hint.")])
    if stage == 0:
        last = "There are no more hints. Ask again for the plan of a model solution."
        return Note([*parts, Part("aside", last)])
    return Note([*parts, *_revealed(solution_source(name), stage)])


def _revealed(source: str, stage: int) -> list[Part]:
    """A solution's plan at stage 1, its skeleton at stage 2, and all of it from then on."""
    if stage == 1:
        return [
            Part("headline", "The plan of a model solution"),
            *(Part("words", line) for line in plan(source)),
            Part("aside", "Ask again for its skeleton: the code, with gaps for you to fill."),
        ]
    if stage == 2:
        return [
            Part("headline", "The skeleton of a model solution. Replace each ... with your code."),
            Part("listing", skeleton(source)),
            Part("aside", "Ask again to see the whole solution."),
        ]
    return [Part("headline", "A model solution"), Part("listing", source.rstrip())]


def solution(name: str) -> object:
    """A model solution, with everything that it needs, ready to paste."""
    return Note([Part("listing", solution_source(name).rstrip())])


def solution_source(name: str) -> str:
    """An exercise's function or, for a name such as "robot" or "robot_program", a whole program."""
    problem = _problem(name)
    if problem is None:
        return standalone(find_exercise(name).solution)
    if problem.program is None:
        raise ValueError(f"{name} has no model program")
    return problem.program()


def _problem(name: str) -> Problem | None:
    if not (isinstance(name, str) and (name in PROBLEMS or name.endswith("_program"))):
        return None
    return PROBLEMS.load(name.removesuffix("_program"), Problem)


def plan(source: str) -> list[str]:
    """A line for each function: how it is called, its docstring, and which others it calls."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    lines = []
    for function in functions:
        used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        calls = [other.name for other in functions if other.name in used - {function.name}]
        words = (ast.get_docstring(function) or "").split()
        if calls:
            words.append(f"It uses {', '.join(calls)}.")
        if function.name in used:
            words.append("It calls itself.")
        call = f"{function.name}({ast.unparse(function.args)})"
        lines.append(f"{call}: {' '.join(words)}" if words else call)
    return lines


def skeleton(source: str) -> str:
    """The source with `...` for each value and test. Imports, constants and names stay."""
    tree = ast.parse(source)
    for statement in tree.body:
        if not _is_constant(statement):
            for node in ast.walk(statement):
                _blank(node)
    return ast.unparse(tree)


def _is_constant(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]).isupper()


def _blank(node: ast.AST) -> None:
    match node:
        case ast.Assign() | ast.AugAssign() | ast.Return() | ast.Yield():
            node.value = node.value and _GAP
        case ast.If() | ast.While():
            node.test = _GAP
        case ast.For():
            node.iter = _GAP
        case ast.Subscript():
            node.slice = _GAP
        case ast.Call() if node.args or node.keywords:
            node.args, node.keywords = [_GAP], []
