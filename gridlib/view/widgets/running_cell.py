"""Which cell is running, as JupyterLab tells the kernel, and how to keep its output in view."""

from typing import Any, NamedTuple

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from gridlib.view.page import web_text


class RunningCell(NamedTuple):
    id: str
    request: str  # differs each time that the cell is run
    number: int  # as in Out[number]
    metadata: dict[str, Any]  # the cell's own, as the browser has it


def running_cell() -> RunningCell | None:
    """None in a script, in a widget's callback, and where no person runs the notebook."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", {})
    metadata = request.get("metadata", {})
    if "cellId" not in metadata:
        return None
    number = len(shell.history_manager.input_hist_raw) - 1
    return RunningCell(metadata["cellId"], request["header"]["msg_id"], number, metadata)


class _Revealer(anywidget.AnyWidget):
    _esm = web_text("reveal.js")
    cell = traitlets.Unicode().tag(sync=True)
    layout = traitlets.Any(None).tag(sync=True)  # or it would be a second widget to close


_latest: dict[str, _Revealer] = {}  # by request


def reveal() -> None:
    """Keep a report's headline, or else a slider, in view after Shift+Enter.

    JupyterLab moves to the next cell and holds it still, so a tall output grows off the screen's
    top. The cure is a script, and a widget that is never displayed runs one without an output.
    """
    cell = running_cell()
    if cell is None or cell.request in _latest:
        return
    for earlier in _latest.values():
        earlier.close()
    _latest.clear()
    _latest[cell.request] = _Revealer(cell=cell.id)
