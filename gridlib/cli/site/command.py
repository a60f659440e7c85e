"""gridlib site: run every notebook of the course, and write it as a static page."""

from argparse import ArgumentParser
from pathlib import Path

from nbformat import NotebookNode

from gridlib.cli.installation import files_in, lessons_folder
from gridlib.cli.site import book
from gridlib.cli.site.packages import Unavailable, editor_files
from gridlib.cli.site.writing import check_free, write_files
from gridlib.cli.tidy import read_notebook, run_notebook


def executed(path: Path) -> NotebookNode:
    """The notebook after a run, with the state of its widgets."""
    try:
        notebook = read_notebook(path)
        run_notebook(notebook, keep_widgets=True)
    except ValueError as error:
        raise ValueError(f"{path} does not run, so no page was written: {error}") from None
    return notebook


def site(parser: ArgumentParser, argv: list[str]) -> int:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where the pages go")
    parser.add_argument(
        "--repository", default="", metavar="URL", help="where readers can clone the course"
    )
    args = parser.parse_args(argv)
    lessons = lessons_folder()
    if args.folder.resolve().is_relative_to(lessons):
        raise ValueError(f"{args.folder} is among the lessons themselves; choose another folder")
    paths = {path.relative_to(lessons).as_posix(): path for path in files_in(lessons, "*.ipynb")}
    check_free(args.folder, [*book.SHARED_FILES, *paths, *map(book.page_name, paths)])
    try:
        editors, missing = editor_files(), ""
    except Unavailable as cause:
        editors, missing = {}, f"Its exercises have no editor and no Check button, because {cause}"
    check_free(args.folder, editors)

    notebooks = {}
    for number, (name, path) in enumerate(paths.items(), 1):
        print(f"Running {name} ({number} of {len(paths)})", flush=True)
        notebooks[name] = executed(path)
    texts = book.files(notebooks, args.repository, editors=bool(editors))
    files = editors | {name: text.encode() for name, text in texts.items()}
    write_files(args.folder, files | {name: path.read_bytes() for name, path in paths.items()})
    print(f"The site is ready: open {args.folder / 'index.html'}")
    serve = f'python -m http.server --bind 127.0.0.1 --directory "{args.folder}"'
    print(missing or f"Its exercises need a server, such as: {serve}")
    return 0
