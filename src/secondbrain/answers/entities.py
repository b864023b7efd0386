"""A YAML file of customers or projects, each with the sources that hold what concerns it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from secondbrain.answers.router import VAULT, Request, Router, source_name
from secondbrain.encoding import decode
from secondbrain.errors import UsageError
from secondbrain.language.lexicon import Lexicon
from secondbrain.paths import expanded
from secondbrain.sources.source import load, own_fields
from secondbrain.vault import yaml_text

MAX_BYTES = 1024 * 1024
_OTHERS_TOO = Lexicon("requests").fill(r"\b{others_too}\b")
_FORM = "It must hold `entities:`, a list of which each item has a `name` and lists such as `slack: [general]`."


@dataclass(frozen=True)
class Entity:
    name: str
    requests: list[Request]
    topics: list[str]  # to look up in the vault


def read_file(path: str) -> bytes:
    try:
        with expanded(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None


def holds_entities(name: str, data: bytes) -> bool:
    try:
        return name.lower().endswith((".yaml", ".yml")) and "entities" in _mapping(_parse(name, data))
    except UsageError:
        return False


def read_entities(name: str, data: bytes, only: Sequence[str], router: Router) -> list[Entity]:
    listed = _mapping(_parse(name, data)).get("entities")
    if not isinstance(listed, list) or not listed:
        raise UsageError(f"{name} lists no entities. {_FORM}")
    entities = []
    for number, item in enumerate(map(_mapping, listed), 1):
        title = item.pop("name", None)
        if not isinstance(title, str) or not title.strip():
            raise UsageError(f"{name}: entity {number} has no name. {_FORM}")
        try:
            entities.append(_entity(" ".join(title.split()), item, router))
        except UsageError as error:
            raise UsageError(f"{name}, under {title}: {error}") from None
    known = {entity.name.lower() for entity in entities}
    if unknown := [wanted for wanted in only if wanted.lower() not in known]:
        raise UsageError(f"{name} has no entity {unknown[0]!r}.")
    return [entity for entity in entities if not only or entity.name.lower() in map(str.lower, only)]


def named_in(question: str, entities: list[Entity]) -> list[Entity]:
    """Those that the question asks about by name. None when it speaks of the others too."""
    if re.search(_OTHERS_TOO, question, re.IGNORECASE):
        return []
    # Not within the name of a file or a channel, such as globex.yaml.
    patterns = (rf"(?<![\w#/.-]){re.escape(entity.name)}(?![\w/-]|\.\w)" for entity in entities)
    return [one for one, pattern in zip(entities, patterns, strict=True) if re.search(pattern, question, re.IGNORECASE)]


def _entity(name: str, lists: dict[str, object], router: Router) -> Entity:
    entity = Entity(name, [], [])
    for key, values in lists.items():
        source = source_name(key)
        for value in filter(None, values if isinstance(values, list) else [values]):
            if not isinstance(value, str if source == VAULT else str | dict):
                raise UsageError(f"{key} must be a list of names.")
            if source == VAULT:
                entity.topics.append(str(value))
                continue
            arguments = value if isinstance(value, dict) else {next(iter(own_fields(load(source))), ""): value}
            # The file may come from someone else, and was not typed on the command line.
            entity.requests.append(replace(router.request(source, arguments, "you"), trusted=False))
    return entity


def _parse(name: str, data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is larger than {MAX_BYTES >> 20} MB.")
    try:
        return yaml_text.load(decode(data).text)
    except ValueError as error:
        raise UsageError(f"Cannot read {name}: {error}.") from None


def _mapping(value: object) -> dict[str, object]:
    return {str(key).strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
