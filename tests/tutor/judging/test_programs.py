"""Real processes and compilers, on a problem with three inputs."""

import shutil
import tempfile

import pytest

from gridlib import judge
from gridlib.tutor.judging.judge import FILE_WARNING
from tests.tutor.judging.programs import OTHELLO_CPP, edited

RIGHT = "print(2 * int(input()))\n"
JAVA = """\
// 두 배: class Wrong { void main(
package boj.silver;
import java.util.*;
class 도우미 { static int twice(int n) { return 2 * n; } }
public class Boj1 {
    static class Inner {}
    public static void main(String[] args) throws Exception {
        System.setIn(new java.io.FileInputStream("res/입력.txt"));
        new Boj1();
        System.out.println(도우미.twice(new Scanner(System.in).nextInt()));
    }
}
"""
pytestmark = pytest.mark.slow
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="javac is not installed")


@pytest.mark.parametrize(
    "file",
    [
        (RIGHT, "상어 중학교 (1).PY"),
        (RIGHT, "random.py", "utf-8-sig"),
        (RIGHT.replace("\n", "\r\n"), "main.py", "utf-16"),
        ("# 두 배\n" + RIGHT, "main.py", "cp949"),
        ("# -*- coding: cp949 -*-\n값 = int(input())\nprint(2 * 값)", "main.py", "cp949"),
        ("print(2 * int(input()), end='  ')",),
        ("print(2 * int(open(0).read()), end=' \\r\\n\\n'); exit()",),
        ("import sys; print('debug' * 500_000, file=sys.stderr)\n" + RIGHT,),
        ("# sys.stdin = open('input.txt')\n" + RIGHT,),
        ("import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')\n" + RIGHT,),
        ("open('notes.txt', 'w').write('0')\n" + RIGHT,),
    ],
)
def test_a_right_program_is_accepted_as_it_is_kept(doubling, file):
    verdict = doubling(*file)
    assert (verdict.status, verdict.warnings) == ("accepted", ())


@pytest.mark.parametrize(
    "path",
    [
        '"input.txt"',
        "'../data/21609.in', 'r'",
        r'r"C:\풀이\sample input.txt"',
        "os.path.dirname(__file__) + '/input.txt'",
    ],
)
def test_an_input_file_left_in_is_run_with_a_warning(doubling, path):
    verdict = doubling(f"import os, sys\nsys.stdin = open({path})\n{RIGHT}")
    assert (verdict.status, verdict.warnings) == ("accepted", (FILE_WARNING,))


def test_a_wrong_answer_is_shrunk(doubling):
    assert repr(doubling("n = int(input())\nprint(2 * n if n < 7 else n)")) == (
        "Wrong answer: main.py failed test 3 of 3.\n\n"
        "Smallest failing input:\n7\n\nExpected output:\n14\n\nYour output:\n7"
    )


def test_a_crash_shows_the_writers_own_file_and_line(doubling):
    verdict = doubling("n = int(input())\nprint([0, 2, 4][n])", "내 풀이.py")
    assert (verdict.status, verdict.counterexample) == ("runtime error", "3\n")
    assert 'File "내 풀이.py", line 2' in verdict.detail and "IndexError" in verdict.detail


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        ("print(", "compile error", 'File "main.py", line 1'),
        ("input()\nraise NotImplementedError('yours')", "not started", "Not started: main.py"),
        ("", "wrong answer", "Your output:\n(nothing)"),
        (RIGHT + "exit(3)", "runtime error", "exit status 3"),
        ("while True: print(1234567890)", "wrong answer", "output limit"),
        ("print(2 * int(input('n? ')))", "wrong answer", "a prompt or a debugging print"),
        ("print('\\x1b[2J')", "wrong answer", "Your output:\n?[2J"),
    ],
)
def test_verdicts(doubling, source, status, words):
    verdict = doubling(source)
    assert (verdict.status, verdict.passed) == (status, False)
    assert words in repr(verdict)


def test_an_endless_loop_is_shrunk(doubling):
    verdict = doubling("n = int(input())\nwhile n > 3: pass\nprint(2 * n)", seconds=0.4)
    assert (verdict.status, verdict.counterexample) == ("time limit", "4\n")


def test_nothing_is_written_beside_the_program_or_left_behind(doubling, tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    monkeypatch.chdir(tmp_path)
    assert doubling("open('mark', 'x')\n" + RIGHT).passed
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["main.py", "temp"]


@pytest.mark.parametrize(("name", "tool"), [("a.cpp", r"g\+\+"), ("a.java", "javac")])
def test_a_missing_compiler_is_named(doubling, monkeypatch, tmp_path, name, tool):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match=f"needs {tool}"):
        doubling("", name)


def test_another_kind_of_file_is_refused(doubling):
    with pytest.raises(ValueError, match=r"must end in \.py, \.c, \.cpp or \.java"):
        doubling("{}", "main.ipynb")


@needs_cpp
def test_cpp(doubling):
    source = """#include <cstdio>
        int n;  // 두 배
        int main() { freopen("in.txt", "r", stdin); scanf("%d", &n); printf("%d", 2 * n); }"""
    verdict = doubling(source, "두 배.cpp", "cp949")
    assert (verdict.status, verdict.warnings) == ("accepted", (FILE_WARNING,))
    assert doubling("int main() { __builtin_trap(); }", "a.cc").status == "runtime error"
    verdict = doubling("\nint main() { oops }", "a.cc")
    assert (verdict.status, "a.cc:2:" in verdict.detail) == ("compile error", True)


@needs_cpp
@pytest.mark.sweep
def test_a_mistake_is_named_in_cpp_too(saved):
    source = edited(OTHELLO_CPP, "while (--k) a[r + k * dr][c + k * dc]", "a[r + dr][c + dc]")
    assert "Only one disc" in judge("othello", saved(source, "a.cpp")).mistake


@needs_java
def test_java(doubling):
    verdict = doubling(JAVA, "풀이 1.java", "cp949")
    assert verdict.status == "accepted"
    for words, warning in zip(["package", "Boj1", "from a file"], verdict.warnings, strict=True):
        assert words in warning
    verdict = doubling("\npublic class Main { oops }", "Other.java", "utf-8-sig")
    assert (verdict.status, "Other.java:2:" in verdict.detail) == ("compile error", True)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("from gridlib import shark\n" + RIGHT, "imports gridlib, which no real judge has"),
        ("import gridlib.shark.rules\n" + RIGHT, "imports gridlib, which no real judge has"),
        ("print(shark.play([[1]]).score)", "call it without `shark.` in front"),
        ("print(othello.flips)", "call it without `othello.` in front"),
        ("2 * int(input())", "prints nothing"),
        ("print([2 * int(input())])", "printed as lists"),
    ],
)
def test_a_slip_in_moving_from_a_notebook_to_a_file_is_named(doubling, source, said):
    verdict = doubling(source)
    assert not verdict.passed and said in verdict.mistake
    assert "gridlib.py" not in repr(verdict)


@pytest.mark.parametrize(
    ("source", "said"),
    [("print(len(grid))", "The file runs alone"), ("int(input().split())", "each word in turn")],
)
def test_a_usual_exception_is_explained_but_is_no_named_mistake(doubling, source, said):
    verdict = doubling(source)
    assert verdict.mistake is None and said in repr(verdict)
