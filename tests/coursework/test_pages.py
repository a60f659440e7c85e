import pytest

from tests.coursework.classroom import (
    feedback,
    type_in,
)


@pytest.mark.slow
def test_the_pages_follow_the_sheet(room):
    def page(name):
        return (room.course / "grades" / name).read_text("utf-8")

    type_in(room.course, "aa", written="1", override="9")
    type_in(room.course, "bb", written="4")
    room.grade()
    assert "median total is 7 of 15" in page("shark.html") and "<b>10</b>" in page("shark.html")
    assert "not final" not in feedback(room.course, "bb")
    room.hand_in("bb", "Other words")
    room.grade()
    assert "median total is 10 of 15, from 1 final mark" in page("shark.html")
    first, second = page("shark-marking.html").split("<details")[1:]
    assert first.startswith(" open") and "Other words" in first and "needs review" in first
    assert second.startswith(">") and "<b>aa</b>" in second
    assert "4 of 5, not final" in feedback(room.course, "bb")
