"""One step with one message. What it says and remembers takes effect together, when it ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from secondbrain.bot.message import Message, Outgoing
from secondbrain.bot.store import Kept, Lane, Post, Store
from secondbrain.config import filing
from secondbrain.inbox.capture import Captured, capture
from secondbrain.language import telegram_html
from secondbrain.language.lexicon import nearest
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.language.styled import literal
from secondbrain.reports.buttons import Buttons
from secondbrain.telegram import Telegram
from secondbrain.vault import markdown
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace

SAVED, WORKING, ANSWERED = "✍", "👀", "👌"  # all are among the reactions that Telegram allows
QUOTE_LENGTH = 160


@dataclass
class Step:
    workspace: Workspace  # outward, since all that the bot says passes through Telegram
    store: Store
    telegram: Telegram
    message: Message
    posts: list[Post] = field(default_factory=list)
    kept: Kept | None = None
    next: tuple[Lane, Message] | None = None

    @property
    def at(self) -> datetime:
        """A press comes with no time, and with no id."""
        return self.workspace.spoken(self.message.at if self.message.id else None)

    @property
    def say(self) -> Messages:
        """In the language of the sender's own words, or where those do not show it, of their app."""
        message = self.message
        own = message.transcript or ("" if message.label else re.sub(r"^/\S+.*|\w+://\S+", "", message.text))
        chosen = self.workspace.settings[filing.REPORT_LANGUAGE]
        return Messages("bot", language_of(own, nearest(message.language)) if chosen == "auto" else nearest(chosen))

    def then(self, lane: Lane, **changes: Any) -> None:
        self.next = (lane, replace(self.message, **changes))

    def reply(self, text: str, buttons: Buttons | None = None, silent: bool = False, once: str = "") -> None:
        """`text` is Markdown."""
        about = None if self.message.pressed else self.message.id
        gate = self.workspace.gate
        rows = [[(gate.message(label), data) for label, data in row] for row in buttons or []]
        self.posts += [Post(part, once) for part in parts(self.message.chat, gate.message(text), rows, about, silent)]

    def explain(self, notices: Sequence[str]) -> None:
        if notices:
            self.reply("\n\n".join(f"⚠ {shown(notice)}" for notice in notices), silent=True)

    def acknowledge(self, reaction: str = SAVED) -> None:
        self.posts.append(Post(Outgoing(self.message.chat, self.message.id, self.say("saved"), reaction, silent=True)))

    def capture(self, text: str, type: str) -> Captured:
        """The parts of an album get one entry."""
        ensure_vault(self.workspace)
        message = self.message
        return capture(
            self.workspace,
            paragraphs(self.context(), text),
            self.at,
            message.label or type,
            message.album or message.key,
        )

    def context(self) -> str:
        """Where a forward is from, or what a reply is to, as a quotation, which filing passes over."""
        earlier = self.message.earlier
        if self.message.source or not earlier or "/help" in earlier.buttons:
            return self.message.source and f"> {self.message.source}"
        kept = self.store.recall(earlier.key)
        link = f"[[{kept.path[:-3]}#^{kept.entry}|↩]]" if kept and kept.entry else "↩"
        quote = shorten(markdown.plain(earlier.text or (kept.transcript if kept else "")), QUOTE_LENGTH)
        return f"> {link} {literal(quote)}".rstrip() if quote or kept else ""


def parts(chat: int, text: str, buttons: Buttons, about: int | None = None, silent: bool = False) -> list[Outgoing]:
    """The first part points at the message that it answers, and the last has the buttons."""
    pieces = telegram_html.messages(text)
    return [
        Outgoing(chat, None if n > 1 else about, html, "", buttons if n == len(pieces) else [], silent or n > 1)
        for n, html in enumerate(pieces, 1)
    ]


def shown(error: str) -> str:
    """An error's text as Markdown: only what it puts in backticks is styled."""
    pieces = re.split(r"(`[^`\n]+`)", error)
    return "".join(piece if number % 2 else literal(piece) for number, piece in enumerate(pieces))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
