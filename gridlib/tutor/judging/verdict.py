"""What the judge decided, and the words for it."""

from dataclasses import dataclass, field, replace

from gridlib.formats.lines import plural
from gridlib.run.programs.output import (
    ACCEPTED,
    COMPILE_ERROR,
    NOT_STARTED,
    TIME_LIMIT,
    abridged,
    first_difference,
    printable,
)
from gridlib.tutor.edit_search import EditSearch
from gridlib.tutor.follow import Followed
from gridlib.tutor.judging.submission import LARGE
from gridlib.tutor.parts import Part
from gridlib.tutor.problem import Problem
from gridlib.tutor.report import Report
from gridlib.view.display import film_of
from gridlib.view.frame import Film, within_limit


@dataclass(frozen=True, repr=False)
class Verdict(Report):
    status: str
    program: str
    tests: int = 0
    failed_test: int = 0
    given: str | None = None  # the input, if one was run alone
    counterexample: str | None = None  # the failing input, as the program read it
    smallest: bool = False
    right_answers: int = 0  # in how many tests, if its one fault is that it prints more
    expected: str | None = None
    actual: str | None = None  # None if it was stopped: what it has printed depends on the moment
    answer: str | None = None  # actual, without any prompts and debugging prints
    stdout: str = field(default="", compare=False)  # what it printed, even if it was stopped
    stderr: str = field(default="", compare=False)  # without the report of a crash
    detail: str = ""  # the compiler's message, the crash, or the limit
    undefined: tuple[str, ...] = ()  # undefined behaviour in C or C++, each with its line
    mistake: str | None = None
    warnings: tuple[str, ...] = ()
    _explanation: str = ""  # of a crash, in plain words
    _is_spoiled: bool = False  # whether undefined behaviour may have affected the failing run
    _problem: Problem | None = None
    _followed: Followed = field(default=Followed(), compare=False)
    _search: EditSearch | None = field(default=None, compare=False)

    _wraps = False  # a terminal does that

    @property
    def _status(self) -> str:  # type: ignore[override]
        return {ACCEPTED: "passed", NOT_STARTED: "not started"}.get(self.status, "failed")

    def _parts(self, shared: list[Part]) -> list[Part]:
        return [
            Part("headline", self._headline()),
            *(Part("listing", detail) for detail in (self.detail, *self.undefined)),
            *self._exhibits(),
            Part("mistake", f"Your mistake: {self.mistake}" if self.mistake else ""),
            *shared,
            *(Part("words", remark) for remark in self._remarks()),
            *(Part("words", f"Warning: {warning}") for warning in self.warnings),
        ]

    def _slider(self) -> tuple[str, Film | None]:
        words, film = super()._slider()
        if film is None:
            return "Below is the right solution on this input.", self._right_game()
        return words, film

    def _right_game(self) -> Film | None:
        text = self.given or self.counterexample or ""
        if self._problem is None or len(text) > LARGE:
            return None
        try:
            film = film_of(self._problem.replayable(text))
            frames = list(within_limit(film.frames()))
        except ValueError:  # the game is too large for a browser
            return None
        return replace(film, frames=lambda: frames)

    def _headline(self) -> str:
        if self.status == NOT_STARTED:
            outcome = "still raises NotImplementedError. Write your program in its place."
        elif self.status == COMPILE_ERROR:
            outcome = "could not be compiled."
        elif self.given is not None:
            outcome = f"{'passed' if self.passed else 'failed'} on this one input."
        elif self.passed:
            outcome = f"passed all {self.tests} tests."
        else:
            outcome = f"failed test {self.failed_test} of {self.tests}."
        return f"{self.status.capitalize()}: {self.program} {outcome}"

    def _exhibits(self) -> list[Part]:
        if self.given is not None:
            title, text = "Input", self.given
            stdout, stderr = printable(self.stdout), printable(self.stderr)
        elif self.counterexample is not None:
            title = "Smallest failing input" if self.smallest else "Failing input"
            text = self.counterexample
            stdout, stderr = _shortened(self.actual or ""), abridged(self.stderr, lines=40)
            if self.actual is None:  # how far it got before it was stopped depends on the moment
                stderr = abridged("\n".join(self.stderr.split("\n")[:30]), lines=30)
        else:
            return []
        expected = _shortened(self.expected or "")
        exhibits = [
            Part("exhibit", _shortened(text), title),
            Part("exhibit", expected or "(nothing)", "Expected output"),
        ]
        if stdout:
            right = expected if self.answer == self.actual == stdout else None
            exhibits.append(Part("exhibit", stdout, "Your output", right))
        elif not self.detail:
            exhibits.append(Part("exhibit", "(nothing)", "Your output"))
        if self._has_extra_output() and not _is_long(self.expected):
            answer = abridged(self.answer or "")
            exhibits.append(Part("exhibit", answer, "Taken as its answer", expected))
        if stderr:
            exhibits.append(Part("exhibit", stderr, "Standard error"))
        return exhibits

    def _remarks(self) -> list[str]:
        if self.counterexample is None:
            return []
        return [self._difference(), self._about_cause(), self._about_extra_output()]

    def _has_extra_output(self) -> bool:
        return not self.detail and self.answer != self.actual

    def _difference(self) -> str:
        """Where the outputs part, if that cannot be seen at a glance."""
        if self.detail or not self.actual:
            return ""
        if not _is_long(self.expected):
            return _which_number(self.expected or "", self.answer or "")
        return first_difference(self.expected or "", self.actual)

    def _about_extra_output(self) -> str:
        cure = (
            "Remove it, or send it to standard error, which a judge ignores: in Python, "
            "print(..., file=sys.stderr)."
        )
        if self.right_answers == self.tests:
            return f"Without the extra output it passes every test. {cure}"
        if self.right_answers:
            return (
                f"Without the extra output it passes the first {self.right_answers} tests. On the "
                f"next it goes over a limit, perhaps only because of the printing. {cure}"
            )
        if self._has_extra_output():
            return f"It also prints more than the answer. {cure}"
        return ""

    def _about_cause(self) -> str:
        if self._is_spoiled:
            return "Mend this first: with undefined behaviour, a program may do anything at all."
        if self.undefined:
            return "There is also undefined behaviour on another input, shown above. Mend both."
        if self.mistake:
            return ""
        is_late = self.status == TIME_LIMIT and self.failed_test > 1
        if is_late and (_is_large(self.counterexample) or not self.smallest):
            return self._about_time()
        if self.detail or self.given is not None or self._followed.wrong:
            return self._explanation
        words = ["No known mistake fits."] if self._problem and self._problem.mistakes else []
        if not (_is_large(self.counterexample) or self._followed.recording):
            words.append("Follow your program through this input by hand.")
        return " ".join(words)

    def _about_time(self) -> str:
        words = [f"Its answers were right so far, on {plural(self.failed_test - 1, 'test')}."]
        if _is_large(self.counterexample):
            words.append("This input is large, so it may be merely too slow.")
        else:
            words.append("It may be too slow, or never end.")
        if self._problem and self._problem.pypy_is_usual and self.program.lower().endswith(".py"):
            words.append(
                "On BOJ, solvers often passed this problem with PyPy, which runs the same code "
                "much faster. If yours is only slow, it may pass there as PyPy3."
            )
        return " ".join(words)


def _which_number(expected: str, answer: str) -> str:
    """Two numbers are mostly worked out by different code."""
    wanted, got = expected.split(), answer.split()
    if len(wanted) != 2 or len(got) != 2 or not all(word.lstrip("-").isdigit() for word in wanted):
        return ""
    if wanted[0] == got[0] and wanted[1] != got[1]:
        return "Here the first number is right, and only the second is wrong."
    if wanted[0] != got[0] and wanted[1] == got[1]:
        return "Here the second number is right, and only the first is wrong."
    return ""


def _is_long(output: str | None) -> bool:
    return output is not None and (output.count("\n") > 7 or len(output) > 100)


def _is_large(text: str | None) -> bool:
    return len(text or "") > 2000


def _shortened(text: str) -> str:
    """All of an input or output that a person could read through, and the corners of any other."""
    return abridged(text, lines=12, width=60) if _is_large(text) else abridged(text, lines=40)
