"""Where the course's content is. The tools import no game, but ask here for a thing by name."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

from gridlib.formats.lines import excerpt

T = TypeVar("T")


class Registry:
    """Names, each with its place as "module:attribute". Only what is asked for is imported."""

    def __init__(self, noun: str, places: dict[str, str]) -> None:
        self.noun, self.places = noun, places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def load(self, name: str, kind: type[T]) -> T:
        """The thing with that name, which must be of that kind."""
        if not isinstance(name, str) or name not in self.places:
            raise unknown_name(self.noun, name, list(self))
        found = resolve_name(self.places[name])
        if not isinstance(found, kind):
            raise TypeError(f"{self.places[name]} should be a {kind.__name__}")
        return found


def unknown_name(noun: str, name: object, known: list[str]) -> ValueError:
    """The error for a name that is not among those known, with the nearest if one is near."""
    spelt = str(name).strip().lower()
    close = get_close_matches(spelt, known, n=1) or [other for other in known if other in spelt]
    cure = f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(known)}"
    return ValueError(f"there is no {noun} called {excerpt(name)}; {cure}")


_GAME_NAMES = ("shark", "othello", "puyo", "firestorm")
GAMES = Registry("game", {name: f"gridlib.{name}:GAME" for name in _GAME_NAMES})

# The folder lesson_05_gravity is for the notebook 05_gravity, and project_puyo for projects/puyo.
_FILES = sorted(Path(__file__).parent.glob("exercises/*/lesson.py"))
_PLACES = {
    folder.removeprefix("lesson_").replace("project_", "projects/"): (
        f"gridlib.exercises.{folder}.lesson:LESSON"
    )
    for folder in (file.parent.name for file in _FILES)
}
LESSONS = Registry("lesson", _PLACES)

OPTIONAL = ("11_", "projects/")  # how the names of optional lessons begin
NEEDS_NUMPY = ("projects/firestorm",)  # so their exercises cannot run in a browser

# Every problem, under the lesson whose reader goes on to solve it for the judge.
JUDGED = {
    "07_shark_game": ["shark"],
    "09_othello_games": ["othello"],
    "12_headings": ["robot", "snake", "dice"],
    "13_all_at_once": ["dust", "fireballs", "rings"],
    "14_more_search": ["tomatoes", "walls", "babyshark"],
    "15_every_choice": ["lab", "tiles", "teenshark"],
    "16_pieces": ["forest", "knights"],
    "17_actors": ["relics", "runners"],
    "projects/firestorm": ["firestorm"],
    "projects/puyo": ["puyo"],
}

_JUDGED_NAMES = chain(_GAME_NAMES, *JUDGED.values())  # the games are listed first
PROBLEMS = Registry("problem", {name: f"gridlib.problems.{name}:PROBLEM" for name in _JUDGED_NAMES})
