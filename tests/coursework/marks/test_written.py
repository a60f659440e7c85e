"""A written answer is shown whole, rendered and inert."""

import base64
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import NotebookNode, v4

from gridlib.coursework.folder import Folder
from gridlib.coursework.handed_in import cells_of
from gridlib.coursework.marks.written import answer_cells, other_text, rendered
from gridlib.coursework.repair import repaired
from tests.coursework.classroom import handout

PNG = "data:image/png;base64,AAAA"


@pytest.fixture(scope="module")
def folder(drafted):
    return Folder(drafted, "shark")


def work_of(notebook, folder):
    """The answer and the other text, as the marking page shows them."""
    cells = repaired(cells_of(notebook.content), folder.layout).cells
    found = answer_cells(cells, "written", folder.layout), other_text(cells, folder.layout)
    return ["".join(map(rendered, parts)) for parts in found]


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("style", ["new cells", "above", "three parts", "lost", "in the question"])
def test_every_part_of_the_answer_is_found(drafted, folder, style, bare):
    notebook = handout(drafted).add("slide", "A note", "markdown")
    notebook.add("written", "Last", "markdown").add("written", "def slide(board): pass")
    if style == "three parts":
        notebook.write("written", "**First**")
    elif style == "in the question":
        notebook["question"]["source"] += "\n\n**First**"
    else:
        notebook.add("question" if style == "above" else "written", "**First**", "markdown")
    if style == "lost":
        notebook.cells.remove(notebook["written"])
        notebook.cells.remove(notebook["question"])
    answer, elsewhere = work_of(notebook.without_metadata() if bare else notebook, folder)
    assert re.search("<strong>First</strong>.*def slide.*Last", answer, re.DOTALL)
    assert "YOUR ANSWER" not in answer and "A note" not in answer and "A note" in elsewhere


def test_pictures_come_from_attachments_and_outputs():
    text = v4.new_markdown_cell('![a](attachment:a%20b.png) <img src="attachment:c.png">')
    text.attachments = {name: {"image/png": "AAAA"} for name in ("a b.png", "c.png")}
    forms = [{"image/png": "AAAA"}, {"text/html": f'<img onerror="x" src="{PNG}">'}]
    code = v4.new_code_cell("show()", outputs=[v4.new_output("display_data", f) for f in forms])
    for cell in (text, code):
        assert re.findall("<img.*?>", rendered(cell)) == [f'<img alt="A picture" src="{PNG}">'] * 2


SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert("é")</script></svg>'
ENCODED_SVG = base64.b64encode(SVG.encode()).decode()


@pytest.mark.parametrize("data", [SVG, ENCODED_SVG], ids=["text", "base64"])
def test_an_svg_is_shown_only_as_an_image(data):
    forms = {"image/svg+xml": data}
    text = v4.new_markdown_cell("![a](attachment:a.svg)", attachments={"a.svg": forms})
    code = v4.new_code_cell("draw()", outputs=[v4.new_output("display_data", forms)])
    for cell in (text, code):
        assert f'src="data:image/svg+xml;base64,{ENCODED_SVG}"' in rendered(cell)
        assert "script" not in rendered(cell)


@pytest.mark.parametrize("words", ["![a](attachment:a.tif)", "Unused"])
def test_an_attachment_that_cannot_be_shown_is_named(words):
    cell = v4.new_markdown_cell(words, attachments={"a.tif": {"image/tiff": "AAAA"}})
    assert "cannot show, so open the notebook: a.tif, image/tiff" in rendered(cell)


@pytest.mark.parametrize("formula", ["$n*n$", r"$\{a*b\}$", "$$n*n$$", "$$\na*b \\\\ c*d\n$$"])
def test_a_formula_is_shown_as_it_was_typed(formula):
    page = rendered(v4.new_markdown_cell(f"{formula}\nso\n{formula}"))
    assert page.replace("\n", "").count(formula.replace("\n", "")) == 2


PIECES = ["<script>", "<img src=x onerror=y>", "[a](javascript:b)", "![a](//host/b)", "<a@b.c>"]
PIECES += ["\n", "\n\n", "```", '"', "|", "-", "`", "<", ">", "<!--", "*", PNG, "![", "](", ")"]
PIECES += ["$", "$$", "$<b>$", "$$<b>$$"]
SAFE = (
    r"</?(p|em|strong|code|pre|ul|li|h\d|blockquote|table|thead|tbody|tr|th|td)>|<[bh]r />"
    r'|<code class="[^"<>]*">|<img alt="A picture" src="data:[^"<>]*">'
)


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_no_tag_of_the_students_reaches_the_page(text):
    output = NotebookNode(data={"text/html": text, "text/plain": text})
    for kind in ("markdown", "code"):
        cell = NotebookNode(cell_type=kind, source=text, outputs=[output])
        assert "<" not in re.sub(SAFE, "", str(rendered(cell)).replace('<pre class="code">', ""))
