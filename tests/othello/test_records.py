import csv
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import othello
from gridlib.othello.records.notation import spell
from gridlib.othello.text import answers, parse, parse_all

ONE, TWO, THREE = "f5d6c3d3c4f4", "f5f6e6f4e3c5", "c4c3d3c5b4d2"
# Joel Feinstein's perfect 6×6 game, in which Black passes before move 31.
BEFORE_PASS, AFTER_PASS = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6", "e1f1"


def written(record):
    return "".join(map(spell, record.moves))


def read(text, size=None):
    """Each game's moves, or its error."""
    games = []
    for record in parse_all(text, size):
        try:
            games.append(written(othello.play(record).record))
        except ValueError as error:
            games.append(str(error))
    return games


def discs(record):
    board = othello.play(record).board
    return int((board == "B").sum()), int((board == "W").sum())


def test_a_letter_is_the_column_and_a_transcript_is_8_by_8():
    record = parse("f5d6")
    assert (record.size, record.moves) == (8, ((4, 5), (5, 3)))


@pytest.mark.parametrize(
    "text",
    [
        "F5D6C3D3C4F4",
        "f5 d6 c3 d3 c4 f4",
        "f5,d6,c3,d3,c4,f4",
        "F5, d6, C3, d3, C4, f4.",
        "f5;d6;c3;d3;c4;f4",
        "f5\td6\tc3\td3\tc4\tf4",
        "f5-d6-c3-d3-c4-f4",
        '"f5d6c3d3c4f4"',
        "f5d6c3, d3c4f4",
        "f5, d6, c3, d3 c4 f4",
        "1. f5 d6 2. c3 d3 3. c4 f4",
        "1. f5 d6, 2. c3 d3, 3. c4 f4",
        "1.f5d62.c3d33.c4f4",
        "1.f5 2.d6 3.c3 4.d3 5.c4 6.f4",
        "1 f5 2 d6 3 c3 4 d3 5 c4 6 f4",
        "1) f5 d6 2) c3 d3 3) c4 f4",
        "1: f5 d6\n2: c3 d3\n3: c4 f4",
        "1\tf5\td6\n2\tc3\td3\n3\tc4\tf4",
        "1. f5 1... d6 2. c3! d3?! 3. c4 $1 f4 *",
        "f5\nd6\nc3\nd3\nc4\nf4",
        "f5\n\nd6\n\nc3\n\nd3\n\nc4\n\nf4",
        "f5d6\nc3d3\nc4f4\n5-5",
        "f5d6c3d3\nc4f4",
        "# a friendly game\nf5d6c3d3c4f4  # so far",
        "Club night, round 2\n\nf5d6c3d3c4f4",
        "Moves: f5d6c3d3c4f4",
        "moves\nf5d6c3d3c4f4",
        "f5 d6 c3 {the Tiger, they say} d3 (g5 g6) c4 f4",
        '[Event "x"]\n\n1. f5 d6 2. c3 d3\n3. c4 f4 1/2-1/2',
        '[Event "x"][Round "1"] 1. f5 d6 2. c3 d3 3. c4 f4 0-1',
        '[Event "x"]\n1. f5 {a1 (is\n[%clk 0:01] bad} d6 (1... f6 (1... f4) {)})\n'
        "2. c3 ; or c5 {\n% a1\nd3 3. c4 f4 ½-½",
        "id,moves\n1,f5d6c3d3c4f4",
        'id,moves,note\n1,"f5,d6,c3,d3,c4,f4",a1',
        "id,moves,note\n1,f5,d6,c3,d3,c4,f4,a1",
        'id,note,moves\n1,"two\nlines",f5d6c3d3c4f4',
        "p1,p2,f5d6c3d3c4f4",
        "f5d6c3d3c4f4\t5-5",
    ],
)
def test_one_game_in_many_spellings(text):
    assert written(parse(text)) == ONE


@pytest.mark.parametrize("word", ["", "pa", "PA", "ps", "pass", "Pass", "p", "--", "-", "@@", "xx"])
@pytest.mark.parametrize("space", ["", " ", ", ", "\n"])
def test_a_pass_may_be_written_or_left_out(word, space):
    record = parse(space.join([BEFORE_PASS, word, AFTER_PASS, word, word]), 6)
    assert (written(record), discs(record)) == (BEFORE_PASS + AFTER_PASS, (16, 20))


def test_a_pass_where_a_move_was_possible_is_an_error():
    with pytest.raises(ValueError, match="before move 2, but White can move.* are f4, d6, f6$"):
        parse("f5 pass d6")


@pytest.mark.slow
@pytest.mark.parametrize("separator", ["", " "])
def test_two_digit_rows_and_column_p(separator):
    record = othello.random_game(18, seed=1).record
    text = separator.join(map(spell, record.moves))
    assert "p1" in text and "a10" in text
    assert parse(text, 18) == record


@pytest.mark.parametrize(
    "text",
    [
        "6x6\nc2b4c5",
        "6×6: c2b4c5",
        "# size 6\nc2b4c5",
        "Size: 6\nc2b4c5",
        '[Size "6"]\nc2b4c5',
        '[BoardSize "6x6"]\nc2b4c5',
        '[Variant "Othello 6x6"]\n[Board "4"]\nc2b4c5',
        "Board size,moves\n6,c2b4c5",
    ],
)
def test_a_record_may_give_its_size(text):
    assert parse(text).size == parse(text, 6).size == 6
    with pytest.raises(ValueError, match="the record says size 6, but size 8 was asked for"):
        parse(text, 8)


SEVERAL = [
    "{}\n{}\n{}",
    "{}\n\n{}\n\n\n{}\n",
    "Game 1 {}\nGame 2. {}\ngame 3 {}",
    "1. {}\n2. {}\n3. {}",
    "Game 1\n{}\nGame 2\n{}\nGame 3: {}",
    '[Event "a"]\n{}\n[Event "b"]\n\n{} 1-0\n\n[Event "c"]\n{} *',
    "black,moves,white\na,{},b\nc,{},d\ne,{},f",
    "moves;n\n{};1\n;\n{};2\n{};3",
    "```csv\nwho,moves\na,{}\nb,{}\nc,{}\nTotal,\n```",
    "1\t{}\n2\t{}\n3\t{}",
    "\t{}\ta\nx\t{}\tb\n\t{}\tc",
    'Club games, 2020\n\nsep=;\n"who";"Game record"\n"a;b";"{}"\n"c""d";"{}"\n"e";"{}"',
    "moves,opening,transcript\n6,f5d6c3,{}\n6,f5f6e6,{}\n6,c4c3d3,{}",
]


@pytest.mark.parametrize("layout", SEVERAL)
def test_several_games(layout):
    text = layout.format(ONE, TWO, THREE)
    assert read(text) == [ONE, TWO, THREE]
    with pytest.raises(ValueError, match="several games; othello.parse_all"):
        parse(text)


@pytest.mark.slow
@pytest.mark.parametrize("layout", SEVERAL)
@pytest.mark.parametrize("bad", ["f5f6a1f4", "a1f6e6f4", "f5f6e6f9", "f5f6e6oops", "f5f6--e6"])
@pytest.mark.parametrize("place", range(3))
def test_a_bad_game_keeps_its_place_and_costs_no_other(layout, bad, place):
    games = [ONE, TWO, THREE]
    games[place] = bad
    found = read(layout.format(*games))
    assert found.pop(place).startswith(f"game {place + 1}, line ")
    assert found == games[:place] + games[place + 1 :]


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.integers(), min_size=1, max_size=3), st.integers(2, 40), st.booleans())
def test_wrapped_games_are_told_apart(seeds, width, gaps):
    records = [othello.random_game(6, seed=seed).record for seed in seeds]
    games = [textwrap.fill(" ".join(map(spell, each.moves)), width) for each in records]
    assert parse_all(("\n\n" if gaps else "\n").join(games), 6) == records


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f5 d6\nc3 a1", "game 1, line 2, move 4: a1 flips nothing; the legal moves for White are"),
        ("f5\nd6\nc3\nf5", "game 1, line 4, move 4: f5 is already taken"),
        ("f5 a10", "game 1, line 1, move 2: a10 is off the 8×8 board"),
        ("f5 d0", "game 1, line 1, move 2: d0 is off the 8×8 board"),
        ("c2b4", "move 1: c2 flips nothing.*--size 6"),
        ("6x6\n" + BEFORE_PASS + AFTER_PASS + "a1", "move 33: a1 comes after the end"),
        ("f5 d6 33", "game 1, line 1: '33' is not a move"),
        ("f5d6c3, oops, d3c4", "'oops' is not a move"),
        ("f5 d6 c", "'c' is not a move"),
        ("f5 {d6", "a remark that begins with { is never closed"),
        ('[Size "7"]\nf5', "game 1, line 2: the board's size is 7"),
        ('[Event "x"]', "game 1, line 1: it has no moves"),
        ('[FEN "--XO--OX-XXO X"]\nf5', "set-up position"),
        ("id,moves\n", "line 1: the table has no games"),
        ("id\tmoves\n1\t", "game 1, line 2: it has no moves"),
        ("id,moves\n1,", "game 1, line 2: it has no moves"),
        ('moves,note\nf5,"oops\nf5d6c3d3c4f4f6f3,x', "a quotation mark is not closed"),
    ],
)
def test_an_error_names_the_place_and_the_cause(text, message):
    for reader in (parse, parse_all):
        with pytest.raises(ValueError, match=message):
            reader(text)


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[Othello]TY[8]B[f5]W[d6];)",
        '{"moves": "f5d6c3"}',
        '[\n"f5d6c3"\n]',
        "<game>f5d6c3</game>",
        "name,score\nx,3",
        "......\n..WB..\n..BW..",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    ],
)
def test_another_format_is_told_the_three(text):
    with pytest.raises(ValueError, match="transcript.*PGN.*table"):
        parse(text)


def test_a_game_behind_a_heading_is_never_dropped_in_silence():
    assert "'x' is not a move" in read(f"{ONE}\n{TWO}\nx vs y {THREE}")[2]


def test_an_unclosed_comment_costs_one_game():
    first, second = read(f'[Event "a"]\nf5 {{oops\n[Event "b"]\n{TWO}')
    assert "never closed" in first
    assert second == TWO


def test_reading_stops_in_a_game_without_end():
    with pytest.raises(ValueError, match="line 5001: game 1 goes on far too long"):
        parse('[A "b"]\n' * 10_000)


def test_reading_stops_where_a_file_turns_to_junk():
    found = list(answers("id,moves\n" + f"1,{ONE}\n" + "2,junk\n" * 10_000))
    assert len(found) == 102
    assert "the rest of the file was not read" in str(found[-1])


@pytest.mark.parametrize(
    "text",
    [
        '[Black "<b>흑</b>"]\n[White "=1+\\"1\\"\x1b"]\nf5',
        'Black player,White player,moves\n<b>흑</b>,"=1+""1""",f5',
    ],
)
def test_names_are_kept_as_text(text):
    assert parse(text).title == '<b>흑</b> v =1+"1"'


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'\n\t ,;"{}()#:-1', ONE, "d6", "pa", "moves", '[A "b"]', "\0"])))
def test_anything_gives_boards_and_one_line_errors(pieces):
    try:
        found = list(answers("".join(pieces)))
    except ValueError as error:
        found = [error]
    assert found
    for each in found:
        if isinstance(each, ValueError):
            assert re.match(r"(game \d+, )?line \d+", str(each)) and str(each).isprintable()
        else:
            assert each.endswith(("Black", "White", "Draw"))


@pytest.mark.parametrize(
    ("name", "size", "expected"),
    [
        ("playok.pgn", None, (47, 17)),
        ("unfinished.pgn", None, (22, 36)),
        ("spaced.txt", None, (30, 34)),
        ("six-by-six.txt", 6, (16, 20)),
    ],
)
def test_outside_games(outside_data, name, size, expected):
    assert discs(parse((outside_data / "records" / name).read_bytes(), size)) == expected


def test_outside_pgn_gives_each_result_tag(outside_data):
    text = (outside_data / "records" / "twelve-games.pgn").read_text("utf-8")
    scores = []
    for black, white in map(discs, parse_all(text)):
        black = 32 if black == white else 64 - white if black > white else black
        scores.append(f"{black}-{64 - black}")  # empty cells go to the winner
    assert len(scores) == 12
    assert scores == re.findall(r'\[Result "(.*)"\]', text)


@pytest.mark.sweep
def test_outside_tournament_gives_discs_and_passes(outside_data):
    text = (outside_data / "records" / "tournament.tsv").read_text("utf-8")
    rows = list(csv.DictReader(text.splitlines(), delimiter="\t"))
    assert len(rows) == 332
    for row, record, answer in zip(rows, parse_all(text), answers(text), strict=True):
        board = answer.rpartition("\n")[0]
        assert f"{board.count('B')}-{board.count('W')}" == row["discs"]
        assert sum(turn.after_pass for turn in othello.play(record).turns) == int(row["passes"])


def test_a_bad_game_is_an_ordinary_value_until_it_is_played():
    good, bad = othello.parse_all("f5d6c3\nf5a1")
    assert not hasattr(bad, "moves")
    assert bad == bad and bad != good and good != bad and len({good, bad, bad}) == 2
    with pytest.raises(ValueError, match="a1 flips nothing"):
        othello.play(bad)


def test_a_huge_cell_is_refused_for_its_size_and_costs_no_other_game():
    table = f"note,moves\nfirst,f5d6c3\n{'x' * 140_000},f5d6c5\nlast,d3c3c4"
    games = othello.parse_all(table)
    assert [len(game.moves) for game in games[::2]] == [3, 3]
    with pytest.raises(ValueError, match="line 3: a cell has over 131,072 characters"):
        othello.play(games[1])
