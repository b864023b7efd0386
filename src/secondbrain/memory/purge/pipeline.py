"""Work out what gives a forgotten entry away, erase that from each store, and say what is out of reach."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from secondbrain.config.redacted_store import RedactedStore
from secondbrain.encoding import decode
from secondbrain.errors import BrainError, NotFoundError
from secondbrain.formats.text import unescaped
from secondbrain.language.redaction import MARK
from secondbrain.memory.purge import folders, lineage, tables
from secondbrain.memory.purge.lineage import Lineage, Version
from secondbrain.memory.purge.traces import MASK, Traces, is_our_id, possible_traces, sure_traces, titles
from secondbrain.paths import is_file
from secondbrain.runs import erasure
from secondbrain.runs.journal import Journal
from secondbrain.runs.locks import turn
from secondbrain.runs.state import State
from secondbrain.vault.links import name_key, name_of
from secondbrain.workspace import Workspace

OTHER_VAULT_WAIT_SECONDS = 10


@dataclass
class Purged:
    turns: int = 0  # of chats, which were deleted
    masked_runs: list[int] = field(default_factory=list)  # their other files held its words, and now have a mark
    deleted: list[str] = field(default_factory=list)  # damaged databases that had been set aside
    other_folders: list[str] = field(default_factory=list)  # of another vault, or of this one before it was moved
    # Out of reach:
    notes: list[str] = field(default_factory=list)  # that link to it, quote it or use its title
    sent_to: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)  # the agents' conversations that it was distilled from
    left_in: list[str] = field(default_factory=list)  # our own files


def purge(workspace: Workspace, its: Lineage, logged: list[Version]) -> Purged:
    """`its` has left the vault, and is among the `logged` versions. It gains the names that no version shows."""
    outlines = workspace.index.outlines()
    living = set(workspace.index.listing().notes)
    places = {tables.digest(version.stored.data): version.stored.path for version in its.versions}
    places |= {outline.digest: path for path, outline in outlines.items()}
    fates = tables.renames(workspace.state, places, living)
    its.paths |= {old for old, new in fates.items() if new in its.paths and new not in living}
    for old, summary in reversed(erasure.expired_removals(workspace.state, "move").items()):
        its.paths |= {old for path in its.paths if summary.endswith(f" to {path}")}
    paths = its.paths - living
    linked = {name_key(name_of(link[1])) for outline in outlines.values() for link in outline.links if link[1]}

    def may_be_its(path: str) -> bool:
        """A note that was renamed and edited by hand leaves a name with no trail. Repair needs only linked ones."""
        return path not in living and fates.get(path) not in living and name_key(name_of(path)) not in linked

    def exists(path: str) -> bool:
        return is_file(workspace.root / path)

    done = Purged(sources=sorted({entry.source for entry in its.entries if entry.source_snippet and entry.source}))
    sure = sure_traces(its.entries, paths, living)
    traces = _with_its_own_words(workspace, its, logged, sure, done)
    with workspace.writer.locked():
        workspace.writer.recover()
        workspace.index.close()
        for folder in _other_folders(workspace):
            _purge_other(workspace, folder, its, sure, done)
        done.deleted += folders.delete_damaged(workspace.state.folder)
        folders.empty_cache(workspace.cache_dir)
        _erase_its_credentials(workspace, its)
        done.masked_runs = _purge_state(workspace.state, its, paths, traces, may_be_its, exists, done)
    for folder in dict.fromkeys((workspace.settings.data_dir, workspace.settings.config_dir)):  # one, on macOS
        done.left_in += folders.holding(folder, partial(tables.is_in_json, sure), workspace.root)
    workspace.index.refresh()
    return done


def _with_its_own_words(
    workspace: Workspace, its: Lineage, logged: list[Version], sure: Traces, done: Purged
) -> Traces:
    """A word that another note uses is that note's too, unless it is there in a line that quotes the entry."""
    possible, its_titles = possible_traces(its.entries, its.paths), titles(its.entries)
    candidates = Traces([], possible)

    def look_through(text: str) -> bool:
        holds = False
        for line in set(text.split("\n")):
            if sure.is_in(line):
                holds = True
            else:
                shared = candidates.phrases_in(line)
                possible.difference_update(shared)
                holds |= not shared.isdisjoint(its_titles)
        return holds

    done.notes = [path for path, text in _texts(workspace) if look_through(f"{path}\n{text}")]
    documents = sorted(workspace.index.listing().documents)
    done.notes += [path for path in documents if sure.is_in(unescaped(workspace.index.stored_text(path) or ""))]
    # Another entry that was forgotten without a purge can still be brought back.
    ours = {version.stored.digest for version in its.versions}
    for version in logged:
        if version.stored.digest not in ours:
            look_through(decode(version.stored.data).text)
    return sure | Traces([], possible)


def _erase_its_credentials(workspace: Workspace, its: Lineage) -> None:
    """Those that were redacted from it, unless another note has the same mark."""
    names = {name for version in its.versions for name in MARK.findall(decode(version.stored.data).text)}
    for _, text in _texts(workspace) if names else ():
        names -= set(MARK.findall(text))
    for name in names:
        with suppress(NotFoundError):
            RedactedStore(workspace.settings).erase(name)


def _texts(workspace: Workspace) -> Iterator[tuple[str, str]]:
    for path in sorted(workspace.index.listing().notes):
        with suppress(BrainError):  # the index names the notes that cannot be read
            yield path, workspace.vault.read(path)


def _purge_state(
    state: State,
    its: Lineage,
    paths: Collection[str],
    traces: Traces,
    may_be_its: Callable[[str], bool],
    exists: Callable[[str], bool],
    done: Purged,
) -> list[int]:
    """The log comes last: while it knows the entry, a purge that was cut off can be run again."""
    folders.mask_logs(state.folder, traces)
    inner = [State(file.parent, state.notify) for file in sorted(state.folder.glob("*/state.db"))]
    for each in (*inner, state):
        erased = tables.erase(each, traces, paths, may_be_its)
        done.turns += erased.turns
        done.sent_to = sorted({*done.sent_to, *erased.sent_to})
        done.left_in += [f"{each.path} ({table})" for table in tables.holding(each, traces)]
        each.compact()  # a build of SQLite that did not overwrite may have left deleted rows
    in_json = partial(tables.is_in_json, traces)
    masked = erasure.erase(state, erasure.Erasing(its.stored, traces.is_in, in_json, traces.mask, MASK, exists))
    state.compact()
    return masked


def _other_folders(workspace: Workspace) -> list[Path]:
    """Each path that a vault has had has its own folders, named by a hash."""
    data, cache = workspace.settings.data_dir, workspace.settings.cache_dir
    names = {folder.name for parent in (data, cache) for folder in parent.glob("*")} - {workspace.state.folder.name}
    return [data / name for name in sorted(names) if re.fullmatch("[0-9a-f]{16}", name)]


def _purge_other(workspace: Workspace, folder: Path, its: Lineage, sure: Traces, done: Purged) -> None:
    """Only by the sure traces, since we cannot see which words that vault's notes use."""
    state, cache = State(folder, workspace.notify), workspace.settings.cache_dir / folder.name
    ids = set(filter(is_our_id, its.ids))
    try:
        logged = lineage.logged(state) if ids and state.path.exists() else []
        theirs = lineage.follow(logged, ids, (), {each.entry.id: "" for each in logged})
        if not (theirs.versions or folders.mentions(cache, ids) or folders.mentions(folder, ids)):
            return
        folders.empty_cache(cache)
        done.deleted += folders.delete_damaged(folder)
        if state.path.exists():
            with turn(state, "write", OTHER_VAULT_WAIT_SECONDS) as is_ours:
                if not is_ours or Journal(state).unfinished():
                    raise BrainError("A run there is not finished.")
                paths = its.paths | theirs.paths
                traces = sure | sure_traces(theirs.entries, theirs.paths, ())
                _purge_state(state, theirs, paths, traces, lambda _: False, lambda _: False, done)
        done.other_folders.append(str(folder))
    except BrainError as error:
        workspace.notify(f"Cannot purge {folder}. {error}")
        done.left_in.append(str(folder))
