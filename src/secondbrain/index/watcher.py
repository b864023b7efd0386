"""The vault's listing, kept up to date from the system's file events, for processes that run for long."""

import os
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import watchfiles

from secondbrain.vault.files import Listing, Vault, stamp

# Events can come late, or not at all on a network disk. So they are relied on only where a scan would be felt.
QUICK_SCAN_SECONDS = 0.03
RESCAN_SECONDS = 300


class Watcher:
    """Raises OSError when the system will not watch this many folders."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._lock = threading.Lock()
        self._events = watchfiles.watch(
            vault.root,
            watch_filter=None,
            debounce=20,
            step=1,
            rust_timeout=1,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        next(self._events)  # starts it before the first scan, so that nothing falls between the two
        self._listing: Listing | None = None
        self._scanned_at = self._scan_seconds = 0.0

    def listing(self, idle: bool = False) -> Listing:
        """The same object for as long as nothing changes. `idle` is for a look that nobody waits for."""
        with self._lock:
            changed = self._changed()
            overdue = time.monotonic() - self._scanned_at > RESCAN_SECONDS
            rescan = overdue if idle else self._scan_seconds < QUICK_SCAN_SECONDS
            known, self._listing = self._listing, None  # if the scan fails, the next look tries again
            self._listing = (known and not rescan and self._restamped(known, changed)) or self._scan()
            return self._listing

    def close(self) -> None:
        with self._lock:
            self._events.close()

    def _changed(self) -> set[str] | None:
        """None when there is no telling."""
        with suppress(StopIteration, OSError, RuntimeError, ValueError):
            paths = {Path(path).relative_to(self._vault.root).as_posix() for _, path in next(self._events)}
            return {path for path in paths if _matters(path)}
        return None

    def _restamped(self, listing: Listing, changed: set[str] | None) -> Listing | None:
        """None unless all that happened is that known notes were saved."""
        if changed is None or not all(path in listing.notes for path in changed):
            return None
        if not changed:
            return listing
        with suppress(OSError):
            files = {path: self._vault.root / path for path in changed}
            if not any(file.is_symlink() or not file.is_file() for file in files.values()):
                return replace(listing, notes=listing.notes | {path: stamp(os.lstat(f)) for path, f in files.items()})
        return None

    def _scan(self) -> Listing:
        self._scanned_at = time.monotonic()
        listing = self._vault.scan()
        self._scan_seconds = time.monotonic() - self._scanned_at
        return listing


def _matters(path: str) -> bool:
    """Git and Obsidian write to their own folders all day."""
    if path.startswith(".obsidian/"):
        return path.endswith(("templates.json", "daily-notes.json", "templater-obsidian/data.json"))
    return path == "." or "/." not in f"/{path}"
