"""`config.toml` and `.env` as people type them. No message quotes a line, since it may hold a key."""

import io
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from secondbrain.encoding import NotTextError, TextFile, decode
from secondbrain.errors import ConfigError

if TYPE_CHECKING:
    from dotenv.parser import Binding

MOST_LINES_SORTED = 2000  # of a file with a broken line
LONGEST_VALUE = 100  # in lines
_SET_ASIDE = "# secondbrain: set aside, line "
# What a line that TOML refuses looks like, and what to do about it.
_SLIPS = (
    (r"\\", "Put a Windows path in 'single quotes'."),
    ("[“”‘’«»]", 'Use straight quotes: "like this".'),
    ("\u00a0", "The line has a no-break space. Type it again."),
    (r"(?i)=\s*(?:true|false)\s*$", "Write true and false in lower case."),
    (r"""^[^=]*$|=\s*[^\s"'\[]""", 'Write it as key = "value".'),
)


class Broken(NamedTuple):
    """A line that cannot be read. It stops only what needs the setting that it names."""

    name: str
    number: int
    message: str


def read(file: Path) -> TextFile:
    try:
        return decode(file.read_bytes())
    except FileNotFoundError:
        return TextFile()
    except (OSError, NotTextError) as error:
        raise ConfigError(f"Cannot read {file}: {error}") from error


def key_of(spelling: str) -> str:
    return re.sub(r"[- ]", "_", spelling.lower())


def read_toml(file: Path) -> dict[str, object]:
    """The key of a line that cannot be read has a `Broken` for its value."""
    values, broken = sort_toml(file, read(file).text)
    return {key_of(key): value for key, value in values.items()} | {line.name: line for line in broken}


def sort_toml(file: Path, text: str) -> tuple[dict[str, object], list[Broken]]:
    if not text:
        return {}, []
    import tomllib

    with suppress(ValueError, RecursionError):
        return tomllib.loads(text), []
    lines, good, broken = text.split("\n"), list[str](), list[Broken]()
    if len(lines) > MOST_LINES_SORTED:
        raise ConfigError(f"{file} is not valid TOML.")
    while (start := len(good)) < len(lines):
        spans_lines = re.search(r"=\s*(?:\[|\"{3}|'{3})", lines[start])
        for end in range(start + 1, min(start + LONGEST_VALUE, len(lines)) + 1 if spans_lines else start + 2):
            with suppress(ValueError, RecursionError):
                tomllib.loads("\n".join(good + lines[start:end]))
                good += lines[start:end]
                break
        else:
            if broken and broken[-1].number == start and "=" not in lines[start]:  # the rest of its list
                broken.append(broken[-1]._replace(number=start + 1))
                good.append("")
                continue
            key = key_of(_name_in(lines[start]))
            is_twice = key in map(key_of, tomllib.loads("\n".join(good)))
            slips = (advice for slip, advice in _SLIPS if re.search(slip, lines[start]))
            advice = "It sets a key a second time." if is_twice else next(slips, "Close its quotes and brackets.")
            broken.append(Broken(key, start + 1, f"{file}, line {start + 1}, is not valid TOML. {advice}"))
            good.append("")
    return tomllib.loads("\n".join(good)), broken


def read_env(file: Path) -> dict[str, str | Broken]:
    """By names in upper case."""
    values, broken = sort_env(file, read(file).text)
    return {**values, **{line.name: line for line in broken}}


def sort_env(file: Path, text: str) -> tuple[dict[str, str], list[Broken]]:
    if not text:
        return {}, []
    from dotenv.parser import parse_stream  # `dotenv_values` passes over a line that it cannot read

    lines, broken = text.split("\n"), list[Broken]()
    # An open quote swallows the lines below it, so they are read again without it.
    while bad := next((each for each in parse_stream(io.StringIO("\n".join(lines))) if _is_broken(each)), None):
        typed, number = bad.original
        number += typed.count("\n", 0, len(typed) - len(typed.lstrip()))
        message = f"{file}, line {number}: write it as NAME=value, and close any quotes."
        if len(lines) > MOST_LINES_SORTED or not "".join(lines[number - 1 : number]):
            raise ConfigError(message)
        broken.append(Broken(key_of(_name_in(lines[number - 1])).upper(), number, message))
        lines[number - 1] = ""
    pairs = (each[:2] for each in parse_stream(io.StringIO("\n".join(lines))))
    values = {name.upper(): value for name, value in pairs if name and value is not None}
    # TextEdit curls quotes.
    return {name: re.sub(r"^[“‘](.*)[”’]$", r"\1", value) for name, value in values.items()}, broken


def _is_broken(line: "Binding") -> bool:
    return line.error or (line.value is None and ":" in (line.key or ""))


def edited(text: str, broken: list[Broken], names: Collection[str], edit: Callable[[str], str]) -> str:
    """`edit` sees the broken lines as comments. Those that set one of `names` go, and the others stay as typed."""
    lines = text.split("\n")
    for line in broken[::-1]:
        lines[line.number - 1 : line.number] = [] if line.name in names else [f"{_SET_ASIDE}{line.number}"]
    return re.sub(rf"(?m)^{_SET_ASIDE}(\d+)$", lambda mark: text.split("\n")[int(mark[1]) - 1], edit("\n".join(lines)))


def _name_in(line: str) -> str:
    named = re.match(r"""\W*(?:(?:export|set)\s+|env:)?["']?(?:([\w -]+?)["']?\s*[=:]|([\w-]+))""", line)
    return (named[1] or named[2]) if named else ""
