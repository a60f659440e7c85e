"""What a lesson asks of its reader: exercises to write, and predictions to make."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridlib.run.answers import Answer
from gridlib.run.cases import Case, Function, Inputs
from gridlib.run.outcome import Outcome
from gridlib.run.values import as_lists, copied
from gridlib.tutor.mistake import Mistake, merged

# Where several answers are right: (case, answer) -> why it is wrong, or None if it is right.
Objection = Callable[[Case, Any], str | None]
MAX_KEPT = 10_000  # model answers


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    lesson: str
    solution: Function  # the model solution: its source is shown on request
    inputs: Inputs
    answer: Answer
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    objection: Objection | None = None
    problem: str = ""  # if the function plays a whole game: the judged problem that has its steps

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        if outcome.fault:
            return False
        if self.objection:
            return self.objection(copied(case), copied(outcome.value)) is None
        expected = model_answer(self, case).value
        return bool(self.answer.key(outcome.value) == self.answer.key(expected))


class ModelAnswer(NamedTuple):
    case: Case  # kept alive, since a function in it is known only by its address
    value: Any
    seconds: float


model_answers: dict[tuple[Exercise, str], ModelAnswer] = {}


def model_answer(exercise: Exercise, case: Case) -> ModelAnswer:
    """What the model solution gives, kept so that a learner's next try does not wait for it."""
    key = exercise, repr(case)
    if key not in model_answers:
        if len(model_answers) >= MAX_KEPT:
            model_answers.clear()
        began = time.thread_time()
        value = exercise.answer.read(as_lists(exercise.solution(*copied(case))))
        model_answers[key] = ModelAnswer(case, value, time.thread_time() - began)
    return model_answers[key]


@dataclass(frozen=True)
class Prediction:
    answer: Any
    why: str
    proof: str  # an expression for the answer, which the tests run in the lesson's notebook
    form: str = ""  # what an answer looks like, where naming its type would give it away
    choices: Mapping[str, str] | None = None  # if there are few answers: each, and its other name


class Lesson:
    """The exercises and predictions of one notebook, by name."""

    def __init__(
        self, notebook: str, hints: Mapping[str, Sequence[str]] | None = None, title: str = ""
    ) -> None:
        self.notebook = notebook  # such as "05_gravity"
        name = notebook.rpartition("/")[2].lstrip("0123456789_")
        self.title = title or name.replace("_", " ").capitalize()  # as in the notebook's heading
        self.hints = hints or {}  # by exercise: a nudge first, and nearly the method last
        self.exercises: dict[str, Exercise] = {}
        self.predictions: dict[str, Prediction] = {}

    def add_exercise(
        self,
        solution: Function,
        inputs: Inputs,
        answer: Answer,
        mistakes: Sequence[Mistake] = (),
        *,
        objection: Objection | None = None,
        problem: str = "",
    ) -> None:
        """Add an exercise that has the name of its model solution."""
        self.exercises[solution.__name__] = Exercise(
            name=solution.__name__,
            lesson=self.notebook,
            solution=solution,
            inputs=inputs,
            answer=answer,
            hints=self.hints[solution.__name__],
            mistakes=merged(*mistakes),
            objection=objection,
            problem=problem,
        )

    def add_prediction(self, name: str, **question: Any) -> None:
        """The keywords are a Prediction's fields."""
        self.predictions[name] = Prediction(**question)
