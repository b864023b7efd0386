"""One vault with the shared parts that features work through. Each part is built when first used."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, tzinfo
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from secondbrain.config import Settings, core
from secondbrain.days import by_calendar, late_night
from secondbrain.errors import ConfigError, NotFoundError, ReadOnlyError, UsageError, VaultError
from secondbrain.paths import expanded, is_file, project_at, without_copy_marks
from secondbrain.vault.files import Vault, is_note

if TYPE_CHECKING:
    from secondbrain.gate import Gate
    from secondbrain.index.index import Index
    from secondbrain.index.meaning import Meaning
    from secondbrain.local_models.files import Published
    from secondbrain.local_models.supply import Supply
    from secondbrain.local_models.worker import Worker
    from secondbrain.runs.state import State
    from secondbrain.runs.writer import Writer
    from secondbrain.vault.layout import Layout
    from secondbrain.vault.note import Note

Notify = Callable[[str], None]  # something that the user should know, beside the result
Progress = Callable[[str, int, int], None]  # the job, how much is done, and the total


class Workspace:
    def __init__(
        self,
        settings: Settings,
        notify: Notify = lambda _: None,
        progress: Progress = lambda *_: None,
        clock: Callable[[], datetime] | None = None,
    ) -> None:
        self._inward: Workspace | None = None
        self.excerpted: set[str] = set()  # notes that were searched or looked up, until the gate has read them
        self._one_meaning = cache(self._new_meaning)  # so that the outward view loads no second model
        self._told: set[str] = set()
        self.settings = settings
        self.notify = notify
        self.progress = progress
        self._clock = clock
        self.is_default = not settings[core.VAULT]
        self.root = expanded(settings[core.VAULT] or settings.default_vault).resolve()

    @cached_property
    def _folder_name(self) -> str:
        import hashlib

        return hashlib.sha256(bytes(self.root)).hexdigest()[:16]

    def notify_once(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self.notify(notice)

    def now(self) -> datetime:
        """What the user's clock shows, without a zone."""
        return self._clock() if self._clock else datetime.now(self.zone).replace(tzinfo=None)

    def today(self) -> date:
        """The user's day, which may go on past midnight."""
        return self.spoken().date()

    def spoken(self, moment: datetime | None = None) -> datetime:
        """`moment`, or now, as one to count days from: its `date()` is the user's day."""
        moment = self.local(moment or self.now())
        return late_night(moment) if f"{moment:%H:%M}" < self.settings[core.DAY_ENDS] else by_calendar(moment)

    def local(self, moment: datetime) -> datetime:
        """`moment` as the user's clock showed it. One without a zone is taken to be that already."""
        return moment.astimezone(self.zone).replace(tzinfo=None) if moment.tzinfo else moment

    def zoned(self, moment: datetime) -> datetime:
        """For reading dates: "3pm EST" has to be brought to the user's clock."""
        return moment.replace(tzinfo=self.zone)

    @property
    def zone(self) -> tzinfo | None:
        """None is the system's."""
        name = self.settings[core.TIMEZONE]
        if not name:
            return None
        import zoneinfo

        try:
            return zoneinfo.ZoneInfo(name)
        except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
            origin = self.settings.origin(core.TIMEZONE)
            if origin == "TZ in the environment":  # a form such as `UTC+3`, which the system reads itself
                return None
            raise ConfigError(f"{origin}: {name!r} is not a time zone. Use a name such as Europe/Berlin.") from None

    def redact(self, text: str) -> str:
        """Take credentials out of text that is about to be stored, keep them encrypted, and say so."""
        from secondbrain.config.redacted_store import redact_and_keep

        return redact_and_keep(text, self.settings, self.notify)

    @cached_property
    def gate(self) -> "Gate":
        from secondbrain.gate import Gate

        return Gate(self)

    @property
    def is_outward(self) -> bool:
        return self._inward is not None

    @property
    def outward(self) -> "Workspace":
        """The vault for a reader beyond this machine: no private note is found, read or listed."""
        return self if self.is_outward else self._outward

    @cached_property
    def _outward(self) -> "Workspace":
        import copy

        _ = self.gate, self.state  # built first, so that both have the same
        view = copy.copy(self)
        view._inward = self
        vars(view).pop("index", None)
        return view

    @cached_property
    def vault(self) -> Vault:
        if not self.root.is_dir() and (self.root.exists() or not self.is_default):
            problem = "is not a folder" if self.root.exists() else "does not exist"
            raise VaultError(
                f"The vault {self.root} (from {self.settings.origin(core.VAULT) or 'the default'}) {problem}."
                " Check the path and that its disk is mounted, or make it with `brain init`."
            )
        return Vault(self.root, self.settings[core.EXCLUDE], self.is_default, self._held_notes, self._our_places)

    def _our_places(self) -> dict[str, str]:
        try:
            return self.layout.places(self.spoken())
        except (VaultError, UsageError, ConfigError):  # reading goes on, and the next write names the cause
            return {}

    def _held_notes(self) -> bool:
        from secondbrain.runs.journal import Journal

        return self.state.path.exists() and Journal(self.state).left_files()

    def require_vault(self) -> None:
        """For work that may not touch the vault, and should not go on without one."""
        self.vault.check_mounted()

    def require_writable(self, consequence: str) -> None:
        """For refusing early, or what the writer would not see. `consequence` is such as "nothing was synced"."""
        if self.settings[core.READ_ONLY]:
            raise ReadOnlyError(f"The vault is read-only (the read_only setting), so {consequence}.")

    @property
    def layout(self) -> "Layout":
        """Worked out afresh each time: the user may change folders while we run."""
        from secondbrain.vault.layout import Layout

        return Layout(self.vault, self.settings)

    @cached_property
    def state(self) -> "State":
        from secondbrain.runs.state import State

        return State(self.settings.data_dir / self._folder_name, self.notify)

    @cached_property
    def writer(self) -> "Writer":
        if self._inward:  # a second lock on the same file would wait for the first
            return self._inward.writer
        from secondbrain import plugins
        from secondbrain.config import backup, tasks
        from secondbrain.runs.outside import Outside
        from secondbrain.runs.writer import Writer

        def sync_tasks() -> Any:  # task lists lie above this layer, and are reached as plugins
            return plugins.load("task_lists", tasks.list_name(self.settings)).open_list(self).sync()

        def back_up(writer: Writer, pull: bool, push: bool) -> tuple[bool, list[str]]:
            if not self.settings[backup.BACKUP]:
                return True, []
            from secondbrain.backup import exchange

            done = exchange.back_up(writer, self.settings, pull, push)
            return done.error is None, done.problems

        outside = Outside(back_up, sync_tasks, self.notify)
        return Writer(self.vault, self.state, self.settings[core.READ_ONLY], self.now, self.notify, outside)

    @property
    def cache_dir(self) -> Path:
        return self.settings.cache_dir / self._folder_name

    @property
    def results_dir(self) -> Path:
        """For what is dear to work out from the notes, and may be deleted at any time."""
        return self.cache_dir / "results"

    @cached_property
    def index(self) -> "Index":
        from secondbrain.index.index import Index

        return Index(
            self.vault,
            self.cache_dir / "index.db",
            self._daily_format,
            self.today,
            self.progress,
            self.notify,
            self._meaning,
            self.hides if self.is_outward else None,
            self.excerpted.update,
            partial(self.in_background, "index", "--documents"),
        )

    def is_private(self, path: str) -> bool:
        from secondbrain.config.models import PRIVATE_FOLDERS
        from secondbrain.privacy import FOLDER, is_private

        patterns = self.settings[PRIVATE_FOLDERS]
        names = {path, without_copy_marks(path)}  # a copy of a private note is private
        return bool(patterns) and any(is_private(name, {*patterns, FOLDER}, self.root) for name in names)

    def private_patterns_unused(self) -> list[str]:
        """One that matches nothing is most likely misspelt, and then hides nothing."""
        from secondbrain.config.models import PRIVATE_FOLDERS
        from secondbrain.privacy import FOLDER, is_private

        chosen = [pattern for pattern in self.settings[PRIVATE_FOLDERS] if pattern != FOLDER]
        listing = self.vault.scan() if chosen else None
        notes = [*listing.notes, *listing.documents] if listing else []
        return [pattern for pattern in chosen if not any(is_private(path, [pattern], self.root) for path in notes)]

    def layout_for(self, *sources: str) -> "Layout":
        """Where to write what is made from these notes. From a private one, that is within its own private folder."""
        from secondbrain.privacy import FOLDER
        from secondbrain.vault.layout import Layout

        source = next((path for path in sources if path and self.is_private(path)), None)
        if source is None:
            return self.layout
        names = source.split("/")[:-1]
        folders = ("/".join(names[:depth]) for depth in range(1, len(names) + 1))
        folder = next((folder for folder in folders if self.is_private(folder)), FOLDER)
        return Layout(self.vault, self.settings, folder, self.is_private)

    def hides(self, path: str) -> bool:
        return self.is_outward and not self.gate.admits(path)

    def note(self, path: str) -> "Note":
        """For a document or a canvas, the text that the index has of it."""
        from secondbrain.vault.note import Note

        stored = None if is_note(path) else self.index.stored_text(path)
        return Note(path, self.vault.read(path) if stored is None else stored, self._daily_format())

    def find_note(self, name: str, or_document: bool = False) -> str:
        """The path of the note that a user means by a path, a file on disk, or a name as in a link."""
        file = expanded(name).absolute() if name and "\0" not in name else self.root
        if is_file(file) and file.resolve().is_relative_to(self.root):
            name = file.resolve().relative_to(self.root).as_posix()
        with self.index.steady():
            path = self.index.resolver().resolve(name.removeprefix("[[").removesuffix("]]"))
            is_document = bool(or_document and path in self.index.listing().documents)
            if path and is_document and not self.hides(path):
                path = self.index.open_document(path)
        if path and (is_note(path) or is_document) and not self.hides(path):
            self.excerpted.add(path)
            return path
        if is_file(file) and not self.is_outward:
            raise UsageError(f"{name} is not a note of the vault {self.root}")
        raise NotFoundError(f"There is no note {name!r} in {self.root}")

    def supply_of(self, model: "Published", may_wait: bool = False) -> "Supply":
        """It is fetched if need be, and the user is told once while it is not there."""
        from secondbrain.local_models import supply

        found = supply.obtain(self.settings, model, self.progress if may_wait else None)
        if found.notice:
            self.notify_once(found.notice)
        return found

    def local_model(self, job: str, may_wait: bool = False) -> "Worker | None":
        from secondbrain.config.models import LOCAL_MODELS

        if not self.settings[LOCAL_MODELS]:
            return None
        from secondbrain.local_models import files, worker

        folder = self.supply_of(files.MODELS[job], may_wait).folder
        return worker.worker_for(folder, job) if folder else None

    def _meaning(self, is_wanted: bool, may_wait: bool = False) -> "Meaning | None":
        """Unless the user has set `vectors`, only the local model makes them, and only where they are wanted."""
        from secondbrain.config import vectors

        is_chosen = bool(self.settings.origin(vectors.VECTORS))
        if not (self.settings[vectors.VECTORS] and (is_chosen or is_wanted)):
            return None
        from secondbrain.config.models import LOCAL_MODELS

        is_another = self.settings[vectors.PROVIDER] != "local" or self.settings[vectors.MODEL]
        if is_chosen and (is_another or not self.settings[LOCAL_MODELS]):
            return self._one_meaning(None)
        worker = self.local_model("language", may_wait)
        return self._one_meaning(worker) if worker else None

    def _new_meaning(self, worker: "Worker | None") -> "Meaning":
        from secondbrain.index.encoders import encoder_for
        from secondbrain.index.index import VECTORS_FILE
        from secondbrain.index.meaning import Meaning
        from secondbrain.index.vectors import Vectors

        vectors = Vectors(
            self.cache_dir / VECTORS_FILE, encoder_for(self.settings, self.gate, worker), self.gate.admits
        )
        return Meaning(vectors, partial(self.in_background, "index"), self.notify)

    @cached_property
    def project(self) -> str:
        """The name of the git repository that this process runs in."""
        with suppress(OSError):  # the folder has been deleted
            return project_at(Path.cwd(), self.root)
        return ""

    def in_background(self, *words: str) -> None:
        """Start a `brain` command on this vault, which outlives this process."""
        import subprocess
        import sys

        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", "secondbrain", "--vault", str(self.root), *words]
        environment = self.settings.as_environment()
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True)

    def _daily_format(self) -> str:
        try:
            return self.vault.obsidian.daily_format
        except VaultError:  # reading goes on, and the scan names the damaged file
            return ""
