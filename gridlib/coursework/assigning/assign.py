"""From nothing, or from the teacher's edited source, to a handout that has been proved."""

from pathlib import Path

import nbformat

from gridlib.coursework.assigning.leaks import refuse_leaks
from gridlib.coursework.assigning.own_paper import own_source
from gridlib.coursework.assigning.source_notebook import is_unedited, source_notebook
from gridlib.coursework.autograde import mark_all
from gridlib.coursework.folder import CONFIG, Folder, replacing, save
from gridlib.coursework.handed_in import binds, function_in
from gridlib.coursework.layout import is_code_answer, name_of, variant_of
from gridlib.coursework.marks.gradebook import save_assignment
from gridlib.coursework.papers import PAPERS
from gridlib.coursework.records import Result, load_records
from gridlib.registry import unknown_name


def assign(course: Path, name: str, variant: int | None, new: bool = False) -> None:
    if course.exists() and not course.is_dir():
        raise ValueError(f"{course} is a file; --course takes a folder")
    if not (new or name in PAPERS or Folder(course, name).source_path.exists()):
        raise ValueError(f"{unknown_name('paper', name, list(PAPERS))} (--new starts your own)")
    if not (course / "nbgrader_config.py").exists():
        save(course / "nbgrader_config.py", CONFIG)
    folder = Folder(course, name)
    if new and not folder.source_path.exists():
        save(folder.source_path, nbformat.writes(own_source(name)) + "\n")
        print(f"Wrote {folder.source_path}, with one worked task. Edit it, then assign again.")
    else:
        _write_source(folder, variant)
    refuse_leaks(folder)
    _report_renamed_tasks(folder)
    print("Checking that the source earns full marks and the blank handout none...", flush=True)
    _prove(folder)
    save_assignment(folder)
    layout, handout = folder.layout, folder.notebook_path("release")
    files = {handout.name: (nbformat.writes(layout.handout) + "\n").encode(), **layout.files}
    _clear_release(folder, set(files))
    folder.replace(handout.parent, files, folder.state_path / "handout.json")
    print(
        f"They do: {layout.max_score:g} and 0 of {layout.max_score:g} automatic points. "
        f"You mark {sum(layout.by_hand.values()):g} more by hand.\nHand out {handout}"
    )
    if layout.files:
        print(f"These lay beside the source, and go out with it: {', '.join(layout.files)}")


def _write_source(folder: Folder, variant: int | None) -> None:
    if folder.source_path.exists():
        source = folder.read_source()
        current = variant_of(source)
        if variant is None or variant == current:
            print(f"Keeping {folder.source_path}")
            return
        untouched = isinstance(current, int) and is_unedited(source, folder.name, current)
        if load_records(folder) or not untouched:
            reason = "has been graded" if untouched else "has your edits"
            raise ValueError(
                f"{folder.source_path} is variant {current} and {reason}, so it was left alone; "
                f"give variant {variant} a new --course folder"
            )
        kept = folder.keep(folder.source_path)
        print(f"Replacing variant {current}, whose text you had not edited. It is kept as {kept}")
    variant = 1 if variant is None else variant
    save(folder.source_path, nbformat.writes(source_notebook(folder.name, variant)) + "\n")
    print(f"Wrote variant {variant}, with its solutions, to {folder.source_path}")


def _report_renamed_tasks(folder: Folder) -> None:
    for answer in filter(is_code_answer, folder.read_source().cells):
        task, function = name_of(answer), function_in(answer)
        if function and not binds(answer.source, task):
            print(
                f"The cell with the ID {task!r} defines {function}, but the sheet and the feedback "
                f"will call that task {task}. To rename it, change its ID and its tests' IDs in "
                "JupyterLab's Create Assignment panel, and assign again."
            )


def _prove(folder: Folder) -> None:
    layout = folder.layout
    notebooks = [folder.source_path.read_bytes(), nbformat.writes(layout.handout).encode()]
    results = {data: result for data, result, _ in mark_all(folder, notebooks, bytes)}
    solved, blank = (results[data] for data in notebooks)
    faults = [f"cannot be graded: {result.review}" for result in (solved, blank) if result.review]
    for tests in layout.tasks.values():
        for test, points in tests.items():
            if solved.scores.get(test, 0) < points:
                faults.append(f"does not earn full marks: it fails {test!r}{_why(solved, test)}")
            if blank.scores.get(test):
                faults.append(f"gives marks for nothing: the blank handout passes {test!r}")
    if faults:
        raise ValueError(
            f"{folder.source_path} {faults[0]}. No handout was written; "
            "run the source in Jupyter, mend it and assign again"
        )


def _why(result: Result, test: str) -> str:
    failure = result.failures.get(test, {})
    reason = failure.get("borrowed") or failure.get("mistake")
    return f" ({reason.rstrip('.')})" if reason else ""


def _clear_release(folder: Folder, names: set[str]) -> None:
    """Move all but today's files to kept/, since any of them may be the teacher's only copy."""
    release = folder.place("release")
    if folder.source_path.parent.resolve().is_relative_to(release.resolve()):
        raise ValueError(f"{release} holds the source itself; give the handout a folder of its own")
    wanted = {release / name for name in names}
    for path in sorted(release.rglob("*"), reverse=True):  # a folder comes after what it holds
        if path.is_symlink():
            print(f"Removed {path}, which was a link to {path.readlink()}")
            path.unlink()
        elif path.is_dir():
            if not any(path.iterdir()):
                path.rmdir()
        elif path not in wanted:
            print(f"{path} is no part of the handout, and was moved to {folder.keep(path)}")
            with replacing(path):
                path.unlink()
