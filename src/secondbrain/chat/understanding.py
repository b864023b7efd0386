"""A message as typed actions, from its wording alone. When in doubt, it is a thought."""

import re
from dataclasses import replace
from typing import get_args

from secondbrain.chat.actions import Action, Read
from secondbrain.chat.instructions import read_instruction
from secondbrain.chat.questions import read_request
from secondbrain.language import sentences
from secondbrain.language.lexicon import lowered
from secondbrain.understanding.pointers import Pointer, points_back, read_pointer

LONGEST_ORDER = 600  # characters; a longer sentence is dictation or pasted text
MOST_SENTENCES = 8
_POLITE = (
    r"please|pls|(?:can|could|would|will) you|i(?: want| need|'d like| would like) you to|go ahead and"
    r"|пожалуйста|(?:ты )?можешь(?: ли ты)?|не мог бы ты|будь добр\w?"
)
_OPENING = re.compile(
    rf"(?:(?:{_POLITE}|actually|ok(?:ay)?|so|and|but|also|then|now|oh|oops|wait"
    r"|no(?! (?:due|date|deadline|prio))|nope|yes|yeah"
    r"|never ?mind|sorry|hmm+|u[mh]|hey|hi|just|great|good(?=,)|cool|thanks|maybe|on second thoughts?"
    r"|(?:that(?:'s| is| was) )?(?:wrong|not right|a mistake)(?=[,.!])|(?:не надо|не то|не так|неправильно)(?=[,.!])"
    r"|let's(?! do\b| think| talk| discuss| plan)"
    r"|а|и|но|ну|так|да|ладно|нет|стоп|ой|хотя|вообще-то|вообще|на самом деле|кстати|давай(?:те)?|еще(?! [идв])"
    r"|теперь|потом|тогда"
    r"|затем|лучше|слушай|ок|отлично|хорошо(?=,)|спасибо|привет|также)(?:[,.!:]? |,)+(?:[-—–] )?)*"
)
_CLOSING = re.compile(
    r"(?:,? (?:please|pls|thanks|thank you|instead|for me|as well|too|actually|after all|пожалуйста"
    r"|спасибо))*[\s.!?…]*$"
)
_JOINT = re.compile(r"[,;]? (?:and|then|plus|и|а|потом|затем) |[,;] | (?=with (?:an? )?sub-?task)")
_ORDER = (
    r"(?:make|add|create|set|change|move|push|put|turn|mark|bump|give|update|edit|fix|delete|remove|cancel|close|drop"
    r"|save|schedule|postpone|split|break|attach|get rid of|tick|cross|take|reopen"
    r"|сделай|добавь|создай|поставь|измени|поменяй|перенеси|отметь|удали|убери|отмени|закрой|сохрани"
    r"|исправь|обнови|разбей)"
)
_OURS = (
    r"(?:(?:sub-?)?tasks?|reminders?|priority|due date|deadline|to-?do"
    r"|(?:first|second|third|last|that|this) (?:one|idea)"
    r"|(?:под)?задач\w*|приоритет\w*|срок\w*|напоминани\w+|(?:перв|втор|трет|последн)\w+ (?:иде|пункт)\w*)"
)
_UNCLEAR = re.compile(
    rf"{_ORDER}\b(?! sure\b)(?:.*\b{_OURS}\b| (?:it|that|ее|его|это)\b(?! to the ))"
    rf"|.*\b(?:th(?:e|at|is)(?: \w+){{0,3}} task|эт\w+ задач\w+) (?:can|should|needs|is|надо|нужно|можно|может)\b"
    r"|.*, (?:mark (?:it|that) (?:as )?done|tick it off|отметь(?: ее| это)?)$"
)
# "I like the second idea", before an order about "it".
_SINGLING_OUT = re.compile(
    r"(?:i (?:really )?(?:like|love|prefer|want)|(?:let's )?go with|take|pick|мне (?:нравится|понравил\w+)"
    r"|возьми|возьмем|берем|выбираю) (?P<target>[^,.;!]+?)(?: best| most)?(?:[,.;!] | (?:and|so|и) )"
    r"|(?P<praised>[^,.;!]+?) (?:sounds|looks|is) (?:good|great|best|the best|interesting)[,.;!] "
)
_PROPOSING = re.compile(r"(?:can|could|shall) we (?:please )?|(?:can|could) (?:it|that) be |можно ")
_WANTS_AN_OPINION = re.compile(
    r"(?<=\w)[,;] (?:what do you think|any (?:ideas|thoughts)|thoughts|(?:что|как) (?:ты )?думаешь)\?$"
)
_CONTINUES = re.compile(r"(?:and|but|what about|how about|no,? i meant?|i meant?|а|и|нет,? я имела? в виду)\b")


def understand(message: str) -> list[Action]:
    """In order. At most one is a capture, and at most one, the last, only reads."""
    thought = Action("capture", message, text=message)
    whole = _read_clause(message) if len(message) <= 100 * LONGEST_ORDER else None
    if whole and whole.text and whole.do in ("capture", "write_note") and not whole.target:
        return [whole]
    if len(message) > MOST_SENTENCES * LONGEST_ORDER or re.search(r"(?m)^\s*(?:>|```)", message):
        return [thought]
    if orders := _about_one_item(message):
        return orders
    if _WANTS_AN_OPINION.search(lowered(message)):
        return [thought, Action("brainstorm", message, text=message)]
    said = [sentence for line in message.split("\n") for sentence in sentences.split(line)]
    said = [sentence for sentence in said if not _is_filler(sentence)] or said[-1:]
    if not said or len(said) > MOST_SENTENCES:
        return [thought]
    read = [_read_sentence(sentence) for sentence in said]
    if len(read) == 1:
        return read[0] or [thought]
    if all(actions and only_reads(actions[0]) for actions in read):
        talks = any(actions[0].do == "brainstorm" for actions in read)
        return [Action("brainstorm" if talks else "ask", message, text=message)]
    if read[0] and read[0][0].do == "brainstorm":
        return [replace(read[0][0], quote=message, text=message)]
    if read[0] and only_reads(read[0][0]) and not all(read):
        return [thought, *read[0]]
    if not read[0] or not (_is_plain_order(read[0][0]) or only_reads(read[0][0])):
        return _after_a_thought(message, said[-1], read[-1])
    return _in_order(said, read)


def _about_one_item(message: str) -> list[Action]:
    """ "I like the second idea, make it a task" is "make the second idea a task"."""
    clause = _bare(message)[1] if len(message) <= LONGEST_ORDER else ""
    if not (lead := _SINGLING_OUT.match(lowered(clause))):
        return []
    target = clause[slice(*lead.span("target" if lead["target"] else "praised"))]
    orders = understand(clause[lead.end() :]) if read_pointer(target).places else []
    if not orders or not _is_plain_order(orders[0]) or orders[0].do == "undo":
        return []
    is_about_it = read_pointer(orders[0].target) == Pointer() and (orders[0].target or orders[0].do == "add_subtask")
    return [replace(orders[0], target=target, quote=clause), *orders[1:]] if is_about_it else []


def _after_a_thought(message: str, last: str, actions: list[Action]) -> list[Action]:
    """Only the closing sentence can add to a thought: a question, or "make that a task"."""
    thought = Action("capture", message, text=message)
    if actions and actions[0].do in ("ask", "brainstorm"):
        return [thought, replace(actions[0], text=message if actions[0].do == "brainstorm" else actions[0].text)]
    if actions and actions[0].do == "create_task" and actions[0].target and points_back(actions[0].target):
        return [replace(thought, text=message[: message.rindex(last)].strip()), *actions]
    return [thought]


def _in_order(said: list[str], read: list[list[Action]]) -> list[Action]:
    """Orders are carried out, the first question is answered, and every other sentence is kept."""
    writes, reads, kept = list[Action](), list[Action](), []
    for sentence, actions in zip(said, read, strict=True):
        if actions and only_reads(actions[0]) and not reads:
            reads += actions
        elif actions and all(_is_plain_order(action) for action in actions) and (not writes or actions[0].do != "undo"):
            writes += actions
        else:
            kept.append(sentence)
    text = " ".join(kept)
    return [*writes, *([Action("capture", text, text=text)] if kept else []), *reads]


def _is_plain_order(action: Action) -> bool:
    is_doubtful = action.tentative and not points_back(action.target)
    return not is_doubtful and not only_reads(action) and action.do not in ("unclear", "capture", "choose", "follow_up")


def only_reads(action: Action) -> bool:
    return action.do in get_args(Read) or (action.do == "follow_up" and not action.tentative)


def _is_filler(sentence: str) -> bool:
    return bool(_OPENING.fullmatch(lowered(sentence).rstrip(".!, ") + " "))


def _read_sentence(sentence: str) -> list[Action]:
    if len(sentence) > LONGEST_ORDER:
        return []
    sentence = " ".join(sentence.split())
    opening, clause = _bare(sentence)
    marked, polite = sentence.rstrip("!.) ").endswith("?"), bool(re.search(rf"\b(?:{_POLITE})\b", opening))
    # "Make it a task?" wonders; "could you make it a task?" asks for it.
    if (polite or not marked) and (orders := _read_orders(clause)):
        is_also_question = orders[0].tentative and read_request(clause, marked=False)
        if not is_also_question:
            return orders
    if marked and (proposal := _PROPOSING.match(lowered(clause))):
        orders = _read_orders(clause[proposal.end() :])
        is_about_ours = orders and (points_back(orders[0].target) or not orders[0].tentative)
        if is_about_ours and orders[0].do in ("create_task", "change_task", "add_subtask", "undo"):
            return orders
    if (polite or not marked) and _UNCLEAR.match(lowered(clause)) and not read_request(clause, marked=False):
        return [Action("unclear", sentence, text=sentence)]
    request = read_request(clause, marked)
    if _CONTINUES.match(lowered(sentence)) or _CONTINUES.match(lowered(clause)):
        if request is None:
            return [Action("follow_up", sentence, text=clause, tentative=True)]
        if request.do == "ask":
            return [replace(request, do="follow_up")]
    return [request] if request else []


def _read_orders(clause: str) -> list[Action]:
    """ "A and B" is two orders only if each is one alone: "remind me to call Ann and Bob" is one."""
    for joint in list(_JOINT.finditer(lowered(clause)))[:6]:
        first = read_instruction(clause[: joint.start()])
        if first is None or first.do == "capture":
            continue
        rest = _read_orders(_bare(clause[joint.end() :])[1])
        # After free words, "… and cancel it" and "… and finish it" are more of those words.
        is_separate = rest and (not first.text or _names_its_kind(rest[0]))
        is_separate = is_separate and (bool(rest[0].target) or not rest[0].tentative)  # "…, due Friday"
        if is_separate and not (first.tentative and rest[0].do == "choose") and rest[0].do not in ("undo", "capture"):
            return [first, *rest]
    return list(filter(None, [read_instruction(clause)]))


def _names_its_kind(action: Action) -> bool:
    if action.do == "change_task":
        return bool(action.priority or re.search(r"\b(?:due|deadline|task|срок|задач)", lowered(action.quote)))
    return action.do in ("create_task", "add_subtask") or bool(re.search("task|задач", lowered(action.quote)))


def _read_clause(text: str) -> Action | None:
    """For "note: …" and its like, whose words are kept to the last character."""
    opening = _OPENING.match(lowered(text))
    clause = text[opening.end() if opening else 0 :]
    if len(clause) <= LONGEST_ORDER:
        return read_instruction(clause)
    action = read_instruction(clause[:LONGEST_ORDER] + "…")
    if action is None or not action.text.endswith("…"):
        return None
    return replace(action, quote=clause[:LONGEST_ORDER], text=action.text[:-1] + clause[LONGEST_ORDER:])


def _bare(sentence: str) -> tuple[str, str]:
    """The opening courtesies and fillers, and what they lead to."""
    said = lowered(sentence)
    opening, closing = _OPENING.match(said), _CLOSING.search(said)
    assert opening is not None and closing is not None
    if opening.end() >= closing.start():
        return "", sentence.rstrip(".!?… ")
    return opening[0], re.sub(r"(?i),? пожалуйста,?", "", sentence[opening.end() : closing.start()])
