"""A task's title from the words that the local models marked in its clause."""

import re
from itertools import pairwise

from secondbrain.language import words
from secondbrain.language.lexicon import lowered
from secondbrain.local_models.clauses import Clause, Span, Tagged, title_of, words_at
from secondbrain.people import names
from secondbrain.tasks.matcher import WORDS, phrase
from secondbrain.understanding import speech, titles, verbs
from secondbrain.understanding.pointers import points_back

FEW_WORDS = 3
VAGUE, SHORT, WHOLE = 0.002, 0.015, 0.3  # the chances from which such a title gets a subject
LEAD_LENGTH = 200


def title_in(text: str, clause: Clause) -> str:
    """A few words between marked ones stay, since one of them may be a "not"."""
    rest = without((clause.start, clause.end), clause.when)
    is_bare = len(words_at(text, clause.core).split()) == 1 and not clause.about
    if not clause.core or (is_bare and len(words_at(text, rest).split()) <= FEW_WORDS):  # "Out of tea"
        clause = clause._replace(core=rest, about=())
    about = clause.about if phrase(words_at(text, clause.about)).stems else ()  # "her" explains nothing
    if about and about[-1] > clause.core[0]:  # it is woven into the rest, which only the user's own order makes plain
        marked = sorted(clause.core + about)
        core, about = without((marked[0][0], marked[-1][1]), clause.when), ()
    else:
        core = _bridged(text, clause.core, clause.when)
    end = min([clause.end, *(start for start, _ in clause.when if start >= core[-1][1])])
    tail = re.match(r"[^,.;:!?()]*", text[core[-1][1] : end])
    if tail and len(tail[0].split()) <= FEW_WORDS and phrase("".join(tail[0].split()[-1:])).stems:  # a phrase's end
        core = (*core[:-1], (core[-1][0], core[-1][1] + tail.end()))
    whole = clause._replace(core=core, about=_bridged(text, about, clause.when))
    title = speech.without_fillers(speech.without_hesitations(title_of(text, whole)))
    title = re.sub(r"^['’](?!.*['’](?!\w))", "", title)  # of "j'appelle", but not of a quotation
    first, _, rest_of_it = title.partition(" ")
    return rest_of_it if first.lower() in WORDS.words("and") else title


def with_likely_subject(text: str, clause: Clause) -> Clause:
    """The less a title says by itself, the fainter a guess at its subject is worth adding."""
    if not (clause.core and clause.subject) or (clause.about and clause.about[-1] > clause.core[0]):
        return clause
    if clause.about:  # the guess may have more of its words
        (start, end), (first, last) = clause.about[-1], clause.subject[0]
        is_longer = len(clause.about) == 1 and first < end and start < last
        return clause._replace(about=((min(start, first), max(end, last)),)) if is_longer else clause
    core = words_at(text, clause.core)
    stems, said = phrase(core).stems, re.findall(r"[\w']+", core.lower())
    is_vague = any(word in WORDS.words("stands_in") for word in said[1:]) or (
        len(stems) < 2 and verbs.is_infinitive(core)
    )
    least = VAGUE if is_vague or points_elsewhere(core) else SHORT if len(stems) <= FEW_WORDS else WHOLE
    is_news = phrase(words_at(text, clause.subject)).stems - stems
    return clause._replace(about=clause.subject) if is_news and clause.subject_chance >= least else clause


def lead_of(text: str, clause: Clause) -> str:
    """The user's own words before it."""
    return titles.own_words(text[: clause.start]).strip()[-LEAD_LENGTH:]


def points_elsewhere(title: str) -> bool:
    """As "Pay it" and "Get it to him" do. In "Llamar la doctora" the second word is an article."""
    said = re.findall(r"[\w']+", title.lower())
    is_second = len(said) > 2 and points_back(said[1]) and words.is_stop_word(said[2])
    return len(said) > 1 and not title.endswith(")") and (is_second or points_back(said[-1])) and not said[-1].isdigit()


def says_little(title: str) -> bool:
    return len(phrase(title).stems) < 2 and not title.endswith(")")


def with_person(title: str, text: str, clause: Clause, named: list[Tagged]) -> str:
    """ "Send him the quote" is no use a week later. Nor is "Receipts", if someone has just asked for them."""
    if title.endswith(")") or any(text[each.start : each.end].split()[0].lower() in title.lower() for each in named):
        return title
    points = WORDS.words("someone") & set(re.findall(r"\w+", lowered(title)))
    before = [each for each in named if (0 if points else clause.start) <= each.start < clause.end and each.tag != "at"]
    if not before or not (points or len(phrase(title).stems) < FEW_WORDS):
        return title
    return f"{title} ({names.as_written(text[before[-1].start : before[-1].end], before[-1].tag == 'whom')})"


def _bridged(text: str, spans: tuple[Span, ...], others: tuple[Span, ...]) -> tuple[Span, ...]:
    found = list(spans[:1])
    for (_, end), following in pairwise(spans):
        is_taken = any(end <= start < following[0] for start, _ in others)
        is_near = not is_taken and len(text[end : following[0]].split()) <= FEW_WORDS
        found.append((found.pop()[0], following[1]) if is_near else following)
    return tuple(found)


def without(whole: Span, holes: tuple[Span, ...]) -> tuple[Span, ...]:
    edges = [whole[0], *(edge for hole in holes if whole[0] <= hole[0] < whole[1] for edge in hole), whole[1]]
    return tuple(zip(edges[::2], edges[1::2], strict=True))
