import os

import pytest

from tests.browser.lab import chromium, find_chromium, serving, tab


# Not for the whole session: while Playwright runs, its event loop blocks any other test's.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        if os.environ.get("GRIDLIB_REQUIRE_BROWSER") == "1":
            pytest.fail("GRIDLIB_REQUIRE_BROWSER is set, but there is no chromium on PATH")
        pytest.skip("there is no chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """`gridlib lab` on fresh copies of the lessons, which a module's tests share."""
    with serving(tmp_path_factory.mktemp("lab") / "내 공부") as server:
        yield server


@pytest.fixture
def lab(browser, server):
    with tab(browser, server) as lab:
        yield lab
