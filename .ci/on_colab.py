"""Check that installing gridlib left Colab's versions alone, and that lessons run with them.

usage: on_colab.py LESSON ..., with the Python of an environment made from colab.txt
"""

import sys
from importlib import metadata
from pathlib import Path

from gridlib.cli.installation import lessons_folder
from gridlib.cli.tidy import read_notebook, run_notebook
from gridlib.saving import WIDGET


def check_versions():
    lines = Path(__file__).with_name("colab.txt").read_text(encoding="utf-8").splitlines()
    versions = dict(line.split("==") for line in lines if not line.startswith("#"))
    changed = [name for name, version in versions.items() if metadata.version(name) != version]
    assert not changed, f"installing gridlib replaced Colab's {', '.join(changed)}"
    print(f"all {len(versions)} of Colab's packages are unchanged")


def check_lesson(name):
    notebook = read_notebook(lessons_folder() / name)
    run_notebook(notebook)
    outputs = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    sliders = [data for data in outputs if WIDGET in data]
    assert sliders, f"{name} showed no slider"
    assert all("<img" in data.get("text/html", "") for data in sliders), f"{name} lacks a still"
    print(f"{name} ran, with a still for each of its {len(sliders)} sliders")


if __name__ == "__main__":
    check_versions()
    for lesson in sys.argv[1:]:
        check_lesson(lesson)
