"""What a course folder of version 1 or 2 did not record: each mark's work, and mistakes' ids."""

from gridlib.coursework.csv_files import normal_mark
from gridlib.coursework.folder import Folder
from gridlib.coursework.marks.gradebook import manual_marks
from gridlib.coursework.marks.sheet_state import UNSURE, Edition, SheetState
from gridlib.coursework.marks.written import answers_in
from gridlib.coursework.records import Record, work_of

# Digests of each mistake's sentences as they were. Never changed, so the papers can be reworded.
RELEASED_SENTENCES = {
    "all-eight": "943c39b0",
    "bend-count": "f575e17d",
    "clockwise": "b47006b5 d3861c08 e386ae70",
    "closed-by-edge": "102368fc",
    "direction-missing": "bb33f8af",
    "fixed-blocks-move": "3f8840df",
    "gravity-forgotten": "f48604e9",
    "jump-missing": "6b7ecf8c",
    "jumps-empty": "33808d3b",
    "key-reversed": "09a034f0",
    "keys-swapped": "7ad8fe51",
    "lands-on-black": "101583df",
    "least-size": "22bcb5a4",
    "lesson-rule": "02a29e8d 181c336a 38bf0227 41c794ba 5e0cc196 769c01dd a1bb270b af48bc0d"
    " b8cd3a4a dca2956c",
    "negative-index": "ceae490d",
    "no-bonus": "fd7fd45a",
    "no-passes": "cabd0ca2",
    "one-per-direction": "71cf98a1",
    "outer-ring-only": "c42b2fd5",
    "rainbow-anchor": "0bce53a0",
    "rainbows-left-out": "7ee3e95d",
    "rainbows-stay-visited": "e9e8cbb9",
    "replies-left-out": "a0989223",
    "rings-from-centre": "8651b9a6",
    "row-col-swapped": "099ad35c b7b6dd4f",
    "run-length": "1aa0c536",
    "through-fixed": "00ed3a9f",
    "upside-down": "3d7eee70",
    "visited-by-cell": "0b80fdde",
    "wrong-glue": "249b0c5f",
    "wrong-turns": "de9facb9",
    "wrong-wall": "3a40be73 b4993876",
    "zero-for-empty": "7655d522",
    "defined-below": "589fa026",
}


def upgrade(folder: Folder, records: dict[str, Record], state: SheetState) -> None:
    """Each mark is for the attempt that was last graded, unless it was known to be stale."""
    layout, manual = folder.layout, manual_marks(folder)
    graded = {key: record for key, record in records.items() if record.graded}
    for key in sorted({*state.rows, *graded} - set(state.editions)):
        row, work = state.rows.get(key, {}), {}
        record = graded.get(key)
        if record and not record.answers and (cells := record.graded_cells(folder)):
            record.answers = answers_in(cells, layout)
            record.save(folder)
        if record or row["status"] == "missing":
            work = work_of(record, layout)
        state.editions[key] = {state.version(key): Edition(work=work, rows=[dict(row)])}
        state.note_marks(key, manual[key], layout, work)
        stale = state.stale.pop(key, {})
        for name, given in state.given[key].items():
            column = given["column"]
            if column in stale and (name != column or given["mark"] == normal_mark(stale[column])):
                given["work"] = UNSURE
