"""The ways in which people tell us to write something, in English and Russian.

Each reader takes one clause, without its polite opening, and gives an action or None.
"""

from secondbrain.chat import adding, changing
from secondbrain.chat.actions import SUBTASK, Action
from secondbrain.chat.matching import match
from secondbrain.understanding.pointers import read_pointer


def read_instruction(clause: str) -> Action | None:
    readers = (_undo, _capture, _correction, *adding.READERS, *changing.READERS)
    return next(filter(None, (reader(clause) for reader in readers)), None)


def _undo(clause: str) -> Action | None:
    if match(
        clause,
        r"(?:undo|delete|remove|drop|cancel) (?:the|that|those) (?:last )?sub-?tasks?",
        r"(?:отмени|удали|убери) (?:эту |последнюю )?подзадач[уи]",
    ):
        return Action("undo", clause, SUBTASK)
    if found := match(
        clause,
        r"(?:undo|revert) the last (?P<count>[2-9]|two|three|four|five)(?: \w+)?",
        r"отмени (?:последние )?(?P<count>[2-9]|дв[ае]|три|четыре|пять)(?: последних)? (?:действи|изменени|шаг)\w+",
    ):
        return Action("undo", clause, text=found["count"])
    last = (
        r"(?: (?:(?:that|this)(?: change| edit| one)?|it|all(?: (?:of )?that)?|both|what you (?:just )?did"
        r"|(?:the|my|your|that) (?:last|previous) \w+|last))?"
    )
    последнее = r"(?: (?:это|все это|последн\w+(?: \w+)?|предыдущ\w+(?: \w+)?|что (?:ты )?сделал\w?))?"
    if found := match(
        clause,
        r"(?:undo|revert|reverse|roll ?back|отмени(?:ть)?|откати(?:ть)?) (?:run|запуск) #?(?P<target>\d{1,18})",
        rf"/?(?:undo|revert|reverse|roll ?back){last}(?: again)?|undo (?:the|that) (?:\w+)",
        r"(?:take|roll|put|change) (?:that|it|this) back|(?:scratch|strike|cancel|forget) that|ctrl[ +-]z|cancel",
        rf"(?:отмени(?:ть|те)?|откати(?:ть|те)?){последнее}|отмена|откат"
        r"|верни(?:те)? (?:все )?(?:как было|обратно|назад)",
    ):
        return Action("undo", clause, found.get("target", ""))
    if match(
        clause,
        r"(?:delete|remove|drop|discard|cancel|don't (?:save|keep)) (?:that|it|this)(?: task| note)?",
        r"(?:delete|remove|drop|discard|cancel) the (?:last |new )?task",
        r"(?:удали|убери|сотри|отмени|не сохраняй|не записывай) (?:это|ее|его|эту (?:задачу|заметку))",
    ):
        return Action("undo", clause, "it")
    if found := match(clause, r"(?:delete|remove) (?P<target>the [^,]+ task)", r"удали (?P<target>задачу [^,]+)"):
        return Action("undo", clause, found["target"])
    if match(clause, r"redo(?: that| it)?|undo the undo|bring (?:it|that) back|отмени отмену|верни (?:ее|его|это)"):
        return Action("redo", clause)
    return None


def _capture(clause: str) -> Action | None:
    found = match(
        clause,
        r"(?:note|remember|capture|save|log|record|(?:write|jot|note) (?:this |it )?down)(?: this)?\s*:\s*(?P<text>.+)",
        r"(?:make a note|(?:write|jot|note) down) that (?P<text>.+)",
        r"(?:запиши|запомни|сохрани)(?:те)?(?: это| мысль)?(?:\s*:\s*|,? что )(?P<text>.+)",
    )
    return Action("capture", clause, text=found["text"]) if found else None


def _correction(clause: str) -> Action | None:
    if match(
        clause,
        r"(?:that|it|this)(?:'s| was| is) (?:not a (?:task|question|command)|(?:just|only) a (?:thought|note))",
        r"(?:that|it|this) (?:wasn't|isn't) a (?:task|question|command)",
        r"это (?:был[ао]? )?(?:не (?:задача|вопрос|команда)|просто (?:мысль|заметка))",
    ):
        return Action("meant_thought", clause)
    if match(clause, r"(?:that|it|this)(?:'s| was| is) a question|i was asking(?: you)?|это (?:был )?вопрос"):
        return Action("meant_question", clause)
    found = match(
        clause,
        r"(?:not [^,]+, ?|не [^,]+, а )?(?:i meant?|use|take|я имела? в виду|имела? в виду)? ?(?P<target>.+?)"
        r"(?:, (?:not|а не) .+)?",
    )
    if found and read_pointer(found["target"]).places:
        return Action("choose", clause, found["target"], tentative=True)
    return None
