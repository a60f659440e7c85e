"""Runs main.py once for each line on standard input. ../shared.py is the other end.

The arguments are the modules that it imports, then the files for the three standard streams.
"""

import builtins
import gc
import marshal
import os
import sys
from _weakref import ref


def contents() -> list[tuple[object, object]]:
    """Every namespace and collection that the modules lead to, each with a copy of it."""
    found: list[tuple[object, object]] = []
    seen = {id(sys.modules), id(globals())}
    waiting: list[object] = list(sys.modules.values())
    for value in waiting:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, dict | list | set | type(vars(type))):
            found.append((value, value.copy()))
            waiting += value.values() if hasattr(value, "values") else value
        elif hasattr(value, "__dict__"):
            waiting.append(vars(value))
    return found


def ends_well(code: bytes) -> bool:
    """Run the program as a new module, and end this process if any of that outlives the run."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=builtins, __loader__=lambda: None)
    survivor = ref(main.__loader__)
    try:
        exec(marshal.loads(code), vars(main))
        well = True
    except SystemExit as ending:
        well = ending.code is None or (isinstance(ending.code, int) and ending.code == 0)
    except Exception:
        well = False
    del main, sys.modules["__main__"]
    gc.collect()
    if survivor():
        os._exit(1)
    return well


def serve(modules: str, *paths: str) -> None:
    requests, replies = os.dup(0), os.dup(1)
    files = [os.open(path, os.O_RDWR) for path in paths]
    with open("main.py", "rb") as source:
        code = marshal.dumps(compile(source.read(), os.path.abspath("main.py"), "exec"))
    for name in modules.split():
        __import__(name)
    standard, depth = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit()
    newline = None if sys.platform == "win32" else "\n"
    as_it_was = contents()
    gc.freeze()  # so that collecting looks only at what a run has made
    while os.read(requests, 1):
        streams = []
        for number, (file, like) in enumerate(zip(files, standard)):
            os.dup2(file, number)
            os.lseek(number, 0, os.SEEK_SET)
            streams.append(open(number, like.mode, -1, "utf-8", like.errors, newline, False))  # noqa: SIM115
        sys.stdin, sys.stdout, sys.stderr = streams
        well = ends_well(code)
        if [sys.stdout, sys.stderr] != streams[1:]:
            return
        sys.setrecursionlimit(depth)
        sys.stdin, sys.stdout, sys.stderr = standard
        for stream in streams:
            stream.close()
        if any(now != then for now, then in as_it_was):
            return
        os.write(replies, b"ended\n" if well else b"failed\n")


serve(*sys.argv[1:])
