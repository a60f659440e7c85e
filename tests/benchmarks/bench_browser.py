"""What the site's Python weighs, and how long its reports take beside the desktop's.

python tests/benchmarks/bench_browser.py [EXERCISE ...]

Without names, it takes the last exercise of each lesson that is not optional.
Times are by the clock: run it idle.
"""

import gzip
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[2]))

from gridlib.cli.site.packages import fetched
from gridlib.registry import OPTIONAL
from gridlib.tutor.lessons import find_exercise
from gridlib.tutor.teaching.help import solution_source
from tests.browser import live  # noqa: E402
from tests.browser.lab import chromium  # noqa: E402

START = """async (cells) => {
  window.python = new (await import("./python/client.js")).Python();
  python.start(cells);
}"""
WRITING = 10  # seconds from the first key to the click
KINDS = ("right", "wrong", "its lines")


def timed(call):
    began = time.perf_counter()
    return call(), time.perf_counter() - began


def worked():
    """Processor seconds of the browser's processes."""
    return sum(sum(one.cpu_times()[:4]) for one in psutil.Process().children(recursive=True))


def first_report(browser, address, name, source, writing):
    """Seconds from the click to the drawn report, and processor seconds from the first key."""
    cells = live.cells_above(name)
    with browser.new_page() as page:
        page.goto(address)
        before = worked()
        page.evaluate(START, cells)
        page.wait_for_timeout(1000 * writing)
        reply, seconds = timed(lambda: live.run(page, live.checked(name, source), cells))
        assert reply["passed"] == {name: False}
        return f"{name} {seconds:.1f} s ({worked() - before:.1f} s of work)"


def later_reports(page, name, wrong):
    """For each of KINDS, (the browser's seconds, the desktop's). Both have the inputs already."""
    right, cells = solution_source(name), live.cells_above(name)
    live.run(page, live.checked(name, right), cells)
    live.on_desktop(name, right)
    passed = live.run(page, live.checked(name, right), cells)
    failed = live.run(page, live.checked(name, wrong), cells, waits=True)
    assert (passed["passed"], failed["passed"]) == ({name: True}, {name: False})
    _, passing = timed(lambda: live.desktop_html(live.on_desktop(name, right)))
    report, failing = timed(lambda: live.on_desktop(name, wrong))
    _, drawing = timed(lambda: live.desktop_html(report))
    leads, searching = timed(lambda: report._leads()._repr_html_())
    pairs = [(passed["seconds"], passing), (failed["seconds"], failing + drawing)]
    if "leads" in failed:
        pairs.append((failed["searched"] - failed["seconds"], searching))
        if failed["leads"] != leads:
            print(f"The lines found for {name} differ.")
    return pairs


def last_of_each_lesson():
    last = {find_exercise(name).lesson: name for name in live.EXERCISES}
    return [name for lesson, name in last.items() if not lesson.startswith(OPTIONAL)]


def main():
    names = sys.argv[1:] or last_of_each_lesson()
    wrong = {name: live.wrong_answer(name) for name in names}
    live.desktop_html(live.on_desktop(names[0], wrong[names[0]]))  # loads matplotlib
    files = live.python_files()
    weight = sum(len(gzip.compress(data)) for data in (fetched() | files).values())
    print(f"{weight / 1e6:.2f} MB gzipped, with the editor")
    ratios = {kind: [] for kind in KINDS}
    with (
        tempfile.TemporaryDirectory() as folder,
        live.blank_page(Path(folder), files) as address,
        chromium() as browser,
    ):
        for writing in (WRITING, 0):
            listed = ", ".join(
                first_report(browser, address, name, wrong[name], writing)
                for name in dict.fromkeys([names[0], names[-1]])
            )
            print(f"The first report, after {writing} s of writing: {listed}", flush=True)
        page = browser.new_page()
        page.goto(address)
        print(f"{'Browser (desktop)':18}" + "".join(f"{kind:>16}" for kind in KINDS))
        for name in names:
            pairs = later_reports(page, name, wrong[name])
            row = "".join(f"{here:8.2f} ({there:5.2f})" for here, there in pairs)
            print(f"{name:18}{row}", flush=True)
            for kind, (here, there) in zip(KINDS, pairs):
                ratios[kind].append(here / there)
    for kind, found in ratios.items():
        if found:
            print(f"{kind}: median {median(found):.1f}×, worst {max(found):.1f}× the desktop's")


if __name__ == "__main__":
    main()
