"""Commit what has changed in the vault, and never a key."""

import re
from dataclasses import dataclass
from pathlib import Path

from secondbrain.backup import indexes
from secondbrain.backup.repository import Repository
from secondbrain.backup.survey import Survey, stamp_of
from secondbrain.config import Settings
from secondbrain.errors import ServiceError
from secondbrain.git import Git, GitError

ATTEMPTS = 3
_OF_ONE_FILE = re.compile("filter|encod|BOM")


@dataclass(frozen=True)
class Committed:
    files: int
    held_back: list[str]  # a sentence for each


def commit(repository: Repository, settings: Settings, branch: str) -> Committed:
    git, ref = repository.git, f"refs/heads/{branch}"
    indexes.refresh(repository)
    for _ in range(ATTEMPTS):
        head = repository.resolve(ref)
        survey = Survey(repository, settings, head)
        with indexes.watching_index(repository, head) as index:
            if not (blobs := _stage(survey, index)):
                return Committed(0, survey.held_back())
            tree = index("write-tree")
        if any(stamp_of(git.folder / path) != seen for path, seen in survey.stamps.items()):
            continue  # what git read may not be what was checked for keys
        if branch != repository.spare_branch:
            indexes.record(repository, blobs)
        subject = f"Save {Path(min(blobs)).name}" + (f" and {len(blobs) - 1} more" if len(blobs) > 1 else "")
        made = repository.commit(tree, [head] if head else [], f"{subject}\n\nMachine: {repository.machine}")
        git("update-ref", "-m", "secondbrain", ref, made, head or "")
        return Committed(len(blobs), survey.held_back())
    raise ServiceError("files in the vault keep changing")


def rehearse(repository: Repository, settings: Settings) -> tuple[Survey, int]:
    """What a commit would leave out, and how many files it would save. Nothing is written to the repository."""
    survey = Survey(repository, settings, repository.resolve("HEAD"))
    with indexes.watching_index(repository, survey.base) as index:
        return survey, len(_stage(survey, index, "--info-only"))


def _stage(survey: Survey, index: Git, *options: str) -> dict[str, indexes.Blob | None]:
    """Gives what has changed in `index`."""
    survey.take(index)
    if not survey.stamps:
        return {}
    indexes.put(index, dict.fromkeys(survey.removed))
    added = sorted(survey.stamps.keys() - survey.removed)
    _add(survey, survey.repository.filtering(index, "clean"), added, options)
    staged = indexes.listed(index, survey.repository.prefix).blobs
    for path in survey.stamps.keys() - survey.removed - staged.keys():
        if stamp_of(index.folder / path) is not None:
            survey.hold(path, "git takes no file of such a name. Rename it")
    return {path: staged.get(path) for path in survey.stamps if staged.get(path) != survey.saved.get(path)}


def _add(survey: Survey, index: Git, paths: list[str], options: tuple[str, ...]) -> None:
    """git stops at the first file that it cannot take, so that one is found by halves."""
    try:
        indexes.update(index, "--add", "--remove", "--replace", *options, paths=paths)
    except GitError as error:
        if not _OF_ONE_FILE.search(error.said):
            raise
        if len(paths) == 1:
            survey.hold(paths[0], "the filter or encoding that .gitattributes gives it fails. Repair it, or the rule")
        else:
            for half in (paths[: len(paths) // 2], paths[len(paths) // 2 :]):
                _add(survey, index, half, options)
