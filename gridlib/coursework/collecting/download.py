"""The files in a class's download, whether it is a folder or a zip. Nothing is changed."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO
from unicodedata import normalize

from gridlib.formats.lines import encoding_of

MAX_UNPACKED = 2_000_000_000
MAX_NOTEBOOK = 50_000_000
_NAME_ENCODINGS = ("utf_8", "cp949", "cp437")  # as macOS and Windows zip them


@dataclass(frozen=True, eq=False)
class File:
    parts: tuple[str, ...]  # its path inside the download, in NFC, as macOS splits Korean syllables
    size: int
    changed: float
    open: Callable[[], IO[bytes]]
    path: Path | None = None  # where it is on disk, unless it is in a zip
    late: bool = False  # these two are read from a name that Canvas gave it
    upload: int = 0  # Canvas numbers its uploads in order

    def __str__(self) -> str:
        return "/".join(self.parts)

    def read(self) -> bytes:
        """Its bytes, or for a zip those of the one notebook in it."""
        if self.size > MAX_NOTEBOOK:
            raise ValueError(f"it has {self.size:,} bytes, and the limit is 50 MB")
        try:
            with self.open() as stream:
                data = stream.read(MAX_NOTEBOOK)
            return _only_notebook(data) if self.is_zip else data
        except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            raise ValueError(f"it cannot be opened ({error})") from None

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")


def _open_zip(source: Path | IO[bytes]) -> zipfile.ZipFile:
    with zipfile.ZipFile(source, metadata_encoding="latin_1") as archive:
        unmarked = [entry for entry in archive.infolist() if not entry.flag_bits & 0x800]
    names = "\n".join(entry.filename for entry in unmarked).encode("latin_1")
    return zipfile.ZipFile(source, metadata_encoding=encoding_of(names, _NAME_ENCODINGS))


def _only_notebook(data: bytes) -> bytes:
    """The notebook in a zip that a student handed in."""
    with _open_zip(io.BytesIO(data)) as archive:
        notebooks = [
            file
            for file in _entries(Path("it"), archive)
            if file.parts[-1].lower().endswith(".ipynb")
            and not any(part.startswith((".", "__MACOSX")) for part in file.parts)
        ]
        if len(notebooks) != 1:
            raise ValueError(f"it is not a notebook, but a zip of {len(notebooks)} notebooks")
        return notebooks[0].read()


def downloaded_files(download: Path, skip: Callable[[Path], bool]) -> list[File]:
    """Every file. `skip` picks the folders to stay out of. A zip is open while its files last."""
    if not download.exists():
        raise ValueError(f"{download} does not exist; give the folder or zip of submissions")
    if download.is_dir():
        files = list(_walk(download, skip))
    elif download.suffix.lower() == ".ipynb":
        files = [on_disk(download, download.parent)]
    else:
        try:
            files = list(_entries(download, _open_zip(download)))
        except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError):
            raise ValueError(
                f"{download} is not a folder or a complete zip; download it again, or unpack it"
            ) from None
    total = sum(file.size for file in files)
    if total > MAX_UNPACKED:
        raise ValueError(
            f"{download} holds {total / 1e9:,.1f} GB unpacked, and the limit is 2 GB; "
            "take out the largest files, or grade it in parts"
        )
    return files


def _walk(folder: Path, skip: Callable[[Path], bool]) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise error  # or a folder that may not be read would look like one that is empty

    def leads_back(path: Path) -> bool:
        above = (parent.resolve() for parent in path.absolute().parents)
        return path.is_symlink() and path.resolve() in above

    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        paths = [Path(parent, name) for name in sorted(folders)]
        folders[:] = [path.name for path in paths if not (skip(path) or leads_back(path))]
        for name in sorted(names):
            yield on_disk(Path(parent, name), folder)


def on_disk(path: Path, folder: Path) -> File:
    def opened() -> IO[bytes]:
        if not path.is_file():
            raise OSError("not an ordinary file")
        return path.open("rb")

    facts = path.stat() if path.exists() else path.lstat()
    names = map(os.fsencode, path.relative_to(folder).parts)
    texts = [name.decode(encoding_of(name, _NAME_ENCODINGS)) for name in names]
    parts = tuple(normalize("NFC", text) for text in texts)
    return File(parts, facts.st_size, facts.st_mtime, opened, path)


def _entries(download: Path, archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = normalize("NFC", entry.filename)
        parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
            raise ValueError(
                f"{download} has an entry that leaves its folder, {name!r}; "
                "nothing was graded. Download it again, or take that entry out"
            )
        if parts and not name.endswith(("/", "\\")):
            changed = 0.0
            with suppress(ValueError, OSError):  # some tools write a date of zeros
                changed = datetime(*entry.date_time).timestamp()
            yield File(parts, entry.file_size, changed, partial(archive.open, entry))
