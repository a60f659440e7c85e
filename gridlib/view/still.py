"""Draw one frame with matplotlib."""

import base64
import io
import warnings
from collections.abc import Iterable
from functools import lru_cache
from html import escape

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font_names
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from gridlib.view.frame import INK, PAPER, Frame, Grid, Table, Text, Tile
from gridlib.view.shapes import DIGIT_HEIGHT, FADED, Label, Outline, drawing, is_wide, legend
from gridlib.view.text import alt_text, lines_in_view, pictured

# Sizes are in inches, at 100 screen pixels each.
CELL, MAX_HEIGHT, MAX_WIDTH = 0.48, 4.2, 8.0
MARGIN, LINE, LETTER = 0.34, 0.26, 0.08
DENSITY = 2  # picture pixels per screen pixel, for dense screens
MAX_LETTERED = 1000  # different values; more are too small to read, and slow to draw
_FONT = FontProperties(family="DejaVu Sans", weight="bold")
_KOREAN = {"Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic", "Noto Sans CJK JP"}
_WIDE_FONT = FontProperties(family=["DejaVu Sans", *sorted(_KOREAN & set(get_font_names()))])
_CODES = dict(zip("MLQCZ", [Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4, Path.CLOSEPOLY]))


def draw_grid(ax: Axes, grid: Grid) -> None:
    """Draw on ax so that cell (row, col) is centred on x = col, y = row, as imshow has it."""
    height, width = grid.shape
    unlit = FADED if grid.spotlight else 1
    cells = [
        (grid.look(value), row, col, 1 if (row, col) in grid.marks else unlit)
        for row, line in enumerate(grid.values())
        for col, value in enumerate(line)
    ]
    if len({tile for tile, *_ in cells}) > MAX_LETTERED:
        cells = [(tile._replace(label=""), row, col, opacity) for tile, row, col, opacity in cells]
    marks = [(tile, row, col, 1.0) for (row, col), tiles in grid.marks.items() for tile in tiles]
    _draw_tiles(ax, cells + sorted(marks, key=lambda mark: mark[0].shape == "arrow"))
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), aspect="equal", frame_on=False)
    every = 1 if max(height, width) <= 26 else 5
    ax.set_xticks(range(0, width, every) if grid.numbered else [])
    ax.set_yticks(range(0, height, every) if grid.numbered else [])
    size = 9 if max(height, width) <= 12 else 7
    ax.tick_params(length=0, pad=2, labeltop=True, labelbottom=False, labelsize=size)


def _draw_tiles(ax: Axes, placed: Iterable[tuple[Tile, float, float, float]]) -> None:
    paths, colours = [], []
    for tile, row, col, opacity in placed:
        for path, colour in _paths(tile):
            paths.append(Path(np.add(path.vertices, (col - 0.5, row - 0.5)), path.codes))
            colours.append(1 - opacity * (1 - np.array(to_rgba(colour))))  # mixed with white
    tiles = PathCollection(paths, facecolors=colours, linewidths=0, clip_on=False, snap=False)
    ax.add_collection(tiles, autolim=False)


@lru_cache(maxsize=4096)
def _paths(tile: Tile) -> list[tuple[Path, str]]:
    return [
        (_lettered(part) if isinstance(part, Label) else _outlined(part), colour)
        for part, colour in drawing(tile)
    ]


def _outlined(outline: Outline) -> Path:
    steps = [(point, command) for command, points in outline for point in points or [(0, 0)]]
    return Path([point for point, _ in steps], [_CODES[command] for _, command in steps])


def _lettered(label: Label) -> Path:
    font = _WIDE_FONT if any(map(is_wide, label.text)) else _FONT
    with warnings.catch_warnings(action="ignore"):  # a letter that no font has is drawn as a box
        points, codes = text_to_path.get_text_path(font, label.text)
    if not len(points):
        return Path(np.empty((0, 2)))
    across = np.array([point[0] for point, code in zip(points, codes) if code != Path.CLOSEPOLY])
    height = DIGIT_HEIGHT * text_to_path.FONT_SCALE
    scale = min(label.height / height, label.width / np.ptp(across))
    centred = Affine2D().translate(-(across.min() + across.max()) / 2, -height / 2)
    return Path(points, codes).transformed(centred.scale(scale, -scale).translate(label.x, label.y))


def _draw_table(ax: Axes, table: Table) -> None:
    widths = _column_widths(table)
    ax.set(xlim=(0, sum(widths)), ylim=(len(table.rows) + 0.5, -0.5))
    ax.set_axis_off()
    ax.axhline(0.5, color=INK, linewidth=0.6)
    if table.chosen is not None:
        ax.axhspan(table.chosen + 0.5, table.chosen + 1.5, color="#ffe9a8", linewidth=0)
    for row, line in enumerate([table.header, *table.rows]):
        for col, value in enumerate(line):
            x = sum(widths[:col]) + widths[col] / 2
            colour = "#8a8f99" if row - 1 in table.struck else INK
            weight = "bold" if col == table.column else "normal"
            _write(ax, x, row, str(value), ha="center", color=colour, weight=weight)


def _write(ax: Axes, x: float, y: float, text: str, **style: str) -> None:
    ax.text(x, y, text, {"color": INK, "size": 9, "va": "center", **style}, parse_math=False)


def _column_widths(table: Table) -> list[float]:
    columns = zip(table.header, *table.rows)
    return [LETTER * (max(len(str(value)) for value in column) + 2) for column in columns]


def _legend(frame: Frame) -> list[Tile]:
    tiles: list[Tile] = []
    for grid in frame.panels:
        if isinstance(grid, Grid):
            tiles += [grid.look(value) for line in grid.values() for value in line]
            tiles += [tile for marks in grid.marks.values() for tile in marks]
    return legend(tiles)


def _size(panel: Grid | Table, cell: float) -> tuple[float, float]:
    if isinstance(panel, Table):
        return sum(_column_widths(panel)), LINE * (len(panel.rows) + 1)
    return cell * panel.shape[1], cell * panel.shape[0]


def _cell_size(grids: list[Grid]) -> float:
    rows, cols = zip(*[grid.shape for grid in grids] or [(1, 1)])
    has_values = any(grid.look(grid.values()[0][0]).shape == "value" for grid in grids)
    height = MAX_WIDTH if has_values and max(rows) > 20 else MAX_HEIGHT  # values need room
    return float(min(CELL, height / max(rows), MAX_WIDTH / sum(cols)))


def draw(figure: Figure, frame: Frame) -> Figure:
    """Lay the panels out side by side over their legend, and size the figure to fit."""
    panels = pictured(frame)
    cell = _cell_size([panel for panel in panels if isinstance(panel, Grid)])
    sizes = [_size(panel, cell) for panel in panels]
    slots = [max(w, LETTER * len(p.title)) + MARGIN for (w, _), p in zip(sizes, panels)]
    top = LINE * (2 if any(panel.title for panel in panels) else 1)
    legend_top = top + max(height for _, height in sizes) + LINE

    # One axes over the whole figure, measured in legend tiles, holds the titles and the legend.
    page, unit = figure.add_axes((0, 0, 1, 1)), 0.2
    width = max(sum(slots) + 0.1, 4.0)
    x, y, bottom = MARGIN, legend_top, legend_top - LINE / 2
    for tile in _legend(frame):
        needed = unit + LETTER * len(tile.meaning) + 0.15
        if x + needed > width and x > MARGIN:
            x, y = MARGIN, y + LINE
        _draw_tiles(page, [(tile, y / unit, x / unit + 0.5, 1)])
        _write(page, x / unit + 1.3, y / unit, tile.meaning)
        x, bottom, width = x + needed, y + LINE * 0.7, max(width, x + needed)
    figure.set_size_inches(width, bottom)
    page.set(xlim=(0, width / unit), ylim=(bottom / unit, 0))
    page.set_axis_off()

    for index, (panel, (w, h)) in enumerate(zip(panels, sizes)):
        left = MARGIN + sum(slots[:index])
        _write(page, left / unit, LINE * 0.6 / unit, panel.title, weight="bold")
        ax = figure.add_axes((left / width, 1 - (top + h) / bottom, w / width, h / bottom))
        if isinstance(panel, Grid):
            draw_grid(ax, panel)
        else:
            _draw_table(ax, panel)
    return figure


def img(figure: Figure, alt: str) -> str:
    """An HTML image, because JupyterLab ignores alt text in a PNG output's metadata."""
    figure.set(dpi=100 * DENSITY, facecolor=PAPER)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.FASTOCTREE)  # a much smaller notebook
    # Quantizing averages near colours, which would leave the white background faintly grey.
    picture.putpalette([255 if level > 251 else level for level in picture.getpalette() or []])
    file = io.BytesIO()
    picture.save(file, "png")
    data = base64.b64encode(file.getvalue()).decode("ascii")
    # Not from the picture, whose size each version of matplotlib rounds in its own way.
    width = int(figure.get_figwidth() * 100 + 1e-6)
    return f'<img alt="{escape(alt)}" width="{width}" src="data:image/png;base64,{data}">'


def _pre(text: Text) -> str:
    lines = "\n".join(lines_in_view(text))
    return f'<b>{escape(text.title)}</b><pre style="margin: 0 0 0.6em">{escape(lines)}</pre>'


def html(frame: Frame) -> str:
    """The caption and the picture, needing no kernel, script or other file."""
    status = f"<b>{escape(frame.status)}</b>" if frame.status else ""
    words = "<br>".join(filter(None, [status, *escape(frame.caption).splitlines()]))
    caption = f"<p>{words}</p>" if words else ""
    picture = img(draw(Figure(), frame), alt_text(frame)) if pictured(frame) else ""
    texts = [_pre(panel) for panel in frame.panels if isinstance(panel, Text) and panel.lines]
    if texts:  # inline blocks, which an untrusted notebook's HTML may keep
        box = '<div style="display: inline-block; vertical-align: top; margin-right: 1em">{}</div>'
        picture = box.format(picture) + box.format("".join(texts))
    return f'<div class="tex2jax_ignore mathjax_ignore">{caption}{picture}</div>'
