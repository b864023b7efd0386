"""Commit what has changed in the vault, and never a key."""

import os
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from secondbrain.backup.repository import Repository
from secondbrain.config import Settings, backup
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import ServiceError
from secondbrain.language.redaction import redact
from secondbrain.vault.files import MAX_NOTE_BYTES, stamp

MAX_FILE_BYTES = 95 * 1024 * 1024  # GitHub refuses a push with a file over 100 MB, and then every push after it
ATTEMPTS = 3
_KEY_FILES = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", ".git-credentials", "mcp-config.json", ".mcp.json"),
    *("*.pem", "*.p12", "*.pfx", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"),
    *("credentials.json", "client_secret*.json", "service-account*.json", "oauth_creds.json"),
)
_EXAMPLES = (".example", ".sample", ".md")
# Downloaded code is full of `token = …`. A plugin's keys are in its data.json, which is checked.
_PROGRAMS = ("*/.obsidian/plugins/*/main.js", "*/.obsidian/*.css")
# One machine's own clutter. It is committed only where the user already tracks it.
_CLUTTER = (
    "*/.brain-*.tmp",
    "*/.ds_store",
    "*/thumbs.db",
    "*/.trash/*",
    "*/.obsidian/workspace*",
    "*/.obsidian/cache*",
)


@dataclass
class Committed:
    files: int = 0
    held_back: list[str] = field(default_factory=list)  # a sentence for each


def commit(repository: Repository, settings: Settings) -> Committed:
    git, ref = repository.git, f"refs/heads/{repository.branch}"
    for _ in range(ATTEMPTS):
        head, done, stamps = repository.resolve(ref), Committed(), {}
        status = ("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules")
        for state, path in ((line[:2], line[3:]) for line in git.fields(*status, "--", repository.prefix or ".")):
            file = git.folder / path
            if state == "??" and _is_ours_alone(file, path, settings):
                continue
            seen = stamp_of(file)
            if seen is not None and (reason := _reason_to_hold(repository, settings, head, path)):
                done.held_back.append(f"{path.removeprefix(repository.prefix)} is not backed up: {reason}.")
            else:
                stamps[path] = seen
        if not stamps:
            return done
        update = ("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
        paths = b"".join(os.fsencode(path) + b"\0" for path in stamps)
        with repository.index_of(head) as index:
            index(*update, stdin=paths)
            tree = index("write-tree")
        if any(stamp_of(git.folder / path) != seen for path, seen in stamps.items()):
            continue  # what git read may not be what was checked for keys
        git(*update, stdin=paths)
        if head is None or tree != git("rev-parse", f"{head}^{{tree}}"):
            done.files = len(stamps)
            subject = f"Save {Path(min(stamps)).name}" + (f" and {done.files - 1} more" if done.files > 1 else "")
            made = repository.commit(tree, [head] if head else [], f"{subject}\n\nMachine: {repository.machine}")
            git("update-ref", "-m", "secondbrain", ref, made, head or "")
        return done
    raise ServiceError("files in the vault keep changing")


def stamp_of(file: Path) -> int | None:
    try:
        return stamp(file.lstat())
    except (FileNotFoundError, NotADirectoryError):
        return None


def _is_ours_alone(file: Path, path: str, settings: Settings) -> bool:
    """Also our own settings and databases, for a user who keeps them inside the vault."""
    folders = (settings.config_dir, settings.data_dir, settings.cache_dir)
    return _matches(path, _CLUTTER) or any(file.is_relative_to(folder.resolve()) for folder in folders)


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase("/" + path.lower(), pattern) for pattern in patterns)


def _reason_to_hold(repository: Repository, settings: Settings, head: str | None, path: str) -> str | None:
    file = repository.git.folder / path
    if path.endswith("/"):
        return "it is a repository of its own"
    if file.is_symlink() or not file.is_file():
        return None
    if any(fnmatchcase(path.removeprefix(repository.prefix), pattern) for pattern in settings[backup.ALLOW]):
        return None
    name, size = file.name.lower(), file.stat().st_size
    if any(fnmatchcase(name, pattern) for pattern in _KEY_FILES) and not name.endswith(_EXAMPLES):
        return "files of this name hold keys. Move it out of the vault, or add it to .gitignore"
    if size > MAX_FILE_BYTES:
        return f"it is larger than {MAX_FILE_BYTES >> 20} MB. Add it to .gitignore, or to the backup_allow setting"
    if _matches(path, _PROGRAMS):
        return None
    try:
        text = decode(file.read_bytes()).text if size <= MAX_NOTE_BYTES else ""
    except NotTextError:
        return None
    except OSError as error:
        return str(error.strerror).lower()
    secrets = settings.secrets()
    found = redact(text, secrets)
    if found.found and head:  # what the user has committed already is their own decision
        saved = repository.git.maybe("cat-file", "blob", f"{head}:{path}") or ""
        known = set(saved.splitlines())
        text = "\n".join("" if line in known else line for line in text.split("\n"))
        found = redact(text, secrets)
    if not found.found:
        return None
    pairs = zip(text.split("\n"), found.text.split("\n"), strict=False)
    line = next((number for number, (typed, redacted) in enumerate(pairs, 1) if typed != redacted), 1)
    return f"line {line} seems to hold a credential. Take it out, or add the file to the backup_allow setting"
