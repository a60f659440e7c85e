"""Whether a trace's time and memory grow in step with its length, and stay within bounds."""

import os
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

from gridlib import trace
from gridlib.view.display import film_of
from gridlib.view.packing import PackedFilm

MAX_MB, MAX_SECONDS = 300, 15
BOARD = "n = 100\nb = [[0] * n for _ in range(n)]\n"
EACH_CELL = "for r in range(n):\n  for c in range(n):\n    "
SEARCH = """
from collections import deque
for turn in range(50):
  queue, seen = deque([(0, 0)]), {(0, 0): 0}
  while queue:
    r, c = queue.popleft()
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
      if 0 <= y < n and 0 <= x < n and (y, x) not in seen:
        b[y][x] = seen[y, x] = b[r][c] + 1
        queue.append((y, x))
"""
# Each is at one of the limits.
PROGRAMS = {
    "100×100, filled": BOARD + EACH_CELL + "b[r][c] = r + c + 1",
    "100×100, all different": BOARD + EACH_CELL + "b[r][c] = 1000 + r * n + c",
    "100×100, made anew": BOARD + "for t in range(999):\n  b = [[t / 7 + v for v in a] for a in b]",
    "100×100, of fractions": "b = [[r + c / 101 for c in range(100)] for r in range(100)]\n"
    + "print()\n" * 3,
    "100×100, in layers": BOARD
    + "s = [[[0] * 4 for _ in a] for a in b]\n"
    + EACH_CELL
    + "s[r][c][c % 4] = 1",
    "100×100, objects": "class A: pass\nn = 100\nb = [[A() for _ in range(n)] for _ in range(n)]\n"
    + EACH_CELL
    + "b[r][c].x = r",
    "100×100, searched": BOARD + SEARCH,
    "20×20, searched": BOARD.replace("100", "20") + SEARCH,
    "400 runners": BOARD
    + "men = [[k // n, k % n] for k in range(400)]\nfor t in range(10**5):\n"
    + "  man = men[t % 400]\n  if not b[man[0]][man[1]]:\n    man[0] = (man[0] + 1) % n",
    "endless sums": BOARD + "t = 0\nwhile True:\n  t += 1; x = t * 2; y = t * 3",
    "few steps": "for i in range(999):\n  for j in range(999):\n    x = i + j",
    "many values to explain": "a = list(range(30))\nfor i in range(10**5):\n  if "
    + " + ".join(f"a[{k}]" for k in range(30))
    + " < 0: break",
    "a late crash": BOARD.replace("100", "10") + SEARCH.replace("50", "70") + "b[n]",
    "growing text": "s = ''\nfor i in range(10**5):\n  s += 'abc'",
    "deep recursion": "import sys\nsys.setrecursionlimit(10**6)\n"
    + BOARD
    + "def f(b, k):\n  return k and k + f(b, k - 1)\nprint(f(b, 10**5))",
    "endless printing": "while True:\n  print('x' * 99)",
}


def walk(board, steps):
    row = col = 0
    for step in range(steps):
        row, col = (row + step % 3) % len(board), (col + 1) % len(board)
        board[row][col] += 1


def slider(steps):
    recording = trace(walk, [[0] * 20 for _ in range(20)], steps)
    return PackedFilm(film_of(recording))


def measure(steps):
    times = []
    for _ in range(3):
        began = time.process_time()
        packed = slider(steps)
        packed.message()
        times.append(time.process_time() - began)
    tracemalloc.start()
    slider(steps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{len(packed.frames):6,} steps: {min(times):.2f} s, {peak / 1e6:.1f} MB")
    return len(packed.frames), min(times), peak


def whole_command(source):
    """The processor time and the peak memory of `gridlib trace`, the program's process included."""
    with TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source, "utf-8")
        command = [sys.executable, "-m", "gridlib", "trace", "main.py", "--html", "run.html"]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


if __name__ == "__main__":
    usual, long = measure(250), measure(2500)
    steps, seconds, memory = (after / before for before, after in zip(usual, long))
    print(f"{steps:.1f}× the steps take {seconds:.1f}× the time and {memory:.1f}× the memory")
    if sys.platform == "linux":
        for name, source in PROGRAMS.items():
            seconds, memory = whole_command(source)
            verdict = "" if seconds <= MAX_SECONDS and memory <= MAX_MB else "  OVER THE LIMIT"
            print(f"{name:24} {seconds:5.1f} s {memory:4.0f} MB{verdict}", flush=True)
