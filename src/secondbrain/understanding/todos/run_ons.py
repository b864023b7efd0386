"""Put back the comma that dictation leaves out before a task: "tap is leaking gotta call Sam".

A comma goes where a task begins and the word before it can be neither its subject nor something that it leans on.
"""

import re

from secondbrain.language.lexicon import lowered
from secondbrain.understanding import things, verbs
from secondbrain.understanding.todos import russian
from secondbrain.understanding.todos.cues import NAMES_A_DAY, RUSSIAN_PROMISE, SURELY

LEAD_WORDS = 12  # that bear on a comma, so that a long text takes no longer for each word
OPENING = 60  # characters, enough to tell whether a task begins

_CUE = re.compile(
    rf"{SURELY}(?:(?P<plural>(?:gonna |will )?(?:need|have) to|gotta|gonna)(?! be\b| go (?:back|out|in)\b)"
    r"|(?P<order>remember to|remind me|don't (?:let me )?forget)|(?:should|must|will|better)(?! be\b| have\b)"
    r"|(?P<goods>need(?= (?:an?|some|more|new|another) ))) "
)
# A verb after one of these belongs with it.
_LEANS = re.compile(
    r"(?:i|we|you|they|s?he|who|which|that|to|not|never|always|often|usually|sometimes|just|also|and|or|but|so|then"
    r"|the|an?|my|our|your|his|her|their|this|these|those|some|any|no|all|both|of|for|with|at|from|by|about|as|than"
    r"|do|does|did|can|could|will|would|should|must|may|might|cannot|gotta|gonna|better|please|go|come|is|are|was"
    r"|still|even|ever|now|us|if|when|first|last|next|new|good|great|big|quick|\w+ly|\w+(?:n't|'ll|'d|'s|'ve))"
)
# Further back, these make the verb part of a longer thought.
_EMBEDS = re.compile(
    r"\b(?:who|whose|which|(?<=. )that(?! \w+ (?:is|was)\b)|whether|if|why|how|what|let|lets|let's|help(?:ed|s)?"
    r"|ma[dk]es?"
    r"|saw|see|watch(?:ed)?|heard|think|thinks|reckons?|sa(?:id|ys?)|котор\w+|чтобы|если|как|чем)\b"
)
_ENDS_A_CLAUSE = re.compile(
    r"\w{2,}(?:ed|ing)|again|soon|yet|out|up|off|down|low|flat|dead|empty|full|broken?|due|left|gone|week|month"
    r"|weekend|morning|\d+(?:[ap]m|th)"
)
_RUSSIAN_CUE = re.compile(r"(?:надо|нужно|пора|не забыть) ")
_RUSSIAN_FINITE = re.compile(
    r"\w{2,}(?:[аеяу]ет|[ае]ют|[еиюя]тся|ит|л[аио]?сь|лся|[аеиуяш]л[аио]?)|течет|жд[еу]т|сел[аи]?"
)
# Verbs that take an infinitive.
_RUSSIAN_GOVERNS = re.compile(
    r"\b(?:хо[тч]|захо|реш|усп|с?мо[гж]|забы|нач|ста[лнр]|перест|брос|люб|(?:по)?про[сшб]|предл|(?:по)?обещ|план|собир"
    r"|собра|(?:по)?пыт|уда[лес]|при[дх]|пришлось|получ|помо|по[шей]|ед[еу]|ид[еу]|за[шех]|веле|заст|раз[ру]|запр|совет"
    r"|посов|отказ|согл|дума|перед|меч|бо[ия]|уме|учи|науч|сто[ил]|буд|был|долж|да[лею]|лег|нрав|надое|уста|треб|прод"
    r"|уговор|догов[ао]ри|зов|позва|сказа|говор|приш[ел]|приех|вы[шн]|уш[ел]|уех)\w*$"
)


def with_commas(text: str) -> str:
    said = lowered(text)
    pieces, lead, last = [], list[str](), 0
    for word in re.finditer(r"\S+", said):
        opening = said[word.start() : word.start() + OPENING]
        if lead and (_begins_in_english if word[0].isascii() else _begins_in_russian)(lead[-LEAD_WORDS:], opening):
            pieces.append(text[last : word.start()].rstrip())
            lead, last = [], word.start()
        lead.append(word[0])
        if not re.fullmatch(r"[\w'£$€%/:.-]*\w", word[0]):
            lead = []
    return ", ".join([*pieces, text[last:]])


def _begins_in_english(lead: list[str], opening: str) -> bool:
    opening = re.sub(r"^(?:go (?=get|buy|grab|pick)|just )", "", opening)
    cue, previous = _CUE.match(opening), lead[-1]
    if (_LEANS.fullmatch(previous) and not things.is_known(previous)) or not (cue or verbs.shows_a_verb(opening)):
        return False
    before = " ".join(lead)
    if _EMBEDS.search(before) or (
        not cue and lead[-2:-1] in (["our"], ["my"], ["a"]) and not things.is_known(previous)
    ):
        return False
    has_ended = bool(
        NAMES_A_DAY.fullmatch(previous) or _ENDS_A_CLAUSE.fullmatch(previous) or re.search(r"\bat [\d:]+$", before)
    )
    if re.match(r"go (?:out|back|off|in)\b", opening):  # "bins go out"
        return False
    if len(lead) == 1 and (has_ended or verbs.is_action(f"{previous} it")):
        return False
    if previous == "me":  # "they never paid me gonna chase them"
        return bool(cue) and "remind" not in before
    is_thing = things.is_known(previous) and not things.is_person(previous)
    follows_a_clause = verbs.has_finite_verb(before) or verbs.is_order(before) or "out of" in before
    if not cue:
        is_object = verbs.is_order(before) and verbs.is_errand(opening)
        is_singular = not previous.endswith("s") and not things.is_person(previous)
        refers_back = re.match(r"\w+ (?:it|them)\b", opening) and not things.is_person(previous) and len(lead) > 1
        return bool(has_ended or is_thing or is_object or refers_back or (follows_a_clause and is_singular))
    if cue["order"] or has_ended:
        return True
    if cue["plural"] or cue["goods"]:  # "the form need to" has no subject, as its verb would be "needs"
        is_singular = not previous.endswith("s") and "and" not in lead and not things.is_person(previous)
        is_noun = not follows_a_clause and len(lead) > 1 and lead[-2] in ("the", "a", "an", "no")  # "a real need to"
        return (is_thing and (is_singular or follows_a_clause or not cue["goods"])) or (
            is_singular and len(lead) > 1 and not is_noun
        )
    is_about_it = re.match(r"\w+ (?:it|them)\b|do that", opening[cue.end() :]) and "will" not in cue[0]
    if is_about_it and len(lead) > 2 and not things.is_person(previous) and ("me" in lead or things.is_known(before)):
        return True
    return follows_a_clause and is_thing


def _begins_in_russian(lead: list[str], opening: str) -> bool:
    is_cue, previous = _RUSSIAN_CUE.match(opening), lead[-1]
    is_day = re.match(r"(?:(?:после)?завтра|сегодня) (?!не )(?:надо|нужно|\w+(?:ть|ться|ти|[ую])\b)", opening)
    is_promise = RUSSIAN_PROMISE.match(opening)
    is_fronted = _RUSSIAN_FINITE.fullmatch(previous) and russian.opens_with_fronted_order(opening)
    if not (is_cue or is_day or is_promise or is_fronted or russian.is_job(opening)) or _EMBEDS.search(" ".join(lead)):
        return False
    if "нет" in lead[-2:] and lead[0] != "нет" and things.is_known(" ".join(lead)):  # "молока нет купи"
        return True
    finite = [word for word in lead if _RUSSIAN_FINITE.fullmatch(word) and not things.is_known(word)]
    if not finite or previous in ("не", "и", "а", "но", "что", "бы", "мне", "нам"):
        return False
    if is_promise:
        return True
    if is_cue or is_day:  # not in "лифт сломался соседям надо ходить"
        return (
            previous in finite
            or things.is_known(previous)
            or "".join(lead[-2:-1]) in ("в", "на", "к", "по")
            or not re.search(r"(?:[еу]|[ая]м|им|ей)$", previous)
        )
    has_come = things.is_known(" ".join(lead[:2])) and finite[-1].startswith("приш") and finite[-1] != "пришлось"
    is_governed = any(_RUSSIAN_GOVERNS.match(word) for word in finite) and not has_come
    is_plain = previous in finite or not re.search(
        r"\b(?:надо|нужно|пора|можно|нельзя|лень|не\w+|\w+[нкг]о)\b", " ".join(lead)
    )
    return not is_governed and is_plain and not any(map(verbs.is_infinitive, lead))
