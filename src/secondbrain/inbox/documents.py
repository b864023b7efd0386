"""Make a photo or a document searchable, with a note beside it that holds its text.

The text stays out of the daily note, because it is other people's words: filing must find no task in it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import BrainError, NotFoundError
from secondbrain.inbox import pictures
from secondbrain.inbox.capture import storable
from secondbrain.language.pdf import is_pdf, read_pdf
from secondbrain.models import Image
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import Entry
from secondbrain.workspace import Workspace

MAX_CHARACTERS = 1_000_000
NO_READER = "Nothing here can read pictures. Install Tesseract for printed text, or set a vision_model."
_ESCAPED = r"[\\\[<`~%#^]"


@dataclass(frozen=True)
class Reading:
    note: str | None = None  # the path of the note with the text, if there was any
    text: str = ""
    problems: list[str] = field(default_factory=list)  # what could not be read, and why


def text_note(path: str) -> str:
    # Not `a.pdf.md`, which a link to `a.pdf` could be taken to mean.
    stem, _, ending = path.rpartition(".")
    return f"{stem} ({ending}).md"


def text_of(workspace: Workspace, path: str) -> str | None:
    """What `make_searchable` found in the attachment."""
    try:
        body = frontmatter.body(workspace.vault.read(text_note(path)))
    except NotFoundError:
        return None
    return re.sub(rf"\\({_ESCAPED})", r"\1", re.sub(r"(?m)^(?:#+ |!\[\[).*\n", "", body)).strip()


def make_searchable(workspace: Workspace, path: str, entry: Entry, caption: str = "") -> Reading:
    """`entry` is the one that the attachment at `path` came with."""
    if (known := text_of(workspace, path)) is not None:
        return Reading(text_note(path), known)
    if (data := workspace.vault.read_bytes(path)) is None:
        raise NotFoundError(f"{path} is no longer in the vault.")
    problems: list[str] = []
    if kind := pictures.picture_type(data):
        parts = _from_picture(workspace, path, Image(data, kind), caption, problems)
    else:
        parts = _from_document(data, problems)
    parts = {heading: storable(workspace, text) for heading, text in _within_limit(parts, problems) if text.strip()}
    if not parts:
        return Reading(problems=problems)
    properties = {"date": str(entry.at.date()), "type": "attachment", "source": f"[[{entry.path[:-3]}#^{entry.id}]]"}
    sections = "".join(f"\n## {heading}\n\n{_inert(text)}\n" for heading, text in parts.items())
    with workspace.writer.run("attachment") as changes:
        if changes.read_bytes(text_note(path)) is None:
            changes.write(text_note(path), frontmatter.update(f"![[{path}]]\n{sections}", properties))
            changes.summary = f"Wrote down the text of {path}"
            changes.details = {"entry": entry.id}
    return Reading(text_note(path), "\n\n".join(parts.values()), problems)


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


def _from_document(data: bytes, problems: list[str]) -> dict[str, str]:
    try:
        if not is_pdf(data):
            if data.startswith(b"PK\x03\x04") or len(re.findall(rb"[\x01-\x03\x05-\x08\x0e-\x1a]", data[:4096])) > 200:
                raise NotTextError("only PDFs, pictures and plain text are read")
            return {"Text": decode(data).text}
        pages = read_pdf(data).pages
    except NotTextError as error:
        problems.append(f"Its text cannot be searched: {error}.")
        return {}
    if blank := pages.count(""):
        problems.append(f"Pages that hold no text, and may be scans: {blank:,} of {len(pages):,}.")
    return {f"Page {number}": page for number, page in enumerate(pages, 1)}


def _within_limit(parts: dict[str, str], problems: list[str]) -> list[tuple[str, str]]:
    kept, room = [], MAX_CHARACTERS
    for heading, text in parts.items():
        kept.append((heading, text[:room]))
        if (room := room - len(text)) < 0:
            problems.append(f"Only its first {MAX_CHARACTERS:,} characters can be searched.")
            break
    return kept


def _inert(text: str) -> str:
    """No heading, tag, checkbox, link, remote image, HTML, comment, or code that an Obsidian plugin would run."""
    return re.sub(rf"\\(?={_ESCAPED})|[\[<`]|(?<=~)~|(?<=%)%|(?<!\S)[#^]", r"\\\g<0>", text)
