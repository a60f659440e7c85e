"""Pack a film's frames into one small message for the browser."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache, cached_property
from itertools import count
from typing import Any

from gridlib.view.frame import Film, Frame, Panel, Table, Text, Tile, within_limit
from gridlib.view.shapes import FADED, for_browser, legend

_MAX_TILES = 50_000  # each travels as one UTF-16 character, and those from 55,296 come in pairs


class PackedFilm:
    """Every frame of a film, with each tile, each Text's list and each repeated panel sent once."""

    def __init__(self, film: Film) -> None:
        self.film = film
        self.frames: list[Frame] = []
        self._tiles: dict[Tile, int] = defaultdict(count().__next__)  # each with its place
        self._looks = cache(lambda look: cache(lambda value: chr(48 + self._tiles[look(value)])))
        self._lists: dict[int, tuple[int, Sequence[object]]] = {}  # by id, with its place
        self._panels: dict[int, dict[str, Any]] = {}  # by id, which self.frames keeps from reuse
        self._shared = cache(lambda item: item)  # one of each row and each mark
        for frame in within_limit(film.frames()):
            self.frames.append(frame)
            for panel in frame.panels:
                if id(panel) not in self._panels:
                    self._panels[id(panel)] = self._panel(panel)
            if len(self._tiles) > _MAX_TILES:
                raise ValueError(
                    f"this is too large for a browser: the limit is {_MAX_TILES:,} different "
                    "values. Round them, or replay fewer boards."
                )
        if not self.frames:
            raise ValueError(f"there is nothing to replay: no {film.unit} has a number in turns=")
        self.start = min(film.start, len(self.frames) - 1) % len(self.frames)

    def _list(self, items: Sequence[object]) -> int:
        """The list's place in the message."""
        return self._lists.setdefault(id(items), (len(self._lists), items))[0]

    def _panel(self, panel: Panel) -> dict[str, Any]:
        if isinstance(panel, Table):
            return asdict(panel)
        if isinstance(panel, Text):
            lists = {"lines": panel.lines, "numbers": panel.numbers, "flagged": panel.flagged}
            return vars(panel) | {name: self._list(items) for name, items in lists.items()}
        code = self._looks(panel.look)
        return {
            "title": panel.title,
            "cells": [self._shared("".join(map(code, line))) for line in panel.values()],
            "marks": [
                self._shared((row, col, self._tiles[tile]))
                for (row, col), tiles in sorted(panel.marks.items())
                for tile in tiles
            ],
            "lit": sorted(panel.marks) if panel.spotlight else None,
            "numbered": panel.numbered,
        }

    def _frame(self, frame: Frame, before: Sequence[Panel] = ()) -> dict[str, Any]:
        """The frame for the browser. None stands for the panel that was in that slot before."""
        panels: list[Any] = [self._panels[id(panel)] for panel in frame.panels]
        for slot, (panel, previous) in enumerate(zip(frame.panels, before)):
            if panel is previous:
                panels[slot] = None
        return vars(frame) | {"panels": panels}

    @cached_property
    def digest(self) -> str:
        """Changes if any cell, mark, line or caption does, whatever matplotlib's version."""
        digest = hashlib.sha256()
        for index, frame in enumerate(self.frames):  # one at a time, as repeats are spelt out
            digest.update((("," if index else "[") + _json(self._frame(frame))).encode())
        digest.update(f"]{json.dumps(list(self._tiles), default=str)}".encode())
        for _, items in self._lists.values():
            digest.update(_json(list(items)).encode())
        return digest.hexdigest()[:12]

    def message(self) -> bytes:
        tiles = list(self._tiles)
        head = {
            "title": self.film.title,
            "unit": self.film.unit,
            "start": self.start,
            "live": self.film.live,
            "jumps": [(label, sorted(starts)) for label, starts in self.film.jumps.items()],
            "hidden": None if self.film.hidden is None else sorted(self.film.hidden),
            "lists": [list(items) for _, items in self._lists.values()],
            "beside": list(self.film.beside),
            "why": self.film.why,
            "faded": FADED,
            "tiles": [for_browser(tile) for tile in tiles],
            "legend": [(tile.meaning, for_browser(tile)) for tile in legend(tiles)],
        }
        befores = [(), *(frame.panels for frame in self.frames)]
        packer = zlib.compressobj(3)
        parts = [packer.compress(f"[{_json(head)},[".encode())]
        for index, frame in enumerate(map(self._frame, self.frames, befores)):  # to save memory
            parts.append(packer.compress((("," if index else "") + _json(frame)).encode()))
        return b"".join([*parts, packer.compress(b"]]"), packer.flush()])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=str)
