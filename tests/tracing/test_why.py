"""What a trace answers to "why?" is what the program did."""

import ast
import itertools
import linecache
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.tracing import film, why
from gridlib.tracing.running import record_function
from gridlib.tracing.why import UNKNOWN, item_at

FILE = "<asked>"


def recorded(source, *arguments, **limits):
    """A run of the source's main."""
    linecache.cache[FILE] = len(source), None, source.splitlines(True), FILE
    names = {"__name__": "asked"}
    exec(compile(source, FILE, "exec"), names)
    return record_function(names["main"], arguments, **limits)


def at_end(source):
    recording = recorded(source)
    assert not recording.error
    explainer = why.Explainer(recording)
    explainer.advance(len(recording.places) - 1)
    return explainer


def ask(explainer, text):
    node = ast.parse(text, mode="eval").body
    return item_at(node, lambda name: explainer.binding(name, 1)).origin


def line_of(explainer, event):
    return None if event == UNKNOWN else explainer.recording.places[event]


def guards(explainer, event):
    execution = explainer.executions[event]
    return [(line_of(explainer, guard), verdict) for guard, verdict in execution.guards]


HEAD = """\
def put(cells, r, c, value):
    if r == c:
        return
    cells[r][c] = value
def dive(cells, k):
    x = k
    if k:
        dive(cells, k - 1)
    cells[k][k] = x
def fresh(x):
    new = [[0, 0], [0, 0]]
    new[x][0] = 0
    return new
def main():
    a = [[0, 0], [0, 0]]
    b = [[0, 1], [1, 0]]
    row = [0, 0]
    x = 0
    y = 1
    for turn in range(2):
"""
SIMPLE = st.sampled_from(
    [
        *("x = 0", "x = 1 - x", "y = x", "x, y = y, x", "y *= 1", "a[x][y] = 0", "a[y][x] = turn"),
        *("b[x - 1][-1] = y", "a[x][y], b[y][x] = b[y][x], a[x][y]", "a[x][0] += 0", "b = a"),
        *("row = a[x]", "row[y] = 0", "row[x] = 1", "a[x] = [0, 0]", "a[y] = row", "a[0] = a[1]"),
        *("a = [[0, 0], [0, 0]]", "a, b = b, a", "a = fresh(x)", "put(a, x, y, 0)", "dive(b, y)"),
    ]
).map(lambda statement: [statement])
TESTS = st.sampled_from(["x", "not y", "turn", "a[x][y] == 0"])
JUMPS = st.sampled_from(["continue", "break", "return"])


def indented(statements):
    return [f"    {line}" for statement in statements for line in statement]


def branches(inner):
    block = st.lists(inner, min_size=1, max_size=2).map(indented)
    return st.one_of(
        st.builds(lambda test, yes, no: [f"if {test}:", *yes, "else:", *no], TESTS, block, block),
        st.builds(
            lambda test, yes, jump: [f"if {test}:", *yes, f"    {jump}"], TESTS, block, JUMPS
        ),
        st.builds(lambda test, jump: [f"if {test}: {jump}"], TESTS, JUMPS),
    )


class Witness(ast.NodeTransformer):
    """Rewrites a program to give its own account, which owes nothing to the recorder."""

    def __init__(self):
        self.clock, self.tests, self.names = itertools.count(), {}, {}

    def stamp(self):
        """The time, the line, and how each if last went."""
        return next(self.clock), sys._getframe(2).f_lineno, dict(self.tests)

    def run(self, source):
        witness = self

        class Stamped(list):
            def __init__(self, items):
                super().__init__(items)
                self.stamps = [witness.stamp()] * len(items)

            def __setitem__(self, index, value):
                super().__setitem__(index, value)
                self.stamps[index] = witness.stamp()

        def tested(line, value):
            self.tests[line] = "true" if value else "false"
            return value

        def named(names, value):
            if sys._getframe(1).f_code.co_name == "main":
                self.main = sys._getframe(1)
                self.names |= dict.fromkeys(names.split(), self.stamp())
            return value

        names = {"Stamped": Stamped, "tested": tested, "named": named}
        exec(compile(ast.fix_missing_locations(self.visit(ast.parse(source))), "", "exec"), names)
        names["main"]()
        return self.main.f_locals

    def wrap(self, name, node, *first):
        call = ast.Call(ast.Name(name, ast.Load()), [*map(ast.Constant, first), node], [])
        return ast.copy_location(call, node)

    def visit_List(self, node):
        return self.wrap("Stamped", self.generic_visit(node))

    def visit_If(self, node):
        self.generic_visit(node)
        node.test = self.wrap("tested", node.test, node.lineno)
        return node

    def visit_Assign(self, node):
        stored = [n.id for n in ast.walk(node) if type(n) is ast.Name and type(n.ctx) is ast.Store]
        self.generic_visit(node)
        node.value = self.wrap("named", node.value, " ".join(stored))
        return node

    visit_AugAssign = visit_Assign


@pytest.mark.slow
@given(st.lists(SIMPLE | st.recursive(SIMPLE, branches, max_leaves=4), min_size=3, max_size=9))
def test_the_line_and_its_conditions_are_those_that_the_program_reports(statements):
    source = HEAD + "\n".join(indented([indented(statements)])) + "\n"
    witness, explainer = Witness(), at_end(source)
    variables = witness.run(source)
    expected = {name: witness.names[name] for name in "xy"}
    for name, r, c in itertools.product("ab", range(2), range(2)):
        board = variables[name]
        expected[f"{name}[{r}][{c}]"] = max(board.stamps[r], board[r].stamps[c])
    for text, (_, line, tests) in expected.items():
        event = ask(explainer, text)
        assert (text, line_of(explainer, event)) == (text, line)
        if line > HEAD.count("\n") and isinstance(explainer.executions[event], why.Execution):
            for place, verdict in guards(explainer, event):
                assert verdict == tests.get(place, "looping")


@pytest.mark.parametrize(
    ("body", "question", "line"),
    [
        ("a = [[0] * 2] * 2|a[0][1] = 0", "a[1][1]", 3),
        ("a = [[0, 0]]|a[0][len(a)] = 0", "a[0][1]", 2),
        ("a = [[0, 0]]|a[0][:] = [0, 1]", "a[0][0]", 2),
        ("a = [[0, 0]]|a[0][:] = [0, 1]", "a[0][1]", 3),
        ("a = [[0, 0]]|a[0].reverse()", "a[0][0]", 2),
        ("a, c = [[0, 0]], 0|a[0][c], c = 0, 1", "a[0][1]", 2),
        ("a = [[0, 0]]|try:|    a[0][0] = 1 // 0|except Exception:|    pass", "a[0][0]", 2),
        ("x = 0|if x: x = 0", "x", 2),
        ("x = 0|match x:|    case 1: x = 5", "x", 2),
        ("x = 0|try: 1 // x|except KeyError: x = 5|except Exception: pass", "x", 2),
        ("x = 0|[x for x in range(3)]", "x", 2),
        ("x = 0|for x in []:|    pass", "x", 2),
        ("x = 0|def f():|    nonlocal x|    x = 0|f()", "x", 5),
        ("x = 0|def f(n):|    nonlocal x|    if n: f(n - 1)|    else: x = 7|f(2)", "x", 6),
        ("x = 0|def f(x):|    x = 1|f(x)", "x", 2),
        ("a = {(0, 1): 2}|a[0, 1] = 2|a[1, 1] = 3", "a[0, 1]", 3),
        ("import numpy|a = numpy.zeros((2, 2))|a[1, 0] = 0|a[0, 0] = 1", "a[1][0]", 4),
        ("a = [0] * 500|a[0] = 1", "a", None),
    ],
)
def test_an_equal_value_counts_only_where_it_was_surely_written(body, question, line):
    explainer = at_end("\n    ".join(["def main():", *body.split("|")]))
    assert line_of(explainer, ask(explainer, question)) == line


PLAYERS = """\
class Player:
    def __init__(self, row, bag):
        self.row, self.bag = row, bag
def main():
    players = [Player(0, None), Player(1, None), Player(2, [])]
    p = players[0]
    p.row = 1
    p = players[1]
"""


@pytest.mark.parametrize(
    ("question", "line"), [("p.row", 8), ("players[0]", 7), ("players[1]", 5), ("players[2]", None)]
)
def test_a_field_is_not_put_down_to_a_write_to_another_object(question, line):
    explainer = at_end(PLAYERS)
    assert line_of(explainer, ask(explainer, question)) == line


GUARDED = """\
def main():
    total = 0
    for n in range(4):
        if n == 9:
            return
        if n > 5:
            total = -1
        if n % 2: continue
        if n < 2:
            pass
        else:
            total += n
"""


def test_earlier_jumps_and_an_else_are_conditions_and_an_if_beside_them_is_not():
    explainer = at_end(GUARDED)
    event = ask(explainer, "total")
    assert guards(explainer, event) == [(9, "false"), (8, "false"), (4, "false"), (3, "looping")]
    values = explainer.executions[event].values
    assert [(words, line_of(explainer, origin)) for words, origin in values] == [
        ("total = 0", 2),
        ("n = 2", 3),
    ]


def test_a_branch_on_its_headings_line_gets_no_verdict():
    explainer = at_end("def main():\n    if main: x = 1\n    else: return\n    y = 1")
    assert guards(explainer, ask(explainer, "y")) == [(2, "ran")]


def test_a_jump_is_no_condition_of_a_finally_block():
    body = "def main():|try:|    if main: return|    x = 1|finally:|    y = 1"
    explainer = at_end(body.replace("|", "\n    "))
    assert guards(explainer, ask(explainer, "y")) == []


def test_lines_that_never_ran_are_marked_and_a_cut_recording_claims_less():
    whole, cut = (film.film_of_run(recorded(GUARDED, max_lines=n), "").why for n in (99, 9))
    assert ([index + 1 for index in whole["unrun"]], whole["isCut"]) == ([5, 7], False)
    assert 11 in cut["unrun"] and cut["isCut"]


def test_steps_past_the_limit_have_no_answers(monkeypatch):
    monkeypatch.setattr(why, "MAX_EXPLAINED", 5)
    steps = film.film_of_run(recorded(GUARDED), "").why["steps"]
    assert {(step["event"] < 5, "variables" in step) for step in steps} == {(1, 1), (0, 0)}


def test_answers_stop_when_too_many_values_have_been_read(monkeypatch):
    monkeypatch.setattr(why, "MAX_VALUES", 6)
    explainer = at_end("def main():\n    a = b = 0\n" + "    a = a + b\n" * 9)
    assert sum(len(execution.values) for execution in explainer.executions) == 6


@pytest.mark.slow
def test_one_can_ask_why_as_far_in_as_the_slider_reaches_for_a_crash():
    source = "def main():\n    for i in range(45_000):\n        x = i\n    y = x - i\n    1 / y\n"
    shown = film.film_of_run(recorded(source), "")
    step, lines = shown.why["steps"][shown.start], shown.frames()[shown.start].panels[-1].lines
    assert shown.why["executions"][step["variables"][lines.index("y = 0")]].place == 4


def test_what_has_changed_is_among_the_variables():
    source = "def main():\n    a, b, c = [[0, 0]], [[1, 1]], [[2, 2]]\n    r = 0\n    _n = 0\n"
    source += "    a[r][r] = b[r][r] = 5\n    c[r][r] = 6\n    _n += 1\n    return"
    frames = list(film.film_of_run(recorded(source), "", boards=["a"]).frames())
    listed = [frame.panels[-1] for frame in frames[-4:-1]]
    changed = [text.lines[index] for text in listed for index in text.flagged]
    assert changed == ["b = [[5, 1]]", "c = [[6, 2]]", "_n = 1"]


def test_a_long_variable_is_shown_from_the_item_that_has_changed():
    source = "def main():\n    men = {n: [n, 0, 100] for n in range(30)}\n    men[27][2] -= 1\n"
    *_, last = film.film_of_run(recorded(source), "").frames()
    [line] = last.panels[-1].lines
    assert line.startswith("men = {…, 18: [18, 0, 100], 19: ") and "27: [27, 0, 99]" in line
    assert last.caption.startswith("Line 3: men[27] becomes [27, 0, 99].")


def test_a_function_that_sets_a_global_gets_a_step_for_it():
    source = "r = 0\ndef main():\n    global r\n    r = r + 1\n    c = r + 1\n    return\n"
    captions = [frame.caption for frame in film.film_of_run(recorded(source), "").frames()]
    assert captions[1:] == ["Line 4: r becomes 1.", "It ends."]


def test_rows_that_only_change_their_type_change_no_cell():
    source = "def main():\n    b = [[1] * 3] * 3\n    b = list(zip(*b))\n"
    *_, last = film.film_of_run(recorded(source), "").frames()
    assert last.caption.startswith("Line 3: b gets new rows, with the same values.")


@pytest.mark.parametrize(("count", "title"), [(12, "(12)"), (40, "(30 of 40)")])
def test_older_variables_come_after_the_newest_ten(count, title):
    source = "def main():\n" + "".join(f"    v{n:02} = {n}\n" for n in range(count))
    shown = film.film_of_run(recorded(source), "")
    variables = shown.frames()[-1].panels[-1]
    numbers = [*range(count - 10, count), *range(max(0, count - 30), count - 10)]
    assert variables.lines == [f"v{n:02} = {n}" for n in numbers]
    assert variables.title == f"Variables {title}"
    assert shown.why["steps"][-1]["variables"] == [n + 1 for n in numbers]


def test_an_endless_loop_opens_where_it_starts_to_repeat():
    source = "def main():\n    n = 0\n    for _ in range(5):\n        n += 1\n"
    source += "    while True:\n        n += 1\n"
    shown = film.film_of_run(recorded(source, max_lines=300, seconds=0.6), "")
    opening = shown.frames()[shown.start]
    assert "again and again" in opening.caption and "n = 5" in opening.panels[1].lines


def test_a_variable_that_the_line_reads_is_listed_however_old():
    source = (
        "def main():\n    ans = 0\n    a, b, c, d, e, f, g, h, i, j = range(10)\n    return ans\n"
    )
    *_, last = film.film_of_run(recorded(source), "").frames()
    assert "ans = 0" in last.panels[-1].lines


def test_nothing_is_said_of_an_item_of_a_list_that_was_too_long_to_copy():
    explainer = at_end("def main():\n    hp, i = [7] * 1005, 2\n    return hp[i]\n")
    assert [words for words, _ in explainer.executions[-1].values] == ["i = 2"]


@pytest.mark.parametrize(("field", "line"), [("self.scores", 8), ("self.turn", 9)])
def test_in_a_method_a_field_leads_to_the_line_that_set_it(field, line):
    explainer = at_end("""class Game:
    def __init__(self):
        self.scores, self.turn = [0, 0], 0
    def show(self):
        return self.scores, self.turn
def main():
    game, other = Game(), Game()
    game.scores[1] += 5
    game.turn = 3
    other.turn = 3
    game.show()
""")
    [shown] = [one for one in explainer.executions if getattr(one, "place", 0) == 5]
    origins = {words.partition(" ")[0]: origin for words, origin in shown.values}
    assert line_of(explainer, origins[field]) == line


def test_a_long_run_leaves_out_inner_steps_to_reach_its_crash(monkeypatch):
    monkeypatch.setattr(film, "MAX_STEPS", 40)
    shown = film.film_of_run(
        recorded("""def main():
    turns = work = 0
    for _ in range(4):
        turns += 1
        for _ in range(50):
            work += 1
    return 1 // 0
"""),
        "",
    )
    captions = [frame.caption for frame in shown.frames()]
    assert "ZeroDivisionError" in captions[shown.start] and len(captions) <= 40
    assert "(50 steps left out.) Line 4: turns becomes 3." in captions
    assert captions[-9:-1] == [f"Line 6: work becomes {n}." for n in range(193, 201)]
