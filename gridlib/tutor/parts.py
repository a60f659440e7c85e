"""The parts of anything that the tutor says, laid out as plain text or as HTML."""

import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import TYPE_CHECKING, Literal, NamedTuple

from gridlib.run.literal import max_digits
from gridlib.tutor.lessons import lesson_path, lesson_words
from gridlib.view.frame import Frame
from gridlib.view.page import still_html

if TYPE_CHECKING:
    from jinja2 import Template

Prose = Literal["headline", "words", "mistake", "aside", "folded", "lesson"]
Verbatim = Literal["code", "listing", "exhibit", "picture", "change"]


class Part(NamedTuple):
    """One that is empty is left out. parts.html shows how each kind looks."""

    kind: Prose | Verbatim
    text: str = ""  # for a lesson, its notebook; for a picture, what plain text shows instead
    title: str = ""
    right: str | None = None  # an exhibit is marked wherever it differs from this
    picture: Callable[[], Frame | None] | None = None  # slow to make, and plain text needs none


class Note:
    """A few parts that show themselves at the end of a cell. The mood colours their edge."""

    def __init__(self, parts: list[Part], mood: str = "neutral", wraps: bool = True) -> None:
        self._parts, self._mood, self._wraps = parts, mood, wraps

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, map(self._plain, self._parts)))

    @max_digits(0)
    def _repr_html_(self) -> str:
        parts = [part for part in self._parts if part.text or part.title or part.picture]
        return _template().render(parts=parts, mood=self._mood)

    def _plain(self, part: Part) -> str:
        match part.kind:
            case "change":
                return ""
            case "listing" | "picture":
                return part.text
            case "code":
                return textwrap.indent(part.text, "    ")
            case "exhibit":
                return f"{part.title}:\n{part.text}"
            case "folded":
                prose = f"{part.title}: {part.text}"
            case "lesson":
                prose = f"See {lesson_words(part.text)}."
            case _:
                prose = " ".join(filter(None, [part.title, part.text]))
        return textwrap.fill(prose, 88) if self._wraps else prose


@cache
def _template() -> "Template":
    from jinja2 import Template  # a command that prints only text does not wait for it

    source = files("gridlib.tutor").joinpath("parts.html").read_text(encoding="utf-8")
    template: Template = Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template.globals.update(
        drawn=_drawn, compared=_compared, lesson_path=lesson_path, lesson_words=lesson_words
    )
    return template


def _drawn(part: Part) -> str:
    frame = part.picture and part.picture()
    return still_html(frame) if frame and frame.panels else ""


def _compared(text: str, right: str) -> Iterator[tuple[str, bool]]:
    """Each character of the text, and whether the right text has another in its place."""
    rows = zip_longest(text.splitlines(keepends=True), right.splitlines(), fillvalue="")
    for row, right_row in rows:
        for mine, wanted in zip_longest(row, right_row, fillvalue=""):
            yield mine, mine not in (wanted, "", "\n")
