"""The facade that every front end shares: a class for each area, which delegates and holds no logic."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from secondbrain.config import Settings
from secondbrain.errors import BrainError
from secondbrain.workspace import Notify, Progress, Workspace


class _Late:
    """Our package, with each module imported when it is first named, so that a command loads only what it uses."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        package = importlib.import_module(self._name)
        found = getattr(package, name, None) or importlib.import_module(f"{self._name}.{name}")
        return _Late(found.__name__) if hasattr(found, "__path__") else found


if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.agenda.days
    import secondbrain.agenda.feed
    import secondbrain.agenda.spans
    import secondbrain.agenda.wording
    import secondbrain.answers.answer
    import secondbrain.answers.live
    import secondbrain.answers.pipeline
    import secondbrain.answers.reach
    import secondbrain.answers.source_list
    import secondbrain.answers.verification
    import secondbrain.backup.setup
    import secondbrain.chat.exchange
    import secondbrain.chat.reply
    import secondbrain.chat.turns
    import secondbrain.doctor
    import secondbrain.doctor.trials
    import secondbrain.filing.backlog
    import secondbrain.filing.corrections
    import secondbrain.filing.pipeline
    import secondbrain.filing.sync
    import secondbrain.garden.backlinks
    import secondbrain.garden.brief
    import secondbrain.garden.descriptions
    import secondbrain.garden.graph
    import secondbrain.garden.health
    import secondbrain.garden.link_suggestions
    import secondbrain.garden.maps
    import secondbrain.garden.mover
    import secondbrain.garden.proposals
    import secondbrain.garden.repair
    import secondbrain.garden.viewer
    import secondbrain.gate
    import secondbrain.inbox.attachments
    import secondbrain.inbox.capture
    import secondbrain.inbox.held
    import secondbrain.inbox.media
    import secondbrain.inbox.redacted
    import secondbrain.index.index
    import secondbrain.index.query
    import secondbrain.index.search
    import secondbrain.index.similarity
    import secondbrain.language.messages
    import secondbrain.language.periods
    import secondbrain.local_models.files
    import secondbrain.local_models.supply
    import secondbrain.memory.access
    import secondbrain.memory.context
    import secondbrain.memory.deletion
    import secondbrain.memory.dream.pipeline
    import secondbrain.memory.dream.scanner
    import secondbrain.memory.edits
    import secondbrain.memory.entry
    import secondbrain.memory.exports
    import secondbrain.memory.imports
    import secondbrain.memory.recall
    import secondbrain.memory.upkeep
    import secondbrain.models.status
    import secondbrain.paths
    import secondbrain.reports.daily
    import secondbrain.reports.digest
    import secondbrain.reports.goals
    import secondbrain.reports.items
    import secondbrain.reports.outlook
    import secondbrain.reports.page
    import secondbrain.reports.questions
    import secondbrain.reports.saved
    import secondbrain.reports.saved_files
    import secondbrain.reports.weekly
    import secondbrain.runs.journal
    import secondbrain.runs.undo
    import secondbrain.schedule.runner
    import secondbrain.schedule.timer
    import secondbrain.sources.connections
    import secondbrain.sources.document
    import secondbrain.sources.oauth
    import secondbrain.tasks.actions
    import secondbrain.tasks.task
    import secondbrain.understanding.lessons
    import secondbrain.vault.display
    import secondbrain.vault.links
    import secondbrain.vault.note
    import secondbrain.vault.setup  # noqa: F401  (all of these are reached through `core`)
else:
    core = _Late("secondbrain")


class Brain:
    def __init__(
        self,
        settings: Settings,
        notify: Notify = lambda _: None,
        progress: Progress = lambda *_: None,
        clock: Callable[[], datetime] | None = None,
        for_agent: bool = False,
    ) -> None:
        """`for_agent` keeps private folders out of searches, answers, notes read and tasks."""
        self.settings = settings
        workspace = Workspace(settings, notify, progress, clock)
        self.workspace = workspace = workspace.outward if for_agent else workspace
        self.inbox = Inbox(workspace)
        self.notes = Notes(workspace)
        self.reading = Reading(workspace)
        self.filing = Filing(workspace)
        self.tasks = Tasks(workspace)
        self.agenda = Agenda(workspace)
        self.answers = Answers(workspace)
        self.history = History(workspace)
        self.conversation = Conversation(workspace)
        self.checking = Checking(workspace)
        self.reports = Reports(workspace)
        self.schedule = Schedule(workspace)
        self.backup = Backup(workspace)
        self.memory = Memory(workspace)
        self.doctor = Doctor(workspace)
        self.dream = Dream(workspace)
        self.garden = Garden(workspace)
        self.sources = Sources(workspace)
        self.connections = Connections(workspace)

    def now(self) -> datetime:
        return self.workspace.now()

    def today(self) -> date:
        return self.workspace.today()

    def day_of(self, moment: datetime) -> date:
        return self.workspace.spoken(moment).date()

    @property
    def gate(self) -> core.gate.Gate:
        """For whatever a front end sends beyond this machine."""
        return self.workspace.gate


class Area:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace


class Inbox(Area):
    def init(self) -> core.vault.setup.Setup:
        return core.vault.setup.init(self._workspace)

    def add(
        self, text: str, at: datetime | None = None, type: str = "text", key: str | None = None
    ) -> core.inbox.capture.Captured:
        workspace = core.inbox.capture.forgiving(self._workspace)
        core.vault.setup.ensure_vault(workspace)
        return core.inbox.capture.capture(workspace, text, at, type, key)

    @staticmethod
    def add_or_hold(settings: Settings, notify: Notify, text: str, at: datetime | None) -> core.inbox.capture.Captured:
        """Like `add`, but needs no working settings or vault to keep the words."""
        return core.inbox.held.capture_or_hold(settings, notify, text, at)

    def add_file(
        self, file: Path, caption: str = "", at: datetime | None = None, is_audio: bool = False
    ) -> core.inbox.media.Attached:
        return self.upload(file.name, core.inbox.attachments.read_file(file), caption, at, is_audio=is_audio)

    def upload(
        self,
        name: str,
        data: bytes,
        caption: str = "",
        at: datetime | None = None,
        key: str | None = None,
        is_audio: bool = False,
    ) -> core.inbox.media.Attached:
        """The file is saved first. What then cannot be read of it is in the result's `problems`, and is not raised."""
        workspace = core.inbox.capture.forgiving(self._workspace)
        core.vault.setup.ensure_vault(workspace)
        return core.inbox.media.add_file(workspace, data, name, caption, at, key, is_audio)

    def redacted(self) -> list[core.inbox.redacted.Listed]:
        return core.inbox.redacted.listed(self._workspace)

    def show_redacted(self, name: str) -> core.inbox.redacted.Opened:
        return core.inbox.redacted.show(self._workspace, name)

    def restore_redacted(self, name: str) -> core.inbox.redacted.PutBack:
        return core.inbox.redacted.put_back(self._workspace, name)

    def erase_redacted(self, name: str) -> None:
        core.inbox.redacted.erase(self._workspace, name)


class Notes(Area):
    def index(self, rebuild: bool = False) -> core.index.index.Indexed:
        index = self._workspace.index
        indexed = index.rebuild() if rebuild else index.refresh()
        index.embed()
        for job in ("answering", "prose"):
            self._workspace.local_model(job, may_wait=True)
        return indexed

    def private_patterns_unused(self) -> list[str]:
        return self._workspace.private_patterns_unused()

    def watching(self) -> AbstractContextManager[None]:
        """For a process that runs for long: keeps the index fresh meanwhile."""
        return self._workspace.index.watching()

    def search(
        self,
        query: str,
        limit: int = 10,
        kind: str | None = None,
        since: str | None = None,
        until: str | None = None,
        as_of: str | None = None,
    ) -> core.index.search.Results:
        """`since`, `until` and `as_of` are dates or plain words."""
        parsed, today = core.index.query.parse(query), self._workspace.today()
        parsed.conditions += [core.index.query.Condition("kind", kind)] if kind else []
        parsed.since = core.language.periods.read_period(since, today).first if since else None
        parsed.until = core.language.periods.read_period(until, today).last if until else None
        parsed.as_of = core.language.periods.read_period(as_of, today).last if as_of else None
        index = self._workspace.index
        parsed.project, parsed.by_meaning = self._workspace.project, index.is_watching
        found = index.search(parsed, limit)
        # Loading a model takes several times as long as a search, so a single command does so only if words fail.
        if index.has_vectors and not (parsed.by_meaning or all(term.count for term in found.terms)):
            found = index.search(replace(parsed, by_meaning=True), limit)
        return replace(found, query=query)

    def text(self, note: str) -> tuple[str, str]:
        """The path and the text of a note, which is given by its path or name."""
        path = self._workspace.find_note(note)
        return path, self._workspace.vault.read(path)

    def related(self, note: str, limit: int = 10) -> list[core.index.similarity.Related]:
        with self._workspace.index.steady():
            return self._workspace.index.related(self._workspace.find_note(note), limit)


class Reading(Area):
    """Safe for a remote caller: a `name` is a path in the vault or a name as in a link, never a file on disk."""

    def note(self, name: str) -> core.vault.note.Note:
        return core.garden.viewer.find(self._workspace, name)

    def text(self, name: str) -> core.garden.viewer.NoteText:
        return core.garden.viewer.text_of(self.note(name))

    def visible_lines(self, note: core.vault.note.Note) -> list[str]:
        return core.vault.display.visible_lines(note)

    def lines_at(self, note: core.vault.note.Note, anchor: str) -> tuple[int, int] | None:
        return core.vault.display.lines_at(note, anchor)

    def plain(self, text: str) -> str:
        return core.vault.display.one_line(text)

    def attachment(self, path: str) -> Path:
        return core.garden.viewer.attachment(self._workspace, path)

    def resolver(self) -> core.vault.links.Resolver:
        return self._workspace.index.resolver()

    def steady(self) -> AbstractContextManager[None]:
        """Compare with the disk once for all that this thread asks meanwhile."""
        return self._workspace.index.steady()

    def root(self) -> Path:
        return self._workspace.vault.root

    def count(self) -> int:
        return self._workspace.index.refresh().notes

    def kinds(self) -> list[str]:
        """The commonest first."""
        return core.garden.viewer.kinds(self._workspace)

    def completed(self, typed: str) -> str:
        """A search that is still being typed, with its last word finished."""
        return core.garden.viewer.completed(self._workspace, typed)

    def document_text(self, name: str, data: bytes) -> str:
        return core.garden.viewer.document_text(self._workspace, name, data)


class Filing(Area):
    def process(
        self, since: str | None = None, note: str | None = None, dry_run: bool = False, again: bool = False
    ) -> core.reports.items.Report:
        first = core.language.periods.read_period(since, self._workspace.today()).first if since else None
        return core.filing.pipeline.process(self._workspace, first, note, dry_run, again)

    def file_if_due_today(self, entry: str) -> core.reports.items.Report | None:
        """`entry` is a capture's id. None when it is left for the evening."""
        return core.filing.pipeline.file_if_due_today(self._workspace, entry)

    def correct(self, item: int | str, words: str) -> core.filing.corrections.Corrected:
        """`item` is a number in the last report, or an item's id. `words` are such as `not a task` or `friday`."""
        return core.filing.corrections.correct(self._workspace, str(item), words)

    def questions(self) -> list[core.reports.items.Question]:
        return core.reports.questions.waiting(self._workspace)

    def answer(self, question: int, choice: str) -> core.filing.corrections.Answered:
        """`choice` is `yes`, `no`, or the number of one of the question's choices."""
        return core.filing.corrections.answer(self._workspace, question, choice)

    def learned(self) -> list[core.understanding.lessons.Lesson]:
        """What corrections and answers have taught, the latest first."""
        return core.understanding.lessons.learned(self._workspace)

    def unlearn(self, lesson: int | None = None) -> int:
        """One lesson by its id, or all of them. Gives how many went."""
        return core.understanding.lessons.forget(self._workspace, lesson)

    def status(self) -> core.filing.backlog.Status:
        return core.filing.backlog.status(self._workspace)


class Tasks(Area):
    """A `reference` or `parent` is a task's id, its `path:line`, or words from its title.

    Days and times may be plain words.
    """

    def list(self, due_by: str | None = None, closed_too: bool = False) -> list[core.tasks.task.Task]:
        return core.tasks.actions.listed(self._workspace, due_by, closed_too)

    def add(
        self,
        title: str,
        day: str | None = None,
        time: str | None = None,
        priority: int = 4,
        repeat: str | None = None,
        labels: Sequence[str] = (),
        project: str | None = None,
        parent: str | None = None,
    ) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.add(self._workspace, title, day, time, priority, repeat, labels, project, parent)

    def change(
        self,
        reference: str,
        title: str | None = None,
        day: str | None = None,
        time: str | None = None,
        priority: int | None = None,
        repeat: str | None = None,
    ) -> core.tasks.actions.TaskChanged:
        """What is left out stays. The word `none` takes a day, time or repeat away."""
        edit = core.tasks.actions.read_edit(self._workspace, title, day, time, priority, repeat)
        return core.tasks.actions.change(self._workspace, reference, edit)

    def complete(self, reference: str) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.complete(self._workspace, reference)

    def cancel(self, reference: str) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.cancel(self._workspace, reference)

    def reopen(self, reference: str) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.reopen(self._workspace, reference)

    def reschedule(self, reference: str, day: str | None) -> core.tasks.actions.TaskChanged:
        return core.tasks.actions.reschedule(self._workspace, reference, day)


class Agenda(Area):
    """`when` is plain words, such as `next week`. Without any, it is today."""

    def days(self, when: str = "") -> core.agenda.days.Agenda:
        first, last = core.agenda.spans.days_asked(self._workspace, when, self._workspace.now(), self._say(when))
        return core.agenda.days.agenda(self._workspace, first, last)

    def text(self, agenda: core.agenda.days.Agenda, when: str = "") -> str:
        return core.agenda.wording.agenda_text(agenda, self._say(when), None)

    def brief(self) -> core.agenda.overview.Overview:
        with self._workspace.index.steady():
            return core.agenda.briefs.Briefs(self._workspace, self._say("").language).morning()

    def recap(self, when: str = "") -> core.agenda.overview.Overview:
        period = core.language.periods.read_period(when or "today", today := self._workspace.today())
        days = period.first, min(period.last, max(today, period.first))
        with self._workspace.index.steady():
            return core.agenda.briefs.Briefs(self._workspace, self._say(when).language).review(days)

    def people(self, name: str = "") -> core.agenda.overview.Overview:
        """Everyone with a card, or where things stand with one."""
        return (
            core.agenda.requests.found(self._dealings.about(name), "card", name) if name else self._dealings.everyone()
        )

    def merge(self, other: str, kept: str) -> core.reports.items.Report:
        """`other` need not have a card: it then becomes another name of `kept`."""
        return core.filing.pipeline.carry_out(self._workspace, "same_person", kept, other)

    def deals(self) -> core.agenda.overview.Overview:
        return self._dealings.deals()

    def waiting(self) -> core.agenda.overview.Overview:
        return self._dealings.everything_owed()

    def lists(self, name: str = "") -> core.agenda.overview.Overview:
        return core.agenda.requests.found(self._dealings.listed(name or None), "list", name)

    @property
    def _dealings(self) -> core.agenda.dealings.Dealings:
        return core.agenda.dealings.Dealings(self._workspace, self._say("").language)

    def exported(self) -> str:
        return core.agenda.feed.exported(self._workspace)

    def address(self) -> str:
        return core.agenda.feed.address(self._workspace.settings)

    def revoke(self) -> None:
        core.agenda.feed.revoke(self._workspace.settings)

    def opens(self, name: str) -> bool:
        return core.agenda.feed.opens(self._workspace.settings, name)

    def _say(self, when: str) -> core.language.messages.Messages:
        return core.language.messages.Messages("agenda", core.reports.outlook.language(self._workspace, when))


class Answers(Area):
    @staticmethod
    def most_file_bytes() -> int:
        return core.sources.document.MAX_FILE_BYTES

    def ask(
        self,
        question: str,
        *,
        strict: bool = False,
        quoted: bool = False,
        as_of: str | None = None,
        on_sentence: Callable[[str], None] | None = None,
        sources: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        entities: str = "",
        only_entities: Sequence[str] = (),
        one_by_one: bool = False,
        trusted: bool = False,
    ) -> core.answers.answer.Answer:
        """`strict` drops unsupported sentences, `quoted` uses no model, and `as_of` is a date or plain words.

        `on_sentence` gets each line of a model's answer once it is checked. If the model then fails,
        the result is a quoted answer, whose `model` is None.

        `sources` are as `--source` takes them, and `files` are contents by name. Only the user's own command line
        is `trusted`, which lets a question name local files and private addresses.
        """
        day = core.language.periods.read_period(as_of, self._workspace.today()).last if as_of else None
        uploads = [core.sources.document.Upload(name, content) for name, content in (files or {}).items()]
        reach = core.answers.reach.Reach(sources, uploads, entities, only_entities, trusted, one_by_one=one_by_one)
        return core.answers.pipeline.ask(
            self._workspace, question, strict=strict, quoted=quoted, as_of=day, on_sentence=on_sentence, reach=reach
        )

    def markdown(self, answer: core.answers.answer.Answer) -> str:
        """With links for citations, and fetched text escaped."""
        return core.answers.live.as_markdown(answer)

    def models(self, check: bool = False, fetch: bool = False) -> core.models.status.Status:
        """The model of each job, and the tokens used today. `check` tries each job on a made-up sample.

        `fetch` checks every byte of the local models, and waits for whatever has to be downloaded.
        """
        for model in core.local_models.files.MODELS.values() if fetch else ():
            core.local_models.supply.obtain(self._workspace.settings, model, self._workspace.progress, insist=True)
        return (core.doctor.trials.checked if check else core.models.status.status)(self._workspace)


class History(Area):
    def log(self, limit: int = 20) -> list[core.runs.journal.Run]:
        return self._workspace.writer.journal.recent(limit)

    def show(self, run: int) -> core.runs.journal.RunDetails:
        journal = self._workspace.writer.journal
        return core.runs.journal.RunDetails(
            journal.get(run), "".join(change.diff() for change in journal.changes(run)), journal.details(run)
        )

    def undo(self, run: int | None = None) -> core.runs.undo.Undone:
        return core.runs.undo.undo(self._workspace.writer, run)


class Conversation(Area):
    """Each conversation has a name, such as `telegram:42`, and remembers its exchange across restarts."""

    def say(
        self,
        message: str,
        conversation: str = "default",
        *,
        key: str | None = None,
        at: datetime | None = None,
        type: str = "text",
        materials: Sequence[core.chat.reply.Material] = (),
        on_line: Callable[[str], None] | None = None,
    ) -> core.chat.reply.Reply:
        """Capture a thought, answer a question or carry out an instruction.

        `message` must hold the user's own words only. Other people's go in `materials`, where they cause no write.
        A message with a `key` acts once, however often it is delivered. `at` is when it was sent, and `type` labels
        a capture, as `voice` does. `on_line` gets each line of the reply as soon as it is checked.

        What cannot be done as asked is told in the reply. A failure that a retry could cure is raised.
        """
        return core.chat.exchange.say(self._workspace, message, conversation, key, at, type, materials, on_line)

    def classify(
        self, message: str, conversation: str = "default", *, at: datetime | None = None
    ) -> core.chat.reply.Kind:
        """What `say` would take this for, by rules alone."""
        return core.chat.exchange.classify(self._workspace, message, conversation, at)

    def history(self, conversation: str = "default", limit: int = 50) -> list[core.chat.reply.Exchange]:
        """The latest last."""
        return core.chat.exchange.history(self._workspace, conversation, limit)

    def names(self) -> list[str]:
        return core.chat.turns.names(self._workspace)

    def forget(self, conversation: str = "default") -> int:
        """Erase the exchange, and give the number of messages. What it wrote to the vault stays."""
        return core.chat.exchange.forget(self._workspace, conversation)


class Checking(Area):
    def verify(
        self, text: str, notes: Sequence[str] = (), files: Sequence[Path] = ()
    ) -> core.answers.verification.Verification:
        """Check each sentence against the named notes and files, or with none against the whole vault.

        `files` may be anywhere on this machine, so a remote front end must not pass them on.
        """
        return core.answers.verification.verify(self._workspace, text, notes, files)

    def check(self, claim: str, sources: Sequence[str]) -> core.answers.verification.Checked:
        """Check one claim against the given texts."""
        return core.answers.verification.check_claim(self._workspace, claim, sources)


class Reports(Area):
    def last(self) -> core.reports.items.Report | None:
        return core.reports.outlook.last_report(self._workspace)

    def week(self, when: str | None = None, dry_run: bool = False) -> core.reports.digest.Digest:
        day = core.language.periods.read_period(when, self._workspace.today()).first if when else None
        return core.reports.weekly.week(self._workspace, day, dry_run)

    def goals(self) -> list[core.reports.goals.GoalStanding]:
        return core.reports.weekly.goals(self._workspace)

    def goals_folder(self) -> str:
        return self._workspace.layout.path("goals")

    def document(
        self, report: core.reports.items.Report | core.reports.digest.Digest, commands: bool = False
    ) -> core.reports.page.Page:
        """Call `text`, `markdown` or `html` on it. `commands` adds how to correct the report from a terminal."""
        return (
            core.reports.digest.document(report)
            if isinstance(report, core.reports.digest.Digest)
            else core.reports.daily.document(report, commands)
        )


class Schedule(Area):
    """A `system` is systemd, launchd, cron or windows. None is this machine's usual one."""

    def plan(self) -> core.schedule.runner.Plan:
        return core.schedule.runner.plan(self._workspace)

    def run(self, job: str | None = None) -> core.schedule.runner.Tick:
        """Do what is due and send what waits. Call it as often as once a minute, from any number of processes."""
        return core.schedule.runner.run(self._workspace, job)

    def timer(self, system: str | None = None) -> core.schedule.timer.Timer:
        """What `install` would set up."""
        return core.schedule.timer.describe(self._workspace, system)

    def install(self, system: str | None = None) -> core.schedule.timer.Timer:
        return core.schedule.timer.install(self._workspace, system)

    def uninstall(self, system: str | None = None) -> core.schedule.timer.Timer:
        return core.schedule.timer.uninstall(self._workspace, system)


class Backup(Area):
    def status(self) -> core.backup.setup.BackupStatus:
        return core.backup.setup.status(self._workspace)

    def turn_on(self, remote: str | None = None) -> core.backup.setup.BackupStatus:
        return core.backup.setup.turn_on(self._workspace, remote)

    def turn_off(self) -> core.backup.setup.BackupStatus:
        return core.backup.setup.turn_off(self._workspace)

    def run(self) -> core.backup.setup.BackupStatus:
        return core.backup.setup.run(self._workspace)

    def claim(self) -> core.backup.setup.BackupStatus:
        """Make this the machine that files."""
        return core.backup.setup.claim(self._workspace)

    def sync(self) -> core.filing.sync.SyncReport:
        """Back up, sync the task list, and deliver every message that waits."""
        return core.filing.sync.everything(self._workspace)


class Memory(Area):
    """`name` is an entry's id or title, or a note's path or name. `as_of` is a date or plain words."""

    def write_entry(
        self,
        kind: str,
        title: str,
        content: str,
        tags: Sequence[str] = (),
        *,
        source: str = "",
        project: str = "",
        supersedes: str | None = None,
        at: datetime | None = None,
    ) -> core.memory.edits.Written:
        """`source` says who wrote it, such as `cli`, `http` or `mcp`."""
        core.vault.setup.ensure_vault(self._workspace)
        entry = core.memory.entry.Entry(kind, title, content, list(tags), created=at, source=source, project=project)
        return core.memory.edits.write_entry(self._workspace, entry, supersedes)

    @property
    def project(self) -> str:
        """The project that this process runs in, or an empty string. Search and answers put its memory first."""
        return self._workspace.project

    def leave_project(self) -> None:
        """For a server, whose users are not in the folder that it happened to be started in."""
        self._workspace.project = ""

    def project_at(self, folder: Path) -> str:
        """The project that work in this folder belongs to, or an empty string."""
        return core.paths.project_at(folder, self._workspace.root)

    def show(self, name: str, touch: bool = True) -> core.memory.entry.Entry:
        return core.memory.edits.show(self._workspace, name, touch)

    def edit(
        self,
        name: str,
        *,
        kind: str | None = None,
        title: str | None = None,
        content: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        supersedes: str | None = None,
    ) -> core.memory.edits.Written:
        return core.memory.edits.edit(
            self._workspace,
            name,
            kind=kind,
            title=title,
            content=content,
            tags=tags,
            project=project,
            supersedes=supersedes,
        )

    def forget(self, name: str, purge: bool = False) -> core.memory.deletion.Forgotten:
        return core.memory.deletion.forget(self._workspace, name, purge)

    def export(self, folder: Path | None = None) -> core.memory.exports.Export:
        return (
            core.memory.exports.to_folder(self._workspace, folder)
            if folder
            else core.memory.exports.as_data(self._workspace)
        )

    def export_text(self) -> str:
        return core.memory.exports.as_stream(self._workspace)

    def import_entries(self, source: Path | str) -> core.memory.imports.Imported:
        """`source` is a file or folder, or the text of an export."""
        incoming = core.memory.imports.read_export(self._workspace, source)
        core.vault.setup.ensure_vault(self._workspace)
        return core.memory.imports.import_entries(self._workspace, incoming)

    def context(
        self, recent: int = 10, budget: int | None = None, project: str = "", as_of: str | None = None
    ) -> core.memory.context.Context:
        """Without private notes, since it is meant for an agent."""
        workspace, day = self._workspace, self._day(as_of)
        return core.memory.context.context(
            workspace, budget, recent, allowed=workspace.gate.admits, project=project, as_of=day
        )

    def recall(
        self, query: str = "", depth: str = "normal", limit: int = 10, as_of: str | None = None
    ) -> core.memory.recall.Recall:
        return core.memory.recall.recall(self._workspace, query, depth, limit, self._day(as_of))

    def opened(self, path: str) -> None:
        """For a front end that has just shown a note. It never fails."""
        core.memory.access.touch(self._workspace, [path])

    def touch(self, names: Sequence[str]) -> core.memory.upkeep.Tended:
        return core.memory.upkeep.touch(self._workspace, names)

    def pin(self, names: Sequence[str], pinned: bool = True) -> core.memory.upkeep.Tended:
        return core.memory.upkeep.pin(self._workspace, names, pinned)

    def stats(self) -> core.memory.upkeep.Stats:
        return core.memory.upkeep.stats(self._workspace)

    def decay(self, write: bool = False) -> core.memory.upkeep.Decayed:
        return core.memory.upkeep.decay(self._workspace, write)

    def _day(self, words: str | None) -> date | None:
        today = self._workspace.now().date()  # the forgetting curve goes by the calendar
        return min(core.language.periods.read_period(words, today).last, today) if words else None


class Doctor(Area):
    @staticmethod
    def unreadable_settings(error: BrainError) -> core.doctor.Check:
        return core.doctor.unreadable_settings(error)

    def examine(self) -> Iterator[core.doctor.Check]:
        """Changes nothing, and asks only the services that are set up."""
        return core.doctor.examine(self._workspace)


class Dream(Area):
    """`day` is a date or plain words. `command` is a distiller to use in place of the configured model."""

    def scan(self, add: Sequence[Path] = (), drop: Sequence[Path] = ()) -> core.memory.dream.scanner.Status:
        core.memory.dream.scanner.choose_folders(self._workspace, add, drop)
        return self.status()

    def status(self) -> core.memory.dream.scanner.Status:
        return core.memory.dream.scanner.scan(self._workspace)

    def due(self, day: str | None = None, limit: int | None = None) -> core.memory.dream.scanner.Due:
        return core.memory.dream.scanner.due_on(self._workspace, day, limit)

    def run(self, day: str | None = None, command: str | None = None) -> core.memory.dream.pipeline.Dreamt:
        """What was said on `day`, or else since yesterday began."""
        due = core.memory.dream.scanner.due_since_yesterday(self._workspace) if day is None else self.due(day)
        return self._distil(due, command)

    def catchup(self, command: str | None = None, limit: int | None = None) -> core.memory.dream.pipeline.Dreamt:
        return self._distil(self.due(limit=limit), command)

    def _distil(self, due: core.memory.dream.scanner.Due, command: str | None) -> core.memory.dream.pipeline.Dreamt:
        return core.memory.dream.pipeline.distil(self._workspace, due, command)


class Garden(Area):
    """A `note` is a path, or a name as in a link. Nothing is written without `apply`.

    `ids` choose among the proposals; without any, the sure ones are chosen. `within` is a folder or a note.
    """

    def health(self) -> core.garden.health.Health:
        return core.garden.health.health(self._workspace)

    def repair(self, ids: Collection[str] = (), apply: bool = False) -> core.garden.proposals.Proposed:
        return core.garden.repair.repair(self._before_change(apply), ids, apply)

    def suggest_links(
        self, within: str = "", ids: Collection[str] = (), apply: bool = False
    ) -> core.garden.proposals.Proposed:
        return core.garden.link_suggestions.suggest_links(self._before_change(apply), within, ids, apply)

    def suggest_descriptions(
        self, within: str = "", ids: Collection[str] = (), apply: bool = False
    ) -> core.garden.proposals.Proposed:
        return core.garden.descriptions.suggest_descriptions(self._before_change(apply), within, ids, apply)

    def move(self, note: str, destination: str, apply: bool = False) -> core.garden.mover.Moved:
        return core.garden.mover.move(self._before_change(apply), note, destination, apply)

    def maps(
        self, folders: Collection[str] = (), tags: Collection[str] = (), hubs: Collection[str] = (), apply: bool = False
    ) -> core.garden.maps.Mapped:
        return core.garden.maps.make_maps(self._before_change(apply), folders, tags, hubs, apply)

    def backlinks(self, note: str) -> list[core.garden.backlinks.Citation]:
        return core.garden.backlinks.backlinks(self._workspace, note)

    def neighbourhood(self, note: str, depth: int = 1, limit: int = 50) -> core.garden.graph.Neighbourhood:
        return core.garden.graph.neighbourhood(self._workspace, note, depth, limit)

    def path(self, first: str, second: str) -> list[core.garden.graph.Step] | None:
        return core.garden.graph.path_between(self._workspace, first, second)

    def overview(self, limit: int = 10) -> core.garden.graph.Overview:
        return core.garden.graph.overview(self._workspace, limit)

    def export_json(self) -> dict[str, Any]:
        return core.garden.graph.as_json(self._workspace)

    def export_graphml(self) -> str:
        return core.garden.graph.as_graphml(self._workspace)

    def brief(self, name: str, limit: int = 20) -> core.garden.brief.Brief:
        return core.garden.brief.brief(self._workspace, name, limit)

    def _before_change(self, apply: bool) -> Workspace:
        """These plan without the lock, and must not plan on half a run."""
        if apply and self._workspace.root.exists():
            self._workspace.writer.recover()
        return self._workspace


class Sources(Area):
    def installed(self) -> list[core.answers.source_list.Listed]:
        return core.answers.source_list.listed(self._workspace)

    def reports(self) -> list[core.reports.saved.Listed]:
        return core.reports.saved.listed(self._workspace)

    def save_report(
        self,
        name: str,
        prompt: str,
        when: str,
        to: Sequence[str] = (),
        sources: Sequence[str] = (),
        entities: str = "",
        trusted: bool = False,
    ) -> core.reports.saved.Listed:
        """`sources`, `entities` and `trusted` are as for `Answers.ask`."""
        report = core.reports.saved_files.SavedReport(prompt, when, [*to], [*sources], entities, trusted)
        return core.reports.saved.add(self._workspace, name, report)

    def run_report(self, name: str, dry_run: bool = False) -> core.reports.saved.Issued:
        return core.reports.saved.run(self._workspace, name, dry_run)

    def remove_report(self, name: str) -> None:
        core.reports.saved_files.remove(self._workspace.settings, name)


class Connections(Area):
    """A `service` is github, slack, zendesk or google. Nothing here gives a stored token back."""

    def listed(self) -> list[core.sources.connections.Connection]:
        return core.sources.connections.listed(self._workspace)

    def connect(self, service: str, token: str, address: str = "", user: str = "", client_id: str = "") -> str:
        """Try the token, store it, and give the account's name. The other arguments are Zendesk's."""
        return core.sources.connections.connect(self._workspace, service, token, address, user, client_id)

    def disconnect(self, service: str) -> None:
        core.sources.connections.disconnect(self._workspace, service)

    def begin_sign_in(
        self, service: str, redirect: str, client_id: str = "", client_secret: str = ""
    ) -> tuple[core.sources.oauth.SignIn, str]:
        """The attempt, and where to send the browser. The caller checks that it comes back with the `state`."""
        return core.sources.connections.begin_sign_in(self._workspace, service, redirect, client_id, client_secret)

    def finish_sign_in(self, attempt: core.sources.oauth.SignIn, code: str) -> None:
        core.sources.connections.finish_sign_in(self._workspace, attempt, code)
