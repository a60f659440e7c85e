"""Save a notebook so that it reads well without a kernel, and is never left half written.

This is also a Jupyter server extension, which cli/jupyter_server_config.d turns on.
"""

import hashlib
import io
import json
import os
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WIDGET = "application/vnd.jupyter.widget-view+json"
LATEST = "gridlib/latest"  # in the metadata of the empty output that follows a clickable board
BOARDS = "gridlib_boards"  # there too, and in a saved cell's: the work done on each board


def widget_view(model_id: str) -> dict[str, Any]:
    """The part of an output that shows one of gridlib's widgets, marked as gridlib's."""
    return {WIDGET: {"model_id": model_id, "version_major": 2, "version_minor": 0, "gridlib": True}}


def drop_widgets(notebook: dict[str, Any], *, only_gridlib: bool = False) -> None:
    """Leave each slider's still in its place: a widget dies with its kernel."""
    for cell in notebook.get("cells", []):
        _keep_latest_stills(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if WIDGET in data and (not only_gridlib or "gridlib" in data[WIDGET]):
                del data[WIDGET]


def boards_work(metadata: dict[str, Any]) -> dict[str, Any]:
    boards = metadata.get(BOARDS)
    return boards if isinstance(boards, dict) else {}


def saved_boards(notebook: Path) -> dict[str, dict[str, Any]]:
    """The work on a file's clickable boards, by cell and by board."""
    try:
        data = notebook.read_bytes()
        cells = json.loads(data)["cells"] if BOARDS.encode() in data else []
        return {cell["id"]: boards_work(cell["metadata"]) for cell in cells}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):  # new, moved or damaged
        return {}


def before_save(model: dict[str, Any], path: str, contents_manager: Any, **_: object) -> None:
    """Take gridlib's widgets out of a notebook that Jupyter is about to save."""
    if model.get("type") == "notebook" and model.get("content"):
        _keep_boards(model["content"], Path(contents_manager.root_dir, path.strip("/")))
        drop_widgets(model["content"], only_gridlib=True)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Registered, not configured, so that a hook of the user's own still runs. And only once all
    # extensions have loaded, since Jupytext's replaces the contents manager.
    server.io_loop.add_callback(lambda: server.contents_manager.register_pre_save_hook(before_save))


def _keep_boards(notebook: dict[str, Any], file: Path) -> None:
    """Put the work on each board in its cell's metadata, where clearing outputs leaves it.

    The browser does not learn of this until it reopens the file, so the file's own is kept too.
    """
    cells = notebook.get("cells", [])
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    sources = [saved_boards(file), *(boards_work(output.get("metadata", {})) for output in outputs)]
    for cell in cells:
        for source in sources:
            if boards := source.get(cell.get("id")):
                cell["metadata"][BOARDS] = boards_work(cell["metadata"]) | boards


def _keep_latest_stills(outputs: list[dict[str, Any]]) -> None:
    """Give each clickable board the still of its last click, and drop the output that held it."""
    for index in reversed(range(1, len(outputs))):
        if LATEST in outputs[index].get("metadata", {}) and "data" in outputs[index - 1]:
            latest = outputs.pop(index)["metadata"][LATEST]
            outputs[index - 1]["data"].update(latest)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
