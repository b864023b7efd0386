"""Write to cards: news, a merger of two, and what is open with each."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date

from secondbrain.errors import NotFoundError, UsageError, VaultError
from secondbrain.filing.records import LINE_LENGTH, words_of
from secondbrain.garden.mover import redirect
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.people import pages
from secondbrain.people.cards import Card, News, with_cards
from secondbrain.people.pages import Page
from secondbrain.reports.items import Filed
from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks import checklists
from secondbrain.tasks.task import Task
from secondbrain.understanding import titles
from secondbrain.understanding.context import Context
from secondbrain.understanding.intents import Intent
from secondbrain.vault import markdown
from secondbrain.vault.entries import make_id
from secondbrain.vault.note import Note
from secondbrain.vault.source_links import SOURCE_LABEL

MOST_OPEN = 20


class CardChanges:
    """Use it within `index.steady()`."""

    def __init__(self, context: Context, changes: ChangeSet) -> None:
        self._context, self._workspace, self._changes = context, context.workspace, changes
        self._resolver = context.workspace.index.resolver()

    def add_news(self, item: Filed, intent: Intent, source: str) -> Filed:
        path = item.client or ""
        card, text = self._context.cards.at(path) or Card(path, (item.title,)), self._changes.read(path)
        page = Page(pages.blank(card, item.at.date()) if text is None else text, language_of(item.quote))
        before = page.note.properties.text("deal_status")
        for number, news in enumerate(intent.earlier):
            link = self._link(news.path, f"^{news.entry}")
            page.add_news(
                news, shorten(titles.plain(news.quote), LINE_LENGTH), make_id(item.id, number), link, self._to
            )
        own = News(item.at.date(), item.quote, item.path, item.entry, item.deal_status, intent.details)
        is_new = page.add_news(own, words_of(item), item.id, source, self._to)
        self._changes.write(path, page.text)
        status = page.note.properties.text("deal_status")
        return replace(
            item,
            destination=path,
            new=is_new,
            deal_status=status if item.deal_status or status != before else None,
            replaced_status=before if status != before else None,
            gathered=len(intent.earlier) if text is None else None,
            edits=tuple(page.edits),
            alias=dict(intent.details).get("alias", ""),
        )

    def merge(self, item: Filed, intent: Intent) -> Filed:
        """Its `origin` is the other card, if that name had one."""
        path, other = item.client or "", intent.origin.path if intent.origin else ""
        text, theirs = self._changes.read(path), self._changes.read(other) if other else ""
        if text is None or theirs is None:
            raise NotFoundError(f"{other if text else path} is no longer in the vault.")
        is_private = self._workspace.is_private
        if (other and is_private(other) != is_private(path)) or (is_private(item.path) and not is_private(path)):
            raise UsageError("What is private is not merged with what is not.")
        if other:
            redirect(self._workspace, self._changes, other, path)
        page = Page(self._changes.read(path) or "")
        if intent.origin:
            gone = Page(self._changes.read(other) or "")
            page.take_in(gone, [intent.origin.text, *gone.note.properties.list("aliases", "alias")])
            self._changes.write_bytes(other, None)
        else:
            page.add_aliases([intent.target])
        self._changes.write(path, page.text)
        return replace(item, destination=path, description=intent.target, new=page.text != text)

    def kept(self) -> list[Card]:
        """Those that we have written on. Others are left as the user has them."""
        outlines, changed = self._workspace.index.outlines(), set(self._changes.paths)
        ours = {path for path, found in outlines.items() if any(each.startswith("sb-") for each in found.block_ids)}
        return [card for card in self._context.cards if card.path in ours or card.path in changed]

    def show_open(self, cards: list[Card], tasks: list[Task]) -> None:
        """What is private stays off a card that is not."""
        awaited = []
        with suppress(VaultError):  # a note that cannot be read must not stop the filing
            waiting = checklists.waiting_note(self._workspace.layout)
            awaited = checklists.open_items(Note(waiting, self._changes.read(waiting) or ""))
        theirs, own = with_cards(self._context.cards, tasks, awaited)
        lines: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for card in cards:
            for task in own[card.path]:
                lines[card.path].append(
                    (task.path, _line(task.title, task.due, self._link(task.path, f"^{task.block}" * bool(task.block))))
                )
            for item in theirs[card.path]:
                lines[card.path].append((item.path, _line(f"⏳ {item.title}", item.due, self._link(item.path))))
            is_private = self._workspace.is_private
            shown = [line for path, line in lines[card.path] if is_private(card.path) or not is_private(path)]
            if (text := self._changes.read(card.path)) is not None and (shown or SOURCE_LABEL in text):
                page = Page(text)
                page.show_open(shown[:MOST_OPEN])
                if page.text != text:
                    self._changes.write(card.path, page.text)

    def _link(self, path: str, anchor: str = "") -> str:
        return self._resolver.wikilink(path, anchor, SOURCE_LABEL, self._workspace.layout.is_second_diary(path))

    def _to(self, name: str) -> str:
        """A link, if they have a card."""
        found = [card for card in self._context.cards.find(name).sure if not self._workspace.is_private(card.path)]
        is_linkable = found and not set(found[0].names[0]) & set("[]|#^")
        return self._resolver.wikilink(found[0].path, "", found[0].names[0]) if is_linkable else markdown.inline(name)


def _line(title: str, due: date | None, link: str) -> str:
    """No checkbox, or it would be a second task."""
    return f"- {markdown.as_item(title)}{f' ({due})' if due else ''} {link}"
