"""Copy and compare arguments and answers."""

import copy
import math
from collections.abc import Iterable, Mapping, Set
from typing import Any

from gridlib.formats.arrays import without_numpy

_SCALARS = frozenset({int, str, float, bool, type(None)})


def copied(value: Any) -> Any:
    """A deep copy, made quickly for lists and tuples."""
    if type(value) in (list, tuple):
        return type(value)([item if type(item) in _SCALARS else copied(item) for item in value])
    return copy.deepcopy(value)


def as_lists(value: Any, levels: int = 4) -> Any:
    """Lists for sets, arrays and generators. A generator's code runs here, under the guard."""
    value = without_numpy(value)
    if not levels or isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return value
    items = [item if type(item) in _SCALARS else as_lists(item, levels - 1) for item in value]
    return tuple(items) if isinstance(value, tuple) else items


def settled(value: Any, levels: int = 20) -> Any:
    """A copy made of lists, tuples, sets and dictionaries. A generator's code runs here."""
    value = without_numpy(value)
    if not levels:
        raise ValueError("the result holds itself, or is nested over 20 deep")
    if isinstance(value, int | str | bytes):
        return value
    if isinstance(value, Set):
        return set(value)
    if isinstance(value, Mapping):
        return {key: settled(item, levels - 1) for key, item in value.items()}
    if isinstance(value, Iterable):
        items = [settled(item, levels - 1) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if hasattr(value, "__dict__") and repr(value) == object.__repr__(value):
        return settled(vars(value), levels - 1)  # an object of a learner's own class
    return value


def same(one: Any, other: Any) -> bool:
    """Whether two settled values are equal, but for tuples, a set's order and rounding."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, set) or isinstance(other, set):
        return one == other or same_items(one, other)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, float) and isinstance(other, float):
        both_nan = math.isnan(one) and math.isnan(other)
        return both_nan or math.isclose(one, other, abs_tol=1e-12)
    return bool(one == other)


def same_items(one: Any, other: Any) -> bool:
    """Whether two collections hold the same things, in any order."""
    if not (isinstance(one, list | tuple | set) and isinstance(other, list | tuple | set)):
        return False
    return same(sorted(one, key=_order), sorted(other, key=_order))


def _order(item: Any) -> str:
    if isinstance(item, set | frozenset):
        return repr(sorted(map(_order, item)))
    return repr([_order(part) for part in item] if isinstance(item, list | tuple) else item)
