"""Run a repaired notebook, so that whatever one cell does, the other tasks are still graded."""

import json
import os
import sys
import uuid
from collections import Counter
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_solution
from traitlets import Bool

from gridlib.coursework.folder import QUIET, Folder, save
from gridlib.coursework.layout import dig, is_test
from gridlib.coursework.running import tries
from gridlib.coursework.running.group_result import MIME
from gridlib.coursework.running.in_kernel import CUT, MAX_OUTPUT
from gridlib.coursework.running.probe import require_confinement, why_unconfined
from gridlib.coursework.running.stopwatch import Stopwatch
from gridlib.coursework.running.teacher_names import PaperNames
from gridlib.coursework.running.workplace import PACKAGE, Workplace
from gridlib.run.programs.scratch import scratch_folder

TIMED_OUT, DIED = "CellTimeoutError", "KernelDied"
MAX_KEPT = 300_000  # characters of one cell's outputs, pictures included
MAX_CELLS_OF_TIME = 15  # a whole notebook gets this many times a test cell's time
PATIENCE = 20  # on a busy machine, a cell may take this many times its limit on the clock

_PREPARE = f"""\
__import__("sys").path.append({str(PACKAGE.parent)!r})
__import__("gridlib.coursework").coursework.running.in_kernel.prepare(get_ipython())"""


class CutShort(ValueError):
    """Whether the notebook or the machine was slow cannot be told."""


class Supervise(Execute):
    """nbgrader's Execute step: confined, with limits, second tries and spare kernels."""

    trust = Bool(False, help="Run notebooks even where they cannot be confined.").tag(config=True)
    # `mark_all` sets these. Under `nbgrader autograde`, they come from the course folder.
    files: dict[str, bytes] | None = None
    names = PaperNames([], [], [])
    timeout_func: Any
    _stopped = False

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        self.nb, self.record_timing = nb, False
        self.shutdown_kernel, self.store_widget_state = "immediate", False
        self._limit = self.timeout or 60
        self._time_left: float = MAX_CELLS_OF_TIME * self._limit
        self._timeouts: Counter[int] = Counter()
        self._settled: set[int] = set()  # cells that a new kernel does not run again
        self.timeout_func = self.timeout_func or self._seconds_for
        if assignment := dig(resources, "nbgrader", "assignment"):
            self._join_nbgrader(Folder(Path.cwd(), assignment), resources)
        nb.cells = tries.with_later_tries(nb.cells)
        with scratch_folder("gridlib-") as root:
            place = Workplace(root, is_confined=not why_unconfined())
            for name, data in (self.files or {}).items():
                if not name.endswith(".ipynb"):
                    save(place.work / name, data)
            while not self._run_in_new_kernel(place):
                pass
        nb.cells = tries.best_tries(nb.cells)
        return nb, resources

    def _join_nbgrader(self, folder: Folder, resources: Any) -> None:
        if not self.trust:
            require_confinement(folder.root, override="--Supervise.trust=True")
        is_ours = resources["nbgrader"]["notebook"] == folder.name
        beside = Path(resources["metadata"]["path"])  # nbgrader has put the student's files there
        paths = filter(Path.is_file, beside.rglob("*"))
        self.files = {str(path.relative_to(beside)): path.read_bytes() for path in paths}
        self.names = paper_names(folder) if is_ours else PaperNames([], [], [])

    def _seconds_for(self, cell: NotebookNode) -> int:
        return int(self._limit if is_test(cell) else max(self._limit // 4, 1))

    def stop(self) -> None:
        """End the run from another thread."""
        self._stopped = True
        self._kill()

    def _run_in_new_kernel(self, place: Workplace) -> bool:
        """Run the cells that are not settled, and say whether the end was reached."""
        try:
            self._start(place)
            for index, cell in enumerate(self.nb.cells):
                if self._stopped or self._time_left < 0:
                    raise ValueError("it ran for too long, and was stopped")
                if index in self._settled or tries.is_needless(cell, self.nb.cells):
                    continue
                if not self._run(cell, index):
                    return False
            return True
        finally:
            self._kill()
            if self.km is not None:
                self._cleanup_kernel()

    def _start(self, place: Workplace) -> None:
        environment = place.environment()
        for tries_left in (2, 1, 0):  # another program can take a port that was chosen for it
            self.km = _kernel_manager(place)
            self.reset_execution_trackers()
            self.start_new_kernel(cwd=place.work, env=environment, stdout=DEVNULL, stderr=DEVNULL)
            try:
                self.start_new_kernel_client()
                break
            except RuntimeError as error:
                if self._stopped or not tries_left:
                    raise OSError(f"cannot start a Python kernel: {error}") from None
        if errors := tries.errors_in(self._run_aside(_PREPARE, seconds=60)):
            raise OSError(f"cannot load gridlib in a Python kernel: {errors[-1].traceback[-1]}")

    def _run(self, cell: NotebookNode, index: int) -> bool:
        """Run a cell, and say whether the kernel is still of use afterwards."""
        self._kept = 0
        try:
            self._execute(cell, index)
            if _timed_out(cell):
                if _timed_out(self._run_aside("pass")):
                    raise DeadKernelError("the kernel no longer answers")
                if not self._timeouts[index]:
                    self._timeouts[index] += 1
                    return self._run(cell, index)
            elif code := self.names.code_after(cell.source):
                self._run_aside(code)
        except CellTimeoutError:  # it would not even be interrupted
            self._timeouts[index] += 1
            if self._timeouts[index] > 1:
                self._give_up(index, TIMED_OUT, "it did not finish, and could not be interrupted")
            return False
        except DeadKernelError:
            self._give_up(index, DIED, "it killed its kernel")
            return False
        if is_test(cell):
            self._settled.add(index)
        return True

    def _execute(
        self, cell: NotebookNode, index: int, seconds: int = 0, store_history: bool = True
    ) -> None:
        source = cell.source
        self._allowed, self._stopwatch = seconds or self.timeout_func(cell), Stopwatch(self._pid())
        self.iopub_timeout = PATIENCE * self._limit  # for output that follows the reply
        if is_test(cell):
            cell.source = self.names.code_for_test(source)
        try:
            self.execute_cell(cell, index, store_history=store_history)
        finally:
            cell.source = source
            self._time_left -= self._stopwatch.spent

    def _get_timeout(self, cell: NotebookNode | None) -> int:
        """nbclient's limit is on the clock, so it serves only as the time between two looks."""
        return 1

    async def _async_handle_timeout(self, timeout: int, cell: NotebookNode | None = None) -> Any:
        self._stopwatch.look()
        if self._stopwatch.spent >= self._allowed:
            self.iopub_timeout = 10  # for the interrupt to work
            return await super()._async_handle_timeout(self._allowed, cell)
        if self._stopwatch.elapsed >= PATIENCE * self._allowed:
            raise CutShort("a cell was held up, perhaps by a busy machine; grade again")
        return None

    def _run_aside(self, code: str, seconds: int = 0) -> NotebookNode:
        """Run code of our own, which does not stay in the notebook."""
        cell: NotebookNode = v4.new_code_cell(code)
        self.nb.cells.append(cell)
        try:
            self._execute(cell, len(self.nb.cells) - 1, seconds, store_history=False)
        finally:
            self.nb.cells.pop()
        return cell

    def _give_up(self, index: int, error: str, cause: str) -> None:
        """Fail this cell, and the rest of its task's tests, which would go the same way."""
        failed = self.nb.cells[index]
        for later, cell in enumerate(self.nb.cells[index:], index):
            if cell is failed or (is_test(cell) and tries.try_of(cell) == tries.try_of(failed)):
                cell.outputs = [tries.error_output(error, cause)]
                self._settled.add(later)

    def _pid(self) -> int | None:
        return getattr(getattr(self.km, "provisioner", None), "pid", None)

    def _kill(self) -> None:
        """Kill the kernel, and anything that the notebook started."""
        pid = self._pid()
        with suppress(psutil.Error):
            if pid and (kernel := psutil.Process(pid)).ppid() == os.getpid():
                for process in [*kernel.children(recursive=True), kernel]:
                    with suppress(psutil.Error):
                        process.kill()

    def output(self, outs: list[NotebookNode], msg: Any, display_id: Any, cell_index: int) -> Any:
        kind, content = msg["msg_type"], msg["content"]
        if kind == "stream":
            content["name"] = "stdout"  # nbgrader fails a test that writes to stderr
        if kind == "error":  # a traceback would quote the hidden tests
            content["evalue"] = str(content["evalue"])[:MAX_OUTPUT]
            content["traceback"] = [f"{content['ename']}: {content['evalue']}"]
        elif MIME not in content.get("data", {}) or len(outs) > 1000:
            if self._kept > MAX_KEPT:
                return None
            self._kept += len(json.dumps(content)) + 500
            if self._kept > MAX_KEPT:
                outs.append(v4.new_output("stream", text=CUT))
                return None
        return super().output(outs, msg, display_id, cell_index)

    def handle_comm_msg(self, outs: list[NotebookNode], msg: Any, cell_index: int) -> None:
        """Ignore widgets, since an Output widget could swallow a test's error."""


def _kernel_manager(place: Workplace) -> AsyncKernelManager:
    # An abstract socket needs no network, and has no file that could be swapped for a link.
    local = {"transport": "ipc", "ip": f"@gridlib-{uuid.uuid4()}"} if place.is_confined else {}
    file = place.root / f"kernel-{uuid.uuid4()}.json"
    manager = AsyncKernelManager(connection_file=str(file), log=QUIET, **local)
    # Always this Python, which is sure to have gridlib.
    command = place.command(sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}")
    manager._kernel_spec = KernelSpec(argv=command, language="python")
    return manager


def paper_names(folder: Folder) -> PaperNames:
    def code(notebook: NotebookNode) -> list[NotebookNode]:
        return [cell for cell in notebook.cells if cell.cell_type == "code"]

    master, handout = code(folder.layout.master), code(folder.layout.handout)
    return PaperNames(
        answers=[cell.source for cell in code(folder.read_source()) if is_solution(cell)],
        given=[cell.source for cell in master if not is_solution(cell) and not is_test(cell)],
        handout=[cell.source for cell in handout],
    )


def _timed_out(cell: NotebookNode) -> bool:
    return any(error.ename == TIMED_OUT for error in tries.errors_in(cell))
