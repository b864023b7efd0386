"""Choose, among the hits for a question, the sentences that answer it."""

import re
from dataclasses import dataclass, replace

from secondbrain.answers.quotes import Quote, quotes
from secondbrain.index.search import Hit, Results
from secondbrain.index.vocabulary import Term
from secondbrain.language import words
from secondbrain.language.calendar_words import MONTH, WEEKDAY
from secondbrain.language.lexicon import Lexicon, lowered

MIN_COVERAGE = 0.3  # of the question's weight, in a sentence and what surrounds it
LONE_WORD_COVERAGE = 0.55  # one word in common is chance, unless it is most of the question
MIN_CLOSENESS = 0.5  # with vectors, a passage this close answers in other words
_WORDS = Lexicon("questions")
PROPERTY_NAME = re.compile(r"^[a-z_-]+:\s")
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


@dataclass(frozen=True)
class Pick:
    hit: Hit
    quote: Quote
    score: float
    coverage: float


def pick(question: str, results: Results, most: int) -> list[Pick]:
    """The best first. Empty when nothing comes close enough to count as an answer."""
    if not results.hits or _names_a_stranger(question, results):
        return []
    expected, required = _sought(question, _EXPECTED), _sought(question, _REQUIRED)
    if required:  # "Passport: 448812" need not say that it is a number
        results = replace(results, terms=[term for term in results.terms if term.word not in _WORDS.words("number")])
    picks = [found for hit in results.hits if (found := _best_sentence(hit, results, expected, required))]
    # A question that came with a statement is in the day's note by now.
    picks = [pick for pick in picks if not (pick.quote.text.endswith("?") and pick.quote.text in question)]
    picks.sort(key=lambda pick: -pick.score)
    if not any(_answers(pick, question, results.terms) for pick in picks[:most]):
        return []
    chosen: list[Pick] = []
    enough = 0.7 * picks[0].coverage ** 4  # the fuller the first answer, the more a further one must match
    for candidate in picks:
        close = candidate.score >= 0.7 * picks[0].score and candidate.coverage >= enough
        if close and not any(_repeats(candidate, other) for other in chosen):
            chosen.append(candidate)
    return _current_first(chosen, picks)[:most]


def answers_as_fully(dated: list[Pick], undated: list[Pick]) -> bool:
    """A passing mention in the days that were asked about must not hide a full answer written on another."""
    return not undated or (bool(dated) and dated[0].coverage >= undated[0].coverage)


def _sought(question: str, table: tuple[tuple[str, str], ...]) -> str:
    """The pattern that `table` gives for this kind of question, or an empty one."""
    return next((_WORDS.fill(holds) for asks, holds in table if _WORDS.compiled(asks).search(lowered(question))), "")


def _answers(pick: Pick, question: str, terms: list[Term]) -> bool:
    hit = pick.hit
    shared = _found(terms, f"{hit.title} {hit.heading} {hit.speaker} {hit.kind} {hit.text}")
    # Advice on a subject is whatever its own note says. A fact about it, such as a phone number, may not be there.
    is_the_subject = 0 < len(set(words.content_stems(hit.title))) <= len(_found(terms, hit.title))
    wants_advice = len(terms) <= 4 and bool(_WORDS.match("advice", lowered(question)))
    enough = MIN_COVERAGE if len(shared) > 1 else LONE_WORD_COVERAGE
    return pick.coverage >= enough or hit.closeness >= MIN_CLOSENESS or (is_the_subject and wants_advice)


def _current_first(chosen: list[Pick], picks: list[Pick]) -> list[Pick]:
    ordered: list[Pick] = []
    for candidate in chosen:
        newer = [other for other in picks if other.hit.path == candidate.hit.superseded_by][:1]
        ordered += [other for other in [*newer, candidate] if other not in ordered]
    return ordered


def _best_sentence(hit: Hit, results: Results, expected: str, required: str) -> Pick | None:
    # A corrected word may be a right one that the vault lacks. So it leaves as much to cover as the rarest.
    rarest, guessed = max((term.weight for term in results.terms), default=0), results.corrections.values()
    total = sum(rarest if term.word in guessed else term.weight for term in results.terms) or 1.0
    around = _found(results.terms, f"{hit.title} {hit.heading} {hit.speaker} {hit.kind}")
    nearby = _found(results.terms, hit.text)
    choices = []
    for quote in quotes(hit.text, hit.start_line):
        said = lowered(quote.text)
        if not re.search(required, said):
            continue
        own = _found(results.terms, quote.text)
        coverage = sum(term.weight * (1 if term in own | around else 0.5) for term in own | around | nearby) / total
        # A sentence that only repeats the question's words, such as a bare link, tells nothing new.
        news = len(set(words.content_stems(quote.text))) - len(own)
        telling = 0.2 * bool(expected and re.search(expected, said))
        telling -= 0.25 * quote.text.endswith("?") + 0.8 * quote.text.endswith(":")  # these only lead to an answer
        telling += 0.03 * min(news, 4) if news > 0 else -0.5
        fit = telling + 0.5 * coverage + 0.1 * sum(term.weight for term in own) / total
        # Between passages the search is the better judge: an answer often shares few words with its question.
        score = hit.score / (results.hits[0].score or 1) + 0.5 * telling
        choices.append((fit, Pick(hit, quote, score, coverage)))
    return max(choices, key=lambda choice: choice[0])[1] if choices else None


def _found(terms: list[Term], text: str) -> set[Term]:
    folded = words.fold(text)
    present = {*words.split(folded), *words.joined(folded)}
    return {term for term in terms if term.is_among(present)}


def _names_a_stranger(question: str, results: Results) -> bool:
    """Whether the question is about someone or something that the vault never names."""
    capitalised = [question[start:end] for start, end in words.spans(question)[1:] if question[start].isupper()]
    names = {words.fold(name) for name in capitalised if not re.fullmatch(f"{MONTH}|{WEEKDAY}", lowered(name))}
    # A short name that is one letter from another word is another name, not a slip.
    corrected = {meant: typed for typed, meant in results.corrections.items() if len(typed) < 7}
    named = [term for term in results.terms if corrected.get(term.word, term.word) in names]
    unknown = [term for term in named if not term.count or term.word in corrected]
    return 2 * len(unknown) >= len(named) > 0


def _repeats(one: Pick, other: Pick) -> bool:
    """A filed note or task says again what its entry said."""
    first, second = (set(words.content_stems(PROPERTY_NAME.sub("", pick.quote.text))) for pick in (one, other))
    return first <= second or (len(first - second) == 1 and len(first & second) > 2)
