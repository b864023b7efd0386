"""A scripted Gemini API."""

import json
import re

from tests.standins.openai import events
from tests.standins.scripted import Scripted
from tests.standins.server import Reply

KEY = "gemini-test-key-0123"


class Gemini(Scripted):
    @property
    def env(self):
        return {"GEMINI_API_URL": self.url, "GEMINI_API_KEY": KEY, "BRAIN_MODEL": "gemini"}

    def handle(self, request):
        if request.headers["x-goog-api-key"] != KEY:
            return _error(400, "API key not valid. Please pass a valid API key.")
        route = re.fullmatch(r"/(v1|v1beta)/models/([^/]+):streamGenerateContent", request.path)
        if not route or route[2] == "missing" or (route[1] == "v1" and route[2].endswith("-latest")):
            return _error(404, "The model is not found.")
        body = request.json
        schema = json.dumps(body.get("generationConfig", {}).get("responseJsonSchema"))
        if request.query.get("alt") != "sse" or re.search(r'"(const|pattern|m..Length)": [^{]', schema):
            return _error(400, "Request contains an invalid argument.")
        if re.search(r'"enum": \[[^]]*""', schema) or schema.count('"maxItems"') > 1:
            return _error(400, "The specified schema has an empty enum value, or too many states for serving.")
        contents = [body.get("systemInstruction", {"parts": []}), *body["contents"]]
        prompt = "\n\n".join(part["text"] for content in contents for part in content["parts"] if "text" in part)

        def stream(pieces):
            _, pieces, cut = self.within(body.get("generationConfig", {}).get("maxOutputTokens"), pieces)
            parts = [{"text": "Let me think.", "thought": True}, *({"text": piece} for piece in pieces)]
            records = [{"candidates": [{"content": {"role": "model", "parts": [part]}}]} for part in parts]
            records[-1]["candidates"][0]["finishReason"] = "MAX_TOKENS" if cut else "STOP"
            records[-1]["usageMetadata"] = {
                "promptTokenCount": len(prompt.split()),
                "candidatesTokenCount": len(pieces),
            }
            return events(json.dumps(record, ensure_ascii=False) for record in records)

        return self.play(prompt, stream)


def _error(status, message):
    return Reply({"error": {"code": status, "message": message}}, status)
