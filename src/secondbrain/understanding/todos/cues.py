"""The wording that announces a task, or shows that it is none. Patterns match `lexicon.lowered` text."""

import re

from secondbrain.language.calendar_words import MONTH, ORDINAL, WEEKDAY


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


LABEL = re.compile(
    _any("to[- ]?do|tasks?|reminder|action items?|next steps?", "задач[аи]|напоминание|дела|сделать")
    + r"\s*(?::|[-—–]\s)\s*"
)
# After these, the words must still read as a task.
SOFT_LABEL = re.compile(
    r"(?:(?:note|memo|reminder) to (?:my)?self|mental note|reminder|to-?do|urgent(?:ly)?|important|asap"
    r"|срочно|важно|обязательно)\b[:,!]? "
)
SURELY = r"(?:(?:still|really|also|just|urgently|definitely|probably|actually|now|then|absolutely|seriously) )*"
_CUES = {
    # Whatever follows is a task.
    "reminder": _any(
        "(?:(?:can|could) you )?remind me (?:to|about|that i (?:need|have) to)",
        "(?:set|add|create) an? (?:reminder|task)(?: to| for)?",
        "напомни(?:ть|те)?(?: мне)?,?(?: что (?:надо|нужно))?",
        "(?:добавь|поставь|создай|запиши) (?:задачу|напоминание):?",
    ),
    "plain": _any(
        "(?:(?:i )?(?:must|need to|have to|gotta|should) )?(?:remember|(?:don't|do not|not) forget) to",
        "(?:i )?(?:can't|mustn't) forget to",
        "(?:don't|do not) let me forget(?: to| about)?",
        r"(?:don't|do not|mustn't|(?:better|must) not|(?:i )?can't(?! forget (?:the|my|our) (?:way|look|day|time"
        r"|smell|feeling)))"
        r" forget(?::| about|(?= (?:the|my|our|\w+'s) ))",
        "(?:make|be) sure (?:to|i|we)",
        f"(?:(?:i|we)(?:'ll| will|'m going to|'m gonna| do)? |gonna )?{SURELY}(?:need to|have to|gotta|have got to)",
        f"(?:i|we)'ve {SURELY}(?:got to|gotta)",
        "(?:надо |нужно |(?:мне |как |только )?бы )?не забыть(?: бы)?:?|не забудь",
    ),
    # These also introduce guesses and moods, so a verb of doing must follow.
    "weak": _any(
        f"(?:(?:i|we) )?{SURELY}must",
        f"(?:i )?{SURELY}should",
        f"(?:i )?{SURELY}ought to|i(?:'d| had)? better|(?:i(?:'m| am) |^|(?<=, ))(?:supposed|meant) to(?!.* but )",
        r"(?:^|(?<=, )|(?<= so ))(?:better|(?:it's )?time to)(?!.* (?:was|were"
        r"|a change)\b)(?= (?!\w+ (?:of|in|for|than|ever)\b))",
        r"(?:i )?promised (?:\w+ ){0,2}?(?:to|(?:that )?i'd|i would)",
        r"(?:i |^)(?:told (?:my |the )?\w+|said) (?:i'd|i would)",
        r"(?:(?:i|we) |^)(?:still )?(?:keep (?:forgetting|meaning) to"
        r"|have yet to(?! (?:meet|find|get|hear|see|read)\b))",
        r"(?:it's |^)my (?:turn|job) to|i'm to|(?:i'm |^)due to"
        r"|(?:i )?(?:agreed|offered|volunteered) to(?= .*\b(?:by|tomorrow)\b)",
        r"(?:all that's left|(?:the |my )?(?:next|first|last) (?:step|thing|job)|my (?:job|task)(?: for \w+)?) is to",
    ),
    "asked": _any(
        "(?:ask(?:ed|ing)|wants?|needs?|expects?|reminded|nagging) me to"
        "|asked (?:me )?(?:if|whether) i(?: could| can|'d)",
        "(?:по)?проси(?:ла?|т) меня|меня (?:по)?просил[аи]?",
        r"(?:шеф|начальни\w+|босс|руководитель|жена|муж|мама|папа|клиент|заказчик) (?:по)?проси(?:ла?|т)(?: меня)?",
        r"^(?!(?:я|мы|сам|сама|никто|кто|не|вчера|сегодня|уже|утром)\b)\w+ (?<![ую] )(?:(?:по)?просила?|просит"
        r"|напомнила?|велела?)(?= \w+(?:ть|ться|ти) \w)",
    ),
    # An intention is a task once it has a date.
    "future": _any(
        "(?:i|we)(?:'ll| will|(?:'m|'re| am| are) (?:going to|gonna|planning to)| plan to| want to)",
        r"(?P<dropped>(?:^|(?<=[,;] )|(?<=[-—–] )|(?<= so )|(?<=n't ))will)(?! \w+ (?:me|us)\b| get (?:it|them)\b)",
        r"will(?= do )|we should|let's|let me|got to(?= .*\b(?:tonight|tomorrow|by|before)\b)",
        r"(?:^|(?<=, ))(?:gonna|going to|want to|planning to|plan is to|aiming to)|планирую|собираюсь",
    ),
    "russian": "(?:надо|нужно|необходимо|(?<!давно )пора|давно пора(?= )|осталось|придется)(?: (?:бы|же|будет))*",
    "owing": "долж(?:ен|на|ны)|(?:по)?обещала?",
}
CUE = re.compile(rf"\b{_any(*(f'(?P<{name}>{cue})' for name, cue in _CUES.items()))}(?= |$)")

CLAUSE_BREAK = re.compile(
    r"[,;:()]|\s[-—–]\s|\b(?:and|but|so|then|because|that(?! must| should)|anyway|и|а|но|что|поэтому|потом)\b(?!-)"
)
LOOSE_END = re.compile(
    r"(?i)(?<![\s,;:])(?:[\s,;:]++(?:and|but|so|then|now|that|и|а|но|так|что|потом|поэтому)\b){0,9}+[\s,;:]*+$"
)
# Where the thing to do ends, and talk about it begins.
ASIDE = re.compile(
    r";|,? (?:because|since(?= (?:i|we|s?he|they|it|the)\b)|otherwise|or else|пока не|потому что|так как|а то|иначе)\b"
    r"|(?:,| and| but| so|, а|, но) (?=(?:i|we|he|she|they|it|that's|there's|я|он|она|они|мы|там|это)\b(?!-))"
)
NEXT_ACTION = re.compile(
    r"(?:,? (?:(?:oh )?and|then|also|plus|(?:ну )?и|потом|затем|а потом|а еще)|,)(?: (?:then|also|потом|еще))? "
)
UNMEANT = re.compile(
    r"\b(?:if|unless|whether|maybe|perhaps|wish|wonder(?:ing)?|not sure|(?:don't|do not|didn't) (?:think|know|feel)"
    r"|(?:^|what |when |where |why |how )(?:do|did) $|doubt|used to|thought|sometimes|whenever|every time"
    r"|(?:what|(?:how much|which) \w+|why|things|all) $"
    r"|если|может|возможно|вряд ли|не (?:думаю|уверена?|знаю|факт)|думала?|иногда)(?:\b|$)"
)
SOMEDAY = re.compile(
    r"\b(?:some ?day|one day|eventually|at some point(?! (?:this|next|today|tomorrow|before))|sometime$"
    r"|когда-(?:нибудь|то)|как-нибудь)\b"
)
REPORTED = re.compile(
    r"(?<!\bi )\b(?:said|says|wrote|writes|told me|tells me)\b[,:]? ?$|\b(?:сказал[аи]?|говорит|пишет)[,:] ?$"
    r"|\b(?:считае|думае|полагае)т,? что $|(?<!\bi )\b(?:reckons|thinks) (?:that )?$"
)
ENDS_AS_A_QUOTE = re.compile(r"\b(?:s?he|they) (?:said|says)$|\b(?:сказал|говорит)[аи]? он[аи]?$")
NAMES_A_DAY = re.compile(rf"\b(?:{WEEKDAY}|{MONTH}|{ORDINAL}|to(?:day|night|morrow)|tmrw?|сегодня|(?:после)?завтра)\b")
# Before "…, will send it", these show that the one who will is the speaker. After "Jo called" it may be Jo.
LEAVES_IT_TO_ME = re.compile(
    r"\b(?:ask(?:ed|s|ing) (?:me|for|about)|(?:wants?|needs?) (?:the|that|those|it|them)|chas(?:ed|ing) me"
    r"|waiting (?:on|for) me|reminded me|(?:^|i )(?:forgot|didn't|haven't|couldn't)|not (?:done|yet)|no time"
    r"|too (?:tired|late|busy)|broken?|leaking|out of|overdue|unpaid|i'm|meant to|supposed to)\b"
)
ANOTHER_SPOKE = re.compile(r"\b(?:sa(?:id|ys)|promised|confirmed|(?:i|we) asked)\b")
# Before an order, these make it advice, a habit, or the next of several verbs.
NO_LEAD_UP = re.compile(
    r"\b(?:sa(?:id|ys?)|told|tells|wrote|advice|tips?|rules?|motto|lesson|quote|recipe|slogan|always|usually"
    r"|never(?! (?:\w+[^e]ed|rang|came|got|sent|paid|wrote|heard)\b)"  # a maxim, unless it tells what happened
    r"|every|if|you|your|can|could|will|would|should|might|did|сказал[аи]?|говорит|совет\w*|правило|девиз"
    r"|рецепт|если|бы)\b"
    r"|'(?:ll|d)\b|^(?:i|we|they) (?!am\b|have\b|are\b|ran\b|keep\b|forgot\b|still\b)[a-z]+(?<!ed)\b(?!')"
)
ORDER_BREAK = re.compile(r"(?:[,;:!]|\s[-—–])\s(?:(?:so|так что|поэтому|значит) )?| so ")
OCCASION = re.compile(
    r"(?:after|before|during|while i'm|when i'm|when i|once i|next time i|on (?:the|my) way|first thing"
    r"|at (?:the|lunch))\b"
)
DONE = re.compile(
    r"(?:[-—–:,(]\s*(?:already |уже )?(?:done|did it|sorted|сделано|сделала?|готово)\)?|[✓✔✅]|\band i did)[.!\s]*$"
    r"|^(?:\[x\]|[✓✔✅]|(?:done|completed|finished|did|сделано|готово)(?: \w+)?:)"
)
# Said like a task, but nothing to tick off.
NO_ACTION = re.compile(
    _any(
        "not|never|always|be(?! at )|have (?!an? |the )|say(?! sorry| thank)|admit|confess|agree(?! on| an? | the )",
        "accept(?! the )|stop(?! by| at)|keep(?! the )|stay|remember|learn to|see (?:what|how|where)",
        "get a (?:life|grip)|(?:grow|cheer|shut|lighten|toughen|give) up$|.* more often|do (?:something|what|whatever)",
        r"try to be|love|pay for that|sit|win|hand it to|wonder|wait|relax|calm|slow|focus|feel"
        r"|get (?:better|used|going|over)"
        r"|\w+ (?:my|our)sel\w+",
        r"(?!buy|order)\w+ (?:more|less|harder|better)(?:$| often| with| and)",
        r"не|спать|дождаться|отдать (?:\w+ )?должное|уметь|учиться|верить|любить|быть(?! (?:дома|в|на|у) ?)|жить|стать"
        r"|признать\w*|сказать,|отметить,"
        r"|понимать|помнить|перестать|меньше"
        r"|больше|чаще|всегда",
    )
    + r"\b"
)
TO_A_LISTENER = re.compile(r"(?<!thank.)\b(?:you|your|yours|yourself|тебе|тебя|тво[йеияю]|вам|вас|ваш\w*)\b")
NO_OBJECT = re.compile(
    r"(?:(?:это |его |ее |их )?\S+(?: (?:into|for|at|on|with))?"
    r"|\S+ back|(?:follow|chase|pick|top|ring) up)"  # "sweep up" is whole, and these are not
    r"(?: (?:it|that|this|them|him|her|one|some|more|еще|это|его|ее"
    r"|их)(?: (?:one|out|up|back|off|in|soon|again|a try))?)?"
)
ABOUT_IT = re.compile(
    r"\S+ (?:it|them|him|her(?= (?:an?|the|about|back)\b)) |.* (?:about|for|on|with|of|to) (?:it|that|this|them)$"
    r"|let (?:him|her|them) know$|\S+ (?:that|this|those) (?:to|over|in|out|off|back|by|before)\b"
    r"|get (?:that|this|those) \w+(?:ed|ne)\b|go \w+ (?:it|them)\b|\S+ (?:a new|another) ones?$"
    r"|\S+ (?:before|by) (?:then|that)$|\S+ another(?: \w+)?$|get (?:someone|somebody) (?:in|out|round)$"
    r"|\S+ (?:нов(?:ый|ую|ое|ые)|(?:до|к|в|на) \w+)$"
    r"|\S+ \d+ (?:more|bags|sacks|boxes|packs|bottles|rolls|tins|cans)$"
)
TO_SOMEONE = re.compile(r"\b(?:them|him|her|им|ему|ей)\b")
BY_SOMEONE = re.compile(r"(?:they|s?he|они|она?)\b")
DO_IT = re.compile(r"do (?:it|that|this)|(?:это )?сделать(?: это)?")
LEFT_UNDONE = re.compile(
    r"\b(?:forgot to|meant to|supposed to|didn't (?:get to |manage to )?|забыла?|не успела?) ?\b(?P<action>[^,;]+)$"
)
NEEDS_DOING = re.compile(r"(?:the|my|our) (?:\w+ ){1,3}needs? (?:(?!\w*thing)\w+ing|to be \w+(?:ed|aid|ent))\b")
DEADLINE = re.compile(
    r"(?!.*\b(?:baby|his|her|their|s?he|they|it|not|train|rain|\w+'s)\b)(?:\w+ ){1,4}(?:is|are)(?: due)?$"
)
HAVING = re.compile(
    r"(?i)(?:(?:(?:i|we)(?: have|'ve got| have got| got)|got|have) (?:an? |the |my )?|i'm (?=meeting)|у меня )"
)
OWED = re.compile(r"(?:i )?(?:still )?owe \w+ (?:an? (?:reply|answer|call|email|update|review)|[$€£]?\d)")
APPOINTMENT = re.compile(
    r"\b(?:meeting|call|appointment|interview|dentist|doctor|vet|haircut|lunch|dinner|flight|deadline|exam|gym|class"
    r"|lesson|stand-?up"
    r"|встреча|созвон|звонок|прием|собеседование|стоматолог|врач|стрижка|вылет|дедлайн|экзамен|тренировка|занятие)\b"
)
RUSSIAN_PROMISE = re.compile(
    r"(?:отправлю|позвоню|перезвоню|напишу|куплю|закажу|оплачу|заплачу|заберу|проверю|сделаю|доделаю|подготовлю"
    r"|отвечу|пришлю|вышлю|скину|сдам|отнесу|отвезу|схожу|заеду|запишусь|продлю|закончу|переведу"
    r"|пересажу|посажу|помою|постираю|починю|поменяю|отдам|напомню|отпишусь|закрою|оплачиваю|договорюсь|занесу"
    r"|завезу|одолжу|сфоткаю|сниму|пополню|верну|зайду|возьмусь|дозвонюсь|оформлю|съезжу|разберу"
    r"|подпишу|распечатаю|спрошу"
    r"|уточню|забронирую|отменю|обновлю|допишу|наберу|привезу|вынесу|возьму|беру|забираю|сдаю|везу|заполню"
    r"|подам|выставлю|поздравлю|передам|вызову"
    r"|закину|заскочу|перешлю|выложу|запишу|поставлю|почищу|уберу|соберу|настрою|согласую|перенесу|свожу|займусь)\b"
)
RUSSIAN_FUTURE = re.compile(rf"(?=\S+ )(?!.*\b(?:не|ли|если|может|когда)\b)(?:\w+ ){{0,4}}{RUSSIAN_PROMISE.pattern}")
ANOTHERS_EVENT = re.compile(
    r"\w's (?:\w+ )?(?:flight|train|exam|interview|meeting|call|gym|deadline|lunch|dinner|report|essay)\b"
)
URGENT = re.compile(r"(?<!not )(?<!не )\b(?:urgent(?:ly)?|asap|as soon as possible|срочно|как можно скорее)\b")
DEADLINE_WORD = re.compile(r"\b(?:by|before|due|deadline|до|к|ко|дедлайн|срок|from me|от меня|с меня)\b")
DENIED = re.compile(r"n't\b|\b(?:not?|never|nobody|nothing|не|нет|никто|никому|кому|зачем|был[аио]?)\b")
ANOTHERS = re.compile(r"\b(?:s?he|they|(?<!needs )(?<!due )(?:his|her)|their|ему|ей|им|его|ее|их)\b")
