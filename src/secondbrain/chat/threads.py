"""A conversation as a screen holds it: messages with files, questions to chosen sources, and what still stands."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from secondbrain.answers.answer import Answer
from secondbrain.chat import answers, exchange, turns
from secondbrain.chat.answers import OnLine
from secondbrain.chat.reply import Done, Material
from secondbrain.chat.turns import Outcome, Scene, Turn
from secondbrain.errors import BrainError
from secondbrain.garden.viewer import document_text
from secondbrain.inbox import albums, attachments, documents
from secondbrain.inbox.amendments import find_entry
from secondbrain.reports import questions
from secondbrain.understanding.intents import Shown
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Said:
    key: str
    at: datetime
    message: str
    outcomes: list[Outcome]  # each numbers its own sources
    files: list[str]  # in the vault
    undo: list[int]  # the runs that take back what it did. Where something came of the words, the words stay
    is_undone: bool
    path: str  # of the note that it wrote to
    open_questions: list[int]


def thread(workspace: Workspace, conversation: str, limit: int) -> list[Said]:
    """The latest last."""
    recalled = turns.recall(workspace, conversation, limit)
    is_asking = any(outcome.asked for turn in recalled for outcome in turn.outcomes)
    still_open = [question.id for question in questions.waiting(workspace)] if is_asking else []
    return [_said(workspace, turn, still_open) for turn in recalled]


def say_with_files(
    workspace: Workspace, message: str, conversation: str, key: str, files: list[tuple[str, bytes]], on_line: OnLine
) -> None:
    """The files are kept as a capture's are. A thought is their caption, and a recording alone is the message."""
    if (turn := turns.find(workspace, conversation, key)) is None:
        ensure_vault(workspace)
        message = workspace.redact(message.strip())
        is_caption = bool(message) and exchange.classify(workspace, message, conversation) == "thought"
        album = albums.add_files(workspace, files, message * is_caption, None, f"{conversation}:{key}")
        first = album.entries[0]
        heard = "" if message or first.note else first.transcript or ""  # a long recording's words may be anyone's
        materials = _materials(workspace, album.files)
        turn = Turn(conversation, key, message or heard, workspace.now(), materials=materials, files=album.files)
        scene = Scene(workspace, turn, turns.before(workspace, turn))
        turn.language, turn.finished = scene.language(), not turn.message
        if turn.message and not (is_caption or heard):
            turn.outcomes.append(Outcome("", notices=album.problems, step="files"))
        else:
            entry, saved = find_entry(workspace, first.path, first.id), scene.say("captured")
            done = Done("capture", first.run, saved, first.path, turn.message)
            subject = Shown("thought", turn.message or entry.text, entry.path, entry.line, entry.id)
            text = saved * turn.finished
            turn.outcomes.append(Outcome(text, done=[done], notices=album.problems, subjects=[subject], step="keep"))
        turns.save(workspace, turn)
    if not turn.finished:
        exchange.say(workspace, turn.message, conversation, key, on_line=on_line)


def asked(
    workspace: Workspace, question: str, answer: Answer, conversation: str | None, key: str, files: list[str]
) -> Said:
    """An answer that was got apart from the conversation, as a turn of it. With no `conversation` it is not kept."""
    turn = Turn(conversation or "", key, workspace.redact(question), workspace.now(), kind="question", finished=True)
    scene = Scene(workspace, turn, [])
    turn.language, turn.files = scene.language(), files
    turn.outcomes.append(answers.outcome_of(scene, turn.message, answer).traced(workspace))
    if conversation:
        turns.save(workspace, turn)
    return _said(workspace, turn, [])


def _said(workspace: Workspace, turn: Turn, still_open: list[int]) -> Said:
    made = [done for done in turn.done if done.action != "capture"] or turn.done
    runs = []
    for run in sorted({done.run for done in made if done.run}):
        with suppress(BrainError):  # the log has been lost
            runs.append(workspace.writer.journal.get(run))
    standing = [run for run in runs if run.undone_by is None]
    undo = [run.id for run in standing if not run.gone]
    waiting = [question.id for question in turn.reply().questions if question.id in still_open]
    is_undone, path = bool(runs) and not standing, made[0].path if made else ""
    return Said(turn.key, turn.at, turn.message, turn.outcomes, turn.files, undo, is_undone, path, waiting)


def _materials(workspace: Workspace, paths: list[str]) -> list[Material]:
    """As much of their text as a message may carry."""
    found, room = [], exchange.MAX_MATERIAL_CHARACTERS
    for path in paths:
        with suppress(BrainError):  # why it has no text is among the album's problems
            if not (text := documents.text_of(workspace, path)):
                if attachments.is_audio(path):
                    continue
                text = document_text(workspace, path, workspace.vault.read_bytes(path) or b"")
            title = path.rpartition("/")[2]
            found.append(Material(title, workspace.redact(text[: max(room - len(title), 0)])))
            room -= len(title) + len(text)
    return found
