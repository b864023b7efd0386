"""What should happen by itself: the backup, the schedule, and the work that waits for them."""

import re
import shutil
from collections.abc import Iterator
from datetime import timedelta

from secondbrain.backup import setup
from secondbrain.backup.exchange import first_few
from secondbrain.backup.repository import Repository
from secondbrain.backup.trouble import in_plain_words
from secondbrain.config import backup as backup_settings
from secondbrain.config import core, tasks
from secondbrain.doctor.check import Finding, Status, failure
from secondbrain.doctor.rehearsal import Rehearsal
from secondbrain.errors import BrainError
from secondbrain.filing import sync
from secondbrain.filing.backlog import waiting
from secondbrain.inbox import held, recordings
from secondbrain.language.plural import count
from secondbrain.reports import delivery
from secondbrain.reports.questions import offer_back
from secondbrain.schedule.runner import UNFINISHED, plan
from secondbrain.tasks.mirror.ledger import Ledger
from secondbrain.tasks.todoist.api import Todoist

LATE_JOB = timedelta(hours=1)
LATE_ENTRY = timedelta(days=2)
_START_SCHEDULE = "Keep `brain bot` running, or set up a timer with `brain schedule install`."


def git(workspace: Rehearsal) -> Iterator[Finding]:
    if workspace.settings[backup_settings.BACKUP]:
        yield from _backup(workspace)
    for path in setup.waiting_conflicts(workspace):
        fix = "Copy what you want from it into the note, then delete it."
        yield Finding("warning", f"A conflict between two machines waits in {path}.", fix)


def schedule(workspace: Rehearsal) -> Iterator[Finding]:
    if workspace.settings[core.READ_ONLY]:
        return
    planned, now = plan(workspace), workspace.now()
    last = max((job.last_success for job in planned.jobs if job.last_success), default=None)
    # A job that fails stays due, and has its own finding.
    late = [job.name for job in planned.jobs if job.next and job.next < now - LATE_JOB and not job.error]
    if last is None and delivery.usual(workspace):
        yield Finding("warning", "No job has run yet, so no report is sent.", _START_SCHEDULE)
    elif last and (late or now - last > LATE_JOB):
        overdue = f" Overdue: {', '.join(late)}." if late else ""
        yield Finding("warning", f"A job last ran on {last:%Y-%m-%d at %H:%M}.{overdue}", _START_SCHEDULE)
    elif last:
        yield Finding("ok", f"A job last ran at {last:%H:%M}")
    for job in planned.jobs:
        if job.error == UNFINISHED:
            fix = f"If this lasts, `brain schedule run {job.name}` shows where it stops."
            yield Finding("warning", f"The job {job.name} is under way, or was interrupted.", fix)
        elif job.error:
            yield failure(f"The job {job.name} fails: {job.error}", f"Try it with `brain schedule run {job.name}`.")


def queues(workspace: Rehearsal) -> Iterator[Finding]:
    backlog, untranscribed = waiting(workspace), recordings.waiting(workspace)
    entries, found = backlog.entries, [failure(copy, "")._replace(status="warning") for copy in backlog.copies]
    if (lost := backlog.missing) and offer_back(workspace, lost):  # not what the user has said no to
        detail = (
            f"{count(len(lost), 'capture is', 'captures are')} no longer in the vault, the first from {lost[0].path}."
        )
        found.append(Finding("warning", detail, "Run `brain status`, which offers to put each back."))
    if kept := held.files(workspace.settings):
        detail = f"{count(len(kept), 'capture waits', 'captures wait')} in {kept[0].parent} for a vault."
        found.append(Finding("warning", detail, "Run `brain process` for that vault."))
    if entries:
        detail = f"{count(len(entries), 'entry waits', 'entries wait')} to be filed"
        if workspace.now() - entries[0].at > LATE_ENTRY:
            machine = sync.filed_elsewhere(workspace)
            fix = f"Run `brain process` on {machine}, or `brain backup claim`." if machine else "Run `brain process`."
            found.append(Finding("warning", f"{detail}, the oldest since {entries[0].at:%Y-%m-%d}.", fix))
        else:
            found.append(Finding("ok", detail))
    if untranscribed:
        detail = f"{count(len(untranscribed), 'recording waits', 'recordings wait')} to be transcribed."
        found.append(Finding("warning", detail, "Run `brain schedule run recordings`."))
    if messages := delivery.waiting(workspace):
        cause = next((message.error for message in messages if message.error), "")
        detail = f"{count(len(messages), 'message waits', 'messages wait')} to be delivered. {cause}"
        found.append(Finding("warning", detail.strip(), "Run `brain sync`."))
    if tasks.list_name(workspace.settings) == "todoist":
        links = Ledger(workspace.state, Todoist.name).links.values()
        if unsent := [sent for link in links for sent in link.outbox.values() if not sent.accepted]:
            cause = next((sent.error for sent in unsent if sent.error), "")
            detail = f"{count(len(unsent), 'change waits', 'changes wait')} to go to Todoist. {cause}"
            found.append(Finding("warning", detail.strip(), "Run `brain sync`."))
    yield from found or [Finding("ok", "Nothing waits")]


def _backup(workspace: Rehearsal) -> Iterator[Finding]:
    if not shutil.which("git"):
        yield Finding("problem", "The backup is on, but there is no git.", "Install git.")
        return
    try:
        if (repository := Repository.find(workspace.root)) is None:
            yield Finding("problem", "The backup is on, but the vault is in no repository.", "Run `brain backup on`.")
            return
        standing = setup.status(workspace)
    except BrainError as error:
        yield _advised("problem", f"The backup is stopped: {error}.")
        return
    lacking = standing.lacking
    if lacking.stopped:
        yield _advised("problem", lacking.stopped)
    yield from (_advised("warning", text) for text in (*first_few(lacking.held_back), *lacking.remarks))
    if lacking.plugins:
        yield Finding("ok", lacking.plugins.rstrip("."))
    if not (remote := repository.remote):
        yield Finding("warning", "The backup is on this disk alone.", "Add a remote with `brain backup on REMOTE`.")
        return
    try:
        with in_plain_words():
            repository.online("ls-remote", "--", remote, "HEAD")
    except BrainError as error:
        yield _advised("problem", f"Cannot reach {standing.remote}: {error}.")
    else:
        elsewhere = f". {standing.filed_elsewhere} files this vault" if standing.filed_elsewhere else ""
        if not lacking.stopped:
            yield Finding("ok", f"Backed up to {standing.remote}{elsewhere}")
    if standing.unpushed:
        unpushed = count(standing.unpushed, "commit is", "commits are")
        yield Finding("warning", f"{unpushed} not pushed.", "Run `brain backup`.")


def _advised(status: Status, text: str) -> Finding:
    """The backup's sentences give the cause, and then what to do."""
    detail, *advice = re.split(r"(?<=\.) (?=[A-Z`])(?!.* is not backed up)", text, maxsplit=1)
    return Finding(status, detail, advice[0] if advice else "Run `brain backup`.")
