"""Something done, told in passing: "Case studies went out", "finally called mum". When in doubt it is none."""

import re
from collections.abc import Iterator
from typing import Literal

from secondbrain.language import words
from secondbrain.language.lexicon import lowered
from secondbrain.tasks.matcher import WORDS, Fit, phrase
from secondbrain.understanding import speech, verbs
from secondbrain.understanding.intents import Intent

Verdict = Literal["sure", "unsure"] | None


def clauses(sentence: str) -> list[tuple[int, int]]:
    """Each begins with the word that joins it on. "Bought milk and eggs" is one, and so is "signed it and sent it"."""
    said = lowered(sentence)
    joints = re.finditer(rf"[,;:] | [-—–] |(?={WORDS.any('joint')}) ", said)
    spans: list[tuple[int, int]] = []
    start = 0
    for end, following in [*(joint.span() for joint in joints), (len(said), 0)]:
        piece = said[start:end]
        joint, _, rest = piece.partition(" ")
        is_about_it = verbs.tells_of_the_past(rest) and re.match(rf"\w+ {WORDS.any('thing_pronoun')}\b", rest)
        is_more = joint in WORDS.words("and") and (is_about_it or not has_a_verb(rest))
        spans.append((spans.pop()[0] if spans and is_more else start, end))
        start = following
    return spans


def told_in(sentence: str, following: str) -> Iterator[tuple[int, str, bool]]:
    """Where each deed begins, its clause, and whether what comes after leaves it beyond doubt."""
    if sentence.rstrip(" .!").endswith("?"):
        return
    spans = clauses(sentence)
    after = [*(sentence[start:end] for start, end in spans[1:]), following]
    for number, (start, end) in enumerate(spans):
        said = lowered(sentence[start:end])
        if verbs.tells_of_the_past(said) and may_be_done(said):
            outcome = lowered(" ".join(after[number : number + 2]))
            if not WORDS.search("in_vain", outcome):
                yield start, sentence[start:end], not WORDS.search("in_doubt", _next_said(after[number:]))


def _next_said(clauses: list[str]) -> str:
    return next((lowered(clause) for clause in clauses if speech.without_fillers(clause).strip()), "")


def may_be_done(clause: str) -> bool:
    return not WORDS.search("not_done", lowered(clause))


def verdict(deed: str, fit: Fit) -> Verdict:
    """Sure if the speaker did the task's own verb to its object. Another verb on it is worth a question."""
    objects = fit.title.stems - {fit.title.lead}
    if not fit.has_head:
        return None
    is_own = fit.said.lead and objects and fit.said.head in fit.title.stems and _is_own(deed, fit)
    if fit.clashes and fit.said.lead:  # a firm may be named where the task names its person
        is_named = any(_is_name(_spelt(stem, fit.task.title), fit.task.title) for stem in objects - fit.shared)
        return "unsure" if is_own and is_named else None
    if is_own:
        return "unsure" if _is_anothers(deed, fit) else "sure"
    is_about_it = len(fit.shared) > 1 or (len(objects) <= 1 and not _is_person(fit.title.head, fit.task.title))
    return "unsure" if is_about_it and 2 * len(fit.shared) >= len(objects) else None


def is_plain_name(intent: Intent, fit: Fit) -> bool:
    """Whether words in passing, all of which the task has, leave no doubt that it is what is done, off or moved."""
    is_job = verbs.is_action(lowered(fit.task.title)) and len(fit.title.stems) > 1
    has_verb = bool(fit.said.lead)
    if not (fit.has_head or (has_verb and not is_job)) or names_only_a_person(fit):
        return False
    if intent.kind == "task_done":  # "The report is done" does not say that it was sent to Anna.
        is_made = has_verb or fit.title.lead in map(words.stem, WORDS.words("making"))
        is_most = 2 * len(fit.shared) >= len(fit.title.stems)
        return is_most and (is_made or not WORDS.search("finishing", lowered(intent.quote)))
    return has_verb or intent.kind != "task_cancelled"  # a train may be cancelled, and still be to book


def names_only_a_person(fit: Fit) -> bool:
    """ "Anna moved to May 5" says nothing of "Call Anna"."""
    is_deed = verbs.is_action(lowered(fit.task.title))
    return is_deed and all(_is_name(_spelt(stem, fit.task.title), fit.task.title) for stem in fit.shared)


def _is_own(deed: str, fit: Fit) -> bool:
    said = words.split(words.fold(speech.without_fillers(deed)))
    verb = next((at for at, word in enumerate(said) if words.stem(word) == fit.title.lead), None)
    if verb is None or not verbs.tells_of_the_past(said[verb]):
        return False
    is_passive = bool(verb) and said[verb - 1] in WORDS.words("passive")
    others = [word for word in said[:verb] if word not in WORDS.words("own") | WORDS.words("passive")]
    is_named_first = any(words.stem(word) == fit.title.head for word in others)
    if not is_named_first and any(words.stem(word) not in fit.title.stems for word in others):
        return False  # "Anna bought cat food"
    if not _is_person(fit.title.head, fit.task.title):
        return True
    # Of a person, the form or the place of the name must show that they were not the doer.
    named = words.fold(_spelt(fit.title.head, fit.task.title))
    return named in said and (not is_named_first or is_passive or bool(WORDS.fullmatch("object_case", named)))


def _is_anothers(deed: str, fit: Fit) -> bool:
    """ "Called Tom's mum" need not finish "Call mum"."""
    return any(
        fit.title.head in phrase(owned["thing"]).stems
        and not (owned["owner"] and phrase(owned["owner"]).stems <= fit.title.stems)
        and owned[0] not in lowered(fit.task.title)
        for owned in WORDS.compiled("{owned}").finditer(lowered(deed))
    )


def _is_person(stem: str, title: str) -> bool:
    return stem in map(words.stem, WORDS.words("people")) or _is_name(_spelt(stem, title), title)


def _is_name(word: str, title: str) -> bool:
    return word.istitle() and not title.startswith(word)


def _spelt(stem: str, title: str) -> str:
    spelt = (title[start:end] for start, end in words.spans(title))
    return next((word for word in spelt if words.stem(words.fold(word)) == stem), stem)


def has_a_verb(said: str) -> bool:
    return verbs.tells_of_the_past(said) or verbs.has_finite_verb(said) or verbs.shows_a_verb(said)
