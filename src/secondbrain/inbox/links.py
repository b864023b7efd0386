"""The links in captures, and which of them are still to be fetched.

Every door's captures are in the log of runs, so they are found there, after they are safe. The table holds each link's
entry, host and hash. The address itself is read from the note when its turn comes, so one that has been deleted or
made private by then is not opened.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from typing import Literal

from secondbrain.config.media import FETCH_LINKS
from secondbrain.errors import BrainError
from secondbrain.runs.state import Schema
from secondbrain.sources.single_use import is_single_use, without_tracking
from secondbrain.vault import markdown
from secondbrain.vault.entries import Entry, make_id
from secondbrain.workspace import Workspace

WATCHED = timedelta(days=14)
MOST_AT_ONCE = 20  # of the links that were not seen before, the newest
KEPT = timedelta(days=90)
SINGLE_USE = "It looks single-use, or holds a token."
PRIVATE, OFF = "Its note is private.", "Fetching was off."
TOO_MANY = f"More than {MOST_AT_ONCE} links came at once."
SCHEMA = Schema(
    "links",
    [
        """
        create table links (
            id text primary key, entry text not null, path text not null, host text not null, at text not null,
            status text not null, reason text not null, note text not null, tries integer not null, due text not null,
            is_told integer not null);
        create table links_seen (run integer not null)
        """
    ],
)
Status = Literal["waiting", "saved", "failed", "skipped"]
_INTERNAL = {"json": False}


@dataclass(frozen=True)
class Link:
    id: str = field(metadata=_INTERNAL)
    entry: str
    path: str  # of the entry's note
    host: str
    at: datetime  # when it was found
    status: Status
    reason: str  # why it was skipped, or why the last try failed
    note: str  # holds the page's text
    tries: int
    due: datetime = field(metadata=_INTERNAL)
    is_told: bool = field(default=False, metadata=_INTERNAL)

    @property
    def notice(self) -> str:
        fate = {"waiting": "will be tried again", "failed": "could not be read", "skipped": "was not opened"}
        return f"The link to {self.host} {fate.get(self.status, 'is saved')}. {self.reason}".strip()


def addresses_in(entry: Entry) -> dict[str, str]:
    """By their ids. Code holds examples, a quotation what is replied to, and a location the user's whereabouts."""
    if "://" not in entry.text or entry.type in ("location", "contact"):
        return {}
    from secondbrain.sources.prompt import URL  # reads the lexicons, which a capture must not wait for

    text = re.sub(r"(?m)^\s*>.*", "", markdown.mask_code(entry.text).replace(markdown.CODE, " "))
    text = re.sub(r"\[https?://[^\s\]]*\](?=\()", "", text)  # a label that spells out the address
    found = (without_tracking(each.rstrip("]~")) for each in re.findall(URL, text, re.IGNORECASE))
    return {make_id(entry.id, address): address for address in found}


def objection(workspace: Workspace, path: str, address: str) -> str:
    """Why a link in the note at `path` must not be opened. Empty if it may."""
    if not workspace.gate.admits(path):
        return PRIVATE
    has_credential = "[redacted" in address or workspace.gate.prompt(address).found
    return SINGLE_USE if has_credential or is_single_use(address) else ""


def take_in(workspace: Workspace) -> None:
    """Look through the user's own captures that have been made or amended since the last look."""
    if not workspace.state.path.exists():
        return
    workspace.require_vault()
    now = workspace.now()
    with workspace.state.transaction(SCHEMA) as db:
        [(seen,)] = db.execute("select coalesce(max(run), 0) from links_seen")
    recent = workspace.writer.journal.about_entries(now - WATCHED)
    # Release 0.1.0 did not log who made a capture, so any of its captures may be an agent's.
    own = {details["entry"] for _, details in recent if details.get("by_user")}
    runs = [(run, details) for run, details in recent if run > seen and details["entry"] in own]
    if not runs:
        return
    known, new = {link.id for link in listed(workspace)}, list[Link]()
    room = MOST_AT_ONCE
    for entry in _entries(workspace, [(each["path"], each["entry"]) for _, each in runs[::-1] if "path" in each]):
        for key, address in addresses_in(entry).items():
            if key not in known:
                reason = objection(workspace, entry.path, address) if workspace.settings[FETCH_LINKS] else OFF
                reason = reason or ("" if room > 0 else TOO_MANY)
                room -= not reason
                host = re.sub(r".*@|:\d+$", "", re.split(r"[/?#]", address)[2]).lower()[:100]
                status: Status = "skipped" if reason else "waiting"
                is_told = reason in (OFF, PRIVATE)  # as the user has chosen
                new.append(Link(key, entry.id, entry.path, host, now, status, reason, "", 0, now, is_told))
    with workspace.state.transaction(SCHEMA) as db:
        db.executemany("insert or ignore into links values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_row, new[::-1]))
        db.execute("delete from links where at < ?", ((now - KEPT).isoformat(),))
        db.execute("delete from links_seen")
        db.execute("insert into links_seen values (?)", (runs[-1][0],))


def fetch_soon(workspace: Workspace, text: str) -> None:
    """After `text` has been captured. Another process fetches its links, so that nobody waits for a server."""
    if "://" not in text:
        return
    try:
        if workspace.settings[FETCH_LINKS]:
            workspace.in_background("links", "--fetch")
        else:  # so that they stay unopened when it is turned on
            take_in(workspace)
    except (BrainError, OSError) as error:  # the capture is safe, and must not seem to have failed
        workspace.notify(f"Its links are left for the next filing. {error}")


def due(workspace: Workspace) -> list[Link]:
    now = workspace.now()
    waiting = listed(workspace) if workspace.settings[FETCH_LINKS] else []
    return [link for link in waiting if link.status == "waiting" and link.due <= now]


def listed(workspace: Workspace) -> list[Link]:
    """The latest first."""
    if not workspace.state.path.exists():
        return []
    with workspace.state.transaction(SCHEMA) as db:
        rows = [dict(row) for row in db.execute("select * from links order by at desc, rowid desc")]
    for row in rows:
        row["at"], row["due"] = map(datetime.fromisoformat, (row["at"], row["due"]))
    return [Link(**row) for row in rows]


def save(workspace: Workspace, link: Link) -> Link:
    with workspace.state.transaction(SCHEMA) as db:
        query = "update links set status = ?, reason = ?, note = ?, tries = ?, due = ?, is_told = ? where id = ?"
        db.execute(query, (*_row(link)[5:], link.id))
    return link


def news(workspace: Workspace) -> list[str]:
    """What has not been said yet of the links that were not read."""
    untold = [link for link in listed(workspace) if link.reason and not link.is_told]
    if untold:
        with workspace.state.transaction(SCHEMA) as db:
            db.executemany("update links set is_told = 1 where id = ?", [(link.id,) for link in untold])
    notices = dict.fromkeys(link.notice for link in untold if link.reason != TOO_MANY)
    if left := sum(link.reason == TOO_MANY for link in untold):
        notices[f"{TOO_MANY} Not opened: {left:,}. `brain links --retry` takes the next {MOST_AT_ONCE}."] = None
    return list(notices)


def entry_of(workspace: Workspace, link: Link) -> Entry | None:
    return next(_entries(workspace, [(link.path, link.entry)]), None)


def _entries(workspace: Workspace, places: list[tuple[str, str]]) -> Iterator[Entry]:
    read = cache(lambda path: {entry.id: entry for entry in workspace.note(path).entries})
    for path, key in dict.fromkeys(places):
        try:
            yield read(path)[key]
        except (BrainError, KeyError):  # it has gone since, unless the whole disk has
            workspace.require_vault()


def _row(link: Link) -> tuple[object, ...]:
    return tuple(value.isoformat() if isinstance(value, datetime) else value for value in vars(link).values())
