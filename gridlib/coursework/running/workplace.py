"""All that a notebook is given while it is graded: folders, variables, and what it may read."""

import json
import os
import shutil
import site
import sys
from functools import cache
from pathlib import Path

import gridlib

PACKAGE = Path(gridlib.__file__).parent

_SETTINGS = {
    "GRIDLIB_NO_PROGRESS": "1",
    "NBGRADER_EXECUTION": "autograde",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    # So that `!pip install` ends at once and changes nothing, even where nothing confines it.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    "GIT_ALLOW_PROTOCOL": "file",
}
_INHERITED = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "PYTHONUTF8")

_SYSTEM = """
    /bin /sbin /lib /lib64 /nix/store /proc /sys/devices/system/cpu
    /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/include /usr/share
    /usr/local/bin /usr/local/lib /usr/local/share/fonts
    /dev/random /dev/urandom /dev/zero
    /etc/fonts /etc/group /etc/ld.so.cache /etc/localtime /etc/matplotlibrc /etc/nsswitch.conf
    /etc/os-release /etc/passwd /etc/mime.types /etc/apache2/mime.types /etc/httpd/conf/mime.types
"""
# Not the whole of a Python's folder, which may be the teacher's project or home.
_OF_A_PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo")


def readable() -> list[Path]:
    """What every confined notebook may read: the system's programs, this Python and gridlib."""
    paths = [*_SYSTEM.split(), *site.getsitepackages(), site.getusersitepackages()]
    for prefix in (sys.prefix, sys.base_prefix):
        paths += [os.path.join(prefix, part) for part in _OF_A_PYTHON]
    return [Path(os.path.realpath(path)) for path in [*paths, sys.executable, str(PACKAGE)]]


class Workplace:
    def __init__(self, root: Path, is_confined: bool) -> None:
        self.root = root  # a confined notebook cannot write here, so the grader meets no link
        self.work, self.home, self.is_confined = root / "work", root / "home", is_confined
        self.work.mkdir()
        self.home.mkdir()
        if is_confined:
            # Python would have to list the folder that holds gridlib, which may hold the course.
            (root / "lib").mkdir()
            (root / "lib" / "gridlib").symlink_to(PACKAGE)
            for path in _font_lists():
                shutil.copy(path, self.home)

    def command(self, *command: str) -> list[str]:
        if not self.is_confined:
            return list(command)
        paths = {"read": [*readable(), self.root], "write": [self.work, self.home]}
        launcher = str(Path(__file__).with_name("confined.py"))
        return [sys.executable, "-P", launcher, json.dumps(paths, default=str), *command]

    def environment(self) -> dict[str, str]:
        own = {"IPYTHONDIR": str(self.home / ".ipython"), "TMPDIR": str(self.home), **_SETTINGS}
        if not self.is_confined:
            return {**os.environ, **own}
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        places = {
            "HOME": str(self.home),
            "MPLCONFIGDIR": str(self.home),
            "PYTHONPATH": str(self.root / "lib"),
            "PYTHONUSERBASE": site.getuserbase(),
        }
        return {**inherited, **places, **own}


@cache
def _font_lists() -> list[Path]:
    """Without these, matplotlib would search the system's fonts again for every notebook."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
