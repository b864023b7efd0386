"""The renames and deletions that git knows of, committed or not."""

import hashlib
import os
from contextlib import suppress

from secondbrain.garden import cache
from secondbrain.garden.renames import Move, pair, repeated
from secondbrain.garden.survey import Survey
from secondbrain.git import Git
from secondbrain.vault.links import name_of
from secondbrain.workspace import Workspace

SURE_SIMILARITY = 90  # two notes from one template are much alike, so less needs names that are alike too
LARGEST_COMPARED = 32 * 1024 * 1024
_CACHE = "git-moves"
_LOG = (
    "log --no-show-signature --no-color --reverse --topo-order"
    " --relative --raw --no-abbrev -z -M -l5000 --diff-filter=ADR"
).split()


def head(workspace: Workspace) -> str:
    """The current commit, or nothing outside a repository."""
    if not any(os.path.lexists(folder / ".git") for folder in (workspace.root, *workspace.root.parents)):
        return ""
    return (Git(workspace.root).read("rev-parse", "--verify", "--quiet", "HEAD") or "").strip()


def committed(workspace: Workspace, commit: str) -> list[Move]:
    """The oldest first. Only commits that are new since the last call are read."""
    last, rows = cache.load(workspace, _CACHE) or ("", [])
    known = [Move(*row) for row in rows]
    if last == commit:
        return known
    continues = last and Git(workspace.root).read("merge-base", "--is-ancestor", last, commit) is not None
    arguments = [*_LOG, "--format=format:commit", f"{last}..{commit}" if continues else commit, "--"]
    log = Git(workspace.root).read(*arguments)
    if log is None:
        workspace.notify("The vault's git history could not be read, so the renames in it are not known.")
        return known
    found = [*(known if continues else []), *_read_log(log)]
    cache.save(workspace, _CACHE, [commit, found])
    return found


def _read_log(log: str) -> list[Move]:
    from secondbrain.garden.names import words_of

    found: list[Move] = []
    gone: dict[str, str] = {}
    arrived: dict[str, str] = {}
    fields = iter([*log.split("\0"), "commit"])
    for field in fields:
        if field.startswith("commit"):
            found += pair(gone, arrived, _BLANK)
            gone, arrived = {}, {}
        if ":" not in field:
            continue
        before, after, status = field.split()[-3:]
        path = next(fields)
        if status == "A":
            arrived[path] = after
        elif status == "D":
            gone[path] = before
        elif status == "R100":  # among identical files git pairs by chance, so we pair them again
            gone[path], arrived[next(fields)] = before, after
        else:
            new = next(fields)
            alike = any(len(word) > 3 for word in {*words_of(name_of(path))} & {*words_of(name_of(new))})
            found.append(Move(path, new, alike or int(status[1:]) >= SURE_SIMILARITY or name_of(path) == name_of(new)))
    return found


def uncommitted(survey: Survey, commit: str) -> list[Move]:
    root = survey.workspace.root
    entries = (entry.partition("\t") for entry in (Git(root).read("ls-tree", "-rz", commit) or "").split("\0") if entry)
    tree = {path: about.rpartition(" ")[2] for about, _, path in entries}
    gone = {path: tree[path] for path in sorted(tree.keys() - survey.files) if not os.path.lexists(root / path)}
    if not gone:
        return []
    arrived = {}
    for path in survey.files - tree.keys():
        with suppress(OSError):
            if (root / path).is_file() and (root / path).stat().st_size <= LARGEST_COMPARED:
                arrived[path] = _blob_id((root / path).read_bytes(), "sha1" if len(commit) == 40 else "sha256")
    return pair(gone, arrived, repeated(tree.values()) | _BLANK)


def _blob_id(data: bytes, algorithm: str) -> str:
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


_BLANK = {_blob_id(data, algorithm) for data in (b"", b"\n") for algorithm in ("sha1", "sha256")}
