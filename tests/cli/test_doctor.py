import json
import os
import tempfile

import pytest

from gridlib.cli import doctor, main
from gridlib.tutor.checking.examine import examine
from gridlib.tutor.lessons import find_exercise

pytestmark = pytest.mark.slow


def test_a_sound_install_is_ready_and_no_progress_is_recorded(tmp_path, monkeypatch, capsys):
    (tmp_path / ".gridlib").mkdir()
    (tmp_path / ".gridlib" / "lessons.json").write_text("{}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GRIDLIB_NO_PROGRESS", raising=False)
    assert main(["doctor"]) == 0
    assert capsys.readouterr().out.count("ok  ") == 4
    assert [path.name for path in tmp_path.rglob("*")] == [".gridlib", "lessons.json"]


def break_a_module(name):
    def damage(folder, patch):
        (folder / f"{name}.py").write_text(f"raise ImportError('{name} is damaged')")
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    return damage


def lose_the_extensions(folder, patch):
    patch.setattr("jupyter_core.paths.jupyter_path", lambda name: [str(folder)])


def turn_an_extension_off(folder, patch):
    (folder / "labconfig").mkdir()
    settings = {"disabledExtensions": {"anywidget": True}}
    (folder / "labconfig" / "page_config.json").write_text(json.dumps(settings))
    patch.setenv("JUPYTER_CONFIG_PATH", str(folder))


def keep_an_old_ipywidgets(folder, patch):
    patch.setattr(doctor.metadata, "version", lambda name: "7.7.1")


def spoil_the_checker(folder, patch):
    failed = examine(find_exercise("neighbours"), lambda board, row, col: [])
    patch.setattr("gridlib.tutor.checking.examine.examine", lambda *_: failed)


def lose_the_temporary_folder(folder, patch):
    patch.setattr(tempfile, "tempdir", str(folder / "gone"))


@pytest.mark.parametrize(
    ("part", "damage", "cause"),
    [
        ("A kernel", break_a_module("ipykernel_launcher"), "Kernel died"),
        ("A kernel", break_a_module("anywidget"), "anywidget is damaged"),
        ("The sliders' extensions", lose_the_extensions, "extension of jupyterlab_widgets"),
        ("The sliders' extensions", turn_an_extension_off, "anywidget is turned off"),
        ("The sliders' extensions", keep_an_old_ipywidgets, "needs ipywidgets 8"),
        ("A check", spoil_the_checker, "a right answer does not pass"),
        ("A judged program", lose_the_temporary_folder, "gone"),
    ],
)
def test_each_part_can_fail_and_gives_its_cure(part, damage, cause, tmp_path, monkeypatch, capsys):
    trials = {part: doctor.TRIALS[part], "The next": (lambda: None, "")}
    monkeypatch.setattr(doctor, "TRIALS", trials)
    damage(tmp_path, monkeypatch)
    assert main(["doctor"]) == 1
    failure, cure, following, _ = capsys.readouterr().out.splitlines()
    assert failure.startswith(f"FAILED  {part}: ") and cause in failure
    assert (cure.strip(), following) == (trials[part][1], "ok      The next")
