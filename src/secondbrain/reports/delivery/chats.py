"""Sending to Telegram and Slack. Neither can recognise a repeat, so only the queue tries a request again."""

import html
import re
from contextlib import closing
from functools import partial
from typing import Any

import httpx

from secondbrain.config import Settings, telegram
from secondbrain.errors import ConfigError, ServiceError
from secondbrain.language import styled, telegram_html
from secondbrain.network import Service, json_object, retry_after
from secondbrain.reports.delivery.destinations import Rows, Step

TIMEOUT_SECONDS = 20
SLACK_CHARACTERS = 3500  # Slack advises 4,000 at most
_SLACK_MARKS = {"code": "`", "bold": "*", "italic": "_", "strike": "~"}


class RefusedError(ServiceError):
    """The service answered, and said no."""

    def __init__(self, message: str, wait_seconds: float | None) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


def to_telegram(settings: Settings, markdown: str, buttons: Rows) -> list[Step]:
    if not telegram.is_set_up(settings):
        raise ConfigError("Telegram is not set up: it needs TELEGRAM_BOT_TOKEN and ALLOWED_USER_IDS.")
    chat = telegram.allowed_users(settings)[0]
    bodies: list[dict[str, Any]] = [
        {"chat_id": chat, "text": text, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
        for text in telegram_html.messages(markdown)
    ]
    if bodies and buttons:
        rows = [[{"text": label, "callback_data": data} for label, data in row] for row in buttons]
        bodies[-1]["reply_markup"] = {"inline_keyboard": rows}
    return [partial(_send_message, settings, body) for body in bodies]


def to_slack(webhook: str, markdown: str) -> list[Step]:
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


def _send_message(settings: Settings, body: dict[str, Any]) -> None:
    token = settings[telegram.TOKEN]
    with closing(Service("Telegram", settings[telegram.API_URL], timeout=TIMEOUT_SECONDS, attempts=1)) as service:
        response = service.request("POST", f"bot{token}/sendMessage", json=body)
    reply = json_object(response)
    if reply.get("ok"):
        return
    cause = str(reply.get("description") or f"status {response.status_code}").replace(token, "…")[:200]
    if response.status_code in (401, 404):
        cause += ". Check TELEGRAM_BOT_TOKEN"
    elif response.status_code == 403 or "chat not found" in cause:
        cause += f". User {body['chat_id']} must open the bot and press Start"
    wait = (reply.get("parameters") or {}).get("retry_after") or retry_after(response.headers)
    raise RefusedError(f"Telegram refused the message: {cause}.", wait)


def _post_to_slack(webhook: str, text: str) -> None:
    root = "/".join(webhook.split("/")[:3])
    with closing(Service("Slack", root, timeout=TIMEOUT_SECONDS, attempts=1)) as service:
        response = service.request("POST", webhook, json={"text": text, "unfurl_links": False})
    if response.status_code != httpx.codes.OK:
        cause = response.text if re.fullmatch(r"\w{1,60}", response.text) else f"status {response.status_code}"
        raise RefusedError(f"Slack refused the message: {cause}.", retry_after(response.headers))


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
