"""Find the few sentences that between them hold the most of a claim."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from heapq import nlargest
from itertools import pairwise, takewhile

from secondbrain.grounding import lexicon
from secondbrain.grounding.source import Reading, read
from secondbrain.grounding.tokens import FACTS, Kind, Token, key_of, keys, tokens
from secondbrain.grounding.verdict import Evidence, Source
from secondbrain.vault import markdown
from secondbrain.vault.moment import WEEKDAYS

MAX_QUOTES = 5
NEARBY = 2  # sentences
OPENING = 3  # the first sentences of a source say what it is about
SUMMARY_WEIGHT = 10
JUDGED_LENGTH = 1100  # characters
_COMPARED = 8  # of the sentences that hold the most words, this many are compared word by word
_SHORTEST_ROOT = 5
_NO_PROSE = re.compile(r"<!--|\d\d?:\d\d (?:\(\+1\) )?\[")  # the marks and headings of entries
_FORWARDED = re.compile(r"\[forward from: ([^\]]+)\]")
_OPEN_TASK = re.compile(r"[\s>]*(?:[-*+]|\d+[.)]) +\[[ /-]\] ")  # to do, under way or cancelled
_SPEAKER = re.compile(r"[-*> ]*(\w+(?: \w+)?)\**:\**\s")


@dataclass(frozen=True)
class Quote:
    evidence: Evidence
    tokens: list[Token]
    context: list[Token]  # the source's title, date and author, and the heading and table header above
    is_open_task: bool
    has_speaker: bool


def weights(claim: list[Token]) -> dict[str, float]:
    """How much each of a claim's words matters."""
    return {token.key: _weight(token) for token in claim if token.is_content}


def _weight(token: Token) -> float:
    if token.kind in FACTS:
        return 2.0
    return 0.4 if token.kind is Kind.COMMON and token.word not in lexicon.JUDGEMENTS else 1.0


def adopt_spellings(claim: list[Token], sources: list[Source], language: str) -> None:
    """Give a word that the sources lack the key of a form that they have: "Colombian" for "Colombia"."""
    vocabularies = [read(source.text, language).places for source in sources]
    for first, second in pairwise(claim):  # "Wi-Fi" for "wifi"
        whole = key_of(first.word + second.word, language) if first.kind is Kind.NAME and second.is_content else ""
        if any(whole in known and first.key not in known for known in vocabularies):
            first.key, second.kind = whole, Kind.FUNCTION
    for token in claim:
        if token.is_content and not any(token.key in known for known in vocabularies):
            forms = (key for known in vocabularies for key in known if _is_form_of(key, token))
            token.key = min(forms, default=token.key)


def _is_form_of(key: str, token: Token) -> bool:
    if key[:_SHORTEST_ROOT] != token.key[:_SHORTEST_ROOT] or not key.isalpha():
        return key == token.also
    short, long = sorted((key, token.key), key=len)
    return long.startswith(short) and len(long) - len(short) <= 3


def gather(claim: list[Token], sources: list[Source], language: str) -> list[Quote]:
    """The closest sentence first, then those that add the most to it."""
    readings = [read(source.text, language) for source in sources]
    weight = weights(claim)
    held: dict[tuple[int, int], set[str]] = defaultdict(set)
    for index, reading in enumerate(readings):
        for key in weight:
            for number in reading.places.get(key, ()):
                held[index, number].add(key)
    around = [keys(_context(source, language)) for source in sources]
    left, quotes = set(weight), list[Quote]()

    def gain(place: tuple[int, int]) -> tuple[float, int, int, int]:
        # Of equal gains, the sentence that shares the most with the whole claim is the likeliest to be about it.
        new = (held[place] | around[place[0]]) & left
        return round(sum(weight[key] for key in new), 1), len(held[place]), -place[0], -place[1]

    def is_related(place: tuple[int, int]) -> bool:
        # One word in a far sentence is chance, unless the claim is long enough to be a summary of that source.
        near = [
            _distance(sources[index], readings[index], number, place[1])
            for index, number in chosen
            if index == place[0]
        ]
        is_close = bool(near) and (is_summary or min(near) <= NEARBY or place[1] < OPENING)
        return not chosen or is_close or len(held[place]) > 1

    is_summary = sum(weight.values()) >= SUMMARY_WEIGHT
    chosen: list[tuple[int, int]] = []
    while len(quotes) < MAX_QUOTES and (useful := [p for p in held if held[p] & left and is_related(p)]):
        best = nlargest(_COMPARED, useful, key=gain)
        tied = {place: _quote(sources, *place, language) for place in best if gain(place)[:2] == gain(best[0])[:2]}
        chosen.append(max(tied, key=lambda place: _likeness(claim, tied[place].tokens)))
        quotes.append(tied[chosen[-1]])
        left -= keys(quotes[-1].tokens) | keys(quotes[-1].context)
    return quotes


def holding(missing: set[str], sources: list[Source], quotes: list[Quote], language: str) -> list[Quote]:
    """For each key, the nearest sentence that has it in a source that is quoted already."""
    found: dict[tuple[int, int], None] = {}
    for key in sorted(missing):
        places = [
            (abs(reading.spans[number][0] - quote.evidence.start), quote.evidence.source, number)
            for quote in quotes
            for reading in [read(sources[quote.evidence.source].text, language)]
            for number in reading.places.get(key, ())
        ]
        if places:
            found[min(places)[1:]] = None
    return [_quote(sources, *place, language) for place in found]


def named_too_late(claim: list[Token], quote: Quote, sources: list[Source], language: str) -> str | None:
    """Catches "Ann will fix it" for "He will fix it. Ann rang": a pronoun stands for someone who came before."""
    subject = list(takewhile(lambda token: token.may_be_name, claim))
    opening = {token.word for token in quote.tokens[:1]}
    if not opening & (lexicon.SUBJECTS - lexicon.FIRST_PERSON) or keys(subject) & keys(quote.tokens + quote.context):
        return None
    reading = read(sources[quote.evidence.source].text, language)
    starts = [reading.spans[number][0] for token in subject for number in reading.places.get(token.key, ())]
    if starts and min(starts) > quote.evidence.start:
        return f"The source does not say this of “{' '.join(token.text for token in subject)}”."
    return None


def every_sentence(sources: list[Source], language: str) -> list[Quote]:
    """Of sources so short that a judge can read each sentence; of longer ones, none."""
    if sum(len(source.text) for source in sources) > JUDGED_LENGTH:
        return []
    counts = (len(read(source.text, language).spans) for source in sources)
    found = (_quote(sources, index, number, language) for index, count in enumerate(counts) for number in range(count))
    return [quote for quote in found if not _NO_PROSE.match(quote.evidence.quote)][:_COMPARED]


def are_neighbours(one: Quote, other: Quote, sources: list[Source], language: str) -> bool:
    if one.evidence.source != other.evidence.source:
        return False
    source = sources[one.evidence.source]
    reading = read(source.text, language)
    first, second = (reading.spans.index((quote.evidence.start, quote.evidence.end)) for quote in (one, other))
    return _distance(source, reading, first, second) <= NEARBY


def _distance(source: Source, reading: Reading, one: int, other: int) -> int:
    """In sentences. The heading and the mark between two captures are none."""
    first, last = sorted((one, other))
    between = reading.spans[first + 1 : min(last, first + 4 * NEARBY)]
    return last - first - sum(bool(_NO_PROSE.match(source.text, start)) for start, _ in between)


def in_context(quotes: list[Quote], sources: list[Source], around: int) -> str:
    """For a judge: the quotes in their order, with as many as fit of the sentences up to so far `around` them."""
    readings = {quote.evidence.source: read(sources[quote.evidence.source].text).spans for quote in quotes}
    places = [
        (each.source, readings[each.source].index((each.start, each.end))) for each in (q.evidence for q in quotes)
    ]
    taken: dict[tuple[int, int], str] = {}
    steps = sorted(range(-around, around + 1), key=abs)
    for index, number in ((index, number + step) for step in steps for index, number in places):
        if 0 <= number < len(readings[index]):
            text = sources[index].text[slice(*readings[index][number])]
            is_prose = not (_NO_PROSE.match(text) or (index, number) in taken)
            if is_prose and (not taken or sum(map(len, taken.values())) + len(text) <= JUDGED_LENGTH):
                taken[index, number] = " ".join(map(markdown.plain, text.split("\n")))
    titles = dict.fromkeys(sources[index].title for index in readings if re.search(r"[^\W\d]", sources[index].title))
    return " ".join([*(f"{title} ::" for title in titles), *(taken[place] for place in sorted(taken))])


def _likeness(claim: list[Token], sentence: list[Token]) -> float:
    return SequenceMatcher(None, [t.key for t in claim], [t.key for t in sentence], autojunk=False).ratio()


def _context(source: Source, language: str) -> list[Token]:
    day = f"{source.date} {WEEKDAYS[source.date.weekday()]}" if source.date else ""
    return tokens(f"{source.title}; {day}; {source.author}; {source.about}", language)


def _quote(sources: list[Source], index: int, number: int, language: str) -> Quote:
    source, reading = sources[index], read(sources[index].text, language)
    start, end = reading.spans[number]
    heading = reading.heading_above(start)
    line_start = reading.lines[reading.line_of(start) - 1]
    named = _SPEAKER.match(source.text[line_start : line_start + 60]) or _FORWARDED.search(heading)
    speaker = [token for token in tokens(named[1] if named else source.author, language) if token.may_be_name]
    said = tokens(source.text[start:end], language)
    for token in said:
        if speaker and token.word in lexicon.SPEAKER:  # so that Ann's "I paid" is not taken for Bob's
            token.key, token.also, token.kind, token.text = speaker[0].key, speaker[-1].key, Kind.NAME, speaker[0].text
    evidence = Evidence(index, start, end, source.text[start:end], reading.line_of(start))
    context = _context(source, language) + tokens(f"{heading}; {reading.table_header(start)}", language) + speaker
    return Quote(evidence, said, context, bool(_OPEN_TASK.fullmatch(source.text, line_start, start)), bool(speaker))
