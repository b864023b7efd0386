"""The installed sources: what each reads, what it takes, and whether it is set up."""

from dataclasses import dataclass

from secondbrain import plugins
from secondbrain.answers.router import is_ready
from secondbrain.errors import ConfigError
from secondbrain.sources.context import Context
from secondbrain.sources.source import Dated, description, load, own_fields
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Listed:
    name: str
    description: str
    arguments: list[str]
    ready: bool
    error: str | None  # why it cannot be used


def listed(workspace: Workspace) -> list[Listed]:
    """No service is asked."""
    found = []
    for name in plugins.names("sources"):
        try:
            source = load(name)
            arguments = [*own_fields(source), *(Dated.model_fields if issubclass(source.Arguments, Dated) else ())]
            ready = is_ready(source, Context(workspace, trusted=True))
            found.append(Listed(name, description(source), arguments, ready, None))
        except ConfigError as error:
            found.append(Listed(name, "", [], False, str(error)))
    return found
