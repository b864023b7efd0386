"""The ways in which people ask for a new task, subtask or note, in English and Russian."""

import re

from secondbrain.chat.actions import Action
from secondbrain.chat.details import is_date, named_priority, take_details, take_repeat
from secondbrain.chat.matching import match
from secondbrain.language.lexicon import lowered
from secondbrain.understanding.pointers import points_back, read_pointer

_TASK = r"(?:tasks?|to-?dos?|to dos?|reminders?|action items?)"
_A_TASK = (
    rf"(?:(?:an?|another|one more|the) )?(?:new |separate )?"
    rf"(?P<rank>(?:[\w-]+[ -]priority|urgent|important) )?(?:todoist )?{_TASK}"
)
LIST = r"(?:my |the )?(?:(?:task|to-?do|to do) list|tasks|to-?dos|list|todoist)"
_ЗАДАЧА = (
    r"(?:еще одну |новую |отдельную )?(?P<rank>срочную |важную )?(?:задач(?:[уаи]|ку|ей|ами)|задание|напоминание|таск)"
)
_СПИСОК = r"(?:мои |мой )?(?:задачи|дела|список(?: задач| дел)?|туду|todoist)"
_SUBTASK = (
    r"(?:(?:an?|another|one more|two|three|some|\d) )?(?:new )?"
    r"(?:sub[- ]?(?:task|item)|step|checklist item)(?P<many>s)?"
)
_ПОДЗАДАЧА = r"(?:еще )?(?:одну |две |три )?(?:подзадач[уа]|подпункт|шаг|(?P<many>подзадачи|подпункты|шаги))"
_ADD = r"(?:add|create|make|set(?: up)?|put in|schedule|open|new|i need|give me)(?: me)?"
_ДОБАВЬ = (
    r"(?:добав(?:ь|ить)|созда(?:й|ть)|сдела(?:й|ть)|постав(?:ь|ить)|заве(?:ди|сти)|запи(?:ши|сать)|внеси|закинь)"
    r"(?:те)?(?: мне)?"
)
_LISTED = r",? (?:and|и) |[,;] ?"
THEN = r"(?:[:,]? |:)(?:[-—–] )?"


def _subtask(clause: str) -> Action | None:
    found = match(
        clause,
        rf"{_ADD} {_SUBTASK} (?:to|under|on|for) (?P<target>[^:]+): ?(?P<text>.+)",
        rf"{_ADD} {_SUBTASK} (?:to|under|on) "
        rf"(?P<target>it|that|this|(?:the|that|this) (?:.+? )?(?:task|one)){THEN}(?P<text>.+)",
        rf"{_ADD} {_SUBTASK}{THEN}(?P<text>.+) (?:to|under) "
        r"(?P<target>it|that|(?:the|that|this|my) (?:.+ )?task|task .+)",
        rf"(?:{_ADD} |with |(?:it|that) (?:also )?needs )?{_SUBTASK}(?<!step)(?<!steps){THEN}(?P<text>.+)",
        rf"add {_SUBTASK}{THEN}(?P<text>.+)",
        rf"(?:add|put) (?P<text>.+) as {_SUBTASK}(?: (?:to|of|under|for) (?P<target>.+))?",
        rf"give (?P<target>.+?) {_SUBTASK}{THEN}(?P<text>.+)",
        r"(?:break|split) (?P<target>.+?) (?:down |up )?into (?:sub-?tasks|steps)(?P<many>:) ?(?P<text>.+)",
        rf"{_ДОБАВЬ} {_ПОДЗАДАЧА} (?:ко?|в|для) (?P<target>[^:]+): ?(?P<text>.+)",
        rf"{_ДОБАВЬ} (?:(?:ко?|в|для) )?(?P<target>(?:(?! и ).)+?) {_ПОДЗАДАЧА}{THEN}(?P<text>.+)",
        rf"{_ДОБАВЬ} {_ПОДЗАДАЧА}{THEN}(?P<text>.+) к (?P<target>ней|задаче.*)",
        rf"(?:{_ДОБАВЬ} |(?=(?:еще )?под)){_ПОДЗАДАЧА}{THEN}(?P<text>.+)",
        r"разбей (?P<target>.+?) на (?:подзадачи|шаги)(?P<many>:) ?(?P<text>.+)",
    )
    if not found:
        return None
    text = _without_lead(found["text"])
    titles = re.split(_LISTED, text) if found.get("many") else [text]
    target = re.sub(r"(?i)^еще\b|^ещё\b", "", found.get("target", "")).strip()
    return Action("add_subtask", clause, target, "\n".join(map(_without_lead, titles)))


def _task_from(clause: str) -> Action | None:
    """A task made of something that was said before."""
    found = match(
        clause,
        rf"(?:turn|convert|make|change|promote) (?P<target>.+?) (?:into|in to|to) {_A_TASK}\b(?P<tail>.*)",
        rf"(?:add|save|put|set|file|keep|mark|log|schedule) (?P<target>.+?) (?:down )?as {_A_TASK}\b(?P<tail>.*)",
        rf"(?:add|put|move|stick|throw) (?P<target>.+?) (?:to|on|in|onto|into) {LIST}\b(?P<tail>.*)",
        rf"{_ADD} {_A_TASK} (?:out of|from|of) (?P<target>.+)",
        rf"(?P<target>.+?) ?(?:->|→|=>) ?{_A_TASK}\b(?P<tail>.*)",
        # Without its article, as in "make the report task urgent", the task exists already.
        rf"make (?!an? |new |me )(?P<target>.+?) (?=an? |another |[\w-]+s\b){_A_TASK}\b(?P<tail>.*)",
        rf"(?P<target>.+?) (?:should be|needs to be|is) {_A_TASK}\b(?P<tail>.*)(?P<weak>)",
        r"(?:let's do|i(?:'ll| will| want to|'d like to) do|schedule|plan|add|займусь|запланируй) "
        r"(?P<target>.+)(?P<weak>)",
        rf"(?:преврати|переделай|переведи|конвертируй)(?:те)? (?P<target>.+?) в {_ЗАДАЧА}\b(?P<tail>.*)",
        rf"{_ДОБАВЬ} из (?P<target>.+?) {_ЗАДАЧА}\b(?P<tail>.*)",
        rf"из (?P<target>.+?) {_ДОБАВЬ} {_ЗАДАЧА}\b(?P<tail>.*)",
        rf"{_ДОБАВЬ} {_ЗАДАЧА}(?P<tail>(?: на .+)?) из (?P<target>.+)",
        rf"(?:{_ДОБАВЬ}|оформи|сохрани|перенеси) (?P<target>.+?) "
        rf"(?:как {_ЗАДАЧА}|задачей|задачами|в {_СПИСОК})\b(?P<tail>.*)",
        rf"(?P<target>.+?) (?:[-—–] )?(?:(?:{_ДОБАВЬ}|преврати) )?(?:в задач[иу]|задачей)\b(?P<tail>.*)(?P<weak>)",
    )
    if not found:
        return None
    tail, named = take_details(found.get("tail", "").strip(" ,")), take_details(found["target"])
    if tail.rest or not named.rest:
        return None
    when, priority = tail.when or named.when, tail.priority or named.priority or named_priority(found.get("rank", ""))
    pointer = read_pointer(named.rest)
    if "weak" in found and (pointer.words or not (when or "tail" in found)):
        return None
    if pointer.words and not pointer.noun and not re.match(r"(?:the|that) one\b", lowered(named.rest)):
        return Action("create_task", clause, text=named.rest, when=when, priority=priority)
    return Action("create_task", clause, named.rest, when=when, priority=priority)


def _new_task(clause: str) -> Action | None:
    if several := match(
        clause, rf"(?:{_ADD}|{_ДОБАВЬ}) (?:(?:these|two|three|some|две|три) )?(?:tasks|to-?dos|задачи): ?(?P<text>.+)"
    ):
        return Action("create_task", clause, text="\n".join(filter(None, re.split(_LISTED, several["text"]))))
    if bare := match(clause, rf"{_ADD} {_A_TASK} (?P<tail>.+)", rf"{_ДОБАВЬ} {_ЗАДАЧА} (?P<tail>.+)"):
        rest, when, priority = take_details(bare["tail"])
        if not rest:  # "add a task for Monday", of what was just said
            return Action("create_task", clause, "it", when=when, priority=priority or named_priority(bare["rank"]))
    found = match(
        clause,
        rf"{_ADD} {_A_TASK}{THEN}(?P<text>.+)",
        rf"(?:add|put) (?:to|on) {LIST}{THEN}(?P<text>.+)",
        r"(?:todo|to-do|task|reminder|задача|напоминание)(?:\s*:|\s+[-—–]) *(?P<text>[^\n]+)",
        r"remind me (?!(?:what|who|when|where|why|how|which|again|if|whether)\b)(?P<text>.+)",
        r"(?:don't let me forget|make a note(?= to )) (?P<text>.+)",
        rf"(?:{_ДОБАВЬ} |(?=новая ))(?:новая )?{_ЗАДАЧА}{THEN}(?P<text>.+)",
        rf"{_ДОБАВЬ} в {_СПИСОК}{THEN}(?P<text>.+)",
        r"(?:напомни(?:те|ть)?|напоминай)(?: мне)?,? (?!(?:мне,? )?"
        r"(?:что (?:я|мы)|кто|когда|где|почему|как\w*|сколько|о чем)\b)(?P<text>.+)",
    )
    if not found:
        return None
    text, repeat = take_repeat(found["text"])
    text, when, priority = take_details(text)
    # The date may come first: "remind me on Friday to call", "a task for Monday: call".
    for gap in list(re.finditer(r"[:,]? ", text))[7::-1] if not when else ():
        if is_date(text[: gap.start()]):
            text, when = text[gap.end() :], text[: gap.start()]
            break
    text, priority = _without_lead(text), priority or named_priority(found.get("rank", ""))
    about = re.sub(r"^(?:do|сделать|по) ", "", text)
    if points_back(about):
        return Action("create_task", clause, about or "it", when=when, priority=priority, repeat=repeat)
    return Action("create_task", clause, text=text, when=when, priority=priority, repeat=repeat)


def _note(clause: str) -> Action | None:
    called = r"(?:,? (?:called|named|titled|под названием|с названием) (?P<title>[^:\n]+))?"
    if found := match(
        clause,
        r"(?:save|keep|store|write|put|turn|make) (?P<target>.+?) (?:down |up )?(?:as|in|into|to) an? "
        rf"(?:new )?note{called}",
        rf"(?:make|create|write) a note (?:of|from|out of) (?P<target>.+?){called}",
        r"(?:save|keep|remember|capture|note|write|jot) (?P<target>.+?)"
        rf"(?: down| for later| (?:to|in) my notes)?{called}",
        rf"(?:сохрани|запиши|оформи|преврати)(?:те)? (?P<target>.+?)(?: (?:как|в) заметк[уи]| заметкой)?{called}",
        rf"(?:сделай|создай) (?:заметку из|из) (?P<target>.+?)(?: заметку)?{called}",
    ):
        pointer = read_pointer(found["target"])
        if not pointer.words or (pointer.noun == "idea" and re.search(r"\bnote\b|заметк", lowered(clause))):
            return Action("write_note", clause, found["target"], found["title"].strip("\"“”«»'"))
    if found := match(
        clause,
        r"(?:(?:write|create|make|add|start|save) (?:me )?(?:an? )?(?:new )?|new )note"
        r"(?: (?:called|named|titled|about|on) (?P<title>[^:\n]+?))?"
        r"(?::|\n|,? (?:saying|that says|with the text))\s*(?P<text>.+)",
        rf"(?:(?:{_ДОБАВЬ}|напиши|сохрани) (?:новую )?заметку|новая заметка)"
        r"(?: (?:под названием |с названием |про |об? )?(?P<title>[^:\n]+?))?(?::|\n| с текстом)\s*(?P<text>.+)",
    ):
        title = found["title"].strip("\"“”«»'")
        return Action("write_note", clause, text=f"{title}\n{found['text']}")
    return None


def _without_lead(title: str) -> str:
    lead = re.match(
        r"(?:(?:to|for|about|of|that|called|named|saying|про|об?|для|насчет|чтобы|что) )?"
        r"(?:(?:i need to|надо|нужно) )?",
        lowered(title),
    )
    # A Russian noun keeps the preposition that gave it its case.
    if lead and re.match(r"(?:про|об?|для|насчет) ", lead[0]) and not points_back(title[lead.end() :]):
        return title
    bare = title[lead.end() if lead else 0 :].strip()
    return bare[1:-1] if re.fullmatch(r"[\"“«'][^\"“«]+[\"”»']", bare) else bare


READERS = (_subtask, _task_from, _new_task, _note)
