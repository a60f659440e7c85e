"""Read a student's notebook, and put back every cell of the assignment that it should have."""

import copy
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_solution

from gridlib.coursework.folder import Folder
from gridlib.coursework.layout import Layout, functions_in, is_test, name_of
from gridlib.reading import decode

_BINDING = r"(?m)^(def\s+{0}\s*\(|{0}\s*=[^=]|from\s.*\simport\s[^#\n]*\b{0}\s*(,|#|$))"


class Found(NamedTuple):
    """A cell as it was handed in, without its outputs."""

    kind: str
    source: str
    names: tuple[Any, Any]  # its nbgrader name and its Jupyter id, if it still has them
    attachments: Any = None


class Repair(NbGraderPreprocessor):
    """The same step for `nbgrader autograde`, which runs it in the course folder."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        layout = Folder(Path.cwd(), resources["nbgrader"]["assignment"]).layout
        ours = resources["nbgrader"]["notebook"] == resources["nbgrader"]["assignment"]
        return (repaired(cells_of(nb), layout) if ours else nb), resources


def parse(data: bytes) -> dict[str, Any]:
    text = decode(data)
    if not text.strip():
        raise ValueError("it is empty")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ValueError(f"it is not a notebook, or it is damaged{place}") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise ValueError("it is not a notebook: it has no cells")
    return notebook


def cells_of(notebook: dict[str, Any]) -> list[Found]:
    """Other editors write notebooks that nbformat rejects, so only what matters is read."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        try:
            source = "".join(cell.get("source") or "").encode("utf-8", "replace").decode()
        except (AttributeError, TypeError):
            raise ValueError(f"its cell {number} is damaged") from None
        kind = "code" if cell.get("cell_type") == "code" else "markdown"
        names = dig(cell, "metadata", "nbgrader", "grade_id"), cell.get("id")
        cells.append(Found(kind, re.sub(r"\r\n?", "\n", source), names, cell.get("attachments")))
    return cells


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def belongs(cells: list[Found], layout: Layout) -> bool:
    """Whether this is the assignment at all, and not some other notebook."""
    answers = [
        cell for cell in layout.master.cells if cell.cell_type == "code" and is_solution(cell)
    ]
    return any(
        _defines(cell, each) or name_of(each) in cell.names for each in answers for cell in cells
    )


def repaired(cells: list[Found], layout: Layout) -> NotebookNode:
    """The student's own cells, in their order, with the assignment's fixed cells among them."""
    master = layout.master.cells
    copies = _copies(cells, layout)
    places = _places(len(cells), copies, master)
    placed, used = [], set()
    for index, cell in enumerate(master):
        cell, (place, step) = copy.deepcopy(cell), places[index]
        if is_solution(cell) and step == 0 and place not in used:
            _fill(cell, cells[place])
            used.add(place)
        elif is_solution(cell) and cell.cell_type == "code":
            cell.source = "# This answer was not in a cell of its own."  # a stub would replace it
        placed.append(((place, step, index), cell))
    pristine = {_squeezed(cell.source) for cell in [*master, *layout.handout.cells]}
    for place, found in enumerate(cells):
        stale_text = found.kind == "markdown" and any(
            place in each and not is_solution(cell) for cell, each in zip(master, copies)
        )
        if place not in used and _squeezed(found.source) not in pristine and not stale_text:
            own = v4.new_code_cell() if found.kind == "code" else v4.new_markdown_cell()
            placed.append(((place, 0, len(master)), _fill(own, found)))
    notebook: NotebookNode = v4.new_notebook(metadata=copy.deepcopy(layout.master.metadata))
    notebook.cells = [cell for _, cell in sorted(placed, key=lambda each: each[0])]
    tasks = {test: task for task, tests in layout.tasks.items() for test in tests}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if is_test(cell):
            cell.metadata["gridlib"] = {"task": tasks[name_of(cell)]}
    return notebook


def _copies(cells: list[Found], layout: Layout) -> list[list[int]]:
    """For each of the assignment's cells, where the student has it: by name, or else by content."""
    shown = {name_of(cell): cell.source for cell in layout.handout.cells}
    copies = []
    for cell in layout.master.cells:
        name = name_of(cell)
        texts = {_squeezed(cell.source), _squeezed(shown[name] if name else "")} - {""}
        named = [n for n, found in enumerate(cells) if name and name in found.names]
        same = [n for n, found in enumerate(cells) if _squeezed(found.source) in texts]
        if is_solution(cell):
            # The last definition is the one that counts, but never a spare copy of the blank.
            defining = [n for n, found in enumerate(cells) if _defines(found, cell)]
            written = [n for n in defining if n not in same] or [n for n in named if n not in same]
            copies.append(written or named or same)
        else:
            copies.append(named or same)
    taken = {place for each in copies for place in each}
    for index, cell in enumerate(layout.master.cells):
        if index and is_solution(cell) and cell.cell_type == "markdown" and not copies[index]:
            question = max(copies[index - 1], default=len(cells))
            later = [n for n in range(question + 1, len(cells)) if n not in taken]
            copies[index] = [n for n in later if cells[n].kind == "markdown"][:1]
    return copies


def _places(
    length: int, copies: list[list[int]], master: list[NotebookNode]
) -> list[tuple[int, int]]:
    """Where each of the assignment's cells goes: on a student's cell (step 0), or just after."""
    places: list[tuple[int, int]] = []
    answer = (-1, 1)
    for index, (cell, found) in enumerate(zip(master, copies)):
        previous = (places[-1][0], 1) if places else (-1, 1)
        place = (found[-1 if is_solution(cell) else 0], 0) if found else previous
        if is_test(cell):
            if not found:  # leave room for helpers that follow the answer
                later = [n for each in copies[index + 1 :] for n in each if n > previous[0]]
                place = (min(later, default=length) - 1, 1)
            place = max(place, (answer[0], 1), previous if is_test(master[index - 1]) else place)
        elif is_solution(cell):
            answer = place
        places.append(place)
    return places


def _defines(found: Found, answer: NotebookNode) -> bool:
    return found.kind == answer.cell_type == "code" and any(
        re.search(_BINDING.format(name), found.source) for name in functions_in(answer.source)[-1:]
    )


def _fill(cell: NotebookNode, found: Found) -> NotebookNode:
    cell.source = found.source
    if cell.cell_type == "markdown" and found.attachments:  # pictures pasted into an answer
        with suppress(AttributeError, TypeError):
            pictures = {
                name: {kind: "".join(data) for kind, data in forms.items()}
                for name, forms in found.attachments.items()
            }
            cell.attachments = nbformat.from_dict(pictures)
    return cell


def _squeezed(source: str) -> str:
    return "".join(source.split())
