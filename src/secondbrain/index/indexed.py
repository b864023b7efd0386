"""The report of what the index holds, and of what could not be read."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field

from secondbrain.index import documents
from secondbrain.vault.files import OTHER_DOCUMENTS, Listing, Skipped


@dataclass(frozen=True)
class Indexed:
    notes: int
    skipped: list[Skipped]
    documents: int = 0  # with canvases and drawings
    partly_read: list[Skipped] = field(default_factory=list)
    other_forms: dict[str, int] = field(default_factory=dict)  # documents that are not searched, by their ending


def of_notes(db: sqlite3.Connection, listing: Listing) -> Indexed:
    unread = _unread(db, "note")
    return Indexed(len(listing.notes) - len(unread), sorted(listing.skipped + unread, key=lambda s: s.path))


def of_all(db: sqlite3.Connection, listing: Listing) -> Indexed:
    (unread, partly), notes = documents.troubles(db), _unread(db, "note")
    unread += _unread(db, "drawing")
    endings = (f".{path.rpartition('.')[2].lower()}" for path in listing.attachments)
    return Indexed(
        len(listing.notes) - len(notes),
        sorted(listing.skipped + notes + unread, key=lambda s: s.path),
        len(listing.documents) - len(unread),
        partly,
        dict(Counter(filter(OTHER_DOCUMENTS.__contains__, endings)).most_common()),
    )


def _unread(db: sqlite3.Connection, form: str) -> list[Skipped]:
    query = "select path, problem from files where problem is not null and form = ?"
    return [Skipped(*row) for row in db.execute(query, (form,))]
