"""What a page shows for each cell of a notebook that has been run."""

import base64
import json
import re
from dataclasses import dataclass
from html import escape
from typing import Any

from nbconvert.filters import Highlight2HTML, ansi2html, markdown2html_mistune
from nbformat import NotebookNode

from gridlib.cli.tidy import tidy_outputs
from gridlib.registry import NEEDS_NUMPY
from gridlib.saving import WIDGET
from gridlib.tutor.lessons import find_exercise, find_prediction
from gridlib.tutor.teaching.predict import comparable, form_of, meanings, spelt
from gridlib.view.page import fragment
from gridlib.view.widgets.clickable import KEYS

_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
_PREDICT = re.compile(r"""^predict\(["'](\w+)["'], None\)(?: *# *(.*))?\s*\Z""", re.MULTILINE)
_RUN_THE_CELL = re.compile(r" Run the cell [^<]*(?=</i>)")  # under a slider's still
_CHECK = re.compile(r'^check\("(\w+)"', re.MULTILINE)
_BARE_NAME = re.compile(r"(?:^|[(\[=]|, )(\w+)(?=[(),\]])", re.MULTILINE)  # called or passed
_highlight = Highlight2HTML(pygments_lexer="ipython3")


@dataclass
class Block:
    """One cell. `text`, `code` and `outputs` are HTML."""

    text: str = ""
    code: str = ""
    outputs: tuple[str, ...] = ()
    label: str = ""  # of a prediction's form
    prediction: str = ""  # JSON for site.js, which alone shows the answer
    needs_python: str = ""  # why, as one of the reasons in lesson.html
    exercise: str = ""  # its name, if it can be checked in the browser


def exercise_in(cell: NotebookNode) -> str:
    """The name of the cell's exercise, if it is one that a browser can check."""
    checked = _CHECK.search(cell.source)
    if not checked or "exercise" not in cell.metadata.get("tags", []):
        return ""
    return "" if find_exercise(checked[1]).lesson in NEEDS_NUMPY else checked[1]


def blocks_of(notebook: NotebookNode) -> list[Block]:
    widgets = notebook.metadata.get("widgets", {}).get(_WIDGET_STATE, {}).get("state", {})
    found: list[Block] = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            found.append(_code_block(cell, widgets, {block.exercise for block in found}))
        elif cell.cell_type == "markdown":
            found.append(Block(text=markdown2html_mistune(cell.source)))
    return found


def _code_block(cell: NotebookNode, widgets: dict[str, Any], exercises_above: set[str]) -> Block:
    tidy_outputs(cell)
    block, source = Block(exercise=exercise_in(cell)), cell.source
    outputs = [output for output in cell.outputs if not _only_asks_to_be_run(output)]
    if asked := _PREDICT.search(source):
        block.label, block.prediction = _question(asked[1], asked[2])
        source = source[: asked.start()]
    views = [_board_view(output, widgets) for output in outputs]
    if "exercise" in cell.metadata.get("tags", []):
        block.needs_python = "exercise" if block.exercise else "elsewhere"
    elif call := re.search(r"^(judge|progress)\(", source, re.MULTILINE):
        block.needs_python = call[1]
    elif any(view and view["state"]["clickable"] for view in views):
        block.needs_python = "board"
    elif exercises_above.intersection(_BARE_NAME.findall(source)):
        block.needs_python = "answer"
    block.code = _highlight(source) if source.strip() else ""
    block.outputs = tuple(filter(None, map(_output_html, outputs, views)))
    return block


def _only_asks_to_be_run(output: NotebookNode) -> bool:
    """Whether this is the report on an exercise, a program or a prediction that is still blank."""
    text = output.get("data", {}).get("text/plain", "")
    return bool(re.match(r"Not answered yet\.|Not started: |\w+: not started\.", text))


def _question(name: str, comment: str | None) -> tuple[str, str]:
    prediction = find_prediction(name)
    label = (comment or f"answer with {form_of(prediction)}").replace("replace None", "answer")
    data = {
        "wanted": comparable(prediction.answer),
        "spelt": spelt(prediction.answer),
        "form": "" if prediction.form else form_of(prediction),
        "meanings": meanings(prediction) or None,
        "why": prediction.why,
    }
    return label[0].upper() + label[1:], json.dumps(data)


def _board_view(output: NotebookNode, widgets: dict[str, Any]) -> dict[str, Any] | None:
    """The saved BoardView of an output that is one of gridlib's players."""
    shown = output.get("data", {}).get(WIDGET, {})
    if "gridlib" not in shown:
        return None
    _slider, view = widgets[shown["model_id"]]["state"]["children"]
    return dict(widgets[view.removeprefix("IPY_MODEL_")])


def _output_html(output: NotebookNode, view: dict[str, Any] | None) -> str:
    data = output.get("data", {})
    if view:
        still = _RUN_THE_CELL.sub("", data["text/html"])
        if view["state"]["clickable"]:
            return still.replace(escape(KEYS), "")
        (packed,) = view["buffers"]
        return fragment(base64.b64decode(packed["data"]), still, large=view["state"]["large"])
    if "text/html" in data:
        return str(data["text/html"])
    if "text/markdown" in data:
        return str(markdown2html_mistune(data["text/markdown"]))
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    if "image/png" in data:
        return f'<img alt="{escape(text)}" src="data:image/png;base64,{data["image/png"]}">'
    return f"<pre>{ansi2html(text.rstrip())}</pre>" if text else ""
