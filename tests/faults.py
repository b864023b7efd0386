"""Strike an operation with a fault at its first lasting step, then at its second, and so on.

The operation runs in a forked child, and only that child and its git see the fault: no real disk is filled.
"""

import errno
import gc
import io
import os
import pickle
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from unittest.mock import patch

import httpx
from filelock import FileLock, Timeout

from secondbrain import network
from secondbrain.errors import BrainError

GROWING = frozenset({"mkdir", "open", "write", "fsync", "rename", "commit", "git", "git midway"})
DISK = GROWING | {"remove"}
NETWORK = frozenset({"request", "reply"})
MIDWAY_BYTES = 2048  # how far git gets into a file

_FILE_CALLS = {"replace": "rename", "rename": "rename", "unlink": "remove", "remove": "remove", "rmdir": "remove"}
_GIT_ONLINE = ("fetch", "push", "ls-remote")
_GIT_WRITES = (
    *("fetch", "push", "merge", "read-tree", "checkout-index", "update-index"),
    *("write-tree", "commit-tree", "hash-object", "update-ref"),
)
_SQLITE_ERRORS = {
    errno.ENOSPC: (sqlite3.SQLITE_FULL, "database or disk is full"),
    errno.EACCES: (sqlite3.SQLITE_READONLY, "attempt to write a readonly database"),
}


@dataclass(frozen=True)
class Fault:
    name: str
    steps: frozenset  # the kinds of step that it can strike
    cause: str = ""  # a pattern that the message must match, if the operation fails
    error: int | None = None  # the step fails with this errno
    lasts: bool = False  # and so does every later one
    signal: int | None = None
    event: Callable[[], None] | None = None  # or this happens just before the step
    spares: Callable[[str, str], bool] = lambda kind, target: False

    def can_strike(self, kind, target):
        return kind in self.steps and not self.spares(kind, target)


_FULL, _DENIED = "No space left|disk is full|File too large", "Permission denied|readonly"
KILL = Fault("kill", DISK | NETWORK, signal=signal.SIGKILL)
CTRL_C = Fault("Ctrl-C", DISK - {"git midway"} | NETWORK, signal=signal.SIGINT)
FULL_ONCE = Fault("full disk", GROWING, _FULL, errno.ENOSPC)
FULL = Fault("full disk", GROWING, _FULL, errno.ENOSPC, lasts=True)
DENIED_ONCE = Fault("permission", DISK - {"git midway"}, _DENIED, errno.EACCES)
DENIED = Fault("permission", DISK - {"git midway"}, _DENIED, errno.EACCES, lasts=True)
OFFLINE_ONCE = Fault("network", NETWORK, "reach|Connection reset", errno.ECONNRESET)
OFFLINE = Fault("network", NETWORK, "reach|Connection reset", errno.ECONNRESET, lasts=True)


@dataclass
class Outcome:
    steps: list = field(default_factory=list)  # the kind and the target of each
    struck: str | None = None  # the step; None when the operation has fewer
    killed: bool = False
    result: object = None
    error: str | None = None  # of a BrainError
    crash: str | None = None  # the traceback of any other
    locked_calls: list = field(default_factory=list)  # requests made under a lock that a capture needs


def attempt(operation, fault=None, step=0, state=None):
    """Run `operation` in a child, where `fault` strikes its `step`-th step. `state` is the folder with the locks."""
    with tempfile.TemporaryFile() as report:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # forking beside idle threads
            child = os.fork()
        if child == 0:
            try:
                _Child(report.fileno(), fault, step, state).run(operation)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        report.seek(0)
        return pickle.load(report)


def killed_at(step, operation):
    """Returns whether the operation was killed; False means that it has fewer steps."""
    outcome = attempt(operation, Fault("kill", DISK - {"open", "write"}, signal=signal.SIGKILL), step)
    assert (outcome.error, outcome.crash) == (None, None)
    return outcome.killed


@contextmanager
def quick_network():
    """Many attempts need neither the pause before a retry nor, on loopback, a store of certificates."""

    class Client(httpx.Client):
        def __init__(self, **options):
            super().__init__(**options | {"verify": False})

    start = network.Service.__init__
    defaults = tuple((lambda _: None) if value is time.sleep else value for value in start.__defaults__)
    with patch.object(start, "__defaults__", defaults), patch.object(httpx, "Client", Client):
        yield


class _Child:
    def __init__(self, report, fault, step, state):
        self._report, self._fault, self._step, self._state = report, fault, step, state
        self._outcome = Outcome()
        self._paused, self._met = False, 0

    def run(self, operation):
        gc.disable()  # it would copy every page of the parent
        self._arm()
        try:
            self._outcome.result = operation()
        except BrainError as error:
            self._outcome.error = str(error)
        except KeyboardInterrupt:
            self._outcome.killed = True
        except BaseException:
            self._outcome.crash = traceback.format_exc()
        os.write(self._report, pickle.dumps(self._outcome))

    def _strikes(self, kind, target):
        fault, outcome = self._fault, self._outcome
        if self._paused:
            return False
        outcome.steps.append(step := (kind, Path(str(target)).name))
        if fault is None or not fault.can_strike(*step):
            return False
        self._met += 1
        if self._met == self._step:
            outcome.struck = " ".join(step)
        return self._met == self._step or (fault.lasts and outcome.struck is not None)

    def _strike(self):
        """Gives the error that the step is to fail with, if any."""
        fault = self._fault
        if fault.signal == signal.SIGINT:
            raise KeyboardInterrupt
        if fault.signal:
            self._outcome.killed = True
            os.write(self._report, pickle.dumps(self._outcome))
            os.kill(os.getpid(), fault.signal)
        if fault.event:
            self._unwatched(fault.event)
            return None
        if fault.error == errno.ENOSPC:
            usage = shutil.disk_usage("/")._replace(free=0)
            shutil.disk_usage = lambda _: usage
        return OSError(fault.error, os.strerror(fault.error))

    def _reach(self, kind, target):
        if self._strikes(kind, target) and (error := self._strike()):
            raise error

    def _unwatched(self, action):
        self._paused = True
        try:
            action()
        finally:
            self._paused = False

    def _arm(self):
        for name, kind in _FILE_CALLS.items():
            setattr(os, name, partial(self._file_call, kind, getattr(os, name)))
        os.fsync = partial(self._file_call, "fsync", lambda _: None)  # only a power cut would tell
        os.mkdir = partial(self._file_call, "mkdir", os.mkdir)
        io.open = partial(self._open, io.open)
        subprocess.run = partial(self._run_program, subprocess.run)
        sqlite3.connect = partial(sqlite3.connect, factory=self._connection_class())
        for client in filter(None, (httpx, sys.modules.get("httpx2"))):  # Hugging Face's library uses the second
            transport = client.HTTPTransport
            send = partial(self._request, client, transport.handle_request)
            transport.handle_request = lambda transport, request, send=send: send(transport, request)

    def _file_call(self, kind, function, *arguments, **options):
        target = arguments[kind == "rename"]
        is_idle = kind in ("mkdir", "remove") and not options and os.path.lexists(target) == (kind == "mkdir")
        if not is_idle:
            self._reach(kind, target)
        return function(*arguments, **options)

    def _open(self, function, file, mode="r", *arguments, **options):
        if isinstance(file, int) or not set(mode) & set("wax"):
            return function(file, mode, *arguments, **options)
        self._reach("open", file)
        handle = function(file, mode, *arguments, **options)
        handle.write = partial(self._write, handle, handle.write, file)
        return handle

    def _write(self, handle, write, file, data):
        """The fault comes when half is written."""
        half = len(data) // 2
        if not self._strikes("write", file):
            return write(data)
        write(data[:half])
        handle.flush()
        if error := self._strike():
            raise error
        return half + write(data[half:])

    def _connection_class(self):
        child = self

        class Connection(sqlite3.Connection):
            def __init__(self, path, *arguments, **options):
                super().__init__(path, *arguments, **options)
                self._path, self._committed = path, 0
                with suppress(sqlite3.Error, ValueError):  # damage is for the product to find
                    self.execute("pragma synchronous = off")

            def execute(self, statement, *values):
                if statement == "commit":
                    self._before_commit()
                return super().execute(statement, *values)

            def commit(self):
                self._before_commit()
                super().commit()

            def __exit__(self, kind, *details):
                if kind is None:
                    self._before_commit()
                return super().__exit__(kind, *details)

            def _before_commit(self):
                changed, self._committed = self.total_changes > self._committed, self.total_changes
                if changed and child._strikes("commit", self._path) and (failure := child._strike()):
                    self.rollback()
                    code, words = _SQLITE_ERRORS[failure.errno]
                    error = sqlite3.OperationalError(words)
                    error.sqlite_errorcode = code
                    raise error

        return Connection

    def _request(self, client, send, transport, request):
        self._check_locks(request.url.path)
        try:
            self._reach("request", request.url.path)
            response = send(transport, request)
            self._reach("reply", request.url.path)
        except OSError as error:
            raise client.ConnectError(str(error)) from error
        return response

    def _run_program(self, run, command, **options):
        verb = next((word for word in command[1:] if word in (*_GIT_WRITES, *_GIT_ONLINE)), None)
        if command[0] != "git" or verb is None:
            return run(command, **options)
        try:
            if verb in _GIT_ONLINE:
                self._check_locks(f"git {verb}")
                self._reach("request", verb)
            done = self._git(partial(run, command, **options), verb + " -u" * ("-u" in command))
            if verb in _GIT_ONLINE:
                self._reach("reply", verb)
        except OSError as error:
            if error.filename:  # git itself could not be started
                raise
            return subprocess.CompletedProcess(command, 128, b"", f"fatal: {error.strerror}".encode())
        return done

    def _git(self, run, verb):
        """The real git meets a limit on the size of its files, which either fails its write or kills it there."""
        for kind, room in (("git", 0), ("git midway", MIDWAY_BYTES)):
            if not self._strikes(kind, verb):
                continue
            is_kill = self._fault.signal == signal.SIGKILL
            if is_kill or self._fault.error == errno.ENOSPC:
                done = run(preexec_fn=partial(_limit_files, room, is_kill))
                self._strike()
                return done
            if error := self._strike():
                raise error
        return run()

    def _check_locks(self, call):
        def check():
            try:
                with FileLock(self._state / "write.lock", timeout=0):
                    db = sqlite3.Connection(self._state / "state.db", timeout=0)
                    db.execute("begin immediate")
                    db.close()
            except (Timeout, sqlite3.Error) as error:
                if isinstance(error, Timeout) or error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    self._outcome.locked_calls.append(call)

        if self._state and (self._state / "state.db").exists():
            self._unwatched(check)


def _limit_files(size, kills):
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if kills else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
