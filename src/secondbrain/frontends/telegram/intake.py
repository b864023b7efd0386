"""The first step of every message. It captures a thought at once, and passes on whatever could be slow."""

from dataclasses import replace
from datetime import UTC, datetime

from secondbrain.bot.store import Kept, Lane
from secondbrain.chat import turns
from secondbrain.frontends.telegram import commands, files, revisions, talk
from secondbrain.frontends.telegram.step import Step, paragraphs
from secondbrain.inbox import recordings
from secondbrain.language.styled import literal


def sort(step: Step) -> None:
    message = step.message
    if "[redacted " in message.text and not message.attachment:
        step.reply(step.say("redacted"), silent=True)
    if message.edit and step.store.recall(message.key):
        return step.then("talk", text=message.text.removeprefix("/do "))
    if message.pressed.startswith("keep:"):
        return _keep_question(step)
    if commands.route(step):
        return None
    if message.file and not message.attachment:
        return step.then("fetch")
    if message.skipped:
        step.reply(step.say("caption only" if message.text else "unsupported", literal(message.skipped)))
    if message.label or message.skipped:
        return _keep_as_it_is(step) if message.text else None
    if revisions.corrected_transcript(step):
        return step.then("talk")
    return talk.receive(step)


def rescue(step: Step, lane: Lane) -> str:
    """Keep what can be kept of a message whose step always fails. Gives the phrase that says how that went."""
    message = step.message
    was_said = message.pressed and message.words  # a reply that was taken for a correction
    if not was_said and (lane in ("file", "status") or message.pressed or message.edit):
        return "failed"
    if (kept := step.store.recall(message.key)) and kept.entry:
        return "kept unread"
    if message.file and not message.attachment:
        files.keep_without_file(step, message.file)
        return "no file"
    if lane == "listen":
        files.keep_waiting(step)
        return "transcribe later"
    turn = turns.find(step.workspace, message.conversation, message.version)
    if not (turn and turn.done):
        _keep_as_it_is(step)
    return "kept as it is"


def _keep_question(step: Step) -> None:
    _, number, sent, key = step.message.pressed.split(":", 3)
    if not (kept := step.store.recall(key)):
        return step.reply(step.say("old button"), silent=True)
    step.reply(step.say("saved"), silent=True)
    asked = replace(step.message, key=key, id=int(number), at=datetime.fromtimestamp(int(sent), UTC), pressed="")
    step.message = replace(asked, text=kept.text, transcript=kept.transcript, attachment=kept.attachment)
    return None if kept.entry else _keep_as_it_is(step)


def _keep_as_it_is(step: Step) -> None:
    message = step.message
    player = message.attachment and recordings.player(message.attachment)
    saved = step.capture(paragraphs(message.text, player, message.transcript), "voice" if player else "text")
    if message.album:
        files.join_album(step, saved, message.text)
    step.kept = Kept(message.key, message.text, message.transcript, saved.path, saved.id, attachment=message.attachment)
    step.acknowledge()
