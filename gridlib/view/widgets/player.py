"""The slider. All frames go to the browser once, so a drag never waits for the kernel."""

import gc
import weakref
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from gridlib.saving import widget_view
from gridlib.view import still
from gridlib.view.frame import Film
from gridlib.view.packing import PackedFilm
from gridlib.view.page import player_script, web_text
from gridlib.view.text import frame_text
from gridlib.view.widgets.running_cell import RunningCell, reveal, running_cell

# ipywidgets keeps every widget, in the kernel and in the browser, until it is closed.
_parts: dict["weakref.ref[Player]", list[ipywidgets.Widget]] = {}  # to close when it has gone
_outputs: list[tuple["Player", RunningCell | None]] = []  # which keep their players alive
_latest_request: dict[str, str] = {}  # for each cell


class BoardView(anywidget.AnyWidget):
    # Text rather than paths: given a path, anywidget may start a thread to watch it.
    _esm = player_script("widget.js")
    _css = web_text("board.css")
    packed = traitlets.Bytes().tag(sync=True)
    index = traitlets.Int().tag(sync=True)
    views = traitlets.Int().tag(sync=True)  # how many times it is on the page
    large = traitlets.Bool().tag(sync=True)
    clickable = traitlets.Bool().tag(sync=True)
    actions = traitlets.List(traitlets.Unicode()).tag(sync=True)


class Player(ipywidgets.VBox):
    """A slider over a board view.

    An open widget is never freed. So a player displays a box of its parts, and is itself opened
    only to go inside another widget.
    """

    _purpose = "to get its slider"

    def __init__(self, film: Film, *, large: bool = False, **state: Any) -> None:
        packed = PackedFilm(film)  # first, so that a refused film leaves no widget behind
        self._slider = ipywidgets.IntSlider(description="Step", style={"description_width": "3em"})
        self._slider.layout.width = "min(98%, 72em)" if large else "min(98%, 48em)"
        # All at once: a busy browser may drop what is sent later (keepListening in widget.js).
        self._view = BoardView(packed=packed.message(), index=packed.start, large=large, **state)
        self._fit_slider(packed)
        link = ipywidgets.jslink((self._slider, "value"), (self._view, "index"))
        self._box = ipywidgets.VBox([self._slider, self._view])
        super().__init__(self._box.children, layout=self._box.layout)
        parts = [link, self._box, self._slider, self._view]
        styles = [self.layout, self._slider.layout, self._slider.style, self._view.layout]
        _parts[weakref.ref(self)] = parts + styles

    def open(self) -> None:
        """Called by ipywidgets as the player is made, which is too soon."""

    @property
    def model_id(self) -> str:
        super().open()
        return str(self.comm.comm_id)

    def close(self) -> None:
        """Take the player off the page."""
        if hasattr(self, "_box"):  # ipywidgets also closes one whose film was refused
            self._box.close()
        super().close()

    def _fit_slider(self, packed: PackedFilm) -> None:
        self._packed = packed
        self._slider.max = len(packed.frames) - 1
        self._slider.disabled = len(packed.frames) == 1
        self._slider.value = packed.start

    def __repr__(self) -> str:
        frames = self._packed.frames
        heading = f"{self._packed.film.title}: steps 0 to {len(frames) - 1}"
        ends = frames if len(frames) < 3 else [frames[0], frames[-1]]
        texts = [frame_text(self._packed.film.shown(frame)) for frame in ends]
        return "\n\n".join([f"{heading}, digest {self._packed.digest}", *texts])

    def _without_kernel(self) -> dict[str, str]:
        """The still and the plain text, which are what a saved notebook keeps."""
        film, frames = self._packed.film, self._packed.frames
        index = self._packed.start or min(film.poster, len(frames) - 1)
        step = f", step {index} of {len(frames) - 1}" if len(frames) > 1 else ""
        note = f"<p><i>{escape(film.title)}{step}. Run the cell {self._purpose}.</i></p>"
        page = f'<div class="mathjax_ignore">{still.html(film.shown(frames[index]))}{note}</div>'
        return {"text/html": page, "text/plain": repr(self)}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        reveal()
        cell = running_cell()
        _outputs.append((self, cell))
        if cell:
            _latest_request[cell.id] = cell.request
            _free_players()
        return {**widget_view(self._box.model_id), **self._without_kernel()}

    if hasattr(ipywidgets.VBox, "_ipython_display_"):  # ipywidgets 7, as on Colab, shows no still

        def _ipython_display_(self, **options: Any) -> None:
            display(self._repr_mimebundle_(), raw=True)


def _free_players() -> None:
    """Close the widgets of each player that is neither on the page nor in any variable."""
    if _drop_replaced_outputs():
        gc.collect()  # a widget refers to itself
    for gone in [reference for reference in _parts if reference() is None]:
        for part in _parts.pop(gone):
            part.close()


def _drop_replaced_outputs() -> bool:
    shell: Any = get_ipython()
    before = _outputs.copy()
    _outputs.clear()
    for player, cell in before:
        is_on_page = player._view.views > 0  # as it may be in a copy of the cell
        if cell is None or cell.request == _latest_request[cell.id] or is_on_page:
            _outputs.append((player, cell))
        elif shell.history_manager.output_hist.get(cell.number) is player:
            # IPython keeps each cell's result for ever, as Out[5] and as _5.
            del shell.history_manager.output_hist[cell.number]
            shell.drop_by_id({f"_{cell.number}": player})
    return len(_outputs) < len(before)
