"""Which task a clause finishes, calls off or moves, and whether that is sure enough to act on."""

from dataclasses import replace
from datetime import date

from secondbrain.language.lexicon import lowered
from secondbrain.local_models.clauses import RELATIONS, Clause, Mention, Tagged, name_of, words_at
from secondbrain.tasks.matcher import phrase, roots
from secondbrain.understanding import verbs
from secondbrain.understanding.clause_titles import FEW_WORDS, lead_of
from secondbrain.understanding.context import Context, shown_task
from secondbrain.understanding.dates import Timing, read_marked, read_timing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.meanings import TAUGHT, Meanings
from secondbrain.understanding.pointers import points_back
from secondbrain.vault.entries import Entry

# The chances from which we act, and from which we ask. They were chosen on weeks of captures that no score comes from.
ABOUT, MAY_BE_ABOUT = 0.5, 0.4
# With no word of the title: the cosine below which no deed finishes it, and the days ahead from which we ask.
NEAR, FAR_AHEAD = 0.765, 4
# Those from which a label is plain, likely or possible. "The patch is holding" is diary, but for "Patch the waders".
PLAIN, LIKELY, POSSIBLE = 0.7, 0.45, 0.08
DOUBT = 0.1  # in what the closer look says a clause does to its task
MOST_CHOICES = 3

CHANGES = {"done": "task_done", "off": "task_cancelled", "move": "task_moved"}
_CUSTOMERS = ("lead", "haggle", "won", "lost", "hold")
_ORDERS = tuple(f"{label}!" for label in CHANGES)


class ChangeReader:
    """For one entry."""

    def __init__(self, context: Context, meanings: Meanings, entry: Entry, named: list[Tagged]) -> None:
        self._context, self._meanings, self._named, self._entry = context, meanings, named, entry
        self._text, self._at = entry.text, context.workspace.zoned(entry.at)

    def read(self, words: Intent, clause: Clause, follows_a_task: bool) -> Intent | None:
        label, said = max((*CHANGES, *_ORDERS), key=clause.chance_of), self._text[clause.start : clause.end]
        is_order = clause.label in _ORDERS
        change = replace(words, kind=CHANGES[label.rstrip("!")], is_order=is_order)
        is_plain = clause.chance_of(label.rstrip("!"), f"{label.rstrip('!')}!") >= PLAIN
        name, when = name_of(self._text, clause), words_at(self._text, clause.when)
        if points_back(name.strip(" .,!")) and (name or is_plain):
            lead = lead_of(self._text, clause)
            if (follows_a_task or len(lead.split()) < FEW_WORDS) and (is_order or len(said.split()) <= 2 * FEW_WORDS):
                pointing = replace(change, target=name, tentative=not is_order)
                return self._moved(pointing, when) if is_plain else None
            name, said = lead, f"{lead} {said}".strip()
        if found := self.matched(change, Mention(label, said, name), clause):
            return self._moved(found, when)
        if is_order and is_plain:  # the validator says that no task matches
            return self._moved(replace(change, target=name, sure=False), when)
        return None

    def matched(self, change: Intent, mention: Mention, clause: Clause | None = None) -> Intent | None:
        """With its task, or those to ask about. With a `clause`, the task has a say in what kind of change it is."""
        people = [
            self._text[one.start : one.end] for one in self._named if clause and clause.start <= one.start < clause.end
        ]
        ranked = self._meanings.tasks(mention, change.quote, people)[:MOST_CHOICES]
        likely = [(bearing, task) for bearing, task in ranked if bearing.chance >= MAY_BE_ABOUT / 2]
        if not likely:
            return None
        (chance, relations), task = likely[0]
        kind, is_so = change.kind, 1.0
        if clause and chance == TAUGHT and clause.label == "still":  # "haven't painted it" is much like "painted it"
            return None
        is_diary = clause and clause.chance_of(*CHANGES, *_ORDERS) < LIKELY and chance != TAUGHT
        if is_diary and not phrase(task.title).stems & phrase(mention.clause).stems:
            return None
        if clause and relations:
            label, is_so = _relation(clause, relations)
            if label not in CHANGES:
                return None
            kind = CHANGES[label]
        if sum(bearing.chance for bearing, _ in likely) * is_so < MAY_BE_ABOUT:
            return None
        # One meets Anna, and sends things, for many reasons.
        first, _, rest = lowered(task.title).partition(" ")
        verb = roots(first) if rest and verbs.is_common_verb(first) else frozenset()
        shared = (roots(task.title) - roots(" ".join(people)) - verb) & roots(mention.clause)
        is_a_guess = kind == "task_done" and not (shared or change.is_order or chance == TAUGHT)
        if is_a_guess and self._meanings.likeness(mention.clause, task.title) < NEAR:
            return None
        change = replace(change, kind=kind, tentative=False)
        if chance < ABOUT and len(likely) > 1:
            return replace(change, sure=False, choices=tuple(shown_task(each) for _, each in likely))
        # What is said of an appointment before its day is mostly its booking.
        is_early = kind == "task_done" and (task.time or task.is_event) and task.due and task.due > self._at.date()
        is_early = is_early or (is_a_guess and task.due and (task.due - self._at.date()).days >= FAR_AHEAD)
        is_in_vain = clause and clause.chance_of("still") >= LIKELY
        # Something else was sent, or it is the customer who has acted.
        is_another = is_a_guess and (verb & roots(mention.clause) or (clause and self._is_a_customers(clause)))
        is_safe = change.is_order or (self._context.is_tended(task) and not (is_early or is_in_vain or is_another))
        is_sure = chance == TAUGHT or (chance * is_so >= ABOUT and change.sure and is_safe)
        return replace(change, task=task.id, sure=is_sure)

    def timing(self, when: str, current: date | None = None) -> Timing | None:
        return read_marked(when, self._at, self._context.date_order, current) if when else None

    def _is_a_customers(self, clause: Clause) -> bool:
        told = self._context.hearing.affairs(self._entry).clauses if self._context.hearing else []
        theirs = (each for each in told if each.label in _CUSTOMERS and each.chance >= PLAIN)
        return any(each.start < clause.end and clause.start < each.end for each in theirs)

    def _moved(self, change: Intent, when: str) -> Intent | None:
        """A move gets its day. One that cannot be read is left to the validator, which says so."""
        if change.kind != "task_moved":
            return change
        task = self._context.tasks.get(change.task or "")
        timing = self.timing(when, task.due if task else None) or read_timing(when, self._at, self._context.date_order)
        if timing.due:
            return replace(change, due=timing.due, time=timing.time, repeat=timing.repeat)
        return replace(change, when=when or change.quote) if when or change.is_order else None


def may_be_a_change(clause: Clause) -> bool:
    return clause.chance_of(*CHANGES, *_ORDERS) >= POSSIBLE and clause.to_do < 0.55


def _relation(clause: Clause, by_task: tuple[float, ...]) -> tuple[str, float]:
    """What the clause says of a task that it is about, and the chance of that.

    By itself "I'm keeping the boots" is diary. Beside "Return the boots" it calls that off.
    """
    undecided = clause.chance_of("", "fact") / len(RELATIONS) + 0.02
    own = [clause.to_do, *(clause.chance_of(each, f"{each}!") for each in CHANGES), clause.chance_of("still", "wait")]
    joint = [(first + undecided) * (second + DOUBT) ** 0.5 for first, second in zip(own, by_task, strict=True)]
    return RELATIONS[joint.index(max(joint))], max(joint) / sum(joint)
