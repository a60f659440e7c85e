"""Keep constraints.txt: one set of versions that has wheels on every supported platform.

usage: python .ci/pins.py          renew it with the newest such set
       python .ci/pins.py --check  only check that its wheels exist

A temporary copy of uv resolves the requirements as each platform would; .venv is not used.
"""

import argparse
import functools
import runpy
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "constraints.txt"
PYTHONS = runpy.run_path(str(ROOT / "start.py"))["PYTHONS"]
UV = "uv>=0.13,<0.14"
PLATFORMS = {
    "Linux": "x86_64-manylinux_2_28",
    "Linux on ARM": "aarch64-manylinux_2_28",
    "macOS on Intel": "x86_64-apple-darwin",
    "macOS on Apple silicon": "aarch64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
}
NO_WHEELS = {("Windows on ARM", "3.11")}  # docs/setup.md says so too
UNCHECKED_EXTRAS = ("bench",)  # pinned, but rust-reversi has wheels for few platforms
# Later versions bring rfc3987-syntax, which builds 38 parsers whenever nbformat is imported: over
# a second at each start of JupyterLab, `assign` and `grade`, for formats that notebooks lack.
HELD_BACK = ["jsonschema<4.25"]
HEADER = "# The versions that start.py installs. `python .ci/pins.py` writes this file.\n"


def requirements(left_out=()):
    """What start.py may install: the build tools, the dependencies and the extras."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    lines = settings["build-system"]["requires"] + settings["project"]["dependencies"]
    lines += [UV, "editables"]  # start.py's installer, and what hatchling asks for as it builds
    for extra, group in settings["project"]["optional-dependencies"].items():
        if extra not in left_out:
            lines += group
    return lines


@functools.cache
def uv_folder():
    """A temporary folder with uv installed in it."""
    folder = tempfile.TemporaryDirectory()
    command = [sys.executable, "-m", "pip", "install", "--only-binary", ":all:"]
    result = subprocess.run([*command, "--target", folder.name, UV], capture_output=True, text=True)
    if result.returncode:
        raise ValueError(f"cannot install uv: {result.stderr.strip()}")
    return folder


def resolve(wanted, constraints, *options):
    """The requirements and all that they need, as pinned lines. ValueError if there are none."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "wanted.txt").write_text("\n".join(wanted), encoding="utf-8")
        Path(scratch, "limits.txt").write_text("\n".join(constraints), encoding="utf-8")
        uv = Path(uv_folder().name, "bin", "uv")
        command = [uv, "pip", "compile", "wanted.txt", "--constraints", "limits.txt"]
        command += ["--only-binary", ":all:", "--python", sys.executable, "--system-certs"]
        command += ["--quiet", "--no-header", "--no-annotate", *options]
        result = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise ValueError(result.stderr.strip())
    return result.stdout.splitlines()


def resolve_everywhere(python, constraints):
    """What each platform would install on that Python, by the platform's name."""

    def resolve_on(platform):
        options = ["--python-platform", PLATFORMS[platform], "--python-version", python]
        try:
            return resolve(requirements(left_out=UNCHECKED_EXTRAS), constraints, *options)
        except ValueError as error:
            raise ValueError(f"{platform}, Python {python}: {error}") from None

    uv_folder()  # once, before the threads need it
    platforms = [platform for platform in PLATFORMS if (platform, python) not in NO_WHEELS]
    with ThreadPoolExecutor() as pool:
        return dict(zip(platforms, pool.map(resolve_on, platforms)))


def ceilings(resolutions):
    """Hold each package to the version of the platform that is furthest behind with its wheels."""
    versions = {}
    for lines in resolutions:
        for line in lines:
            name, version = line.split("==")
            versions.setdefault(name, set()).add(version)
    disputed = {name: found for name, found in versions.items() if len(found) > 1}
    return [f"{name}<={version}" for name in disputed for version in sorted(disputed[name])]


def newest_pins():
    limits = list(HELD_BACK)
    for python in PYTHONS:
        resolutions = resolve_everywhere(python, HELD_BACK).values()
        limits += [f"{line} ; python_version == '{python}'" for line in ceilings(resolutions)]
    return resolve(requirements(), limits, "--universal", "--python-version", PYTHONS[0])


def check(pins):
    """Raise ValueError unless the pins name all that each platform needs, and it has the wheels."""
    pinned = {line.partition(" ;")[0] for line in pins}
    for python in PYTHONS:
        for platform, lines in resolve_everywhere(python, pins).items():
            if missing := sorted(set(lines) - pinned):
                raise ValueError(f"{', '.join(missing)}: not pinned; run `python .ci/pins.py`")
            print(f"{platform}, Python {python}: {len(lines)} wheels", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="change nothing")
    try:
        if parser.parse_args().check:
            check(CONSTRAINTS.read_text(encoding="utf-8").splitlines())
        else:
            pins = newest_pins()
            check(pins)
            CONSTRAINTS.write_bytes((HEADER + "\n".join(pins) + "\n").encode())
            print(f"wrote {len(pins)} pins to {CONSTRAINTS.name}")
    except ValueError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
