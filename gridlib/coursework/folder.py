"""One assignment's places in an nbgrader course folder."""

import copy
import json
import logging
import os
import sysconfig
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from fnmatch import fnmatch
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells
from sqlalchemy.exc import DatabaseError, SAWarning
from traitlets.config.loader import Config, PyFileConfigLoader
from traitlets.utils.importstring import import_item

from gridlib.coursework.layout import Layout
from gridlib.saving import digest, write_whole

VERSION = 3  # of every JSON file that gridlib keeps here. upgrade.py adds what earlier ones lack

CONFIG = """\
# Settings for nbgrader. gridlib wrote this file once, and will not change it.
import os

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "gridlib"
c.CourseDirectory.root = os.path.dirname(os.path.abspath(__file__))

# Seconds for one test cell. A student's own cell gets a quarter of this.
c.Execute.timeout = 60

# With these steps, `nbgrader autograde` gives the same marks as `gridlib grade`.
c.Autograde.sanitize_preprocessors = ["gridlib.coursework.repair.Repair"]
c.Autograde.autograde_preprocessors = [
    "gridlib.coursework.execute.Supervise",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
]

# Without this, the pages of `nbgrader generate_feedback` would show what is secret.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
"""

# nbgrader logs each step and each student's error; the commands report those in their own words.
QUIET = logging.Logger("gridlib.coursework", logging.CRITICAL)


class Folder:
    def __init__(self, root: Path, name: str) -> None:
        self.root, self.name = Path(os.path.abspath(root)), name
        self.sheet_path = self.root / "grades" / f"{name}.csv"
        self.part_marks_path = self.root / "grades" / f"{name}-part-marks.csv"
        self.state_path = self.root / "grades" / name

    @cached_property
    def config(self) -> Config:
        """Read late, so that a stale upload is withdrawn even if this file is broken."""
        path = self.root / "nbgrader_config.py"
        loader = PyFileConfigLoader(str(path), log=QUIET)
        try:
            return loader.load_config() if path.exists() else Config()
        except Exception as error:
            raise ValueError(f"{path} needs mending: {_first_line(error)}") from None

    @cached_property
    def places(self) -> CourseDirectory:
        return CourseDirectory(config=self.config, root=str(self.root), log=QUIET)

    @property
    def source_path(self) -> Path:
        return self.notebook_path("source")

    def notebook_path(self, step: str, student: str = ".") -> Path:
        return self.place(step, student) / f"{self.name}.ipynb"

    def place(self, step: str, student: str = ".") -> Path:
        """This assignment's folder under source, release, submitted, autograded or feedback."""
        directory = getattr(self.places, f"{step}_directory")
        return Path(self.places.format_path(directory, student, self.name))

    def feedback_path(self, student: str) -> Path:
        return self.place("feedback", student) / f"{self.name}.html"

    @cached_property
    def book(self) -> Gradebook:
        """The gradebook. Use it inside `with folder.book`, which lets go of its file."""
        # To make a gradebook nbgrader runs `alembic`, which only an activated environment finds.
        path = os.environ.get("PATH", os.defpath)
        os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + path
        warnings.filterwarnings("ignore", category=SAWarning, module="nbgrader")
        try:
            return Gradebook(self.places.db_url, self.places.course_id or "default_course")
        except DatabaseError as error:
            raise ValueError(
                f"cannot open the gradebook in {self.root} ({error.orig}); restore it from a backup"
            ) from None
        finally:
            os.environ["PATH"] = path

    def resources(self) -> dict[str, Any]:
        """What nbgrader's preprocessors expect to be told."""
        names = {"assignment": self.name, "notebook": self.name, "student": "."}
        return {
            "nbgrader": {**names, "db_url": self.places.db_url},
            "metadata": {"path": str(self.source_path.parent)},
        }

    def read_source(self) -> NotebookNode:
        if not self.source_path.is_file():
            raise ValueError(
                f"{self.source_path} does not exist; run `assign {self.name}` first, "
                "or check --course"
            )
        try:
            source: NotebookNode = nbformat.reads(self.source_path.read_text("utf-8-sig"), 4)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise ValueError(
                f"{self.source_path} is not a readable notebook ({_first_line(error)}); "
                "mend it, or move it away and assign again"
            ) from None
        return source

    @cached_property
    def layout(self) -> Layout:
        """Take the steps of `nbgrader generate_assignment`, but save nothing."""
        notebook = master = self.read_source()
        resources = self.resources()
        for step in GenerateAssignment(self.places, config=self.config, log=QUIET).preprocessors:
            step = import_item(step) if isinstance(step, str) else step
            if issubclass(step, SaveCells):
                master = copy.deepcopy(notebook)
                continue
            try:
                with chdir(self.root):
                    instance = step(config=self.config, log=QUIET)
                    notebook, resources = instance.preprocess(notebook, resources)
            except Exception as error:
                cause = _first_line(error.__context__ or error)
                raise ValueError(f"{self.source_path} needs mending: {cause}") from None
        return Layout(master, notebook, self._files_beside_source())

    def _files_beside_source(self) -> dict[str, bytes]:
        """Not by nbgrader's find_all_files, which lets the source through if its path has a [."""
        place = self.source_path.parent
        private = [*self.places.ignore, "*.ipynb*", ".*"]  # a backup of the source has its secrets
        files = {}
        for path in sorted(filter(Path.is_file, place.rglob("*")), key=str):
            name = path.relative_to(place)
            if not any(fnmatch(part, pattern) for part in name.parts for pattern in private):
                files[str(name)] = path.read_bytes()
        return files

    def keep(self, path: Path, prefix: str = "") -> Path:
        """Copy somebody's file to safety before it is replaced."""
        data = path.read_bytes()
        for number in count(1):
            kept = self.root / "kept" / f"{prefix}{path.stem}-{number}{path.suffix}"
            if not kept.exists() or kept.read_bytes() == data:
                break
        save(kept, data)
        return kept

    def replace(self, place: Path, files: dict[str, bytes], digests_path: Path) -> None:
        """Write files, and keep a copy of any old one that is not as gridlib last left it."""
        written = load_json(digests_path).get("files", {})
        for name, data in files.items():
            path = place / name
            if path.exists() and digest(path.read_bytes()) not in (written.get(name), digest(data)):
                print(f"{path} had been edited, and is kept as {self.keep(path)}")
            save(path, data)
            written[name] = digest(data)
        save_json(digests_path, {"files": written})


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0][:200] or type(error).__name__


def save(path: Path, content: str | bytes) -> None:
    """Write all of a file or none of it, however the run is interrupted."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    with replacing(path):
        write_whole(path, data)


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    try:
        if os.name == "nt" and path.exists():
            path.chmod(0o666)  # nbgrader leaves its own output read-only
        yield
    except PermissionError:
        raise ValueError(f"cannot replace {path}; close it, then run this again") from None


def save_json(path: Path, content: dict[str, Any]) -> None:
    save(path, json.dumps({"version": VERSION, **content}, ensure_ascii=False, indent=1))


def load_json(path: Path) -> dict[str, Any]:
    """What save_json wrote, or {} if it has not."""
    if not path.exists():
        return {}
    try:
        content = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise ValueError(
            f"{path} is damaged; restore it, or delete it and run this again"
        ) from None
    if content.pop("version", None) not in range(1, VERSION + 1):
        raise ValueError(f"{path} was written by a newer gridlib; update this one")
    return content
