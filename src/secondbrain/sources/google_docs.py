"""A Google document, with its tabs and tables."""

from collections.abc import Iterator
from typing import Any

import httpx
from pydantic import Field

from secondbrain.config import sources
from secondbrain.errors import ServiceError
from secondbrain.language import words
from secondbrain.network import json_body
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.google_credentials import LOGIN, sign_in
from secondbrain.sources.prompt import Prompt
from secondbrain.sources.replies import refusal
from secondbrain.sources.source import BaseArguments, Names, Values

_ID = r"1(?=[\w-]*(?-i:[A-Z]))[\w-]{3,}"  # as Google's ids start
_LINK = r"https://docs\.google\.com/document/(?:u/\d+/)?d/([\w-]+)\S*"


class Arguments(BaseArguments):
    id: str = Field(pattern=rf"^(?:[\w-]+|{_LINK})$", description="the document's id or address")
    keywords: Names = Field([], description="read only the paragraphs with these words")


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    ids = [match[1] for match in prompt.take(_LINK)]
    if prompt.is_forced or prompt.has(r"\b{mentions:google}"):
        ids += prompt.named("{google_docs.id}", r"[\w-]+") if prompt.has("{mentions:doc}") else []
        ids += prompt.named("{google_docs.document}", _ID)
        ids += prompt.find(r"""(?<![\w/.#-])((?=[\w-]*\d)(?=[\w-]*(?-i:[A-Z]))[\w-]{25,})""")
    if prompt.is_forced and not ids:
        ids = prompt.find(rf"(?<![\w/.#-])({_ID})")
    keywords = prompt.named("{keywords}", r"\w+")
    return [{"id": id_, "keywords": keywords} for id_ in dict.fromkeys(ids)]


def is_ready(context: Context) -> bool:
    # Looking for Application Default Credentials is slow, and a document's id is always plain to the rules.
    return bool(context.token(sources.GOOGLE_SERVICE_ACCOUNT))


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    id_ = Prompt(arguments.id).first(_LINK) or arguments.id
    headers, account = sign_in(context)
    service = context.service("Google Docs", context.settings[sources.GOOGLE_DOCS_URL], headers)
    query = {"includeTabsContent": "true", "suggestionsViewMode": "PREVIEW_WITHOUT_SUGGESTIONS"}
    response = service.request("GET", f"v1/documents/{id_}", params=query)
    document = json_body(response, "Google Docs")
    if not response.is_success:
        raise _explain(response, document, id_, account)
    name = document.get("title") or "Untitled document"
    tabs = list(_tabs(document.get("tabs") or [{"documentTab": document}]))
    wanted = set(words.content_stems(" ".join(arguments.keywords)))
    skipped = 0
    for tab in tabs:
        content, about = tab.get("documentTab") or {}, tab.get("tabProperties") or {}
        blocks = list(_blocks((content.get("body") or {}).get("content") or []))
        for footnote in (content.get("footnotes") or {}).values():
            blocks.append(f"Footnote: {' '.join(_blocks(footnote.get('content') or []))}")
        kept = [block for block in blocks if not wanted or wanted.intersection(words.content_stems(block))]
        skipped += len(blocks) - len(kept)
        link, title = f"https://docs.google.com/document/d/{id_}/edit", name
        if len(tabs) > 1:
            link, title = f"{link}?tab={about.get('tabId', '')}", f"{name}: {about.get('title', '')}"
        if kept:  # the API gives no date, so it has that of the reading
            yield Document(title, link, "\n\n".join(kept), context.now().date(), "google_docs", name)
    if skipped:
        context.leave_out(f"Paragraphs without the keywords left out, as asked: {skipped:,}.")


def _tabs(tabs: list[Any]) -> Iterator[Any]:
    for tab in tabs:
        yield tab
        yield from _tabs(tab.get("childTabs") or [])


def _blocks(content: list[Any]) -> Iterator[str]:
    """As Markdown. A table of contents only repeats the headings."""
    for element in content:
        if "table" in element:
            rows = (row.get("tableCells") or [] for row in element["table"].get("tableRows") or [])
            yield "\n".join(f"| {' | '.join(map(_cell, cells))} |" for cells in rows)
        elif paragraph := element.get("paragraph"):
            text = "".join(map(_inline, paragraph.get("elements") or [])).replace("\ue907", "").replace("\v", "\n")
            style = (paragraph.get("paragraphStyle") or {}).get("namedStyleType", "")
            level = int(style[-1]) if style.startswith("HEADING_") else style == "TITLE"
            marker = "#" * level + " " if level else ""
            if "bullet" in paragraph and not level:
                marker = "  " * paragraph["bullet"].get("nestingLevel", 0) + "- "
            if text.strip():
                yield marker + text.strip()


def _cell(cell: Any) -> str:
    return " ".join(" ".join(_blocks(cell.get("content") or [])).split()).replace("|", "\\|")


def _inline(element: Any) -> str:
    match element:
        case {"textRun": {"content": text}}:
            return str(text)
        case {"person": {"personProperties": person}}:
            return str(person.get("name") or person.get("email") or "")
        case {"richLink": {"richLinkProperties": link}}:
            return str(link.get("title") or link.get("uri") or "")
        case {"dateElement": {"dateElementProperties": {"displayText": text}}}:
            return str(text)
        case {"dropdown": {"dropdownProperties": {"displayValue": text}}}:
            return str(text)
    return ""


def _explain(response: httpx.Response, reply: Any, id_: str, account: str) -> ServiceError:
    error = reply.get("error")
    said = str(error.get("message", "") if isinstance(error, dict) else error or "").rstrip(".")
    if response.status_code == 404:
        return ServiceError(f"Google has no document with the id {id_}. The id follows /d/ in the document's address.")
    if response.status_code not in (401, 403):
        return refusal(response, "Google Docs", said)
    if "disabled" in said or "has not been used" in said:
        advice = "Enable the Google Docs API in the credentials' project."
    elif "scope" in said or response.status_code == 401:
        advice = f"Set a new key as google_service_account, or run {LOGIN}."
    else:
        advice = f"Share it with {account or 'the account that you signed in with'}."
    return ServiceError(f"Google refused the document {id_}: {said}. {advice}")
