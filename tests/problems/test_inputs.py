"""Our inputs obey the limits, and one that does not is refused with its line and its cause."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib.formats.lines import Line
from gridlib.shrinking.shrink import shrink
from gridlib.tutor.problem import find_problem
from tests.problems.running import NAMES, small_inputs

every_problem = pytest.mark.parametrize("name", NAMES)
CLEAR = "/0 0 0 0 0 0"
PURIFIER = "/-1 0 0 0 0 0"
FISH = "/5 1 6 1 7 1 8 1/9 1 10 1 11 1 12 1/13 1 14 1 15 1 16 1"

RUIN = "/1 2 3 4 5/1 3 4 5 6/4 5 6 2 3/5 6 2 3 4/1 2 3 4 5"
BARREN = "/1 2 3 4 5/6 7 1 2 3/4 5 6 7 1/2 3 4 5 6/7 1 2 3 4"
SPARES = "/7 7 7 7 7 7 7 7 7 7"
FLOOR = "/0 0 0/0 0 2/0 0 0"
MAZE = "/0 9 0 0" * 4


@every_problem
@settings(max_examples=20)
@given(rng=st.randoms(use_true_random=False))
def test_any_choices_make_a_valid_input(name, rng):
    assert find_problem(name).read(find_problem(name).make(rng))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",  # relics takes longer than the rest together, since to read an input is to play it
    [pytest.param(name, marks=pytest.mark.sweep if name == "relics" else ()) for name in NAMES],
)
@settings(max_examples=5)
@given(start=st.integers(0, 50), path=st.lists(st.integers(0, 40), min_size=1, max_size=4))
def test_shrunk_inputs_are_valid(name, start, path):
    problem = find_problem(name)
    text = problem.inputs[start]
    for choice in path:
        smaller = list(islice(problem.smaller_than(text), choice + 1))
        assert all(map(problem.read, smaller))
        text = smaller[-1] if smaller else text


@every_problem
def test_a_file_saved_on_windows_reads_the_same(name):
    text = small_inputs(name)[-1]
    saved = "\ufeff" + text.replace("\n", " \r\n").replace(" ", "\t") + "\r\n"
    assert find_problem(name).read(saved) == find_problem(name).read(text)


@pytest.mark.slow
@every_problem
@settings(max_examples=25)
@given(data=st.data())
def test_a_damaged_input_is_read_or_refused_by_line(name, data):
    text = small_inputs(name)[5]
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.sampled_from([0, 1, 5, 500]))
    damaged = text[:start] + data.draw(st.text("-0129x ,\n", max_size=3)) + text[end:]
    try:
        find_problem(name).read(damaged)
    except ValueError as error:
        assert str(error).startswith("line ")


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        ("robot", "51 3", "line 1: N is 51, but it must be from 3 to 50"),
        ("robot", "3", "line 1: it should hold N M, but it has 1 value"),
        ("robot", "3,3", "line 1: .* put spaces between"),
        ("robot", "3 3", "line 1: the input ends here, but a line with r c d should follow"),
        ("robot", "3 3/1 1 0/1 1 1", "line 3: the input ends here, but row 2 of 3 should"),
        ("robot", "3 3/1 1 0/1 1 1//1 0", "line 5: row 2 of 3 has 2 numbers, but it should have 3"),
        ("robot", "3 3/1 1 0/1 1 1/1 2 1", "line 4: number 2 is 2, but it must be 0 or 1"),
        ("robot", "3 3/1 1 0/1 1 1/1 0 0/1 1 1", "line 4: the border must be all wall"),
        ("robot", "3 3/1 1 0/1 1 1/1 1 1/1 1 1", "line 4: the robot's cell"),
        ("robot", "3 3/1 1 0/1 1 1/1 0 1/1 1 1/1", "line 6: the input should have ended"),
        ("snake", "2/1/1 1", "line 3: no apple can be on"),
        ("snake", "2/2/1 2/1 2", "line 4: .* has an apple already"),
        ("snake", "2/1/3 1", "line 3: row is 3, but it must be 1 or 2"),
        ("snake", "2/0/1/1 R", "line 4: letter is 'R', but it must be L or D"),
        ("snake", "2/0/2/3 L/3 D", "line 5: each X must be larger"),
        ("dice", "1 2 1 0 1", "line 1: the die is off the map"),
        ("dice", "1 2 0 1 1/0 5/1", "line 2: the die's cell"),
        ("dice", "1 1 0 0 2/0/1", "line 3: the line of commands has 1 number"),
        ("dust", "6 6 1" + CLEAR * 6, "line 7: the room has no purifier"),
        ("dust", "6 6 1" + CLEAR + PURIFIER * 2 + CLEAR * 3, "line 3: .* two rows above"),
        ("dust", "6 6 1" + CLEAR * 2 + PURIFIER + CLEAR * 3, "line 4: .* a second -1"),
        ("dust", "7 6 1" + CLEAR * 2 + (PURIFIER + CLEAR) * 2 + CLEAR, "line 6: .* one above"),
        ("dust", "6 6 1" + CLEAR * 2 + "/0 -1 0 0 0 0" * 2 + CLEAR * 2, "line 4: .* leftmost"),
        ("fireballs", "4 17 1", "line 1: M is 17, but the board has only 16 cells"),
        ("fireballs", "4 2 1/1 1 1 1 0/1 1 2 2 0", "line 3: .* has a fireball already"),
        ("rings", "3 4 1", "line 1: the smaller of N and M must be even"),
        ("rings", "2 2 1/1 0", "line 2: number 2 is 0, but it must be from 1 to 100,000,000"),
        ("tomatoes", "2 2/-1 -1/-1 -1", "line 3: the box must hold at least one tomato"),
        ("walls", "1 2/0 0", "line 2: a row has no spaces"),
        ("walls", "1 2/0x", "line 2: character 2 is 'x', but it must be 0 or 1"),
        ("walls", "2 1/1/0", "line 2: the top left"),
        ("walls", "2 1/0/1", "line 3: the bottom right"),
        ("babyshark", "2/0 0/0 0", "line 3: the board has no shark"),
        ("babyshark", "2/9 9/0 0", "line 2: there must be only one shark"),
        ("lab", "3 3/2 0 0/0 0 0/0 0 0", "line 4: the board needs 2 to 10 viruses"),
        ("lab", "3 3/2 2 0/0 1 1/1 1 1", "line 4: the board needs at least 3 empty"),
        ("tiles", "1/3", "line 2: number 1 is 3, but it must be 0, 2, 4,"),
        ("tiles", "1/0", "line 2: the board must hold at least one tile"),
        ("teenshark", "1 1 2 1 3 1 5 1" + FISH, "line 2: fish 5 appears twice"),
        ("teenshark", "1 9 2 1 3 1 4 1" + FISH, "line 1: a direction is 9"),
        ("relics", "1 10" + RUIN.replace("/4 5 6", "/4 4 4") + SPARES, "line 3: number 3 is in a"),
        ("relics", "1 10" + BARREN + SPARES, "line 2: the first turn must find a relic"),
        ("relics", "1 10" + RUIN + SPARES, "line 7: the 10 spares run out"),
        ("relics", "1 11" + RUIN + SPARES, "line 7: the line of spares has 10 numbers"),
        ("knights", "3 1 1" + FLOOR + "/3 1 2 1 5", "line 5: knight 1 reaches off the board"),
        ("knights", "3 1 1" + FLOOR + "/1 3 1 2 5", "line 5: knight 1 reaches off the board"),
        ("knights", "3 1 1" + FLOOR + "/1 2 2 2 5", "line 5: knight 1 covers a wall"),
        ("knights", "3 2 1" + FLOOR + "/1 1 2 2 5/2 2 1 1 5", "line 6: knight 2 overlaps knight 1"),
        ("knights", "3 1 1" + FLOOR + "/1 1 1 1 5/2 0", "line 6: i is 2, but it must be 1"),
        ("forest", "5 6 1/6 0", "line 2: c is 6, but it must be from 2 to 5"),
        ("forest", "5 6 2/2 0", "line 2: the input ends here"),
        ("runners", "4 1 1" + MAZE + "/1 2/1 1", "line 6: a runner is on a wall"),
        ("runners", "4 1 1" + MAZE + "/1 1/1 2", "line 7: the exit is on a wall"),
        ("runners", "4 1 1" + MAZE + "/1 1/1 1", "line 7: a runner starts on the exit"),
    ],
)
def test_a_bad_input_names_its_line_and_cause(name, lines, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        find_problem(name).answer(lines.replace("/", "\n"))


@settings(max_examples=20)
@given(rng=st.randoms(use_true_random=False))
def test_no_two_runners_start_on_one_cell_since_the_rules_leave_that_open(rng):
    problem = find_problem("runners")
    for text in [problem.make(rng), rng.choice(problem.inputs)]:
        _, runners, _, _ = problem.read(text)
        assert len(set(runners)) == len(runners)


@pytest.mark.parametrize("text", ["1-2", "1_0", "1 2x", "--1", "1" * 19])
def test_the_quick_way_to_read_a_line_lets_nothing_through(text):
    with pytest.raises(ValueError, match="line 1"):
        Line(1, text).integers()


def test_rings_rejects_single_steps_only_if_whole_laps_are_kept():
    """Python makes about ten million moves a second. Neither way may come close to the limit."""
    every_step, without_laps = [], []
    for text in find_problem("rings").built():
        height, width, rotations = map(int, text.split(maxsplit=3)[:3])
        rings = [2 * (height + width) - 4 - 8 * depth for depth in range(min(height, width) // 2)]
        every_step.append(sum(rings) * rotations)
        without_laps.append(sum(ring * (rotations % ring) for ring in rings))
    allowed = find_problem("rings").seconds * 10**7
    assert max(without_laps) < allowed / 2 and max(every_step) > allowed * 2


def test_a_late_order_of_knights_is_left_with_few_before_it():
    def hurts(text):
        return find_problem("knights").answer(text) != "0"

    first = max(filter(hurts, find_problem("knights").inputs[:80]), key=len)
    small, _ = shrink(first, find_problem("knights").smaller_than, hurts)
    assert int(first.split()[2]) > 30 and int(small.split()[2]) <= 3
