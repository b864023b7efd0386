"""Whose card some news belongs on, and when someone has come up often enough to get one."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from secondbrain.errors import UsageError
from secondbrain.index.catalog import Holding
from secondbrain.language import words
from secondbrain.language.messages import Messages
from secondbrain.local_models.clauses import Affairs, Tagged
from secondbrain.local_models.worker import WorkerError
from secondbrain.people import cards, names
from secondbrain.people.cards import Card, Directory, News
from secondbrain.people.pages import Page
from secondbrain.understanding.context import RUNS_SEARCHED, Context
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.pieces import Heard, Piece, pieces_of
from secondbrain.vault.entries import Entry

ENTRIES_FOR_A_CARD, DAYS_FOR_A_CARD = 3, 2
LONGEST_NAME = 4  # words
RECENT, MOST_GATHERED = timedelta(days=90), 20

Mentions = list[tuple[Entry, Piece]]


class Acquaintances:
    """For one entry."""

    def __init__(self, context: Context, entry: Entry, say: Messages) -> None:
        self._context, self._workspace, self._entry, self._say = context, context.workspace, entry, say

    def placed(self, intent: Intent) -> list[Intent]:
        """With its card. It comes to nothing if there is none, and none is due."""
        known, is_told = (
            self._context.cards,
            self._context.conversation.is_correction or self._entry.speaker is not None,
        )
        if intent.kind == "same_person":
            return [self._merged(intent)]
        if is_told and (card := known.at(intent.client)):
            return [self._on(card, intent)]
        named = known.find(intent.title) if intent.title else known.named_in(intent.quote)
        if named.sure:
            return [each for card in named.sure for each in self._for(card, intent, len(named.sure) == 1)]
        layout = self._workspace.layout_for(self._entry.path)
        if intent.kind == "crm_update" and (asked_for := cards.new_card(layout, intent.quote)):
            return [self._on(asked_for, replace(intent, earlier=self._news(self._mentions(asked_for.names[0]))))]
        if names.keys(intent.title) and not named.unsure and (made := self._newcomer(intent)):
            return made
        unsure = named.unsure or list(filter(None, [known.at(intent.client)])) or known.resembling(intent.title)
        choices = tuple(Shown("note", card.names[0], card.path) for card in unsure)
        is_asked = intent.kind == "crm_update" and (unsure or not intent.title)
        return [replace(intent, client=None, sure=False, choices=choices)] * bool(is_asked)

    def _for(self, card: Card, intent: Intent, is_alone: bool) -> list[Intent]:
        if intent.kind == "person":
            return []
        if not is_alone:
            return [self._on(card, replace(intent, deal_status=None, details=()))]
        if len(names.keys(intent.title)) > max(len(names.keys(each)) for each in card.names) and not intent.is_declined:
            intent = replace(intent, details=(*intent.details, ("alias", names.as_written(intent.title))))
            self._context.cards.add(card := replace(card, names=(*card.names, intent.title)))
        is_written = intent.deal_status and self._workspace.vault.read_bytes(card.path) is not None
        details = Page(self._workspace.vault.read(card.path)).details() if is_written else []
        employer = self._employer([*((each.key, each.text) for each in details), *self._context.told_of(card.path)])
        return self._with_employer(card, intent, employer)

    def _with_employer(self, card: Card | None, intent: Intent, employer: Card | None) -> list[Intent]:
        """When Marta says yes, it is her firm's deal."""
        if not (employer and intent.deal_status):
            return [self._on(card, intent)] if card else []
        price = tuple(each for each in intent.details if each[0] == "price")
        own = replace(intent, deal_status=None, details=tuple(each for each in intent.details if each not in price))
        return [
            *([self._on(card, own)] if card else []),
            self._on(employer, replace(intent, details=price, earlier=())),
        ]

    def _on(self, card: Card, intent: Intent) -> Intent:
        status = card.deal_status
        told: list[News | Intent] = [*intent.earlier, intent]
        for each in told:
            status = cards.next_status(status, each.deal_status)
            self._context.told_of(card.path).extend(each.details)
        self._context.cards.add(replace(card, deal_status=status))
        return replace(intent, kind="crm_update", client=card.path, title=card.names[0])

    def _employer(self, details: list[tuple[str, str]]) -> Card | None:
        firm = next((value for key, value in reversed(details) if key == "firm"), "")
        return next(iter(self._context.cards.find(firm).sure), None)

    def _newcomer(self, intent: Intent) -> list[Intent]:
        """A deal needs a card at once. What is private never makes one by itself."""
        if self._workspace.is_private(self._entry.path):
            return []
        mentions = self._mentions(intent.title, 0 if intent.deal_status else ENTRIES_FOR_A_CARD - 1)
        said = [self._entry, *(entry for entry, _ in mentions)]
        is_recurring = len({each.id for each in said}) >= ENTRIES_FOR_A_CARD
        is_recurring = is_recurring and len({each.path for each in said}) >= DAYS_FOR_A_CARD
        employer = self._employer([*(detail for _, piece in mentions for detail in piece.details), *intent.details])
        card = None
        if is_recurring or (intent.deal_status and not employer):
            spellings = [(intent.title, intent.is_declined), *((one.name, one.tag == "whom") for _, one in mentions)]
            votes = [intent.is_firm, *(piece.is_firm for _, piece in mentions)]
            has_deal = intent.deal_status or any(piece.stages for _, piece in mentions)
            sort = ("client" if has_deal else "firm") if 2 * sum(votes) > len(votes) else "person"
            card = cards.card_for(self._workspace.layout, names.fullest(spellings), sort)
            card = None if self._was_removed(card) else card
        return self._with_employer(card, replace(intent, earlier=self._news(mentions)), employer)

    def _mentions(self, name: str, fewest: int = 0) -> Mentions:
        """In the earlier entries of the last months, so nothing has to be counted as it goes by."""
        forms = self._forms(name)
        entries = self._context.entries_with(Holding([forms]))
        entries = [
            each
            for each in entries
            if (self._entry.at - RECENT, 0) <= (each.at, each.line) < (self._entry.at, self._entry.line)
            and each.id != self._entry.id
            and set(map(names.key, forms)) & set(map(names.key, words.split(words.fold(each.text))))
        ][-MOST_GATHERED:]
        if len(entries) < fewest:
            return []
        named = Directory([Card("", (name,))])
        found = [
            (entry, piece)
            for entry, heard in zip(entries, self._heard(entries, named), strict=True)
            for piece in pieces_of(entry.text, heard)
            if named.find(piece.name).sure and not self._context.cards.find(piece.name).sure
        ]
        longest = max((piece.name for _, piece in found), key=lambda each: len(names.keys(each)), default=name)
        # Anna Berg is not Anna Petrova.
        return [each for each in found if names.is_alike(names.keys(each[1].name), names.keys(longest))]

    def _forms(self, name: str) -> list[str]:
        """The index knows the forms of a word only as its stemmer does."""
        spelt = [word for word in words.split(words.fold(name)) if names.key(word) in names.keys(name)]
        return [*spelt, *(form for word in spelt for form in names.declined(word))]

    def _heard(self, entries: list[Entry], named: Directory) -> list[Heard]:
        with suppress(WorkerError):
            if entries and (hearing := self._context.hearing):
                hearing.prepare(entries)
                return [Heard(hearing.affairs(each), hearing.clauses(each)) for each in entries]
        places = (named.places_in(each.text, True) for each in entries)
        return [Heard(Affairs([], [Tagged("who", start, end) for start, end, _ in own]), []) for own in places]

    def _news(self, mentions: Mentions) -> tuple[News, ...]:
        return tuple(
            News(
                entry.at.date(), entry.text[one.start : one.end], entry.path, entry.id, one.deal_status, (*one.details,)
            )
            for entry, one in mentions
        )

    def _was_removed(self, card: Card) -> bool:
        """A card that the user has deleted does not come back. Nor do we write into a note that is no card."""
        runs = self._workspace.writer.journal.recent(RUNS_SEARCHED)
        made = (file for run in runs if run.undone_by is None for file in run.files if file.action == "created")
        return any(file.path == card.path for file in made) or self._workspace.vault.read_bytes(card.path) is not None

    def _merged(self, intent: Intent) -> Intent:
        """Its `title` is the name that stays, and its `target` the other. That need not have a card."""
        known = self._context.cards
        for name, other in ((intent.title, intent.target), (intent.target, intent.title)):
            kept, said = next(iter(known.find(name).sure), None), names.keys(other)
            if kept is None or not 0 < len(said) <= LONGEST_NAME:
                continue
            # A card is given up only for its own name: "Anna Petrova" need not be the Anna that has one.
            theirs = (card for card in known.find(other).sure if card != kept)
            gone = next(
                (one for one in theirs if any(names.is_part(said, names.keys(each)) for each in one.names)), None
            )
            known.merge(gone or Card("", (other,)), kept)
            origin = Shown("note", gone.names[0], gone.path) if gone else None
            return replace(intent, client=kept.path, title=kept.names[0], target=other, origin=origin)
        raise UsageError(self._say("no card", intent.title))
