"""An assignment as its source notebook has it, which the teacher may have edited."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution, is_task


def name_of(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def points_of(cell: NotebookNode) -> float:
    return float(cell.metadata.nbgrader["points"])


def is_test(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code" and is_grade(cell) and not is_solution(cell))


def functions_in(source: str) -> list[str]:
    return re.findall(r"(?m)^def\s+(\w+)\s*\(", source)


def tests_by_task(cells: list[NotebookNode]) -> dict[str, list[NotebookNode]]:
    """A test belongs to the answer cell above it."""
    tasks: dict[str, list[NotebookNode]] = {}
    answer = ""
    for cell in cells:
        if cell.cell_type == "code" and is_solution(cell) and not is_grade(cell):
            answer = name_of(cell)
        elif is_test(cell):
            tasks.setdefault(answer or name_of(cell), []).append(cell)
    return tasks


@dataclass(frozen=True)
class Layout:
    master: NotebookNode  # without the solutions, but with the hidden tests
    handout: NotebookNode
    files: dict[str, bytes]  # whatever else the teacher has put beside the source

    @cached_property
    def tasks(self) -> dict[str, dict[str, float]]:
        """Each task's test cells, with their points."""
        return {
            task: {name_of(cell): points_of(cell) for cell in tests}
            for task, tests in tests_by_task(self.master.cells).items()
        }

    @cached_property
    def by_hand(self) -> dict[str, float]:
        """The cells that the teacher marks, with their points."""
        return {
            name_of(cell): points_of(cell)
            for cell in self.master.cells
            if (is_grade(cell) or is_task(cell)) and not is_test(cell)
        }

    @property
    def max_score(self) -> float:
        return sum(sum(tests.values()) for tests in self.tasks.values())

    @cached_property
    def digest(self) -> str:
        """Changes when a mark could, so that better wording causes no regrade."""
        code = [cell.source for cell in self.master.cells if cell.cell_type == "code"]
        names = [name for cell in self.master.cells if (name := name_of(cell))]
        files = {name: digest(data) for name, data in self.files.items()}
        return digest(ascii([code, names, self.tasks, self.by_hand, files]).encode())


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
