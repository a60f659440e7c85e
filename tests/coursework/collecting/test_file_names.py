"""Who handed in what, from a download's file names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.coursework.collecting.download import File
from gridlib.coursework.collecting.file_names import sort_out


def latest(*names):
    files = [File(tuple(name.split("/")), 1, 0, None) for name in names]
    students, _ = sort_out(files, "shark", "download.zip")
    return {" ".join(student).strip(): str(each[0]) for student, each in students.items()}


@pytest.mark.parametrize(
    ("names", "counted"),
    [
        (["aa_1_7_hw.ipynb", "aa_LATE_1_10_hw-1.ipynb"], {"aa 1": 1}),
        (["aa_1_7_hw.ipynb", "aa_1_7_hw-1.ipynb"], {"aa 1": 1}),
        (["aa_1_7_hw-2.ipynb", "aa_1_8_final.ipynb"], {"aa 1": 1}),
        (["aa_1_7_hw_2_3_x.ipynb", "aa_2_8_hw.ipynb"], {"aa 1": 0, "aa 2": 1}),
        (["de_aa_late_1_7_hw.ipynb", "_5_8_hw.ipynb"], {"de_aa 1": 0, "5 5": 1}),
        (["A B_4_assignsubmission_file/hw.ipynb"], {"A B 4": 0}),
        (["all/A B_4_assignsubmission_file_/hw_1_2_x.ipynb"], {"A B 4": 0}),
        (["A_4_assignsubmission_file_x.ipynb", "A_5_assignsubmission_file_x.ipynb"],
         {"A 4": 0, "A 5": 1}),
        (["Aa.ipynb", "Aa (2).ipynb", "Aa (10).ipynb", "B. b.IPYNB"], {"Aa": 2, "B. b": 3}),
        (["hw.ipynb", "hw (1).ipynb"], {"hw": 0, "hw (1)": 1}),
        (["student-1.ipynb", "student-2.ipynb"], {"student-1": 0, "student-2": 1}),
        (["aa.ipynb.txt", "README.txt", ".DS_Store", "marks.csv"], {"aa": 0}),
        (["aa/hw.ipynb", "aa/hw (1).ipynb"], {"aa": 1}),
        (["aa/mine.ipynb"], {"aa": 0}),
        (["aa/shark/shark.ipynb"], {"aa": 0}),
        (["aa/hw_2030_01_x.ipynb", "bb/hw_2030_01_x.ipynb"], {"aa": 0, "bb": 1}),
        (["class/aa.ipynb", "class/bb.ipynb", "README"], {"aa": 0, "bb": 1}),
        (["x/y/aa/hw.ipynb", "x/y/bb/hw.ipynb"], {"aa": 0, "bb": 1}),
        (["download/aa.ipynb", "__MACOSX/download/._aa.ipynb"], {"aa": 0}),
        (["anon_aB3x9_7_hw.ipynb", "LATE_anon_aB3x9_8_hw.ipynb", "anon_12345_9_hw.ipynb"],
         {"anon aB3x9": 1, "anon 12345": 2}),
        (["aa_116_text.html", "aa_116_7_hw.ipynb", "bb_LATE_5_link.html"],
         {"aa 116": 1, "bb 5": 2}),
        (["class/aa.zip", "class/bb.zip"], {"aa": 0, "bb": 1}),
        (["class/aa_1_7_hw.ipynb"], {"aa 1": 0}),
    ],
)  # fmt: skip
def test_the_latest_attempt_of_each_student(names, counted):
    assert latest(*names) == {student: names[index] for student, index in counted.items()}


PARTS = ["aa", "bb", "hw (1).ipynb", "aa_1_2_x.ipynb", "x.pdf", ".hidden", "shark", "README"]


@given(st.sets(st.lists(st.sampled_from(PARTS), min_size=1, max_size=4).map(tuple)))
def test_every_file_is_in_exactly_one_place(paths):
    files = [File(parts, 1, 0, None) for parts in paths]
    students, others = sort_out(files, "shark", "download")
    placed = others + [attempt for each in students.values() for attempt in each]
    assert sorted(map(str, placed)) == sorted(map(str, files))


def test_too_many_submissions():
    assert len(latest(*(f"s{n}.ipynb" for n in range(2000)))) == 2000
    with pytest.raises(ValueError, match="2,001 submissions"):
        latest(*(f"s{n}.ipynb" for n in range(2001)))
