"""A game that has been played, with every turn kept, for replay and compare."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from gridlib.formats.arrays import Array
from gridlib.formats.lines import plural
from gridlib.view.frame import Film, Frame

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game(ABC):
    """Each game's frames.py has a subclass, which tells it in words and pictures."""

    _title: ClassVar[str]
    _unit: ClassVar[str] = "turn"
    _poster: ClassVar[int] = 0

    start: Array
    turns: tuple[Any, ...]  # each with the board that it left
    _by_the_rules_: Callable[[], Self]  # the same game with none of the caller's steps
    _yours: frozenset[str] = frozenset()  # the steps that the caller replaced

    @property
    def board(self) -> Array:
        return self.turns[-1].board if self.turns else self.start

    @abstractmethod
    def _opening(self) -> Frame: ...

    @abstractmethod
    def _turn_frames(self, turn: Any, number: int) -> Iterator[Frame]: ...

    @abstractmethod
    def _ending(self) -> Frame: ...

    def _film_(self, turns: range) -> Film:
        def frames() -> Iterator[Frame]:
            if 0 in turns:
                yield self._opening()
            for number, turn in enumerate(self.turns, 1):
                if number in turns:
                    yield from self._turn_frames(turn, number)
            if len(self.turns) in turns or len(self.turns) + 1 in turns:
                yield self._ending()

        return Film(self._title, frames, unit=self._unit, poster=self._poster)


def bounded(turns: Iterable[T], cells: int, yours: Collection[str], unit: str) -> Iterator[T]:
    """The turns of a game that empties a cell in each. More turns than cells are refused."""
    for number, turn in enumerate(turns):
        if number == cells:
            raise ValueError(
                f"the game never ends with your {' and '.join(yours)}: it is still going after "
                f"{plural(cells, unit)}, one for every cell. Each {unit} must leave the board "
                f'emptier than it found it. check("{next(iter(yours))}", ...) can find a small '
                "board that shows why."
            )
        yield turn
