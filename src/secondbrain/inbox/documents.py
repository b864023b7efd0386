"""Make a photo or a document searchable, with a note beside it that holds its text.

The text stays out of the daily note, because it is other people's words: filing must find no task in it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from secondbrain.encoding import NotTextError
from secondbrain.errors import BrainError, NotFoundError
from secondbrain.formats.text import Part, Text, unescaped
from secondbrain.formats.worker import read_apart
from secondbrain.inbox import pictures
from secondbrain.inbox.capture import storable
from secondbrain.models import Image
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import Entry
from secondbrain.vault.files import text_note
from secondbrain.workspace import Workspace

NO_READER = "Nothing here can read pictures. Install Tesseract for printed text, or set a vision_model."


@dataclass(frozen=True)
class Reading:
    note: str | None = None  # the path of the note with the text, if there was any
    text: str = ""
    problems: list[str] = field(default_factory=list)  # what could not be read, and why


def text_of(workspace: Workspace, path: str) -> str | None:
    """What `make_searchable` found in the attachment."""
    try:
        body = frontmatter.body(workspace.vault.read(text_note(path)))
    except NotFoundError:
        return None
    return unescaped(re.sub(r"(?m)^(?:#+ |!\[\[).*\n", "", body)).strip()


def make_searchable(workspace: Workspace, path: str, entry: Entry, caption: str = "") -> Reading:
    """`entry` is the one that the attachment at `path` came with."""
    if (known := text_of(workspace, path)) is not None:
        return Reading(text_note(path), known)
    if (data := workspace.vault.read_bytes(path)) is None:
        raise NotFoundError(f"{path} is no longer in the vault.")
    problems: list[str] = []
    if kind := pictures.picture_type(data):
        seen = _from_picture(workspace, path, Image(data, kind), caption, problems)
        text: Text | None = Text("picture", [Part(words, heading) for heading, words in seen.items() if words.strip()])
    else:
        text = _from_document(data, path, problems)
    if not (text and text.parts):
        return Reading(problems=problems)
    text = _storable(workspace, text)
    properties = entry.properties_of("attachment")
    with workspace.writer.run("attachment") as changes:
        if changes.read_bytes(text_note(path)) is None:
            changes.write(text_note(path), frontmatter.update(f"![[{path}]]\n\n{text.markdown}", properties))
            changes.summary = f"Wrote down the text of {path}"
            changes.details = {"entry": entry.id}
    return Reading(text_note(path), "\n\n".join(part.said for part in text.parts).strip(), problems)


def _storable(workspace: Workspace, text: Text) -> Text:
    """Credentials are taken out before the text is escaped, which would hide some of them."""

    def kept(words: str) -> str:
        return words and storable(workspace, words)

    parts = [replace(part, text=kept(part.text), heading=kept(part.heading)) for part in text.turns]
    return replace(text, parts=parts)


def _from_picture(workspace: Workspace, path: str, picture: Image, caption: str, problems: list[str]) -> dict[str, str]:
    readers: dict[str, Callable[[], str | None]] = {
        "Description by a model": partial(pictures.describe, workspace, path, picture, caption),
        "Printed text": partial(pictures.printed_text, workspace, picture),
    }
    parts = {}
    for heading, reader in readers.items():
        try:
            if (text := reader()) is not None:
                parts[heading] = text
        except BrainError as error:
            problems.append(f"No {heading.lower()}. {error}")
    if not parts and not problems:
        problems.append(NO_READER)
    return parts


def _from_document(data: bytes, path: str, problems: list[str]) -> Text | None:
    try:
        text = read_apart(data, path)
    except NotTextError as error:
        problems.append(f"Its text cannot be searched: {error}.")
        return None
    problems += filter(None, [*text.notices, text.advice])
    return text
