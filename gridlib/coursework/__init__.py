"""Assignments and their grading. A student's notebook needs only `check`, and no nbgrader."""

from gridlib.coursework.checking import check

__all__ = ["check"]
