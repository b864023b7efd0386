"""Several files that were sent together, under one caption."""

from dataclasses import dataclass
from datetime import datetime

from secondbrain.errors import BrainError
from secondbrain.inbox import attachments, documents, media
from secondbrain.inbox.amendments import find_entry
from secondbrain.inbox.capture import moment_of
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Album:
    entries: list[media.Attached]  # the first has the caption
    files: list[str]
    problems: list[str]  # what could not be read, and why


def add_files(
    workspace: Workspace, files: list[tuple[str, bytes]], caption: str, at: datetime | None, key: str
) -> Album:
    """Photos and documents share one entry. A recording has its own, which its words go into."""
    at = moment_of(workspace, at)
    recordings = [file for file in files if attachments.is_audio(file[0])]
    others = [file for file in files if not attachments.is_audio(file[0])]
    further = [attachments.save(workspace, data, name, at) for name, data in others[1:]]
    text = "\n\n".join([*(f"![[{path}]]" for path in further), caption])
    added = [
        media.add_file(workspace, data, name, "" if number else text, at, key)
        for number, (name, data) in enumerate([*others[:1], *recordings])
    ]
    problems = [problem for each in added for problem in each.problems]
    for path in further:
        try:
            entry = find_entry(workspace, added[0].path, added[0].id)
            problems += documents.make_searchable(workspace, path, entry, caption).problems
        except BrainError as error:
            problems.append(f"The file is saved, but not its text. {error}")
    paths = [added[0].attachment, *further, *(each.attachment for each in added[1:])]
    # Nothing is wrong with a photo that is kept as a photo.
    return Album(added, paths, [problem for problem in dict.fromkeys(problems) if problem != documents.NO_READER])
