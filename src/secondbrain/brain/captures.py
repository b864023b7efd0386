"""What is said: capturing it, filing it, talking, and taking it back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late
from secondbrain.config import Settings
from secondbrain.workspace import Notify

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.answers.answer
    import secondbrain.chat.exchange
    import secondbrain.chat.reply
    import secondbrain.chat.threads
    import secondbrain.chat.turns
    import secondbrain.filing.backlog
    import secondbrain.filing.corrections
    import secondbrain.filing.diary
    import secondbrain.filing.pipeline
    import secondbrain.filing.revisions
    import secondbrain.inbox.albums
    import secondbrain.inbox.attachments
    import secondbrain.inbox.capture
    import secondbrain.inbox.held
    import secondbrain.inbox.media
    import secondbrain.inbox.redacted
    import secondbrain.language.periods
    import secondbrain.reports.items
    import secondbrain.reports.questions
    import secondbrain.runs.journal
    import secondbrain.runs.undo
    import secondbrain.tasks.task
    import secondbrain.understanding.lessons
    import secondbrain.vault.setup  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Inbox(Area):
    def init(self) -> core.vault.setup.Setup:
        return core.vault.setup.init(self._workspace)

    def add(
        self, text: str, at: datetime | None = None, type: str = "text", key: str | None = None, by_agent: bool = False
    ) -> core.inbox.capture.Captured:
        workspace = core.inbox.capture.forgiving(self._workspace)
        core.vault.setup.ensure_vault(workspace)
        return core.inbox.capture.capture(workspace, text, at, type, key, by_agent)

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

    def upload_all(
        self, files: list[tuple[str, bytes]], caption: str, at: datetime | None, key: str
    ) -> core.inbox.albums.Album:
        """Like `upload`, for files with one caption. Each is a name with its bytes."""
        workspace = core.inbox.capture.forgiving(self._workspace)
        core.vault.setup.ensure_vault(workspace)
        return core.inbox.albums.add_files(workspace, files, caption, at, key)

    def reword(self, path: str, entry: str, old: str, new: str) -> core.filing.revisions.Revised:
        """`old` is the text that was shown. An entry that no longer has it is left alone."""
        return core.filing.revisions.reword(self._workspace, path, entry, old, new)

    def delete(self, path: str, entry: str, old: str) -> core.filing.revisions.Revised:
        return core.filing.revisions.delete(self._workspace, path, entry, old)

    def redacted(self) -> list[core.inbox.redacted.Listed]:
        return core.inbox.redacted.listed(self._workspace)

    def show_redacted(self, name: str) -> core.inbox.redacted.Opened:
        return core.inbox.redacted.show(self._workspace, name)

    def restore_redacted(self, name: str) -> core.inbox.redacted.PutBack:
        return core.inbox.redacted.put_back(self._workspace, name)

    def erase_redacted(self, name: str) -> None:
        core.inbox.redacted.erase(self._workspace, name)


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

    def file_again(self, path: str, entry: str) -> core.filing.revisions.Revised:
        return core.filing.revisions.file_again(self._workspace, path, entry)

    def day(self, day: date, tasks: list[core.tasks.task.Task]) -> core.filing.diary.Day:
        """`tasks` are those of `Agenda.board`."""
        return core.filing.diary.day(self._workspace, day, tasks)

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

    def thread(self, conversation: str, limit: int) -> list[core.chat.threads.Said]:
        """Like `history`, with each message's files, and what of it has been undone since."""
        return core.chat.threads.thread(self._workspace, conversation, limit)

    def say_with_files(
        self, message: str, conversation: str, key: str, files: list[tuple[str, bytes]], on_line: Callable[[str], None]
    ) -> None:
        """The files are kept in the vault, and the reply is in `thread`."""
        core.chat.threads.say_with_files(self._workspace, message, conversation, key, files, on_line)

    def asked(
        self, question: str, answer: core.answers.answer.Answer, conversation: str | None, key: str, files: list[str]
    ) -> core.chat.threads.Said:
        """Add a result of `Answers.ask` to a conversation."""
        return core.chat.threads.asked(self._workspace, question, answer, conversation, key, files)

    def names(self) -> list[str]:
        return core.chat.turns.names(self._workspace)

    def forget(self, conversation: str = "default") -> int:
        """Erase the exchange, and give the number of messages. What it wrote to the vault stays."""
        return core.chat.exchange.forget(self._workspace, conversation)


class History(Area):
    def log(self, limit: int = 20) -> list[core.runs.journal.Run]:
        return self._workspace.writer.journal.recent(limit)

    def show(self, run: int) -> core.runs.journal.RunDetails:
        journal = self._workspace.writer.journal
        return core.runs.journal.RunDetails(
            journal.get(run), "".join(change.diff() for change in journal.changes(run)), journal.details(run)
        )

    def undo(self, run: int | None = None) -> core.runs.undo.Undone:
        return core.filing.revisions.undo(self._workspace, run)
