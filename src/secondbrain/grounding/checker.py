"""The decision: find the sentences that hold a claim's words, then see that the claim agrees with them."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from secondbrain.grounding import additions, corrections, facts, languages, lexicon, polarity, quantities
from secondbrain.grounding.additions import SURE, Addition
from secondbrain.grounding.alignment import COPIED, Freedom, Sentence
from secondbrain.grounding.evidence import (
    NEARBY,
    Quote,
    adopt_spellings,
    every_sentence,
    gather,
    holding,
    in_context,
    named_too_late,
    weights,
)
from secondbrain.grounding.source import spans
from secondbrain.grounding.splices import spliced
from secondbrain.grounding.tokens import FACTS, Kind, Token, keys, tokens
from secondbrain.grounding.verdict import Source, Verdict
from secondbrain.language import words
from secondbrain.language.lexicon import lowered

MAX_CLAIM_LENGTH = 10_000
FREE_SHARE = 0.2  # with this share of ordinary words of its own, a claim's word order says little about its source's
TRUSTED = 3.0  # the judge's log odds from which a retelling is stopped only by a plain clash
_REFERENCE = lexicon.WORDS.compiled(r"\b{pattern.reference}(?![.,:]?\d)")

# Of a claim and some evidence: the log odds that it holds, if the judge can tell.
Judge = Callable[[str, str], float | None]


class Asked(NamedTuple):
    """The question that a claim replies to."""

    question: str
    is_answered_by: Callable[[str], bool]


def check(
    claim: str, sources: Sequence[str | Source], judge: Judge | None = None, asked: Asked | None = None
) -> Verdict:
    """Whether `sources` say what `claim` says. Of several sentences, each must be supported.

    A `judge` decides on words that the sources lack. It never overrules a changed name, number or date, or a plain
    denial. Where it is sure of a retelling, it overrules what the rules only guess from word order.
    """
    if len(claim) > MAX_CLAIM_LENGTH:
        return Verdict(False, f"The claim is longer than {MAX_CLAIM_LENGTH:,} characters.", [])
    given = [Source(source) if isinstance(source, str) else source for source in sources]
    sentences = statements(claim)
    if not sentences:
        return Verdict(False, "It states nothing that can be checked.", [])
    evidence = []
    judge = cache(judge) if judge else None  # a reply is examined twice, mostly on the same quotes
    for sentence in sentences:
        quotes, problem = _examine(sentence, given, judge)
        if problem and quotes and asked and (found := _as_a_reply(sentence, given, judge, asked)):
            quotes, problem = found, None
        if problem := problem or polarity.questioned(sentence, quotes[0].evidence.quote):
            return Verdict(False, problem, [quote.evidence for quote in quotes])
        evidence += [quote.evidence for quote in quotes]
    return Verdict(True, "The source says this.", list(dict.fromkeys(evidence)))


def disagreement(statement: str, quote: str) -> str | None:
    """How a rewording departs from `quote` in names, numbers, dates or negation. Other words are free to differ."""
    language = languages.of_claim(statement, [quote])
    quotes = [Sentence(tokens(quote[start:end], language)) for start, end in spans(quote)]
    for said in (tokens(sentence, language) for sentence in statements(statement)):
        adopt_spellings(said, [Source(quote)], language)
        facts.forgive_abbreviations(said, quotes)
        if problem := _contradiction(Sentence(said), quotes, [], language, COPIED):
            return problem
    return None


def statements(text: str) -> list[str]:
    """The sentences of `text` that have something to check: not "Yes." or a rule across the page."""
    return [text[start:end] for start, end in spans(text) if weights(tokens(text[start:end]))]


def _examine(sentence: str, sources: list[Source], judge: Judge | None) -> tuple[list[Quote], str | None]:
    """The quotes that come closest to one sentence, and why they do not support it."""
    language = languages.of_claim(sentence, (source.text for source in sources))
    said = tokens(_without_references(sentence, sources), language)
    adopt_spellings(said, sources, language)
    quotes = gather(said, sources, language)
    if judge and not quotes:
        quotes = _likeliest(sentence, every_sentence(sources, language), judge)
    if not quotes:
        return [], "No source speaks of this."
    corrections.update(said, quotes, sources, language)
    known = keys([token for quote in quotes for token in quote.tokens + quote.context])
    new = [token for token in said if token.is_content and token.key not in known]
    # A retelling draws on the whole of its source. A copy with one fact from elsewhere is a mistake.
    is_retold = judge and any(token.kind not in FACTS and not token.may_be_name for token in new)
    more = holding({t.key for t in new if t.kind in FACTS}, sources, quotes, language) if is_retold else []

    @cache
    def odds() -> float | None:
        if not judge:
            return None
        return judge(_without_references(sentence, sources), in_context(quotes + more, sources, NEARBY))

    used = quotes + more if more and odds() is not None else quotes
    return used, named_too_late(said, quotes[0], sources, language) or _problem(said, used, odds, language)


def _as_a_reply(sentence: str, sources: list[Source], judge: Judge | None, asked: Asked) -> list[Quote]:
    """The quotes, if it passes with the question's ordinary words taken for granted.

    "Your locker code is 6604" is a fair reply from "new locker, 6604", but only if that note answers the question.
    """
    language = languages.of_claim(sentence, (source.text for source in sources))
    said, granted = tokens(sentence, language), keys(tokens(asked.question, language))
    adopt_spellings(said, sources, language)
    new = {token.key for token in said if token.is_content} - granted
    quotes = gather(said, sources, language)
    telling = [quote for quote in quotes if keys(quote.tokens) & new]
    if not telling:  # it only says yes, which the question cannot vouch for
        return []
    corrections.update(said, quotes, sources, language)
    ours, theirs = Sentence(said), [Sentence(quote.tokens) for quote in quotes]
    if polarity.opposite(ours, theirs, language) or polarity.refused(ours, theirs) or _unrealised(ours, theirs):
        return []
    known = keys([token for quote in quotes for token in quote.tokens])
    for token in said:
        if token.is_content and token.kind not in FACTS and token.key in granted - known:
            token.kind = Kind.FUNCTION
    evidence = in_context(quotes, sources, NEARBY)
    if _problem(said, quotes, lambda: judge(sentence, evidence) if judge else None, language, is_a_reply=True):
        return []
    answers = dict.fromkeys(in_context(each, sources, 0) for each in (telling, quotes))
    return quotes if any(map(asked.is_answered_by, answers)) else []


def _without_references(sentence: str, sources: list[Source]) -> str:
    """Without "Passage 2" or "Step 3:", unless the sources number such things themselves."""
    for match in _REFERENCE.finditer(lowered(sentence)):
        label = re.compile(rf"\b{re.escape(match[0].split()[0])} \d+ \w", re.IGNORECASE)
        if not any(label.search(source.text) for source in sources):
            sentence = sentence[: match.start()] + " " * len(match[0]) + sentence[match.end() :]
    return sentence


def _likeliest(sentence: str, quotes: list[Quote], judge: Judge) -> list[Quote]:
    """A true rewording may share no word with its source."""
    odds = (judge(sentence, quote.evidence.quote) for quote in quotes)
    judged = [(each, quote) for each, quote in zip(odds, quotes, strict=True) if each is not None]
    return [max(judged, key=lambda pair: pair[0])[1]] if judged else []


def _problem(
    said: list[Token], quotes: list[Quote], odds: Callable[[], float | None], language: str, is_a_reply: bool = False
) -> str | None:
    def is_sure() -> bool:
        return (odds() or 0) >= TRUSTED

    sentences, context = [Sentence(q.tokens) for q in quotes], [Sentence(q.context) for q in quotes]
    facts.forgive_abbreviations(said, sentences + context)
    quantities.forgive_equal(said, sentences)
    if quotes[0].has_speaker:
        _forgive_reporting(said)
    added, is_copied = Addition.of(said, sentences, context), additions.is_copied(said, sentences[0])
    judged = odds() if added.amount or (len(quotes) > 1 and not is_copied) else None
    is_too_much = not added.is_allowed(judged, is_a_reply)
    if is_too_much and added.share > 1 / 2:  # too little in common for a finer reason
        return added.reason
    may_be_spliced = not is_a_reply and (judged is None or added.ordinary < FREE_SHARE * added.total)
    ordinary = added.ordinary + additions.stray_weight(said, sentences)
    is_retold = judged is not None and ordinary > 0
    is_free = is_a_reply or (is_retold and ordinary >= FREE_SHARE * added.total)
    is_trusted = judged is not None and is_sure() and not (is_a_reply or is_copied)
    if is_retold:
        quantities.forgive_inferred(said, sentences + context)
    if is_trusted:
        facts.forgive_capitals(said, sentences + context)
        facts.forgive_contractions(said, sentences + context)
    if not is_free:
        _recognise_names(said, sentences)
    claim = Sentence(said)
    return (
        _contradiction(claim, sentences, context, language, Freedom(is_retold, is_free, is_trusted))
        or (None if is_a_reply else _swapped(claim, sentences[0], odds))
        or (added.reason if is_too_much else None)
        or (None if is_free or is_trusted else facts.wrong_subject(claim, sentences, context))
        or (None if is_free else _unrealised(claim, sentences))
        or (polarity.done(claim, sentences[0]) if quotes[0].is_open_task else None)
        or (spliced(said, [quote.tokens for quote in quotes], is_sure) if may_be_spliced else None)
    )


def _swapped(claim: Sentence, quote: Sentence, odds: Callable[[], float | None]) -> str | None:
    """A judge that is sure can pass it as a synonym, but not in a script where no capital would show a name."""
    problem = facts.swapped(claim, quote)
    if problem and not any(words.is_unspaced(token.word) for token in claim.content) and (odds() or 0) >= SURE:
        return None
    return problem


def _unrealised(claim: Sentence, quotes: list[Sentence]) -> str | None:
    return polarity.overstated(claim, quotes) or polarity.supposed(claim, quotes) or polarity.attempted(claim, quotes)


def _forgive_reporting(said: list[Token]) -> None:
    """Of a line that Ann wrote, "Ann replied that" claims no more than "Ann said that"."""
    for token, following in pairwise(said):
        if token.word in lexicon.REPORTING and following.word in lexicon.REPORT_OPENERS:
            token.kind = Kind.FUNCTION


def _contradiction(
    claim: Sentence, quotes: list[Sentence], context: list[Sentence], language: str, freedom: Freedom
) -> str | None:
    return (
        facts.displaced(claim, quotes, context, freedom)
        or facts.missing(claim, quotes + context)
        or (facts.renamed(claim, quotes, context) if quotes else None)
        or facts.reversed_roles(claim, quotes)
        or polarity.negation(claim, quotes, freedom)
        or (
            None if freedom.is_recast else polarity.refused(claim, quotes) or polarity.opposite(claim, quotes, language)
        )
    )


def _recognise_names(said: list[Token], quotes: list[Sentence]) -> None:
    """In a claim typed without capitals, the source's capitals tell the names."""
    if not any(token.kind is Kind.NAME for token in said):
        names = {token.key for quote in quotes for token in quote.content if token.kind is Kind.NAME}
        for token in said:
            if token.kind is Kind.WORD and token.key in names:
                token.kind = Kind.NAME
