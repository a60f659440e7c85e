"""Re-run lessons and save them with nothing that depends on the machine or the moment."""

import argparse
import copy
import os
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode

from gridlib.cli.installation import OwnPython, files_in, hide_event_loop_warning, lessons_folder
from gridlib.formats.lines import read_file
from gridlib.saving import drop_widgets, write_whole

TIMINGS_TAG = "nbval-ignore-output"
CELL_SECONDS = 300
KEPT_CELL_METADATA = ("tags", "jupyter")
KEPT_METADATA = ("lang",)  # of the text, for the site
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read_notebook(path: Path) -> NotebookNode:
    text = read_file(path)
    try:
        notebook: NotebookNode = nbformat.reads(text, as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise ValueError("this is not a notebook; look for a merge conflict in it") from None
    return notebook


def run_notebook(notebook: NotebookNode, *, keep_widgets: bool = False) -> None:
    """Run every cell in a fresh kernel, in a scratch folder that takes any files it writes."""
    # Otherwise the first lesson on a new machine prints that the font cache is being built.
    import_module("matplotlib.font_manager")
    hide_event_loop_warning()
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnPython())
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=keep_widgets,
        skip_cells_with_tag="nbval-skip",
        extra_arguments=["--log-level=ERROR"],
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        without_profile = os.environ | {"IPYTHONDIR": str(Path(scratch, ".ipython"))}
        try:
            client.execute(cwd=scratch, env=without_profile, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise ValueError(re.sub(r"\x1b\[[0-9;]*m", "", str(error)).strip()) from None


def tidy_outputs(cell: NotebookNode) -> None:
    # The kernel cuts printed text wherever its timer fires, and keeps overwritten progress lines.
    CoalesceStreamsPreprocessor().preprocess_cell(cell, {}, 0)
    for output in cell.outputs:
        if output.output_type == "error":
            output.traceback = [f"{output.ename}: {output.evalue}"]  # the rest names local paths
        elif output.output_type == "execute_result":
            output.execution_count = cell.execution_count


def tidied(saved: NotebookNode, refresh: bool) -> NotebookNode:
    notebook: NotebookNode = nbformat.v4.upgrade(copy.deepcopy(saved))  # gives old cells an id
    run_notebook(notebook)
    kept = {key: saved.metadata[key] for key in KEPT_METADATA if key in saved.metadata}
    notebook.metadata = nbformat.from_dict(METADATA | kept)
    for cell, before in zip(notebook.cells, saved.cells):
        cell.metadata = {
            key: cell.metadata[key] for key in KEPT_CELL_METADATA if cell.metadata.get(key)
        }
        if cell.cell_type == "code":
            if TIMINGS_TAG in cell.metadata.get("tags", []) and before.outputs and not refresh:
                cell.outputs = before.outputs
            tidy_outputs(cell)
    drop_widgets(notebook)
    return notebook


def tidy(path: Path, refresh: bool = False) -> bool:
    """Re-run a notebook in place, and say whether that changed it."""
    saved = read_notebook(path)
    before = path.read_bytes()
    after = (nbformat.writes(tidied(saved, refresh)) + "\n").encode()
    if path.read_bytes() != before:
        raise ValueError("it was edited while it ran; run this again")
    if after != before:
        write_whole(path, after)
    return bool(after != before)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python start.py lessons", description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="NOTEBOOK", help="or a folder (default: all lessons)"
    )
    parser.add_argument(
        "--refresh", action="store_true", help=f"also replace the output of {TIMINGS_TAG} cells"
    )
    args = parser.parse_intermixed_args(argv)
    status = 0
    for given in args.paths or [lessons_folder()]:
        for path in files_in(given, "*.ipynb") if given.is_dir() else [given]:
            try:
                outcome = "updated" if tidy(path, args.refresh) else "unchanged"
                print(f"{path}: {outcome}", flush=True)
            except (ValueError, OSError) as error:
                print(f"{path} was left as it is: {error}", file=sys.stderr)
                status = 2
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
