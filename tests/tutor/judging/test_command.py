"""The judge as people call it: the command, and judge() in a notebook."""

import signal
import subprocess
import sys
import time

import pytest
from IPython.utils.capture import capture_output

from gridlib import judge
from gridlib.cli import main
from gridlib.registry import PROBLEMS
from gridlib.tutor.problem import find_problem
from tests.run.programs.test_process import ended


@pytest.mark.slow
def test_a_right_program_gets_status_0_and_saves_nothing(saved, tmp_path, capsys):
    program = saved(find_problem("othello").program())
    assert main(["judge", "othello", str(program), "--save", str(tmp_path / "in.txt")]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Accepted: main.py passed all") and err == ""
    assert not (tmp_path / "in.txt").exists()


@pytest.mark.slow
def test_save_never_overwrites(saved, tmp_path, capsys):
    command = ["judge", "shark", str(saved("print(7)")), "--save", str(tmp_path / "in.txt")]
    assert main(command) == main(command) == 1
    failing = (tmp_path / "in.txt").read_text("utf-8")
    assert f"input:\n{failing}" in capsys.readouterr().out
    assert not (tmp_path / "in-2.txt").exists()
    saved("my notes", "in.txt")
    assert main(command) == 1
    assert (tmp_path / "in.txt").read_text("utf-8") == "my notes"
    assert (tmp_path / "in-2.txt").read_text("utf-8") == failing
    assert "in-2.txt" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["nowhere.py"], "cannot read nowhere.py"), (["a.py", "--save", "no/in"], "cannot save")],
)
def test_bad_usage_gets_status_2(capsys, arguments, words):
    assert main(["judge", "shark", *arguments]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_judge_leaves_no_process_and_no_folder(saved, tmp_path, monkeypatch, name):
    temp = tmp_path / "temp"
    temp.mkdir()
    monkeypatch.setenv("TMPDIR", str(temp))
    source = f"import os, time\nos.chdir({str(tmp_path)!r})\nos.mkdir(str(os.getpid()))\n"
    source += "time.sleep(600)"
    # A shell starts its background jobs, perhaps these tests, with Ctrl-C switched off.
    start = "import signal as s; s.signal(s.SIGINT, s.default_int_handler); import gridlib.__main__"
    code = f"{start} as m; raise SystemExit(m.main())"
    command = [sys.executable, "-c", code, "judge", "shark", saved(source)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not list(tmp_path.glob("[0-9]*")):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == (-9 if name == "SIGKILL" else 130)
    assert all(ended(int(path.name)) for path in tmp_path.glob("[0-9]*"))
    for _ in range(600):
        if not any(temp.iterdir()):
            break
        time.sleep(0.05)
    assert list(temp.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", list(PROBLEMS))
def test_the_model_program_stands_alone(name, saved):
    problem = find_problem(name, full_rules=True)
    cases = problem.inputs
    for case in cases[0], cases[len(cases) // 2]:
        command = [sys.executable, "-I", "-S", saved(problem.program())]
        done = subprocess.run(command, input=case, capture_output=True, text=True)
        assert done.stdout.split() == problem.answer(case).split()


def displayed(verdict):
    with capture_output() as captured:
        verdict._ipython_display_()
    return [output.data for output in captured.outputs]


def test_an_untouched_stub_is_not_started(saved, capsys, monkeypatch, shell):
    monkeypatch.delattr("gridlib.tutor.trial.shrink")
    verdict = judge("shark", saved("raise NotImplementedError"))
    assert capsys.readouterr() == ("", "")
    [output] = displayed(verdict)
    assert output["text/plain"].startswith("Not started: main.py")


@pytest.mark.slow
def test_a_failure_shows_a_replay_and_repeats(saved, shell):
    program = saved("print('<script>'); 1 / 0")
    first, second = judge("othello", program), judge("othello", program)
    assert first == second
    verdict, both_runs = displayed(first)
    assert "<script>" in verdict["text/plain"] and "<script>" not in verdict["text/html"]
    assert "<script>" not in both_runs["text/html"] and "<img" in both_runs["text/html"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("Sharks", "a.py"), 'did you mean "shark"'), (("shark", print), "the name of a file")],
)
def test_a_slip_in_the_call_is_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        judge(*arguments)
