"""The nbval and pytest settings that have no flag. The others are in pyproject.toml."""

import compileall
import gc
import os
import random
import signal
import sys
import tempfile
from collections import defaultdict
from importlib import import_module
from unittest.mock import patch

import nbval.plugin
import pytest
from nbval.kernel import RunningKernel
from xdist.scheduler import LoadScopeScheduling

from tests.lessons.course import PATHS, ROOT
from tests.lessons.solving import with_added_cells

# A picture's bytes vary with matplotlib and the fonts; its alt text and its text twin do not.
PICTURE_DATA = r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]+"
KERNEL = pytest.StashKey()
# Each of these goes to one worker, since its tests share a slow fixture or a kernel.
TOGETHER = ("tests/browser/", "tests/coursework/", "notebooks/")
# The longest are dealt out first, so that short files keep every worker busy to the end.
FIRST = ("tests/browser/", "tests/coursework/", "notebooks/", "tests/tutor/", "tests/test_start")


class ScratchKernel(RunningKernel):
    """A kernel in an empty folder, so that a lesson's %%writefile leaves nothing in notebooks/."""

    def __init__(self, kernel_name, cwd, **options):
        # Otherwise the first lesson on a new machine prints that the font cache is being built.
        import_module("matplotlib.font_manager")
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        super().__init__(kernel_name, cwd=self.scratch.name, **options)

    def stop(self):
        super().stop()
        self.scratch.cleanup()


class Notebook(nbval.plugin.IPyNbFile):
    """A kernel takes seconds to start and import, so notebooks take turns in one.

    Each finds no names and an empty folder. The site's build gives each a kernel of its own.
    """

    def setup(self):
        stash = self.session.stash
        if KERNEL not in stash or not stash[KERNEL].is_alive():
            super().setup()
            stash[KERNEL] = self.kernel
            self.session.addfinalizer(self.kernel.stop)
        self.kernel = stash[KERNEL]
        folder = tempfile.mkdtemp(dir=self.kernel.scratch.name)
        afresh = f"import os; os.chdir({folder!r}); get_ipython().reset()"
        self.kernel.await_reply(self.kernel.execute_cell_input(afresh), timeout=120)

    def teardown(self):
        """The session stops the kernel."""


class ByFileOrFolder(LoadScopeScheduling):
    def _split_scope(self, nodeid):
        return next(filter(nodeid.startswith, TOGETHER), super()._split_scope(nodeid))


def pytest_xdist_make_scheduler(config, log):
    return ByFileOrFolder(config, log)


def pytest_xdist_auto_num_workers():
    """One more than there are processors, since many tests wait for a limit or for the disk."""
    return os.cpu_count() + 1


def pytest_configure():
    # A run that was started in the background has been told to ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ["GRIDLIB_NO_PROGRESS"] = "1"
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its threads spin whenever numpy is imported
    nbval.plugin.RunningKernel = ScratchKernel
    # Under PYTHONDONTWRITEBYTECODE, every kernel and subprocess would compile gridlib again.
    compileall.compile_dir(ROOT / "gridlib", quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Every worker imports every test, so keep their bytecode, and keep the collector off them."""
    gc.disable()
    try:
        with patch.object(sys, "dont_write_bytecode", False):
            return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)  # the default, 700, spends a twentieth of the run on collecting
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    collectors = yield
    if collectors and file_path.suffix == ".ipynb":
        return [Notebook.from_parent(parent, path=file_path)]
    return collectors


def pytest_collectstart(collector):
    if isinstance(collector, nbval.plugin.IPyNbFile):
        collector.sanitize_patterns[PICTURE_DATA] = "PICTURE"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, nbval.plugin.IPyNbFile) and collector.path in PATHS:
        report.result = list(with_added_cells(collector.path, report.result))
    return report


def pytest_itemcollected(item):
    needs = set(getattr(item, "fixturenames", ()))
    if isinstance(item, nbval.plugin.IPyNbCell) or needs & {"browser", "first_start"}:
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    take_samples(items)
    items.sort(key=lambda item: [not item.nodeid.startswith(group) for group in FIRST])


def take_samples(items):
    """Of the cases of a test marked sample(count), mark all but that many as sweep."""
    catalogues = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sample"):
            catalogues[item.nodeid.partition("[")[0]].append(item)
    for cases in catalogues.values():
        (count,) = cases[0].get_closest_marker("sample").args
        # Each case draws its own lot, so that a new one displaces at most one other.
        cases.sort(key=lambda case: random.Random(case.name).random())
        for case in cases[count:]:
            case.add_marker(pytest.mark.sweep)
    for item in items:
        if item.get_closest_marker("sweep"):
            item.add_marker(pytest.mark.slow)
