"""From the second tagger's clauses to intents: goals, lists, what others have promised, and requests."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.local_models.clauses import NAMES, Affair, Affairs, Clause, Mention, words_at
from secondbrain.people import cards, names
from secondbrain.tasks import checklists
from secondbrain.tasks.matcher import phrase, roots
from secondbrain.understanding import statements, titles
from secondbrain.understanding.clause_changes import PLAIN
from secondbrain.understanding.clause_titles import FEW_WORDS, without
from secondbrain.understanding.context import Context
from secondbrain.understanding.dates import read_marked, read_timing
from secondbrain.understanding.hearing import Hearing
from secondbrain.understanding.intents import Intent
from secondbrain.vault.entries import Entry

# The chances from which we act. They were chosen on text that no score comes from.
ORDER, REQUEST, PROMISE, ARRIVAL = 0.85, 0.8, 0.75, 0.4
FOR_A_LIST, THINGS_OF_A_LIST = 0.5, 3  # the chance, where the list that is named exists
BRIEF = 0.97  # it always has something to show, so a question that is taken for it gets no second chance
THEIR_JOB = 0.97  # from which a promise is none of the user's to-dos, if its words or the first tagger's doubt agree
IS_THAT, IS_THEIRS = 0.6, 0.1  # that what came is what was awaited; the second, if it came from the same person
_ORDERS, _NEWS, _AGENDA = map(Lexicon, ("orders", "news", "agenda"))
_LEVELS = {"week": "weekly", "month": "monthly", "year": "yearly"}
_LISTS = {"add": "list_item", "tick": "list_ticked"}
_REQUESTS = {"show": "show_list", "agenda": "list_tasks", "free": "free", "brief": "brief", "recap": "review"}
_REQUESTS |= {"did": "list_done", "ideas": "list_ideas", "about": "about", "deals": "list_deals"}
_REQUESTS |= {"promised": "list_promised", "owed": "list_awaited", "goals": "list_goals"}


def request_in(text: str, affairs: Affairs) -> Intent | None:
    """If that is nearly all that `text` says. Its title is the list or the person that it names."""
    asked = (each for each in affairs.clauses if each.label in _REQUESTS and each.chance >= REQUEST)
    found = next((each for each in asked if len((text[: each.start] + text[each.end :]).split()) <= FEW_WORDS), None)
    if found is None:
        return None
    if found.label == "brief" and found.chance < BRIEF:
        return None
    name = next((text[each.start : each.end] for each in affairs.tagged if each.tag in NAMES), "")
    title = words_at(text, found.about) if found.label == "show" else name
    if name and found.label in ("agenda", "recap", "did", "ideas", "brief"):  # those are the user's own
        return None
    return Intent(kind=_REQUESTS[found.label], quote=text, title=title, when=words_at(text, found.when))


class AffairReader:
    """For one entry."""

    def __init__(self, context: Context, hearing: Hearing, entry: Entry) -> None:
        self._context, self._worker, self._entry, self._text = context, hearing.worker, entry, entry.text
        self._affairs, self._sentences = hearing.affairs(entry), list(statements.sentences_of(entry.text))

    def with_own(
        self, read: Callable[[list[Clause], list[Intent]], list[Intent]], clauses: list[Clause], by_rules: list[Intent]
    ) -> list[Intent]:
        """`read` gets the words that are no goal, list or request, since those sound like to-dos."""
        if (request := self._request(by_rules)) and not self._is_for_tasks(request, clauses):
            return [request]
        own: list[Intent] = []
        for affair in self._affairs.clauses:
            is_ruled = any(one.is_order and not one.tentative and self._is_in(one, affair) for one in by_rules)
            is_ruled = is_ruled and not (affair.label in _LEVELS or (affair.about and self._is_a_list(affair)))
            least = (
                FOR_A_LIST if affair.label == "add" and self._has_list(words_at(self._text, affair.about)) else ORDER
            )
            if affair.chance >= least and not is_ruled and (order := self._order(affair)):
                own.append(order)
                clauses = [each for each in clauses if not _is_mostly_in(each, affair)]
                by_rules = [each for each in by_rules if not self._is_in(each, affair)]
        bought = {clause: self._bought(clause) for clause in clauses}
        clauses = [each for each in clauses if not self._is_taken(each, bool(bought[each]))]
        found = read(clauses, by_rules)
        asked = "\0".join(each.quote for each in found if not each.writes)
        for affair in (each for each in self._affairs.clauses if self._text[each.start : each.end] not in asked):
            is_a_task = any(one.effect == "task" and _is_that_job(one, affair, self._text) for one in found)
            own += self._promise(affair) if affair.label == "wait" and not is_a_task else []
            own += self._arrival(affair) if affair.label == "came" else []
        ticks = [tick for each in bought.values() for tick in each]
        return sorted([*found, *own, *ticks], key=lambda intent: intent.start)

    def _is_taken(self, clause: Clause, ticks: bool) -> bool:
        """By a list, by a card that is asked for, or by what is plainly someone else's job."""
        said = self._text[clause.start : clause.end]
        if ticks:
            return not self._context.open.fits(said)
        promises = (each for each in self._affairs.clauses if each.label == "wait" and each.chance >= THEIR_JOB)
        is_theirs = any(
            clause.to_do < ORDER or (self._who(each) and _NEWS.search("waiting", lowered(said)))
            for each in promises
            if _is_mostly_in(clause, each)
        )
        return (is_theirs and clause.label == "todo") or bool(cards.new_card(self._context.workspace.layout, said))

    def _request(self, by_rules: list[Intent]) -> Intent | None:
        """The rules' own requests stand. Their question may be one of these."""
        is_open = all(each.tentative or each.kind in ("question", "follow_up", "unclear") for each in by_rules)
        is_open = is_open or all(each.writes and not each.is_order for each in by_rules)
        found = request_in(self._text, self._affairs) if self._context.is_live else None
        if found and not is_open:  # "Remind me about Ann" asks for her card, unless it has a day
            is_a_reminder = all(each.effect == "task" and not each.due for each in by_rules)
            is_plain = any(each.label == "about" and each.chance >= BRIEF for each in self._affairs.clauses)
            found = found if is_a_reminder and is_plain and self._context.cards.find(found.title).sure else None
        if found and found.kind == "show_list":
            title = checklists.asked_for(found.title, self._text, list(self._context.lists))
            is_unnamed = not found.title and title == checklists.SHOPPING
            card = next(iter(self._context.cards.named_in(self._text).sure), None) if is_unnamed else None
            found = replace(found, kind="about", title=card.names[0]) if card else replace(found, title=title)
        return None if found and found.kind == "list_tasks" and found.when and not self._day(found.when) else found

    def _is_for_tasks(self, request: Intent, clauses: list[Clause]) -> bool:
        """ "What's outstanding?" sounds like several requests. It is for the tasks if the other thing is not there."""
        is_there: dict[str, Callable[[], bool]] = {
            "list_awaited": lambda: bool(self._context.awaited),
            "list_deals": lambda: any(card.deal_status for card in self._context.cards),
            "list_goals": lambda: bool(self._context.goals or _AGENDA.search("cue.goals", lowered(self._text))),
            "list_promised": lambda: bool(request.title),
            "show_list": lambda: self._has_list(request.title),
        }
        return (
            request.kind in is_there and not is_there[request.kind]() and any(each.label == "list" for each in clauses)
        )

    def _has_list(self, name: str) -> bool:
        return bool(name and checklists.named(name, list(self._context.lists)))

    def _order(self, affair: Affair) -> Intent | None:
        words, things = self._words(affair), self._things(affair)
        if affair.label in _LEVELS and (goal := words_at(self._text, affair.core).strip(" ,.")):
            return replace(words, kind="goal", level=_LEVELS[affair.label], title=titles.capitalised(goal))
        name = self._list_name(affair)
        if affair.label == "add" and not name:  # "for Pskov, add a plaster"
            rest = words_at(self._text, without((affair.start, affair.end), affair.core))
            name = checklists.asked_for("", rest, list(self._context.lists))
            name = name if name != checklists.SHOPPING or self._is_for_the_shops(affair) else ""
        if (
            affair.label in _LISTS
            and name
            and (self._has_list(name) if affair.label == "tick" else things)
            and self._is_a_list(affair)
        ):
            return replace(words, kind=_LISTS[affair.label], title=name, subtasks=tuple(things), is_order=True)
        return None

    def _list_name(self, affair: Affair) -> str:
        """With the small words between its parts, unless things stand there."""
        if not affair.about or any(affair.about[0] < span < affair.about[-1] for span in affair.core):
            return words_at(self._text, affair.about)
        return self._text[affair.about[0][0] : affair.about[-1][1]].strip(" ,.:")

    def _things(self, affair: Affair) -> list[str]:
        marked = (self._text[start:end].strip(" ,.") for start, end in affair.core)
        return [titles.capitalised(part) for each in marked for part in each.split(", ") if part]

    def _is_for_the_shops(self, affair: Affair) -> bool:
        """A thing or two make a task for someone who keeps no shopping list, and so does whatever has a day."""
        at, order = self._context.workspace.zoned(self._entry.at), self._context.date_order
        is_listed = self._has_list(checklists.SHOPPING) or len(self._things(affair)) >= THINGS_OF_A_LIST
        return is_listed and not read_timing(self._words(affair).quote, at, order).due

    def _is_a_list(self, affair: Affair) -> bool:
        """The to-do list is none."""
        return not _ORDERS.search("task", lowered(words_at(self._text, affair.about)))

    def _promise(self, affair: Affair) -> list[Intent]:
        what = words_at(self._text, affair.core).strip(" ,.")
        if affair.chance < PROMISE or not phrase(what).stems:
            return []
        who = self._who(affair)
        title = f"{who}: {what}" if who else titles.title(self._text[affair.start : affair.end])
        words, at = self._words(affair), self._context.workspace.zoned(self._entry.at)
        rest = words.quote[words.quote.find(what) :]  # "…, he said Tuesday"
        due = self._day(words_at(self._text, affair.when)) or read_timing(rest, at, self._context.date_order).due
        return [replace(words, kind="awaited", title=title, due=due)]

    def _arrival(self, affair: Affair) -> list[Intent]:
        if affair.chance < ARRIVAL or not self._context.awaited:
            return []
        said, who = self._text[affair.start : affair.end], names.keys(self._who(affair))
        listed = {title: names.keys(checklists.who_and_what(title)[0]) for title in self._context.awaited}
        theirs = [title for title, name in listed.items() if names.is_alike(who, name)]
        possible = theirs or [
            title for title, name in listed.items() if not (who and name) or roots(title) & roots(said)
        ]
        bearings = self._worker.bearings(Mention("done", said, words_at(self._text, affair.core)), possible[-40:])
        chances = {
            title: bearing.chance + IS_THAT / 2 * bool(roots(checklists.who_and_what(title)[1]) & roots(said))
            for title, bearing in zip(possible[-40:], bearings, strict=True)
        }
        best = max(chances, key=chances.__getitem__, default=None)
        is_so = best and chances[best] >= (IS_THEIRS if theirs else IS_THAT)
        return [replace(self._words(affair), kind="arrived", title=best)] if best and is_so else []

    def _bought(self, clause: Clause) -> list[Intent]:
        """ "Got the milk" ticks it, with no list named."""
        ticks = [each for each in self._affairs.clauses if each.label == "tick" and each.chance >= ARRIVAL]
        marked = [span for each in ticks for span in each.core if clause.start <= span[0] < clause.end]
        if not marked and clause.chance_of("done", "done!") < PLAIN:
            return []
        said = roots(words_at(self._text, tuple(marked) or clause.core))
        words = Intent(kind="list_ticked", quote=self._text[clause.start : clause.end], start=clause.start)
        lists = self._context.lists.items()
        got = ((each, tuple(thing for thing in things if set() < roots(thing) <= said)) for each, things in lists)
        # "Spilt the milk on the laptop" has too many other words.
        return [
            replace(words, title=each.title, subtasks=things, tentative=True)
            for each, things in got
            if things and (marked or len(said - roots(" ".join(things))) <= 2)
        ]

    def _who(self, affair: Affair) -> str:
        """Whom the clause names first. With no subject of its own, it is about the last who was named."""
        named = [each for each in self._affairs.tagged if each.tag in NAMES and each.start < affair.end]
        within = [each for each in named if each.start >= affair.start]
        outside = [each for each in within if not any(start <= each.start < end for start, end in affair.core)]
        has_subject = len(phrase(self._text[affair.start : affair.core[0][0] if affair.core else affair.end]).stems) > 1
        before = [each for each in named if each.tag != "at" and each not in within][-1:] * (not has_subject)
        if not (found := next(iter(outside or before or within * (affair.label == "came")), None)):
            return ""
        said = self._text[found.start : found.end]
        known = [
            card for card in self._context.cards.find(said).sure if not self._context.workspace.is_private(card.path)
        ]
        return known[0].names[0] if known else names.as_written(said, found.tag == "whom")

    def _day(self, when: str) -> date | None:
        at = self._context.workspace.zoned(self._entry.at)
        timing = read_marked(when, at, self._context.date_order, None) if when else None
        return timing.due if timing else None

    def _words(self, affair: Affair) -> Intent:
        whole = statements.around(self._sentences, affair.start, affair.end) or (affair.start, affair.end)
        return Intent(kind="", quote=self._text[slice(*whole)], start=affair.start)

    def _is_in(self, intent: Intent, affair: Affair) -> bool:
        return intent.start < affair.end and self._text[affair.start : affair.end].strip(" .,") in intent.quote


def _is_mostly_in(clause: Clause, affair: Affair) -> bool:
    return 2 * (min(clause.end, affair.end) - max(clause.start, affair.start)) > clause.end - clause.start


def _is_that_job(task: Intent, affair: Affair, text: str) -> bool:
    """Where the taggers differ on whose job it is, it is safer as the user's own."""
    return task.sure and roots(task.title) <= roots(text[affair.start : affair.end])
