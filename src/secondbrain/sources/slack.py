"""The messages of a Slack channel with their threads, or a search of Slack."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any, Self

from pydantic import Field, model_validator

from secondbrain.config import sources
from secondbrain.language import words
from secondbrain.language.sentences import shorten
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.prompt import QUOTED, Prompt
from secondbrain.sources.replies import detailed, until_failure
from secondbrain.sources.slack_api import CHANNEL_ID, Slack
from secondbrain.sources.source import Dated, Values
from secondbrain.sources.window import EPOCH, Window

USUAL_DAYS = 7
MOST_SEARCH_PAGES = 100  # Slack's own limit
_CHATTER = ("channel_join", "channel_leave", "group_join", "group_leave")
_CONTENTS = "{slack.contents}"
_NAME = r"[^\W_][\w-]*"


class Arguments(Dated):
    channel: str = Field("", pattern=r"^#?[\w.-]*$", description="a channel to read")
    keywords: str = Field("", description="words to search for")
    thread: str = Field("", pattern=r"^(\d+\.\d+)?$")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.channel or self.keywords):
            raise ValueError("name a channel, such as #general, or keywords to search for.")
        return self


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    links = prompt.take(rf"https://(?:[\w.-]+\.)?slack\.com/archives/({CHANNEL_ID})(?:/p(\d+)(\d{{6}}))?\S*")
    requests = [{"channel": link[1], "thread": _thread_of(link)} for link in links]
    if not (prompt.is_forced or prompt.has("{slack.name}") or is_ready(context)):
        return requests
    channels = prompt.find(rf"(?<![\w&/])#(?!\d+\b)({_NAME})")
    channels += [name.lstrip("#") for name in prompt.named("{slack.channels}")]
    if not channels and prompt.asks_to_read:
        channels = prompt.find(
            rf"\b{{slack.channel_named}} ({_NAME})",
            rf"\b{{slack.before_name}} (?!slack )({QUOTED}|{_NAME}) {{slack.after_name}}\b",
        ) or prompt.named("{slack.channels_named}", rf"(?!{_CONTENTS}){_NAME}")
    keywords = " ".join(prompt.named("{keywords}", r"\w+"))
    if not keywords and (prompt.has(r"\b{slack.search}\b") or not channels):
        keywords = _topic(prompt, context)
    if keywords or channels:
        requests += [{"channel": name, "keywords": keywords} for name in dict.fromkeys(channels) or [""]]
    return requests


def is_ready(context: Context) -> bool:
    return bool(context.token(sources.SLACK_TOKEN))


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    slack = Slack(context)
    if arguments.keywords:
        yield from _search(slack, arguments, context)
        return
    channel, name = slack.channel(arguments.channel)
    window = Window() if arguments.thread else context.window(arguments, USUAL_DAYS)

    def thread(parent: Any) -> list[Any]:
        if not parent.get("reply_count"):
            return [parent]
        found = slack.items("conversations.replies", "messages", channel=channel, ts=parent["ts"])
        return list({message["ts"]: message for message in found}.values())

    if arguments.thread:
        yield _document(slack, thread({"ts": arguments.thread, "reply_count": 1}), channel, name, context)
        return
    parents, failure = until_failure(_history(slack, channel, window, context))
    for parent, messages in detailed(parents, thread, "threads", context):
        replies = [message for message in (messages or [])[1:] if _moment(message) in Window(None, window.until)]
        if any(_moment(message) in window and slack.text(message) for message in (parent, *replies)):
            yield _document(slack, [parent, *replies], channel, name, context)
    if failure:
        raise failure


def _history(slack: Slack, channel: str, window: Window, context: Context) -> Iterator[Any]:
    """The messages that start something in the window, and earlier ones whose threads go on in it."""

    def between(since: datetime | None, until: datetime | None) -> Iterator[Any]:
        oldest, latest = (moment and f"{moment.timestamp():.6f}" for moment in (since, until))
        edges = {"oldest": oldest, "latest": latest, "inclusive": "true"}
        return slack.items("conversations.history", "messages", channel=channel, **edges)

    since, seen = window.since, set()
    messages = between(since, window.until)
    if since and (days := context.settings[sources.SLACK_THREAD_DAYS]) > 0:
        earlier = between(max(since - timedelta(days=min(days, 3650)), EPOCH), since)
        messages = chain(messages, (old for old in earlier if float(old.get("latest_reply", 0)) >= since.timestamp()))
    for message in messages:
        if message.get("subtype") not in _CHATTER and message["ts"] not in seen:
            seen.add(message["ts"])
            yield message


def _search(slack: Slack, arguments: Arguments, context: Context) -> Iterator[Document]:
    window, day = context.window(arguments, 0), timedelta(days=1)
    # Slack's days are those of the user's profile, and its ends are left out: ask for more, and trim here.
    terms = [
        arguments.keywords,
        f"in:#{arguments.channel.lstrip('#')}" * bool(arguments.channel),
        f"after:{window.since - 2 * day:%Y-%m-%d}" if window.since else "",
        f"before:{window.until + 2 * day:%Y-%m-%d}" if window.until else "",
    ]
    read = 0
    for page in range(1, MOST_SEARCH_PAGES + 1):
        query = " ".join(filter(None, terms))
        found = slack.call("search.messages", query=query, count=100, page=page, sort="timestamp")["messages"]
        read += len(found["matches"])
        for match in found["matches"]:
            if _moment(match) in window:
                place = match["channel"]
                name = "" if place.get("is_im") or place.get("is_mpim") else place["name"]
                yield _document(slack, [match], place["id"], name, context)
        if page >= found["paging"]["pages"]:
            return
    total = found["total"]
    context.leave_out(f"Slack's search gives only {read:,} of {total:,}. Name a period or a channel.", total - read)


def _document(slack: Slack, messages: list[Any], channel: str, name: str, context: Context) -> Document:
    first, group = messages[0], f"#{name}" if name else "Direct messages"
    text = "\n\n".join(f"{slack.speaker(message)}: {said}" for message in messages if (said := slack.text(message)))
    opening = slack.text(first)
    replies = {1: "", 2: " (1 reply)"}.get(len(messages), f" ({len(messages) - 1} replies)")
    link = first.get("permalink") or slack.link(channel, first["ts"])
    day = context.local(_moment(messages[-1])).date()
    title, author = shorten(opening, 200) + replies, slack.speaker(first)
    return Document(title, link, text, day, "slack", group, author, opening, "message, thread, channel")


def _moment(message: Any) -> datetime:
    return datetime.fromtimestamp(float(message["ts"]), UTC)


def _thread_of(link: re.Match[str]) -> str:
    parent = re.search(r"thread_ts=(\d+\.\d+)", link[0])
    return parent[1] if parent else f"{link[2]}.{link[3]}" if link[2] else ""


def _topic(prompt: Prompt, context: Context) -> str:
    """The words after "search Slack for", or, where Slack is set up, after "in Slack about"."""
    topic = rf"({QUOTED}|[^,.?!;]+?)(?= {{slack.after_topic}}\b|[,.?!;]|\s*$)"
    patterns = [r"\b{slack.search_for} (?:{slack.messages} {slack.about} )?" + topic]
    if prompt.is_forced or is_ready(context):
        patterns += [
            r"\b(?:{slack.in} slack|slack {slack.messages}) +{slack.about} " + topic,
            r"\b(?:{slack.said}|{slack.messages}) {slack.about} " + topic,
            r"\b{slack.mentioned}" + topic + "(?= {slack.in_slack})",
        ]
    return " ".join(word for word in prompt.first(*patterns).split() if not words.is_stop_word(word.lower()))
