"""Ask a model about an instruction that the rules cannot read, and accept only what the user's words bear out.

The model is shown no note, task or forward, so none can steer it. It only cuts the message into parts. Code then
checks that each part is in the message, and that the words quoted for an action ask for that kind of action.
"""

import re
from typing import Literal

from pydantic import BaseModel, Field

from secondbrain.chat.actions import Action
from secondbrain.chat.details import is_date, named_priority
from secondbrain.language.lexicon import lowered
from secondbrain.models import Model

INSTRUCTIONS = """\
You turn one message to a note-taking assistant into actions. Copy words from the message exactly; never add any.
- do: create_task, change_task (its day, priority or title), complete_task, add_subtask, or write_note.
- quote: the words that ask for this action.
- target: the words that name or point at an existing thing, such as "it", "the second idea" or "dentist". Else "".
- text: the title of a new task or subtask, a new title, or the words of a note. Else "".
- when: the words that give a day or time. Else "".
- priority: highest, high, medium or normal if the message sets one. Else "".
If the message asks for none of these, give no actions."""

_PRIORITIES = {"highest": 1, "high": 2, "medium": 3, "normal": 4}
_RANKS = r"priorit|importan|urgen|pressing|bump|top of|can wait|matters|приоритет|важн|срочн|горит|подожд"
_CUES = {
    "create_task": r"\b(?:task|to-?do|remind|list|schedule)|задач|напом|список|запланир",
    "change_task": (
        rf"{_RANKS}|\b(?:move|push|chang|resched|postpon|due|deadline|rename|call it|set|make|put|shift|updat)"
        r"|перенес|сдвин|измен|поменя|отлож|срок|переимен|постав|сдела"
    ),
    "complete_task": (
        r"\b(?:done|complete|finish|close|tick|off\b|did\b)|сделан|сделал|выполн|готов|закр|заверш|вычеркн"
    ),
    "add_subtask": r"\b(?:sub-? ?task|step|under|split|break|checklist)|подзадач|подпункт|шаг|разб",
    "write_note": r"\b(?:note|save|write|keep)|заметк|сохран|запи",
}
_DENIED = re.compile(r"\b(?:don't|do not|never|not(?! urgent| important)|isn't|haven't|не(?! срочн| важн))\b")


class Proposed(BaseModel):
    do: Literal["create_task", "change_task", "complete_task", "add_subtask", "write_note"]
    quote: str
    target: str = ""
    text: str = ""
    when: str = ""
    priority: Literal["highest", "high", "medium", "normal", ""] = ""


class Plan(BaseModel):
    actions: list[Proposed] = Field(max_length=4)


def plan(model: Model, message: str) -> list[Action] | None:
    """None when any proposal is refused: a model that oversteps once is not trusted with the rest."""
    proposals = model.typed(f"Message: {message}", Plan, system=INSTRUCTIONS).actions
    actions = [_checked(proposal, message) for proposal in proposals]
    return list(dict.fromkeys(filter(None, actions))) if all(actions) else None


def _checked(proposal: Proposed, message: str) -> Action | None:
    quote, target, text, when = (
        _as_typed(part, message) for part in (proposal.quote, proposal.target, proposal.text, proposal.when)
    )
    if not quote or target is None or text is None or when is None or (when and not is_date(when)):
        return None
    said = lowered(quote)
    # The clause is searched for a denial, since a quote can leave "don't" out.
    clause = re.split(r"[,;.]", lowered(message).partition(said)[0])[-1] + said
    if not re.search(_CUES[proposal.do], said) or _DENIED.search(clause):
        return None
    priority = named_priority(quote) or _PRIORITIES.get(proposal.priority)
    if priority and not (named_priority(quote) or re.search(_RANKS, said)):
        return None
    renames = re.search(r"name|title|call|wording|переимен|назв|назов", said)
    is_complete = {
        "create_task": bool(target) != bool(text),
        "change_task": bool(when or priority or text) and bool(renames or not text),
        "complete_task": True,
        "add_subtask": bool(text),
        "write_note": bool(target or text),
    }
    if not is_complete[proposal.do]:
        return None
    text = f"\n{text}" if proposal.do == "write_note" and not target else text
    return Action(proposal.do, quote, target, text, when, priority)


def _as_typed(part: str, message: str) -> str | None:
    """The whole words of `message` that `part` repeats, or None if it does not."""
    said = lowered(part).split()
    if not said:
        return ""
    found = re.search(r"(?<!\w)" + r"\s+".join(map(re.escape, said)) + r"(?!\w)", lowered(message))
    return message[found.start() : found.end()] if found else None
