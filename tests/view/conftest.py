import gc

import pytest

from gridlib.view.widgets.player import Player
from tests.view.cells import Notebook


@pytest.fixture
def notebook(shell, tmp_path, monkeypatch):
    path = tmp_path / "내 메모.ipynb"
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    monkeypatch.setattr(Player, "_without_kernel", lambda self: {})  # stills are slow
    gc.freeze()  # freeing a player collects garbage, which is slow among all earlier tests' objects
    notebook = Notebook(shell, path)
    notebook.run("imports", "from gridlib import othello, replay, shark")
    yield notebook
    notebook.restart()
    gc.unfreeze()
