"""Which goal some words serve."""

import re
from functools import cache

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.words import content_stems
from secondbrain.local_models.worker import Worker
from secondbrain.understanding import verbs
from secondbrain.vault.goals import Goal

_WORDS = Lexicon("goals")
PRIORITIES = {"weekly": 2, "monthly": 2, "yearly": 3}
GOALS_TRIED, NEAR = 3, 0.73  # for each remark: how many, and from which cosine
ADVANCES, BY_MEANING_ALONE, REACHES = 0.6, 0.75, 0.8  # chances
# "Ran 8 km" serves "Run a half marathon", though they share only the verb.
_MEASURED = r"(?:{before_a_deed} )*(\w+) (?:{before_an_amount} )?\d[\d.,]* ?{measure}\b"


def steps_in(remarks: list[str], goals: list[Goal], worker: Worker) -> list[tuple[str, Goal, bool]]:
    """By meaning: each remark with a goal that it advances, and whether that is now reached."""
    if not (remarks and goals):
        return []
    worker.expect(remarks)
    pairs = []
    for remark in remarks:  # each pair costs a pass through the encoder
        ranked = sorted(zip(worker.cosines(remark, [goal.title for goal in goals]), range(len(goals)), strict=True))
        pairs += [(remark, goals[place]) for cosine, place in ranked[-GOALS_TRIED:] if cosine >= NEAR]
    judged = list(zip(pairs, worker.steps([(goal.title, remark) for remark, goal in pairs]), strict=True))
    likeliest = {remark: goal for (remark, goal), _ in sorted(judged, key=lambda each: -each[1][0])}
    found = []
    for (remark, goal), chances in judged:
        has_a_word = bool(_stems(goal.title)[1] & set(content_stems(remark)))
        if 1 - chances[0] >= (ADVANCES if has_a_word else BY_MEANING_ALONE) and (
            has_a_word or likeliest[remark] == goal
        ):
            found.append((remark, goal, has_a_word and chances[-1] >= REACHES))
    return found


def goal_served(text: str, goals: list[Goal], strictly: bool = False) -> Goal | None:
    """The goal with most of its words in `text`; of equals, the nearest in time.

    One word of a short goal is enough, unless `strictly`, or the goal has a name in it and the word is another.
    """
    verb, said = _stems(text)
    measured = _WORDS.compiled(_MEASURED).match(lowered(text))
    deed = set(content_stems(measured[1])) if measured else set()

    def shared(goal: Goal) -> int:
        own_verb, key = _stems(goal.title)
        count = len(key & said) + bool(key & said and own_verb & (verb | said))
        if own_verb and own_verb == deed:
            count += 2
        capitalised = (
            word for word in re.findall(r"(?<= )[^\W\d_]{2,}", goal.title) if word[0].isupper() and word[1].islower()
        )
        names = set(content_stems(" ".join(capitalised)))
        is_enough = len(key) <= 2 and not strictly and (not names or names & said)
        return count if count >= (1 if is_enough else 2) else 0

    best = max(goals, key=shared, default=None)
    return best if best and shared(best) else None


def _stems(text: str) -> tuple[set[str], set[str]]:
    """Those of an opening verb, and the rest: "Book flights" does nothing for "Read more books"."""
    first, _, rest = lowered(text).partition(" ")
    if not (rest and verbs.may_be_action(first)):
        first, rest = "", text
    return set(content_stems(first)), {
        stem for stem in content_stems(rest) if not re.fullmatch(r"\d+", stem)
    } - _vague()


@cache
def _vague() -> frozenset[str]:
    return frozenset(stem for word in _WORDS.words("vague") for stem in content_stems(word))
