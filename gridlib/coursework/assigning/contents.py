"""All the text and pictures in a file, however they are packed. Its name is not consulted."""

import base64
import bz2
import gzip
import html
import logging
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO

from PIL import Image

from gridlib.formats.lines import decode
from gridlib.saving import digest

_DEEPEST = 8  # an archive can hold itself
_BASE64 = re.compile(r"[A-Za-z0-9+/]{60,}(?:\r?\n[A-Za-z0-9+/]+)*")
_DECOMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b\x08": gzip.decompress,
    b"BZh91AY": bz2.decompress,
    b"\xfd7zXZ": lzma.decompress,
}
_CLOSED_ARCHIVES = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")  # 7-Zip, RAR, Zstandard


class Contents:
    def __init__(self, data: bytes) -> None:
        """Raises ValueError if a part is locked or damaged."""
        self.texts: list[str] = []  # one text may be here in several readings
        self.pictures: set[str] = set()  # digests of their pixels
        self.bytecode: list[bytes] = []  # compiled Python
        self._gather(data, _DEEPEST)

    def _gather(self, data: bytes, depth: int) -> None:
        if not depth or data.startswith(_CLOSED_ARCHIVES):
            raise ValueError("it is packed in a way that gridlib cannot open")
        try:
            parts = list(_unpacked(data))
        except Exception as error:  # each format has errors of its own
            raise ValueError(f"it is locked or damaged: {error}") from None
        if not parts:
            if picture := _pixels(data):
                self.pictures.add(picture)
            if data[2:4] == b"\r\n" and data[5:8] == b"\0\0\0":
                self.bytecode.append(data)
            readings = _readings(data)
            self.texts += readings
            blobs = {"".join(blob.split()) for text in readings for blob in _BASE64.findall(text)}
            for blob in blobs:
                with suppress(ValueError):  # a long word need not be base64
                    self._gather(base64.b64decode(blob + "=="), depth - 1)
        for part in parts:
            self._gather(part, depth - 1)


def _unpacked(data: bytes) -> Iterator[bytes]:
    if data.startswith(b"PK\x03\x04"):  # Word's files too
        with zipfile.ZipFile(BytesIO(data)) as archive:
            yield from map(archive.read, archive.infolist())
    elif data[257:262] == b"ustar":
        with tarfile.open(fileobj=BytesIO(data)) as tar:
            files = [tar.extractfile(member) for member in tar if member.isfile()]
            yield from (file.read() for file in files if file)
    elif data.startswith(b"%PDF-"):
        yield from _pdf_parts(data)
    for signature, decompress in _DECOMPRESSORS.items():
        if data.startswith(signature):
            yield decompress(data)


def _pdf_parts(data: bytes) -> Iterator[bytes]:
    from pypdf import PdfReader  # slow to import, and seldom needed

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pdf = PdfReader(BytesIO(data))
    yield "\n".join(page.extract_text() for page in pdf.pages).encode("utf-8", "replace")
    yield from (image.data or b"" for page in pdf.pages for image in page.images)
    yield from (file for files in pdf.attachments.values() for file in files)


def _pixels(data: bytes) -> str:
    """Not a digest of the bytes, because a browser encodes a pasted picture anew."""
    if b"<svg" in data[:1000]:
        return digest(b"".join(data.split()))
    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"]) as image:
            return digest(image.convert("RGBA").tobytes())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return ""


def _readings(data: bytes) -> list[str]:
    """The bytes as plain text, as JSON's strings, and as what a web page shows."""
    texts = {data.replace(b"\0", b"").decode("utf-8", "ignore")}  # the text amid binary data
    if not data.isascii():
        with suppress(ValueError):
            texts.add(decode(data))
    texts |= {re.sub(r"\\u([0-9a-fA-F]{4})|\\n", _unescaped, text) for text in texts}
    texts |= {html.unescape(re.sub(r"<[^<>]*>", "", text)) for text in texts}
    return list(texts)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else "\n"
