import pytest

from gridlib.coursework.folder import Folder
from gridlib.coursework.handed_in import cells_of, parse_notebook
from gridlib.coursework.layout import name_of
from gridlib.coursework.repair import repaired
from tests.coursework.classroom import handout


@pytest.fixture(scope="module")
def layout(drafted):
    return Folder(drafted, "shark").layout


def mended(notebook, layout):
    cells = repaired(cells_of(parse_notebook(notebook.bytes())), layout).cells
    return {name_of(cell) or cell.source: cell.source for cell in cells}


def test_a_written_answer_is_found_without_its_metadata(drafted, layout):
    notebook = handout(drafted).write("written", "Because.").without_metadata()
    assert mended(notebook, layout)["written"] == "Because."


def test_an_import_added_to_a_locked_cell_is_kept(drafted, layout):
    cells = list(mended(handout(drafted).write("setup", "import heapq"), layout))
    assert cells.index("setup") < cells.index("import heapq") < cells.index("slide")


def test_all_the_answers_in_one_cell_are_not_replaced_by_blanks(drafted, layout):
    notebook = handout(drafted).write("slide", "def slide(b): pass\ndef twist(b): pass")
    assert sum("def twist" in source for source in mended(notebook, layout).values()) == 1


@pytest.mark.parametrize(
    "line", ["from mine import twist", "from mine import turn as twist, x", "twist = turn"]
)
def test_an_answer_that_is_bound_in_a_later_cell_is_the_one_tested(drafted, layout, line):
    assert mended(handout(drafted).add("written", line), layout)["twist"] == line
