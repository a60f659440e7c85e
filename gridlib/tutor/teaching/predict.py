"""predict(name, answer): commit to an answer, then read why it is right or wrong."""

import re
from ast import literal_eval
from contextlib import suppress
from typing import Any

from gridlib.formats.lines import excerpt
from gridlib.run.values import as_lists
from gridlib.tutor.exercise import Prediction
from gridlib.tutor.lessons import find_prediction
from gridlib.tutor.parts import Note, Part

_FORMS = {
    bool: "True or False",
    int: "a whole number",
    str: "text in quotes",
    tuple: "a cell, written (row, col)",
    list: "a list in square brackets",
}
_MISSING_COMMA = re.compile(r"\d\s+-?\d")


def comparable(value: Any) -> Any:
    """The value without what does not matter: its container, quotes round a number, or case."""
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError):
            value = literal_eval(value.strip())
    value = as_lists(value)
    if isinstance(value, list | tuple):
        return [comparable(part) for part in value]
    return value.strip().casefold() if isinstance(value, str) else value


def form_of(prediction: Prediction) -> str:
    """What an answer looks like, such as "a whole number"."""
    if prediction.choices:
        *others, last = map(spelt, prediction.choices)
        return f"{', '.join(others)} or {last}"
    return prediction.form or _FORMS[type(prediction.answer)]


def meanings(prediction: Prediction) -> dict[str, str]:
    """For a question with few answers, each word that it takes and the answer that this means."""
    choices = prediction.choices or {}
    return {comparable(word): comparable(key) for key in choices for word in (key, choices[key])}


def spelt(answer: Any) -> str:
    """The answer as a lesson would write it."""
    return f'"{answer}"' if isinstance(answer, str) else repr(answer)


def predict(name: str, answer: Any = None, *more: Any) -> object:
    """Explain a lesson's question, once it has an answer. A cell may come without its brackets."""
    if more:
        answer = (answer, *more)
    prediction = find_prediction(name)
    right = prediction.answer
    form = form_of(prediction)
    if answer is None:
        advice = f"Replace None with {form}, then run the cell. A wrong guess costs nothing."
        return Note([Part("headline", "Not answered yet."), Part("aside", advice)], "not started")
    given, wanted = comparable(answer), comparable(right)
    if prediction.choices:
        given = meanings(prediction).get(str(given))
    if isinstance(given, list) and _MISSING_COMMA.search(str(given)):  # as in ["3 6 9"]
        given = str(given)
    if given != wanted and type(given) is not type(wanted) and not prediction.form:
        lacks_commas = isinstance(wanted, list) and _MISSING_COMMA.search(str(given))
        cure = "Put commas between the numbers." if lacks_commas else "Try again."
        advice = f"The answer is {form}, but you gave {excerpt(answer)}. {cure}"
        return Note([Part("words", advice)], "not started")
    why = Part("words", prediction.why)
    if given == wanted:
        return Note([Part("headline", f"Yes: {spelt(right)}."), why], "passed")
    headline = f"You said {excerpt(answer, 80)}. It is {spelt(right)}."
    return Note([Part("headline", headline), why], "missed")
