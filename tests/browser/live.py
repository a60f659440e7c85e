"""Run cells in Chromium through client.js, and the same on the desktop. Free of pytest."""

import base64
import json
import linecache
import re
import zlib
from itertools import count
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

from gridlib import check
from gridlib.cli.site.packages import bundle, fetched
from gridlib.registry import NEEDS_NUMPY
from gridlib.tutor.lessons import exercises, find_exercise
from gridlib.tutor.teaching.help import solution_source
from gridlib.view.page import SCRIPT, STYLE, fragment
from tests.browser.hosted import hosted
from tests.exercises.mutants import mutants

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
EXERCISES = [name for name, one in exercises().items() if one.lesson not in NEEDS_NUMPY]
PAGE = f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<style>{STYLE}</style><script>{SCRIPT}</script><main></main>"""
RUN = """async ([job, waits]) => {
  window.python ??= new (await import("./python/client.js")).Python();
  const began = performance.now(), seconds = () => (performance.now() - began) / 1000;
  const { html, passed, more } = await python.run(job);
  const reply = { html, passed, seconds: seconds() };
  document.querySelector("main").innerHTML = html;
  await Promise.all([...document.querySelectorAll(".gridlib-film")].map(startFilm));
  window.more = more;
  return waits && more ? { ...reply, leads: await more, searched: seconds() } : reply;
}"""
_numbers = count()


def python_files():
    """All that a page loads to run Python. Raises Unavailable without npm."""
    pyodide = {name: data for name, data in fetched().items() if name.startswith("python/")}
    return pyodide | bundle()


def blank_page(folder, files):
    """Host those files beside a page that has only the player. Entering it gives the address."""
    (folder / "python").mkdir()
    for name, data in (files | {"index.html": PAGE.encode()}).items():
        (folder / name).write_bytes(data)
    return hosted(folder)


def run(page, code, cells=(), waits=False):
    return page.evaluate(RUN, [{"cells": list(cells), "code": code}, waits])


def checked(name, source):
    return f'{source}\ncheck("{name}", {name})'


def cells_above(name):
    """The code cells above an exercise, with the model solutions in them."""
    above = []
    for cell in nbformat.read(NOTEBOOKS / f"{find_exercise(name).lesson}.ipynb", 4).cells:
        match re.findall(r'^check\("(\w+)"', cell.source, re.MULTILINE):
            case _ if cell.cell_type != "code":
                continue
            case [found] if found == name:
                return above
            case [found]:
                above.append(checked(found, solution_source(found)))
            case _:
                above.append(cell.source)
    raise ValueError(f"no cell checks {name}")


def on_desktop(name, source):
    """The report on that source, as if it were a notebook's cell."""
    file, names = f"/desktop{next(_numbers)}.py", {"__name__": "__main__"}
    linecache.cache[file] = len(source), None, f"{source}\n".splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return check(name, names[name])


def wrong_answer(name):
    """The first mutant of the model solution that ends with a wrong answer."""
    for mutant in mutants(find_exercise(name)):
        report = on_desktop(name, mutant.source)
        if report.counterexample is not None and not report._finding.failure.outcome.fault:
            return mutant.source
    return f"def {name}(*given):\n    return None\n"


def desktop_html(report):
    outputs = report._outputs()
    return "".join(one["text/html"] if isinstance(one, dict) else fragment(one) for one in outputs)


def contents(html):
    """The words, each picture's description and each slider's frames, however they are drawn."""
    soup = BeautifulSoup(html, "html.parser")
    pictures = [image["alt"] for image in soup.select("img")]
    pictures += [_unpacked(still)[0]["title"] for still in soup.select("[data-still]")]
    sliders = [_unpacked(film) for film in soup.select(".gridlib-film:not([data-still])")]
    for other in soup.select(".gridlib-film, .gridlib-more, div:has(> img)"):
        other.decompose()
    for link in soup.select("a"):  # the desktop links to a lesson only from beside it
        link.unwrap()
    soup.smooth()
    return {"words": " ".join(soup.get_text(" ").split()), "pictures": pictures, "sliders": sliders}


def _unpacked(film):
    return json.loads(zlib.decompress(base64.b64decode(film["data-packed"])))
