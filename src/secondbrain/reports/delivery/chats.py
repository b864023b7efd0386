"""Sending to Telegram and Slack. Neither can recognise a repeat, so only the queue tries a request again."""

import html
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

import httpx

from secondbrain.config import Settings, telegram
from secondbrain.errors import BusyError, ConfigError, RefusedError
from secondbrain.language import styled, telegram_html
from secondbrain.network import Service, retry_after
from secondbrain.telegram import Telegram

TIMEOUT_SECONDS = 20
SLACK_CHARACTERS = 3500  # Slack advises 4,000 at most
_SLACK_MARKS = {"code": "`", "strong": "*", "italic": "_", "strike": "~"}


def to_telegram(
    settings: Settings, markdown: str, buttons: Sequence[Sequence[tuple[str, str]]]
) -> list[Callable[[], None]]:
    if not telegram.is_set_up(settings):
        raise ConfigError("Telegram is not set up: it needs TELEGRAM_BOT_TOKEN and ALLOWED_USER_IDS.")
    parts = telegram_html.messages(markdown)
    return [
        partial(_send_message, settings, part, buttons if n == len(parts) else ()) for n, part in enumerate(parts, 1)
    ]


def to_slack(webhook: str, markdown: str) -> list[Callable[[], None]]:
    if not webhook:
        raise ConfigError("Slack has no webhook to deliver to. Set SLACK_WEBHOOK_URL.")
    parts = [""]
    for line in "".join(map(_slack_text, styled.spans(markdown))).splitlines(keepends=True):
        # A long line is cut between words, and never inside an escape or a link.
        for word in [line] if len(line) < SLACK_CHARACTERS else re.findall(r"<[^>]*>|&\w+;|[^\s<&]{1,200}|\s", line):
            if len(parts[-1]) + len(word) > SLACK_CHARACTERS:
                parts.append("")
            parts[-1] += word
    return [partial(_post_to_slack, webhook, part.strip()) for part in parts if part.strip()]


def _send_message(settings: Settings, text: str, buttons: Sequence[Sequence[tuple[str, str]]]) -> None:
    with closing(Telegram(settings, TIMEOUT_SECONDS)) as api:
        api.send(telegram.allowed_users(settings)[0], text, buttons)


def _post_to_slack(webhook: str, text: str) -> None:
    root = "/".join(webhook.split("/")[:3])
    with closing(Service("Slack", root, timeout=TIMEOUT_SECONDS, attempts=1)) as service:
        response = service.request("POST", webhook, json={"text": text, "unfurl_links": False})
    if response.status_code != httpx.codes.OK:
        cause = response.text if re.fullmatch(r"\w{1,60}", response.text) else f"status {response.status_code}"
        message, wait = f"Slack refused the message: {cause}.", retry_after(response.headers)
        raise BusyError(message, wait) if wait else RefusedError(message)


def _slack_text(span: styled.Span) -> str:
    """With `<` escaped, no text can mention a person or a channel."""
    text = html.escape(span.text, quote=False)
    if "block" in span.styles:
        return f"```{text}```"
    if words := text.strip():
        marked = f"<{html.escape(span.link, quote=False)}|{words}>" if span.link else words
        for style, mark in _SLACK_MARKS.items():
            marked = f"{mark}{marked}{mark}" if style in span.styles else marked
        text = text.replace(words, marked)
    return text
