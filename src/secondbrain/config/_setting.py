"""One setting: its names, its default, and how a typed value is read."""

import re
from typing import Generic, TypeVar, cast

from secondbrain.config._files import Broken
from secondbrain.errors import ConfigError

T = TypeVar("T", bool, int, float, str, tuple[str, ...])

_SWITCHES = dict.fromkeys(("1", "true", "on", "yes"), True) | dict.fromkeys(("0", "false", "off", "no"), False)


class Setting(Generic[T]):
    """A key of `config.toml`. Its type is that of its default; `BRAIN_<KEY>` overrides it."""

    def __init__(
        self,
        key: str,
        default: T,
        help: str,
        env: tuple[str, ...] = (),  # other names for it in the environment
        choices: tuple[str, ...] = (),
        secret: bool = False,  # stored in `.env`, and never printed
        slips: str = "",  # where the default would leak or misplace words: the names that are surely meant for it
    ) -> None:
        self.default: T = default
        self.key, self.help, self.env = key, help, env
        self.choices, self.secret, self.slips = choices, secret, slips

    @property
    def env_names(self) -> tuple[str, ...]:
        return (f"BRAIN_{self.key.upper()}", *self.env)

    def parse(self, value: object, origin: str) -> T:
        if isinstance(value, Broken):
            raise ConfigError(value.message)
        if isinstance(value, str) and re.match(r"[A-Za-z]:(?:\\.*)?[\a\b\t\n\v\f\r]", value):  # as of "C:\notes"
            raise ConfigError(f"{origin}: put the Windows path of {self.key} in 'single quotes'")
        try:
            return cast(T, self._convert(value))
        except (KeyError, ValueError):
            kinds = {bool: "on or off", int: "a whole number", float: "a number", str: "text", tuple: "a list"}
            expected = " or ".join(self.choices) or kinds[type(self.default)]
            found = "" if self.secret else f", not {value!r}"
            raise ConfigError(f"{origin}: {self.key} must be {expected}{found}") from None

    def _convert(self, value: object) -> object:
        text = str(value).strip()
        if isinstance(self.default, tuple):
            parts = value if isinstance(value, list | tuple) else re.split(r",|; ", text.strip("[]"))
            return tuple(item for part in parts if (item := str(part).strip(" \"'“”‘’")))
        if isinstance(value, list | dict):
            raise ValueError
        if isinstance(self.default, bool):
            return _SWITCHES[text.lower()]
        if self.choices:
            word = text.lower()
            return (
                word if word in self.choices else self.choices[self.choices.index("on" if _SWITCHES[word] else "off")]
            )
        return type(self.default)(text)
