import gc
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import settings

import gridlib

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    # A module that was first imported while a test had patched a name would keep the stand-in.
    for module in pkgutil.walk_packages(gridlib.__path__, "gridlib."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    # Or each full collection walks every test, and the pause can use up a short time limit.
    gc.freeze()


@pytest.fixture(scope="session")
def outside_data():
    """Other people's sample files, which are kept beside the checkout and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside sample files (../shared/data) are not here")
    return folder


@pytest.fixture(autouse=True)
def reports_start_no_search(request, monkeypatch):
    """A search for small edits takes seconds, so only the tests of it pay for one."""
    if not request.node.get_closest_marker("edits"):
        monkeypatch.setenv("GRIDLIB_NO_EDITS", "1")
