import io
from zipfile import ZipFile

from gridlib.cli.site.packages import bundle


def test_the_bundle_is_the_same_each_time_and_holds_nothing_of_grading():
    files = bundle()
    assert files == bundle()
    names = ZipFile(io.BytesIO(files["python/gridlib.zip"])).namelist()
    assert {"gridlib/tutor/parts.html", "gridlib/cli/site/live/kernel.py"} < set(names)
    assert not [name for name in names if "coursework" in name or name.endswith((".so", ".pyc"))]
    assert sum("LICENSE" in name for name in names) == 2
