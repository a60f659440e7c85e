import asyncio
import errno
import json
import os
import subprocess
import sys
import warnings
from types import SimpleNamespace

import pytest
import zmq.asyncio

from gridlib import cli
from gridlib.cli import lab, own_lessons
from gridlib.cli.installation import require_nbgrader
from gridlib.saving import write_whole


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The arguments that JupyterLab would be started with, for a course of one lesson."""
    arguments = []
    write_whole(tmp_path / "shipped" / lab.FIRST_LESSON, b"{}")
    monkeypatch.setattr(lab, "lessons_folder", lambda: tmp_path / "shipped")
    monkeypatch.setattr(lab, "serve_lab", arguments.extend)
    monkeypatch.chdir(tmp_path)
    return arguments


@pytest.mark.parametrize(
    ("before", "folder", "after"),
    [
        ([], "내 공부", []),
        ([], "work", ["--port", "9000"]),
        (["--port", "9000"], "work", []),
        (["--port=9000", "--no-browser"], "work", ["-y"]),
    ],
)
def test_the_folder_may_stand_anywhere_among_the_options(served, tmp_path, before, folder, after):
    assert cli.main(["lab", *before, folder, *after]) == 0
    assert (tmp_path / folder / lab.FIRST_LESSON).is_file()
    assert served[0] == f"--ServerApp.root_dir={tmp_path / folder}"
    assert served[len(served) - len(before + after) :] == before + after


def test_the_default_folder_is_my_work(served, tmp_path, capsys):
    assert cli.main(["lab", "--port", "9000"]) == 0
    assert (tmp_path / "my-work" / lab.FIRST_LESSON).is_file()
    assert "Copied 1 lesson " in capsys.readouterr().err


def test_a_users_option_replaces_ours(served):
    cli.main(["lab", "--LabApp.default_url=/doc"])
    assert [word for word in served if "default_url" in word] == ["--LabApp.default_url=/doc"]


@pytest.mark.parametrize(("user", "expected"), [(0, 1), (1000, 0)])
def test_only_root_allows_root(served, monkeypatch, user, expected):
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    cli.main(["lab"])
    assert served.count("--allow-root") == expected


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/work", "shipped/work"])
def test_an_impossible_folder_gets_one_line(served, tmp_path, capsys, folder):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    assert cli.main(["lab", folder]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert str(tmp_path / folder) in line and "choose" in line
    assert not served


@pytest.mark.parametrize("argv", [["one", "two"], ["--notebook-dir=work"]])
def test_a_second_folder_is_refused(served, argv):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["lab", *argv])


@pytest.mark.parametrize(
    ("tab", "page"),
    [
        ("notebook:projects/내 것.ipynb", "/lab/tree/projects/%EB%82%B4%20%EA%B2%83.ipynb"),
        ("notebook:deleted.ipynb", "/lab"),
        ("terminal:1", "/lab"),
        (None, "/lab"),
    ],
)
def test_a_later_start_lands_on_the_last_tab(tmp_path, tab, page):
    assert lab.landing_page(tmp_path) == "/lab/tree/00_start_here.ipynb"
    write_whole(tmp_path / "projects" / "내 것.ipynb", b"{}")
    workspace = {"data": {"layout-restorer:data": {"main": {"current": tab}}}}
    write_whole(
        tmp_path / lab.WORKSPACES / "a.jupyterlab-workspace", json.dumps(workspace).encode()
    )
    assert lab.landing_page(tmp_path) == page


@pytest.mark.slow
def test_a_bad_jupyter_option_is_bad_usage(tmp_path):
    command = [sys.executable, "-m", "gridlib", "lab", tmp_path, "--no-browser", "--port", "abc"]
    result = subprocess.run(command, capture_output=True, timeout=120)
    assert result.returncode == 2
    assert b"'abc'" in result.stderr and b"Traceback" not in result.stderr


def lesson(text):
    return json.dumps({"cells": [{"cell_type": "code", "source": text}]}).encode()


@pytest.fixture
def copy(served, tmp_path):
    """The learner's copy of the lesson, after a first start."""
    write_whole(tmp_path / "shipped" / lab.FIRST_LESSON, lesson("v1"))
    cli.main(["lab"])
    served.clear()
    return tmp_path / "my-work" / lab.FIRST_LESSON


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_folder_that_takes_no_update_still_opens(served, copy, monkeypatch, capsys, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    write_whole(lab.lessons_folder() / lab.FIRST_LESSON, lesson("v2"))
    with monkeypatch.context() as unwritable:
        unwritable.setattr(own_lessons, "write_whole", refuse)
        unwritable.setattr(lab, "write_whole", refuse)
        assert cli.main(["lab"]) == 0
    said = capsys.readouterr().err
    assert f"{copy.name} ({os.strerror(code).lower()})" in said and "Nothing can be saved" in said
    assert served and not any("workspaces_dir" in word for word in served)
    assert copy.read_bytes() == lesson("v1")
    cli.main(["lab"])
    assert copy.read_bytes() == lesson("v2")


def test_a_folder_that_denies_writing_is_asked_once(tmp_path, monkeypatch):
    """On Windows os.access says yes to such a folder, so tempfile would go on to the next name."""
    asked = []

    def deny(path, *_, **__):
        asked.append(path)
        assert len(asked) == 1
        raise PermissionError(errno.EACCES, "Access is denied")

    assert lab.why_unwritable(tmp_path) is None and not list(tmp_path.iterdir())
    with monkeypatch.context() as windows:
        windows.setattr("tempfile._os", SimpleNamespace(**vars(os) | {"name": "nt", "open": deny}))
        windows.setattr("pathlib.Path.open", deny)
        assert lab.why_unwritable(tmp_path) == "access is denied"


@pytest.mark.parametrize("remains", [b"", lesson("v1")[:20], b"\0" * 50, b"[]"])
def test_a_damaged_notebook_is_kept_with_one_fresh_copy_beside_it(copy, capsys, remains):
    copy.write_bytes(remains)
    checkpoint = copy.parent / ".ipynb_checkpoints" / "00_start_here-checkpoint.ipynb"
    write_whole(checkpoint, lesson("mine"))
    assert cli.main(["lab"]) == cli.main(["lab"]) == 0
    said = capsys.readouterr().err
    assert "a fresh copy is beside it, as 00_start_here.new.ipynb" in said
    assert str(checkpoint) in said
    files = {path.name: path.read_bytes() for path in copy.parent.glob("*.ipynb")}
    assert files == {copy.name: remains, "00_start_here.new.ipynb": lesson("v1")}


@pytest.mark.parametrize("in_a_course", [True, False])
def test_formgrader_is_loaded_only_in_a_course(served, tmp_path, monkeypatch, in_a_course):
    monkeypatch.setattr(lab, "jupyter_config_path", list)
    if in_a_course:
        (tmp_path / "nbgrader_config.py").touch()
    cli.main(["lab"])
    assert any(lab.NO_FORMGRADER in word for word in served) != in_a_course


@pytest.mark.slow
def test_windows_event_loop_brings_no_warning_to_a_teachers_command(monkeypatch):
    def warnings_from_pyzmq(prepare):
        loop = asyncio.new_event_loop()
        monkeypatch.setattr(asyncio, "ProactorEventLoop", type(loop), raising=False)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            prepare()
            zmq.asyncio._get_selector_windows(loop)
        loop.close()
        return [warning for warning in caught if "Proactor" in str(warning.message)]

    assert warnings_from_pyzmq(prepare=lambda: None)
    assert not warnings_from_pyzmq(prepare=require_nbgrader)
