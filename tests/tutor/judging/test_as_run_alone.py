"""What the judge shows is what the program does when run alone."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib.run.programs.opened import with_local_files
from gridlib.run.programs.program import Program
from gridlib.tutor.judging.judge import FILE_WARNING
from tests.tutor.judging.test_programs import RIGHT, needs_cpp, needs_java

NAMES = st.sampled_from(["input.txt", "terrain.txt", "layout.in", "output.txt", "debug", "판.dat"])
ACTIONS = [
    "print('saved as {0}')",
    "name = '{0}'; print(name, len(name))",
    "print(os.path.exists('{0}'))",
    "with open('{0}', 'w') as f: f.write('mine')\nprint(open('{0}').read())",
    "with open('{0}', mode='a') as f: f.write('more')\nprint(Path('{0}').read_text())",
    "Path('{0}').write_text('path'); print(load('{0}'))",
    "os.makedirs('d', exist_ok=True); Path('d/{0}').write_text('deep'); print(load('d/{0}'))",
    "Path('{0}').write_text(''); os.remove('{0}'); print(load('{0}'))",
    "print(sys.stdin.readline(), load('{0}'))",
]
PRELUDE = """\
import os, sys
from pathlib import Path
def load(name):
    try:
        return open(name).read()
    except FileNotFoundError as error:
        return error
"""


@pytest.mark.slow
@settings(max_examples=20, deadline=None)
@given(steps=st.lists(st.builds(str.format, st.sampled_from(ACTIONS), NAMES), min_size=3))
def test_a_program_prints_what_it_does_alone(tmp_path_factory, steps):
    home, scratch = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("scratch")
    (home / "a.py").write_text(PRELUDE + "\n".join(steps), "utf-8")
    program = Program.load(home / "a.py", scratch)
    program.build()
    command = [sys.executable, "-X", "utf8", "a.py"]
    alone = subprocess.run(command, cwd=home, input=b"1\n2\n", capture_output=True, check=True)
    assert program.run("1\n2\n", 10).stdout == alone.stdout


@pytest.mark.parametrize(
    ("source", "is_input"),
    [
        ('freopen("F", "r", stdin);', True),
        ('freopen("F", "w", stdout);', False),
        ('#define IN "F"\nFILE *f = fopen(IN, "rt");', True),
        ('void use(const char *p) { freopen(p, "r", stdin); } int main() { use("F"); }', True),
        ('std::ifstream fin("F");', True),
        ('string s = "F"; ifstream a, b; b.open(s.c_str());', True),
        ('ofstream o{"F"}; ifstream i("F");', False),
        ('fstream f("F", ios::in | ios::app);', False),
        ('new Scanner(new File("F"));', True),
        ('File f = new File("F"); new PrintWriter(f); new Scanner(f);', False),
        ('Path p = Path.of("F"); Files.writeString(p, "a/b"); Files.readString(p);', False),
        ('// freopen("F", "r", stdin);', False),
        ('puts("saved as out/F"); puts("F");', False),
    ],
)
@settings(max_examples=6)
@given(name=NAMES)
def test_compiled_code_is_given_a_file_for_how_it_opens_it(source, is_input, name):
    source = source.replace('F"', f'{name}"')
    assert with_local_files(source) == (source, [name] if is_input else [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "opening",
    ["open('terrain.txt')", "open(f'layout{1}')", "pathlib.Path('data', 'answer.out').open()"],
)
def test_an_input_file_may_have_any_name(doubling, opening):
    verdict = doubling(f"import pathlib, sys\nsys.stdin = {opening}\n{RIGHT}")
    assert (verdict.status, verdict.warnings) == ("accepted", (FILE_WARNING,))


@pytest.mark.slow
def test_the_writers_own_files_are_neither_read_nor_replaced(doubling, saved):
    sample, answer = saved("5", "sample"), saved("kept", "terrain.log")
    verdict = doubling(
        f"n = int(open({str(sample)!r}).read())\n"
        "print('n is', n, file=open('notes', 'w'))\n"
        f"print(2 * n, file=open({str(answer)!r}, 'w'))"
    )
    assert verdict.passed and "its answer to terrain.log" in verdict.warnings[1]
    assert answer.read_text() == "kept"


@pytest.mark.slow
@needs_cpp
def test_cpp_reads_and_writes_files_of_any_name(doubling):
    verdict = doubling(
        r"""#include <fstream>
        int main() { int n; std::ifstream in("C:\\boj\\layout.txt"); in >> n;
        std::ofstream out; out.open("../input.txt"); out << 2 * n; }""",
        "a.cpp",
    )
    assert verdict.passed and len(verdict.warnings) == 2


@pytest.mark.slow
@needs_java
def test_java_reads_back_its_own_file(doubling):
    source = """import java.nio.file.*;
        public class Main { public static void main(String[] args) throws Exception {
            int n = new java.util.Scanner(new java.io.File("src/terrain.txt")).nextInt();
            Files.write(Paths.get("board.txt"), ("" + 2 * n).getBytes());
            System.out.println(Files.readAllLines(Paths.get("board.txt")).get(0));
        } }"""
    assert doubling(source, "Main.java").passed
