"""Which task some words are about. It ranks the candidates and says how each fits; the caller acts or asks."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon
from secondbrain.tasks.task import Task

WORDS = Lexicon("tasks")
MOST_FITS = 20
PREFIX = 4  # letters that two forms of a word share, in a language that we cannot stem


class Phrase(NamedTuple):
    """Words as stems. "Send the contract to Ann" has the lead `send`, the head `contract`, and `ann` under `to`."""

    lead: str
    head: str
    groups: dict[str, frozenset[str]]  # all but the lead, by the preposition before them
    stems: frozenset[str]


class Fit(NamedTuple):
    task: Task
    title: Phrase
    said: Phrase

    @property
    def shared(self) -> frozenset[str]:
        return self.title.stems & self.said.stems

    @property
    def has_head(self) -> bool:
        """The words name what the task is done to, and all of "milk and eggs"."""
        whole = self.title.groups.get("of", frozenset())  # of "a couple of case studies"
        is_named = self.title.head in self.said.stems or (len(whole) > 1 and whole <= self.said.stems)
        return is_named and self.title.groups.get("and", frozenset()) <= self.said.stems

    @property
    def clashes(self) -> bool:
        """Each has something that the other lacks, in the same place: dog food and cat food."""
        return any(
            own - self.said.stems and self.said.groups.get(place, frozenset()) - self.title.stems
            for place, own in self.title.groups.items()
        )


class Matcher:
    def __init__(self, tasks: Iterable[Task] = ()) -> None:
        self.tasks: dict[str, Task] = {}
        self._holding: dict[str, dict[str, None]] = {}  # the ids of the tasks that have a stem, in their order
        for task in tasks:
            self.add(task)

    def add(self, task: Task) -> None:
        self.discard(task.id)
        self.tasks[task.id] = task
        for stem in phrase(task.title).stems:
            self._holding.setdefault(stem, {})[task.id] = None

    def discard(self, task_id: str) -> None:
        if task := self.tasks.pop(task_id, None):
            for stem in phrase(task.title).stems:
                del self._holding[stem][task_id]

    def fits(self, text: str) -> list[Fit]:
        """The tasks that share a word with `text`, the best first. Rare words count for most."""
        weights = Counter[str]()
        for stem in sorted(phrase(text).stems):
            for task_id in (holding := self._holding.get(stem, {})):
                weights[task_id] += round(100 * math.log(1 + len(self.tasks) / len(holding)))
        return [_fit(self.tasks[task_id], text) for task_id, _ in weights.most_common(MOST_FITS)]

    def named(self, name: str) -> list[Fit]:
        """The tasks that have these very words, or failing that, all of them among others."""
        wanted = phrase(name).stems
        rarest = min((self._holding.get(stem, {}) for stem in wanted), key=len, default=self.tasks)
        found = [fit for task_id in rarest if wanted <= (fit := _fit(self.tasks[task_id], name)).title.stems]
        typed = [fit for fit in found if words.fold(fit.task.title) == words.fold(name)]
        return typed or ([fit for fit in found if fit.title.stems == wanted] or found if wanted else [])

    def likely(self, text: str) -> list[Task]:
        """For a reader that knows meaning: all that may be meant, in any language, the likeliest first."""
        said = {stem[:PREFIX] for stem in phrase(text).stems}
        weights = Counter[str]()
        for stem, holding in sorted(self._holding.items()):
            for task_id in holding if stem[:PREFIX] in said else ():
                weights[task_id] += round(100 * math.log(1 + len(self.tasks) / len(holding)))
        return [self.tasks[task_id] for task_id, _ in weights.most_common()]


def _fit(task: Task, text: str) -> Fit:
    title = phrase(task.title)
    return Fit(task, title, phrase(text, title.lead))


@lru_cache(maxsize=20_000)
def phrase(text: str, lead: str | None = None) -> Phrase:
    """`lead` is the verb to look for, wherever it stands. Otherwise it is the first word."""
    groups: dict[str, list[str]] = {}
    place, found = "", ""
    for word in words.split(words.fold(re.sub(r"(?<!\S)#[^\W\d]\S*|['’]s\b", "", text))):
        if word in WORDS.words("prepositions") or word in WORDS.words("and"):
            place = next((name for name in ("and", "of") if word in WORDS.words(name)), word) if groups else ""
        elif not (words.is_stop_word(word) or word in WORDS.words("empty")):
            stem = words.stem(word)
            if not found and lead in (None, stem):
                found = stem
            else:
                groups.setdefault(place, []).append(stem)
    stems = frozenset([found, *(stem for group in groups.values() for stem in group)]) - {""}
    return Phrase(found, groups.get("", [found])[-1], {key: frozenset(group) for key, group in groups.items()}, stems)


def roots(text: str) -> frozenset[str]:
    """What is the same in "eggs" and "the egg", or "молоко" and "молока"."""
    return frozenset(stem[: PREFIX + 1] for stem in phrase(text).stems) or frozenset(words.split(words.fold(text)))
