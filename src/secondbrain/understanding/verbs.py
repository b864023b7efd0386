"""Enough about English and Russian verbs to tell "Call the bank" from "Call went well". Text is in lower case."""

import re

from secondbrain.language.irregular import BASE_FORMS
from secondbrain.language.lexicon import lowered
from secondbrain.understanding import things

# Things that people put on task lists.
_ACTIONS = frozenset(
    """acknowledge activate add adjust administer advertise allocate alter amend analyse analyze annotate announce
    answer appeal apply approve archive arrange ask assemble assess assign attach attend audit authorise
    automate back backfill bake bathe bleed boil book borrow bring build bump buy calculate calibrate call
    cancel carry change charge chase check choose chop chuck circle circulate claim clarify clean clear close
    collect commit compare compile complete compress configure confirm congratulate connect consult contact
    convert cook copy correct create deactivate debug decide declutter decorate defrost delegate delete deliver
    deploy deposit descale design deworm dig disable discard discuss dispatch dispose distribute do document
    donate double-check download draft draw drop e-mail edit email empty enable encrypt enquire enrol enroll
    enter erase escalate evaluate exchange export extend facetime feed fertilise fetch figure file fill finalise
    finalize find finish fix flush fold follow forward gather get give go grab grind hand hang hem hire hoover
    implement import inflate inform inquire inspect install insulate integrate interview introduce investigate
    invite invoice iron join jot knit label laminate launch lend list load lock lodge look lubricate mail make
    marinate measure meet mend merge message migrate mop mount move mow nag negotiate notify nudge order
    organise organize outline pack paint pay paypal pester phone photocopy photograph pick ping plan plant
    polish post pour practice practise prep prepare prescribe present print proofread propose provision prune
    publish purchase put rake reach read rebase rebook reboot rebuild recharge reconcile record recruit recycle
    redesign redo refactor refer refill refresh refuel refund register rehearse reheat reimburse reinstall
    release relist remind remortgage remove rename renew reorder repair repay replace reply report repot reprint
    request reschedule research resend reserve reset resolve respond restart restock restore restring resubmit
    retrieve return revert review revise revoke rewrite ring rinse rotate rsvp run scan schedule scrape scrub
    seal sell send set settle sew share sharpen shave ship shorten shovel shred sign sketch soak solder sort sow
    speak start sterilise study submit summarise summarize swap sweep switch sync tackle take talk tell test
    text thank thaw throw tidy tighten top tow transcribe transfer translate trim troubleshoot try tweak unblock
    unclog uninstall unload unpack unplug unsubscribe update upgrade upload vacuum validate varnish venmo verify
    visit walk wash watch water weed weigh weld whitelist wipe withdraw wrap write""".split()
)
# These open an order only before "the" or the like, or with a day: "Mark the essays".
_ALSO_NOUNS = frozenset(
    """bag balance bill bin bleach block bolt box brief brush cash caulk clip code count cover cut dm drain drill
    drive dry dump dust fax fit flag flip format frame freeze fry glue grade grease grout heat hose ice level
    light line link log mark match mock mulch nail oil page park patch pitch plaster plug press price prime
    proof pull pump push queue quote raise rent rig roast roll sand save screw season service shift shoot shop
    slack spray stain stamp stock store strip tag tape tile tune turn type wax whatsapp wire""".split()
)
# Those that are seldom said to cheer someone on, or in passing.
_ERRANDS = frozenset(
    """book bring buy call cancel charge chase collect confirm defrost descale drop email fetch file fix grab
    hoover invoice iron mail message mow order pay phone pick ping post print rebook refill register remind
    renew reorder repair replace reply reschedule resend reserve restock return ring scan schedule send sign
    submit text transfer update upload vacuum venmo wash water""".split()
)
_PHRASAL = re.compile(
    r"(?:stop (?:by|at|off)|swing by|(?:pop|nip) (?:in|to|into|by|round|over|out)|work (?:on|out)|catch up|head to"
    r"|shoot \w+ an?|hit up|(?:knock|bang|crank) out|deal with|crack on|touch base|loop in|suss out"
    r"|see (?:about|if|(?:an?|the) (?:doctor|dentist|gp|vet|physio|lawyer|solicitor))|catch \w+ (?:before|about)"
    r"|have a (?:look at|word with)|help (?!me|us)\w+ with"
    r"|whip up"
    r"|let (?:the |my )?(?!me|you|us|it)\w+ know)(?: |$)"
)
_NEVER_NOUNS = frozenset(
    """ask bring buy cancel confirm defrost descale fetch notify pay rebook remind renew reorder replace reschedule
    resend send submit tell""".split()
)
_BY_THE_WAY = frozenset("way right straight far halfway further high deep come stay live hike stroll".split())
_FETCHING = frozenset("get grab take".split())
_SAME_IN_THE_PAST = frozenset("put read reset set cut let hit quit shut split proofread".split())
_PAST = frozenset(
    """ate became began bought broke brought built came caught chose did drank drew drove fell felt flew forgot found
    gave got grew had heard held kept knew lost made meant met paid ran rang rode said sang sat saw sent slept sold
    spent spoke stood swam taught thought threw told took understood went woke won wore wrote""".split()
)
_PRESENT = frozenset(
    """am are aren't arrives beats begins can can't cannot closes comes costs could couldn't didn't does doesn't
    ends expires fails feels finishes flies gets goes happens has hasn't hates have haven't helps is isn't keeps
    knows lands leaves likes lives looks loves makes matters may means might must needs opens owes says seems
    should shuts sounds starts stays sucks takes thinks turns wants was wasn't were weren't will won't works
    would""".split()
)
# Words that can stand before "the" at the start of a sentence without being an order.
_NO_VERBS = frozenset(
    """a about above across admire adore after again against all almost along already also among and appreciate
    around as at be because before behind believe below beside between beyond blame both but by cherish consider
    damn dear decode depress despite down either embrace enjoy even for forget from fuck half hate here hope how
    if ignore imagine in inside into just keep know left like love maybe mind miss near need neither never no
    nor not note notice now of off oh on once only onto or out outside over past per picture prefer prefix
    preview quite rather recall recover recreate relate relive remark remember repress resort respect retire
    savor savour see since so still than that the then there think though through to today toward treasure trust
    twice under understand unlike until up value via want what when where while who why wish with within without
    wow yesterday yet""".split()
)
_IDIOMS = re.compile(
    r"(?:make (?:no|sense|it|that|the most)|take (?:it easy|care(?! of)|your|a (?:deep )?breath|that|things)|check out"
    r"|check (?:this|it) out|look (?:at (?:this|that|it)|how|what|who|like|forward)|thank (?:you|god|goodness|heaven)"
    r"|get (?:this|well|real|better|used|over|going|a (?:life|grip))|go (?:figure|on|team)|do (?:not|i|we|you|they)"
    r"|give (?:up|it|me)|(?:tell|call|ask|text|send|email|ring) (?:me|us)|watch out|talk (?:soon|later)|hang (?:on|in)"
    r"|go (?:for it|\w+,)|take (?:a look at th(?:is|at)$|breaks|heart|comfort|courage)|check (?:this|'em)|make time"
    r"|pay ?day|post (?:office|lunch|work)|book (?:club|fair)|water (?:bill|everywhere)|drop (?:in \w+s|dead)"
    r"|bring it on"
    r"|phone numbers?|back (?!up)|\w+ (?:of|is|was)|start (?:small|with why)|try (?:not|harder|to be)"
    r"|\w+ (?:your|yourself))\b"
)
# "Email from the bank" and "Walk in the park" name a thing.
_AS_A_NOUN = re.compile(
    r"(?:call|e-?mail|text|message|reply|report|request|invoice|update|review|talk|post|visit|answer) (?:from|by)\b"
    r"|(?:call|walk|run|interview|practice|visit|sync|review|test) (?:with|in|at|around|along|through the|by)\b"
)
_DETERMINERS = frozenset("the a an my our his her their some this that these those all".split())
_OBJECT_OPENERS = _DETERMINERS | frozenset("it them him up out off more another new someone".split())
_SUBORDINATE = re.compile(
    r"[,;(]|\s(?:if|whether|that|what|when|where|why|how|who|which|before|after|because|since|so|until|once|while"
    r"|sure|cos|cause|or|it's|its|as|it(?= (?:is|was|has|keeps|\w+n't))"
    r"|i|we|he|she|they|you)\b"
)

_INFINITIVE = re.compile(
    r"\w*(?:[аеиоуыя]ть|[йд]ти|[нвм]е[сз]ти|брести|спасти|честь|мочь|(?:пе|ре|же|ле|ри)чь)(?:с[яь])?"
)
_NOT_INFINITIVES = re.compile(
    r"мать|память|о?пять|девять|десять|\w+дцать|кровать|печать|\w*сеть|треть|нить|путь|суть|чуть|ничуть|хоть|зять|речь"
    r"|жуть|ртуть|благодать|честь|вести|повести|совести"
)
_PERFECTIVE = re.compile(
    r"(?:в|до|за|из|ис|на|о|пере|по|пр[еио]|ра[зс]|с|у|куп|дать|реш|подтв|брос|кин|найти|нанять|конч)(?!\w*[иыа]вать)"
)
_ORDERS = frozenset(
    """верни возьми вызови вынеси добавь забери забронируй заедь зайди закажи запиши запишись заплати заполни купи
    набери напиши обнови оплати отвези ответь отдай отмени отнеси отправь переведи передай перезвони подготовь
    подпиши позвони поздравь поменяй проверь продли распечатай сдай сделай скинь спроси сходи узнай уточни""".split()
)
_RUSSIAN_PREDICATE = re.compile(
    r"\s[-—–]\s|\b(?:это|бы|был[аио]?|будет|будем|буду|не|нет|нельзя|можно|лень|пришлось|удалось|получилось|оказалось"
    r"|успел[аи]?|забыл[аи]?|смог(?:л[аи])?|люблю|нравится|хочется|хочу|значит|стало|легко|трудно|сложно|тяжело|просто"
    r"|приятно|удобно|полезно|вредно|дорого|страшно|важно|невозможно|по правде|честно"
    r"|\w+[ое]вато|не(?:просто|легко|приятно|удобно|реально))\b"
)
_RUSSIAN_PAST = re.compile(r"\b(?:\w{2,}[аеиуыя]л(?:а|и|ся|ась|ись)?|\w*шел|\w*шл[аи]|\w+(?:нес|вез)(?:л[аи])?)\b")


def is_action(said: str) -> bool:
    """Whether `said` opens with a verb of doing, where the words before it have shown that a verb comes."""
    first, second, third, *_ = [*_words(said), "", "", ""]
    is_listed = _is_listed(first) or first in _ALSO_NOUNS or bool(_PHRASAL.match(said))
    if second in ("up", "down", "out", "off") and third in _DETERMINERS and first not in _BY_THE_WAY:
        second = "the"  # "pin down a date"
    return (is_listed or _is_unlisted_verb(first, second) or is_infinitive(first)) and not _IDIOMS.match(said)


def is_order(said: str, dated: bool = False) -> bool:
    """Whether `said` is a bare "Buy milk" or "Купить молоко". A date to come settles a doubtful verb."""
    first, *rest = _words(said) or [""]
    if not rest or not said.startswith(first + " "):
        return False
    if first in _ORDERS or is_infinitive(first):
        said = re.sub(" бы$", "", said) if things.is_known(said) else said  # "воду заказать бы"
        main = re.split(r",|\s(?:что|чтобы|если|когда|пока|а то|иначе|потому)\s", said)[0]
        return (dated or first in _ORDERS or bool(_PERFECTIVE.match(first))) and not _RUSSIAN_PREDICATE.search(main)
    if not is_action(said) or (first in _SAME_IN_THE_PAST and not dated and rest[0] != "up"):
        return False
    if _AS_A_NOUN.match(said) and not dated:
        return False
    if first in _ALSO_NOUNS and rest[0] not in _OBJECT_OPENERS and not _PHRASAL.match(said):
        has_object = things.is_known(" ".join(rest[:3])) and not rest[0].endswith("ing")
        if not has_object or (not dated and (things.is_known(first) or len(rest) > 4)):
            return False
    if re.fullmatch(r"get (?:the|my|our|it|them|that) (?:\w+ ){0,2}(?:\w+ed|done|cut|sent)(?: .*)?", said):
        return True
    if first in ("tell", "remind", "ask"):  # what is told is a clause of its own
        return True
    return not has_finite_verb(_SUBORDINATE.split(said)[0].removeprefix(first)) and not re.search(
        r"\byesterday\b", said
    )


def is_surely_order(text: str, dated: bool, is_about_a_thing: bool = False) -> bool:
    """For the middle of a sentence, where more than a verb's form must speak for an order. `text` keeps its case."""
    said, named = lowered(text), bool(re.match(r"\S+ [A-Z]", text))
    first, _, rest = said.partition(" ")
    is_job = (
        is_errand(said)
        or (dated and is_infinitive(first))
        or ((dated or is_about_a_thing) and first.isascii() and is_action(said))
    )
    if not is_job or not (rest or dated or is_about_a_thing or is_infinitive(first)):
        return False
    return (named or not rest or shows_a_verb(said)) and is_order(f"{first} {rest or 'it'}", dated)


def shows_a_verb(said: str) -> bool:
    """Whether the first word is surely no noun: "book it" and "ring mum", but not "book club"."""
    first, second, *_ = [*_words(said), "", ""]
    if not first.isascii():
        return is_errand(first)
    if not (_is_listed(first) or first in _ALSO_NOUNS):
        return bool(_PHRASAL.match(said))
    is_given = second.isdigit() or things.is_person(second) or things.names(second, things.GOODS, things.PAPERS)
    has_object = second in _OBJECT_OPENERS or (first in _ERRANDS and is_given)
    is_bare = first in ("fix", "sign", "print", "check") and second in ("before", "by", "asap", "tomorrow", "today")
    return has_object or is_bare or first in _NEVER_NOUNS or (first in _FETCHING and things.is_known(second))


def ends_open(said: str) -> bool:
    """Whether a verb after `said` may be the next in a row, as after "went out to eat" or "успел поесть"."""
    return any(map(is_infinitive, _words(said))) or bool(re.search(r"\bto (?!(?:the|an?|my|our)\b)", said))


def may_be_noun(before: str, said: str) -> bool:
    """Of "after the call Sam left" and "after the call ring Sam", only the second has an order."""
    words = _words(before)
    return words[-1] in _DETERMINERS | {"i", "we", "to"} or has_finite_verb(said) or tells_of_the_past(before)


def is_errand(said: str) -> bool:
    first = said.partition(" ")[0]
    return first in _ERRANDS or first in _ORDERS or (is_infinitive(first) and bool(_PERFECTIVE.match(first)))


def is_bare_errand(said: str) -> bool:
    return said in _NEVER_NOUNS or said in _ORDERS or said in ("collect", "sign", "fix")


def base_form(word: str) -> str:
    """Of a verb of doing such as "sent", "booked" or "filing". Nothing for any other word."""
    stem = re.sub(r"(?:ed|ing)$", "", re.sub(r"ied$", "y", word))
    forms = ("do" if word == "done" else BASE_FORMS.get(word), stem, f"{stem}e", stem[:-1] if stem != word else "")
    return next((form for form in forms if _is_listed(form or "") or form in _ALSO_NOUNS), "") or ""


def is_common_verb(word: str) -> bool:
    return word in _ACTIONS or word in _PRESENT or is_infinitive(word)


def is_infinitive(word: str) -> bool:
    return bool(_INFINITIVE.fullmatch(word)) and not _NOT_INFINITIVES.fullmatch(word)


def has_finite_verb(said: str) -> bool:
    words = _words(said)
    return any(
        (word in _PRESENT or _is_past(word) or re.fullmatch(r"(?:it|that|there|s?he)'s|\w+'(?:re|ll|m|ve)", word))
        and before not in _DETERMINERS | {"to", "for", "of", "with", "in"}  # "the signed contract"
        for before, word in zip(["", *words], words, strict=False)
    )


def tells_of_the_past(said: str) -> bool:
    return any(_is_past(word) or word in ("done", "read") for word in _words(said)) or bool(_RUSSIAN_PAST.search(said))


def _is_listed(word: str) -> bool:
    """Or made from a listed verb, as "repaint" is."""
    root = re.sub(r"^(?:re|un|de|pre)-?(?=\w{3})", "", word)
    is_made = root != word and (root in _ACTIONS or root in _ALSO_NOUNS) and word not in _NO_VERBS
    return word in _ACTIONS or is_made


def _is_past(word: str) -> bool:
    return word in _PAST or bool(re.fullmatch(r"[a-z]{2,}[a-df-z]ed|agreed|dyed|used", word))


def _is_unlisted_verb(word: str, following: str) -> bool:
    """Little but a verb can open a sentence before "the", as in "Descale the kettle"."""
    plain = re.fullmatch(r"[a-z]{3,}", word) and not re.search(r"(?:ing|ly|[^s]s|day|one|body)$", word)
    known = word in _NO_VERBS or word in _PRESENT or _is_past(word)
    return following in ("the", "my", "our") and bool(plain) and not known


def _words(said: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", said)
