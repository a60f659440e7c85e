"""Write the site's files over its earlier ones, and over nothing else."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from gridlib.formats.lines import read_file
from gridlib.saving import digest, write_whole

RECORD = ".gridlib-site"  # a line for each file written: its SHA-256, two spaces, its name


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder in which one of those files would replace something that is not ours."""
    ours = _unchanged(folder)
    for name in names:
        path = folder / name
        for parent in path.parents:
            if os.path.lexists(parent) and not parent.is_dir():
                raise ValueError(f"{parent} is not a folder; move it, or choose another folder")
        if os.path.lexists(path) and name not in ours:
            raise ValueError(
                f"{path} was not written by this command, or has been edited since; "
                "move it, or choose another folder. Nothing was changed"
            )


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and remove those of an earlier site that nobody has edited."""
    check_free(folder, files)
    earlier = _unchanged(folder)
    lines = [_line(name, data) for name, data in files.items()]
    # Both versions are recorded at first, so that an interrupted run can be repeated.
    write_whole(folder / RECORD, "\n".join([*earlier.values(), *lines]).encode())
    for name, data in files.items():
        write_whole(folder / name, data)
    for name in earlier.keys() - files.keys():
        (folder / name).unlink()
    write_whole(folder / RECORD, "\n".join(lines).encode())


def _line(name: str, data: bytes) -> str:
    return f"{digest(data)}  {name}"


def _unchanged(folder: Path) -> dict[str, str]:
    """The record's line for each file inside the folder that is still as it was written."""
    lines = read_file(folder / RECORD).splitlines() if (folder / RECORD).is_file() else []
    found = {}
    for line in lines:
        name = line.partition("  ")[2]
        path = folder / name
        inside = path.resolve().is_relative_to(folder.resolve())
        if inside and path.is_file() and line == _line(name, path.read_bytes()):
            found[name] = line
    return found
