import os
import unicodedata
import zipfile

import pytest

from gridlib.coursework.collecting import download
from gridlib.coursework.collecting.download import downloaded_files
from gridlib.coursework.collecting.file_names import sort_out


def listing(path):
    return {str(file): file.read() for file in downloaded_files(path, skip=lambda folder: False)}


def zipped(path, entries):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return path


def test_where_names_do_not_say_the_newer_file_is_latest(tmp_path):
    (tmp_path / "aa").mkdir()
    for time, name in enumerate(["try.ipynb", "final.ipynb"], 1):
        (tmp_path / "aa" / name).touch()
        os.utime(tmp_path / "aa" / name, (time * 100, time * 100))
    files = downloaded_files(tmp_path, skip=lambda folder: False)
    [attempts] = sort_out(files, "shark", "download")[0].values()
    assert str(attempts[0]) == "aa/final.ipynb"


@pytest.mark.parametrize(
    "name", ["가나".encode("cp949"), "가나".encode(), unicodedata.normalize("NFD", "가나").encode()]
)
def test_korean_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, name):
    path = zipped(tmp_path / "a.zip", {"X" * len(name) + "\\hw.ipynb": "1"})
    path.write_bytes(path.read_bytes().replace(b"X" * len(name), name))
    assert listing(path) == {"가나/hw.ipynb": b"1"}


@pytest.mark.parametrize("name", ["../a.ipynb", "a/../../b", "/a.ipynb", "..\\a", "C:\\a", "C:/a"])
def test_an_entry_that_leaves_its_folder(tmp_path, name):
    with pytest.raises(ValueError, match="leaves its folder"):
        listing(zipped(tmp_path / "a.zip", {"fine.ipynb": "", name: ""}))


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_linked_folder_is_read_but_not_round_in_circles(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/hw.ipynb").write_bytes(b"1")
    (tmp_path / "class").mkdir()
    (tmp_path / "class/aa").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "class")
    assert listing(tmp_path / "class") == {"aa/hw.ipynb": b"1"}


def test_too_large_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_UNPACKED", 10)
    with pytest.raises(ValueError, match="the limit is 2 GB"):
        listing(zipped(tmp_path / "a.zip", {"a.ipynb": "123456", "b.ipynb": "123456"}))


def test_a_damaged_zip_and_a_damaged_entry(tmp_path):
    path = zipped(tmp_path / "a.zip", {"a.ipynb": "the contents"})
    path.write_bytes(path.read_bytes().replace(b"the contents", b"THE CONTENTS"))
    with pytest.raises(ValueError, match="it cannot be opened"):
        listing(path)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(ValueError, match="not a folder or a complete zip"):
        listing(path)


def test_a_students_zip_is_read_as_the_one_notebook_in_it(tmp_path):
    clutter = {"__MACOSX/._hw.ipynb": "", "w/.ipynb_checkpoints/hw.ipynb": "", "w/notes.txt": ""}
    own = zipped(tmp_path / "aa.zip", {"w/hw.ipynb": "1", **clutter}).read_bytes()
    assert listing(zipped(tmp_path / "all.zip", {"aa.zip": own})) == {"aa.zip": b"1"}
    two = zipped(tmp_path / "bb.zip", {"a.ipynb": "", "b.ipynb": ""}).read_bytes()
    with pytest.raises(ValueError, match="a zip of 2 notebooks"):
        listing(zipped(tmp_path / "all.zip", {"bb.zip": two}))
