"""Transcripts: `f5d6c3…`, one game a line or each wrapped over several."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gridlib.formats.lines import Line
from gridlib.othello.records.notation import PASS, RESULT, Remarks, squares, stated_size, tokens
from gridlib.othello.records.score_sheet import USUAL_SIZE, Sheet, opens

_SIZE = re.compile(r"\s*((\d+) ?[x×] ?\2|size\W{0,3}\d+)\b:?", re.IGNORECASE)
_LABEL = re.compile(r"\s*(#.*|[^:{(]{1,100}:|game \d+\b\.?)", re.IGNORECASE)
_HEADING = re.compile(r"[\s=*_-]*(game\b.*|.*\bvs?\b.*|[=*_-]{4,}\s*)", re.IGNORECASE)
_TWO_MOVES = re.compile(r"[a-z]\d\W{0,3}[a-z]\d", re.IGNORECASE)


def is_transcript(head: Sequence[Line]) -> bool:
    return any(squares(line.text) for line, _ in _labelled(head, Remarks("#")))


def sheets(head: Sequence[Line], lines: Iterable[Line], size: int | None) -> Iterator[Sheet]:
    remarks = Remarks("#")
    share = _share_of_openings(head, size)
    sheet, title, stated, previous = None, "", None, 0
    for line, label in _labelled(lines, remarks):
        if label:
            title, stated = label.strip("#:=*_- \t"), stated_size(label) or stated
        if not line.text.strip():
            continue
        fresh = Sheet(line, size, stated, title).after(line)
        apart = line.number > previous + 1 or bool(re.match(r"\s*1\.", line.text))
        if sheet is None:
            sheet = fresh
        elif all(token in (PASS, RESULT) for token in tokens(line.text)):
            sheet = sheet.after(line)
        elif _starts_game(sheet, longer := sheet.after(line), fresh, share, apart):
            yield sheet
            sheet = fresh
        else:
            sheet = longer
        title, previous = "", line.number
    if sheet:
        sheet.refuse(remarks.unclosed())
        yield sheet


def _labelled(lines: Iterable[Line], remarks: Remarks) -> Iterator[tuple[Line, str]]:
    """Each line's moves, and the title that stands before them or in their place."""
    begun = False
    for line in lines:
        text, label = line.text, ""
        found = _SIZE.match(text) or (not squares(text) and _LABEL.match(text))
        if found and not remarks.open:
            label, text = found[0], text[found.end() :]
        text = remarks.removed(text)
        has_moves = bool(squares(text) or _TWO_MOVES.search(text))
        begun = begun or has_moves
        if not has_moves and (not begun or _HEADING.fullmatch(text[:200])):
            label, text = line.text, ""
        yield Line(line.number, text), label


def _share_of_openings(head: Sequence[Line], size: int | None) -> float:
    """How many of the lines begin as a game does: nearly all, unless games are wrapped."""
    starts, side = [], size or USUAL_SIZE
    for line, label in _labelled(head, Remarks("#")):
        side = size or stated_size(label) or side
        starts += [opens(move, side) for move in squares(line.text)[:1]]
    return sum(starts) / max(1, len(starts))


def _starts_game(sheet: Sheet, longer: Sheet, fresh: Sheet, share: float, apart: bool) -> bool:
    """Whether a line is a new game (`fresh`), rather than more of this one (`longer`)."""
    if not longer.fault:
        return not fresh.fault and (sheet.scored or (apart and share == 1))
    if share > 0.5 or (not sheet.fault and sheet.over):
        return True
    legal = len(fresh.moves)
    return legal >= 3 or (legal > 0 and apart and not fresh.fault)
