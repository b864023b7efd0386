"""The names in the vault that a recording is likeliest to hold."""

import re
from contextlib import suppress

from secondbrain.index.catalog import NoteInfo
from secondbrain.language.lexicon import Lexicon
from secondbrain.workspace import Workspace

MAX_BYTES = 400  # within Deepgram's 500 tokens in any script, and about half of Whisper's prompt
_WORDS = Lexicon("notes")
_PEOPLE = _WORDS.compiled(r"\b{people}\b")
_PROJECTS = _WORDS.compiled(r"\b{projects}\b")
_NAME = re.compile(r"[^\W\d_][\w.'’&-]*(?: [\w.'’&-]+){0,2}")


def names(workspace: Workspace, hosted: bool) -> list[str]:
    """People and companies before projects, and of each the latest to have changed."""
    ranked = []
    for note in workspace.index.notes():
        folder = note.path.rpartition("/")[0].rpartition("/")[2]
        place = " ".join([note.kind, folder, *note.tags, *note.properties.list("category", "categories")]).lower()
        is_person = bool(_PEOPLE.search(place))
        if (is_person or _PROJECTS.search(place)) and (not hosted or workspace.gate.admits(note.path)):
            with suppress(OSError):
                ranked.append((not is_person, -(workspace.root / note.path).stat().st_mtime, _names_of(note)))
    chosen, room = [], MAX_BYTES
    for name in dict.fromkeys(name for *_, found in sorted(ranked) for name in found):
        if (room := room - len(name.encode()) - 2) < 0:
            break
        chosen.append(name)
    return chosen


def _names_of(note: NoteInfo) -> list[str]:
    if re.search(r"(?i)(?:^|/)(?:_|index\.md|readme\.md|moc\b)[^/]*$", note.path):
        return []
    title = note.title.replace("-", " ").title() if note.title.islower() else note.title  # named by its file alone
    return [name for name in (title, *note.aliases[:2]) if len(name) <= 40 and _NAME.fullmatch(name)]
