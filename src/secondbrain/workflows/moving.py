"""Move a note with its links, and with its place on the forgetting curve."""

from secondbrain.garden import mover
from secondbrain.memory import access
from secondbrain.workspace import Workspace


def move(workspace: Workspace, name: str, destination: str, apply: bool = False) -> mover.Moved:
    moved = mover.move(workspace, name, destination, apply)
    if moved.run:
        access.carry_over(workspace, moved.old, moved.new)
    return moved
