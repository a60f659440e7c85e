import json

import pytest

from gridlib.coursework.handed_in import cells_of, parse_notebook


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_other_encodings(encoding):
    text = json.dumps(
        {"cells": [{"cell_type": "code", "source": ["# 가\r\n", "1"]}]}, ensure_ascii=False
    )
    assert cells_of(parse_notebook(text.encode(encoding)))[0].source == "# 가\n1"


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"<html>", b'{"cells": [1]}', b"[" * 100_000], ids=len
)
def test_what_is_not_a_notebook(data):
    with pytest.raises(ValueError, match="^it"):
        cells_of(parse_notebook(data))
