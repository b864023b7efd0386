"""A commit as a document, whether it came from GitHub or from a local repository."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from secondbrain.config import sources
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.prompt import WORDS, Prompt, count
from secondbrain.sources.source import Values

SHA = r"(?=[a-f]*\d)[0-9a-f]{7,40}\b"
_GENERATED = re.compile(r"(?:[.-]lock(?:\.json|\.yaml)?|\.min\.(?:js|css)|\.map|\.svg|\.snap|go\.sum)$")
_CONVENTIONAL = re.compile(r"(\w+)(?:\([^)]*\))?(!)?: ")
_KINDS = {"feat": "features", "fix": "fixes", "perf": "performance", "docs": "documentation"}
MOST_FILES_NAMED = 30


@dataclass
class ChangedFile:
    path: str
    added: int = 0
    removed: int = 0
    patch: str = ""


@dataclass
class Commit:
    link: str
    message: str
    author: str
    when: datetime
    files: list[ChangedFile] = field(default_factory=list)


class Diffs:
    """Writes diffs within the `diff_length` setting, and counts those that it shortened."""

    def __init__(self, context: Context) -> None:
        self.length = max(context.settings[sources.DIFF_LENGTH], 0)
        self._context = context
        self._shortened = 0

    def text(self, files: list[ChangedFile]) -> str:
        if not files:
            return ""
        names = ", ".join(file.path for file in files[:MOST_FILES_NAMED])
        more = f" and {len(files) - MOST_FILES_NAMED:,} more" * (len(files) > MOST_FILES_NAMED)
        added, removed = sum(file.added for file in files), sum(file.removed for file in files)
        # Lock files and the like go last, so that they are the first to be cut.
        ordered = sorted(files, key=lambda file: bool(_GENERATED.search(file.path)))
        patches = "\n\n".join(f"--- {file.path}\n{file.patch.rstrip()}" for file in ordered if file.patch)
        if 0 < self.length < len(patches):
            self._shortened += 1
            patches = patches[: self.length].rpartition("\n")[0]
        return f"Changed {names}{more} (+{added} -{removed}).\n\n{patches}".rstrip()

    def document(self, commit: Commit, source: str, repository: str) -> Document:
        message = commit.message.strip() or "(no message)"
        subject = message.partition("\n")[0].strip()
        kind = "commits"
        if marked := _CONVENTIONAL.match(subject):
            kind = "breaking changes" if marked[2] else _KINDS.get(marked[1].lower(), kind)
        text = f"{message}\n\n{self.text(commit.files)}".rstrip()
        day = self._context.local(commit.when).date()
        group = f"{repository} {kind}"
        return Document(subject, commit.link, text, day, source, group, commit.author, subject, "commit, repository")

    def report(self) -> None:
        if self._shortened:
            self._context.leave_out(
                f"Diffs cut at {self.length:,} characters: {self._shortened:,}. The diff_length setting reads more."
            )


def report_older(context: Context, most: int, found: int) -> None:
    """For a request that asked for the newest `most`, where 0 is all."""
    if 0 < most < found:
        context.leave_out(f"Read the newest {most:,} of {found:,}, as asked.", found - most)


def recognise_commits(prompt: Prompt) -> Values:
    """What a question says of which commits it means."""
    branches = [
        *prompt.find(r"""\b{the} ["'“`]?([\w./-]+)["'”`]? {commits.branch_after_name}\b"""),
        *prompt.named("{commits.branch}", r"[\w./-]*\w"),
    ]
    most = prompt.first(r"\b{commits.at_most} (\d{1,6}|{calendar:number}) (?:git )?{commits.counted}")
    is_mine = prompt.has("{commits.mine}|{did_i}")
    authors = prompt.named("{commits.author}", r"(?<=@)[\w-]+") or prompt.find(r"\b{commits.by} @([\w-]+)")
    return {
        "branch": next((name for name in branches if not WORDS.fullmatch("commits.no_branch", name.lower())), ""),
        "sha": prompt.find(rf"(?<![\w/.-])({SHA})(?![/-])") if prompt.has(r"\b{commits.hash}") else [],
        "most": count(most) or int(prompt.has(r"\b{commits.latest}\b")),
        "author": "me" if is_mine else next(iter(authors), ""),
    }
