"""The decision: find the sentences that hold a claim's words, then see that the claim agrees with them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from secondbrain.grounding import facts, lexicon, polarity
from secondbrain.grounding.alignment import Sentence
from secondbrain.grounding.evidence import Quote, adopt_spellings, gather, in_context, weights
from secondbrain.grounding.source import spans
from secondbrain.grounding.splices import spliced
from secondbrain.grounding.tokens import Kind, Token, keys, tokens
from secondbrain.grounding.verdict import Source, Verdict

MAX_CLAIM_LENGTH = 10_000
# A claim may have words of its own: a share of its weight beyond a core, and at least two everyday words.
OWN_SHARE = 0.3
CORE_WEIGHT = 3.5
LEAST_OWN = 0.8
_NAMED_WORDS = 4
# With a judge, its log odds are weighed against the claim's own words: their share, and their weight.
JUDGED_FROM, PER_SHARE, PER_WEIGHT = -1.0, 2.0, 0.2
SURE = 2.5  # the odds from which one changed word in a copied sentence is a synonym

Judge = Callable[[str, str], float | None]  # of a claim and some evidence, the log odds that it holds, if it can tell


def check(claim: str, sources: Sequence[str | Source], judge: Judge | None = None) -> Verdict:
    """Whether `sources` say what `claim` says. Of several sentences, each must be supported.

    A `judge` decides on words that the sources lack. It never overrules a name, a number, a date or a negation.
    """
    if len(claim) > MAX_CLAIM_LENGTH:
        return Verdict(False, f"The claim is longer than {MAX_CLAIM_LENGTH:,} characters.", [])
    given = [Source(source) if isinstance(source, str) else source for source in sources]
    sentences = statements(claim)
    if not sentences:
        return Verdict(False, "It states nothing that can be checked.", [])
    evidence = []
    for sentence in sentences:
        said = tokens(sentence)
        adopt_spellings(said, given)
        quotes = gather(said, given)
        if not quotes:
            return Verdict(False, "No source speaks of this.", [])
        odds = partial(judge, sentence, in_context(quotes, given)) if judge else None
        if problem := _problem(said, quotes, odds) or polarity.questioned(sentence, quotes[0].evidence.quote):
            return Verdict(False, problem, [quote.evidence for quote in quotes])
        evidence += [quote.evidence for quote in quotes]
    return Verdict(True, "The source says this.", list(dict.fromkeys(evidence)))


def disagreement(statement: str, quote: str) -> str | None:
    """How a rewording departs from `quote` in names, numbers, dates or negation. Other words are free to differ."""
    quotes = [Sentence(tokens(quote[start:end])) for start, end in spans(quote)]
    for said in map(tokens, statements(statement)):
        adopt_spellings(said, [Source(quote)])
        facts.forgive_abbreviations(said, quotes)
        if problem := _contradiction(Sentence(said), quotes, []):
            return problem
    return None


def statements(text: str) -> list[str]:
    """The sentences of `text` that have something to check: not "Yes." or a rule across the page."""
    return [text[start:end] for start, end in spans(text) if weights(tokens(text[start:end]))]


def _problem(said: list[Token], quotes: list[Quote], odds: Callable[[], float | None] | None) -> str | None:
    sentences, context = [Sentence(q.tokens) for q in quotes], [Sentence(q.context) for q in quotes]
    facts.forgive_abbreviations(said, sentences + context)
    if quotes[0].has_speaker:
        _forgive_reporting(said)
    total, own = sum(weights(said).values()), _own_words(said, sentences, context)
    amount = round(sum(own.values()), 1)
    named = ", ".join(f"“{word}”" for word in sorted(own, key=lambda word: -own[word])[:_NAMED_WORDS])
    judged, lacks = odds() if odds and amount else None, f"The source does not have {named}."
    is_judged_out = judged is not None and judged - PER_SHARE * amount / total - PER_WEIGHT * amount < JUDGED_FROM
    if amount > total / 2 and (judged is None or is_judged_out):  # too little in common for a finer reason
        return lacks
    _recognise_names(said, sentences)
    claim, allowed = Sentence(said), max(LEAST_OWN, OWN_SHARE * (total - CORE_WEIGHT))
    return (
        _contradiction(claim, sentences, context)
        or (facts.swapped(claim, sentences[0]) if judged is None or judged < SURE else None)
        or (lacks if is_judged_out or (judged is None and amount > allowed) else None)
        or facts.wrong_subject(claim, sentences, context)
        or polarity.overstated(claim, sentences)
        or polarity.supposed(claim, sentences)
        or polarity.attempted(claim, sentences)
        or (polarity.done(claim, sentences[0]) if quotes[0].is_open_task else None)
        or spliced(said, [quote.tokens for quote in quotes])
    )


def _forgive_reporting(said: list[Token]) -> None:
    """Of a line that Ann wrote, "Ann replied that" claims no more than "Ann said that"."""
    for token, following in pairwise(said):
        if token.word in lexicon.REPORTING and following.word in lexicon.REPORT_OPENERS:
            token.kind = Kind.FUNCTION


def _contradiction(claim: Sentence, quotes: list[Sentence], context: list[Sentence]) -> str | None:
    return (
        facts.displaced(claim, quotes, context)
        or facts.missing(claim, quotes + context)
        or facts.reversed_roles(claim, quotes)
        or polarity.negation(claim, quotes)
        or polarity.refused(claim, quotes)
        or polarity.opposite(claim, quotes)
    )


def _own_words(said: list[Token], quotes: list[Sentence], context: list[Sentence]) -> dict[str, float]:
    """The words that the claim adds, as written, with their weights."""
    known, weight = keys([token for sentence in quotes + context for token in sentence.tokens]), weights(said)
    new = {token.key: token.text for token in said if token.is_content and token.key not in known}
    own = {text: weight[key] for key, text in new.items()}
    speakers = [(t, place) for place in Sentence(said).places for t in place.lead_in if t.word in lexicon.SPEAKER]
    if not any(_has_speaker(quote, place.token) for quote in quotes for _, place in speakers):
        own |= {speaker.text: 1.0 for speaker, _ in speakers}
    return own


def _has_speaker(quote: Sentence, following: Token) -> bool:
    """Whether a claim's "I" is in the quote, or is left out as a diary leaves it out: "Bought milk"."""
    opens_with_it = any(token.key == following.key for token in quote.content[:1])
    return opens_with_it or any(token.word in lexicon.FIRST_PERSON for token in quote.tokens)


def _recognise_names(said: list[Token], quotes: list[Sentence]) -> None:
    """In a claim typed without capitals, the source's capitals tell the names."""
    if not any(token.kind is Kind.NAME for token in said):
        names = {token.key for quote in quotes for token in quote.content if token.kind is Kind.NAME}
        for token in said:
            if token.kind is Kind.WORD and token.key in names:
                token.kind = Kind.NAME
