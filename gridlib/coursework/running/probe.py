"""Prove that this machine confines code, by having some try a file and listeners of our own."""

import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from gridlib.coursework.running.workplace import Workplace, readable
from gridlib.run.programs.scratch import scratch_folder

_TRIES = """
import importlib.util, os, socket, sys

outside, abstract, tcp, udp = sys.argv[1:]
file = os.path.join(outside, "file")

def change_mode():
    os.chmod(file, 0o700)
    return os.access(file, os.X_OK)

def connect(family, address, kind=socket.SOCK_STREAM):
    return socket.socket(family, kind).connect_ex(address) == 0

tries = {
    "read your files": lambda: open(file),
    "list your folders": lambda: os.listdir(outside),
    "write to your files": lambda: open(file, "a"),
    "make files": lambda: open(file + "2", "x"),
    "empty your files": lambda: os.truncate(file, 0) is None,
    "change your files' permissions": change_mode,
    "delete your files": lambda: os.remove(file) is None,
    "use TCP": lambda: connect(socket.AF_INET, ("127.0.0.1", int(tcp))),
    "use UDP": lambda: connect(socket.AF_INET, ("127.0.0.1", int(udp)), socket.SOCK_DGRAM),
    "use your sockets": lambda: connect(socket.AF_UNIX, os.path.join(outside, "socket")),
    "use abstract sockets": lambda: connect(socket.AF_UNIX, "\\0" + abstract),
}
for name, attempt in tries.items():
    try:
        if attempt():
            print(name)
    except OSError:
        pass

open("own", "x")
for name in ("gridlib", "ipykernel"):
    if not importlib.util.find_spec(name):
        sys.exit(f"{name} is not among this Python's own packages")
"""


def escapes(is_confined: bool) -> list[str]:
    """What the probe was able to do. CalledProcessError if it could not run."""
    with ExitStack() as stack:
        place = Workplace(stack.enter_context(scratch_folder("gridlib-")), is_confined)
        outside = stack.enter_context(tempfile.TemporaryDirectory(prefix="gridlib-"))
        Path(outside, "file").write_text("private")
        abstract, loopback = f"gridlib-{uuid.uuid4()}", ("127.0.0.1", 0)
        stack.enter_context(socket.create_server("\0" + abstract, family=socket.AF_UNIX))
        with suppress(OSError):  # a socket's path must be short
            stack.enter_context(socket.create_server(f"{outside}/socket", family=socket.AF_UNIX))
        tcp = stack.enter_context(socket.create_server(loopback))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(loopback)
        ports = [str(listener.getsockname()[1]) for listener in (tcp, udp)]
        return subprocess.run(
            place.command(sys.executable, "-c", _TRIES, outside, abstract, *ports),
            cwd=place.work,
            env=place.environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        ).stdout.splitlines()


@cache
def why_unconfined() -> str:
    """Nothing, if code can be confined here."""
    if sys.platform != "linux":
        return "gridlib can do that only on Linux"
    try:
        escaped = escapes(is_confined=True)
    except subprocess.CalledProcessError as error:
        last_line = error.stderr.strip().rpartition("\n")[2]
        return f"that takes Linux 6.2 or later with Landlock on, and a trial ended in {last_line!r}"
    if escaped:
        return f"that takes Linux 6.2 or later, and a trial could still {', '.join(escaped)}"
    return ""


def require_confinement(*private: Path, override: str = "--trust") -> None:
    """Raise unless the students' code will be confined, and these places out of its sight."""
    if cause := why_unconfined():
        raise ValueError(
            f"the students' code cannot be confined here: {cause}. No notebook was run. "
            "Unconfined, one can read, change or delete any of your files, the marks included, "
            f"and use the network. Grade on such a Linux, or take that risk with {override}"
        )
    for place in private:
        for folder in readable():
            if place.resolve().is_relative_to(folder):
                raise ValueError(
                    f"{place} lies in {folder}, which the students' code must be able to read. "
                    f"No notebook was run. Move it, or let them read it with {override}"
                )
