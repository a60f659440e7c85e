from dataclasses import replace

import pytest

from gridlib.locating.steps import Step
from gridlib.tutor.judging.judge import judge_file
from gridlib.tutor.problem import Problem


def doubled(number):
    yield Step(0, "read", [[number]])
    return str(2 * number)


# A problem small enough to judge in a moment: read a number, and print its double.
DOUBLE = Problem(
    read=lambda text: (int(text),),
    reference=doubled,
    built=lambda: ["1\n", "2\n", "40\n"],
    smaller=lambda number: [f"{lower}\n" for lower in range(1, number)],
    program=lambda: "print(2 * int(input()))",
)


@pytest.fixture
def saved(tmp_path):
    def save(source, name="main.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(source.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def doubling(saved):
    def judge(*file, **changes):
        return judge_file(replace(DOUBLE, **changes), saved(*file))

    return judge
