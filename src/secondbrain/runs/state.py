"""`state.db`: what we remember about a vault but can afford to lose."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from secondbrain.errors import BrainError


@dataclass(frozen=True)
class Schema:
    """One feature's tables. To change them, append a migration: released ones are never edited."""

    name: str
    migrations: Sequence[str]  # each holds statements separated by `;`


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite, which keeps no checksums, has not seen."""


_GARBLED = ("Could not decode to UTF-8", "malformed JSON")  # we store neither


class State:
    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder = folder
        self.path = folder / "state.db"
        self.notify = notify

    @contextmanager
    def transaction(self, schema: Schema) -> Iterator[sqlite3.Connection]:
        """One durable transaction with `schema` up to date. Keep it short, and do not nest it."""
        try:
            with closing(self._begin(schema)) as db:
                yield db
                db.commit()
        except sqlite3.Error as error:
            if self._is_damaged(error):
                self._set_aside()
                raise BrainError(f"{self.path} was damaged, and starts afresh.") from error
            if _code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY) and not self.path.exists():
                raise BrainError(f"{self.path} was deleted while in use.") from error
            raise BrainError(f"Cannot use {self.path}: {error}") from error

    def compact(self) -> None:
        """Write the file anew, without the room that deleted rows have left, or anything that lay there."""
        try:
            with closing(sqlite3.connect(self.path, timeout=60, isolation_level=None)) as db:
                db.execute("vacuum")
        except sqlite3.Error as error:
            raise BrainError(f"Cannot compact {self.path}: {error}") from error

    def _begin(self, schema: Schema) -> sqlite3.Connection:
        try:
            return self._connect(schema)
        except sqlite3.DatabaseError as error:
            if not self._is_damaged(error):
                raise
            self._set_aside()
            return self._connect(schema)

    def _connect(self, schema: Schema) -> sqlite3.Connection:
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise BrainError(f"Cannot make {self.folder}: {error.strerror}") from error
        db = sqlite3.connect(self.path, timeout=60, isolation_level=None)
        try:
            db.row_factory = sqlite3.Row
            db.execute("pragma foreign_keys = on")
            db.execute("pragma secure_delete = on")
            db.execute("begin immediate")
            self._migrate(db, schema)
        except UnicodeDecodeError as error:  # SQLite's complaint quotes a garbled table definition
            db.close()
            raise DamageError(str(error)) from error
        except BaseException:
            db.close()
            raise
        return db

    def _migrate(self, db: sqlite3.Connection, schema: Schema) -> None:
        db.execute("create table if not exists schemas (name text primary key, version integer not null)")
        row = db.execute("select version from schemas where name = ?", (schema.name,)).fetchone()
        version = row[0] if row else 0
        if version > len(schema.migrations):
            raise BrainError(f"{self.path} was written by a newer secondbrain. Upgrade to use it.")
        if version < len(schema.migrations):
            for statement in ";".join(schema.migrations[version:]).split(";"):
                db.execute(statement)
            db.execute("replace into schemas values (?, ?)", (schema.name, len(schema.migrations)))

    def _is_damaged(self, error: sqlite3.Error) -> bool:
        """A row that is garbled shows only as a statement that makes no sense, so then the whole file is checked."""
        if is_damage(error) or _code(error) not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            return is_damage(error)
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as db:
                return bool(db.execute("pragma integrity_check(1)").fetchone()[0] != "ok")
        except sqlite3.Error as another:
            return is_damage(another)

    def _set_aside(self) -> None:
        kept = self.path.with_name(f"state.damaged-{time.time_ns()}.db")
        try:
            self.path.replace(kept)
            self.path.with_name("state.db-journal").unlink(missing_ok=True)
        except FileNotFoundError:  # another process has just done it
            return
        except OSError as error:
            raise BrainError(f"{self.path} is damaged, and cannot be set aside: {error.strerror}") from error
        self.notify(f"The undo history was damaged and starts afresh. No note is affected. The old file is {kept}.")


def is_damage(error: sqlite3.Error) -> bool:
    is_garbled = isinstance(error, DamageError) or str(error).startswith(_GARBLED)
    return is_garbled or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
