import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.coursework.csv_files import read_csv, write_csv


@given(st.lists(st.text('a=+-@,;"\n가 1', min_size=1).map(str.strip), min_size=2, max_size=4))
def test_a_table_comes_back_as_it_was_written(tmp_path_factory, row):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    rows = [[f"column {n}" for n in range(len(row) + 1)], ["x", *row]]
    write_csv(path, rows)
    assert read_csv(path) == rows
    assert ",=" not in path.read_text("utf-8") or any(",=" in cell for cell in row)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('id,name\n1,"Kim\n2,Lee\n', 2),
        ('id,name\n1,Kim\n2,"Lee', 3),
        ('sep=;\nid;name\n1;"Kim\n2;"Lee"\n', 3),
        ('id,note\n1,"two\nlines"\n2,"Lee\n' + "3,Park\n" * 30_000, 4),
    ],
    ids=["in the middle", "at the end", "before another", "in a long file"],
)
def test_an_open_quotation_mark_is_refused_with_its_line(tmp_path, text, line):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(ValueError, match=f"roster.csv, line {line}: a quotation mark is never"):
        read_csv(tmp_path / "roster.csv")


def test_a_stray_quotation_mark_that_swallows_no_row_is_read(tmp_path):
    (tmp_path / "roster.csv").write_text('id,name\n1,"Jo" Kim\n2,5" disc\n')
    assert read_csv(tmp_path / "roster.csv")[1:] == [["1", "Jo Kim"], ["2", '5" disc']]
