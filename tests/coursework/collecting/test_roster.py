import pytest

from gridlib.coursework.collecting.roster import Entry, match_roster, read_roster
from gridlib.coursework.records import Record

BOTH = [Entry("Aa Bb", ["11"]), Entry("가나다", ["12"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "name,id\nAa Bb,11\n가나다,12",
        "Class list\r\n\r\n학번;이름\r\n11;Aa Bb\r\n12;가나다\r\n;\r\n",
        "First name\tLast name\tID number\nAa\tBb\t11\n가나다\t\t12\n",
        "Identifier,Full name,Status\nParticipant 11,Aa Bb,x\nParticipant 12,가나다,x\n",
        'Student,ID\n    Points Possible,\nAa Bb,11\n가나다,12\n"Student, Test",13\n',
        "학번,성,이름\n11,,Aa Bb\n12,가,나다\n",
        "name,id\nAa Bb,11\n가나다,12\nTotal,2\n,합계\nTotal: 2 students,\n",
        "11,Aa Bb\n12,가나다\n",
    ],
)
def test_rosters_as_they_are_exported(tmp_path, text, encoding):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "r.csv") == BOTH


def test_a_plain_list_may_have_commas_in_its_names(tmp_path):
    (tmp_path / "r.txt").write_text("Bb, Aa\nCc\n", "utf-8")
    assert read_roster(tmp_path / "r.txt") == [Entry("Bb, Aa", []), Entry("Cc", [])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no students"), (b"a,b,c\n1,2,3", "no column headed"), (b"PK\3\4\0", "not a CSV")],
)
def test_a_roster_that_cannot_be_read(tmp_path, data, cause):
    (tmp_path / "r.csv").write_bytes(data)
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "r.csv")


def test_matching():
    roster = [Entry("Twin", ["1"]), Entry("Twin", ["2"]), Entry("Aa Bb", []), Entry("Cc", ["0777"])]
    roster += [Entry("Dd Ee", []), Entry("Dd", []), Entry("Gone", [])]
    handed_in = [("twin", "2"), ("bbaa", "5"), ("777", ""), ("Dd_Ee_hw", ""), ("stranger", "")]
    found, unsure, missing = match_roster(
        roster, [Record(name, name, id) for name, id in handed_in]
    )
    assert missing == [Entry("Twin", ["1"]), Entry("Dd", []), Entry("Gone", [])]
    assert [found[key].name for key in ("twin", "bbaa", "777")] == ["Twin", "Aa Bb", "Cc"]
    assert "stranger" not in found and unsure == {"Dd_Ee_hw"}


def test_in_an_export_a_number_is_never_overruled_by_a_name_or_another_id():
    roster = [Entry("Aa", ["1", "2"]), Entry("Bb", ["2", "9"]), Entry("Cc", ["3"])]
    records = [Record("bb", "bb", "2"), Record("cc", "cc", "4")]
    assert match_roster(roster, records, is_export=True).found == {"bb": roster[1]}


@pytest.mark.parametrize(
    ("listed", "name", "file", "is_theirs"),
    [
        ("Lee, Ángel", "leengel", "leengel_3_7_hw.ipynb", True),
        ("김보", "kimbo", "kimbo_3_7_hw.ipynb", True),
        ("Park, Cy", "leeann", "leeann_3_7_hw.ipynb", False),
        ("Lee, Cy", "leebo", "leebo_3_7_hw.ipynb", False),
        ("Cy O'Park", "Team B-Cy OPark", "Team B-Cy OPark_3_assignsubmission_file/a", True),
        ("Cy Park", "Team A", "Team A_3_assignsubmission_file/a", False),
        ("3", "Team A", "Team A_3_assignsubmission_file/a", False),
        ("3", "Participant", "Participant_3_assignsubmission_file/a", True),
    ],
)
def test_a_number_counts_only_if_the_name_agrees(listed, name, file, is_theirs):
    roster = [Entry(listed, ["3"]), Entry("Lee, Bo", ["4"])]
    found = match_roster(roster, [Record("key", name, "3", file)], is_export=True).found
    assert found == ({"key": roster[0]} if is_theirs else {})


def test_a_second_file_is_not_given_to_a_namesake():
    roster = [Entry("Twin", ["1"]), Entry("Twin", ["2"])]
    assert match_roster(roster, [Record("a", "twin", "1"), Record("b", "Twin")]).unsure == {"b"}
