"""Choose, with the local models, the sentences that answer a question. Being on its subject is not enough."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile, zip_longest

from secondbrain.answers.evidence import Passage, Pick, joined, terms_in
from secondbrain.answers.quotes import Quote
from secondbrain.answers.quotes import quotes as quotes_in
from secondbrain.errors import BrainError
from secondbrain.index.passages import cut
from secondbrain.index.ranking import CLOSE_ENOUGH
from secondbrain.index.search import Hit
from secondbrain.index.vocabulary import Term
from secondbrain.language import words
from secondbrain.language.sentences import shorten
from secondbrain.local_models.clauses import Finding
from secondbrain.local_models.worker import Worker
from secondbrain.vault.note import SAVED_PAGE
from secondbrain.workspace import Workspace

# In characters, of which a thousand take a sixth of a second.
LONGEST_WINDOW, LONGEST_SENTENCE, READ_IN_ALL = 900, 400, 2600
FEWEST_READ, MOST_READ = 4, 12
SHOWN_WHOLE = 240  # a capture up to this length is one thought, whose subject may stand anywhere in it
SECOND_OPINIONS, SHORTEST_PROSE, LONGEST_CUE = 3, 60, 120
# Log odds. All but PROSE_FROM and IN_A_DIALOGUE were chosen on questions that no score comes from.
ANSWERS_FROM, HOPELESS = -1.2, -6.0
TRUST = 0.7  # in the ranker, which is surer than it is right on people whom it has not met
PER_LEAD, MOST_LEAD, MOST_BEHIND = 6.7, 0.14, 0.27  # in closeness, beside the next closest passage
PER_WORD_MISSED = 1.5  # the share of the question's weight that other passages have, and this one lacks
# A turn of a dialogue leans on those around it, of which the search sees more than the ranker.
IN_A_DIALOGUE, PER_RANK = 1.1, 6
TURNS_READ_AGAIN, OF_A_TURNS_SPOTTER = 6, 0.2
OF_THE_RANKER, OF_THE_SPOTTER, PROSE_FROM = 0.2, 0.3, 0.5
ALSO = 0.25  # of the best sentence's share, from which a neighbour is part of the answer

_Judged = tuple[Finding, Passage]


def read(workspace: Workspace, ranker: Worker, question: str, found: list[Passage], terms: list[Term]) -> list[Pick]:
    """A pick for each passage that was read, the likeliest first. Its score is above 0 if it answers."""
    windows = _within_means([window for passage in by_turns(found) for window in windows_of(passage, terms)])
    cues = _cues(workspace, [each.hit for each in windows])
    shown = [pieces(each, cues.get(each.hit, "")) for each in windows]
    judged = list(zip(ranker.findings(question, shown), windows, strict=True))
    judged = [
        (one._replace(odds=TRUST * one.odds - ANSWERS_FROM + _signs(window, found, terms)), window)
        for one, window in judged
    ]
    judged.sort(key=lambda pair: -pair[0].odds)
    asked_again = [
        number
        for number, (finding, window) in enumerate(judged[:SECOND_OPINIONS])
        if finding.odds > HOPELESS and _is_english_prose(question, window)
    ]
    if asked_again and (spotter := workspace.local_model("prose")):
        opinions = spotter.findings(question, [pieces(judged[number][1]) for number in asked_again])
        for number, second in zip(asked_again, opinions, strict=True):
            judged[number] = (_together(judged[number][0], second), judged[number][1])
        doubt = min(judged[number][0].odds for number in asked_again)
        # What ranked lower, and was not asked again, must not gain by that.
        for number, (finding, window) in enumerate(judged):
            if number >= SECOND_OPINIONS and _is_english_prose(question, window):
                judged[number] = (finding._replace(odds=min(finding.odds, doubt)), window)
    if judged and judged[0][0].odds > 0 and is_a_turn(judged[0][1].hit) and words.is_english(question):
        judged = _turns_again(workspace, question, judged, cues)
    return sorted((picked(window, finding, terms) for finding, window in judged), key=lambda pick: -pick.score)


def _turns_again(workspace: Workspace, question: str, judged: list[_Judged], cues: dict[Hit, str]) -> list[_Judged]:
    """The spotter helps to tell which turn has the answer, and not whether any has. So the turns only trade odds."""
    turns = list(takewhile(lambda each: is_a_turn(each[1].hit), judged[:TURNS_READ_AGAIN]))
    shown = [pieces(window, cues.get(window.hit, "")) for _, window in turns]
    is_worth_it = len(turns) > 1 and words.is_english(" ".join(piece for each in shown for piece in each))
    if not (is_worth_it and (spotter := workspace.local_model("prose"))):
        return judged
    opinions = zip(turns, spotter.findings(question, shown), strict=True)
    ordered = sorted(opinions, key=lambda each: -each[0][0].odds - OF_A_TURNS_SPOTTER * each[1].odds)
    dealt = zip(ordered, turns, strict=True)
    return [(own._replace(odds=at.odds), window) for ((own, window), _), (at, _) in dealt] + judged[len(turns) :]


def is_a_turn(hit: Hit) -> bool:
    """Of a dialogue. A saved page has a speaker too, which is its site."""
    return bool(hit.speaker) and hit.kind != SAVED_PAGE


def by_turns(found: list[Passage]) -> list[Passage]:
    """The search weighs words above meaning, and a question often has none of its answer's."""
    own = (each for each in found if each.hit.closeness and not is_a_turn(each.hit))  # a turn says too little by itself
    closest = sorted(own, key=lambda each: -each.hit.closeness)
    return list(dict.fromkeys(each for pair in zip_longest(closest, found) for each in pair if each))


def pieces(window: Passage, cue: str = "") -> list[str]:
    """As the models were taught to see it: a lead, and then its sentences."""
    label, speaker = window.label, window.hit.speaker
    lead = (
        f"{label} :: " * bool(label)
        + cue
        + f" {speaker}:" * bool(speaker and speaker not in window.quotes[0].text[:60])
    )
    ends = (";" * (quote.text[-1].isalnum() and quote != window.quotes[-1]) for quote in window.quotes)
    return [" ".join(lead.split()), *(quote.text + end for quote, end in zip(window.quotes, ends, strict=True))]


def windows_of(passage: Passage, terms: list[Term]) -> list[Passage]:
    """Itself, or of a long one the two stretches that hold most of the question's words."""
    runs: list[list[Quote]] = [[]]
    for quote in (part for whole in passage.quotes for part in _cut(whole)):
        if runs[-1] and sum(len(each.text) for each in (*runs[-1], quote)) > LONGEST_WINDOW:
            runs.append(runs[-1][-1:])  # what a pronoun stands for
        runs[-1].append(quote)
    runs.sort(key=lambda run: -sum(term.weight for term in terms_in(terms, " ".join(each.text for each in run))))
    return [replace(passage, quotes=tuple(run)) for run in runs[:2]]


def picked(window: Passage, finding: Finding, terms: list[Term]) -> Pick:
    """The sentence that holds the answer, with those that it needs."""
    quotes, shares = window.quotes, finding.shares[1:]
    first = last = max(range(len(quotes)), key=shares.__getitem__)
    least = ALSO * shares[first]

    def is_short(start: int, end: int) -> bool:
        return sum(len(each.text) for each in quotes[start : end + 1]) <= 2 * SHOWN_WHOLE

    is_a_lead_in = quotes[last].text.endswith(":")
    while last + 1 < len(quotes) and (is_a_lead_in or shares[last + 1] >= least) and is_short(first, last + 1):
        last += 1
    while first and quotes[first - 1].line == quotes[first].line and is_short(first - 1, last):
        names_the_subject = terms_in(terms, quotes[first - 1].text) and not terms_in(terms, quotes[first].text)
        if shares[first - 1] < least and not names_the_subject:
            break
        first -= 1
    if window.hit.kind == "daily" and quotes[0].line == quotes[-1].line and len(window.hit.text) <= SHOWN_WHOLE:
        first, last = 0, len(quotes) - 1
    quote = joined(window.hit, list(quotes[first : last + 1]))
    return Pick(window.hit, quote, finding.odds, 1 / (1 + math.exp(-finding.odds)))


def _signs(window: Passage, found: list[Passage], terms: list[Term]) -> float:
    """Log odds from the rest of the vault, which the ranker does not see."""
    hit = window.hit
    if is_a_turn(hit):
        return IN_A_DIALOGUE + PER_RANK * (hit.score / (max(each.hit.score for each in found) or 1) - 1)
    others = [each.hit.closeness for each in found if each.hit != hit and each.hit.closeness]
    lead = (
        max(-MOST_BEHIND, min(MOST_LEAD, hit.closeness - max(others, default=CLOSE_ENOUGH)))
        if hit.closeness or others
        else 0
    )
    held = terms_in(terms, f"{window.label} {hit.speaker} {hit.text}")
    missed = sum(term.weight for term in terms if term.count and term not in held)
    return PER_LEAD * lead - PER_WORD_MISSED * missed / (sum(term.weight for term in terms) or 1)


def _cues(workspace: Workspace, hits: list[Hit]) -> dict[Hit, str]:
    """What each turn replies to: the last sentence of the other speaker."""
    note, found = cache(workspace.note), {}
    passages = cache(lambda path: cut(note(path)))
    for hit in filter(is_a_turn, hits):
        with suppress(BrainError):  # changed since the search
            before = next((each for each in reversed(passages(hit.path)) if each.end_line < hit.start_line), None)
            if before is None or before.speaker in ("", hit.speaker):
                continue
            if said := list(quotes_in(note(hit.path).lines[before.end_line - 1], before.end_line)):
                last = said[-1].text.removeprefix(f"{before.speaker}:")
                found[hit] = f"{before.speaker}: {shorten(last, LONGEST_CUE)}"
    return found


def _cut(quote: Quote) -> list[Quote]:
    """Speech that was written down with no full stop."""
    if len(quote.text) <= LONGEST_WINDOW:
        return [quote]
    parts = (
        part[0].strip()
        for part in re.finditer(rf".{{1,{LONGEST_SENTENCE}}}(?:\s|$)|.{{{LONGEST_SENTENCE}}}", quote.text)
    )
    return [Quote(quote.line, part if part in quote.verbatim else quote.verbatim, part) for part in parts if part]


def _within_means(windows: list[Passage]) -> list[Passage]:
    taken, size = list[Passage](), 0
    for window in windows[:MOST_READ]:
        size += sum(map(len, pieces(window)))
        if size > READ_IN_ALL and len(taken) >= FEWEST_READ:
            break
        taken.append(window)
    return taken


def _is_english_prose(question: str, window: Passage) -> bool:
    """The spotter was taught on an encyclopaedia, and takes a thumbed note or a property for no answer."""
    text = " ".join(quote.text for quote in window.quotes)
    is_prose = (
        window.hit.kind != "daily" and not is_a_turn(window.hit) and len(text) > SHORTEST_PROSE and text[0].isupper()
    )
    return is_prose and words.is_english(text) and words.is_english(question)


def _together(first: Finding, second: Finding) -> Finding:
    shares = tuple(one / 2 + other for one, other in zip(first.shares, second.shares, strict=True))
    return Finding(OF_THE_RANKER * first.odds + OF_THE_SPOTTER * second.odds - PROSE_FROM, shares)
