"""Nothing secret is handed out: look through all that would be released, and say where it is."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from gridlib.coursework.assigning.contents import Contents
from gridlib.coursework.assigning.markers import Markers, markers_of, secret_regions
from gridlib.coursework.folder import Folder
from gridlib.coursework.layout import Layout, is_test, name_of

PUBLIC = "public"  # a cell's tag, by which the teacher says that its text is no secret

# Honest papers repeat a secret's odd line or small helper, so a copy is most of a short secret,
# half of a longer one, or a long stretch of any. The sizes are in characters, once squeezed.
_MOST = 0.8
_LARGEST_HELPER = 120
_LONG_STRETCH = 200
_SHORTEST_LINE = 8
_SHORTEST_SECRET = 20
_SHORTEST_SENTENCE = 40

_LAYOUT = re.compile(r"""\\[nt]|[\s"'`$\\*_(),\[\]{}‘’“”]+""")  # what exports and formatters alter


class Secret:
    """One region of a source cell, less what the handout is meant to show."""

    def __init__(
        self, place: str, cell: NotebookNode, text: str, layout: Layout, pictures_shown: set[str]
    ) -> None:
        self.cell = place  # where it is in the source, for messages
        is_code, shown = cell.cell_type == "code", layout.handout.cells
        if is_code:
            lines = {_squeezed(line) for line in _code_lines(text) if re.search(r"[^\W\d]", line)}
            if is_solution(cell) and sum(map(len, lines)) < 2 * _SHORTEST_SECRET:
                above = _code_lines(cell.source.partition(text)[0])[-1:]  # alone, it is anybody's
                lines = {_squeezed("".join(above + _code_lines(text)))}
            telling = {line for line in lines if line.startswith("assert")}
            shortest = _SHORTEST_SECRET
        else:
            lines = telling = set(map(_squeezed, _sentences(text)))
            shortest = _SHORTEST_SENTENCE
        # Hidden tests often repeat the visible ones.
        given = [one for one in shown if _is_public(one) or (is_test(cell) and is_test(one))]
        public = _squeezed("\n".join(one.source for one in given))
        in_view = _squeezed("\n".join(one.source for one in shown))
        # Its lines of code or its sentences, and those that give something away even alone.
        self.lines = {line for line in lines if len(line) >= _SHORTEST_LINE and line not in public}
        self.telling = {line for line in telling if len(line) >= shortest and line not in in_view}
        drawn = [text, cell.get("attachments"), cell.get("outputs") if is_solution(cell) else None]
        self.pictures = _json_contents(drawn).pictures - pictures_shown
        # What compiling its code would leave of it, and the names of the files that its text shows.
        self.names = set(re.findall(r"\bdef (\w+)", cell.source) if is_code else ())
        links = re.findall(r"""(?:\]\(<?|\bsrc=["'])([^)>"'\n]+)""", "" if is_code else text)
        files = {Path(unquote(link.strip())).name for link in links if ":" not in link}
        self.links = {name for name in files if _squeezed(name) not in in_view}

    def is_copied_in(self, squeezed: str) -> bool:
        whole = sum(map(len, self.lines))
        found = sum(len(line) for line in self.lines if line in squeezed)
        enough = min(_MOST * whole, max(whole / 2, _LARGEST_HELPER), _LONG_STRETCH)
        return found >= max(enough, _SHORTEST_SECRET)


def refuse_leaks(folder: Folder) -> None:
    if leak := next(_leaks(folder), None):
        raise ValueError(f"{leak}. No handout was written")


def _check_unmarked_test(cell: NotebookNode, regions: list[str]) -> None:
    """With both of its markers gone, a test is known to be secret only by what it says."""
    if not is_test(cell) or _is_public(cell):
        return
    shown = cell.source
    for region in regions:
        shown = shown.replace(region, "")
    code = "\n".join(_code_lines(shown))
    cure = f"put it between hidden tests' markers, or else give the cell the tag `{PUBLIC}`"
    is_called_hidden = name_of(cell).endswith("-hidden") or shown.startswith("# Hidden tests of ")
    if is_called_hidden and code and not regions:
        raise ValueError(f"it is called hidden, but all its code would be handed out; {cure}")
    for reference in re.findall(r"\bcoursework\.stress\([^,]*,[^,]*,\s*(\w+)", code):
        if re.search(rf"\bdef {reference}\(", code):
            raise ValueError(f"its function `{reference}` is a solution; {cure}")


def _leaks(folder: Folder) -> Iterator[str]:
    source, pairs, regions = folder.source_path, markers_of(folder.config), []
    for number, cell in enumerate(folder.read_source().cells, 1):
        try:
            texts = secret_regions(cell, pairs)
            _check_unmarked_test(cell, texts)
            regions += [(_place(number, cell), cell, text) for text in texts]
        except ValueError as error:
            yield f"{source}, {_place(number, cell)}: {error}"
    handout, pictures = folder.layout.handout, _pictures_in_view(folder.layout)
    secrets = [Secret(*region, folder.layout, pictures) for region in regions]
    parts = {"the notebook's metadata": handout.metadata}
    for number, cell in enumerate(handout.cells, 1):
        place = _place(number, cell)
        squeezed = _squeezed(cell.source)
        for secret in secrets:
            if secret.is_copied_in(squeezed):
                yield (
                    f"{source}, {place}: it repeats what {secret.cell} keeps secret; take that "
                    f"out, or give the cell the tag `{PUBLIC}` if students are meant to have it"
                )
        for key in cell.keys() - {"source", "id", "cell_type", "execution_count"}:
            parts[f"the {key} of {place}"] = cell[key]
    for place, part in parts.items():
        if held := _secret_in(_json_contents(part), secrets, pairs):
            yield f"{source}, {place}: it holds {held}; take that out"
    for name, data in folder.layout.files.items():
        path, cure = source.parent / name, "move it out of that folder"
        try:
            held = _secret_in(Contents(data), secrets, pairs)
        except ValueError as error:
            yield f"{path} cannot be searched for secrets ({error}); unpack it, or {cure}"
            continue
        for secret in secrets:
            if path.name in secret.links:
                held = f"what only {secret.cell} shows"
        if held:
            yield f"{path} would be handed out, and holds {held}; {cure}"


def _secret_in(contents: Contents, secrets: list[Secret], pairs: list[Markers]) -> str:
    squeezed = "\n".join(map(_squeezed, contents.texts))
    for secret in secrets:
        if secret.is_copied_in(squeezed) or any(line in squeezed for line in secret.telling):
            return f"what {secret.cell} keeps secret"
        if secret.pictures & contents.pictures:
            return f"the picture of {secret.cell}"
        for code in contents.bytecode:
            if secret.names and all(name.encode() in code for name in secret.names):
                return f"the code of {secret.cell}, compiled"
    for pair in pairs:  # an export of an earlier draft, or of another paper
        if _squeezed(pair.begin) in squeezed and _squeezed(pair.end) in squeezed:
            return f"lines marked {pair.begin}"
    return ""


def _pictures_in_view(layout: Layout) -> set[str]:
    """Those that the handout's text shows. An answer may well repeat its question's picture."""
    texts = [cell for cell in layout.handout.cells if cell.cell_type == "markdown"]
    pictures = _json_contents([[cell.source, cell.get("attachments")] for cell in texts]).pictures
    words = unquote("\n".join(cell.source for cell in layout.handout.cells))
    for name, data in layout.files.items():
        if Path(name).name in words:
            with suppress(ValueError):  # refused later, by name
                pictures |= Contents(data).pictures
    return pictures


def _place(number: int, cell: NotebookNode) -> str:
    return f"cell {number} ({name_of(cell)!r})" if name_of(cell) else f"cell {number}"


def _json_contents(value: object) -> Contents:
    return Contents(json.dumps(value).encode())


def _is_public(cell: NotebookNode) -> bool:
    return PUBLIC in cell.metadata.get("tags", [])


def _code_lines(code: str) -> list[str]:
    """Without the comments, which a copy may have lost."""
    lines = [re.sub(r"^\s*#.*|\s\s#.*", "", line) for line in code.split("\n")]
    return [line for line in lines if line.strip()]


def _sentences(markdown: str) -> list[str]:
    """Without the pictures, links' addresses, tags and bullets, which an export does not show."""
    words = re.sub(r"!\[.*?\]\(.*?\)|(?<=\])\(.*?\)|</?[a-z][^<>]*>", "", markdown)
    words = re.sub(r"(?m)^\s*([-+>#]+|\d+\.)\s", "", words)
    return re.split(r"[.!?](?:\s|$)|[\n|]", words)


def _squeezed(text: str) -> str:
    return _LAYOUT.sub("", unicodedata.normalize("NFKC", text)).casefold()
