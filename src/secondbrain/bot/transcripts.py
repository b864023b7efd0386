"""A transcript that was made after the bot had given up on it."""

from dataclasses import replace

from secondbrain.bot.store import Store
from secondbrain.config import telegram
from secondbrain.inbox import recordings
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.language.styled import literal
from secondbrain.reports import buttons, delivery
from secondbrain.vault.entries import Entry, make_id
from secondbrain.workspace import Workspace

PREVIEW_LENGTH = 200


def tell_late_transcript(workspace: Workspace, entry: Entry, heard: recordings.Heard) -> None:
    """For a recording that came through the bot, and that the schedule has now transcribed."""
    store = Store(workspace)
    if not (
        buttons.has_bot(workspace) and telegram.is_set_up(workspace.settings) and (kept := store.recall(entry=entry.id))
    ):
        return
    words = "" if heard.note else heard.words  # those in a note are corrected there
    store.finish(None, kept=replace(kept, transcript=words))
    rows = buttons.for_transcript(Messages("bot", language_of(words)), kept.key) if words else []
    told = words or shorten(heard.words, PREVIEW_LENGTH) or heard.problem
    text = f"🎙 **{entry.at:%Y-%m-%d %H:%M}** {literal(told)}"
    delivery.queue(
        workspace, f"transcript:{make_id(entry.id, heard)}", text, ["telegram"], buttons.for_delivery(workspace, rows)
    )
