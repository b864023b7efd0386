"""Second thoughts about a message: an edit of it, or a reply that puts its transcript right."""

import re
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from secondbrain.bot.store import Kept
from secondbrain.chat import exchange
from secondbrain.filing.revisions import reword
from secondbrain.frontends.telegram.commands import tell_filed
from secondbrain.frontends.telegram.step import Step, paragraphs
from secondbrain.inbox.amendments import find_entry
from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon
from secondbrain.language.styled import literal
from secondbrain.runs.undo import undo

LIKE_THE_WHOLE = 62  # of 100
LIKE_A_PART = 66
LONGEST_PART = 6  # words
_WORDS = Lexicon("speech")
_ARROW = r"(?P<old>.+?) ?(?:->|→|=>) ?(?P<new>.+)"


def corrected_transcript(step: Step) -> tuple[Kept, Kept] | None:
    """Before and after, if this is a typed reply that corrects a transcript. Any other reply is a new message."""
    message, earlier = step.message, step.message.earlier
    if earlier is None or message.file or message.label:
        return None
    key = next((data.removeprefix("heard:") for data in earlier.buttons if data.startswith("heard:")), earlier.key)
    kept = step.store.recall(key)
    if kept is None or not kept.transcript:
        return None
    new = _spelled_out(kept.transcript, message.text)
    # "Undo" is like "under", but is no correction of it.
    if new is None and exchange.classify(step.workspace, message.text, message.conversation, step.at) == "thought":
        new = _with_part(kept.transcript, message.text)
    return None if new is None else (kept, replace(kept, transcript=new))


def revise(step: Step, kept: Kept, revised: Kept) -> bool:
    """Gives True for a question or an instruction: that has been taken back, and is to be said anew."""
    old, new = (kept.text, revised.text) if kept.text != revised.text else (kept.transcript, revised.transcript)
    if old == new:  # Telegram reports an edit for a link's preview, too
        return False
    if kept.runs is not None:
        return _take_back(step, kept.runs)
    workspace = step.workspace
    if not kept.entry:  # it could not be kept as it was
        return True
    entry = find_entry(workspace, kept.path, kept.entry)
    text = _replaced(old if old in entry.text else kept.written or old, new, entry.text)
    reworded = reword(workspace, kept.path, kept.entry, entry.text, text)
    step.kept = replace(revised, written="")
    step.acknowledge()
    if reworded.stays:
        step.reply(step.say("filed before"), silent=True)
    elif entry.filed:
        tell_filed(step, reworded.filed)
    else:
        step.then("file", key=kept.key, edit="", is_order=False)
    return False


def _spelled_out(transcript: str, reply: str) -> str | None:
    if reply.startswith("=") and reply[1:].strip():
        return reply[1:].strip()
    for pattern in (_ARROW, *_WORDS.spelt("swap")):
        if swap := re.fullmatch(pattern, reply.strip(" ."), re.IGNORECASE):
            old, new = (swap[name].strip(' "“”«»') for name in ("old", "new"))
            pieces = re.split(rf"(?<!\w){re.escape(old)}(?!\w)", transcript, flags=re.IGNORECASE)
            if old and len(pieces) > 1:
                return new.join(pieces)
    # A reply that is much shorter would drop words, however like the rest it is.
    is_whole = len(words.spans(reply)) >= 0.8 * len(words.spans(transcript))
    return reply if is_whole and ratio(words.bare(transcript), words.bare(reply)) >= LIKE_THE_WHOLE else None


def _with_part(transcript: str, reply: str) -> str | None:
    """The reply takes the place of the words that are most like it."""
    spans, count, wanted = words.spans(transcript), len(words.spans(reply)), words.bare(reply)
    places = [
        (spans[first][0], spans[first + length - 1][1])
        for length in {count, max(count - 1, 1), count + 1}
        for first in range(len(spans) - length + 1 if count else 0)
    ]
    likeness, start, end = max(
        ((ratio(words.bare(transcript[a:b]), wanted), a, b) for a, b in places), default=(0, 0, 0)
    )
    if likeness < (LIKE_A_PART if count <= LONGEST_PART else 80):
        return None
    return transcript[:start] + reply.strip(" .!") + transcript[end:]


def _replaced(old: str, new: str, text: str) -> str:
    """If the user has rewritten the entry meanwhile, both versions stay."""
    if new and new in text and not (new in old and old in text):  # a step that is run again
        return text
    before, found, after = text.rpartition(old) if old else ("", "", "")
    return before + new + after if found else paragraphs(text, new)


def _take_back(step: Step, runs: list[int]) -> bool:
    writer = step.workspace.writer
    for run in reversed(runs):
        if writer.journal.get(run).undone_by is None and (left := undo(writer, run).kept):
            step.reply(step.say("not undone", literal(left[0].path), literal(left[0].reason)))
            return False
    return True
