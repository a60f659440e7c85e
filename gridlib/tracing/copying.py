"""Copy someone's values into built-in types, without calling a method that they wrote."""

from collections import deque
from contextlib import suppress
from enum import Enum
from itertools import chain, repeat
from math import log10
from operator import is_
from sys import getsizeof, stdlib_module_names
from types import MemberDescriptorType
from typing import Any

MAX_ITEMS, MAX_CELLS = 400, 30_000  # of a larger collection, only the length is kept
MAX_BITS = 2000  # Python may refuse to write out a longer number
PLAIN = frozenset({int, float, bool, str, type(None)})

_COLLECTIONS = (list, tuple, deque, set, frozenset, dict, bytearray)
_FREE = frozenset(map(id, [None, True, False, *range(-5, 257)]))  # Python has one of each
_DESCRIBED_BYTES = 1000
_MAX_TUPLE = 4


class Full(Exception):
    """The copies have taken all the room that they were given."""


class _Described(str):
    """‹Words› in place of a value that is not copied. They equal it for as long as they fit it."""

    kind: type | None = None
    fields: dict[str, Any]  # an object's plain ones: if they are all, quicker to compare than words
    is_whole: bool  # it has no others, so each change to it changes the words

    def __eq__(self, other: object) -> bool:
        if type(other) is self.kind:
            return self.fields == other.__dict__
        return str.__eq__(self, other if isinstance(other, str) else _words(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return _Described, (f"{self!s}",), {"fields": self.fields, "is_whole": self.is_whole}

    __hash__ = str.__hash__


class Copier:
    def __init__(self, room: float) -> None:
        self.room = room  # in bytes
        self.tuple_types: set[type] = set()  # of the namedtuples that were copied

    def spend(self, size: int) -> None:
        self.room -= size + -size % 16  # as Python rounds it up
        if self.room < 0:
            raise Full

    def copy(self, value: Any, before: Any = None, levels: int = 4) -> Any:
        """The copy shares with `before`, an earlier one, whatever has not changed."""
        if _is_plain(value):
            if id(value) not in _FREE:  # a text is in memory twice while it is being saved
                self.spend(getsizeof(value) * (2 if type(value) is str else 1))
            return value
        if _is_small_array(value):
            return self.copy(value.tolist(), before, levels)
        if not isinstance(value, _COLLECTIONS) or not levels or _is_large(value):
            return self._described(value)
        kind: Any = next(kind for kind in _COLLECTIONS if isinstance(value, kind))
        if kind is tuple and type(value) is not tuple:
            self.tuple_types.add(type(value))
        olds = before if type(before) is kind else kind()
        items = self._items(value, olds, levels - 1)
        if isinstance(value, dict):
            copy = dict(zip(items, self._items(value.values(), olds.values(), levels - 1)))
        elif type(value) is tuple and all(map(is_, items, value)):
            copy = value  # type: ignore[assignment]
        else:
            copy = kind(items)
        if len(copy) < len(value):  # objects that differ have got the same words
            return self._described(value)
        self.spend(getsizeof(copy))
        return copy

    def _items(self, items: Any, olds: Any, levels: int) -> list[Any]:
        # What is in both cannot change. Numbers are paid for again, since pickle shares none.
        shared = {id(old) for old in olds if type(old) is not int and type(old) is not float}
        copies = []
        for item, old in zip(items, chain(olds, repeat(None))):
            if id(item) in _FREE or id(item) in shared:
                copies.append(item)
            elif type(item) in PLAIN or old is None or differs(item, old):
                copies.append(self.copy(item, old, levels))
            else:
                copies.append(old)
        return copies

    def _described(self, value: Any) -> str:
        words = _Described(_words(value))
        fields = fields_of(value)
        words.fields = {name: item for name, item in fields.items() if _is_simple(item)}
        is_object = bool(fields) and not isinstance(value, _COLLECTIONS)
        words.is_whole = is_object and len(words.fields) == len(fields)
        if words.is_whole and not _slots(type(value)):
            words.kind = type(value)
        self.spend(_DESCRIBED_BYTES + 2 * len(words))
        return words


def differs(value: Any, copy: Any) -> bool:
    """Whether the value has changed since the copy was made."""
    try:
        # The copy comes first, so that its == is asked, and not the value's.
        return bool(copy != (value.tolist() if _is_small_array(value) else value))
    except Exception:  # arrays in a list do not compare as True or False
        return True


def _is_plain(value: Any) -> bool:
    return value.bit_length() <= MAX_BITS if type(value) is int else type(value) in PLAIN


def _is_simple(field: Any) -> bool:
    """Plain, or a few plain values that cannot change, such as a (row, col)."""
    if type(field) is tuple:
        return len(field) <= _MAX_TUPLE and all(map(_is_plain, field))
    return _is_plain(field)


def _is_small_array(value: Any) -> bool:
    kind = type(value)
    return kind.__module__ == "numpy" and hasattr(kind, "tolist") and value.size <= MAX_CELLS


def _is_large(collection: Any) -> bool:
    first = next(iter(collection), None)
    width = len(first) if isinstance(first, _COLLECTIONS) else 1
    return len(collection) > MAX_ITEMS or len(collection) * width > MAX_CELLS


def fields_of(value: Any) -> dict[str, Any]:
    fields = {}
    for name, slot in _slots(type(value)).items():
        with suppress(AttributeError):  # it has no value yet
            fields[name] = slot.__get__(value)
    with suppress(AttributeError):
        fields |= object.__getattribute__(value, "__dict__")  # getattr might call __getattr__
    return fields


def _slots(kind: type) -> dict[str, Any]:
    """Not those of Python's own classes, which differ from version to version."""
    return {
        name: member
        for owner in kind.__mro__
        if "__slots__" in vars(owner)
        and owner.__module__.partition(".")[0] not in stdlib_module_names
        for name, member in vars(owner).items()
        if type(member) is MemberDescriptorType
    }


def _words(value: Any) -> str:
    if type(value) is int:
        return f"‹a number of about {int(value.bit_length() * log10(2)) + 1:,} digits›"
    if isinstance(value, _COLLECTIONS):
        return f"‹{len(value):,} items›"
    if isinstance(value, Enum):
        return f"‹{value.name}›"
    fields = [repr(item) for item in fields_of(value).values() if _is_simple(item)]
    return f"‹{' '.join([type(value).__name__, *fields])}›"
