"""A user who talks to the running bot through the stand-in for Telegram."""

import threading
import time
from contextlib import contextmanager
from datetime import UTC

from secondbrain.bot.store import Store
from secondbrain.frontends.telegram import poller
from tests.standins.deepgram import recording

PATIENCE_SECONDS = 90


def until(condition, seconds=PATIENCE_SECONDS, pause=0.2):
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "It did not happen."
        time.sleep(min(0.01 + waited / 5, pause))
    return result


def is_idle(telegram, home):
    return not telegram.updates and not Store(home.workspace()).jobs()


def entries(home):
    """Of every daily note."""
    workspace = home.workspace()
    return [entry for info in workspace.index.notes() for entry in workspace.note(info.path).entries]


class Bot:
    """Runs in this process, on `home`'s clock."""

    def __init__(self, home, telegram):
        self.home, self.telegram = home, telegram
        self._read = 0
        # The morning's brief is overdue at the start, and would race with a test's first message.
        home.env |= telegram.env | {"TZ": "UTC", "BRAIN_SYNC_SCHEDULE": "off", "BRAIN_BRIEF_SCHEDULE": "off"}
        telegram.clock = lambda: home.now.replace(tzinfo=UTC).timestamp()

    @contextmanager
    def running(self, **settings):
        stop = threading.Event()
        thread = threading.Thread(target=poller.run, args=(self.home.brain(**settings), stop, self.home.notices.append))
        thread.start()
        try:
            yield self
        finally:
            stop.set()
            thread.join()

    def settle(self):
        """Waits until the bot has nothing left to do, and gives what it has sent since the last time."""
        until(lambda: is_idle(self.telegram, self.home))
        new, self._read = self.telegram.messages[self._read :], len(self.telegram.messages)
        return new

    def say(self, text=None, **fields):
        self.last = self.telegram.write(text, **fields)
        return self.settle()

    def speak(self, words, **fields):
        return self.say(voice=self.telegram.file(recording(words), mime_type="audio/ogg"), **fields)

    def reply(self, earlier, text):
        self.last = self.telegram.reply(earlier, text)
        return self.settle()

    def press(self, message, label):
        self.telegram.press(message.data(label))
        return self.settle()

    def edit(self, message, **fields):
        self.telegram.edit(message, **fields)
        return self.settle()

    def reaction(self, message):
        return self.telegram.reactions.get(message["message_id"], [None])[0]

    @property
    def texts(self):
        return [entry.text for entry in entries(self.home)]

    @property
    def tasks(self):
        return [(task.title, task.due and str(task.due)) for task in self.home.brain().tasks.list()]
