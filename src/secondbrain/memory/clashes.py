"""The current entries that a new one may contradict. They are found by their words, so that a write loads no model."""

import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher

from secondbrain.errors import NotFoundError, VaultError
from secondbrain.index.query import Condition, Query
from secondbrain.language.sentences import shorten
from secondbrain.language.words import content_stems
from secondbrain.memory import entry as entries
from secondbrain.memory.entry import Entry
from secondbrain.memory.store import comparable
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.workspace import Workspace

MOST = 3
HITS = 100
OPENING = 500  # characters of the content, which say what it is about
SAME_SPELLING, SAME_WORD = 0.9, 0.8
MOSTLY = 0.6


@dataclass(frozen=True)
class Clash:
    id: str
    path: str
    title: str
    project: str
    warning: str  # says how to supersede it


def clashes(workspace: Workspace, new: Entry, replaced: str | None) -> list[Clash]:
    """Those of the same title first. `replaced` is the path of the note that `new` supersedes."""
    with workspace.index.steady():
        titles = {
            note.path: note.title
            for note in workspace.index.notes()
            if entries.is_entry(note.properties)
            and not (note.properties.values.get("superseded_by") or note.path == replaced or workspace.hides(note.path))
            and comparable(note.properties.text("project")) in ("", comparable(new.project))
        }
        if not titles:
            return []
        only_entries = [Condition(f"[{OWNER_PROPERTY}]", entries.ROLE)]
        query = Query(_opening(new), conditions=only_entries, is_question=True, project=new.project)
        near = [hit.path for hit in workspace.index.search(query, HITS).hits if hit.path in titles]
    named = [path for path, title in titles.items() if _is_one_title(title, new.title)]
    found = []
    for path in dict.fromkeys([*named, *near]):
        with suppress(NotFoundError, VaultError):  # changed since the search
            old = entries.read(workspace.note(path))
            if comparable(old.content) != comparable(new.content) and (path in named or _is_one_subject(old, new)):
                found.append(Clash(old.id, path, old.title, old.project, _warning(old)))
    return found[:MOST]


def _warning(old: Entry) -> str:
    return (
        f"This may clash with “{old.title}” ({old.path}): {shorten(' '.join(old.content.split()), 160)} "
        "If that no longer holds, write this entry again with that path as `supersedes`."
    )


def _is_one_title(first: str, second: str) -> bool:
    """But for endings, order, small words or a slip. "Sprint 12" is not "Sprint 13"."""
    first, second = comparable(first), comparable(second)
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    spelling = SequenceMatcher(None, first, second)
    ours, theirs = _stems(first), _stems(second)
    if spelling.quick_ratio() >= SAME_SPELLING and spelling.ratio() >= SAME_SPELLING:
        changed = " ".join(sorted(ours - theirs)), " ".join(sorted(theirs - ours))
        return SequenceMatcher(None, *changed).ratio() >= SAME_WORD  # in a long title, one word can be the subject
    return bool(ours) and ours == theirs


def _is_one_subject(first: Entry, second: Entry) -> bool:
    """Each speaks of what the other's title names, or the two say mostly the same words."""
    titles = _stems(first.title), _stems(second.title)
    contents = _stems(first.content[:OPENING]), _stems(second.content[:OPENING])
    wholes = titles[0] | contents[0], titles[1] | contents[1]
    if _are_siblings(titles, contents):
        return False
    if _share(titles[0], wholes[1]) >= MOSTLY and _share(titles[1], wholes[0]) >= MOSTLY:
        return True
    shared = contents[0] & contents[1]
    return len(shared) > 1 and 2 * len(shared) >= MOSTLY * (len(contents[0]) + len(contents[1]))


def _are_siblings(titles: tuple[set[str], set[str]], contents: tuple[set[str], set[str]]) -> bool:
    """As "Staging port" and "Production port" are: each title names a thing of its own, which the other lacks."""
    own = (
        {stem for stem in titles[n] - titles[1 - n] - contents[1 - n] if stem in contents[n] or stem.isdigit()}
        for n in (0, 1)
    )
    return all(own)


def _share(part: set[str], whole: set[str]) -> float:
    return len(part & whole) / max(len(part), 1)


def _stems(text: str) -> set[str]:
    return set(content_stems(text))


def _opening(entry: Entry) -> str:
    return f"{entry.title} {entry.content[:OPENING]}"
