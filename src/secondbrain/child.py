"""One of our modules in a process of its own, which answers request after request through a pipe."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any


class EndedError(Exception):
    """The process ended before it had answered."""


class Child:
    """It starts when it is asked, and again after it has ended. The module calls `serve`."""

    def __init__(self, module: str, *arguments: str, variables: Mapping[str, str] | None = None) -> None:
        self._command, self._variables = [sys.executable, "-P", "-m", module, *arguments], dict(variables or {})
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, *request: object) -> Any:
        try:
            if self._process is None or self._process.poll() is not None:
                self.end()
                pipe, env = subprocess.PIPE, os.environ | self._variables
                self._process = subprocess.Popen(
                    self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env
                )
            assert self._process.stdin and self._process.stdout
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except BaseException as error:  # also after Ctrl-C, when the answer would go to the next request
            self.end()
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise EndedError from error
            raise

    def end(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()


def serve(answer: Callable[..., object]) -> None:
    """Until the other end of the pipe is gone."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a library may print
    with suppress(EOFError):
        while True:
            pickle.dump(answer(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()
