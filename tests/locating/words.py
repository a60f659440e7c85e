from pathlib import Path

from gridlib.tutor.code_under_test import build
from gridlib.tutor.follow import follow
from gridlib.tutor.judging.submission import Submission
from gridlib.tutor.judging.verdict import Verdict


def followed(problem, source, text, folder, endless=False):
    Path(folder, "given.py").write_text(source, "utf-8")
    with build(Path(folder, "given.py"), problem.seconds, print) as code:
        return follow(problem, Submission(problem, code, print), text, endless)


def said(followed):
    """What a verdict says about it, below the headline."""
    return repr(Verdict("wrong answer", "main.py", _followed=followed)).partition("\n\n")[2]
