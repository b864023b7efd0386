"""What every area of the facade is built on."""

import importlib
from typing import Any

from secondbrain.workspace import Workspace


class Late:
    """Our package, with each module imported when it is first named, so that a command loads only what it uses."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        package = importlib.import_module(self._name)
        found = getattr(package, name, None) or importlib.import_module(f"{self._name}.{name}")
        return Late(found.__name__) if hasattr(found, "__path__") else found


class Area:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
