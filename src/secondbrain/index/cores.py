"""Share work among copies of this process."""

import marshal
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import BinaryIO, TypeVar

from secondbrain import forks

Share = TypeVar("Share")
Result = TypeVar("Result")

FEWEST_SHARES = 4
MOST_WORKERS = 4  # one process cannot write down what more of them would read


def on_all_cores(work: Callable[[Share], Result], shares: Sequence[Share]) -> Generator[Result, None, None]:
    """As `map`. A result must be of Python's built-in types, and `work` must write nothing.

    What a worker fails to deliver is done here, so an error is raised just as it would be without workers.
    """
    workers = _workers() if len(shares) >= FEWEST_SHARES else 0
    with ExitStack() as running:
        pipes: dict[int, BinaryIO] = {}
        with suppress(OSError):  # the system allows no more processes
            for number in range(workers):
                works = [partial(work, share) for share in shares[number::workers]]
                pipes[number] = forks.start(works, running, list(pipes.values()))
        for number, share in enumerate(shares):
            data = forks.receive(pipes[number % workers]) if workers and number % workers in pipes else None
            yield marshal.loads(data) if data else work(share)


def _workers() -> int:
    cores = forks.usable_cores()
    return min(cores, MOST_WORKERS) if cores > 1 else 0
