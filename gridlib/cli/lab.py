"""gridlib lab: copy the lessons into a folder and open them in JupyterLab."""

import json
import os
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from jupyter_core.paths import jupyter_config_path
from jupyter_server import serverapp
from jupyterlab.labapp import LabApp

from gridlib.cli.installation import lessons_folder
from gridlib.cli.own_lessons import STATE, cause_of, update_copies
from gridlib.saving import write_whole

FIRST_LESSON = "00_start_here.ipynb"
WORKSPACES = STATE / "workspaces"
ROOT_OPTIONS = {"--notebook-dir", "--ServerApp.root_dir", "--ServerApp.notebook_dir"}
NO_FORMGRADER = "nbgrader.server_extensions.formgrader=False"


def split_arguments(argv: list[str]) -> tuple[list[str], list[str]]:
    """The folders named, and JupyterLab's options: in `--port 9000 work`, 9000 is no folder."""
    flags = {*LabApp.flags, *serverapp.flags, "h", "help"}
    folders: list[str] = []
    options: list[str] = []
    for previous, word in zip(["", *argv], argv):
        is_value = previous.startswith("-") and "=" not in previous
        is_value = is_value and previous.lstrip("-") not in flags
        (options if is_value or word.startswith("-") else folders).append(word)
    return folders, options


def why_unwritable(folder: Path) -> str | None:
    """Why nothing can be saved in the folder, or None if it can."""
    # Not by tempfile, which on Windows takes a denial for a name in use, and tries for ever.
    probe = folder / f".gridlib-probe-{os.getpid()}"
    try:
        write_whole(probe, b"probe")
        probe.unlink()
    except OSError as error:
        return cause_of(error)
    return None


def has_nbgrader_course() -> bool:
    """Whether nbgrader will find a configuration; without one, its Formgrader logs errors."""
    places = [os.curdir, *jupyter_config_path()]
    return any(os.path.exists(Path(place, "nbgrader_config.py")) for place in places)


def landing_page(folder: Path) -> str:
    """The tab that was in front last time, or lesson 0.

    JupyterLab restores the other tabs itself, but not if an old browser tab is still open: it
    then starts an empty workspace under another name. So the newest workspace counts.
    """
    workspaces = list((folder / WORKSPACES).glob("*.jupyterlab-workspace"))
    if not workspaces:
        return f"/lab/tree/{FIRST_LESSON}"
    newest = max(workspaces, key=lambda path: path.stat().st_mtime)
    try:
        tab = json.loads(newest.read_bytes())["data"]["layout-restorer:data"]["main"]["current"]
        name = tab.partition(":")[2]
    except (ValueError, KeyError, TypeError, AttributeError):
        return "/lab"
    return f"/lab/tree/{quote(name)}" if (folder / name).is_file() else "/lab"


def jupyter_arguments(folder: Path, options: list[str], is_writable: bool) -> list[str]:
    settings = {
        "--ServerApp.root_dir": folder,
        "--ServerApp.kernel_spec_manager_class": "gridlib.cli.installation.OwnPython",
        "--LabApp.default_url": landing_page(folder),
    }
    if is_writable:
        settings["--LabApp.workspaces_dir"] = folder / WORKSPACES
    if find_spec("nbgrader") and not has_nbgrader_course():
        settings["--ServerApp.jpserver_extensions"] = NO_FORMGRADER
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--ServerApp.allow_root" not in given:
        ours += [] if "--allow-root" in given else ["--allow-root"]
    return ours + options


def serve_lab(arguments: list[str]) -> None:
    # labconfig/ turns off the news prompt, and keeps sliders in the page while it scrolls.
    # jupyter_server_config.d/ has them saved as stills.
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    try:
        server = LabApp.initialize_server(argv=arguments)
    except SystemExit as stop:  # Jupyter has named the bad option, but gives it status 1
        sys.exit(2 if stop.code else 0)
    server.start()


def lab(parser: ArgumentParser, argv: list[str]) -> int:
    parser.usage = "gridlib lab [DIR] [JupyterLab options]"
    parser.epilog = (
        "A copy that you have edited is never overwritten. Other options, such as --no-browser "
        "and --port 9000, go to JupyterLab; --help-all lists them."
    )
    parser.add_argument("folder", nargs="?", default="my-work", metavar="DIR", help="(my-work)")
    folders, options = split_arguments(argv)
    if "--help-all" in options or "--version" in options:
        LabApp.launch_instance(options)
    args = parser.parse_args(folders + [word for word in options if word in ("-h", "--help")])
    for option in ROOT_OPTIONS.intersection(word.partition("=")[0] for word in options):
        parser.error(f"leave out {option}, and give the folder as DIR")
    folder = Path(args.folder).expanduser().resolve()
    shipped = lessons_folder()
    if shipped in folder.parents:
        raise ValueError(f"{folder} is among the original lessons; choose a folder elsewhere")
    if folder != shipped:  # an author opens the originals themselves
        news = update_copies(shipped, folder)
        print(f"Your lessons are in {folder}", *news, sep="\n", file=sys.stderr)
    if cause := why_unwritable(folder):
        cure = "Mend that, or keep your work with File > Download."
        print(f"Nothing can be saved in {folder} ({cause}). {cure}", file=sys.stderr)
    serve_lab(jupyter_arguments(folder, options, is_writable=not cause))
    return 0
