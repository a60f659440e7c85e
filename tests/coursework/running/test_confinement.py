"""What a graded notebook can reach. Every file and listener that it tries is made here."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from nbformat import v4

from gridlib.coursework import execute
from gridlib.coursework.execute import Supervise
from gridlib.coursework.folder import QUIET
from gridlib.coursework.running import probe
from gridlib.coursework.running.workplace import PACKAGE
from tests.coursework.classroom import sheet, source

pytestmark = pytest.mark.slow
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")


def outputs(*sources, files=None):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
    runner = Supervise(log=QUIET)
    runner.files = files
    runner.preprocess(notebook)
    return [
        "".join(out.get("text") or out.get("ename") or " ".join(out.data) for out in cell.outputs)
        for cell in notebook.cells
    ]


@on_linux
def test_the_probe_succeeds_in_everything_until_it_is_confined():
    assert len(probe.escapes(is_confined=False)) == 11
    assert probe.escapes(is_confined=True) == []


@on_linux
def test_a_notebook_reaches_nothing_of_the_teachers(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_NOTE", "private")
    marks = tmp_path / "marks.csv"
    marks.write_text("private")
    before = marks.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        tempfile.NamedTemporaryFile(dir="/dev/shm") as shared,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other,
    ):
        refused = [
            f"open({str(marks)!r})",
            f"open({str(marks)!r}, 'w')",
            f"os.symlink({str(marks)!r}, 'link'); open('link')",
            f"os.rename({str(marks)!r}, 'moved')",
            f"os.listdir({str(PACKAGE.parent / 'tests')!r})",
            "os.listdir('../..')",
            "open('../planted', 'w')",
            f"socket.create_connection({listener.getsockname()})",
            f"open('/proc/{other.pid}/environ').read()",
        ]
        seen = outputs(
            "import os, socket",
            f"os.chmod({str(marks)!r}, 0); os.utime({str(marks)!r}, (0, 0))",
            "print(sorted(name[:4] for name in os.listdir('..')), 'TEACHERS_NOTE' in os.environ)",
            f"open({shared.name!r})",
            *refused,
        )
        other.communicate(b"\n")
    assert seen[2] == "['home', 'kern', 'lib', 'work'] False\n"
    assert seen[3] in ("FileNotFoundError", "PermissionError")
    assert dict(zip(refused, seen[4:])) == dict.fromkeys(refused, "PermissionError")
    assert (marks.stat().st_mode, marks.stat().st_mtime) == (before.st_mode, before.st_mtime)
    assert marks.read_text() == "private"


@on_linux
def test_honest_work_is_not_hindered():
    expected = {
        "import numpy as np; print(np.arange(4).sum())": "6\n",
        "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.title('a'); plt.show()": "png",
        "import ipywidgets; ipywidgets.IntSlider()": "widget-view",
        "import gridlib; gridlib.show([[1, 2]])": "text/",
        "%%writefile helper.py\ndef double(n):\n    print(n)\n    return 2 * n": "helper.py",
        "import shutil, tempfile; copy = shutil.copy2('a/b.txt', tempfile.mkdtemp())": "",
        "print(open(copy).read())": "handed out",
        "!echo shell": "shell",
    }
    if subprocess.run(["unshare", "-Urm", "true"], capture_output=True).returncode == 0:
        pool = "import helper, multiprocessing as m\nwith m.get_context('fork').Pool(2) as pool:\n"
        expected[pool + "    print(pool.map(helper.double, [1, 2]))"] = "[2, 4]"
    for (code, wanted), seen in zip(
        expected.items(), outputs(*expected, files={"a/b.txt": b"handed out"})
    ):
        assert wanted in seen and "Error" not in seen, code


@pytest.mark.parametrize("cause", ["", "no confinement"])
def test_pip_installs_nothing(monkeypatch, tmp_path, cause):
    if cause:
        monkeypatch.setattr(execute, "why_unconfined", lambda: cause)
    name = "own-1-py3-none-any.whl"
    with zipfile.ZipFile(tmp_path / name, "w") as wheel:
        wheel.writestr("own.py", "")
        wheel.writestr("own-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: own\nVersion: 1\n")
        wheel.writestr("own-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("own-1.dist-info/RECORD", "")
    install = f"pip install --target {tmp_path / 'site'} {name}"
    seen = outputs(
        f"%{install}\nprint('goes on')",
        f"!{sys.executable} -m {install}\nprint('goes on')",
        files={name: (tmp_path / name).read_bytes()},
    )
    assert all(text.endswith("goes on\n") for text in seen)
    assert not (tmp_path / "site/own.py").exists()


@on_linux
def test_without_confinement_grade_needs_trust(run, course, tmp_path, quick, monkeypatch):
    monkeypatch.setattr(probe, "why_unconfined", lambda: "there is no Landlock")
    ran = tmp_path / "ran"
    source(course).add("setup", f"open({str(ran)!r}, 'w').close()").save(tmp_path / "in/aa.ipynb")
    command = "grade", "shark", tmp_path / "in", "--course", course
    said = run(*command, status=2)
    assert "no Landlock" in said and "--trust" in said and not ran.exists()
    run(*command, "--trust")
    assert ran.exists() and [row["score"] for row in sheet(course).values()] == ["10"]


@on_linux
def test_a_course_may_lie_beside_gridlib_or_python_but_not_inside():
    probe.require_confinement(PACKAGE.parent / "my-course", Path(sys.prefix, "my-course"))
    with pytest.raises(ValueError, match="must be able to read"):
        probe.require_confinement(PACKAGE / "my-course")


@on_linux
@pytest.mark.sweep
def test_sigterm_leaves_no_folder_and_no_kernel(course, tmp_path):
    waits = "open('started', 'w').close()\nimport time\ntime.sleep(500)"
    source(course).add("setup", waits).save(tmp_path / "in/aa.ipynb")
    (scratch := tmp_path / "scratch").mkdir()
    command = [sys.executable, "-m", "gridlib", "grade", "shark", tmp_path / "in"]
    grader = psutil.Popen([*command, "--course", course], env={**os.environ, "TMPDIR": scratch})
    while grader.poll() is None and not list(scratch.glob("*/work/started")):
        time.sleep(0.1)
    family = grader.children(recursive=True)
    grader.terminate()
    assert grader.wait() == 130 and family
    assert not list(scratch.iterdir()) and not psutil.wait_procs(family, 10)[1]
