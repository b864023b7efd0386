"""The user's own words, through the shared conversation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from secondbrain.answers.answer import Source
from secondbrain.bot.store import Kept
from secondbrain.chat import exchange, turns
from secondbrain.chat.points import place
from secondbrain.chat.reply import Material, Reply
from secondbrain.formats.places import worded
from secondbrain.frontends.closest import closest_label
from secondbrain.frontends.telegram import revisions, subjects
from secondbrain.frontends.telegram.step import ANSWERED, SAVED, Step, paragraphs, shown
from secondbrain.inbox import documents, recordings
from secondbrain.inbox.amendments import complete
from secondbrain.language.sentences import shorten
from secondbrain.language.styled import literal
from secondbrain.reports import buttons
from secondbrain.reports.buttons import Buttons
from secondbrain.vault.display import one_line

QUOTE_LENGTH = 300
_ON_A_TASK = ("create_task", "change_task", "reopen_task")


def talk(step: Step) -> None:
    message = step.message
    if message.pressed:
        return _press(step)
    if message.edit and (kept := step.store.recall(message.key)):
        revised = replace(kept, text=message.text)
    elif correction := revisions.corrected_transcript(step):
        kept, revised = correction
        step.reply(f"🎙 {literal(revised.transcript)}", buttons.for_transcript(step.say, kept.key), silent=True)
    elif message.attachment and not message.transcript:  # a caption that asks about its file
        text = documents.text_of(step.workspace, message.attachment) or ""
        return _show(step, _say(step, message.text, "text", [_material(message.attachment, text)]))
    else:
        return converse(step)
    if revisions.revise(step, kept, revised):
        converse(step, revised)
    return None


def receive(step: Step) -> None:
    """Keep the words and say so, at once. What they mean may take a model, and is for the next step."""
    message = step.message
    said, about = (
        Kept(message.key, message.text, message.transcript, attachment=message.attachment),
        subjects.subject(step),
    )
    order = 0 if message.edit else message.id
    turn = exchange.receive(
        step.workspace, message.words, message.conversation, message.version, step.at, _type(said), about, order
    )
    _remember(step, said, turn, step.context())
    if turn.entry and turn.kind == "thought":
        step.acknowledge()
    step.then("talk", is_order=turn.kind == "instruction", is_saved=bool(turn.entry) and turn.kind == "thought")


def converse(step: Step, instead: Kept | None = None) -> None:
    """`instead` is an earlier message in its corrected form."""
    message = step.message
    said = instead or Kept(message.key, message.text, message.transcript, attachment=message.attachment)
    reply = _say(step, said.transcript or said.text, _type(said), [] if instead else _materials(step))
    if turn := turns.find(step.workspace, message.conversation, message.version):
        _remember(step, said, turn, "" if instead else step.context())
    is_only_saved = [done.action for done in reply.done] == ["capture"] and reply.text == reply.done[0].summary
    if not is_only_saved or reply.notices:
        _show(step, reply)
    elif not message.is_saved:
        step.acknowledge()


def _type(said: Kept) -> str:
    return "voice" if said.transcript else "text"


def _remember(step: Step, said: Kept, turn: turns.Turn, context: str) -> None:
    step.kept = replace(said, path="", entry="", written="", runs=None if turn.kind == "thought" else turn.runs)
    if entry := turn.entry:
        player = paragraphs(said.text, recordings.player(said.attachment)) if said.transcript else ""
        if (lead := paragraphs(context, player)) and not step.message.is_saved:
            _lead_with(step, lead, entry.path, entry.id, turn.done[-1].run)
        step.kept = replace(step.kept, path=entry.path, entry=entry.id, written=entry.text)


def _press(step: Step) -> None:
    """A task's button."""
    _, named, due, choice = step.message.pressed.split(":", 3)
    if (task := subjects.task(step, named)) is None:
        return step.reply(step.say("old button"), silent=True)
    if task.status != "open":
        return step.reply(step.say("closed", literal(task.title)), silent=True)
    if task.repeat and str(task.due) != due:  # a second press must not complete the next time too
        return step.reply(step.say("next time", literal(task.title), task.due), silent=True)
    return _show(step, _say(step, step.say(f"say {choice}"), "text", []))


def _lead_with(step: Step, lead: str, path: str, entry: str, run: int | None) -> None:
    complete(step.workspace, path, entry, lambda text: text if lead in text else paragraphs(lead, text), run)


def _say(step: Step, words: str, type: str, materials: list[Material]) -> Reply:
    message = step.message
    key, about = message.version, subjects.subject(step)
    return exchange.say(step.workspace, words, message.conversation, key, step.at, type, materials, about=about)


def _materials(step: Step) -> list[Material]:
    """The message replied to, with the text of its file. It is read as a source, and never as an order."""
    earlier = step.message.earlier
    if earlier is None or earlier.author == "bot":
        return []
    kept = step.store.recall(earlier.key) or Kept("")
    inside = documents.text_of(step.workspace, kept.attachment) if kept.attachment else None
    text = paragraphs(earlier.text, kept.transcript, inside or "")
    return [_material(kept.attachment or step.say("earlier"), text)] if text else []


def _material(name: str, text: str) -> Material:
    return Material(name, text[: exchange.MAX_MATERIAL_CHARACTERS - len(name)])


def _show(step: Step, reply: Reply) -> None:
    turn = turns.find(step.workspace, step.message.conversation, step.message.version)
    notices = "\n".join(f"⚠ {shown(notice)}" for notice in reply.notices)
    # A thought keeps its words when what came of it is undone.
    runs = sorted(
        {done.run for done in reply.done if done.run and ((turn and turn.is_bare_order) or done.action != "capture")}
    )
    label = "redo" if all(done.action == "undo" for done in reply.done) else "undo"
    text = paragraphs(literal(reply.text), *_sources(step, reply), *_closest(step, reply), notices)
    rows = buttons.for_doubts(step.say, reply.questions) or (_next_moves(step, reply, turn) if turn else [])
    step.reply(text, rows + buttons.for_undo(step.workspace, step.say, runs, label), silent=reply.kind == "thought")
    if step.message.transcript and not step.message.is_saved:
        step.acknowledge(SAVED if step.kept and step.kept.entry else ANSWERED)


def _next_moves(step: Step, reply: Reply, turn: turns.Turn) -> Buttons:
    message = step.message
    named = {item.id for outcome in turn.outcomes for item in outcome.subjects if item.kind == "task"}
    made = [done.action for done in reply.done if done.action != "capture"]
    is_change = reply.kind != "question" and reply.ok and all(action in _ON_A_TASK for action in made)
    filed = [item for outcome in turn.outcomes for item in outcome.filed]
    if reply.kind == "thought" and len(filed) == 1:  # it may have been misread
        return buttons.for_item(step.say, subjects.filed_item(step, filed[0]))
    if is_change and len(named) == 1 and (task := subjects.task(step, named.pop())):
        return buttons.for_task(step.say, task, buttons.ON_A_CHANGE)
    is_unkept = not reply.done and step.kept and step.kept.key == message.key
    is_asked = any(intent.kind in ("question", "brainstorm") for intent in turn.plan or ())
    return buttons.for_question(step.say, message.id, message.at, message.key) if is_asked and is_unkept else []


def _sources(step: Step, reply: Reply) -> Iterator[str]:
    """For a small screen: a note is named once, and words that the answer has quoted are not quoted again."""
    for _, same in groupby(reply.sources, lambda each: (each.title, re.sub(r"(?<=\.md):\d+$", "", each.location))):
        sources = list(same)
        numbers = f"{sources[0].id}–{sources[-1].id}" if len(sources) > 1 else sources[0].id
        quotes = [one_line(source.quote) for source in sources]
        unseen = [f"> {literal(shorten(quote, QUOTE_LENGTH))}" for quote in quotes if quote not in reply.text]
        yield "\n".join([f"\\[{numbers}\\] {_name(step, sources[0])}", *unseen])


def _closest(step: Step, reply: Reply) -> Iterator[str]:
    # A reply is stored, and a note may have been made private before it is sent.
    passages = [source for source in reply.closest if not step.workspace.hides(place(source)[0])]
    if passages:
        yield f"*{literal(closest_label(reply.text))}*"
    for source in passages:
        yield f"{_name(step, source)}\n> {literal(shorten(one_line(source.quote), QUOTE_LENGTH))}"


def _name(step: Step, source: Source) -> str:
    title = literal(" ".join(worded(source.title, step.say.language).split()))
    if re.fullmatch(r"https?://[^\s<>]+", source.location):
        return f"[{title}](<{source.location}>)"
    where = source.location.replace("`", "'")  # as code, or Telegram takes a name that ends in `.md` for an address
    return f"`{where}`" if source.title in source.location else f"**{title}** `{where}`"
