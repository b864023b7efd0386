"""A workspace on throwaway copies of the databases.

Merely reading may migrate, rebuild or count something. On copies, the checks can run the everyday code as it is.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from secondbrain.errors import BrainError
from secondbrain.local_models import supply
from secondbrain.local_models.files import Published
from secondbrain.runs.state import State, is_damage
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.index.meaning import Meaning

BUSY_SECONDS = 10


class Rehearsal(Workspace):
    def __init__(self, real: Workspace, folder: Path) -> None:
        super().__init__(real.settings, progress=lambda _, *done: real.progress("Reading notes", *done), clock=real.now)
        self.real = real
        self.state = State(folder / real.state.folder.name, self.notify)
        self._folder = folder

    @property
    def cache_dir(self) -> Path:
        return self._folder / "cache"

    def with_real_paths(self, text: str) -> str:
        text = text.replace(str(self.state.folder), str(self.real.state.folder))
        return text.replace(str(self.cache_dir), str(self.real.cache_dir))

    def meaning(self) -> "Meaning | None":
        return super()._meaning(is_wanted=True)

    def supply_of(self, model: Published, may_wait: bool = False) -> supply.Supply:
        """Nothing is fetched."""
        return supply.look(self.settings, model)

    def _meaning(self, is_wanted: bool, may_wait: bool = False) -> None:
        """So that no search loads a model or starts to make vectors."""


@contextmanager
def rehearsal(workspace: Workspace) -> Iterator[Rehearsal]:
    with tempfile.TemporaryDirectory(prefix="secondbrain-doctor-", ignore_cleanup_errors=True) as folder:
        copy = Rehearsal(workspace, Path(folder))
        try:
            yield copy
        finally:
            if "index" in vars(copy):  # Windows deletes no open file
                copy.index.close()


def copy_database(file: Path, to: Path) -> Literal["sound", "absent", "damaged"]:
    """A consistent copy, also while another process writes. A damaged one is not kept."""
    if not file.exists():
        return "absent"
    to.parent.mkdir(exist_ok=True)
    try:
        # Not `mode=ro`, which leaves SQLite's side files behind.
        with (
            closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", timeout=BUSY_SECONDS, uri=True)) as db,
            closing(sqlite3.connect(to)) as copy,
        ):
            db.execute("begin")
            db.execute("select count(*) from sqlite_master")  # takes the lock, for which a backup would wait for ever
            db.backup(copy)
            db.rollback()
            if copy.execute("pragma quick_check(1)").fetchone()[0] == "ok":
                return "sound"
    except sqlite3.Error as error:
        if not is_damage(error):
            raise BrainError(
                f"Cannot read {file}: {error}. Check its permissions, and that no other program holds it."
            ) from error
    to.unlink(missing_ok=True)
    return "damaged"
