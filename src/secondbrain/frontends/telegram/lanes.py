"""Runs the steps: a thread for each lane, and what happens when a step fails."""

import threading
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from secondbrain.bot.message import Message, Outgoing
from secondbrain.bot.store import Job, Lane, Post, Store
from secondbrain.errors import (
    BrainError,
    BusyError,
    NotFoundError,
    RefusedError,
    ServiceError,
    UsageError,
    VaultError,
    described,
    is_expected,
)
from secondbrain.frontends.telegram import commands, days, files, intake, talk
from secondbrain.frontends.telegram.step import Step, parts, shown
from secondbrain.retries import backoff
from secondbrain.telegram import Telegram
from secondbrain.workspace import Workspace

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 120
MOST_FAILURES = 3  # of a kind that waiting does not cure
MOST_REFUSED_DOWNLOADS = 720  # a day of them. Telegram words a passing failure as it does a lasting one
MOST_STARTS = 5  # of a step during which the process died
RETELL_SECONDS = 3600
MEDIA_SECONDS = 120  # how long an instruction waits for the earlier recording or file that it may be about
_STEPS: dict[Lane, Callable[[Step], None]] = {
    "sort": intake.sort,
    "fetch": files.fetch,
    "listen": files.listen,
    "look": files.look,
    "talk": talk.talk,
    "file": commands.file,
    "status": commands.status,
    "days": days.show,
}
_INCOMING = ("sort", "fetch", "listen", "look")
_QUICK = ("sort", "signal", "send")


class Lanes:
    def __init__(self, workspace: Workspace, store: Store, telegram: Telegram) -> None:
        self._workspace, self._store, self._telegram = workspace, store, telegram
        self._jobs = {job.id: job for job in store.jobs()}
        self._changed = threading.Condition()
        self._closed = False
        self._told: dict[object, float] = {}

    def start(self) -> None:
        self._open(lane for lane in get_args(Lane) if lane not in _STEPS)
        suspects = [job for job in self._jobs.values() if job.starts == MOST_STARTS - 1]
        threading.Thread(target=self._begin, args=(suspects,), name="last tries", daemon=True).start()

    def close(self, seconds: float) -> None:
        """Let quick work end. The rest is taken up again at the next start."""
        with self._changed:
            self._changed.wait_for(
                lambda: not any(job.lane in _QUICK and not job.failures for job in self._jobs.values()), seconds
            )
            self._closed = True
            self._changed.notify_all()
            cut_off = [job for lane in _STEPS if (job := self._next(lane))]
        with suppress(BrainError):
            for job in cut_off:
                self._store.forgive(job)

    def receive(self, messages: Sequence[Message]) -> None:
        """When this returns, they are on the disk. If they cannot be, their senders are told."""
        try:
            self._put(self._store.add([self._redacted(message) for message in messages]))
        except BrainError as error:
            for message in messages:
                self._warn(message, "cannot store", error)
            raise

    def post(self, posts: Sequence[Post]) -> None:
        self._put(self._store.finish(None, posts))

    def _redacted(self, message: Message) -> Message:
        redact = self._workspace.redact
        earlier = message.earlier and replace(message.earlier, text=redact(message.earlier.text))
        return replace(message, text=redact(message.text), earlier=earlier)

    def _put(self, jobs: list[Job], done: Job | None = None) -> None:
        with self._changed:
            if done:
                del self._jobs[done.id]
            self._jobs = dict(sorted((self._jobs | {job.id: job for job in jobs}).items()))
            self._changed.notify_all()

    def _begin(self, suspects: list[Job]) -> None:
        """A death counts against every step under way. A last try runs alone, so that none is blamed for another."""
        for job in suspects:
            if not self._closed:
                self._do(job)
        self._open(_STEPS)

    def _open(self, lanes: Iterable[Lane]) -> None:
        for lane in lanes:
            threading.Thread(target=self._work, args=(lane,), name=lane, daemon=True).start()

    def _work(self, lane: Lane) -> None:
        while job := self._take(lane):
            self._do(job)

    def _do(self, job: Job) -> None:
        try:
            if isinstance(job.body, Outgoing):
                self._send(job, job.body)
            else:
                self._advance(job, job.body)
        except Exception as error:  # the step's outcome could not be stored, or the chat cannot be reached
            if not self._closed:
                self._log(error)
                self._rest(job, error)

    def _take(self, lane: Lane) -> Job | None:
        with self._changed:
            while not self._closed:
                if job := self._next(lane):
                    return job
                self._changed.wait(0.1 if any(job.lane == lane for job in self._jobs.values()) else None)
        return None

    def _next(self, lane: Lane) -> Job | None:
        now, earlier = time.monotonic(), list[Job]()
        for job in self._jobs.values():
            if job.lane == lane and job.rests_until <= now and not any(_waits(job, other, now) for other in earlier):
                return job
            earlier.append(job)
        return None

    def _send(self, job: Job, outgoing: Outgoing) -> None:
        if outgoing.html or not job.failures:
            try:
                self._deliver(outgoing)
            except RefusedError as error:
                self._log(error)
            job.body = Outgoing(outgoing.chat)  # so that it is not sent again if only the next line fails
        self._put(self._store.finish(job), job)

    def _deliver(self, outgoing: Outgoing) -> None:
        if outgoing.reaction and outgoing.about:
            with suppress(RefusedError):
                return self._telegram.react(outgoing.chat, outgoing.about, outgoing.reaction)
        if outgoing.html:
            self._telegram.send(outgoing.chat, outgoing.html, outgoing.buttons, outgoing.about, outgoing.silent)
        else:
            self._telegram.call("sendChatAction", chat_id=outgoing.chat, action="typing")
        return None

    def _advance(self, job: Job, message: Message) -> None:
        step = self._step(message)
        try:
            if job.starts >= MOST_STARTS:
                raise RuntimeError("the bot stopped each time that it worked on this")
            if job.lane != "sort":  # which loads nothing large, and must be quick
                self._store.start(job)
            if job.lane == "talk" and not message.is_saved:
                self.post([Post(Outgoing(message.chat))])
            _STEPS[job.lane](step)
        except Exception as error:  # one message must not stop the others
            if self._closed:
                return None
            self._log(error)
            if self._is_worth_retrying(job, error):
                self._rest(job, error)
                if is_expected(error) and job.failures >= MOST_FAILURES:
                    self._warn(message, "not yet", error)
                return self._store.forgive(job)
            step = self._given_up(job, message, error)
        self._put(self._store.finish(job, step.posts, step.kept, step.next), job)

    def _is_worth_retrying(self, job: Job, error: Exception) -> bool:
        if isinstance(error, UsageError | NotFoundError) or job.starts >= MOST_STARTS:
            return False
        if job.lane in ("file", "status", "days"):  # nothing is lost, and the user can ask again
            return False
        if job.lane == "fetch" and isinstance(error, ServiceError):
            return not isinstance(error, RefusedError) or job.failures + 1 < MOST_REFUSED_DOWNLOADS
        is_disk = isinstance(error, VaultError | OSError) or type(error) is BrainError
        return is_disk or job.failures + 1 < MOST_FAILURES

    def _given_up(self, job: Job, message: Message, error: Exception) -> Step:
        step, cause = self._step(message), shown(self._cause(error))
        try:
            outcome = intake.rescue(step, job.lane)
        except Exception as again:
            if isinstance(again, VaultError | OSError):
                raise
            self._log(again)
            outcome = "not kept"
        step.reply(step.say(outcome, cause))
        return step

    def _rest(self, job: Job, error: Exception) -> None:
        usual = backoff(job.failures, FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
        job.rests_until = time.monotonic() + (error.wait_seconds if isinstance(error, BusyError) else usual)
        job.failures += 1

    def _warn(self, message: Message, phrase: str, error: Exception) -> None:
        """Not through the queue, since the disk may be what has failed."""
        text = self._step(message).say(phrase, shown(self._cause(error)))
        if self._is_news((message.chat, text)):
            try:
                self._deliver(parts(message.chat, text, [], message.id)[0])
            except BrainError:
                del self._told[message.chat, text]

    def _log(self, error: Exception) -> None:
        text = str(error) if is_expected(error) else "".join(traceback.format_exception(error)).rstrip()
        if self._is_news(text):
            self._workspace.notify(self._workspace.gate.text(text))

    def _is_news(self, what: object) -> bool:
        now = time.monotonic()
        with self._changed:
            self._told = {told: at for told, at in self._told.items() if now - at < RETELL_SECONDS}
            return self._told.setdefault(what, now) is now

    def _cause(self, error: Exception) -> str:
        return self._workspace.gate.message(described(error))

    def _step(self, message: Message) -> Step:
        return Step(self._workspace.outward, self._store, self._telegram, message)


def _waits(job: Job, earlier: Job, now: float) -> bool:
    """Whether `job` has to let one that came before it go first."""
    message, before = job.body, earlier.body
    if isinstance(message, Outgoing) or isinstance(before, Outgoing):
        return earlier.lane == job.lane and message.chat == before.chat
    if message.edit and message.key == before.key:
        return True
    if earlier.failures or message.chat != before.chat:
        return False
    if job.lane == "sort":
        return False
    looks_back = message.is_order or (job.lane == "talk" and message.earlier is not None)
    is_coming_in = earlier.lane in _INCOMING or (earlier.lane == "talk" and before.is_saved)
    return looks_back and is_coming_in and now - job.since < MEDIA_SECONDS
