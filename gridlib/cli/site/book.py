"""Put the pages in order, link them, and fill in the templates of web/."""

import posixpath
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbformat import NotebookNode

from gridlib import shark
from gridlib.cli.site.cells import blocks_of, exercise_in
from gridlib.cli.site.packages import editor_modules
from gridlib.view.display import film_of
from gridlib.view.page import SCRIPT, STYLE, fragment

SHARED_FILES = ("index.html", "site.css", "site.js")
SMALLEST_SCALE = 0.6  # of a picture on a phone; one that still does not fit scrolls
_WEB = Path(__file__).with_name("web")
_TEMPLATES = Environment(
    loader=FileSystemLoader(_WEB),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Page:
    def __init__(self, path: str, notebook: NotebookNode) -> None:
        self.name = page_name(path)  # such as "projects/puyo.html"
        self.notebook = posixpath.basename(path)
        self.lesson = path.removesuffix(".ipynb")  # under which a browser keeps its answers
        self.root = "../" * path.count("/")  # the way from this page to the site's folder
        self.language = notebook.metadata.get("lang", "en")
        self.question = ""  # what the contents say of it
        self.body = _body(notebook, self.root)
        heading = self.body.h1.extract().get_text() if self.body.h1 else Path(path).stem
        number, _, title = heading.partition(". ")
        self.number, self.title = (number, title) if number.isdigit() else ("", heading)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        self.cells = [{"source": cell.source, "exercise": exercise_in(cell)} for cell in code]
        self.exercises = [cell["exercise"] for cell in self.cells if cell["exercise"]]

    def linked(self, within: Tag) -> list[str]:
        """The names of the pages to which that piece of this page links."""
        paths = [unquote(urlsplit(str(link["href"])).path) for link in within.select("a[href]")]
        folder = posixpath.dirname(self.name)
        return [posixpath.normpath(posixpath.join(folder, path)) for path in paths]


@dataclass
class Section:
    title: str
    words: str = ""
    pages: list[Page] = field(default_factory=list)


def page_name(notebook: str) -> str:
    return notebook.removesuffix(".ipynb") + ".html"


def files(
    notebooks: dict[str, NotebookNode], repository: str, *, editors: bool = False
) -> dict[str, str]:
    """The text of each page and shared file, from notebooks that have run. Lesson 0 is first."""
    pages = [Page(name, notebook) for name, notebook in notebooks.items()]
    parts = _parts(pages)
    order = [page for part in parts for page in part.pages]
    replay = fragment(film_of(shark.random_game(size=6, seed=1)))
    front = _TEMPLATES.get_template("front.html")
    shared = {"parts": parts, "modules": editor_modules() if editors else {}}
    texts = {
        "index.html": front.render(shared, root="", replay=replay, repository=repository),
        "site.css": STYLE + (_WEB / "site.css").read_text(encoding="utf-8"),
        "site.js": SCRIPT + (_WEB / "site.js").read_text(encoding="utf-8"),
    }
    for previous, page, following in zip([None, *order], order, [*order[1:], None]):
        if following:
            _drop_repeated_next(page, following)
        texts[page.name] = _TEMPLATES.get_template("page.html").render(
            shared, root=page.root, page=page, previous=previous, following=following
        )
    return texts


def _body(notebook: NotebookNode, root: str) -> BeautifulSoup:
    html = _TEMPLATES.get_template("lesson.html").render(blocks=blocks_of(notebook), root=root)
    body = BeautifulSoup(html, "html.parser")
    for pilcrow in body.select(".anchor-link"):
        pilcrow.decompose()
    for link in body.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.path.endswith(".ipynb") and not address.netloc:
            link["href"] = address._replace(path=page_name(address.path)).geturl()
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "table"}))
    for picture in body.select("img[width]"):
        picture["style"] = f"min-width: {int(str(picture['width'])) * SMALLEST_SCALE:.0f}px"
    return body


def _parts(pages: list[Page]) -> list[Section]:
    """The contents, from the table under each "Part" heading of the first page.

    A page that no table names follows the index that lists it, or else goes at the end.
    """
    first = pages[0]
    left = {page.name: page for page in pages[1:]}
    parts = []
    for heading in first.body.select('h2[id^="Part-"]'):
        words, table = heading.find_next("p"), heading.find_next("table")
        part = Section(heading.get_text(), words.get_text() if words else "")
        for row in table.select("tbody tr") if table else []:
            for name in first.linked(row.select("td")[0]):
                if name in left:
                    left[name].question = row.select("td")[-1].get_text()
                    part.pages.append(left.pop(name))
        parts.append(part)
    parts = parts or [Section("Lessons")]
    parts[0].pages.insert(0, first)
    first.question = "What are the two games, and how does a lesson go?"
    indexes = [page for page in pages if page.name.endswith("/index.html")]
    parts[-1].pages += [left.pop(index.name) for index in indexes if index.name in left]
    for index in indexes:
        (section,) = (part.pages for part in parts if index in part.pages)
        after = section.index(index) + 1
        section[after:after] = [left.pop(name) for name in index.linked(index.body) if name in left]
    parts[-1].pages += left.values()
    return parts


def _drop_repeated_next(page: Page, following: Page) -> None:
    """Remove a notebook's closing "Next:" line, if it says no more than the page's own link."""
    for line in page.body.select("p")[-1:]:
        only_a_link = line.a and line.get_text() == f"Next: {line.a.get_text()}"
        if only_a_link and page.linked(line) == [following.name]:
            line.decompose()
