"""Run a program under the recorder: `launcher.py PROGRAM RECORD MAX_LINES SECONDS THEN`.

THEN is `stop` or `go`: what the program does once the recording is cut.
"""

import atexit
import os
import pickle
import sys
import threading
from types import ModuleType

OWN_DEPTH = 2 if sys.version_info >= (3, 12) else 3  # this file's calls, under the program's


def main(program: str, record: str, max_lines: str, seconds: str, then: str) -> None:
    sys.path[0] = os.path.abspath(os.path.join(__file__, "..", "..", ".."))
    from gridlib.tracing.recorder import Recorder
    from gridlib.tracing.source import Source

    names = [name for name in sys.modules if name.partition(".")[0] == "gridlib"]
    hidden = {name: sys.modules.pop(name) for name in names}  # a judge has no gridlib
    output = os.dup(1)  # a file, whose position says how much has been printed
    recorder = Recorder(
        program.__eq__, lambda: os.lseek(output, 0, os.SEEK_CUR), int(max_lines), float(seconds)
    )
    errors: list[BaseException | None] = [None]
    saved: list[BaseException | None] = []
    really_exit, set_limit = os._exit, sys.setrecursionlimit

    def save() -> None:
        sys.settrace(None)
        if not saved or saved[-1] is not errors[-1]:
            recording = recorder.recording(errors[-1])
            recording.source = Source()  # which is quicker to read again than to save
            sys.modules.update(hidden)  # where pickle looks for the class of a copy
            with open(f"{record}.part", "wb") as file:
                pickle.dump(recording, file)
            for name in hidden:
                del sys.modules[name]
            os.replace(f"{record}.part", record)  # it may be stopped while it writes
            saved.append(errors[-1])

    def exit_at_once(status: int) -> None:
        save()
        really_exit(status)

    # Either way the record is saved at once, since the program may never end.
    recorder.on_cut = (lambda: exit_at_once(0)) if then == "stop" else save
    atexit.register(save)
    os._exit = exit_at_once  # type: ignore[assignment]
    sys.excepthook = lambda kind, error, traceback: errors.append(error)
    threading.excepthook = lambda raised: errors.append(raised.exc_value)
    sys.argv, sys.path[0] = [program], os.getcwd()
    sys.setrecursionlimit = lambda limit, /: set_limit(min(limit + OWN_DEPTH, 2**31 - 1))
    sys.setrecursionlimit(sys.getrecursionlimit())
    threading.settrace(recorder.on_call)
    with open(program, encoding="utf-8") as file:
        code = compile(file.read(), program, "exec")
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = program
    sys.settrace(recorder.on_call)
    exec(code, vars(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
