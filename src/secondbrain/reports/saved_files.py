"""One TOML file for each report. They can name local files and webhooks, so they stand beside the settings."""

import re
import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from secondbrain import atomic
from secondbrain.config import Settings
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import ConfigError, NotFoundError, UsageError
from secondbrain.language.timetable import read_timetable
from secondbrain.reports import delivery
from secondbrain.runs import disk
from secondbrain.versions import check_version

VERSION = 1
_KINDS = {str: "text", bool: "true or false", list: "a list of texts"}


@dataclass(frozen=True)
class SavedReport:
    prompt: str = ""
    when: str = "off"
    to: list[str] = field(default_factory=list)  # default: where the user's other reports go, or else a note
    sources: list[str] = field(default_factory=list)
    entities: str = ""
    trusted: bool = False  # it may name local files and private addresses

    def check(self) -> None:
        if not self.prompt.strip():
            raise UsageError("A report needs a prompt.")
        read_timetable(self.when)
        for place in self.to:
            delivery.check(place)


def folder(settings: Settings) -> Path:
    return settings.config_dir / "reports"


def names(settings: Settings) -> list[str]:
    return sorted(file.stem for file in folder(settings).glob("[!.]*.toml"))


def load(settings: Settings, name: str) -> SavedReport:
    file = _existing(settings, name)
    try:
        values = tomllib.loads(decode(file.read_bytes()).text)
        check_version(values.pop("version", 1), VERSION, "It", UsageError)
        report = SavedReport(**{key.lower(): _typed(key.lower(), value) for key, value in values.items()})  # type: ignore[arg-type]
        report.check()
    except (OSError, NotTextError, tomllib.TOMLDecodeError, UsageError) as error:
        raise ConfigError(f"Cannot use {file}: {getattr(error, 'strerror', error)}") from None
    return report


def save(settings: Settings, name: str, report: SavedReport) -> Path:
    import tomlkit

    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise UsageError(f"{name!r} cannot name a report. Use up to 60 letters, digits and hyphens.")
    file = folder(settings) / f"{name}.toml"
    if name.casefold() in map(str.casefold, names(settings)):
        raise UsageError(f"There is a report {name} already. Edit it in {file.parent}, or remove it first.")
    text = tomlkit.dumps({"version": VERSION} | {key: value for key, value in asdict(report).items() if value})
    atomic.write(file, text.encode())
    return file


def remove(settings: Settings, name: str) -> None:
    disk.remove(_existing(settings, name))


def _existing(settings: Settings, name: str) -> Path:
    if name not in names(settings):
        raise NotFoundError(f"There is no saved report {name!r}. `brain saved` lists them.")
    return folder(settings) / f"{name}.toml"


def _typed(key: str, value: object) -> object:
    usual = asdict(SavedReport())
    if key not in usual:
        raise UsageError(f"A report has no {key!r}. It has {', '.join(usual)}.")
    kind = type(usual[key])
    value = [value] if kind is list and isinstance(value, str) else value
    if not isinstance(value, kind) or (isinstance(value, list) and not all(isinstance(one, str) for one in value)):
        raise UsageError(f"{key} must be {_KINDS[kind]}.")
    return value
