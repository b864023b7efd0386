"""One clause as an order or a request, by the wordings in each language's `orders.toml`.

A wording names its slots. Each slot has a function here, which fills in the intent or refuses the words.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from secondbrain.language.calendar_words import MONTH
from secondbrain.language.lexicon import Lexicon, data, languages, lowered
from secondbrain.understanding import titles
from secondbrain.understanding.deeds import clauses
from secondbrain.understanding.details import is_date, named_priority, take_details, take_priority
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.pointers import may_point, points_back, read_pointer

WORDS = Lexicon("orders")
LONGEST_NAME = 12  # words
LONGEST_FRAGMENT = 8


def read_clause(clause: str, table: str = "order", is_alone: bool = True) -> Intent | None:
    """`table` is one of `orders.toml`. `is_alone` tells that no other words came before."""
    clause = clause.lstrip("¿¡")
    said = lowered(clause)
    for entry, pattern in _wordings(table, said):
        if (found := pattern.fullmatch(said)) and (is_alone or not entry.get("alone")):
            slots = {name: clause[slice(*found.span(name))].strip() for name, got in found.groupdict().items() if got}
            if intent := _filled(entry, clause, slots, is_alone):
                return intent
    return None


def read_fragment(clause: str) -> Intent | None:
    """ "Tuesday", "it's urgent", "not Monday, Tuesday": details with no verb, for the task that was last spoken of."""
    if len(clause.split()) > LONGEST_FRAGMENT:
        return None
    target, when, priority = _details(clause)
    if (other := WORDS.fullmatch("not_this_but", lowered(target))) and (not other["when"] or is_date(other["when"])):
        target = ""
    if not (when or priority) or not (points_back(target) or (priority and is_ours(target))):
        return None
    change = Intent(kind="task_changed", quote=clause, target=target, when=when, priority=priority)
    return replace(change, is_order=True, tentative=True)


def _wordings(table: str, said: str) -> Iterator[tuple[dict[str, Any], re.Pattern[str]]]:
    """Compiling is slow, so a language's wordings are tried only on text that has its letters."""
    for language in languages():
        if re.search(f"[{data(language, 'words')['letters']}]", said) or not re.search(r"[^\W\d]", said):
            for entry in WORDS.values(table, language):
                yield from ((entry, _compiled(wording, language)) for wording in entry["says"])


@cache
def _compiled(wording: str, language: str) -> re.Pattern[str]:
    return re.compile(WORDS.spelt_out(wording, language), re.DOTALL)


def _filled(entry: dict[str, Any], clause: str, slots: dict[str, str], is_alone: bool) -> Intent | None:
    fixed = {name: entry[name] for name in ("kind", "title", "when", "priority", "removes") if name in entry}
    intent = Intent(quote=clause, is_order=not entry.get("passing"), **fixed)
    for name, words in slots.items():
        if (filled := _SLOTS[name](intent, words)) is None:
            return None
        intent = filled
    pointer = read_pointer(intent.target)
    is_loose = pointer.noun not in ("task", "subtask") and bool(pointer.words or not is_alone)
    tentative = entry.get("doubt") == "always" or (entry.get("doubt") == "named" and is_loose)
    # A bare "done" is said to us.
    return replace(intent, tentative=tentative, is_order=intent.is_order or (is_alone and not pointer.words))


def is_ours(target: str) -> bool:
    return points_back(target) or read_pointer(target).noun in ("task", "subtask")


def _details(words: str) -> tuple[str, str, int | None]:
    target, when, priority = take_details(WORDS.removed("afterthought", words))
    return WORDS.removed("target_end", target), when, priority


def _target(intent: Intent, words: str) -> Intent | None:
    is_name = len(words.split()) <= LONGEST_NAME and (len(clauses(words)) == 1 or points_back(words))
    return replace(intent, target=words) if is_name else None


def _source(intent: Intent, words: str) -> Intent | None:
    """What a new task is made of: its own words, or something that was said before."""
    rest, when, priority = take_details(words)
    about = _without("about_it", _without("title_lead", rest))
    intent = replace(intent, priority=priority or intent.priority)
    if may_point(about):
        intent = replace(intent, target=about, when=when or intent.when)
    text = WORDS.removed("not_in_a_title", _without("title_lead", take_priority(words)[0]))
    return intent if points_back(about) else replace(intent, text=text)


def _only_details(intent: Intent, words: str) -> Intent | None:
    rest, when, priority = take_details(words.strip(" ,"))
    return None if rest else replace(intent, when=when or intent.when, priority=priority or intent.priority)


def _dated(intent: Intent, words: str) -> Intent | None:
    target, when, priority = _details(words)
    is_shown = when and target and points_back(target)
    return replace(intent, target=target, when=when, priority=priority) if is_shown else None


def _ranked(intent: Intent, words: str) -> Intent | None:
    """ "Make dinner tomorrow" says when to do something new."""
    target, when, priority = _details(words)
    is_change = priority or (when and is_ours(target))
    return _target(replace(intent, when=when, priority=priority), target) if is_change else None


def _moved(intent: Intent, words: str) -> Intent | None:
    target, when, priority = _details(words)
    if not when and (length := re.search(r" (\w+ \w+)$", target)) and is_date(length[1]):  # "postpone that a week"
        target, when = WORDS.removed("target_end", target[: length.start()]), length[1]
    target = "" if is_date(target) else target  # "change Monday to Tuesday"
    is_move = priority or (when and (is_ours(target) or WORDS.match("when.onto", lowered(when))))
    return _target(replace(intent, when=when, priority=priority), target) if is_move else None


def _period(intent: Intent, words: str) -> Intent | None:
    return replace(intent, when=words) if is_date(words) or re.fullmatch(rf"\w+ {MONTH}", lowered(words)) else None


def _parts(words: str) -> tuple[str, ...]:
    parts = re.split(rf"(?i),? {WORDS.any('and')} |[,;] ?", words)
    return tuple(titles.capitalised(_without("title_lead", part)) for part in parts if part)


def _without(lead: str, words: str) -> str:
    found = WORDS.match(lead, lowered(words))
    return _unquoted(words[found.end() if found else 0 :].strip())


def _unquoted(words: str) -> str:
    return words[1:-1] if re.fullmatch(r"[\"“«'][^\"“«]+[\"”»']", words) else words


_SLOTS: dict[str, Callable[[Intent, str], Intent | None]] = {
    "target": _target,
    "it": lambda intent, words: _target(intent, words) if is_ours(words) else None,
    "shown": lambda intent, words: _target(intent, words) if may_point(words) else None,
    "place": lambda intent, words: _target(intent, words) if read_pointer(words).places else None,
    "source": _source,
    "todos": lambda intent, words: replace(intent, text="\n".join(_parts(words))),
    "title": lambda intent, words: replace(intent, title=_unquoted(words)),
    "text": lambda intent, words: replace(intent, text=words),
    "part": lambda intent, words: replace(intent, subtasks=(titles.capitalised(_without("title_lead", words)),)),
    "parts": lambda intent, words: replace(intent, subtasks=_parts(words)),
    "when": lambda intent, words: replace(intent, when=words) if is_date(words) else None,
    "rank": lambda intent, words: replace(intent, priority=rank) if (rank := named_priority(words)) else None,
    "details": _only_details,
    "dated": _dated,
    "ranked": _ranked,
    "moved": _moved,
    "period": _period,
    "trailing": lambda intent, words: _period(intent, words) or intent,
    "kind": lambda intent, words: replace(intent, title=WORDS.key_of("kind", lowered(words)) or ""),
    "client": lambda intent, words: replace(intent, title="crm_update", target=words),
    "goal": lambda intent, words: replace(intent, title="goal_progress", target=words),
}
