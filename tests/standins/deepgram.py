"""Deepgram's API for recorded speech. It hears the words that `recording` put into a file."""

import threading
from contextlib import contextmanager
from urllib.parse import parse_qs

from tests.standins.server import Reply, StandIn

KEY = "stand-in-deepgram-key"
_START = b"OggS\0"


def recording(words):
    return _START + words.encode()


def refusal(status, code, message):
    return Reply({"err_code": code, "err_msg": message, "request_id": "1"}, status)


class Deepgram(StandIn):
    """While `fault` is a `Reply`, each request gets it. While `ready` is cleared, requests wait."""

    def __init__(self):
        super().__init__()
        self.fault = None
        self.hints = []  # of the last request
        self.ready = threading.Event()
        self.ready.set()

    @contextmanager
    def serving(self, home):
        with self:
            home.env |= {"DEEPGRAM_API_URL": self.url, "DEEPGRAM_API_KEY": KEY}
            try:
                yield self
            finally:
                self.ready.set()

    def handle(self, request):
        self.ready.wait(60)
        if (request.method, request.path) not in (("POST", "/v1/listen"), ("GET", "/v1/auth/token")):
            return refusal(404, "NOT_FOUND", "Not found")
        if request.headers["Authorization"] != f"Token {KEY}":
            return refusal(401, "INVALID_AUTH", "Invalid credentials.")
        if self.fault:
            return self.fault
        if request.method == "GET":
            return Reply({"api_key_id": "1", "scopes": ["usage:write"]})
        self.hints = parse_qs(request.query_string).get("keyterm", [])
        if self.hints and request.query.get("model") != "nova-3":
            return refusal(400, "Bad Request", "Bad Request: keyterm is only supported for Nova-3.")
        if len(" ".join(self.hints).encode()) > 500:  # a token is at least a byte
            return refusal(400, "Bad Request", "Bad Request: Keyterm limit exceeded.")
        if not request.body.startswith(_START):
            return refusal(400, "Bad Request", "Bad Request: failed to process audio: corrupt or unsupported data")
        words = request.body.removeprefix(_START).decode()
        if request.query.get("language", "en") == "en" and not words.isascii():  # English is the default
            words = ""
        channel = {"alternatives": [{"transcript": words, "confidence": 0.99, "words": []}]}
        results = {"channels": [channel]}
        if request.query.get("utterances") == "true":
            results["utterances"] = list(_utterances(words, request.query.get("diarize") == "true"))
        return Reply({"metadata": {"request_id": "1", "duration": 1.0, "channels": 1}, "results": results})


def _utterances(words, with_speakers):
    """A line is one, and takes a minute. It has as many tabs before it as its speaker's number."""
    for number, line in enumerate(words.splitlines()):
        speaker = {"speaker": len(line) - len(line.lstrip("\t"))} if with_speakers else {}
        yield {"start": 60.0 * number + 0.4, "end": 60.0 * number + 59, "transcript": line.strip(), **speaker}
