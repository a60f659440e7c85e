"""Read the cells of a notebook as a student handed it in, whichever editor saved it."""

import json
import re
from typing import Any, NamedTuple

from nbformat import NotebookNode

from gridlib.coursework.layout import Layout, dig, is_code_answer, name_of
from gridlib.formats.lines import decode

_BINDING = r"(?m)^((def|class)\s+{0}\b|{0}\s*=[^=]|(from\s.*\s)?import\s[^#\n]*\b{0}\s*(,|#|$))"


def binds(code: str, name: str) -> bool:
    """Whether an unindented line of the code gives the name a value."""
    return bool(re.search(_BINDING.format(re.escape(name)), code))


def function_in(answer: NotebookNode) -> str:
    """The name of the last function in one of the assignment's cells, if it has one."""
    functions = re.findall(r"(?m)^def\s+(\w+)\s*\(", answer.source)
    return functions[-1] if functions and answer.cell_type == "code" else ""


class StudentCell(NamedTuple):
    """A cell as it was handed in, without its outputs."""

    kind: str
    source: str
    names: tuple[Any, Any]  # its nbgrader name and its Jupyter id, if it still has them
    attachments: Any = None

    def defines(self, answer: NotebookNode) -> bool:
        name = function_in(answer)
        return bool(name) and self.kind == "code" and binds(self.source, name)


def parse_notebook(data: bytes) -> dict[str, Any]:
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


def cells_of(notebook: dict[str, Any]) -> list[StudentCell]:
    """Read only what matters, since other editors write notebooks that nbformat rejects."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        try:
            source = "".join(cell.get("source") or "").encode("utf-8", "replace").decode()
        except (AttributeError, TypeError):
            raise ValueError(f"its cell {number} is damaged") from None
        kind = "code" if cell.get("cell_type") == "code" else "markdown"
        names = dig(cell, "metadata", "nbgrader", "grade_id"), cell.get("id")
        cells.append(
            StudentCell(kind, re.sub(r"\r\n?", "\n", source), names, cell.get("attachments"))
        )
    return cells


def belongs(cells: list[StudentCell], layout: Layout) -> bool:
    """Whether this is the assignment at all, and not some other notebook."""
    for answer in filter(is_code_answer, layout.master.cells):
        if any(cell.defines(answer) or name_of(answer) in cell.names for cell in cells):
            return True
    return False
