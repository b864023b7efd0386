"""What the local models and the user's lessons say of some words: which task they are about, and what they are like."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from secondbrain.errors import BrainError
from secondbrain.local_models.clauses import Bearing, Mention
from secondbrain.local_models.worker import Worker
from secondbrain.people import names
from secondbrain.tasks.matcher import PREFIX, phrase
from secondbrain.tasks.task import Task
from secondbrain.understanding import lessons, verbs
from secondbrain.understanding.context import Context
from secondbrain.understanding.lessons import NOTHING, Lesson

MOST_CANDIDATES = 40  # each costs a pass through the encoder
TAUGHT = 2.0  # in place of a chance, for what the user has said is so
# In much of the corpus a remark that names a task's thing is a trap, and a true one avoids its words. In life both are
# rare, so the odds are weighed again.
SAME_THING, NO_WORD, ANOTHER_SORT = 3, 0.6, 0.1
NEW_PERSON, OTHER_PERSON = 0.7, 0.15
SIMILAR = 0.925  # the cosine from which a lesson holds. Of the pairs among unrelated to-dos, one in 10,000 reaches it.


class Meanings:
    def __init__(self, worker: Worker, context: Context) -> None:
        self._worker, self._context = worker, context

    def tasks(self, mention: Mention, quote: str, people: Sequence[str] = ()) -> list[tuple[Bearing, Task]]:
        """Open ones, each with the chance that it is meant, the likeliest first. `people` are named in the mention."""
        tasks = self._context.candidates(mention.clause)[:MOST_CANDIDATES]
        titles = [task.title for task in tasks]
        shown = [_in_full(task.title, self._context.origin_of(task), mention) for task in tasks]
        bearings = self._worker.bearings(mention, shown)
        odds = [each.chance * _by_words(mention.clause, title) for each, title in zip(bearings, titles, strict=True)]
        odds = [own * self._by_people(people, task) for own, task in zip(odds, tasks, strict=True)]
        total = sum(odds) + max(1 - sum(each.chance for each in bearings), 1e-6)
        bearings = [each._replace(chance=own / total) for each, own in zip(bearings, odds, strict=True)]
        for place, is_so in self._taught_of(quote, titles).items():
            bearings[place] = Bearing(TAUGHT if is_so else 0)
        return sorted(zip(bearings, tasks, strict=True), key=lambda pair: -pair[0].chance)

    def likeness(self, said: str, title: str) -> float:
        return self._worker.cosines(said, [title])[0]

    def denies(self, quote: str, title: str) -> bool:
        """Whether the user has said that such words are not about such a task."""
        return False in self._taught_of(quote, [title]).values()

    def taught(self, kind: str | None, *wordings: str) -> str | None:
        """The kind that the user gave to such words, when they were read as they are now, or were to be."""
        own = lessons.taught_kind(kind)
        fitting = [each for each in self._lessons if not each.task and own in (each.was, each.wanted)]
        like = [lesson for words in wordings if words for lesson in self._like(fitting, words)]
        return max(like, key=lambda lesson: lesson.id).wanted if like else None

    def _by_people(self, people: Sequence[str], task: Task) -> float:
        """Someone who was not named with a task seldom finishes it."""
        known = {names.key(word) for word in re.findall(r"\w+", f"{task.title} {self._context.origin_of(task)}")}
        if not people or any(known & set(names.keys(name)) for name in people):
            return 1
        return OTHER_PERSON if any(word[0].isupper() for word in re.findall(r"\w+", task.title)[1:]) else NEW_PERSON

    def _taught_of(self, quote: str, titles: list[str]) -> dict[int, bool]:
        """By the place of each title that a lesson covers, whether such words are about it."""
        found = {}
        for lesson in reversed(self._like([each for each in self._lessons if each.task and quote], quote)):
            likeness = self._worker.cosines(lesson.task, titles)
            if (best := max(likeness, default=0)) >= SIMILAR:
                found[likeness.index(best)] = lesson.wanted != NOTHING
        return found

    def _like(self, known: list[Lesson], words: str) -> list[Lesson]:
        likeness = self._worker.cosines(words.lower(), [lesson.words.lower() for lesson in known])
        return [lesson for lesson, cosine in zip(known, likeness, strict=True) if cosine >= SIMILAR]

    @cached_property
    def _lessons(self) -> list[Lesson]:
        try:
            return lessons.learned(self._context.workspace)
        except BrainError:  # the write that follows will tell what is wrong with the database
            return []


def _in_full(title: str, origin: str, mention: Mention) -> str:
    """ "Send him the quote" is done by "Lomax has his quote", if Lomax was named when the task was made."""
    named, own = (_beginnings(each) for each in (mention.name, title))
    known = {
        word: stems for word in re.findall(r"\w+", origin) if (stems := _beginnings(word)) and stems <= named - own
    }
    return f"{title} ({' '.join(list(known)[:3])})" if known and mention.label not in ("todo", "event") else title


def _beginnings(text: str) -> set[str]:
    return {stem[: PREFIX + 1] for stem in phrase(text).stems if len(stem) > 2}


def _sorts(text: str) -> dict[str, str]:
    """For "food" in "buy cat food", the word just before it. Only in a few words is that surely its sort."""
    stems = [min(_beginnings(word), default="") for word in text.split()[1:]]
    return {thing: sort for sort, thing in pairwise(stems) if sort and thing and len(stems) <= 3}


def _by_words(said: str, title: str) -> float:
    """A name or a verb in common says little: one meets Anna, and buys things, for many reasons."""
    own, theirs = phrase(title), {stem[: PREFIX + 1] for stem in phrase(said).stems}
    shared = {stem for stem in own.stems if stem[: PREFIX + 1] in theirs and len(stem) > 2}
    plain = (word for word in re.findall(r"\w+", title)[1:] if word[0].isupper() or verbs.is_infinitive(word))
    things = shared - phrase(" ".join(plain)).stems - {own.lead}
    ours, sorts = _sorts(said), _sorts(title)
    if any(sort not in theirs and ours.get(thing, sort) not in _beginnings(title) for thing, sort in sorts.items()):
        return ANOTHER_SORT
    return SAME_THING if things or len(shared) > 1 else 1 if shared else NO_WORD
