"""A player whose board and buttons answer clicks, each with a new film from Python."""

import hashlib
import json
import os
import weakref
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from IPython.display import DisplayHandle, display

from gridlib.grid import Cell
from gridlib.saving import BOARDS, LATEST, boards_work, saved_boards
from gridlib.view.frame import Film
from gridlib.view.packing import PackedFilm
from gridlib.view.text import frame_text
from gridlib.view.widgets.player import Player
from gridlib.view.widgets.running_cell import running_cell

KEYS = "(Or Tab to the board, then use the arrow keys and Enter.)"

_in_kernel: defaultdict[str, dict[str, Any]] = defaultdict(dict)  # by cell, then by board
_made: Counter[tuple[str, str]] = Counter()  # by request and start


class Bookmark:
    """Where one board's work is kept for its cell's next run. Another start has another place."""

    def __init__(self, start: object) -> None:
        self._cell = running_cell()
        digest = hashlib.sha256(json.dumps(start, default=int).encode()).hexdigest()[:12]
        twins = (self._cell.request if self._cell else "", digest)
        _made[twins] += 1
        self._name = f"{digest}-{_made[twins]}"

    def read(self) -> Any:
        """The newest work that is known, or None."""
        if self._cell is None:
            return None
        notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
        boards = {
            **boards_work(self._cell.metadata),  # which go with a cell that is copied or moved
            **saved_boards(notebook).get(self._cell.id, {}),
            **_in_kernel[self._cell.id],
        }
        return boards.get(self._name)

    def write(self, work: object) -> dict[str, Any]:
        """Note the work, and return it by cell and by board, for saving.py."""
        if self._cell is None:
            return {}
        _in_kernel[self._cell.id][self._name] = work
        return {self._cell.id: {self._name: work}}


class ClickablePlayer(Player):
    """on_cell and the actions refuse a click by raising ValueError with the reason.

    A board whose clicks add up to some work gives its `start`, and has _work and _resume.
    """

    _purpose = "to click on it"

    def __init__(
        self,
        opening: Callable[[], Film],
        *,
        large: bool,
        on_cell: Callable[[Cell], Film],
        actions: Mapping[str, Callable[[], Film]] | None = None,
        start: object = None,
    ) -> None:
        self._bookmark = Bookmark([type(self).__name__, start])
        self._boards: dict[str, Any] = {}
        if work := self._bookmark.read():
            with suppress(ValueError, TypeError, LookupError):  # it was damaged in the file
                self._resume(work)
                self._boards = self._bookmark.write(work)
        self._on_cell, self._actions = on_cell, dict(actions or {})
        super().__init__(opening(), large=large, clickable=True, actions=list(self._actions))
        self._latest = DisplayHandle()
        player = weakref.proxy(self)  # or the view, which ipywidgets keeps, would keep the player
        self._view.on_msg(lambda _view, message, _buffers: player._receive(message))

    def _work(self) -> object:
        """What the clicks have made, in JSON's types and sharing nothing with the board."""
        return None

    def _resume(self, work: Any) -> None:
        """Go on from what _work gave, or raise and change nothing."""

    def _receive(self, message: dict[str, Any]) -> None:
        if "idle" in message:  # a still is slow, so it waits until no click does
            self._offer_for_saving(self._without_kernel())
            self._view.send({"still": True})
            return
        error = ""
        try:
            if "action" in message:
                film = self._actions[message["action"]]()
            else:
                row, col = message["cell"]
                film = self._on_cell((row, col))
            packed = PackedFilm(film)
            if (work := self._work()) is not None:
                self._boards = self._bookmark.write(work)
            self._offer_for_saving(self._in_words(packed))  # before the click is seen
            self._fit_slider(packed)
            self._view.index, self._view.packed = packed.start, packed.message()
        except ValueError as refusal:  # JupyterLab would hide a callback's error in its log
            error = str(refusal)
        finally:
            self._view.send({"error": error})

    def _in_words(self, packed: PackedFilm) -> dict[str, str]:
        """What is saved in the moment between a click and its still."""
        text = frame_text(packed.film.shown(packed.frames[packed.start]))
        note = f"<p><i>{escape(packed.film.title)}. Run the cell {self._purpose}.</i></p>"
        return {"text/html": f"<pre>{escape(text)}</pre>{note}", "text/plain": text}

    def _offer_for_saving(self, forms: dict[str, str]) -> None:
        self._latest.update({}, raw=True, metadata={LATEST: forms, BOARDS: self._boards})

    def _ipython_display_(self, **options: Any) -> None:
        """Display the player, then an empty output that carries its latest still and its work.

        Updating the player's own output would rebuild the widget under the mouse.
        """
        display(self._repr_mimebundle_(), raw=True)
        self._latest.display({}, raw=True, metadata={LATEST: {}, BOARDS: self._boards})
