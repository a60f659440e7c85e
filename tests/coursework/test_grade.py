"""Later runs of `grade`: what is graded again, and what is kept."""

import re
import shutil

import psutil
import pytest

from gridlib.cli import main
from gridlib.coursework.folder import VERSION, Folder
from gridlib.coursework.marks import gradebook
from gridlib.coursework.records import Result, load_records
from tests.coursework.classroom import (
    feedback,
    handout,
    mark_in_formgrader,
    save_sheet,
    sheet,
    source,
    table,
    type_in,
)
from tests.coursework.in_process import quickly

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def first_run(assigned, tmp_path_factory):
    home = tmp_path_factory.mktemp("first")
    course = shutil.copytree(assigned, home / "course")
    source(course).save(home / "download/aa_1_50_hw.ipynb")
    handout(course).save(home / "download/가나다.ipynb")
    (home / "download/007.ipynb").touch()
    with quickly():
        assert main(["grade", "shark", str(home / "download"), "--course", str(course)]) == 0
    return home


@pytest.fixture
def course(first_run, tmp_path):
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return tmp_path / "course"


@pytest.fixture
def regrade(run, course, quick):
    def regrade(download="download", *options, status=0):
        download = course.parent / download
        return run("grade", "shark", download, "--course", course, *options, status=status)

    return regrade


def test_a_second_run_changes_nothing(course, regrade):
    before = (course / "grades/shark.csv").read_bytes()
    source(course).write("question", "Reworded").save(course / "source/shark/shark.ipynb")
    assert "0 to grade, 3 unchanged" in regrade()
    assert (course / "grades/shark.csv").read_bytes() == before
    assert not (course / "kept").exists()


def test_a_result_that_was_cut_short_is_graded_again(course, regrade):
    record = load_records(Folder(course, "shark"))["aa_1"]
    record.result = Result(review="it ran out of time", cut_short=True)
    record.save(Folder(course, "shark"))
    assert "1 to grade, 2 unchanged" in regrade()
    assert (sheet(course)["aa"]["status"], sheet(course)["aa"]["score"]) == ("graded", "10")


def test_late_work_is_graded_alone_and_an_old_download_does_not_undo_it(course, regrade):
    (course.parent / "roster.txt").write_text("aa\nbb\n", "utf-8")
    handout(course).save(course.parent / "late/aa_LATE_1_60_hw-1.ipynb")
    handout(course).write("written", "Now done").save(course.parent / "late/가나다.ipynb")
    rows = sheet(course)
    rows["가나다"]["written"] = "0"
    save_sheet(course, rows)
    printed = regrade("late", "--roster", course.parent / "roster.txt")
    assert "가나다 has handed in again" in printed and "aa_1 has handed" not in printed
    assert "Now done" in (course / "grades/shark-marking.html").read_text("utf-8")
    assert "2 to grade, 1 unchanged" in printed and "aa: score 10 -> 0, slide 5 -> 0" in printed
    assert "0 to grade" in regrade()
    rows = sheet(course)
    assert (rows["aa"]["score"], rows["aa"]["late"], rows["bb"]["status"]) == (
        "0",
        "yes",
        "missing",
    )


def test_changed_tests_are_run_again_and_the_teachers_marks_survive(course, regrade):
    mark_in_formgrader(course, "aa_1", "written", 4)
    mark_in_formgrader(course, "가나다", "slide-small", 1.5)
    notebook = source(course).replace("twist-large", "import", "assert 'secret' == 1\nimport")
    notebook.add("slide-large", "assert slide([[1]]) == [[1]]")
    added = notebook.cells[notebook.cells.index(notebook["slide-large"]) + 1]
    facts = {**notebook["slide-large"]["metadata"]["nbgrader"], "grade_id": "extra", "points": 3}
    added.update(id="extra", metadata={"nbgrader": facts})
    notebook.cells.remove(notebook["twist-visible"])
    notebook.save(course / "source/shark/shark.ipynb")
    assert "aa: slide 5 -> 8, twist 5 -> 2" in regrade()
    aa, other = sheet(course)["aa"], sheet(course)["가나다"]
    assert (aa["score"], aa["max_score"], aa["written"], aa["total"]) == ("10", "12", "4", "14")
    assert (other["score"], other["override"], other["total"]) == ("0", "1.5", "")
    page = feedback(course, "aa_1")
    assert "tests did not pass (AssertionError)" in page and "secret" not in page
    with Folder(course, "shark").book as book:
        assert book.find_submission("shark", "aa_1").score == 14


def test_marks_typed_into_the_sheet_survive(course, regrade):
    rows = sheet(course)
    rows["aa"].update(written="3,5", comment="<b>좋아요</b>", section="B")
    rows["007"].update(student="7", id="7", override="8", written="2")
    save_sheet(course, rows, "cp949", ";")
    regrade()
    (course / "grades/shark.csv").unlink()
    regrade()
    rows = sheet(course)
    assert [rows["aa"][each] for each in ("score", "total", "section")] == ["10", "13.5", "B"]
    assert [rows["007"][each] for each in ("score", "override", "total")] == ["", "8", "10"]
    assert "&lt;b&gt;좋아요" in feedback(course, "aa_1")
    assert not (course / "kept").exists()
    with Folder(course, "shark").book as book:
        assert book.find_grade("written", "shark", "shark", "aa_1").manual_score == 3.5
    mark_in_formgrader(course, "aa_1", "written", 5)
    regrade()
    assert sheet(course)["aa"]["written"] == "5"


def test_any_other_edit_is_kept_in_a_copy(course, regrade):
    rows = sheet(course)
    rows["aa"]["score"] = "19"
    save_sheet(course, rows)
    edited = (course / "grades/shark.csv").read_bytes()
    assert "shark-1.csv" in regrade()
    assert (course / "kept/shark-1.csv").read_bytes() == edited
    assert sheet(course)["aa"]["score"] == "10"


@pytest.mark.parametrize("mark", ["good", "6", "-1"])
def test_a_mistyped_mark_is_refused_and_nothing_is_lost(course, regrade, mark):
    rows = sheet(course)
    rows["aa"]["written"] = mark
    save_sheet(course, rows)
    assert f"aa's written is '{mark}'" in regrade(status=2)
    assert sheet(course) == rows


def test_an_interrupted_run_leaves_no_kernel_and_resumes(course, run, monkeypatch):
    for name in ("bb", "cc", "dd"):
        handout(course).save(course.parent / f"download/{name}.ipynb")
    saves, children = [gradebook.save_submission], set(psutil.Process().children())

    command = "grade", "shark", course.parent / "download", "--course", course

    def save_once(*arguments):
        if not saves:
            raise KeyboardInterrupt
        saves.pop()(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(gradebook, "save_submission", save_once)
        run(*command, status=130)
    assert set(psutil.Process().children()) <= children
    with quickly():
        assert "2 to grade, 4 unchanged" in run(*command)


def test_deleting_a_students_folder_removes_their_row(course, regrade):
    (course.parent / "download/007.ipynb").unlink()
    shutil.rmtree(course / "submitted/007")
    regrade()
    assert set(sheet(course)) == {"aa", "가나다"}


def test_an_override_for_an_earlier_attempt_needs_review_until_it_is_settled(course, regrade):
    def row(student):
        return [sheet(course)[student][column] for column in ("status", "override", "total")]

    type_in(course, "007", override="0", written="1")
    type_in(course, "aa", override="9", written="2")
    type_in(course, "가나다", written="3")
    source(course).save(course.parent / "download/007.ipynb")
    source(course).add("setup", "1").save(course.parent / "download/aa_1_51_hw.ipynb")
    handout(course).add("setup", "1").save(course.parent / "download/가나다.ipynb")
    regrade()
    regrade()
    assert (row("007"), row("aa")) == (["needs review", "0", ""], ["needs review", "9", ""])
    assert "your override came before this attempt" in sheet(course)["aa"]["reason"]
    assert row("가나다") == ["graded", "", "3"]  # the written answer is the same
    type_in(course, "007", override="", written="5")
    type_in(course, "aa", status="graded")
    regrade()
    assert (row("007"), row("aa")) == (["graded", "", "15"], ["graded", "9", "11"])
    assert not (course / "kept").exists()


def test_what_was_typed_for_a_missing_student_stays_when_they_hand_in(course, regrade):
    (course.parent / "roster.csv").write_text("name,id\nBb Cc,5\nDd,6\nTotal,2\n", "utf-8")
    regrade("download", "--roster", course.parent / "roster.csv")
    type_in(course, "Bb Cc", comment="Ill", override="0", written="0")
    type_in(course, "Dd", comment="Away")
    for name in ("ccbb_5_70_hw.ipynb", "dd.ipynb"):
        source(course).save(course.parent / "download" / name)
    regrade()
    rows, columns = sheet(course), ("comment", "override", "written", "status", "roster_id")
    assert [rows["Bb Cc"][column] for column in columns] == ["Ill", "0", "0", "needs review", "5"]
    assert [rows["Dd"][column] for column in columns] == ["Away", "", "", "graded", "6"]
    assert "feedback for Bb Cc" in feedback(course, "ccbb_5")
    assert "Total" not in rows and not (course / "kept").exists()


def test_an_unmarked_answer_is_no_zero_and_a_workbook_is_mentioned(course, regrade):
    (course / "grades/shark.xlsx").touch()
    assert "shark.xlsx is not read" in regrade()
    assert [sheet(course)["aa"][column] for column in ("total", "reason")] == [
        "",
        "written is unmarked",
    ]


def test_part_marks_go_to_everyone_with_the_mistake_and_survive_a_regrade(course, regrade):
    mistaken = source(course).replace("slide", "fixed = (-1, 0)", "fixed = (-1,)")
    mistaken.save(course.parent / "download/bb.ipynb")
    regrade()
    path = course / "grades/shark-part-marks.csv"
    [row] = table(path)
    path.write_text(f"Task;Points;Mistake;Why\nslide;6;{row['mistake']};near", "utf-8")
    assert "a number, 0 to 5" in regrade(status=2)
    path.write_text(path.read_text("utf-8").replace(";6;", ";2,5;"), "utf-8")
    mistaken.replace("twist", "(3, 1)", "(1, 3)").save(course.parent / "download/cc.ipynb")
    (course / "grades/shark/students/bb.json").unlink()
    regrade()
    rows = sheet(course)
    assert [rows[student]["slide"] for student in ("aa", "bb", "cc", "가나다")] == [
        "5",
        "2.5",
        "2.5",
        "0",
    ]
    assert rows["bb"]["score"] == "7.5" and "your teacher gives 2.5" in feedback(course, "bb")
    assert [(row["Task"], row["Why"]) for row in table(path)] == [("slide", "near"), ("twist", "")]


def test_a_canvas_name_that_the_release_misread_keeps_its_row(course, regrade):
    path = course / "grades/shark/students/가나다.json"
    text = path.read_text("utf-8").replace("가나다.ipynb", "LATE_anon_aB3x9_77_hw.ipynb")
    path.write_text(text.replace(f'"version": {VERSION}', '"version": 1'), "utf-8")
    download = course.parent / "download"
    (download / "가나다.ipynb").rename(download / "LATE_anon_aB3x9_77_hw.ipynb")
    type_in(course, "가나다", written="4")
    regrade()
    assert len(sheet(course)) == 3
    assert (sheet(course)["anon"]["total"], sheet(course)["anon"]["late"]) == ("4", "yes")


def test_an_override_above_the_maximum_counts_only_once_it_is_confirmed(course, regrade):
    def totals():
        regrade()
        [term] = [row for row in table(course / "grades/term.csv") if row["student"] == "aa"]
        shown = re.search("<th>Total</th><td>(.*?) of", feedback(course, "aa_1"))
        return {sheet(course)["aa"]["total"], term["total"], shown[1] if shown else ""}

    type_in(course, "aa", override="100", written="2")
    type_in(course, "가나다", override="10", written="2")
    assert totals() == totals() == {""}
    rows = sheet(course)
    assert rows["aa"]["status"] == "needs review" and "more than max_score" in rows["aa"]["reason"]
    assert "100, not final" in feedback(course, "aa_1") and rows["가나다"]["total"] == "12"
    type_in(course, "aa", override="11", status="graded")  # that was not the mark asked about
    assert totals() == {""}
    type_in(course, "aa", status="graded")
    assert totals() == {"13"}


def test_extra_credit_from_the_formgrader_needs_no_confirming(course, regrade):
    with Folder(course, "shark").book as book:
        book.find_grade("slide-small", "shark", "shark", "aa_1").extra_credit = 3
        book.db.commit()
    type_in(course, "aa", written="5")
    regrade()
    assert sheet(course)["aa"]["total"] == "18"
