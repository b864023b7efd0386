"""The assistant as a whole: the lanes, and the schedule beside them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from secondbrain.bot.store import Store
from secondbrain.chat import exchange
from secondbrain.errors import BrainError
from secondbrain.frontends.telegram import zones
from secondbrain.frontends.telegram.lanes import Lanes
from secondbrain.local_models import supply
from secondbrain.runs.locks import turn
from secondbrain.schedule import runner
from secondbrain.telegram import Telegram
from secondbrain.workspace import Workspace

CLOSING_SECONDS = 5


@contextmanager
def running(workspace: Workspace, telegram: Telegram) -> Iterator[Lanes]:
    """Wrong settings are refused here, at the start, and not by each message."""
    workspace.require_writable("the bot could keep nothing")
    workspace.require_vault()
    with turn(workspace.state, "bot") as ours:
        if not ours:
            raise BrainError(f"A bot is already running for the vault {workspace.root}.")
        store = Store(workspace)
        zones.restore(workspace, store)
        workspace.now()
        lanes, stop = Lanes(workspace, store, telegram), threading.Event()
        # Built now, because two threads that each built one would not share its lock and caches.
        _ = workspace.writer, workspace.index, workspace.outward.index
        exchange.warm_up(workspace)
        supply.obtain(workspace.settings)
        lanes.start()
        threading.Thread(target=runner.keep_time, args=(workspace, stop), name="schedule", daemon=True).start()
        try:
            yield lanes
        finally:
            stop.set()
            lanes.close(CLOSING_SECONDS)
            with suppress(BrainError), workspace.writer.locked():  # lets a write that has begun end
                pass
