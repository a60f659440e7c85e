"""Plain words for the exceptions that beginners meet most, found by their name and message."""

import inspect
import re

from gridlib.run.answers import ANYTHING, Answer
from gridlib.run.cases import Case, Function
from gridlib.run.guard import MAX_GROWTH
from gridlib.run.outcome import MEMORY, Outcome

_HEADLINES = {
    None: "gives a wrong answer",
    "crash": "stops with an error",
    "endless": "does not finish",
    "nonsense": "returns the wrong kind of thing",
}
_START = "deque(start) and set(start) hold a cell's two numbers, but deque([start]) holds the cell."
_COMPARE = "Compare what the program reads with the input, line by line."

# A pattern for "Name: message", or for C++'s or Java's line, and its usual meaning. The first that
# matches is used. These are true only of a whole program.
_IN_A_PROGRAM = {
    r"^EOFError": f"The program asks for another line after the input has ended. {_COMPARE}",
    r"^ValueError: invalid literal for int|NumberFormatException|InputMismatchException": (
        f"The program takes something for one whole number that is not one. {_COMPARE}"
    ),
    r"^ModuleNotFoundError": "That module is not installed. A real judge has few beyond Python's.",
    r"FileNotFound(Error|Exception)": "A judge provides no files. Read standard input.",
    r"^RecursionError|StackOverflowError": (
        "Calls went too deep. Either a search returns to cells that it has already visited, or it "
        "is right but long, and needs a queue or a stack in place of recursion."
    ),
    r"""^TypeError: .*(['"]str['"] and 'int'|'int' and 'str'|concatenate str|not str$)""": (
        "Text is used as a number. What input() gives is text until int() turns it into one."
    ),
    r"^NameError": (
        "The file runs alone, so it knows nothing that a notebook defines. Check the name's "
        "spelling, and paste its function, constant or import in above the line that needs it."
    ),
}
_ANYWHERE = {
    r"^ValueError: (not enough|too many) values to unpack": (
        "The number of names on the left differs from the number of values on the right."
    ),
    r"^MemoryError|OutOfMemoryError|std::bad_alloc": (
        "Memory ran out. Often a queue grows for ever, because visited cells are added again."
    ),
    r"^ZeroDivisionError|ArithmeticException: / by zero": "Something is divided by zero.",
    r"^IndexError: pop from": "An item is taken from a list or a queue that is empty.",
    r"^IndexError: (string|tuple) index|IndexOutOfBoundsException|std::out_of_range": (
        "An index is out of range. With n items, the indexes run from 0 to n - 1."
    ),
    r"^TypeError: 'map' object|^TypeError: object of type 'map'": (
        "map(...) is not a list, and can be read only once. Write list(map(...))."
    ),
    r"changed size during iteration|mutated during iteration|ConcurrentModificationException": (
        "A collection is changed while a loop goes through it. Loop over a copy."
    ),
    r"NoSuchElementException": (
        "The program asks for more than there is: past the end of the input or of a line, or from "
        "an empty queue."
    ),
    r"NullPointerException": (
        "A value here is null: an object that was never made, a line read after the input's end, "
        "or an item polled from an empty queue."
    ),
    r"^AttributeError: 'dict' object has no attribute 'add'": (
        "This is a dictionary, not a set. {} makes an empty dictionary; an empty set is set()."
    ),
    r"^AttributeError: '(list|set|collections.deque)' .* attribute '(add|append)'": (
        "A set grows with add, and a list or a deque with append."
    ),
    r"^AttributeError: 'list' object has no attribute 'popleft'": (
        "Only a deque has popleft. Make the queue with deque([start])."
    ),
    r"^TypeError: cannot unpack non-iterable int": (
        f"One number is here, where a pair such as (row, col) is needed. In a search, {_START}"
    ),
    r"^TypeError: 'int' object is not subscriptable": (
        f"Square brackets follow a number here, not a list or a cell. In a search, {_START}"
    ),
    r"^TypeError: .*\b(append|add)\(\) takes exactly one argument \(2": (
        "A cell is one item, so it needs brackets of its own: append((r, c)) or add((r, c))."
    ),
    r"^TypeError: int\(\) argument .* not 'list'": (
        "int turns one word into a number, not a whole list. Call it on each word in turn."
    ),
    r"^TypeError: list indices must be .* not tuple": (
        "A list takes one number in its brackets. For a cell, write board[row][col], not "
        "board[cell] or board[row, col]."
    ),
    r"^(Type|Attribute)Error: .*'NoneType'|^ValueError: .*\bboard\b.*\bNone\b": (
        "A value here is None. That comes from a function without a return, or from .get with a "
        "missing key. If a function changes the board in place, call it alone: board = place(...) "
        "would make board None."
    ),
    r"^TypeError: .*unhashable type: '(list|set)'": (
        "A set's items and a dictionary's keys cannot be lists or sets. Write a cell as (r, c), "
        "not [r, c], and add many cells at once with update, not add."
    ),
    r"^TypeError: argument of type 'int' is not": (
        "The word `in` needs a list or a set after it, but here it has one number."
    ),
    r"^TypeError: '(tuple|str)' object does not support item assignment": (
        "A tuple or a string cannot be changed. list(row) makes a copy that can."
    ),
    r"^IndexError: list (assignment )?index out of range": (
        "An index is outside its list. In a list of n items, the last index is n - 1."
    ),
    r"^KeyError: ": "A dictionary or a set was asked for something that is not in it.",
    r"^ValueError: (min|max)\(\) .*empty": "min and max need at least one item, and here got none.",
    r"^ValueError: .* is not a group: it has no coloured block": (
        "If the board has changed since its groups were found, find them again."
    ),
    r"^UnboundLocalError: ": (
        "A function reads this variable before giving it a value. A variable that a function "
        "assigns to is its own, even if there is one of that name outside."
    ),
    r"^NameError": "Check the name's spelling, and that the code that defines it has been run.",
}


def meaning(error: str, message: str) -> str:
    """What an exception usually means, or nothing if it is not a usual one."""
    return _looked_up(f"{error}: {message}", _ANYWHERE)


def crash_meaning(report: str) -> str:
    """The same for the last exception in a program's traceback, in any of the judge's languages."""
    named = re.findall(r'(?m)^\w+Error\b.*|^Exception in thread ".*|^terminate.*', report)
    last = named[-1] if named else ""
    return _looked_up(last, _IN_A_PROGRAM) or _looked_up(last, _ANYWHERE)


def _looked_up(said: str, meanings: dict[str, str]) -> str:
    return next((words for pattern, words in meanings.items() if re.search(pattern, said)), "")


def headline(outcome: Outcome) -> str:
    """What a failing function does, to follow its name."""
    greedy = outcome.fault == "endless" and outcome.detail == MEMORY
    return "uses too much memory" if greedy else _HEADLINES[outcome.fault]


def crash_lines(outcome: Outcome) -> str:
    return f"{outcome.line}\ncalled from {outcome.caller}" if outcome.caller else outcome.line


def fault_words(outcome: Outcome, answer: Answer = ANYTHING) -> str:
    if outcome.fault == "endless" and outcome.detail == MEMORY:
        return (
            f"It was stopped: it asked for over {MAX_GROWTH // 10**6} MB of memory. Look for a "
            "very large table, or a list or queue that keeps growing."
        )
    if outcome.fault == "endless":
        return "It was stopped: it loops for ever, or is far too slow."
    if outcome.fault == "crash":
        return f"{outcome.error}: {outcome.detail}" if outcome.detail else outcome.error
    if outcome.returned_none and not answer.in_place:
        return (
            f"It should return {answer.described}, but it returned None. Is a return missing? "
            "Methods that change a list, such as sort and reverse, also give None."
        )
    return f"It should return {answer.described}, but {outcome.detail}."


def wrong_parameters(function: Function, right: Function, case: Case) -> str:
    """The right function's parameters, if this one cannot be called with the case."""
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        names = list(inspect.signature(right).parameters)[: len(case)]
        return f"({', '.join(names)})"
    except ValueError:  # a built-in with no signature
        pass
    return ""
