"""Read documents in a process of their own, so that one that hangs, swells or crashes its parser costs only itself."""

import faulthandler
import os
import sys
import time
from contextlib import suppress
from typing import Self

from secondbrain.child import Child, EndedError, serve
from secondbrain.encoding import NotTextError
from secondbrain.formats.text import Text

MAX_SECONDS = 120
MAX_MEMORY = 2 * 1024 * 1024 * 1024  # where the system can hold a process to it


class TooSlowError(NotTextError):
    pass


class Reader:
    """One process reads document after document, until the `with` block ends."""

    def __init__(self) -> None:
        self._child = Child(__name__)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.end()

    def read(self, data: bytes, name: str, seconds: float | None = None, charset: str | None = None) -> Text:
        """As `reader.read`. It may be given less than the usual time."""
        seconds, started = seconds or MAX_SECONDS, time.monotonic()
        try:
            result = self._child.ask(data, name, seconds, charset)
        except EndedError as error:
            if time.monotonic() - started >= seconds:
                raise TooSlowError(f"it takes more than {seconds:g} seconds to read") from error
            raise NotTextError("its reader stopped, most likely for lack of memory") from error
        if isinstance(result, Text):
            return result
        raise NotTextError(result)


def read_apart(data: bytes, name: str, charset: str | None = None) -> Text:
    with Reader() as reader:
        return reader.read(data, name, charset=charset)


def _serve() -> None:
    from secondbrain.formats.reader import read

    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # the limit is lower already, or the system has none
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))

    def answer(data: bytes, name: str, seconds: float, charset: str | None) -> Text | str:
        # This ends the process even from within a parser's C code, and even if whoever asked has gone.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            return read(data, name, charset)
        except NotTextError as error:
            return str(error)
        finally:
            faulthandler.cancel_dump_traceback_later()

    serve(answer)


if __name__ == "__main__":
    _serve()
