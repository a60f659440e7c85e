"""The files with which a page runs gridlib, apart from Pyodide's own."""

from importlib.metadata import distribution
from pathlib import Path

import gridlib
from gridlib.saving import zipped

_DEPENDENCIES = ("jinja2", "markupsafe")
_LEFT_OUT = {"cli", "coursework", "notebooks", "__pycache__"}
_HERE, _PACKAGE = Path(__file__).parent, Path(gridlib.__file__).parent


def bundle() -> dict[str, bytes]:
    """By name. They belong in one folder at the top of the site, with Pyodide's."""
    python = {}
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent)
        if path.is_file() and (_LEFT_OUT.isdisjoint(name.parts) or path == _HERE / "kernel.py"):
            python[name.as_posix()] = path.read_bytes()
    for dependency in _DEPENDENCIES:  # their Python and their licences, as they are installed here
        for file in distribution(dependency).files or ():
            if file.suffix == ".py" or file.stem == "LICENSE":
                python[file.as_posix()] = file.read_binary()
    scripts = {name: (_HERE / name).read_bytes() for name in ("client.js", "worker.js")}
    return scripts | {"gridlib.zip": zipped(python)}
