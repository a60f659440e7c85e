"""Run cells in IPython as JupyterLab asks a kernel to, and save them as its server does."""

import json
import uuid
from types import SimpleNamespace

from IPython.utils.capture import capture_output

from gridlib.saving import before_save
from gridlib.view.widgets import clickable
from tests.view.clicks import send


class Notebook:
    def __init__(self, shell, path):
        self.shell, self.path = shell, path
        self.outputs = {}  # by cell

    def run(self, cell, source):
        """The cell's result."""
        request = {"header": {"msg_id": uuid.uuid4().hex}, "metadata": {"cellId": cell}}
        self.shell.parent_header = request
        self.outputs[cell] = []
        with capture_output(display=False):
            result = self.shell.run_cell(source, store_history=True)
        result.raise_error()
        return result.result

    def click(self, cell, player, *messages):
        for message in messages:
            with capture_output() as captured:
                assert send(player, **message) is None
            latest = {"metadata": captured.outputs[-1].metadata, "data": {}}
            self.outputs[cell] = [{"data": {}}, latest]

    def save(self):
        cells = [{"id": id, "metadata": {}, "outputs": out} for id, out in self.outputs.items()]
        content = json.loads(json.dumps({"cells": cells}))
        manager = SimpleNamespace(root_dir=self.path.parent)
        before_save({"type": "notebook", "content": content}, f"/{self.path.name}", manager)
        self.path.write_text(json.dumps(content), encoding="utf-8")

    def restart(self):
        clickable._in_kernel.clear()
