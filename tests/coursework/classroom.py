"""Make students' notebooks out of an assignment's source, and read what grading wrote."""

import csv
import json
import os
import subprocess
import sys


def gridlib(*arguments, cwd=None):
    return subprocess.run(
        [sys.executable, "-m", "gridlib", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1"},
        timeout=1500,
    )


class Notebook:
    def __init__(self, path):
        self.content = json.loads(path.read_bytes())
        self.cells = self.content["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    def __getitem__(self, name):
        return next(cell for cell in self.cells if cell.get("id") == name)

    def replace(self, name, old, new):
        assert old in self[name]["source"]
        self[name]["source"] = self[name]["source"].replace(old, new)
        return self

    def begin(self, name, *lines):
        """Put lines at the start of a task's function."""
        return self.replace(name, "### BEGIN SOLUTION", "\n    ".join(lines))

    def write(self, name, source):
        self[name]["source"] = source
        return self

    def add(self, after, source, kind="code"):
        cell = {"cell_type": kind, "source": source, "metadata": {}, "outputs": []}
        self.cells.insert(self.cells.index(self[after]) + 1, {**cell, "execution_count": None})
        return self

    def duplicate(self, *names):
        for name in names:
            self.cells.insert(self.cells.index(self[name]), dict(self[name]))
        return self

    def without_tests(self):
        self.cells[:] = [cell for cell in self.cells if "tests of" not in cell["source"]]
        return self

    def without_tasks(self, *names):
        """Fewer tasks take less time to run."""
        self.cells[:] = [cell for cell in self.cells if not cell["id"].startswith(names)]
        return self

    def without_metadata(self):
        self.content["metadata"] = {}
        for cell in self.cells:
            cell["metadata"] = {}
            cell.pop("id", None)
        return self

    def bytes(self):
        return json.dumps(self.content).encode()

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.bytes())
        return path


def source(course, name="shark"):
    return Notebook(course / "source" / name / f"{name}.ipynb")


def handout(course, name="shark"):
    return Notebook(course / "release" / name / f"{name}.ipynb")


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sheet(course, name="shark"):
    return {row["student"]: row for row in table(course / "grades" / f"{name}.csv")}


def type_in(course, student, **cells):
    rows = sheet(course)
    rows[student].update(cells)
    save_sheet(course, rows)


def save_sheet(course, rows, encoding="utf-8-sig", delimiter=","):
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    with open(course / "grades" / "shark.csv", "w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows.values())


def mark_in_formgrader(course, student, cell, points):
    from gridlib.coursework.folder import Folder

    with Folder(course, "shark").book as book:
        book.find_grade(cell, "shark", "shark", student).manual_score = points
        book.db.commit()


def feedback(course, student, name="shark"):
    return (course / "feedback" / student / name / f"{name}.html").read_text("utf-8")


class Classroom:
    def __init__(self, course, run):
        self.course, self.run, self.download = course, run, course.parent / "download"

    def hand_in(self, student, words="Words", picture="AAAA", code="0"):
        notebook = handout(self.course).add("setup", code)
        notebook.write("written", f"{words} ![](attachment:image.png)")
        notebook["written"]["attachments"] = {"image.png": {"image/png": picture}}
        notebook.save(self.download / f"{student}.ipynb")

    def grade(self):
        self.printed = self.run("grade", "shark", self.download, "--course", self.course)
        return sheet(self.course)

    def marks(self, student="bb"):
        row = self.grade()[student]
        return row["status"], row["written"], row["total"]
