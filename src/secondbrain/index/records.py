"""What the index stores of a file. It is worked out with no database, so that other processes can share the work."""

import hashlib
import json
import os
import time
from collections.abc import Sized
from typing import NamedTuple

from secondbrain.encoding import NotTextError, clean, decode
from secondbrain.formats.places import is_place
from secondbrain.index import passages
from secondbrain.index.terms import PROPERTIES, QUESTION, Analyser
from secondbrain.language import sentences, words
from secondbrain.vault import checkboxes
from secondbrain.vault.escapes import text_of
from secondbrain.vault.files import MAX_NOTE_BYTES, TOO_LARGE, is_note
from secondbrain.vault.note import Note, read_date

# A second save within one tick of the file system's clock keeps the stamp, so a note this fresh is looked at again.
UNSETTLED_SECONDS = 2
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class File(NamedTuple):
    """A row of `files`."""

    path: str
    stamp: int | None
    digest: bytes | None
    problem: str | None
    form: str
    notices: str | None = None


class Record(NamedTuple):
    """A note's rows in the other tables, each without the note's id."""

    note: tuple[object, ...]
    names: list[str]
    outline: tuple[str, ...]
    body: tuple[str, str, str]
    totals: dict[str, int]


def read(root: str, path: str, stamp: int | None) -> tuple[File, str | None]:
    text = digest = problem = None
    form = "note" if is_note(path) else "drawing"
    try:
        # Not through `Path`, which for a short note costs more than the reading.
        with open(f"{root}/{path}", "rb", buffering=0) as file:  # noqa: PTH123
            status = os.fstat(file.fileno())
            data = file.read() if status.st_size <= MAX_NOTE_BYTES else None
        if abs(time.time() - status.st_ctime) < UNSETTLED_SECONDS:
            stamp = None
        if data is None:
            problem = TOO_LARGE
        else:
            digest, text = hashlib.sha1(data, usedforsecurity=False).digest(), decode(data).text
            if form == "drawing":
                from secondbrain.vault import drawings

                text = clean(drawings.as_note(path, text))
    except NotTextError as error:
        text, digest, problem = None, None, str(error)
    except OSError as error:
        stamp, problem = None, error.strerror
    return File(path, stamp, digest, problem, form), text


def record(whole: Note, analyser: Analyser) -> Record:
    note = whole.readable
    spans = passages.cut(note)
    aliases, description, kind = note.aliases, note.description, note.kind
    names = list(dict.fromkeys([note.title, note.name, *aliases, *_without_ending(note)]))
    usual = words.detect(words.split(words.fold(note.text[:2000])))
    met = {usual}

    def terms_of(text: str) -> str:
        terms, language = analyser.terms(text, usual)
        met.add(language)
        return terms

    about = " ".join([*note.tags, description, note.path.rpartition("/")[0]]).strip()
    # Each row is three lists of terms: its own, its headings' and its speaker's.
    rows = [(terms_of(" ".join(names)), terms_of(about), "", "")]
    contexts = {text: terms_of(text) for text in {text for span in spans for text in span[2:]}}
    if kind in ("document", "attachment"):  # "Page 3" says nothing of what stands there
        contexts |= {text: "" for text in contexts if is_place(text)}
    for start, end, heading, speaker in spans:
        text = text_of(note.lines, start, end)
        sort = PROPERTIES if end < note.properties.lines else QUESTION * sentences.asks(text)
        rows.append((terms_of(text), contexts[heading], contexts[speaker], sort))
    terms = "\n".join([f" {body} \t {heading} \t {speaker} {sort}" for body, heading, speaker, sort in rows])
    length = sum([row[0].count(" ") + 1 for row in rows])
    languages = " ".join(sorted(met))
    facts = (
        note.path,
        note.title,
        note.date and note.date.isoformat(),
        kind,
        description,
        _json(aliases),
        _json(note.tags),
        _json(note.properties.values),
        note.properties.problem,
        int(bool(checkboxes.find(note))),
        int(note.has_waiting),
        len(spans),
        length,
        languages,
        *_successor(note),
    )
    keys = {words.bare(name) for name in names} - {""}
    outline: tuple[Sized, ...] = (
        [link[:3] for link in whole.links],
        [heading.text for heading in whole.headings],
        whole.block_ids,
    )
    body = terms, _json(spans), note.text
    return Record(facts, list(keys), tuple(map(_json, outline)), body, totals(len(spans), length, languages))


def totals(passages: int, length: int, languages: str) -> dict[str, int]:
    """What a note adds to the totals that ranking needs."""
    return {"notes": 1, "passages": passages, "length": length} | dict.fromkeys(languages.split(), 1)


def _json(value: Sized) -> str:
    """Most notes have no tags, aliases or properties, and the encoder is slow to start."""
    return _encode(value) if value else "{}" if isinstance(value, dict) else "[]"


def _without_ending(note: Note) -> list[str]:
    """`Lease.pdf` and `Garden.excalidraw.md` are asked for without it."""
    return [note.name.rpartition(".")[0]] if not is_note(note.path) or note.name.endswith(".excalidraw") else []


def _successor(note: Note) -> tuple[str | None, str | None]:
    """The target of `superseded_by`, and `superseded_on` as an ISO day."""
    links = note.properties.list("superseded_by")
    target = links[0].strip("[]").partition("|")[0].partition("#")[0].strip() if links else ""
    day = read_date(note.properties.text("superseded_on")) if target else None
    return target or None, day.isoformat() if day else None
