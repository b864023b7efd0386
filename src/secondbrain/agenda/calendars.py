"""The user's calendars: those of the setting, each with its last good copy in the cache, and the files they sent."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
from secondbrain.vault.files import text_note
from secondbrain.vault.links import name_of
from secondbrain.workspace import Workspace

ENDINGS = (".ics", ".ical", ".icalendar")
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


def events_of(workspace: Workspace, calendar: Calendar, first: date, last: date) -> ics.Read | None:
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
        workspace.notify(left_out(calendar.name, found))
    return found


def sent(workspace: Workspace) -> dict[str, bool]:
    """The calendars that were added as files, the oldest first, each with whether it is hidden.

    The note with its text tells such a file from any other in the vault.
    """
    files = [path for path in workspace.index.listing().attachments if path.lower().endswith(ENDINGS)]
    if not files:
        return {}
    resolver = workspace.index.resolver()
    notes = {path: resolver.named(name_of(text_note(path))) for path in files}

    def arrival(path: str) -> tuple[list[str], int]:
        """By its day's folder first, since git does not keep a file's time."""
        days = re.findall(r"\d{4}-\d\d-\d\d(?=/)", path)[-1:]
        with suppress(OSError):
            return days, workspace.vault.locate(path).stat().st_mtime_ns
        return days, 0

    return {path: any(map(workspace.hides, [path, *notes[path]])) for path in sorted(files, key=arrival) if notes[path]}


def sent_events(
    workspace: Workspace, paths: list[str], but: set[str], first: date, last: date
) -> tuple[list[Event], list[str]]:
    """Also gives the names of those that cannot be read. Events with an id in `but` are left out."""
    invitations, events, unread = ics.Invitations(), list[Event](), list[str]()

    def name(path: str) -> str:
        return "A calendar that you sent" if workspace.is_outward else path

    @contextmanager
    def reading(path: str) -> Iterator[None]:
        try:
            yield
        except BrainError as error:
            workspace.notify(f"{name(path)} is left out. {error}")
            unread.append(name(path))

    for path in paths:
        with reading(path):
            invitations.add(path, _file(workspace.vault.locate(path)))
    for path, data in invitations.calendars(but).items():
        with reading(path):
            found = ics.read(data, first, last, workspace.local)
            events += found.events
            if found.left_out:
                workspace.notify(left_out(name(path), found))
    return events, unread


def left_out(name: str, found: ics.Read) -> str:
    return f"{name} has events that are damaged or repeat too often, and are left out: {found.left_out}."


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
