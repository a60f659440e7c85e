"""Judge a program: try the inputs, shrink the first that fails, and say what is wrong."""

import os
from dataclasses import replace

from gridlib.formats.lines import each_line, excerpt
from gridlib.run.programs import output
from gridlib.run.programs.extra_output import everything
from gridlib.run.programs.output import ACCEPTED, COMPILE_ERROR, NOT_STARTED
from gridlib.run.programs.program import CompileError
from gridlib.run.programs.sanitizers import undefined_behaviour
from gridlib.tutor.code_under_test import build
from gridlib.tutor.edit_search import EditSearch, edit_search
from gridlib.tutor.follow import Followed, follow, follow_printed
from gridlib.tutor.judging.submission import LARGE, Failure, Submission, first_failure
from gridlib.tutor.judging.verdict import Verdict
from gridlib.tutor.judging.whole_mistakes import (
    EXTRA_OUTPUT,
    OF_PRINTING,
    TEST_CASES,
    name_at_sight,
    name_mistake,
)
from gridlib.tutor.leads import Suspect
from gridlib.tutor.problem import Problem, find_problem
from gridlib.tutor.status import Progress, StatusLine
from gridlib.tutor.teaching.passes import record_problem

FILE_WARNING = (
    "It reads its input from a file. That was allowed here, but a real judge won't provide one: "
    "read standard input before you submit."
)


def judge(
    problem: str,
    program: str | os.PathLike[str],
    full_rules: bool = False,
    *,
    input: str | None = None,
) -> Verdict:
    """Judge a Python, C, C++ or Java file. `full_rules` adds Othello's passes and draws.

    Given the text of an `input`, it runs that alone, and shows all that the program printed.
    """
    if not isinstance(program, str | os.PathLike) or "\n" in str(program):
        raise ValueError(
            f'judge takes the name of a file, such as "main.py", but this is {excerpt(program)}; '
            "a cell that begins with %%writefile main.py saves itself as one"
        )
    if not isinstance(input, str | None):
        raise ValueError(
            f"input is the text that the program reads, but this is {excerpt(input)}; "
            "for a file, pass Path(name).read_text()"
        )
    found = find_problem(problem, full_rules)
    only = None if input is None else checked_input(found, input)
    with StatusLine() as progress:
        verdict = judge_file(found, program, progress.show, only)
    record_problem(problem, program, passed=verdict.passed and only is None)
    return verdict


def judge_file(
    problem: Problem,
    path: str | os.PathLike[str],
    progress: Progress = lambda *_: None,
    only: str | None = None,
) -> Verdict:
    """The verdict on the problem's inputs, or on `only`, which comes from checked_input."""
    try:
        with build(path, problem.seconds, progress) as code:
            submission = Submission(problem, code, progress)
            verdict = _decided(submission, only)
            samples = [only] if only else submission.short_inputs()[-2:] or problem.inputs[:1]
            warnings = _warnings(submission, samples)
            if only and not verdict.passed and (doubt := problem.doubt(*problem.read(only))):
                return replace(verdict, warnings=(doubt, *warnings))  # there may be nothing to fix
            return replace(verdict, warnings=warnings, _search=_search(submission, verdict))
    except CompileError as error:
        name = os.path.basename(path)
        return Verdict(COMPILE_ERROR, name, detail=output.abridged(str(error), 24))


def checked_input(problem: Problem, text: str) -> str:
    """Someone's input as a judge would give it. A ValueError names the line of a bad one."""
    case = problem.read(text)
    tidy = _tidied(text)
    # In some problems a blank line or a space means something.
    if _tidied(problem.inputs[0]) == problem.inputs[0] and repr(problem.read(tidy)) == repr(case):
        return tidy
    return "".join(f"{line}\n" for line in text.splitlines())


def _tidied(text: str) -> str:
    return "".join(" ".join(line.text.split()) + "\n" for line in each_line(text))


def _decided(submission: Submission, only: str | None) -> Verdict:
    program = submission.code.program
    tests = [only] if only else submission.problem.inputs
    failure = Failure(1, only, submission.run(only)) if only else first_failure(submission)
    verdict = Verdict(ACCEPTED, program.name, tests=len(tests), given=only)
    if failure is None:
        return verdict
    if not submission.code.confirms(failure.text):
        return _decided(submission, only)
    if failure.is_not_started:
        return Verdict(NOT_STARTED, program.name, tests=len(tests))
    if only and submission.is_right(only, failure.run):
        return replace(_with_run(verdict, submission, failure), counterexample=None)

    undefined = undefined_behaviour(program, failure.text, [tests[failure.number - 1], tests[-1]])
    mistake, followed = None, Followed()
    # With undefined behaviour, what a run prints says nothing of what the program means.
    if not undefined.spoils_run:
        mistake = (name_at_sight if only else name_mistake)(submission, failure)
        if mistake != EXTRA_OUTPUT:
            followed = _follow(submission, failure.text)
    # If the wrong step shows only on another test, that is the one to give.
    if not only and (other := followed.other_input) and submission.fails(other):
        there = _follow(submission, other)
        if there.wrong:
            failure, followed = Failure(tests.index(other) + 1, other, submission.run(other)), there
    return replace(
        _with_run(verdict, submission, failure),
        undefined=undefined.findings,
        mistake=mistake,
        _is_spoiled=undefined.spoils_run,
        _followed=followed,
    )


def _follow(submission: Submission, text: str) -> Followed:
    """Where the program first goes wrong on this input."""
    if len(text) > LARGE:
        return Followed()
    submission.progress("Following", "")
    if submission.code.program.language == "Python":
        is_endless = submission.run(text).exceeded is not None
        return follow(submission.problem, submission, text, is_endless)
    return follow_printed(submission.problem, text, submission.run)


def _with_run(verdict: Verdict, submission: Submission, failure: Failure) -> Verdict:
    """The verdict, with all that one run decides."""
    text, run = failure.text, failure.run
    stderr = submission.code.program.own_words(run.stderr)
    return replace(
        verdict,
        status=output.status(run, submission.expected(text)),
        failed_test=failure.number,
        counterexample=text,
        smallest=failure.smallest,
        right_answers=failure.right_answers,
        expected=submission.expected(text),
        actual=None if run.exceeded else output.trimmed(run.stdout),
        answer=None if run.exceeded else submission.answer(text, run),
        stdout=output.trimmed(run.stdout),
        stderr=output.trimmed(output.split_stderr(run, stderr)[0]),
        detail=output.cause(run, submission.code.limits, stderr),
        _explanation=output.explanation(run),
        _problem=submission.problem,
    )


def _search(submission: Submission, verdict: Verdict) -> EditSearch | None:
    text = verdict.counterexample
    if text is None or verdict.mistake == TEST_CASES:
        return None
    is_told = verdict.mistake in OF_PRINTING
    prints_more = verdict._has_extra_output() and not is_told
    if not prints_more:
        submission.pick = everything
    code, is_test = submission.code, verdict.given is not None
    suspect = Suspect(submission, text, is_test, prints_more, is_explained=is_told)
    return edit_search(code.program, suspect)


def _warnings(submission: Submission, samples: list[str]) -> tuple[str, ...]:
    """What a real judge would refuse, although it was allowed here."""
    program = submission.code.program
    warnings = list(program.warnings)
    if program.input_files and any(_needs_file(submission, text) for text in samples):
        warnings.append(FILE_WARNING)
    if name := submission.run(samples[0], submission.code.brief).output_file:
        warnings.append(
            f"It writes its answer to {name}. That was allowed here, but a real judge won't read "
            "the file: print to standard output before you submit."
        )
    return tuple(warnings)


def _needs_file(submission: Submission, text: str) -> bool:
    """Whether it behaves otherwise with no input file. The line may be a comment, or be skipped."""
    brief = submission.code.brief
    given = submission.run(text, brief)
    seconds = brief if given.exceeded else 1 + brief + 2 * given.seconds
    denied = submission.code.program.run(text, seconds, with_file=False)
    if given.exceeded and denied.exceeded:
        return False
    return (given.status, given.stdout) != (denied.status, denied.stdout)
