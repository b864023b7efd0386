"""A sentence as tokens that can be compared: the same keys for "3rd of March 2026" and "2026-03-03"."""

import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, takewhile

from secondbrain.grounding import languages, lexicon, numerals
from secondbrain.grounding.lexicon import WORDS
from secondbrain.language import calendar_words, numbers, words
from secondbrain.language.lexicon import USUAL, data, lowered


class Kind(enum.Enum):
    FUNCTION = enum.auto()  # says nothing by itself
    NEGATION = enum.auto()
    COMMON = enum.auto()
    WORD = enum.auto()
    NAME = enum.auto()
    NUMBER = enum.auto()
    MONTH = enum.auto()
    WEEKDAY = enum.auto()


NULL = "null"  # the key of a negation that only leaves its field open
FACTS = (Kind.NAME, Kind.NUMBER, Kind.MONTH, Kind.WEEKDAY)


@dataclass(slots=True)
class Token:
    key: str
    kind: Kind
    text: str  # as written
    word: str  # folded
    clause: int
    unit: str = ""  # of a number; a day's is its month
    also: str = ""  # a second key that it answers to: "3" for "3 pm"
    opens: bool = False  # has a capital where any word would, so it may or may not be a name
    is_field: bool = False  # a negation that is a field's value, as in "delivery: false"

    @property
    def is_content(self) -> bool:
        return self.kind not in (Kind.FUNCTION, Kind.NEGATION)

    @property
    def may_be_name(self) -> bool:
        if self.opens and self.kind is Kind.WORD:
            return self.word not in lexicon.OPENING_VERBS and not _ENDING_OF_NO_NAME.search(self.word)
        return self.kind is Kind.NAME

    def answers_to(self, key: str) -> bool:
        return key in (self.key, self.also)


# Link targets, block ids, tags and footnote marks, none of which a reader takes for words.
_UNSEEN = re.compile(
    r"\]\((?:[^\s()]|\([^\s()]*\)){0,2000}+\)|\[\[[^\[\]|\n]{1,300}\||(?<!\S)\^[A-Za-z0-9-]+(?!\S)|</?[a-z][^<>\n]{0,200}>"
    rf"|(?<!\[)\[\^?\d{{1,3}}\](?!\()|{lexicon.UNSPACED_FRAMING}"
)
_AFTER_HOUR = r"(?:[ap]\.?m|{pattern.o_clock})\b"
_FIGURE = WORDS.compiled(
    rf"""(?P<year>[12]\d{{3}})[-/.](?P<month>0?[1-9]|1[0-2])[-/.](?P<day>[0-3]?\d)(?!\d)(?:t(?=\d))?
    | (?P<day2>[0-3]?\d)\.(?P<month2>0[1-9]|1[0-2])\.(?P<year2>[12]\d{{3}})(?!\d)
    | (?P<hour>[012]?\d)
      (?:(?::|\ ?{{pattern.hour_sign}}\ ?|\.(?=\d\d\ ?{_AFTER_HOUR}))(?P<minute>[0-5]\d)(?!\d)
        |(?=\ ?{_AFTER_HOUR}))
      (?:\ ?(?:(?P<half>[ap])\.?m|{{pattern.o_clock}})\b)?
    | (?P<version>\d++(?:\.\d++){{2,}})
    | (?P<figures>{numbers.FIGURES})
      (?:\ ?(?P<han>{numbers.HAN_SCALE}{{1,3}})|(?P<short>{{short_scale}})\b
        |{{pattern.after_figures}}\b|\ ?(?P<hours>{{pattern.hour_sign}})\b)?
    | (?P<numerals>{numbers.HAN}{{1,30}})""",
    re.VERBOSE,
)
_ENDING_OF_NO_NAME = WORDS.compiled("...{pattern.ending_of_no_name}$")
_DOTTED = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?(?!\.?\d)")
_PERCENT = WORDS.compiled(r" {pattern.percent}\b")
_FIELD_END = re.compile(r"""["'*]*\s?(?:::?|=) *["']?""")
# Not the "Bob: No, I paid" of a chat.
_VALUE_END = re.compile(r"""["']? *(?:[;}|\n]|$|, *["']?[\w ]{1,40}["']? ?:|(?<!\bno)\.)""")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_QUOTED_FIELD = re.compile(r"""["'] ?:""")
_EVERYDAY = WORDS.words("everyday_capitals")
_FIGURE_START = re.compile(rf"\d|{numbers.HAN}")
_CONTRACTED = WORDS.compiled("{pattern.contracted}")
_BREAK = re.compile(r"[,;:()—–|.!?，、；：。（）]| - ")
_OPENING = re.compile(r"[.!?:\"“«|—(]| - ")
_SIGN_BEFORE = re.compile(r"([$€£₽¥]) ?$")
_SIGN_AFTER = re.compile(r" ?(%|[$€£₽¥](?! ?\d))")
_MINUS = re.compile(r"[\s(][-−]$")
_MONTH = re.compile(calendar_words.MONTH)
_WEEKDAY = re.compile(calendar_words.WEEKDAY)
_WEEKDAY_ENDING = WORDS.compiled("{pattern.weekday_ending}$")
_NUMBERED_WEEKDAY = WORDS.compiled("{pattern.before_weekday_numeral}({weekday_numeral})")
_UNSPACED_NEGATION = WORDS.compiled("{pattern.unspaced_negation}")


def tokens(text: str, language: str = USUAL) -> list[Token]:
    """Texts that are compared are stemmed in one `language`, though each may have the function words of another."""
    seen = _UNSEEN.sub(lambda match: " " * len(match[0]), text)
    low = lowered(seen)
    found: list[Token] = []
    done = clause = 0
    spoken = languages.of_text(seen, language)
    openers = lexicon.CLAUSE_OPENERS - lexicon.foreign(spoken)
    for start, end in _spans(seen):
        while (start := max(start, done)) < end:  # "5kg" is one word and two tokens
            gap = low[done:start]
            clause += (gap != " " and bool(_BREAK.search(gap))) or low[start:end] in openers
            if (
                low[start].isdigit()
                and lexicon.holds("dot_groups_thousands", spoken)
                and (big := _DOTTED.match(low, start))
            ):
                done, value = big.end(), Decimal(big[0].replace(".", "").replace(",", "."))
                found.append(Token(numbers.spelled(value), Kind.NUMBER, big[0], big[0], clause))
            elif (
                found
                and _FIELD_END.fullmatch(gap)
                and _VALUE_END.match(low, end)
                and _deny_field(found, seen[start:end])
            ):
                done = end
            elif figure := _FIGURE_START.match(low, start) and _FIGURE.match(low, start):
                done = figure.end()
                found += _figures(figure, seen[start:done], gap, clause)
            elif denial := _CONTRACTED.match(low, end - 1) or _UNSPACED_NEGATION.match(low, start):
                done = denial.end()
                if verb := low[start : denial.start()]:
                    verb = WORDS.key_of("uncontracted", verb) or verb
                    found.append(Token(verb, Kind.FUNCTION, "", verb, clause))
                found.append(Token("not", Kind.NEGATION, seen[start:done], "not", clause))
            elif weekday := _NUMBERED_WEEKDAY.match(low, start):
                done, number = weekday.end(), WORDS.key_of("weekday_numeral", weekday[1])
                found.append(Token(f"weekday {number}", Kind.WEEKDAY, weekday[0], weekday[0], clause))
            elif end - start == 1 and low[start].isascii() and "." in (gap, low[end : end + 1]) and end + 1 < len(low):
                done = end  # an initial, which one text spells out and another leaves out
                found.append(Token(low[start], Kind.FUNCTION, seen[start], low[start], clause))
            else:
                done = end
                _add_word(found, seen[start:end], gap, clause, language, spoken)
            if found[-1].kind is Kind.NUMBER and (percent := _PERCENT.match(low, done)):
                done, found[-1].unit = percent.end(), "%"
            elif found[-1].kind is Kind.NUMBER and (sign := _SIGN_BEFORE.search(gap) or _SIGN_AFTER.match(low, done)):
                found[-1].unit = sign[1]
    _settle(found, language)
    _settle_negations(found)
    if lexicon.holds("capital_nouns", spoken):
        _settle_nouns(found)
    return found


def keys(found: list[Token]) -> set[str]:
    return {token.key for token in found} | {token.also for token in found if token.also}


def key_of(word: str, language: str = USUAL) -> str:
    return _classify(word, language, language)[1]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """The words, of which the name of a field such as "OutdoorSeating" has several."""
    for start, end in words.spans(text):
        humps = [hump.start() for hump in _HUMP.finditer(text, start, end)] if _QUOTED_FIELD.match(text, end) else []
        yield from pairwise([start, *humps, end])


def _deny_field(found: list[Token], value: str) -> bool:
    """Read "delivery: false" as "no delivery", if that is what `value` says."""
    is_null = value in WORDS.words("null_values")
    if not is_null and value not in WORDS.words("false_values"):
        return False
    clause = found[-1].clause
    first = next(index for index, token in enumerate(found) if token.clause == clause)
    found.insert(first, Token(NULL if is_null else "not", Kind.NEGATION, value, "not", clause, is_field=True))
    return True


def _figures(match: re.Match[str], text: str, gap: str, clause: int) -> list[Token]:
    def number(key: str, also: str = "", unit: str = "") -> Token:
        return Token(key, Kind.NUMBER, text, text, clause, unit, also)

    if year := match["year"] or match["year2"]:
        month = Token(f"month {int(match['month'] or match['month2'])}", Kind.MONTH, text, text, clause)
        return [number(str(int(match["day"] or match["day2"]))), month, number(year)]
    if match["hour"]:
        hour = int(match["hour"]) % 12 + 12 * (match["half"] == "p") if match["half"] else int(match["hour"])
        minute, half = match["minute"] or "00", "pm" if hour > 11 else "am" if match["half"] else ""
        return [number(f"{hour}:{minute}", str(hour % 12 or 12) + f":{minute}" * (minute != "00"), half)]
    if match["version"]:
        return [number(match["version"])]
    if text in WORDS.words("article_numeral"):
        return [Token("1", Kind.COMMON, text, text, clause)]
    if match["numerals"]:
        return [number(numbers.spelled(numbers.of_han(match["numerals"])))]
    value = numbers.of_han(match["han"] or "", numbers.of_figures(match["figures"]))
    if _MINUS.search(gap):
        value, text = -value, f"-{text}"
    if match["hours"]:  # "15h" is a time, or a length of time
        return [number(numbers.spelled(value), f"{value}:00")]
    if re.fullmatch(r"[012]?\d\.[0-5]\d", text):  # and "9.30" may be one
        return [number(numbers.spelled(value), text.replace(".", ":").removeprefix("0"))]
    scale = int((match["short"] and WORDS.key_of("short_scale", match["short"])) or 1)
    return [
        number(numbers.spelled(value * scale), match["figures"] if match["short"] in ("m", "k") else "")
    ]  # or a distance


def _add_word(found: list[Token], text: str, gap: str, clause: int, language: str, spoken: str) -> None:
    word, key, kind = _classify(text, language, spoken)
    if _ends_number(found, word, spoken):
        joiner = found.pop()
        found[-1].key = str(int(found[-1].key) + (numerals.value(word, spoken) or 1))
        found[-1].text += f" {joiner.text} {text}"
        return
    last = found[-1] if found else None
    if last and (last.kind is Kind.NUMBER or last.key == "1") and gap in ("", " ", "-"):
        goes_on = (word in numbers.SCALES or last.word.isalpha()) and re.fullmatch(r"\d+(\.\d+)?", last.key)
        if goes_on and (value := numerals.continued(Decimal(last.key), word, spoken)):
            last.key, last.kind, last.text = numbers.spelled(value), Kind.NUMBER, last.text + gap + text
            return
        if word in WORDS.words("month_sign") and last.key in map(str, range(1, 13)):
            last.key, last.kind, last.text = f"month {last.key}", Kind.MONTH, last.text + text
            return
        if last.unit == "year" and word in WORDS.words("after_an_age"):  # as in "Ann, 55", it has no unit
            last.unit, last.text = "", last.text + gap + text
            return
        if word in lexicon.UNITS and word not in lexicon.foreign(spoken) and not last.unit:
            last.unit, last.kind, last.text = lexicon.UNITS[word], Kind.NUMBER, last.text + gap + text
            return
    opens = text.istitle() and (last is None or bool(_OPENING.search(gap)))
    if kind in (Kind.WORD, Kind.COMMON) and text != text.lower() and not opens and text not in _EVERYDAY:
        kind = Kind.NAME
    found.append(Token(key, kind, text, word, clause, opens=opens))


def _ends_number(found: list[Token], word: str, spoken: str) -> bool:
    """Whether it is the last word of "treinta y cinco" or "a hundred and five"."""
    if len(found) < 2 or found[-1].word not in lexicon.listed("number_joiners", spoken):
        return False
    start, more = found[-2], numerals.value(word, spoken) or (word in lexicon.listed("one", spoken))
    if not (more and start.word.isalpha() and start.key.isdigit() and not start.unit):
        return False
    return int(start.key) >= 20 and more < 100 and int(start.key) % (10 if more < 10 else 100) == 0


@lru_cache(maxsize=100_000)
def _classify(text: str, language: str, spoken: str) -> tuple[str, str, Kind]:
    word = words.fold(text) or text
    if word in lexicon.NEGATIONS and word not in lexicon.foreign(spoken):
        return word, "not", Kind.NEGATION
    if spoken != USUAL and word in lexicon.function_words(spoken):  # the French "mon" is no Monday
        return word, word, Kind.FUNCTION
    if (value := numerals.value(word, spoken)) is not None:
        # "One" and "first" count nothing in "one of the first things".
        return word, str(value), Kind.COMMON if value == 1 else Kind.NUMBER
    if _MONTH.fullmatch(word):
        return word, f"month {calendar_words.month_number(word)}", Kind.MONTH
    if _WEEKDAY.fullmatch(day := word) or (len(word) > 6 and _WEEKDAY.fullmatch(day := _WEEKDAY_ENDING.sub("", word))):
        return word, f"weekday {calendar_words.weekday_number(day)}", Kind.WEEKDAY
    is_plain = (
        words.is_stop_word(word) or word in lexicon.function_words(spoken) or "\u3040" <= word <= "\u309f"
    )  # or hiragana
    if is_plain and text not in WORDS.words("abbreviations"):
        return word, word, Kind.FUNCTION
    key = _meaning(word[:-1] if re.fullmatch("[A-Z]{2,}s", text) else word, language)  # "PDFs"
    return word, key, Kind.COMMON if key in _common_keys(language) else Kind.WORD


def _meaning(word: str, language: str) -> str:
    stem = _stem(word, language)
    return _same_stems(language).get(stem, stem)


def _stem(word: str, language: str) -> str:
    """In some languages one pass leaves two forms of a name with different stems."""
    stem = words.stem(word, data(language, "words")["stemmer"])
    for inflection in WORDS.values("pattern.inflection", language):
        stem = re.sub(inflection, "", stem)
    return _stem(stem, language) if stem != word and WORDS.holds_for("stem_again", stem[-1:]) else stem


@lru_cache
def _same_stems(language: str) -> dict[str, str]:
    groups = (group.split(",") for group in sorted(lexicon.usable("same", language)))
    return {_stem(word, language): _stem(group[0], language) for group in groups for word in group}


@lru_cache
def _common_keys(language: str) -> frozenset[str]:
    return frozenset(_meaning(word, language) for word in lexicon.usable("common", language))


def _settle_negations(found: list[Token]) -> None:
    """Some languages deny once with two words: "no vino nadie", "ne vient plus"."""
    denied, begun = set[int](), set[int]()
    for token in found:
        if token.word in WORDS.words("negative_particles"):
            begun.add(token.clause)
        elif token.word in WORDS.words("after_negative_particle") and token.clause in begun - denied:
            token.key, token.kind = "not", Kind.NEGATION
        elif token.word in lexicon.CONCORD and token.kind is Kind.NEGATION and token.clause in denied:
            token.key, token.kind = token.word, Kind.FUNCTION
        if token.kind is Kind.NEGATION:
            denied.add(token.clause)


def _settle_nouns(found: list[Token]) -> None:
    """Where every noun has a capital, a word with one is at most a possible name, unless a title comes before it."""
    for index, token in enumerate(found):
        if token.kind is not Kind.NAME or not token.text.istitle() or not index:
            continue
        if found[index - 1].word in WORDS.words("titles"):
            continue
        before = takewhile(lambda near: near.text.islower() or near is found[0] or near.unit, found[index - 1 :: -1])
        head = next((near for near in before if _is_determiner(near) or not _is_adjective(near)), None)
        is_counted = found[index - 1].kind is Kind.NUMBER
        is_noun = is_counted or (head and _is_determiner(head)) or WORDS.fullmatch("pattern.noun", token.word)
        token.kind, token.opens = Kind.WORD, not is_noun


def _is_determiner(token: Token) -> bool:
    return token.word in WORDS.words("determiners")


def _is_adjective(token: Token) -> bool:
    return token.is_content and bool(WORDS.fullmatch("pattern.adjective", token.word))


def _settle(found: list[Token], language: str) -> None:
    """Decide what only the neighbours tell: "may" from "3 May", and a day from any other number."""
    for index, token in enumerate(found):
        if token.kind in (Kind.MONTH, Kind.WEEKDAY):
            before, after = found[max(0, index - 2) : index], found[index + 1 : index + 2]
            before = before[:-1] if before and before[-1].word in WORDS.words("of") else before
            counts = [near for near in before[-1:] + after if near.key.isdigit() and not near.unit]
            is_marked = (token.text.istitle() and not token.opens) or any(
                near.word in WORDS.words("before_a_date") for near in before[-1:]
            )
            if (
                token.word in WORDS.words("also_plain_words")
                and not is_marked
                and not (counts and token.kind is Kind.MONTH)
            ):
                token.also, token.key = token.key, _meaning(token.word, language)
                token.kind = Kind.FUNCTION if token.word in WORDS.words("also_function_words") else Kind.WORD
            elif token.kind is Kind.MONTH and (days := [day for day in counts if len(day.key) <= 2]):
                days[0].unit, days[0].kind = token.key, Kind.NUMBER
                if days[0].text != token.text:
                    days[0].text = f"{days[0].text} {token.text}" if token.text.isalpha() else token.text + days[0].text
                if after and days[0] is after[0]:  # the day always comes first
                    found[index : index + 2] = days[0], token
