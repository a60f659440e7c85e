"""The way back into Canvas and Moodle. The files follow their source; neither system is run."""

import csv
import io
import shutil
import zipfile
from html import escape, unescape

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.coursework.collecting.roster import Entry, entry_in, match_roster
from gridlib.coursework.records import Record
from gridlib.coursework.uploading.export import Export, NoUploadError, fill, read_export
from gridlib.coursework.uploading.upload import _feedback, as_notebook
from tests.coursework.classroom import handout, sheet, source, table, type_in

CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (7),HW 2: Shark (8),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,15.00,(read only)
"Bb, Aa",11,0012,A,7.50,{},75.00
Twin,12,0013,A,,{},
Twin,13,0014,-,EX,{},
"Ee, Dd",14,0015,A,,{},
Gone,15,0016,A,,3.00,
Excused,16,0017,A,,EX,
"Student, Test",17,,A,,,
"""
MOODLE = """\
Identifier;Full name;Email address;Grade;Maximum Grade;Last modified (grade);Feedback comments
Participant 71;Aa de_Bb;aa@example.org;{};100,00;-;
Participant 72;가나다;ga@example.org;;100,00;-;"Two
lines"
"""


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.fixture
def upload(run, course, quick, tmp_path):
    def upload(export, *options):
        roster = tmp_path / "export.csv"
        roster.write_text(export, "utf-8")
        command = "grade", "shark", tmp_path / "in", "--course", course, "--roster", roster
        printed = run(*command, *options)
        if not any(course.glob("upload/*")):
            return printed, None, None
        with zipfile.ZipFile(course / "upload/shark-feedback.zip") as archive:
            pages = {name: archive.read(name).decode() for name in archive.namelist()}
        return printed, (course / "upload/shark.csv").read_text("utf-8-sig"), pages

    return upload


@pytest.mark.slow
def test_canvas(course, upload, tmp_path):
    source(course).save(tmp_path / "in/bbaa_LATE_11_901_hw_2.ipynb")
    for name in ("twin_12_902_hw", "twin_13_903_hw", "gone_99_904_hw"):
        handout(course).save(tmp_path / f"in/{name}.ipynb")
    (tmp_path / "in/eedd_14_text.html").write_text("<p>Sorry</p>")
    export = CANVAS.format("", "", "1.00", "")
    printed, text, _ = upload(export)
    assert text is None and "'HW 2: Shark (8)' holds marks that gridlib did not give" in printed
    upload(export, "--column", "HW 2: Shark")
    type_in(course, "Bb, Aa", written="3.5")
    type_in(course, "Twin (12)", written="0")
    printed, text, pages = upload(export)
    assert cells(text) == [
        ["Student", "ID", "SIS User ID", "Section", "HW 2: Shark (8)"],
        ["    Points Possible", "", "", "", "15.00"],
        ["Bb, Aa", "11", "0012", "A", "13.5"],
        ["Twin", "12", "0013", "A", "0"],
        ["Twin", "13", "0014", "-", ""],
        ["Ee, Dd", "14", "0015", "A", ""],
    ]
    assert "fills the column 'HW 2: Shark (8)'" in printed
    for warning in ["(unmarked): Twin (13)", "(needs review): Ee, Dd", "surely theirs: gone"]:
        assert warning in printed
    starts = ["bbaa_LATE_11_901", "gone_99_904", "twin_12_902", "twin_13_903"]
    assert sorted(pages) == [f"{start}_shark-feedback.ipynb" for start in starts]
    [cell] = nbformat.reads(pages["bbaa_LATE_11_901_shark-feedback.ipynb"], 4).cells
    assert "feedback for Bb, Aa" in cell.source and "13.5 of 15" in cell.source
    assert "matches" in sheet(course)["Bb, Aa"]["flags"] and "matches" not in str(pages)

    printed, text, _ = upload(export.replace("Shark", "Other"))
    assert [row[-1] for row in cells(text)[:4]] == ["shark", "15", "13.5", "0"]
    assert "a new column" in printed and not (course / "kept").exists()


@pytest.mark.slow
def test_no_upload_outlives_its_marks(run, course, upload, tmp_path):
    source(course).save(tmp_path / "in/Aa de_Bb_71_assignsubmission_file/hw.ipynb")
    assert upload(MOODLE.format(""))[1]
    (course / "upload/shark.csv").write_text("edited")
    printed, text, _ = upload("식별자,이름,성적\n참여자71,Aa de_Bb,\n")
    assert text is None and "none, because" in printed and "English headings" in printed
    assert [path.read_text() for path in course.glob("kept/*")] == ["edited"]
    assert upload(MOODLE.format(""))[1]
    stale = shutil.copytree(course / "upload", tmp_path / "stale")
    command = "grade", "shark", tmp_path / "absent", "--course", course
    run(*command, status=2)
    assert not any(course.glob("upload/*"))
    for broken in ("nbgrader_config.py", "grades/shark/upload.json"):
        shutil.copytree(stale, course / "upload", dirs_exist_ok=True)
        (course / broken).write_text("(")
        assert "nbgrader_config.py needs mending" in run(*command, status=2)
        assert not any(course.glob("upload/*"))


@pytest.mark.slow
def test_moodle_and_the_term(course, upload, tmp_path):
    source(course).save(tmp_path / "in/Aa de_Bb_71_assignsubmission_file/hw.ipynb")
    upload(MOODLE.format(""))
    type_in(course, "Aa de_Bb", written="2")
    shutil.copytree(course / "grades/shark", course / "grades/groups")
    earlier = course / "grades/groups/sheet.json"
    text = earlier.read_text("utf-8").replace("Aa de_Bb", "Renamed").replace("71", "5")
    text = text.replace('"written": ""', '"written": "1"', 1)
    earlier.write_text(text.replace('"total": ""', '"total": "11"', 1), "utf-8")
    printed, text, pages = upload(MOODLE.format(""))
    assert cells(text, ";") == cells(MOODLE.format("80"), ";")
    assert "scaled from 15 to Moodle's 100" in printed
    assert list(pages) == ["Aa de Bb_71_assignsubmission_file/shark-feedback.html"]
    assert [list(row.values())[1:] for row in table(course / "grades/term.csv")] == [
        ["aa@example.org", "11", "12", "23", "30", ""],
        ["ga@example.org", "", "", "", "30", "groups: missing; shark: missing"],
    ]


def row(override="", written="0", status="graded"):
    total = f"{float(override or 10) + float(written):g}" if status == "graded" else ""
    marks = {"written": written, "override": override, "total": total}
    return {"status": status, "reason": "", **marks, "max_score": "20", "max_total": "25"}


def filled(text, rows, uploaded=None, system="Canvas"):
    """The last column of the upload. Each of the sheet's rows has the export's id for its key."""
    lines = cells(text)
    export = Export(system, lines, ",", 3 if system == "Canvas" else 1)
    entries = {key: Entry(key, [key]) for key in rows}
    lines = fill(export, "hw", rows, entries, {"written": 5}, uploaded or {}).table
    return [line[export.column] for line in lines]


@pytest.mark.parametrize(
    ("system", "text", "cause"),
    [
        ("Moodle", "Identifier,Grade,Maximum grade\nParticipant 1,,N/A", "'N/A' in its Max"),
        ("Moodle", "Identifier,Grade,Scale\nParticipant 1,,Pass", "has a scale"),
        ("Moodle", "Identifier,Grade,Maximum grade\nParticipant 2,,10", "another assignment"),
        ("Canvas", "Student,ID,Section,hw (5)\nA,1,,", "no Points Possible"),
        ("Canvas", "Student,ID,Section,hw (5)\nPoints Possible,,,\nA,1,,", "no Points Possible"),
        ("Canvas", "Student,ID,Section,hw (5)\nPoints Possible,,,25\nA,1,,3", "did not give"),
    ],
)
def test_an_export_that_cannot_take_the_marks(system, text, cause):
    with pytest.raises(NoUploadError, match=cause):
        filled(text, {"1": row()}, system=system)


def test_our_own_earlier_marks_are_replaced_or_cleared():
    text = "Student,ID,Section,The hw (5)\nPoints Possible,,,50\nA,1,,7.00\nB,2,,8.00"
    rows = {"1": row(), "2": row(status="missing")}
    assert filled(text, rows, {"1": [7, 9], "2": [8]}) == ["The hw (5)", "50", "20", ""]
    with pytest.raises(NoUploadError, match=r"such as 8\.00"):
        filled(text, rows, {"1": [7]})


@pytest.mark.parametrize(
    ("override", "written"),
    [("150", "4"), ("21", "0"), ("-1", "4"), ("nan", "0"), ("inf", "0"), ("", "6"), ("", "-1")],
)
def test_a_mark_out_of_range_is_left_out(override, written):
    text = "Student,ID,Section,hw (5)\nPoints Possible,,,25\nA,1,,\nB,2,,"
    assert filled(text, {"1": row(override, written), "2": row("20", "5")})[2:] == ["", "25"]


NAMES = ["Ann Lee", "Bo Lee", "Cy Park", "Team A"]


@given(
    st.dictionaries(st.sampled_from("1234"), st.sampled_from(NAMES[:3]), min_size=1),
    st.dictionaries(
        st.tuples(st.sampled_from(NAMES), st.sampled_from("1234")), st.integers(-5, 30), min_size=1
    ),
    st.sampled_from([7, 25, 100]),
)
def test_a_mark_is_in_the_upload_just_when_it_is_theirs_and_in_range(listed, handed_in, out_of):
    header = ["Identifier", "Grade", "Full name", "Maximum grade"]
    lines = [[f"Participant {id}", "3", name, str(out_of)] for id, name in listed.items()]
    records = [
        Record(f"{name} {id}", name, id, f"{name}_{id}_assignsubmission_file/hw.ipynb")
        for name, id in handed_in
    ]
    rows = {f"{name} {id}": row(str(mark)) for (name, id), mark in handed_in.items()}
    found, unsure, _ = match_roster(
        [entry_in(header, line) for line in lines], records, is_export=True
    )
    entries = {key: entry for key, entry in found.items() if key not in unsure}
    try:
        export = Export("Moodle", [header, *lines], ",", 1)
        upload = fill(export, "hw", rows, entries, {"written": 5}, {}).table[1:]
    except NoUploadError:
        upload = []
    assert {(line[2], line[0][-1]): float(line[1]) for line in upload if line[1]} == {
        (name, id): pytest.approx(mark * out_of / 25, abs=0.005)
        for (name, id), mark in handed_in.items()
        if listed.get(id) == name and 0 <= mark <= 20
    }


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.ipynb", ".ipynb"), ("a.ZIP", ".zip"), ("a.html", ".html"), ("a.pdf", None)],
)
def test_canvas_feedback_is_of_the_same_kind_as_the_students_file(name, kind):
    record = Record("aa", "aa", "1", f"aa_1_7_{name}", upload=7)
    files = _feedback(Export("Canvas", [], ",", 0), record, None, "hw", b"<style></style>Good")
    assert list(files) == ([f"aa_1_7_hw-feedback{kind}"] if kind else [])
    if kind == ".zip":
        with zipfile.ZipFile(io.BytesIO(*files.values())) as archive:
            assert archive.read("hw-feedback.html").endswith(b"Good")


@given(st.text("a<>&$\\`#*\n "))
def test_feedback_in_a_notebook_stays_text(words):
    page = f"<style></style><pre>{escape(words)}</pre></html>"
    [cell] = nbformat.reads(as_notebook(page.encode()).decode(), 4).cells
    assert cell.cell_type == "markdown" and not set(cell.source) & set("\n$\\`")
    assert unescape(cell.source.partition("<pre>")[2].partition("</pre>")[0]) == words


def test_which_of_canvas_columns_takes_the_marks(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("Student,ID,Section,Sharks (1),Shark quiz (2),Shark homework (3)\n")
    chosen = read_export(path, "shark", "shark homework", {})
    assert chosen["column"] == read_export(path, "shark", None, chosen)["column"] == 5
    assert read_export(path, "sharks", None, {})["column"] == 3
    for title in (None, "Absent", "Section"):
        with pytest.raises(ValueError, match=r"--column: .*'Shark quiz \(2\)'"):
            read_export(path, "shark", title, {})
