"""A frame as characters: what a terminal shows, what nbval compares, and a picture's alt text."""

from collections import defaultdict

from gridlib.view.frame import Frame, Grid, Table, Text

_ALT_CELLS = 100  # a screen reader is given every cell up to this many
_AROUND = 4  # lines on each side of the current one


def frame_text(frame: Frame) -> str:
    lines = [frame.caption, frame.status]
    for panel in frame.panels:
        if isinstance(panel, Text):
            lines += [panel.title, *lines_in_view(panel)] if panel.lines else []
        else:
            lines += [panel.title, *_aligned(_rows(panel)), *_marks(panel)]
    return "\n".join(line for line in lines if line)


def lines_in_view(text: Text) -> list[str]:
    """The lines round the current one, which is marked >. Flagged lines are marked *."""
    shown = range(len(text.lines))
    if text.numbers or text.current is not None:
        centre = min(text.flagged, default=0) if text.current is None else text.current
        first = max(0, min(centre - _AROUND, len(shown) - 2 * _AROUND - 1))
        shown = shown[first : first + 2 * _AROUND + 1]
    elif not text.flagged:
        return list(text.lines)
    numbers = ["" if number is None else str(number) for number in text.numbers]
    width = max(map(len, numbers), default=0)
    lines = []
    for index in shown:
        marks = (">" if index == text.current else " ") + ("*" if index in text.flagged else " ")
        number = f"{numbers[index]:>{width}}  " if numbers else ""
        lines.append(f"{marks} {number}{text.lines[index]}".rstrip())
    return lines


def alt_text(frame: Frame) -> str:
    return " ".join(map(_described, pictured(frame)))


def pictured(frame: Frame) -> list[Grid | Table]:
    """The panels that a still draws; it writes the others as text."""
    return [panel for panel in frame.panels if not isinstance(panel, Text)]


def _described(panel: Grid | Table) -> str:
    rows = _rows(panel)
    kind = "table" if isinstance(panel, Table) else "{} by {} grid".format(*panel.shape)
    text = f"{panel.title}: a {kind}." if panel.title else f"A {kind}."
    if sum(map(len, rows)) > _ALT_CELLS:
        return text
    listed = "; ".join(filter(None, (" ".join(row).strip() for row in rows)))
    return " ".join([text, f"Rows: {listed}.", *(f"{line}." for line in _marks(panel))])


def _rows(panel: Grid | Table) -> list[list[str]]:
    rows = panel.values() if isinstance(panel, Grid) else [panel.header, *panel.rows]
    return [[str(value) for value in row] for row in rows]


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [" ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


def _marks(panel: Grid | Table) -> list[str]:
    if isinstance(panel, Table):
        return [] if panel.chosen is None else [f"Chosen: {panel.rows[panel.chosen][0]}"]
    places = defaultdict(list)
    for (row, col), tiles in sorted(panel.marks.items()):
        for tile in (tile for tile in tiles if tile.shape != "wash"):
            label = f"={tile.label}" if tile.label else ""
            places[tile.meaning or "marked"].append(f"({row},{col}){label}")
    return [f"{meaning}: {' '.join(cells)}" for meaning, cells in places.items()]
