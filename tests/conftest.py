import atexit
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import settings
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import gridlib

# The sweeps stage of .ci/run asks for the second, with --hypothesis-profile.
for profile, examples in {"quick": 20, "full": 150}.items():
    settings.register_profile(
        profile, max_examples=examples, derandomize=True, deadline=None, database=None
    )
settings.load_profile("quick")


def pytest_collection_finish():
    # A module that was first imported while a test had patched a name would keep the stand-in.
    for module in pkgutil.walk_packages(gridlib.__path__, "gridlib."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


@pytest.fixture(scope="session")
def outside_data():
    """Other people's sample files, which are kept beside the checkout and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside sample files (../shared/data) are not here")
    return folder


@pytest.fixture
def shell(tmp_path_factory, monkeypatch):
    """IPython in this process, so that things are displayed as in a notebook."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path_factory.getbasetemp() / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    atexit.unregister(shell.atexit_operations)  # each would collect all garbage, for a second
    yield shell
    InteractiveShell.clear_instance()


@pytest.fixture(autouse=True)
def reports_start_no_search(request, monkeypatch):
    """A search for small edits takes seconds, so only the tests of it pay for one."""
    if not request.node.get_closest_marker("edits"):
        monkeypatch.setenv("GRIDLIB_NO_EDITS", "1")
