import signal
import threading

import click

from secondbrain.brain import Brain
from secondbrain.frontends.cli.common import open_brain
from secondbrain.frontends.cli.output import safe


@click.command("bot")
def command() -> None:
    """Run the Telegram bot, and with it the schedule.

    It needs a token from @BotFather (TELEGRAM_BOT_TOKEN) and your user id (ALLOWED_USER_IDS).
    Started without an id, it admits nobody and tells you yours.
    """
    from secondbrain.frontends.telegram.poller import run

    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From a thread, since the signal may come while this one holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    run(Brain(open_brain().settings, _log), stop, _log)
    _log("Stopped.")


def _log(line: str) -> None:
    click.echo(safe(line), err=True)
