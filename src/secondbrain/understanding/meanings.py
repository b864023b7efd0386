"""What the local models and the user's lessons say of some words: which task they are about, and what they are like."""

from functools import cached_property

from secondbrain.errors import BrainError
from secondbrain.local_models.clauses import Bearing, Mention
from secondbrain.local_models.worker import Worker
from secondbrain.tasks.task import Task
from secondbrain.understanding import lessons
from secondbrain.understanding.context import Context
from secondbrain.understanding.lessons import NOTHING, Lesson

MOST_CANDIDATES = 40  # each costs a pass through the encoder
TAUGHT = 2.0  # in place of a chance, for what the user has said is so
SIMILAR = 0.9  # the cosine from which a lesson holds


class Meanings:
    def __init__(self, worker: Worker, context: Context) -> None:
        self._worker, self._context = worker, context

    def tasks(self, mention: Mention, quote: str) -> list[tuple[Bearing, Task]]:
        """Open ones, each with the chance that it is meant, the likeliest first."""
        tasks = self._context.candidates(mention.clause)[:MOST_CANDIDATES]
        titles = [task.title for task in tasks]
        bearings = self._worker.bearings(mention, titles)
        for place, is_so in self._taught_of(quote, titles).items():
            bearings[place] = Bearing(TAUGHT if is_so else 0)
        return sorted(zip(bearings, tasks, strict=True), key=lambda pair: -pair[0].chance)

    def denies(self, quote: str, title: str) -> bool:
        """Whether the user has said that such words are not about such a task."""
        return False in self._taught_of(quote, [title]).values()

    def taught(self, kind: str | None, *wordings: str) -> str | None:
        """The kind that the user gave to such words, when they were read as they are now, or were to be."""
        own = lessons.taught_kind(kind)
        fitting = [each for each in self._lessons if not each.task and own in (each.was, each.wanted)]
        like = [lesson for words in wordings if words for lesson in self._like(fitting, words)]
        return max(like, key=lambda lesson: lesson.id).wanted if like else None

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
