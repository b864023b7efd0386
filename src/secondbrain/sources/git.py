"""Commits with their diffs in a git repository on this machine."""

import re
import secrets
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from pydantic import Field

from secondbrain.config import sources
from secondbrain.errors import ServiceError, UsageError
from secondbrain.git import environment
from secondbrain.paths import expanded
from secondbrain.sources.commits import ChangedFile, Commit, Diffs, recognise_commits, report_older
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.prompt import QUOTED, Prompt
from secondbrain.sources.source import Dated, Names, Values

USUAL_DAYS = 30
MAX_SECONDS = 300
_FORGE = re.compile(r"(?:\w+://)?(?:[^@/]*@)?(github\.com|gitlab\.com|codeberg\.org)[:/]([\w./-]+?)(?:\.git)?/?")
# A repository's own settings can name programs to run, and can change the form of what git prints.
_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-color", "--no-notes", "--encoding=UTF-8")
_PATCH = ("--patch", "--no-renames", "--no-prefix", "--submodule=short")


class Arguments(Dated):
    path: str = Field("", description="the repository's folder")
    branch: str = Field("", description="a branch, a tag, or a range such as v1..v2")
    sha: Names = Field([], description="commit hashes")
    author: str = Field("", description="a name, an email address, or `me`")
    most: int = Field(0, ge=0)
    diffs: bool = True


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    label = r"\b{commits.before_path}"
    paths = [match[1] for match in prompt.take(rf"{label} ((?:~|\.\.?)?/\S*[\w/]|\.\.?(?!\S))")]
    paths += [path for path in prompt.find(rf"{label} ({QUOTED})") if context.trusted and expanded(path).is_dir()]
    if not (paths or (prompt.asks_to_read and is_ready(context))):
        return []
    return [{"path": path} | recognise_commits(prompt) for path in paths or [""]]


def is_ready(context: Context) -> bool:
    return context.trusted or bool(context.settings[sources.GIT_REPOSITORY])


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    usual = context.settings[sources.GIT_REPOSITORY]
    if not context.trusted and (not usual or arguments.path not in ("", usual)):
        raise UsageError("Only the command line can name a folder. Set git_repository to read one from elsewhere.")
    folder = expanded(arguments.path or usual or ".").resolve()
    if not folder.is_dir():
        raise UsageError(f"There is no folder {folder}.")
    root = _ask(folder, "rev-parse", "--show-toplevel")
    folder = Path(root) if root else folder
    forge = _FORGE.fullmatch(_ask(folder, "config", "--get", "remote.origin.url"))
    if _ask(folder, "rev-parse", "--is-shallow-repository") == "true":
        context.leave_out(f"{folder} is a shallow clone, so older commits may be missing.")
    if root and not _ask(folder, "rev-list", "--all", "--max-count=1"):
        return
    selection = _selection(arguments, context, folder)
    mark = secrets.token_hex(16)  # no commit message can hold it
    layout = f"--format={mark} %H %cI %aN%n%B%n{mark}"
    diffs = Diffs(context)
    newest = [f"--max-count={arguments.most}"] if arguments.most else []
    lines = _lines(folder, "log", *_PLAIN, *(_PATCH if arguments.diffs else ()), layout, *newest, *selection)
    for commit in _commits(lines, mark, diffs.length):
        sha = commit.link
        commit.link = f"https://{forge[1]}/{forge[2]}/commit/{sha}" if forge else f"{folder.as_uri()}#{sha[:12]}"
        yield diffs.document(commit, "git", folder.name)
    diffs.report()
    if arguments.most and context.covered and context.covered.since:
        report_older(context, arguments.most, int(_ask(folder, "rev-list", "--count", *selection) or 0))


def _selection(arguments: Arguments, context: Context, folder: Path) -> list[str]:
    if arguments.sha:
        return ["--no-walk", "--end-of-options", *arguments.sha, "--"]
    window = context.window(arguments, 0 if arguments.most or ".." in arguments.branch else USUAL_DAYS)
    options = []
    if window.since:
        options.append(f"--max-age={window.since.timestamp():.0f}")
    if window.until:
        options.append(f"--min-age={window.until.timestamp() - 1:.0f}")
    if author := arguments.author:
        if author.lower() == "me" and not (author := _ask(folder, "config", "--get", "user.email")):
            raise UsageError("Git does not know who you are. Set it with `git config user.email ADDRESS`.")
        options += ["--fixed-strings", "--regexp-ignore-case", f"--author={author}"]
    return [*options, "--end-of-options", arguments.branch or "HEAD", "--"]


def _commits(lines: Iterable[str], mark: str, most: int) -> Iterator[Commit]:
    """Each with its SHA as its link. Little more than `most` characters of a file's patch are held."""
    commit, in_message, in_hunks = None, False, False
    for line in lines:
        if line.startswith(f"{mark} "):
            if commit:
                yield commit
            _, sha, when, author = line.rstrip("\n").split(" ", 3)
            commit, in_message, in_hunks = Commit(sha, "", author, datetime.fromisoformat(when)), True, False
        elif commit and in_message:
            in_message = not line.startswith(mark)
            commit.message += line * in_message
        elif commit and line.startswith("diff --git "):
            twice = line.removeprefix("diff --git ").rstrip("\n")
            commit.files.append(ChangedFile(twice[: len(twice) // 2].strip('"')))
            in_hunks = False
        elif commit and commit.files and (in_hunks := in_hunks or line.startswith("@@")):
            file = commit.files[-1]
            file.added += line.startswith("+")
            file.removed += line.startswith("-")
            if not most or len(file.patch) <= most:
                file.patch += line
    if commit:
        yield commit


def _ask(folder: Path, *arguments: str) -> str:
    """A one-line answer, or "" when git has none."""
    try:
        return "".join(_lines(folder, *arguments)).strip()
    except ServiceError:
        return ""


def _lines(folder: Path, *arguments: str) -> Iterator[str]:
    command = ["git", "-C", str(folder), "-c", "core.fsmonitor=false", "-c", "core.quotePath=false", *arguments]
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, env=environment()
            )
        except FileNotFoundError:
            raise UsageError("Reading a repository needs git, which is not installed.") from None
        timer = threading.Timer(MAX_SECONDS, process.kill)
        timer.daemon = True
        timer.start()
        try:
            with process:
                yield from (line.decode(errors="replace") for line in process.stdout or ())
        finally:
            timer.cancel()
        if process.returncode:
            errors.seek(0)
            said = errors.readline().decode(errors="replace").strip().removeprefix("fatal: ")
            raise ServiceError(f"Cannot read {folder}: {said or f'git took more than {MAX_SECONDS} seconds'}.")
