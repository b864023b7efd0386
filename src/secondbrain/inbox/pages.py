"""Fetch the page behind a link, and keep what it says in a note of its own.

The whole text stands in a quotation, outside the daily note: it is someone else's words, and filing must find no task
or fact in it.
"""

import re
import time
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING

from secondbrain.config.media import FETCH_LINKS
from secondbrain.encoding import NotTextError
from secondbrain.errors import BrainError, ConfigError, RefusedError, ServiceError, UsageError, described
from secondbrain.formats import html
from secondbrain.formats.text import inert
from secondbrain.inbox import links
from secondbrain.inbox.capture import storable
from secondbrain.inbox.links import Link
from secondbrain.language.sentences import shorten
from secondbrain.runs.locks import turn
from secondbrain.sources.addresses import PrivateAddressError
from secondbrain.sources.contents import Contents, downloaded_contents, is_page
from secondbrain.sources.context import Context
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import Entry
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import safe_name
from secondbrain.vault.note import SAVED_PAGE
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    import httpx

WAITS = tuple(timedelta(minutes=minutes) for minutes in (5, 30, 180, 1440))  # before each further try
TIMEOUT_SECONDS = 10
PATIENCE_SECONDS = 20  # of a filing or the schedule, after which no further link is begun
MAX_CHARACTERS = 200_000
SHORTEST_ARTICLE = 500  # characters
TITLE_LENGTH = 120
_ESCAPE = re.compile(r"\\([][<>`~#^\\-])")


class _NotToBeOpenedError(BrainError):
    pass


def fetch(workspace: Workspace, seconds: float = PATIENCE_SECONDS) -> list[Link]:
    """Try the links that are due, and give each as it then stands."""
    links.take_in(workspace)
    if not links.due(workspace):
        return []
    deadline, tried = time.monotonic() + seconds, list[Link]()
    with turn(workspace.state, "links", seconds) as ours:
        for link in links.due(workspace) if ours else ():
            if time.monotonic() < deadline:
                tried.append(links.save(workspace, _tried(workspace, link)))
    return tried


def fetch_all(workspace: Workspace, retry: bool = False) -> list[Link]:
    """With `retry`, also those that failed, that rest, or that were too many."""
    if not workspace.settings[FETCH_LINKS]:
        raise ConfigError("Fetching is off. `brain config set fetch_links on` turns it on.")
    workspace.require_writable("no link was fetched")
    if workspace.root.exists():
        workspace.writer.recover()  # with no link left to save, no write would clear up after one that was killed
    links.take_in(workspace)
    again = [
        link
        for link in (links.listed(workspace) if retry else ())
        if link.status in ("failed", "waiting") or link.reason == links.TOO_MANY
    ]
    for link in sorted(again, key=lambda link: link.tries)[: links.MOST_AT_ONCE]:
        links.save(workspace, replace(link, status="waiting", reason="", tries=0, due=workspace.now()))
    return fetch(workspace, 3600)


def _tried(workspace: Workspace, link: Link) -> Link:
    entry = links.entry_of(workspace, link)
    if not (entry and (address := links.addresses_in(entry).get(link.id))):
        return replace(link, status="skipped", reason="It is no longer in its note.", is_told=True)
    # It counts as failed until it ends, so that a page that kills the process is not tried for ever.
    is_last = link.tries >= len(WAITS)
    due = link.due if is_last else workspace.now() + WAITS[link.tries]
    link = replace(link, status="failed" if is_last else "waiting", tries=link.tries + 1, due=due)
    links.save(workspace, replace(link, reason="Reading it has not finished.", is_told=not is_last))
    try:
        return replace(link, status="saved", reason="", note=_saved(workspace, entry, address, link.host))
    except _NotToBeOpenedError as error:
        return replace(link, status="skipped", reason=str(error), is_told=False)
    except PrivateAddressError:
        return replace(link, status="skipped", reason="It leads to a private address.", is_told=False)
    except (RefusedError, UsageError) as error:
        return replace(link, status="failed", reason=str(error), is_told=False)
    except Exception as error:  # whatever a server sends, the filing goes on
        return replace(link, reason=described(error), is_told=link.tries > 1 and not is_last)


def _saved(workspace: Workspace, entry: Entry, address: str, host: str) -> str:
    from secondbrain.sources import web

    def check(url: str) -> None:
        if reason := links.objection(workspace, entry.path, url):
            raise _NotToBeOpenedError(reason if url == address else "It leads to a sign-in, or to a single-use link.")

    check(address)
    address = address.partition("#")[0]
    for note in workspace.index.notes():
        if note.properties.text(OWNER_PROPERTY) == SAVED_PAGE and note.properties.text("url") == address:
            return note.path
    context = Context(workspace)
    response, _ = web.download(address, context, "The server", check, attempts=1, seconds=TIMEOUT_SECONDS)
    page = _read(response, context)
    title = shorten(storable(workspace, page.title or page.text.strip().partition("\n")[0]), TITLE_LENGTH)
    # With the host in its name, a page called "Tasks" takes no link that was meant for the user's own note.
    name = f"{safe_name(shorten(title, 70))} ({safe_name(host.removeprefix('www.'))}).md"
    text = _note(workspace, entry, address, host, replace(page, title=title))
    with workspace.writer.capture() as changes:  # so it is undone with its entry, and never in place of a filing
        if f"^{entry.id}" not in (changes.read(entry.path) or ""):
            raise _NotToBeOpenedError("It is no longer in its note.")
        path = changes.create(f"{workspace.layout.path('links')}/{name}", text)
        changes.summary = f"Saved the page “{shorten(title, 60)}”"
        changes.details = {"entry": entry.id}
    return path


def _read(response: "httpx.Response", context: Context) -> Contents:
    """Of a page that only a script fills, such as a video's, the title and the summary that it gives for previews."""
    try:
        if not is_page(response):
            return downloaded_contents(response, "it", context)
        try:
            page = downloaded_contents(response, "it", context)
        except ServiceError:
            page = Contents("")
        page = replace(page, text=_ESCAPE.sub(r"\1", page.text))  # or our own escapes would make these show
        if len(page.text) < SHORTEST_ARTICLE:
            from trafilatura import extract_metadata

            about = extract_metadata(html.source_of(response.content, response.charset_encoding), extensive=False)
            page = replace(page, title=about.title or "", text=f"{about.description or ''}\n\n{page.text}".strip())
        if not (page.title or page.text):
            raise NotTextError(html.NO_TEXT)
    except NotTextError as error:
        raise RefusedError(f"Cannot read it: {error}.") from None
    except ServiceError as error:  # it would be the same file the next time
        raise RefusedError(str(error)) from None
    return page


def _note(workspace: Workspace, entry: Entry, address: str, host: str, page: Contents) -> str:
    text = inert(storable(workspace, page.text[:MAX_CHARACTERS])).removeprefix(f"\\# {inert(page.title)}\n").strip()
    text = re.sub(r"(?m)^(?:\\#+ )(.*)", r"**\1**", text)
    quoted = re.sub(r"(?m)^(?=.)", "> ", text)
    cut = f"\nOnly the first {MAX_CHARACTERS:,} characters are kept.\n" * (len(page.text) > MAX_CHARACTERS)
    properties: dict[str, frontmatter.Value | None] = {
        OWNER_PROPERTY: SAVED_PAGE,
        **entry.properties_of(SAVED_PAGE),
        "url": address,
        "site": host.removeprefix("www."),
        "published": str(page.date) if page.date else None,
    }
    return frontmatter.update(f"# {inert(page.title)}\n\n{quoted}\n{cut}", properties)
