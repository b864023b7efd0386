"""Work for copies of this process.

They are forked, since a fresh Python takes longer to start than such work takes. `multiprocessing` is passed over for
its threads and its import, and because its workers outlive a parent that is killed.
"""

import gc
import marshal
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO

PIPE_BYTES = 1 << 20  # so that a worker can go on while its last result waits for its turn


def usable_cores() -> int:
    """A fork is safe only with no other thread, which might hold a lock, and with no system library of macOS.

    Tantivy's threads do not count, since a worker never calls it.
    """
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[Callable[[], Any]]:
    """Gives a function that waits for the result, which is None if no core was free or the work failed."""
    with ExitStack() as running:
        pipe = None
        with suppress(OSError):  # the system allows no more processes
            pipe = start([work], running) if usable_cores() > 1 else None
        yield lambda: marshal.loads(data) if pipe and (data := receive(pipe)) else None


def start(works: Iterable[Callable[[], object]], running: ExitStack, others: Iterable[BinaryIO] = ()) -> BinaryIO:
    """A worker that ends with `running`. Its results must be of Python's built-in types, and it must write nothing."""
    import fcntl

    reading, writing = os.pipe()
    with suppress(PermissionError):  # the system allows only smaller ones
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_BYTES)  # type: ignore[attr-defined,unused-ignore]
    pipe = running.enter_context(os.fdopen(reading, "rb"))
    with os.fdopen(writing, "wb") as results:
        if worker := os.fork():  # type: ignore[attr-defined,unused-ignore]
            running.callback(_end, worker)
            return pipe
        try:
            gc.freeze()  # the parent's garbage, such as a database, is for the parent to close
            for each in (pipe, *others):  # so that writing fails, and the worker ends, once its parent has gone
                each.close()
            for work in works:
                data = marshal.dumps(work())  # type: ignore[arg-type]
                results.write(len(data).to_bytes(8) + data)
                results.flush()
        finally:
            os._exit(0)  # with none of the parent's cleaning up


def receive(pipe: BinaryIO) -> bytes | None:
    """The next result, marshalled."""
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    return data if len(data) == size else None


def _end(worker: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # a program that embeds us may reap its children itself
        if not os.waitpid(worker, os.WNOHANG)[0]:  # type: ignore[attr-defined,unused-ignore]
            os.kill(worker, 9)
            os.waitpid(worker, 0)
