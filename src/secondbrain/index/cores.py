"""Share work among copies of this process.

They are forked, since a fresh Python takes longer to start than a small vault takes to index. `multiprocessing` is
passed over for its threads and its import, and because its workers outlive a parent that is killed.
"""

import gc
import marshal
import os
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, TypeVar

Share = TypeVar("Share")
Result = TypeVar("Result")

FEWEST_SHARES = 4
MOST_WORKERS = 4  # one process cannot write down what more of them would read
PIPE_BYTES = 1 << 20  # so that a worker can go on while its last result waits for its turn


def on_all_cores(work: Callable[[Share], Result], shares: Sequence[Share]) -> Generator[Result, None, None]:
    """As `map`. A result must be of Python's built-in types, and `work` must write nothing.

    What a worker fails to deliver is done here, so an error is raised just as it would be without workers.
    """
    workers = _workers() if len(shares) >= FEWEST_SHARES else 0
    with ExitStack() as running:
        pipes: dict[int, BinaryIO] = {}
        with suppress(OSError):  # the system allows no more processes
            for number in range(workers):
                pipes[number] = _start(work, shares[number::workers], running, list(pipes.values()))
        for number, share in enumerate(shares):
            data = _receive(pipes[number % workers]) if workers and number % workers in pipes else None
            yield marshal.loads(data) if data else work(share)


def _workers() -> int:
    """A fork is safe only with no other thread, which might hold a lock, and with no system library of macOS.

    Tantivy's threads do not count, since a worker never calls it.
    """
    if sys.platform != "linux" or threading.active_count() > 1:
        return 0
    cores = len(os.sched_getaffinity(0))
    return min(cores, MOST_WORKERS) if cores > 1 else 0


def _start(
    work: Callable[[Share], Result], shares: Sequence[Share], running: ExitStack, others: list[BinaryIO]
) -> BinaryIO:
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
            for share in shares:
                data = marshal.dumps(work(share))  # type: ignore[arg-type]
                results.write(len(data).to_bytes(8) + data)
                results.flush()
        finally:
            os._exit(0)  # with none of the parent's cleaning up


def _receive(pipe: BinaryIO) -> bytes | None:
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    return data if len(data) == size else None


def _end(worker: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # a program that embeds us may reap its children itself
        if not os.waitpid(worker, os.WNOHANG)[0]:  # type: ignore[attr-defined,unused-ignore]
            os.kill(worker, 9)
            os.waitpid(worker, 0)
