"""Where a setting's value comes from: the environment, then `.env`, then `config.toml`."""

import importlib
import io
import os
import re
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from secondbrain import atomic
from secondbrain.config import _files
from secondbrain.config._files import Broken
from secondbrain.config._setting import Setting, T
from secondbrain.errors import ConfigError, UsageError
from secondbrain.paths import expanded
from secondbrain.versions import check_version

if TYPE_CHECKING:
    from secondbrain.config._cipher import Cipher
    from secondbrain.config.token_store import TokenStore

NAME = "secondbrain"
VERSION = 1  # of `config.toml`, and of the `.env` beside it


@cache
def all_settings() -> dict[str, Setting[Any]]:
    return {setting.key: setting for area in _areas() for setting in _declared_in(area)}


def _areas() -> list[str]:
    files = os.listdir(Path(__file__).parent)  # noqa: PTH208
    return sorted(name[:-3] for name in files if name[0] != "_" and name[-3:] == ".py" and name[-9:] != "_store.py")


def _declared_in(area: str) -> list[Setting[Any]]:
    module = importlib.import_module(f"{__package__}.{area}")
    return [item for item in vars(module).values() if isinstance(item, Setting)]


def _usual_folders() -> list[Path]:
    """For settings, data and caches. On Linux the library's imports would add a twentieth to a search."""
    if sys.platform == "linux":
        usual = {"CONFIG": ".config", "DATA": ".local/share", "CACHE": ".cache"}
        chosen = {kind: Path(os.environ.get(f"XDG_{kind}_HOME", "")) for kind in usual}
        return [(base if base.is_absolute() else Path.home() / usual[kind]) / NAME for kind, base in chosen.items()]
    import platformdirs

    folders = platformdirs.PlatformDirs(NAME, appauthor=False)
    return [folders.user_config_path, folders.user_data_path, folders.user_cache_path]


class Settings:
    """Look one up as `settings[core.READ_ONLY]`. `overrides` are command-line values, by key."""

    def __init__(self, overrides: Mapping[str, object] | None = None, environ: Mapping[str, str] | None = None) -> None:
        environ = os.environ if environ is None else environ
        if home := environ.get("BRAIN_HOME"):
            base = expanded(home).absolute()
            self.config_dir, self.data_dir, self.cache_dir = base / "config", base / "data", base / "cache"
            self.default_vault = base / "vault"
        else:
            self.config_dir, self.data_dir, self.cache_dir = _usual_folders()
            self.default_vault = Path.home() / "secondbrain"
        self.config_file, self.env_file = self.config_dir / "config.toml", self.config_dir / ".env"
        self._overrides = dict(overrides or {})
        self._environ = dict(environ)
        self._load_files()

    def __getitem__(self, setting: Setting[T]) -> T:
        found = self._find(setting)
        return setting.default if found is None else setting.parse(*found)

    def origin(self, setting: Setting[Any]) -> str | None:
        """Where the value was set, or None for the default."""
        found = self._find(setting)
        return None if found is None else found[1]

    def as_environment(self) -> dict[str, str]:
        """For a process of ours that should have the same settings."""
        overrides = {f"BRAIN_{key.upper()}": str(value) for key, value in self._overrides.items()}
        return dict(os.environ) | self._environ | overrides

    def unknown_keys(self) -> list[str]:
        keys = {key for key, value in self._toml.items() if not isinstance(value, Broken)}
        for area in ("core", "models", *_areas()):  # every command asks, and most files need only the first two
            if keys:
                keys -= {setting.key for setting in _declared_in(area)}
        return sorted(keys)

    def broken_lines(self) -> list[str]:
        """What is wrong with each."""
        return [value.message for value in (*self._toml.values(), *self._dotenv.values()) if isinstance(value, Broken)]

    def is_overridden(self, setting: Setting[Any]) -> bool:
        return setting.key in self._overrides

    def overridden(self, overrides: Mapping[str, object]) -> "Settings":
        return Settings(self._overrides | dict(overrides), self._environ)

    def unknown_variables(self) -> list[tuple[str, str]]:
        """Each name that looks meant for us and is not known, with its place. A key pasted alone is no name."""
        known = {name for setting in all_settings().values() for name in setting.env_names}
        found = {
            name: str(self.env_file)
            for name, value in self._dotenv.items()
            if isinstance(value, str) and value.strip("=")
        }
        found |= {name: "the environment" for name in self._environ if name[:6] == "BRAIN_" and name != "BRAIN_HOME"}
        return [(name, place) for name, place in found.items() if name not in known]

    @property
    def cipher(self) -> "Cipher":
        from secondbrain.config._cipher import Cipher
        from secondbrain.config.connections import ENCRYPTION_PASSWORD

        return Cipher(self.data_dir, lambda: self[ENCRYPTION_PASSWORD])

    @property
    def tokens(self) -> "TokenStore":
        from secondbrain.config.token_store import TokenStore

        return TokenStore(self.config_dir, self.cipher)

    def secrets(self) -> list[str]:
        """The keys in use, those that the web page stored too, so that they can be kept out of text."""
        keys: list[str] = []
        for setting in all_settings().values():
            found = self._find(setting) if setting.secret else None
            if not found or isinstance(found[0], Broken):
                continue
            if isinstance(setting.default, tuple):  # of a list, the addresses are secret, whatever their scheme
                keys += [item.partition("://")[2] for item in self[setting]]
            else:
                keys.append(str(found[0]).strip())
        return [*filter(None, keys), *self.tokens.secrets()]

    def save(self, key: str, value: str | None) -> None:
        """Store a setting for later commands, or remove it. Comments in the file are kept."""
        known = all_settings()
        if key not in known:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {close}?" for close in get_close_matches(key, known, 1))
            raise UsageError(f"There is no setting {key!r}.{hint}")
        if self._unreadable:
            raise ConfigError(self._unreadable.message)
        setting = known[key]
        parsed = None if value is None else setting.parse(value, "value")
        if setting.secret:
            self._save_secret(setting, value)
        else:
            self._save_plain(key, parsed)
        self._load_files()

    def _save_plain(self, key: str, value: object) -> None:
        import tomlkit

        def edit(text: str) -> str:
            document = tomlkit.parse(text or f"version = {VERSION}\n")
            spellings = [spelling for spelling in document if _files.key_of(spelling) == key]
            for spelling in spellings or [key]:
                if value is None:
                    document.pop(spelling, None)
                else:
                    document[spelling] = value
            return tomlkit.dumps(document)

        file = _files.read(self.config_file)
        text = _files.edited(file.text, _files.sort_toml(self.config_file, file.text)[1], [key], edit)
        # As UTF-8, which holds any value and is what TOML asks for. Line ends stay.
        atomic.write(self.config_file, file._replace(encoding="utf-8", bom=b"").encode(text))

    def _save_secret(self, setting: Setting[Any], value: str | None) -> None:
        from dotenv.parser import parse_stream

        def edit(text: str) -> str:
            others = (
                each for each in parse_stream(io.StringIO(text)) if (each.key or "").upper() not in setting.env_names
            )
            kept = "".join(each.original.string for each in others).rstrip("\n")
            quoted = re.sub(r"[\\']", r"\\\g<0>", value or "")
            added = "" if value is None else f"{(setting.env or setting.env_names)[0]}='{quoted}'"
            return "".join(f"{part}\n" for part in (kept, added) if part)

        text = _files.read(self.env_file).text
        broken = _files.sort_env(self.env_file, text)[1]
        atomic.write(self.env_file, _files.edited(text, broken, setting.env_names, edit).encode())

    def _find(self, setting: Setting[Any]) -> tuple[object, str] | None:
        if setting.key in self._overrides:
            return self._overrides[setting.key], "the command line"
        for variables, place in ((self._environ, "the environment"), (self._dotenv, self.env_file)):
            for name in setting.env_names:
                if variables.get(name):
                    return variables[name], f"{name} in {place}"
        if self._unreadable:
            return self._unreadable, "the settings' files"
        if setting.key in self._toml:
            return self._toml[setting.key], str(self.config_file)
        return self._slip(setting) if setting.slips else None

    def _slip(self, setting: Setting[Any]) -> tuple[Broken, str] | None:
        """A misspelt name, or the right one below a `[section]`."""
        inner = [(f"[{table}] ", key) for table, keys in self._toml.items() if isinstance(keys, dict) for key in keys]
        places = {
            str(self.config_file): [("", key) for key in self._toml] + inner,
            str(self.env_file): [("", name) for name in self._dotenv],
            "The environment": [("", name) for name in self._environ if name[:6] == "BRAIN_"],
        }
        for place, names in places.items():
            for section, name in names:
                if name not in setting.env_names and re.fullmatch(
                    rf"(?:brain_)?(?:{setting.slips})", _files.key_of(name)
                ):
                    told = (
                        f"{place} has {section}{name}, which is no setting. Run `brain config set {setting.key} VALUE`."
                    )
                    return Broken(name, 0, told), place
        return None

    def _load_files(self) -> None:
        """A file that cannot be read at all could hold any setting, so all of them fail when they are asked for."""
        self._toml: dict[str, object] = {}
        self._dotenv: dict[str, str | Broken] = {}
        self._unreadable: Broken | None = None
        try:
            self._dotenv = _files.read_env(self.env_file)
            toml = _files.read_toml(self.config_file)
            check_version(toml.pop("version", 1), VERSION, self.config_file, ConfigError)
            self._toml = toml
        except ConfigError as error:
            self._unreadable = Broken("", 0, str(error))
