"""The assignments. Each is a list of tasks, and each task has several sets of rules.

Variant N takes rule set N of every task, counting round. The tasks of a paper have 5, 7, 8 and 9
sets, so neighbouring variants share no task and a whole paper comes back only after 2,520.
Never add to a list of rules or reorder it: that would change the variants already handed out.
"""

from gridlib.coursework.papers import groups, othello, shark

PAPERS = {"groups": groups.PAPER, "shark": shark.PAPER, "othello": othello.PAPER}
TASKS = {task.name: task for paper in PAPERS.values() for task in paper.tasks}
