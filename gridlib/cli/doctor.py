"""gridlib doctor: try what a lesson needs, and say what is wrong and the cure.

Each trial imports what it needs, so that a package that is missing is a finding like any other.
"""

import sys
import tempfile
from argparse import ArgumentParser
from importlib import metadata
from pathlib import Path

EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "anywidget": "anywidget"}
SLIDER = "import gridlib; gridlib.replay([[1, 1], [2, 2]])"
REINSTALL = "If you use start.py, delete the folder .venv and start again. If not, install"


def try_kernel() -> None:
    from jupyter_client.manager import KernelManager

    from gridlib.cli.installation import OwnPython, hide_event_loop_warning, lessons_folder

    hide_event_loop_warning()
    kernel = KernelManager(kernel_name="python3", kernel_spec_manager=OwnPython())
    kernel.start_kernel(cwd=str(lessons_folder()), extra_arguments=["--log-level=ERROR"])
    client = kernel.client()
    try:
        client.wait_for_ready(timeout=60)
        reply = client.execute_interactive(SLIDER, output_hook=lambda _: None, timeout=120)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    if reply["content"]["status"] != "ok":
        raise ValueError(f"it cannot make a slider: {reply['content']['evalue']}")


def try_extensions() -> None:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    if metadata.version("ipywidgets").startswith("7."):
        raise ValueError("JupyterLab needs ipywidgets 8, and this is version 7")
    folders = jupyter_path("labextensions")
    installed = get_federated_extensions(folders)
    disabled = get_page_config(folders)["disabledExtensions"]
    for name, package in EXTENSIONS.items():
        if name not in installed:
            raise ValueError(f"JupyterLab cannot find the extension of {package}")
        if name in disabled:
            raise ValueError(f"the extension {name} is turned off")


def try_check() -> None:
    from gridlib.tutor.checking.examine import examine  # check itself would record a pass
    from gridlib.tutor.lessons import find_exercise

    exercise = find_exercise("neighbours")
    if examine(exercise, exercise.solution).status != "passed":
        raise ValueError("a right answer does not pass")


def try_judge() -> None:
    from gridlib.tutor.judging.judge import judge

    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "main.py")
        program.write_text("input()\nprint(int(input().split()[0]) * 4)\n", encoding="utf-8")
        verdict = judge("shark", program, input="2 1\n1 1\n-1 -1\n")  # one input is no progress
    if not verdict.passed:
        raise ValueError(f'a right program gets the verdict "{verdict.status}"')


ALLOW = f"Let your firewall and antivirus allow {sys.executable}."
TRIALS = {
    "A kernel": (try_kernel, f"{ALLOW} {REINSTALL} gridlib and ipykernel again."),
    "The sliders' extensions": (
        try_extensions,
        f"{REINSTALL} ipywidgets, jupyterlab_widgets and anywidget again. "
        "One that is only turned off needs just: jupyter labextension enable NAME",
    ),
    "A check": (try_check, f"{REINSTALL} gridlib again."),
    "A judged program": (try_judge, f"{ALLOW} Check that the temporary folder has free space."),
}


def doctor(parser: ArgumentParser, argv: list[str]) -> int:
    parser.parse_args(argv)
    failures = 0
    for name, (trial, cure) in TRIALS.items():
        try:
            trial()
        except Exception as error:
            failures += 1
            cause = (str(error).strip() or type(error).__name__).splitlines()[-1]
            print(f"FAILED  {name}: {cause}\n        {cure}", flush=True)
        else:
            print(f"ok      {name}", flush=True)
    print("Mend what failed, and run this again." if failures else "You are ready for the lessons.")
    return 1 if failures else 0
