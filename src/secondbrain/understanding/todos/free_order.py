"""Tasks in a language whose words come in any order, and whose doer is often not named: "Маме позвонить"."""

import re
from functools import lru_cache

from secondbrain.language.lexicon import Lexicon, language_of, lowered
from secondbrain.understanding import things, verbs
from secondbrain.understanding.todos.cues import CUES, slots

_WORDS = Lexicon("free_order")
MAX_WORDS_BEFORE_VERB = 5
MAX_FRONTED_WORDS = 5


@lru_cache(maxsize=10_000)
def holds_for(text: str) -> bool:
    """Whether `text` is in such a language."""
    return any(_WORDS.values("is_free", language_of(text)))


def fronted_order(text: str, dated: bool) -> str:
    """From "Маме позвонить" or "После обеда написать Ане", the order with its verb first."""
    if (hurry := _WORDS.compiled("(?i){hurry}").match(text)) and verbs.is_order(lowered(text[hurry.end() :]), dated):
        return text[hurry.end() :]
    words = text.split()
    verb = next(
        (
            n
            for n, word in enumerate(words)
            if verbs.is_infinitive(lowered(word).strip(",")) or (n and verbs.shows_in_its_form(lowered(word)))
        ),
        0,
    )
    before, after = verbs.without_softener(" ".join(words[:verb])), " ".join(words[verb:])
    said = lowered(before)
    is_terse = verb == len(words) - 1 and things.is_known(said)  # "масло менять", but "посуду мыть ненавижу"
    if (
        not 0 < verb <= MAX_FRONTED_WORDS
        or not re.fullmatch(r"[\w -]+", said)
        or not is_job(lowered(after), dated or is_terse)
    ):
        return ""
    is_occasion = _WORDS.match("preposition", said)
    if _has_a_verb(said) or _WORDS.search("others", said) or _WORDS.search("denied", said):
        return ""
    order = " ".join([words[verb], before, *words[verb + 1 :]])
    if not verbs.is_order(lowered(order), dated=True) or CUES.match("no_action", lowered(after)):
        return ""
    if words[verb - 1] in _WORDS.words("wish") and not (
        things.is_known(said) or _WORDS.match("getting_in_touch", after)
    ):  # "на море бы съездить"
        return ""
    before = before[0].lower() + before[1:]
    return f"{after} {before}" if is_occasion else " ".join([words[verb], before, *words[verb + 1 :]])


def is_job(said: str, dated: bool = False) -> bool:
    is_verb = verbs.is_errand(said) or (dated and verbs.is_infinitive(said.split()[0]))
    return is_verb and not _WORDS.match("no_job", said)


def _has_a_verb(said: str) -> bool:
    unknown = " ".join(word for word in said.split() if not _is_thing(word))  # "молоко" only looks like an adverb
    return bool(_WORDS.search("governs", unknown)) or verbs.tells_of_the_past(unknown)


def _is_thing(word: str) -> bool:
    return things.is_known(word) and not _WORDS.search("verb_ending", word)


def opens_with_fronted_order(text: str) -> bool:
    """As "в аптеку зайти" or "маме позвонить"."""
    place = _WORDS.match("fronted", lowered(text))
    return bool(place and is_job(place["verb"]) and (not slots(place)["thing"] or fronted_order(place[0], dated=False)))


def own_action(before: str, after: str, needs_subject: bool, dated: bool) -> str:
    """The action with its verb first, or nothing if it is denied, past or someone else's.

    `before` and `after` are the clause on each side of the cue. "Должен" and "обещал" take a subject.
    """
    is_mine = bool(_WORDS.search("speaker", lowered(before)))
    before = _WORDS.compiled("(?i){small_words}").sub("", before[:1].lower() + before[1:]).strip(" ,")
    words = _WORDS.compiled("(?i){small_words}").sub("", after).split()
    verb = next((n for n, word in enumerate(words) if verbs.is_infinitive(lowered(word).strip(",:"))), None)
    if verb is None and dated and not (before or needs_subject) and _WORDS.fullmatch("destination", after):
        return after  # "завтра надо в банк"
    if (
        verb is None
        and not needs_subject
        and (order := fronted_order(f"{before} {after}".strip(), dated or things.is_known(before)))
    ):
        return order  # "машину помыть надо"
    if verb is None or verb > MAX_WORDS_BEFORE_VERB:
        return ""
    between, rest = words[:verb], words[verb + 1 :]
    middle = lowered(" ".join(between))
    if _WORDS.search("denied", f"{lowered(before)} {middle}") or CUES.match("no_action", middle):
        return ""
    is_promised_to = needs_subject and _WORDS.fullmatch("dative", lowered(before))  # "Ване обещала"
    if not is_mine and before and not is_promised_to and (needs_subject or _is_doer(lowered(before), rest)):
        return ""
    if _WORDS.match("preposition", before):
        rest.append(before)
    elif before and not (is_mine and _has_a_verb(lowered(before))):
        between.append(before)
    return " ".join([words[verb], *between, *rest])


def _is_doer(before: str, rest: list[str]) -> bool:
    """Of "машину надо отвезти в сервис" and "Ивану надо продлить визу", only the second verb has its object."""
    if _WORDS.search("others", before) or len(before.split()) > MAX_FRONTED_WORDS:
        return True
    if _WORDS.match("preposition", before) or things.names(
        before.split()[0], things.GOODS, things.PAPERS, things.BELONGINGS
    ):
        return False
    has_object = bool(rest) and not _WORDS.compiled("{preposition}|{day}").match(lowered(rest[0]))
    return bool(
        _WORDS.fullmatch("dative", before.split()[-1]) or (has_object and _WORDS.search("doer_or_object", before))
    )
