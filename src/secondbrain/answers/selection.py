"""Choose by their words alone, among the hits for a question, the sentences that answer it."""

import re
from dataclasses import replace

from secondbrain.answers.evidence import Passage, Pick, passages, terms_in
from secondbrain.index.search import Results
from secondbrain.index.vocabulary import Term
from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.vault.markdown import LIST_MARKER

# Shares of the question's weight, in a sentence and what surrounds it. Any word that is missing may be the one that
# matters, as "iron" is beside a line on how much B12 to take per day.
ANSWERING = 0.75
ON_THE_SUBJECT, LONE_WORD = 0.3, 0.55  # one word in common is chance, unless it is most of the question
MIN_CLOSENESS = 0.5  # with vectors, a passage this close is on the subject in other words
_WORDS = Lexicon("questions")
_A_NUMBER = r"\d|\b(?!{due:article}\b){calendar:number}\b"
# What a question asks for, and what a sentence that gives it tends to hold.
_EXPECTED = (
    ("{asks.when}", r"\b(?:{calendar:month}|{calendar:weekday}|{calendar:unit}|\d{4}|\d\d?:\d\d|{tells.when})\b"),
    ("{asks.how_many}", _A_NUMBER + r"|\b{tells.how_many}\b"),
    ("{asks.why}", r"\b{tells.why}\b"),
)
# What a question asks for, and what its answer must hold. Without that a sentence is only on the subject.
_REQUIRED = (
    ("{asks.which_number}", r"\b\d|\d{3}"),
    (r"\b{asks.how_much}\b.{0,80}\b{asks.price}\b", _A_NUMBER + r"|\b{tells.price}"),
)


def pick(question: str, results: Results, is_review: bool = False) -> list[Pick]:
    """The best first. For a review, being on the subject is enough."""
    expected, required = _sought(question, _EXPECTED), _sought(question, _REQUIRED)
    if required:  # "Passport: 448812" need not say that it is a number
        results = replace(results, terms=[term for term in results.terms if term.word not in _WORDS.words("number")])
    picks = [
        found
        for each in passages(results.hits, question)
        if (found := _best_sentence(each, results, expected, required))
    ]
    picks.sort(key=lambda pick: -pick.score)
    picks = [pick for pick in picks if _answers(pick, question, results.terms, is_review)]
    enough = (
        0.7 * picks[0].coverage ** 4 if picks else 0
    )  # the fuller the first answer, the more a further one must match
    return [pick for pick in picks if pick.score >= 0.7 * picks[0].score and pick.coverage >= enough]


def near(question: str, results: Results) -> list[Pick]:
    """The sentences that come closest, whatever they lack."""
    picks = (_best_sentence(each, results, "", "") for each in passages(results.hits, question))
    return sorted(filter(None, picks), key=lambda pick: -pick.score)


def answers_as_fully(dated: list[Pick], undated: list[Pick]) -> bool:
    """A passing mention in the days that were asked about must not hide a full answer written on another."""
    return not undated or (bool(dated) and dated[0].coverage >= undated[0].coverage)


def _sought(question: str, table: tuple[tuple[str, str], ...]) -> str:
    """The pattern that `table` gives for this kind of question, or an empty one."""
    return next((_WORDS.fill(holds) for asks, holds in table if _WORDS.compiled(asks).search(lowered(question))), "")


def _answers(pick: Pick, question: str, terms: list[Term], is_review: bool) -> bool:
    hit = pick.hit
    if is_review or len(terms) == 1:  # a lone word asks for whatever is on its subject
        shared = terms_in(terms, f"{hit.title} {hit.heading} {hit.speaker} {hit.kind} {hit.text}")
        return pick.coverage >= (ON_THE_SUBJECT if len(shared) > 1 else LONE_WORD) or hit.closeness >= MIN_CLOSENESS
    # Advice on a subject is whatever its own note says. A fact about it, such as a phone number, may not be there.
    is_the_subject = 0 < len(set(words.content_stems(hit.title))) <= len(terms_in(terms, hit.title))
    wants_advice = len(terms) <= 4 and bool(_WORDS.match("advice", lowered(question)))
    return pick.coverage >= ANSWERING or (is_the_subject and wants_advice)


def _best_sentence(passage: Passage, results: Results, expected: str, required: str) -> Pick | None:
    hit, total = passage.hit, sum(term.weight for term in results.terms) or 1.0
    around = terms_in(results.terms, f"{hit.title} {hit.heading} {hit.speaker} {hit.kind}")
    nearby = terms_in(results.terms, hit.text)
    choices = []
    for quote in passage.quotes:
        said = lowered(quote.text)
        if not re.search(required, said):
            continue
        own = terms_in(results.terms, quote.text)
        coverage = sum(term.weight * (1 if term in own | around else 0.5) for term in own | around | nearby) / total
        # A sentence that only repeats the question's words, such as a bare link, tells nothing new.
        news = len(set(words.content_stems(quote.text))) - len(own)
        telling = 0.2 * bool(expected and re.search(expected, said))
        telling -= 0.25 * quote.text.endswith("?") + 0.8 * quote.text.endswith(":")  # these only lead to an answer
        telling += 0.03 * min(news, 4) if news > 0 else -0.5
        if quote.text.endswith(":") and LIST_MARKER.match(hit.text.partition(f"{quote.verbatim}\n")[2]):
            telling = 0  # its list is given with it
        fit = telling + 0.5 * coverage + 0.1 * sum(term.weight for term in own) / total
        # Between passages the search is the better judge: an answer often shares few words with its question.
        score = hit.score / (results.hits[0].score or 1) + 0.5 * telling
        choices.append((fit, Pick(hit, quote, score, coverage)))
    return max(choices, key=lambda choice: choice[0])[1] if choices else None
