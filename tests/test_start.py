"""start.py with a real venv and pip, on a stand-in project that installs with no network."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

import start
from gridlib import cli

PYPROJECT = """
[build-system]
requires = ["pip"]
build-backend = "backend"
backend-path = ["."]
[project]
dependencies = {}
optional-dependencies = {{teach = [], dev = []}}
"""
BACKEND = """
import os, time, tomllib, zipfile
def build_editable(folder, *_, **__):
    if os.path.exists("offline"):
        raise OSError("no network")
    while os.path.exists("slow"):
        open("started", "w").close()
        time.sleep(0.05)
    needed = tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]
    metadata = "Metadata-Version: 2.1\\nName: gridlib\\nVersion: 1\\n"
    metadata += "".join(f"Requires-Dist: {line}\\n" for line in needed)
    name, info = "gridlib-1-py3-none-any.whl", "gridlib-1.dist-info/"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("_gridlib.pth", os.getcwd())
        wheel.writestr(info + "METADATA", metadata)
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(info + "RECORD", "")
    return name
"""
ECHO = """
import json, os, sys
print(json.dumps({"argv": sys.argv[1:], "cwd": os.getcwd(), "input": sys.stdin.read()}))
sys.exit(7)
"""
RAN = 7


class Checkout:
    def __init__(self, root):
        self.root = root
        (root / "gridlib").mkdir(parents=True)
        shutil.copy(start.__file__, root)
        self.write("backend.py", BACKEND)
        self.write("constraints.txt")
        self.write("gridlib/__main__.py", ECHO)
        self.write("pyproject.toml", PYPROJECT.format([]))

    def write(self, name, text=""):
        (self.root / name).write_text(text, encoding="utf-8")

    def begin(self, *argv, **variables):
        return subprocess.Popen(
            [sys.executable, self.root / "start.py", *argv],
            cwd=self.root.parent,
            env=os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""} | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )

    def run(self, *argv, status=RAN, **variables):
        process = self.begin(*argv, **variables)
        out, err = process.communicate("1 1\n")
        assert process.returncode == status, err
        return out, err

    def begin_slow_install(self, *argv):
        self.write("slow")
        process = self.begin(*argv)
        while not (self.root / "started").exists():
            assert process.poll() is None
            time.sleep(0.05)
        return process


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("home") / "내 공부")
    result = checkout.run("solve", "shark", "a b.txt")
    shutil.copytree(checkout.root, checkout.root.with_name("spare"), symlinks=True)
    return checkout.root, result


@pytest.fixture
def checkout(first_start, monkeypatch):
    """The checkout as its first start left it."""
    root, _ = first_start
    shutil.rmtree(root)
    checkout = Checkout(root)
    shutil.copytree(root.with_name("spare") / ".venv", root / ".venv", symlinks=True)
    for name in ("VENV", "PYTHON", "RECORD", "ROOT"):
        monkeypatch.setattr(start, name, root / getattr(start, name).relative_to(start.ROOT))
    return checkout


def test_the_first_start_installs_and_keeps_its_talk_out_of_the_commands_way(first_start):
    root, (out, err) = first_start
    argv = ["solve", "shark", "a b.txt"]
    assert json.loads(out) == {"argv": argv, "cwd": str(root.parent), "input": "1 1\n"}
    assert "making a Python environment" in err and "installing gridlib and JupyterLab" in err


def test_a_later_start_just_opens_my_work(checkout):
    checkout.write("pyproject.toml", PYPROJECT.format([]) + "[tool.ruff]\nline-length = 80")
    out, err = checkout.run("--port", "9000")
    assert json.loads(out)["argv"] == ["lab", str(checkout.root / "my-work"), "--port", "9000"]
    assert err == ""


def test_a_korean_path_works_in_any_locale(checkout):
    assert checkout.run("solve", LC_ALL="C")[1] == ""


def test_a_learners_file_does_not_stand_in_for_a_module(checkout):
    (checkout.root.parent / "json.py").write_text("raise SystemExit('mine')", encoding="utf-8")
    assert checkout.run("judge")[1] == ""


def test_a_changed_dependency_installs_once(checkout):
    checkout.write("pyproject.toml", PYPROJECT.format(["pip"]))
    err = checkout.run("solve")[1]
    assert "the dependencies have changed" in err and "making" not in err
    assert checkout.run("solve")[1] == ""
    assert start.installed()["modules"] == ["gridlib", "pip"]
    (pip,) = start.VENV.glob("**/site-packages/pip")
    shutil.rmtree(pip)
    assert start.installed() == {}


def test_a_failed_install_of_an_extra_leaves_the_course_working(checkout):
    checkout.write("offline")
    assert "the install failed: pip's lines above" in checkout.run("grade", status=2)[1]
    assert checkout.run("solve")[1] == ""


def offer(folder, *names):
    """Put packages named like "board-1" where pip can find them: wheels, unless .tar.gz."""
    for name in names:
        if name.endswith(".tar.gz"):
            (folder / name).write_bytes(b"")
            continue
        package, version = name.split("-")
        with zipfile.ZipFile(folder / f"{name}-py3-none-any.whl", "w") as wheel:
            metadata = f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n"
            wheel.writestr(f"{name}.dist-info/METADATA", metadata)
            wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{name}.dist-info/RECORD", "")


@pytest.mark.sweep
def test_the_pinned_wheel_is_installed_and_a_pin_without_one_is_named(checkout, tmp_path):
    offer(tmp_path, "board-1", "board-2", "board-3.tar.gz")
    checkout.write("pyproject.toml", PYPROJECT.format(["board"]))
    checkout.write("constraints.txt", "board==1")
    checkout.run("solve", PIP_FIND_LINKS=str(tmp_path))
    assert [path.name for path in start.VENV.rglob("board-*")] == ["board-1.dist-info"]

    checkout.write("constraints.txt", "board==3")
    *_, cause, outcome = checkout.run("solve", PIP_FIND_LINKS=str(tmp_path))[1].splitlines()
    assert "no wheel of board==3 for Python 3." in cause and "network" not in cause
    assert "going on with what was installed before" in outcome


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("due to an OSError: [WinError 5] Access is denied: 'zmq.pyd'", "could not be written"),
        ("does not have Windows Long Path support enabled", "too long"),
        ("Retrying (Retry(total=0, ...)) after [SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("Retrying (Retry(total=0, ...))\nNo matching distribution found for numpy", "reached"),
        ("Retrying (Retry(total=4, ...))\nNo matching distribution found for numpy", "of numpy"),
    ],
)
def test_a_failed_install_names_its_cause(printed, cause):
    assert cause in start.cause_of_failure(printed)


@pytest.mark.sweep
def test_a_second_start_waits_for_the_firsts_install(checkout):
    first = checkout.begin_slow_install("assign")
    second = checkout.begin("grade")
    waiting = second.stderr.readline()
    (checkout.root / "slow").unlink()
    assert "extras (teach)" in first.communicate()[1]
    assert "waiting" in waiting and second.communicate()[1] == ""
    assert first.returncode == second.returncode == RAN


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.sweep
def test_an_interrupted_install_is_made_again(checkout):
    process = checkout.begin_slow_install("grade")
    os.killpg(process.pid, signal.SIGINT)
    assert "start.py: interrupted" in process.communicate()[1]
    assert process.returncode == 130
    (checkout.root / "slow").unlink()
    assert "will be made again" in checkout.run("solve")[1]


@pytest.mark.skipif(os.name != "posix", reason="only there does pip inherit the lock")
@pytest.mark.sweep
def test_a_pip_that_outlives_start_py_keeps_the_lock(checkout):
    process = checkout.begin_slow_install("grade")
    process.kill()
    process.wait()
    with open(checkout.root / ".venv.lock", "ab") as lock:
        free = start.try_lock(lock.fileno())
    (checkout.root / "slow").unlink()
    process.communicate()
    assert not free


@pytest.mark.parametrize("damage", ["moved", "no python", "no gridlib", "torn record"])
def test_a_damaged_venv_counts_as_empty(checkout, monkeypatch, damage):
    assert start.installed()
    if damage == "moved":
        monkeypatch.setattr(start, "ROOT", checkout.root.with_name("elsewhere"))
    elif damage == "no python":
        start.PYTHON.unlink()
    elif damage == "no gridlib":
        next(start.VENV.rglob("_gridlib.pth")).unlink()
    else:
        start.RECORD.write_bytes(b'{"pla')
    assert start.installed() == {}


@pytest.mark.parametrize(
    ("argv", "status", "words"),
    [(["--help"], 0, "usage:"), (["tset"], 2, "no command 'tset'"), (["bench"], 2, "names")],
)
def test_help_and_mistakes_install_nothing(tmp_path, argv, status, words):
    checkout = Checkout(tmp_path / "checkout")
    assert words in "".join(checkout.run(*argv, status=status))
    assert not (checkout.root / ".venv").exists()


def test_an_old_python_is_told_so():
    old = f"import runpy, sys; sys.version_info = (3, 9); runpy.run_path({start.__file__!r})"
    result = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True)
    assert result.returncode == 2
    assert "needs Python 3.11 or newer" in result.stderr


def test_a_python_without_venv_is_told_what_to_install(checkout, monkeypatch):
    monkeypatch.setattr(start, "find_spec", lambda name: None)
    with pytest.raises(start.SetUpError, match=r"apt install python3\.\d+-venv"):
        start.make_venv()


def test_every_gridlib_command_is_passed_on_and_listed():
    assert cli.COMMANDS.keys() <= start.EXTRAS.keys()
    assert re.findall(r"(?m)^  (\w+)", start.__doc__) == list(start.EXTRAS)
    assert start.needs(start.EXTRAS["bench"]).keys() >= {"base", "dev", "teach", "bench"}
    assert Path(start.__file__).read_bytes().isascii(), "Python 2 must reach the message"


def test_uv_is_sent_where_pip_would_go():
    settings = (
        ":env:.index-url='https://mirror.example/simple'\n"
        "global.index-url='https://overridden.example/simple'\n"
        "global.cert='/my certificates/all.pem'\n"
        "global.timeout='60'\n"
        "install.find-links='\\n/one\\n/two'\n"
        "list.format='columns'\n"
    )
    assert start.uv_variables(settings) == {
        "UV_DEFAULT_INDEX": "https://mirror.example/simple",
        "UV_FIND_LINKS": "/one,/two",
        "SSL_CERT_FILE": "/my certificates/all.pem",
    }


def test_uv_keeps_its_cache_and_its_limits_but_not_another_index(monkeypatch, tmp_path):
    kept = {"UV_LINK_MODE": "copy", "UV_HTTP_TIMEOUT": "300", "UV_CONCURRENT_DOWNLOADS": "2"}
    dropped = {"UV_INDEX_URL": "https://other.example", "UV_OVERRIDE": "a.txt", "UV_PYTHON": "3.9"}
    for name, value in {**kept, **dropped, "UV_CACHE_DIR": "cache"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    given = {}

    def step(*command, shown=True, variables=None):
        given.update(variables or {})
        return 0, ""

    monkeypatch.setattr(start, "step", step)
    assert start.run_uv(".")
    assert given.items() >= {**kept, "UV_CACHE_DIR": str(tmp_path / "cache")}.items()
    assert given.keys().isdisjoint(dropped)


@pytest.mark.parametrize("setting", [":env:.no-index='1'", "global.proxy='http://proxy.example'"])
def test_a_setting_that_uv_would_miss_leaves_the_install_to_pip(setting):
    assert start.uv_variables(setting) is None
