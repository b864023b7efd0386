"""The ways in which people ask for something that writes nothing, in English and Russian."""

import re

from secondbrain.chat.actions import Action
from secondbrain.chat.details import named_priority, take_details
from secondbrain.chat.matching import match
from secondbrain.language.calendar_words import WEEKDAY
from secondbrain.language.lexicon import lowered
from secondbrain.understanding.pointers import points_back, read_pointer

_SHOW = r"(?:show|list|give|tell|покажи|выведи|перечисли)(?: me| мне)?"
_VERB = r"(?:is|are|was|were|do|does|did|have|has|had|can|could|should|would|will|am)(?:n't)?"
# Dictated questions often come without their mark.
_UNMARKED = re.compile(
    rf"(?:what|who|when|where|why|how|which)(?:'s| {_VERB})\b(?! (?:clear|interesting|funny|great|strange|important)\b)"
    rf"|(?:what|which|whose|how (?:many|much|long|often|old))(?! an?\b| i\b| if\b)(?: \w+){{0,2}} {_VERB} "
    r"(?:i|we|you|the|my|it)\b"
    # The verb before its subject marks a question: "what kind of art does Ann make", but not "what I did".
    r"|(?:what|which|whose|how (?:many|much|long|often|old))(?! an?\b| if\b)"
    r"(?: (?!(?:i|we|you|he|she|they|it|the)\b)[\w'-]+){1,4} (?:do|does|did|has|have|was|were|is|are) (?!.*[,:!])"
    r"|(?:does|has) (?!to\b|been\b|not\b|an?\b)\w+ (?!.*[,:!])"
    r"|(?:где|кто|кого|кому|куда|откуда|(?:(?:в|во|на|по|с|из|для|у|о) )?как(?:о[йм]|ую|и[мх]|ого)|во сколько"
    r"|когда (?:был[аио]?|будет|у)|как (?:зовут|называ\w+)) (?!бы |же |знает|-)(?!.*[,:!—])"
    r"|what happened|who (?:said|wrote|told)|(?:did|do|have|was|am) (?:i|we)\b|(?:is|are) there\b|do you\b"
    r"|(?:что|о чем|когда|где|кому|с кем) (?:я|мы) (?:\w+ )?"
    r"(?:(?:за)?писал|записывал|говорил|обещал|зна|решил)\w*\b(?!.*[,:])"
    r"|(?:сколько|почему|зачем|како[йев]\w?|какая|какие|кто так\w+|что такое)"
    r"(?![\w-]| же\b| бы\b| можно\b| (?:хорош|красив|прекрасн|отличн|ужасн|чудесн|классн|странн))(?!.*!)"
    r"|\w+ ли\b(?<!вряд ли)"
    r"|что (?:у меня|было|там|известно)\b"
)
_REQUEST = re.compile(
    r"(?:tell me|show me|summari[sz]e|sum up|recap|explain|remind me,? (?:what|who|when|where|why|how|which|if|whether)"
    r"|расскажи|покажи|объясни|перескажи|подскажи|скажи|резюмируй|подведи итог\w*"
    r"|напомни(?: мне)?,? (?:что|кто|когда|где|почему|как\w*|сколько|о чем))\b"
)
_BRAINSTORM = re.compile(
    r"(?:(?:let's|help me) )?brainstorm|help me|let's (?:think|talk|discuss|plan)|suggest|advise|come up with"
    r"|think of (?:some|a few|more|two|three|five|ten|\d+)"
    r"|(?:give me|i need|i want|any|got any|do you have|what are some)(?: [\w']+){0,3} "
    r"(?:ideas|suggestions|advice|options|names|ways)"
    r"|what do you (?:think|suggest|recommend)|what would you"
    r"|(?:what|which(?: \w+)?|how|where) (?:should|could|might) (?:i|we)"
    r"|how can (?:i|we)|should (?:i|we)"
    r"|(?:придумай|предложи|посоветуй)(?:те)?|придумаем|помоги"
    r"|накидай|подкинь|подумаем|обсудим|\w*штормим|мозговой штурм"
    r"|(?:дай|есть|нужны|какие есть)(?: \w+){0,2} (?:иде[ий]|вариант(?:ы|ов))"
    r"|(?:что|как) (?:ты )?(?:думаешь|считаешь|посоветуешь)"
    r"|стоит ли|(?:как|что) (?:мне|нам) (?:лучше )?\w+ть(?:ся)?|на чем (?:мне )?(?:сосредоточиться|сфокусироваться)"
)
_IDEA_AS_QUESTION = re.compile(r"what if\b|что,? если\b")
# "Explain the budget to Anna" and "summarise the paper by Friday" are things to do.
_ERRAND = re.compile(rf"(?:explain|show|tell)\b(?! me\b).* to (?!me\b)|.* by (?:{WEEKDAY}|tomorrow|tonight)$")
_ABOUT_THE_WHOLE = re.compile(
    r"summar|sum up|recap|explain|tl;?dr|gist|\b(?:what(?:'s| is| does)) (?:this|it|that)\b|о чем|перескажи"
    r"|что (?:это|тут|здесь)"
)


def is_about_the_whole(question: str) -> bool:
    return bool(_ABOUT_THE_WHOLE.search(lowered(question)))


def read_request(clause: str, marked: bool) -> Action | None:
    """`marked` tells that the clause ended with a question mark."""
    said = lowered(clause)
    if action := _small_talk(clause) or read_agenda(clause) or _looking_up(clause):
        return action
    if not marked and _ERRAND.match(said) and not _UNMARKED.match(said) and not said.startswith("help me"):
        return None
    opening = _BRAINSTORM.match(said)
    # "Help me" is said to us; "suggest a date to Anna" may be a note to oneself, but is answered all the same.
    if opening and not said[opening.end() :][:1].isalnum():
        return Action("brainstorm", clause, text=clause + "?" * marked)
    if _IDEA_AS_QUESTION.match(said):
        return None
    if marked or _UNMARKED.match(said) or _REQUEST.match(said) or match(clause, "(?:what|how) about .+"):
        return Action("ask", clause, text=clause + "?" * marked)
    return None


def _small_talk(clause: str) -> Action | None:
    if match(
        clause,
        r"(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?|привет|здравствуй(?:те)?"
        r"|добр\w+ (?:утро|день|вечер)",
    ):
        return Action("greet", clause)
    thanks = (
        r"(?:thanks?(?: you)?(?: a lot| so much| very much)?|thx|ok(?:ay)?|great|cool|nice|perfect|got it|never ?mind"
        r"|yes|no|good ?(?:night|bye)|(?:большое )?спасибо(?: большое)?|да|нет|спокойной ночи|ок|ладно"
        r"|отлично|понятно|👍)"
    )
    if match(clause, rf"{thanks}(?:[,!]? {thanks})?"):
        return Action("thank", clause)
    if match(clause, r"/?help|what (?:can|do) you do|how does this work|помощь|справка|что ты (?:умеешь|можешь)"):
        return Action("help", clause)
    if match(
        clause,
        r"what (?:did|have) you (?:just )?(?:do|done|changed?)",
        r"что ты (?:только что |сейчас )?(?:сделал|изменил)а?",
    ):
        return Action("recap", clause)
    return None


def read_agenda(clause: str) -> Action | None:
    if match(
        clause,
        rf"(?:what(?:'s| is| are)|{_SHOW}) my (?:\w+ )?goals?(?: (?:for )?this \w+)?|(?:my )?goals",
        rf"(?:(?:какие|каковы|{_SHOW}) )?(?:у меня |мои )?цели(?: на \w+)?",
    ):
        return Action("list_goals", clause)
    ranked = match(
        clause,
        rf"(?:(?:what are|{_SHOW}) )?(?:all )?(?:my |the )?(?P<rank>[\w-]+(?: priority)?) tasks",
        r"what(?:'s| is) (?P<rank>urgent|important|(?:high|top)[ -]priority)",
        rf"(?:(?:какие|{_SHOW}) )(?:у меня |мои |все )?(?P<rank>\w+) (?:задачи|дела)",
    )
    if ranked and (priority := named_priority(ranked["rank"])):
        return Action("list_tasks", clause, priority=priority)
    rest, when, _ = take_details(clause)
    found = match(
        rest,
        rf"(?:(?:what are|{_SHOW}) )?(?:all )?(?:my |the )?(?:(?P<late>overdue )|open )?"
        r"(?:tasks|to-?dos|agenda|(?:to-?do|task) list)",
        r"what(?:'s| is) (?:(?P<late>overdue)|due|left(?: to do)?|planned"
        r"|on(?: my (?:(?:to-?do |task )?list|plate|agenda))?)",
        r"(?:what|which) tasks (?:do i have|are (?:there|open|due|left|(?P<late>overdue)))|(?:do i have )?anything due",
        r"what do i (?:have|need) to do|do i have any tasks",
        rf"(?:(?:какие|{_SHOW}) )?(?:у меня |мои |все |список )?(?:есть )?(?P<late>просроченные )?"
        r"(?:задачи?|дела|планы)(?: у меня)?",
        r"что (?:мне )?(?:надо|нужно|осталось) сделать"
        r"|что (?:у меня )?(?:запланировано|по задачам|(?P<late>просрочено))",
        *([r"what(?:'s| is| do i have)(?: on)?|anything|что(?: у меня)?"] if when else []),
    )
    if found is None:
        return None
    return Action("list_tasks", clause, text="overdue" if found.get("late") else "", when=when)


def _looking_up(clause: str) -> Action | None:
    if found := match(
        clause,
        r"search(?: (?:in |through )?(?:my |the )?(?:notes|vault))?(?: for|:)? (?P<text>.+?)"
        r"(?: in my (?:notes|vault))?",
        r"(?:find|show|list)(?: me)?(?: all)?(?: my| the| any)? (?:notes?|mentions|everything|anything) "
        r"(?:about|on|of|with|mentioning) (?P<text>.+)",
        r"(?:find|look up|look for) (?P<text>.+) in (?:my|the) (?:notes|vault)",
        r"(?:найди|поищи|поиск:?)(?: мне)?(?: все)?(?: заметк[иу]| записи| в заметках)?(?: про| об?| по)? "
        r"(?P<text>.+?)(?: в заметках)?",
        r"покажи (?:все )?заметки (?:про|об?) (?P<text>.+)",
    ):
        # "Search for a new flat" may be something to do.
        is_sure = re.search(r"notes?\b|vault|mentions|thing|^(?:найди|поищи|поиск:|покажи|search:)", lowered(clause))
        is_errand = re.match(r"(?:an?|some|new) ", lowered(found["text"])) or lowered(clause).startswith("поиск ")
        return Action("search", clause, text=found["text"]) if is_sure or not is_errand else None
    if found := match(
        clause,
        r"(?:tell me more|more details?|go on|(?:расскажи )?подробнее)(?: (?:about|on|про|об?) (?P<target>.+))?",
        r"(?:what(?:'s| is| was)|what about|more (?:about|on)|что за) (?P<target>.+)",
    ):
        pointer = read_pointer(found["target"])
        if pointer.places or (not pointer.words and re.search("more|go on|подробнее", lowered(clause))):
            return Action("read", clause, found["target"])
    if match(
        clause,
        r"where did you (?:get|find|read) (?:that|this|it)(?: from)?",
        r"(?:which|what) note is (?:that|this|it)(?: from| in)?",
        r"where(?:'s| is) (?:that|this) from|откуда (?:это|ты (?:это )?взяла?)|из какой (?:это )?заметки",
    ):
        return Action("read", clause)
    if found := match(clause, r"(?:open|read|show|view|открой|прочитай|прочти|покажи)(?: me| мне)? (?P<target>.+)"):
        target = found["target"]
        if points_back(target) or re.search(r"(?i)^(?:\w+ )?(?:note|заметк\w)\b|\bnote$|\]\]$|\.md$", target):
            return Action("read", clause, target)
    return None
