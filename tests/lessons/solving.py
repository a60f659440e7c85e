"""Cells added to nbval's run of a lesson, in which a learner gets everything right.

Each prediction is proved where it stands. At the end, the exercises are solved, all that follows
the first of them runs again, and every board that takes clicks is clicked.
"""

import re
from collections import defaultdict

from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, NbCellError

from gridlib.tutor.lessons import predictions
from gridlib.tutor.teaching.help import solution_source
from tests.lessons.course import named_in, own_programs

PROVE = """
import gridlib as _gridlib
_names = globals() | dict(grid=_gridlib.grid, exercises=_gridlib.exercises)
_note = repr(predict({name!r}, eval({proof!r}, _names)))
assert _note.startswith("Yes"), _note
"""
CLICK_EVERYTHING = """
import gc
from gridlib.view.widgets.clickable import ClickablePlayer

_players = [each for each in gc.get_objects() if issubclass(type(each), ClickablePlayer)]
assert _players
for _player in _players:
    _height, _width = _player._packed.frames[0].panels[0].shape
    _clicks = [{"cell": [r, c]} for r in range(_height) for c in range(_width)]
    _digests = {_player._packed.digest}
    for _message in _clicks + [{"action": action} for action in _player._view.actions]:
        _player._receive(_message)
        _digests.add(_player._packed.digest)
    assert len(_digests) > 1, f"no click changes {_player._packed.film.title}"
"""


class AddedCell(IPyNbCell):
    """It has no saved output to match. It must not raise, or find anything still to be done."""

    @classmethod
    def beside(cls, item, label, source):
        return cls.from_parent(
            item.parent,
            name=f"{item.name}, {label}",
            cell_num=item.cell_num,
            cell=new_code_cell(source),
            options=defaultdict(bool, item.options, check=False),
        )

    def runtest(self):
        super().runtest()
        if "not started" in str(self.test_outputs).lower():
            raise NbCellError(self.cell_num, "it still says 'not started'", self.cell.source)


def solved(source, judged, own):
    """The cell with the model solution in it, followed by what must then be true."""
    about_own_program = any(name in source for name in own)
    if source.startswith("%%writefile") and about_own_program:
        return source.splitlines()[0] + "\n" + solution_source(f"{judged[0]}_program")
    for name in named_in(source, "check"):
        return (
            f'{solution_source(name)}\n_report = check("{name}", {name})\nassert _report, _report'
        )
    if source.startswith("%%writefile"):
        return source
    if "= stress(" in source:
        return source + "\nassert report.counterexample, report"
    if named_in(source, "judge") and about_own_program:
        return (
            source.replace("judge(", "_verdict = judge(", 1) + "\nassert _verdict.passed, _verdict"
        )
    # No saved output has to match, so a short tournament proves as much as a long one.
    return source.replace("openings=20", "openings=2")


def runs_only_examples(source, own):
    """Whether the cell just judges or stresses the lesson's own files, which no answer changes."""
    is_one_call = re.fullmatch(r'(judge|stress)\(("[\w.]+"(, )?)+\)', source.strip())
    return is_one_call and not any(name in source for name in own)


def is_timing(source):
    """Whether the cell times the lesson's own code, which takes seconds and uses no answer."""
    return "perf_counter()" in source


def with_added_cells(path, items):
    """nbval's items for the lesson at path, and ours among them."""
    for item in items:
        yield item
        for name in named_in(item.cell.source, "predict"):
            source = PROVE.format(name=name, proof=predictions()[name].proof)
            yield AddedCell.beside(item, "proved", source)

    judged = [name for item in items for name in named_in(item.cell.source, "judge")]
    own = own_programs(path)
    has_begun = False
    for item in items:
        source = solved(item.cell.source, judged, own)
        has_begun = has_begun or source != item.cell.source
        if has_begun and not runs_only_examples(source, own) and not is_timing(source):
            yield AddedCell.beside(item, "solved", source)

    if any("to click on it" in str(item.cell.outputs) for item in items):
        yield AddedCell.beside(items[-1], "then every click", CLICK_EVERYTHING)
