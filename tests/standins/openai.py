"""A scripted server with OpenAI's chat completions."""

import json

from tests.standins.scripted import Scripted
from tests.standins.server import Reply

KEY = "openai-test-key-0123"


def events(records):
    return Reply(
        (f"data: {record}\r\n\r\n".encode() for record in records), headers={"Content-Type": "text/event-stream"}
    )


class OpenAI(Scripted):
    refuses = ()  # parameters that this server does not take
    longest_reply = 128_000

    @property
    def env(self):
        return {"OPENAI_API_URL": f"{self.url}/v1", "OPENAI_API_KEY": KEY, "BRAIN_MODEL": "openai:tiny"}

    def handle(self, request):
        if (given := request.headers["Authorization"]) != f"Bearer {KEY}":
            return _error(401, f"Incorrect API key provided: {given}")
        body = request.json
        if request.path != "/v1/chat/completions" or body["model"] == "missing":
            return _error(404, "The model does not exist")
        for name in self.refuses:
            if name in body:
                return _error(400, f"Unsupported parameter: '{name}' is not supported with this model.")
        limit = body.get("max_tokens") or body.get("max_completion_tokens") or self.longest_reply
        if limit > self.longest_reply:
            return _error(400, f"max_tokens is too large: {limit}. This model supports at most {self.longest_reply}.")
        contents = (message["content"] for message in body["messages"])
        prompt = "\n\n".join(content if isinstance(content, str) else content[0]["text"] for content in contents)

        def stream(pieces):
            thoughts, pieces, cut = self.within(limit, pieces)  # its reasoning is counted, and never shown
            choices = [{"delta": {"content": piece}, "finish_reason": None} for piece in pieces]
            choices.append({"delta": {}, "finish_reason": "length" if cut else "stop"})
            records = [{"choices": [{"index": 0, **choice}], "usage": None} for choice in choices]
            if body.get("stream_options", {}).get("include_usage"):
                counts = {"prompt_tokens": len(prompt.split()), "completion_tokens": len(thoughts + pieces)}
                records.append({"choices": [], "usage": counts})
            return events([*(json.dumps(record, ensure_ascii=False) for record in records), "[DONE]"])

        return self.play(prompt, stream)


def _error(status, message):
    return Reply({"error": {"message": message, "type": "invalid_request_error"}}, status)
