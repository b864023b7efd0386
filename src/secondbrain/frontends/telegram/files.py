"""The steps of a message with a file: fetch and save it, then listen to it or look at it."""

from dataclasses import replace

from secondbrain.bot.message import File
from secondbrain.bot.store import Kept
from secondbrain.bot.transcripts import PREVIEW_LENGTH
from secondbrain.chat import exchange
from secondbrain.errors import BrainError
from secondbrain.frontends.telegram.step import WORKING, Step, paragraphs, shown
from secondbrain.inbox import attachments, documents, media, recordings, transcripts
from secondbrain.inbox.amendments import amend, find_entry
from secondbrain.inbox.capture import Captured
from secondbrain.inbox.pictures import picture_type
from secondbrain.language.sentences import shorten
from secondbrain.language.styled import literal
from secondbrain.reports import buttons
from secondbrain.telegram import TooBigError
from secondbrain.vault.setup import ensure_vault

_STEMS = {"photo": "img", "voice": "voice", "audio": "audio", "file": "file"}


def fetch(step: Step) -> None:
    message, file = step.message, step.message.file
    assert file
    try:
        data = step.telegram.download(file.id)
    except TooBigError:
        keep_without_file(step, file)
        return step.reply(step.say("too big"))
    ensure_vault(step.workspace)
    path = attachments.save(step.workspace, data, _name(step, file), step.at)
    if file.kind == "voice" and not message.label:  # it may be a question, which gets no entry
        step.acknowledge(WORKING)
        return step.then("listen", attachment=path)
    is_recording = file.kind in ("voice", "audio") or attachments.is_audio(path)
    text = media.entry_text(path, message.text, is_recording)
    saved = step.capture(text, "audio" if is_recording else "photo" if picture_type(data) else "file")
    if message.album:
        join_album(step, saved, text, f"![[{path}]]")
    step.kept = Kept(message.key, message.text, "", saved.path, saved.id, attachment=path)
    step.acknowledge()
    return step.then("listen" if is_recording else "look", attachment=path)


def listen(step: Step) -> None:
    message, kept = step.message, step.store.recall(step.message.key)
    try:
        if kept:
            heard = recordings.transcribe(step.workspace, kept.path, kept.entry)
        else:
            heard = recordings.hear(step.workspace, message.attachment)
    except BrainError as error:
        if not kept:
            keep_waiting(step)
        return step.reply(step.say("transcribe later", shown(str(error))))
    if heard.problem:
        if not kept:
            saved = keep_waiting(step)
            recordings.settle(step.workspace, saved.path, saved.id, heard)
        return step.reply(step.say("no words", literal(heard.problem)))
    if heard.note:  # too long to show, or to take for an order
        if not kept:
            saved = keep_waiting(step)
            recordings.settle(step.workspace, saved.path, saved.id, heard)
        step.reply(f"🎙 {literal(shorten(heard.words, PREVIEW_LENGTH))}", silent=True)
        return step.then("file")
    step.message = replace(message, transcript=heard.words)
    step.reply(f"🎙 {literal(heard.words)}", buttons.for_transcript(step.say, message.key), silent=True)
    step.kept = replace(kept or Kept(message.key, message.text, attachment=message.attachment), transcript=heard.words)
    return None if kept else step.then("sort")


def look(step: Step) -> None:
    message, kept = step.message, step.store.recall(step.message.key)
    assert kept
    entry = find_entry(step.workspace, kept.path, kept.entry)
    reading = documents.make_searchable(step.workspace, message.attachment, entry, message.text)
    if reading.problems == [documents.NO_READER]:
        step.reply(step.say("no reader"), silent=True, once="no reader")
    elif reading.problems:
        step.reply(step.say("partly read", shown(" ".join(reading.problems))), silent=True)
    if message.text and not message.label:
        asks = exchange.classify(step.workspace, message.text, message.conversation, step.at) == "question"
        if asks and reading.text:
            return step.then("talk")
        step.then("file")
    elif reading.note and transcripts.turns_in(step.workspace.note(reading.note)):
        step.then("file")
    if reading.text and not message.album:
        step.reply(step.say("searchable", literal(shorten(reading.text, PREVIEW_LENGTH))), silent=True)
    return None


def keep_waiting(step: Step) -> Captured:
    """An entry for a voice note that has no transcript. The schedule takes it from there."""
    message = step.message
    saved = step.capture(media.entry_text(message.attachment, message.text, is_recording=True), "voice")
    step.kept = Kept(message.key, message.text, "", saved.path, saved.id, attachment=message.attachment)
    step.acknowledge()
    return saved


def keep_without_file(step: Step, file: File) -> None:
    size = f" ({file.size / 2**20:,.0f} MB)" if file.size > 2**20 else ""
    remark = f"> Not saved: {literal(_name(step, file))}{size}. It is in the Telegram chat."
    text = paragraphs(remark, step.message.text)
    saved = step.capture(text, file.kind)
    if step.message.album:
        join_album(step, saved, text)
    step.kept = Kept(step.message.key, step.message.text, "", saved.path, saved.id)


def join_album(step: Step, saved: Captured, text: str, sign: str = "") -> None:
    """Nothing says when an album is whole, so each part adds itself to the entry, unless `sign` shows it there."""
    amend(step.workspace, saved.path, saved.id, lambda old: old if (sign or text) in old else paragraphs(old, text))


def _name(step: Step, file: File) -> str:
    is_ending = file.name.startswith(".") and file.name.count(".") == 1 and file.kind != "file"
    return f"{_STEMS[file.kind]}-{step.at:%H%M%S}{file.name}" if is_ending or not file.name else file.name
