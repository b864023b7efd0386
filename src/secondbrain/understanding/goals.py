"""Which goal some words serve."""

import re

from secondbrain.language.lexicon import lowered
from secondbrain.language.words import content_stems
from secondbrain.understanding import verbs
from secondbrain.vault.goals import Goal

PRIORITIES = {"weekly": 2, "monthly": 2, "yearly": 3}
_VAGUE = frozenset(
    content_stems(
        "new first good day week month year end time per least новый первый день неделя месяц год конец раз"
        " one two three four five six ten once twice один два три четыре пять"
    )
)
# "Ran 8 km" serves "Run a half marathon", though they share only the verb.
_MEASURED = re.compile(
    r"(?:(?:today|i|я|сегодня) )*(\w+) (?:for |another |еще )?\d[\d.,]* ?"
    r"(?:km?|miles?|laps|pages|words|км|страниц\w*|слов)\b"
)


def goal_served(text: str, goals: list[Goal], strictly: bool = False) -> Goal | None:
    """The goal with most of its words in `text`; of equals, the nearest in time.

    One word of a short goal is enough, unless `strictly`, or the goal has a name in it and the word is another.
    """
    verb, said = _stems(text)
    measured = _MEASURED.match(lowered(text))
    deed = set(content_stems(measured[1])) if measured else set()

    def shared(goal: Goal) -> int:
        own_verb, key = _stems(goal.title)
        count = len(key & said) + bool(key & said and own_verb & (verb | said))
        if own_verb and own_verb == deed:
            count += 2
        names = set(content_stems(" ".join(re.findall(r"(?<= )[A-ZА-Я][a-zа-яё]+", goal.title))))
        is_enough = len(key) <= 2 and not strictly and (not names or names & said)
        return count if count >= (1 if is_enough else 2) else 0

    best = max(goals, key=shared, default=None)
    return best if best and shared(best) else None


def _stems(text: str) -> tuple[set[str], set[str]]:
    """Those of an opening verb, and the rest: "Book flights" does nothing for "Read more books"."""
    first, _, rest = lowered(text).partition(" ")
    if not (rest and verbs.is_action(f"{first} the")):
        first, rest = "", text
    return set(content_stems(first)), {stem for stem in content_stems(rest) if not re.fullmatch(r"\d+", stem)} - _VAGUE
