"""The user's own calendars: files and addresses, each with its last good copy in the cache folder."""

import hashlib
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from urllib.parse import urlsplit

from secondbrain import atomic
from secondbrain.agenda import ics
from secondbrain.agenda.events import Event
from secondbrain.config.calendars import CALENDARS
from secondbrain.errors import BrainError, ServiceError
from secondbrain.paths import expanded, is_file
from secondbrain.privacy import is_own_network
from secondbrain.sources.document import MAX_FILE_BYTES
from secondbrain.workspace import Workspace

FRESH_SECONDS = 10 * 60
RETRY_SECONDS = 2 * 60  # so that a server that is down does not hold up every question


@dataclass(frozen=True, repr=False)
class Calendar:
    number: int
    place: str  # may be a credential, so messages say `name`

    @property
    def is_address(self) -> bool:
        return "://" in self.place

    @property
    def name(self) -> str:
        """What looks like no path may be an address that lacks its start, so it gets only a number."""
        known = ""
        with suppress(ValueError):
            if self.is_address:
                known = urlsplit(self.place).hostname or ""
            elif expanded(self.place).is_absolute() or is_file(expanded(self.place)):
                known = Path(self.place).name
        return f"Calendar {self.number} ({known})" if known else f"Calendar {self.number}"


def calendars(workspace: Workspace) -> list[Calendar]:
    return [Calendar(number, place) for number, place in enumerate(workspace.settings[CALENDARS], 1)]


def events_of(workspace: Workspace, calendar: Calendar, first: date, last: date) -> list[Event] | None:
    """None if neither it nor a copy can be read. Whatever went wrong is told in a notice."""
    key = calendar.place if calendar.is_address else str(expanded(calendar.place).absolute())
    copy = workspace.cache_dir / "calendars" / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:32]}.ics"
    try:
        found = _current(workspace, calendar, copy, first, last)
    except BrainError as error:
        try:
            found = ics.read(copy.read_bytes(), first, last, workspace.local)
            saved = workspace.local(datetime.fromtimestamp(copy.stat().st_mtime).astimezone())
        except (OSError, BrainError):
            workspace.notify(f"{calendar.name} is left out. {error}")
            return None
        workspace.notify(f"{calendar.name} is shown as it was on {saved:%Y-%m-%d at %H:%M}. {error}")
    if found.left_out:
        workspace.notify(left_out(calendar, found))
    return found.events


def left_out(calendar: Calendar, found: ics.Read) -> str:
    return f"{calendar.name} has events that are damaged or repeat too often, and are left out: {found.left_out}."


def fetch(workspace: Workspace, calendar: Calendar) -> bytes:
    """No error holds the address."""
    if not calendar.is_address:
        return _file(expanded(calendar.place))
    from secondbrain.sources.context import Context
    from secondbrain.sources.web import download

    address = re.sub(r"(?i)^webcals?://", "https://", calendar.place)
    if not re.match(r"(?i)https?://" if is_own_network(address) else r"(?i)https://", address):
        raise ServiceError("Its address must start with https:// or webcal://.")
    # The user chose this host, so it may be on their own network. One that a redirect names may not.
    return download(address, Context(workspace, trusted=True), "Its address")[0].content


def _current(workspace: Workspace, calendar: Calendar, copy: Path, first: date, last: date) -> ics.Read:
    failure = copy.with_suffix(".failed")
    if calendar.is_address:
        with suppress(OSError, ServiceError):
            if _is_younger(copy, FRESH_SECONDS):
                return ics.read(copy.read_bytes(), first, last, workspace.local)
        with suppress(OSError):
            if _is_younger(failure, RETRY_SECONDS):
                raise ServiceError(failure.read_text(encoding="utf-8", errors="replace"))
    try:
        data = fetch(workspace, calendar)
        found = ics.read(data, first, last, workspace.local)
    except BrainError as error:
        if calendar.is_address:
            _keep(failure, str(error).encode())
        raise
    _keep(copy, data)
    return found


def _file(file: Path) -> bytes:
    if not is_file(file):
        raise ServiceError("There is no such file.")
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise ServiceError(f"It is larger than {MAX_FILE_BYTES >> 20} MB.")
        return file.read_bytes()
    except OSError as error:
        raise ServiceError(f"It cannot be read: {error.strerror}.") from None


def _is_younger(file: Path, seconds: int) -> bool:
    return abs(time.time() - file.stat().st_mtime) < seconds


def _keep(file: Path, data: bytes) -> None:
    with suppress(OSError):  # a full disk costs the copy, not the agenda
        atomic.write(file, data, durable=False)
