"""What the stand-ins for model servers share: a script of replies."""

import json
import re
import threading

from tests.standins.server import Reply, StandIn

HANG = object()  # a reply that never comes


class Scripted(StandIn):
    """Each request takes the next reply, and the last one repeats.

    A reply is text, a dict or list to send as JSON text, a `Reply` to send as it is, `HANG`, None to drop the
    connection, or a function from the prompt to any of these. `prompts` holds all the text of each request.

    A piece of a reply is one token. With `reasoning`, the model spends the tokens of that text first.
    """

    reasoning = ""

    def __init__(self, *replies):
        super().__init__()
        self.replies = list(replies)
        self.prompts = []
        self._closing = threading.Event()

    def __exit__(self, *details):
        self._closing.set()
        super().__exit__(*details)

    def play(self, prompt, stream):
        """`stream` turns the pieces of a text into the server's own kind of reply."""
        self.prompts.append(prompt)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(prompt) if callable(reply) else reply
        if reply is HANG:
            self._closing.wait(60)
            return None
        if reply is None or isinstance(reply, Reply):
            return reply
        text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
        return stream(_tokens(text))

    def within(self, limit, pieces):
        """The reasoning and the reply that fit a limit which counts both, and whether anything was cut."""
        thoughts = _tokens(self.reasoning)
        limit = limit or len(thoughts + pieces)
        return thoughts[:limit], pieces[: max(limit - len(thoughts), 0)], len(thoughts + pieces) > limit


def _tokens(text):
    return re.findall(r"\s*\S+|\s+", text)
