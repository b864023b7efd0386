"""A dream from start to end: see what is due, find the distiller, and only then touch the vault."""

from secondbrain.memory.dream.dreaming import Dreamt, choose_distiller, dream
from secondbrain.memory.dream.scanning import Due
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace


def distil(workspace: Workspace, due: Due, command: str | None = None) -> Dreamt:
    if not due.logs:
        return Dreamt([], 0, 0, due.others)
    model = choose_distiller(workspace, due, command)
    ensure_vault(workspace)
    return dream(workspace, due, model)
