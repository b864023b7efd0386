"""Which files hold a key, or may."""

import os
import re
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from secondbrain.backup.repository import Repository
from secondbrain.backup.trouble import BlockedError
from secondbrain.config import Settings, backup
from secondbrain.encoding import NotTextError, decode
from secondbrain.language.redaction import redact
from secondbrain.vault.files import MAX_NOTE_BYTES

_KEY_FILES = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", ".git-credentials", "mcp-config.json", ".mcp.json"),
    *("*.pem", "*.p12", "*.pfx", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"),
    *("credentials.json", "client_secret*.json", "service-account*.json", "oauth_creds.json"),
)
_EXAMPLES = (".example", ".sample", ".md")
_DOWNLOADED = ("main.js", "manifest.json", "styles.css")
# These sign in nowhere, and their settings say how notes are written, which a second machine has to know.
_KEYLESS_PLUGINS = (
    *("calendar", "dataview", "obsidian-kanban", "obsidian-tasks-plugin", "periodic-notes", "templater-obsidian"),
)
_KEY_FIELD = re.compile(
    r'(?i)"[^"\n]{0,80}(?:(?<!hot)key(?!word)|token|secret|passw|passphrase|credential|auth(?!or(?!iz)))[^"\n]{0,80}"'
    r'\s*:\s*(?:"[^"]|[\[{]\s*[^\s\]}])'
)
_NAMED_BY_THE_USER = ("hotkeys.json", "types.json")  # their fields are commands and properties
_PROGRAM = re.compile(r"(?:^|/)(?:plugins/[^/]+/(?:main\.js|styles\.css)|\.[^/]+/.*\.css)$")  # full of `token = …`
_SHORTEST_KEY = 8


def is_allowed(repository: Repository, settings: Settings, path: str) -> bool:
    return any(fnmatchcase(path.removeprefix(repository.prefix), pattern) for pattern in settings[backup.ALLOW])


def is_key_file(path: str) -> bool:
    name = PurePosixPath(path).name.lower()
    return any(fnmatchcase(name, pattern) for pattern in _KEY_FILES) and not name.endswith(_EXAMPLES)


def is_plugin_data(repository: Repository, path: str) -> bool:
    """What a plugin wrote. No test of content would do: keys have any name and shape, and some are scrambled."""
    root, parts = repository.git.folder / repository.prefix, path.removeprefix(repository.prefix).split("/")
    for place in (place for place, name in enumerate(parts[:-1]) if name.lower() == "plugins"):
        config, inside = root.joinpath(*parts[:place]), parts[place + 1 :]
        is_hidden = any(name.startswith(".") for name in parts[:place])
        signs = (config / "app.json", config / "community-plugins.json", config / "plugins" / inside[0] / "main.js")
        is_note = not is_hidden and path.lower().endswith(".md")
        if not is_note and (is_hidden or inside[1:] == ["data.json"] or any(map(os.path.exists, signs))):
            plugin, name = inside[0], "/".join(inside[1:])
            return not (name in _DOWNLOADED or (name == "data.json" and plugin in _KEYLESS_PLUGINS))
    # A plugin's folder may be a link to another place in the vault.
    return parts[-1] == "data.json" and os.path.lexists(root.joinpath(*parts[:-1], "manifest.json"))


def line_with_key(repository: Repository, settings: Settings, base: str | None, path: str, data: bytes) -> int | None:
    """The first that seems to hold one. What the commit `base` has already is the user's own decision."""
    secrets, name = settings.secrets(), path.removeprefix(repository.prefix)
    try:
        text = None if len(data) > MAX_NOTE_BYTES or _PROGRAM.search(name) else decode(data).text
    except NotTextError:
        text = None
    if text is None:
        places = [data.find(secret.encode(errors="replace")) for secret in secrets if len(secret) >= _SHORTEST_KEY]
        return next((data.count(b"\n", 0, place) + 1 for place in places if place >= 0), None)
    is_settings = bool(re.search(r"(?:^|/)(?:\.|plugins/).*\.json$", name)) and not name.endswith(_NAMED_BY_THE_USER)

    def first(text: str) -> int | None:
        if is_settings and (field := _KEY_FIELD.search(text)):
            return text.count("\n", 0, field.start()) + 1
        if not (redacted := redact(text, secrets)).found:
            return None
        pairs = zip(text.split("\n"), redacted.text.split("\n"), strict=False)
        return next((number for number, (typed, left) in enumerate(pairs, 1) if typed != left), 1)

    if (line := first(text)) and base:
        known = set((repository.git.maybe("cat-file", "blob", f"{base}:{path}") or "").splitlines())
        known -= {row for row in known if is_settings and row.endswith(("[", "{"))}  # its value is on later lines
        return first("\n".join("" if row in known else row for row in text.split("\n")))
    return line


def check_history(repository: Repository, settings: Settings, commit: str) -> None:
    """The commits that the remote lacks may be the user's own, and have files that we would never commit."""
    options = ("--format=", "-c", "--root", "--no-renames", "--no-follow", "--no-show-signature", "--full-history")
    log = ("log", *options, commit, "--not", f"--remotes={repository.remote}")
    changed = repository.git(*log, "--name-only", "-z", "--diff-filter=d", "--", repository.prefix or ".")

    def gains_a_key(path: str) -> bool:
        patch = repository.git(*log, "-p", "--no-color", "--no-ext-diff", "--no-textconv", "--", path)
        return bool(_KEY_FIELD.search("\n".join(re.findall(r"(?m)^ ?\++(.*)", patch))))

    def is_on_the_remote(path: str) -> bool:
        return bool(repository.git("rev-list", "-1", f"--remotes={repository.remote}", "--", path))

    for path in sorted(set(filter(None, changed.split("\0")))):
        is_keyless = path.endswith(tuple(f"/plugins/{plugin}/data.json" for plugin in _KEYLESS_PLUGINS))
        is_data = is_plugin_data(repository, path)
        if is_keyless or (is_data and is_on_the_remote(path)):  # the user has chosen to keep it there
            is_data = gains_a_key(path)
        if (is_key_file(path) or is_data) and not is_allowed(repository, settings, path):
            raise BlockedError(
                f"commits that are not pushed yet hold {path.removeprefix(repository.prefix)}, which may hold a key."
                " If it holds none, add it to the backup_allow setting. Otherwise take it out of them, or move .git"
                " out of the vault and run `brain backup on REMOTE`"
            )
