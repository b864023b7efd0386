"""What stopped git, in our own words and with what to do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from secondbrain.errors import ServiceError
from secondbrain.git import LOCKED, STALE_LOCK_SECONDS, GitError


class BlockedError(ServiceError):
    """The user's branch cannot go on until they act, but the remote may well take another."""


_NO_ACCESS = "Check the address, and that this machine's key or token may read and write there"
# The first that matches wins. A sentence may quote the pattern's groups.
_CAUSES: tuple[tuple[str, type[ServiceError], str], ...] = (
    (
        r"(No space left on device|Disk quota exceeded|File too large)",
        ServiceError,
        "a file cannot be written ({0}). Make room on the disk",
    ),
    (
        r"dubious ownership in repository at '(.+?)'(?:\s|$)",
        ServiceError,
        "{0} belongs to another account, so git will not use it. Make it yours, or if you trust it, run"
        ' `git config --global --add safe.directory "{0}"`',
    ),
    (
        r"\[remote rejected\].*\(branch is currently checked out\)",
        BlockedError,
        "the remote has this branch checked out, so it takes no push. Use a remote made with `git init --bare`",
    ),
    (
        r"\[remote rejected\].*\((?:unpacker error|unable to migrate.*|failed to (?:update ref|write))\)",
        ServiceError,
        "the remote could not store the push. Check its disk, its permissions and its lock files",
    ),
    (
        r"(?s)^(?:.*?remote: +([^\n]*\w[^\n]*?) *\n)?.*\[remote rejected\]",
        BlockedError,
        "the remote refuses the push{quoted}. Check its rules for this branch, and its limits",
    ),
    (r"\[rejected\]", BlockedError, "the remote has commits that could not be brought in yet. Run `brain backup`"),
    (
        LOCKED.pattern,
        BlockedError,
        "another git is at work in the repository, or was killed there. If none is running, delete {0}.lock;"
        f" after {STALE_LOCK_SECONDS // 3600} hours that is done for you",
    ),
    (
        r"could not read (?:Username|Password)|Authentication failed|Permission denied \(.*password|error: 401",
        ServiceError,
        "the remote wants a password, and a backup has nobody to ask. Give git a credential helper that holds a valid"
        " one, or use an SSH key",
    ),
    (
        r"Permission denied \(",
        ServiceError,
        "the remote accepts none of this machine's SSH keys. Add a key that needs no passphrase there",
    ),
    (
        r"Host key verification failed",
        ServiceError,
        "ssh does not know the remote's host key, or it has changed. Connect once with `ssh`, and check the key",
    ),
    (
        r"(?i)error: 403|Permission to .* denied|access .*denied|access .*not granted|not allowed to|read.only\b(?! f)",
        ServiceError,
        f"the remote denies access. {_NO_ACCESS}",
    ),
    (
        r"(?i)not appear to be a git repository|repository .*not found|could not be found",
        ServiceError,
        f"no repository can be reached at the remote's address. {_NO_ACCESS}",
    ),
    (
        r"(?i)certificate",
        ServiceError,
        "the remote's certificate is not trusted here. Check the address, this machine's clock and its certificates",
    ),
    (
        r"(?i)unable to access 'http|resolve host|connect to|connection|timed out|unreachable|hung up|early EOF"
        r"|Could not read from remote",
        ServiceError,
        "the remote cannot be reached. Check the connection; the next backup catches up",
    ),
    (
        r"(Permission denied|Read-only file system|insufficient permission)",
        ServiceError,
        "git may not use a file of the repository ({0}). Check who owns the vault and its .git folder",
    ),
    (
        r"failed to push some refs",
        BlockedError,
        "the repository's pre-push hook refuses the push. Run `git push` in the vault to see why",
    ),
    (
        r"(?:Entry|working tree file) '(.+?)' (?:not uptodate|would be)",
        BlockedError,
        "the other machine changed {0}, which has changes here that are not committed. Commit them, or move it away",
    ),
    (r"'lfs' is not a git command", ServiceError, "the repository uses Git LFS, which is missing. Install it"),
    (
        r"filter .* failed",
        BlockedError,
        "a filter that .gitattributes names has failed. Install or repair it",
    ),
    (
        r"bad config line (\d+) in file (.+)",
        ServiceError,
        "line {0} of git's settings in {1} cannot be read. Put it right",
    ),
    (
        r"index file (?:corrupt|smaller)",
        ServiceError,
        "git's index is damaged. Delete .git/index and run `git reset`, which changes no note",
    ),
    (
        r"corrupt|is empty|bad object|not a git repository|unable to read (?:tree|[0-9a-f]{40})",
        ServiceError,
        "the repository is damaged. Move .git out of the vault, then run `brain backup on REMOTE`",
    ),
)


def explained(error: GitError) -> ServiceError:
    for pattern, kind, sentence in _CAUSES:
        if found := re.search(pattern, error.said):
            first = next(iter(found.groups()), None)
            return kind(sentence.format(*found.groups(), quoted=f", saying “{first[:200]}”" if first else ""))
    return ServiceError(f"git failed in a way that is new to us (“{error}”). Run `git status` in the vault to see more")


@contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except GitError as error:
        raise explained(error) from error
