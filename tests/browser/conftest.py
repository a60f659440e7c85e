import os

import pytest

from tests.browser.lab import LAPTOP, SCRATCH, chromium, find_chromium, serving, tab

# Each window would spend a second on its address bar's popups. Chromium heeds only the last list
# that it is given, so the other lines repeat what the tests need of Playwright's.
UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AimEnabled LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PreconnectToSearch HttpsUpgrades PaintHolding SuppressFullscreenFromUnfocusedView
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
""".split()  # noqa: SIM905


def launched():
    if not find_chromium():
        if os.environ.get("GRIDLIB_REQUIRE_BROWSER") == "1":
            pytest.fail("GRIDLIB_REQUIRE_BROWSER is set, but there is no chromium on PATH")
        pytest.skip("there is no chromium on PATH")
    # An emulated GPU is slower than none.
    with chromium("--disable-gpu", f"--disable-features={','.join(UNWANTED)}") as browser:
        yield browser


# Not for the whole session: while Playwright runs, its event loop blocks any other test's.
browser = pytest.fixture(launched, scope="package", name="browser")


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """`gridlib lab` on fresh copies of the lessons."""
    with serving(tmp_path_factory.mktemp("lab") / "내 공부") as server:
        yield server


@pytest.fixture(scope="package")
def shared_tab(browser, server):
    with tab(browser, server) as lab:
        yield lab


@pytest.fixture
def lab(shared_tab, request):
    """JupyterLab with no notebook. It takes seconds to load, and so does a kernel, so both stay."""
    failures = request.session.testsfailed
    shared_tab.errors.clear()
    shared_tab.page.set_viewport_size(LAPTOP)
    yield shared_tab
    if request.session.testsfailed > failures:
        shared_tab.leave()
    else:
        shared_tab.close_notebooks(kept=SCRATCH)
