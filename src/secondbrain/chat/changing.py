"""The ways in which people ask to complete or change a task, in English and Russian."""

import re
from dataclasses import replace

from secondbrain.chat.actions import NO_DATE, Action
from secondbrain.chat.adding import LIST, THEN
from secondbrain.chat.details import is_date, named_priority, take_details, take_repeat
from secondbrain.chat.matching import match
from secondbrain.language.lexicon import lowered
from secondbrain.understanding.pointers import points_back, read_pointer

_DONE = r"(?:done|completed?|finished|сделан\w*|выполнен\w*|готов[аоы]?\w*|завершен\w*)"
_AFTERTHOUGHT = re.compile(
    r"(?i),? (?:instead of|rather than|not|вместо|а не) (?!urgent|important|so |that )(?:\w+ )?\w+$"
    r"| (?:would be|is|works)(?: better| best| fine)$| works$| (?:лучше|удобнее)$"
)
_DATE_OF = r"(?:due date|deadline|date|срок\w*|дедлайн|дат[уа])"


def _complete(clause: str) -> Action | None:
    if found := match(
        clause,
        rf"(?:mark|set|flag) (?P<target>.+?) (?:as |to )?{_DONE}",
        rf"mark (?:as )?{_DONE}(?:{THEN}(?P<target>.+))?",
        r"(?:tick|cross|strike) (?:off|out) (?P<target>.+)|check off (?P<other>.+)",
        rf"(?:tick|check|cross) (?P<target>.+?) off(?: {LIST})?",
        rf"(?:отмет(?:ь|ить)|помет(?:ь|ить))(?:те)?,? (?:что )?(?P<target>.+?) (?:как )?{_DONE}",
        rf"(?:отметь|пометь) (?:как )?{_DONE}(?:{THEN}(?P<target>.+))?|вычеркни (?P<other>.+)",
    ):
        return Action("complete_task", clause, found.get("target") or found.get("other", ""))
    closes = r"complete|close|finish|tick|закрой|закрыть|заверши(?:ть)?|выполни|отметь(?!.*\bкак\b)"
    if found := match(clause, rf"(?:{closes}) (?P<target>.+)"):
        pointer = read_pointer(found["target"])
        # "Finish the report" is something to do, not something done.
        if not take_details(found["target"]).when and (pointer.noun == "task" or not pointer.words):
            return Action("complete_task", clause, found["target"])
    if found := match(
        clause,
        rf"(?:(?:i'm|i am|all) )?{_DONE}(?:(?: with|:| [-—–]) (?P<target>.+))?",
        rf"(?P<target>.+?)(?: is| are|'s| [-—–]|,| уже|(?= [а-я])) (?:now |all |already )?{_DONE}",
        r"(?:i(?:'ve| have)? )?(?:just |already )?(?:finished|completed|did|done) (?P<target>.+?)(?: already)?",
        r"(?:я )?(?:уже )?(?:сделала?|закончила?|выполнила?|завершила?)(?: (?P<target>.+))?",
    ):
        is_question = re.match(r"did (?:i|we|you|he|she|they)\b", lowered(clause))
        return None if is_question else Action("complete_task", clause, found["target"], tentative=True)
    return None


def _change(clause: str) -> Action | None:
    if found := match(
        clause,
        r"(?:rename|retitle|переименуй(?:те)?) (?:(?P<target>.+?) )??(?:to|as|в|на) (?P<text>.+)",
        r"change (?:the|its) (?:title|name|wording)(?: of (?P<target>.+?))? to (?P<text>.+)",
        r"(?:(?:call|name) (?P<target>it|that)|назови (?:ее|его|задачу)):? (?P<text>[\"“«'].+)",
    ):
        return _changed(clause, found["target"], text=found["text"].strip("\"“”«»'"))
    if found := match(
        clause,
        rf"(?:remove|clear|drop|delete|убери|сними|удали) (?:the |its )?{_DATE_OF}"
        r"(?: (?:from|of|on|for|у|с|для) (?P<target>.+))?",
        rf"(?:no {_DATE_OF}|без (?:срока|даты))(?P<target>)|unschedule (?P<other>.+)",
    ):
        return _changed(clause, found["target"] or found.get("other", ""), when=NO_DATE)
    for priority, verbs, alone in (
        (2, "raise|increase|bump(?: up)?|up|повысь|подними", "prioriti[sz]e"),
        (4, "lower|reduce|decrease|remove|clear|drop|понизь|снизь|убери|сними", "de-?prioriti[sz]e"),
    ):
        if found := match(
            clause,
            rf"(?:{verbs}) (?:the |its |ей |ее )?(?:priority|приоритет)"
            r"(?: (?:of |on |for |у |для )?(?P<target>(?!to |до ).+))?",
            rf"(?:{alone}) (?P<target>.+)",
        ):
            return _changed(clause, found["target"], priority=priority)
    return _set_repeat(clause) or _set_field(clause) or _set_details(clause)


def _set_repeat(clause: str) -> Action | None:
    rest, repeat = take_repeat(clause)
    found = repeat and match(
        rest,
        r"(?:make|set|have) (?P<target>.+?)(?: (?:to )?(?:repeat|recur)(?:r?ing)?)?",
        r"(?:repeat|повторяй)(?: (?P<target>.+))?|пусть повторяется",
    )
    if found and (points_back(found["target"]) or read_pointer(found["target"]).noun == "task"):
        return Action("change_task", clause, found["target"], repeat=repeat)
    return None


def _set_field(clause: str) -> Action | None:
    """The field is named: "set the priority of X to high", "поставь срок на пятницу"."""
    found = match(
        clause,
        rf"(?:set|change|move|push|make|raise|bump|lower|update) (?:the |its )?(?P<field>priority|{_DATE_OF})"
        r"(?: (?:of|for|on) (?P<target>.+))? to (?P<value>.+)",
        rf"(?:set|change|move|update) (?P<target>.+?)(?:'s)? (?P<field>priority|{_DATE_OF}) to (?P<value>.+)",
        r"(?:поставь|измени|поменяй|смени|перенеси|сдвинь|установи|повысь|понизь) (?:ей )?"
        rf"(?P<field>приоритет|{_DATE_OF})"
        r"(?: (?:у |для )?(?P<target>.+?))?? (?:на|до) (?P<value>.+)",
    )
    if not found:
        return None
    if lowered(found["field"]) in ("priority", "приоритет"):
        priority = named_priority(f"priority {found['value']}")
        return _changed(clause, found["target"], priority=priority) if priority else None
    return _changed(clause, found["target"], when=found["value"]) if is_date(found["value"]) else None


def _set_details(clause: str) -> Action | None:
    moves = (
        r"move|push|reschedule|postpone|defer|delay|shift|bump|snooze|change|switch|put off"
        r"|перенес(?:и|ите|ти)|передвинь|сдвинь|отлож(?:и|ите|ить)|перекинь|поменяй|измени"
    )
    sets = r"make|set|mark|flag|give|put|do|сделай(?:те)?|сделать|постав(?:ь|ьте|ить)|пометь|отметь|пусть(?: будет)?"
    found = match(clause, rf"(?:(?P<moves>{moves})|(?P<sets>{sets})) (?P<rest>.+)", r"(?P<rest>.+)")
    if found is None:
        return None
    target, when, priority = take_details(_AFTERTHOUGHT.sub("", found["rest"]))
    if found.get("moves") and not when and (length := re.search(r" (?:back |out )?((?:an?|\w+) \w+)$", target)):
        target, when = (target[: length.start()], length[1]) if is_date(length[1]) else (target, "")
    if not when and not priority:
        return None
    target = re.sub(r"(?i)(?:^| )(?:(?:from|с|со) \S+|back|off|up|is|should be|needs to be|будет)$|['’]s$", "", target)
    target = "" if found.get("moves") and when and is_date(target) else target  # "change Monday to Tuesday"
    if "moves" not in found:  # "Tuesday", "it's urgent", "not Monday, Tuesday"
        target = re.sub(r"(?i)^(?:not|не) [^,]+?(?:,? (?:but|а))?$|^i meant$|^я имела? в виду$", "", target)
        is_clear = points_back(target) or read_pointer(target).noun == "task"
        return replace(_changed(clause, target, when=when, priority=priority), tentative=True) if is_clear else None
    # "Make dinner tomorrow" and "move the sofa on Friday" say when to do something new.
    leads = (
        r"(?:back|out|forward|to|until|till|for|by|an?|due|на|до)\b|.*\b(?:later|earlier)" if found["moves"] else "due"
    )
    if priority or points_back(target) or read_pointer(target).noun == "task" or re.match(leads, lowered(when)):
        return _changed(clause, target, when=when, priority=priority)
    return None


def _changed(clause: str, target: str, text: str = "", when: str = "", priority: int | None = None) -> Action:
    pointer = read_pointer(target)
    tentative = bool(pointer.words) and pointer.noun != "task"
    return Action("change_task", clause, target, text, when, priority, tentative)


READERS = (_complete, _change)
