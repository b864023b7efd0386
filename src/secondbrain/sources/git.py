"""Commits with their diffs in a git repository on this machine."""

import re
import secrets
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path

from pydantic import Field

from secondbrain.config import sources
from secondbrain.errors import ServiceError, UsageError
from secondbrain.git import environment
from secondbrain.language import words
from secondbrain.paths import expanded
from secondbrain.sources.commits import ChangedFile, Commit, Diffs, recognise_commits, report_older
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.prompt import AND, QUOTED, WORDS, Prompt, count
from secondbrain.sources.source import Dated, Names, Values
from secondbrain.workspace import Workspace

USUAL_DAYS = 30
MAX_SECONDS = 300
MOST_SEARCHED = 10_000  # commits, for a subject
AT_ONCE = 500  # hashes on one command line
_FORGE = re.compile(r"(?:\w+://)?(?:[^@/]*@)?(github\.com|gitlab\.com|codeberg\.org)[:/]([\w./-]+?)(?:\.git)?/?")
# A repository's own settings can name programs to run, and can change the form of what git prints.
_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-color", "--no-notes", "--encoding=UTF-8")
_PATCH = ("--patch", "--no-renames", "--no-prefix", "--submodule=short")
_PATHS = ("--raw", "--no-renames")


class Arguments(Dated):
    path: str = Field("", description="the repository's folder")
    branch: str = Field("", description="a branch, a tag, or a range such as v1..v2")
    sha: Names = Field([], description="commit hashes")
    author: str = Field("", description="a name, an email address, or `me`")
    most: int = Field(0, ge=0)
    diffs: bool = True
    about: Names = Field([], description="a subject that their messages or changed paths must name")


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    label = r"\b{commits.before_path}"
    paths = [match[1] for match in prompt.take(rf"{label} ((?:~|\.\.?)?/\S*[\w/]|\.\.?(?!\S))")]
    paths += [path for path in prompt.find(rf"{label} ({QUOTED})") if context.trusted and expanded(path).is_dir()]
    if not (paths or (prompt.asks_to_read and is_ready(context))):
        return []
    values = recognise_commits(prompt)
    values["most"] = values["most"] or count(prompt.first(r"\b(\d{1,6}) {commits.after_number} {commits.counted}"))
    return [{"path": path} | values for path in paths or [""]]


def subjects_in(question: str) -> list[str]:
    """What the commits are to bear on, each an alternative. `question` has no period and no instructions on style."""
    prompt = Prompt(question)
    prompt.take(r"{commits.where}")
    said = prompt.first(r"\b{commits.noun},?(?: +{commits.filler}){0,5} +{commits.bearing} +(.+?)(?=[,;?!]|\.\s|\.?$)")
    language = words.detect(words.split(words.fold(question)))

    def is_telling(word: str) -> bool:
        is_common = words.is_stop_word(words.fold(word), language)
        return not (is_common or WORDS.compiled("(?i){commits.no_subject}|{commits.bearing}").fullmatch(word))

    parts = re.split(AND, WORDS.compiled(r"(?i) {commits.after_subject}\b.*").sub("", said))
    found = ([part[start:end] for start, end in words.spans(part)] for part in parts)
    return list(filter(None, (" ".join(filter(is_telling, each)) for each in found)))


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
    diffs, is_private = Diffs(context), _privacy(context, folder)
    if arguments.about:
        hashes = _bearing(arguments, context, folder, selection)
        chosen = [_by_hash(hashes[start : start + AT_ONCE]) for start in range(0, len(hashes), AT_ONCE)]
    else:
        chosen = [[f"--max-count={arguments.most}"] * bool(arguments.most) + selection]
    private = 0
    for commit in (each for batch in chosen for each in _log(folder, batch, arguments.diffs, diffs.length)):
        if is_private(commit):
            private += 1
            continue
        sha, commit.files = commit.link, commit.files if arguments.diffs else []
        commit.link = f"https://{forge[1]}/{forge[2]}/commit/{sha}" if forge else f"{folder.as_uri()}#{sha[:12]}"
        yield diffs.document(commit, "git", folder.name)
    diffs.report()
    if private:
        context.leave_out(f"Commits left out because they change private notes: {private:,}.", private)
    if arguments.most and not arguments.about and context.covered and context.covered.since:
        report_older(context, arguments.most, int(_ask(folder, "rev-list", "--count", *selection) or 0))


def _privacy(context: Context, folder: Path) -> Callable[[Commit], bool]:
    """The vault's backup holds private notes, and its messages name them. An agent or a hosted model may be reading."""
    workspace = Workspace(context.settings)

    def is_private(commit: Commit) -> bool:
        files = (folder / file.path for file in commit.files)
        notes = (file.relative_to(workspace.root) for file in files if file.is_relative_to(workspace.root))
        return any(workspace.is_private(note.as_posix()) for note in notes)

    return is_private


def _bearing(arguments: Arguments, context: Context, folder: Path, selection: list[str]) -> list[str]:
    """The hashes of the commits on any of the subjects, the newest first. No diff is made for this."""
    subjects = [{words.stem(word) for word in words.split(words.fold(each))} for each in arguments.about]
    is_private = _privacy(context, folder)
    hashes, searched = [], 0
    for commit in _log(folder, [f"--max-count={MOST_SEARCHED}", *selection], False, 0):
        searched += 1
        # Even a count of matches would tell what a private note is called.
        said = set() if is_private(commit) else _stems(" ".join([commit.message, *(f.path for f in commit.files)]))
        # A long subject is seldom named word for word.
        if any(wanted and 3 * len(wanted & said) >= 2 * len(wanted) for wanted in subjects):
            hashes.append(commit.link)
    subject, others = " or ".join(f"“{each}”" for each in arguments.about), searched - len(hashes)
    if not hashes:
        context.leave_out(f"No commit names {subject} in its message or changed paths. Searched {searched:,}.", others)
    elif others:
        context.leave_out(
            f"Left out {others:,} of {searched:,} commits, whose messages and changed paths do not name {subject}.",
            others,
        )
    if searched == MOST_SEARCHED:
        context.leave_out(f"Only the newest {MOST_SEARCHED:,} commits were searched. Name a period for older ones.")
    report_older(context, arguments.most, len(hashes))
    return hashes[: arguments.most or None]


def _stems(text: str) -> set[str]:
    """`TodoistSync` counts as one word and as two."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return {words.stem(word) for word in words.split(words.fold(f"{text} {parted}"))}


def _by_hash(hashes: list[str]) -> list[str]:
    return ["--no-walk", "--end-of-options", *hashes, "--"]


def _log(folder: Path, selection: list[str], with_diffs: bool, most: int) -> Iterator[Commit]:
    mark = secrets.token_hex(16)  # no commit message can hold it
    layout = f"--format={mark} %H %cI %aN%n%B%n{mark}"
    return _commits(_lines(folder, "log", *_PLAIN, *(_PATCH if with_diffs else _PATHS), layout, *selection), mark, most)


def _selection(arguments: Arguments, context: Context, folder: Path) -> list[str]:
    if arguments.sha:
        return _by_hash(arguments.sha)
    is_bounded = arguments.most or arguments.about or ".." in arguments.branch
    window = context.window(arguments, 0 if is_bounded else USUAL_DAYS)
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
        elif commit and line.startswith(":"):  # a path without its diff
            commit.files.append(ChangedFile(line.partition("\t")[2].rstrip("\n").strip('"')))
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
