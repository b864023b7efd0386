"""A local model as the rest of the program sees it: a process that starts when asked, and ends when idle."""

import atexit
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from secondbrain.child import Child, EndedError, serve
from secondbrain.errors import ServiceError
from secondbrain.local_models.clauses import Affairs, Bearing, Clause, Finding, Mention

IDLE_SECONDS = 30
PATIENCE_SECONDS = 60  # for another model to finish. A voice note takes less, and a long recording must stop nothing.
# More threads would finish a capture no sooner, and would spin while they wait.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
_has_room = threading.Event()
_has_room.set()


class WorkerError(ServiceError):
    pass


class Worker:
    """Each method is that of the class in `network` or `readers` that does the `job`. Any thread may call."""

    def __init__(self, folder: Path, job: str) -> None:
        self._child, self._lock = Child(__name__, job, str(folder), variables=_ONE_THREAD), threading.RLock()
        self._timer: threading.Timer | None = None

    def clauses(self, texts: Sequence[str]) -> list[list[Clause]]:
        return list(self._call("clauses", texts)) if texts else []

    def affairs(self, texts: Sequence[str]) -> list[Affairs]:
        return list(self._call("affairs", texts)) if texts else []

    def steps(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        return list(self._call("steps", pairs)) if pairs else []

    def bearings(self, mention: Mention, titles: Sequence[str]) -> list[Bearing]:
        return list(self._call("bearings", mention, titles)) if titles else []

    def expect(self, texts: Sequence[str]) -> None:
        self._call("expect", texts)

    def cosines(self, text: str, others: Sequence[str]) -> list[float]:
        return list(self._call("cosines", text, others)) if others else []

    def vectors(self, texts: Sequence[str]) -> Any:
        return self._call("vectors", texts)

    def findings(self, question: str, passages: Sequence[Sequence[str]]) -> list[Finding]:
        return list(self._call("findings", question, passages)) if passages else []

    def replacements(self, question: str, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Finding]:
        return list(self._call("replacements", question, pairs)) if pairs else []

    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        return list(self._call("relevance", question, passages))

    def support(self, claim: str, evidence: str) -> float:
        return float(self._call("support", claim, evidence))

    def end(self) -> None:
        with self._lock:
            self._child.end()

    def _call(self, method: str, *arguments: object) -> Any:
        if not _has_room.wait(PATIENCE_SECONDS):
            _has_room.set()
        with self._lock:
            if self._timer:
                self._timer.cancel()
            try:
                result = self._child.ask(method, arguments)
            except EndedError as error:
                raise WorkerError("Its process ended, most likely for lack of memory.") from error
            self._timer = threading.Timer(IDLE_SECONDS, self.end)
            self._timer.daemon = True
            self._timer.start()
        if isinstance(result, str):
            raise WorkerError(f"It failed with {result}.")
        return result


_workers: dict[Path, Worker] = {}


def worker_for(folder: Path, job: str = "language") -> Worker:
    return _workers.setdefault(folder, Worker(folder, job))


@contextmanager
def standing_back() -> Iterator[None]:
    """While another model is loaded, since a small server holds only one."""
    _has_room.clear()
    try:
        release()
        yield
    finally:
        _has_room.set()


@atexit.register
def release() -> None:
    for worker in list(_workers.values()):
        worker.end()


def _loaded(job: str, folder: Path) -> object:
    if job == "language":
        from secondbrain.local_models.network import Network

        return Network(folder)
    from secondbrain.local_models.readers import Ranker, Reasoner, Spotter

    return {"answering": Ranker, "prose": Spotter, "inference": Reasoner, "multilingual": Reasoner}[job](folder)


def _serve(job: str, folder: Path) -> None:
    with suppress(OSError):  # when memory runs out, Linux should end this process and spare the bot
        Path("/proc/self/oom_score_adj").write_bytes(b"1000")
    network = cache(lambda: _loaded(job, folder))

    def answer(method: str, arguments: tuple[object, ...]) -> object:
        try:
            return getattr(network(), method)(*arguments)
        except Exception as error:
            return f"{type(error).__name__}: {error}"[:200]

    serve(answer)


if __name__ == "__main__":
    _serve(sys.argv[1], Path(sys.argv[2]))
