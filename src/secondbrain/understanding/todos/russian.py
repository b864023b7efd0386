"""Whose task "надо" announces. Russian words come in any order, and the doer is often not named."""

import re

from secondbrain.language.lexicon import lowered
from secondbrain.understanding import things, verbs
from secondbrain.understanding.todos.cues import NO_ACTION

MAX_WORDS_BEFORE_VERB = 5
MAX_OBJECT_WORDS = 3
MAX_FRONTED_WORDS = 5
_SMALL_WORDS = re.compile(
    r"(?i)\b(?:я|мы|мне|нам|ещ[её](?! раз)|уже|тоже|теперь|срочно|обязательно|точно|очень|просто|бы|же|ну|вот"
    r"|вс[её]-таки|наверное|вообще|главное)\b,? ?"
)
_PREPOSITION = re.compile(r"(?:в|во|на|к|ко|до|из|с|со|у|за|по|от|для|после|перед|через|про|при|о|об)\b")
_OTHERS = re.compile(r"\b(?:ему|ей|им|тебе|вам|всем|кому-то|людям)\b")
_DATIVE = re.compile(r"\w+(?:[^иоь]е|[ая]м)")
_DENIED = re.compile(r"\b(?:не|ли|был[аио]?|зачем|почему)\b")

# Verbs, and words like them, that an infinitive leans on: "хочет купить", "рад помочь", "дорого починить".
_GOVERNS = re.compile(
    r"\b(?!свет|кабинет|букет|туалет|планшет)(?:\w+(?:ет|[аеуя](?:ю|ем)|[ую]т|[ая]т|ишь|ешь|тся|[юу]сь|мся)"
    r"|(?:прос|сто|веле?|грози|спеш|ход|люб)и[тм]"
    r"|хо[чт]\w+|с?мо[гж]\w*|помо[гж]\w*|прошу|(?:по)?[ий]д[уе]\w*|(?:по)?ед[уе]\w*|буд\w+|готов\w?|рад\w?|долж\w+"
    r"|\w+[бвгжзклнпрстхчшщ]о|лучше|проще|легче|дешевле|жаль|лень|чем|чтобы|как|где|куда|когда|кому|что"
    r"|он|она|они|ты|вы|мечта|цель|идея|шанс|повод|способ|попытка|желание|возможность|время|давай\w*|вот"
    r"|не(?:когда|где|куда|чего|кому|кого|чем|зачем|охота)|надо|пора|охота|грех|спасибо|лишь|только|хоть|главное"
    r"|нельзя|стоит)\b"
)
# Nobody puts these on a list.
_NO_JOB = re.compile(
    r"(?:(?:по|вы|от|про)(?:спать|есть|жить|гулять|лежать|сидеть|плакать|верить|нять|думать|терять)(?:ся)?"
    r"|у(?:снуть|мереть|видеть|пасть|ехать|йти|бить|стать)|отдохнуть|дождаться|дожить|опоздать|остаться|забыть|сойти"
    r"|сдохнуть|стать"
    r"|влюбиться|заболеть|представить|обалдеть|офигеть|сбежать)\b"
)


def fronted_order(text: str, dated: bool) -> str:
    """From "Маме позвонить" or "После обеда написать Ане", the order with its verb first."""
    if (hurry := re.match(r"(?i)(?:обязательно|срочно) ", text)) and verbs.is_order(
        lowered(text[hurry.end() :]), dated
    ):
        return text[hurry.end() :]
    words = text.split()
    verb = next(
        (
            n
            for n, word in enumerate(words)
            if verbs.is_infinitive(lowered(word).strip(","))
            or (n and verbs.is_errand(lowered(word)) and not word.isascii())
        ),
        0,
    )
    before, after = " ".join(words[:verb]).removesuffix(" бы"), " ".join(words[verb:])
    said = lowered(before)
    is_terse = verb == len(words) - 1 and things.is_known(said)  # "масло менять", but "посуду мыть ненавижу"
    if (
        not 0 < verb <= MAX_FRONTED_WORDS
        or not re.fullmatch(r"[\w -]+", said)
        or not is_job(lowered(after), dated or is_terse)
    ):
        return ""
    is_occasion = _PREPOSITION.match(said)
    if _has_a_verb(said) or _OTHERS.search(said) or _DENIED.search(said):
        return ""
    if not verbs.is_order(lowered(" ".join([words[verb], before, *words[verb + 1 :]])), dated=True) or NO_ACTION.match(
        lowered(after)
    ):
        return ""
    if words[verb - 1] == "бы" and not (
        things.is_known(said) or re.match(r"(?:по|пере)звонить|написать|ответить", after)
    ):  # "на море бы съездить"
        return ""
    before = before[0].lower() + before[1:]
    return f"{after} {before}" if is_occasion else " ".join([words[verb], before, *words[verb + 1 :]])


def is_job(said: str, dated: bool = False) -> bool:
    return (verbs.is_errand(said) or (dated and verbs.is_infinitive(said.split()[0]))) and not _NO_JOB.match(said)


def _has_a_verb(said: str) -> bool:
    unknown = " ".join(word for word in said.split() if not _is_thing(word))  # "молоко" only looks like an adverb
    return bool(_GOVERNS.search(unknown)) or verbs.tells_of_the_past(unknown)


def _is_thing(word: str) -> bool:
    return things.is_known(word) and not re.search(r"(?:[аяи]л[аи]?|ет[ес]я|[аяе]ю|[аяу]ет)$", word)


def opens_with_fronted_order(text: str) -> bool:
    """As "в аптеку зайти" or "маме позвонить"."""
    place = re.match(r"(?:(?:в|во|на|к|ко|за) \w+|(?P<thing>\w+)) (?P<verb>\w+)", lowered(text))
    return bool(place and is_job(place["verb"]) and (not place["thing"] or fronted_order(place[0], dated=False)))


def own_action(before: str, after: str, needs_subject: bool, dated: bool) -> str:
    """The action with its verb first, or nothing if it is denied, past or someone else's.

    `before` and `after` are the clause on each side of the cue. "Должен" and "обещал" take a subject.
    """
    is_mine = bool(re.search(r"\b(?:я|мы|мне|нам)\b", lowered(before)))
    before = _SMALL_WORDS.sub("", before[:1].lower() + before[1:]).strip(" ,")
    words = _SMALL_WORDS.sub("", after).split()
    verb = next((n for n, word in enumerate(words) if verbs.is_infinitive(lowered(word).strip(",:"))), None)
    if (
        verb is None
        and dated
        and not (before or needs_subject)
        and re.fullmatch(r"(?:в|во|на|к|ко)(?: \w+){1,2}", after)
    ):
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
    if _DENIED.search(lowered(" ".join([before, *between]))) or NO_ACTION.match(lowered(" ".join(between))):
        return ""
    is_promised_to = needs_subject and _DATIVE.fullmatch(lowered(before))  # "Ване обещала"
    if not is_mine and before and not is_promised_to and (needs_subject or _is_doer(lowered(before), rest)):
        return ""
    if _PREPOSITION.match(before):
        rest.append(before)
    elif before and not (is_mine and _has_a_verb(lowered(before))):
        between.append(before)
    return " ".join([words[verb], *between, *rest])


def _is_doer(before: str, rest: list[str]) -> bool:
    """Of "машину надо отвезти в сервис" and "Ивану надо продлить визу", only the second verb has its object."""
    if _OTHERS.search(before) or len(before.split()) > MAX_FRONTED_WORDS:
        return True
    if _PREPOSITION.match(before) or things.names(before.split()[0], things.GOODS, things.PAPERS, things.BELONGINGS):
        return False
    following = lowered(rest[0]) if rest else "в"
    has_object = not _PREPOSITION.match(following) and not following.startswith(("завтра", "сегодня"))
    return bool(_DATIVE.fullmatch(before.split()[-1])) or (has_object and before[-1] in "ую")
