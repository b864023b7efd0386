"""A scripted Ollama.

with Ollama("First reply.", {"items": []}, HANG).serving(home) as model:
    home.brain(model_timeout=0.2).answers.ask("…")
assert "…" in model.prompts[0]
"""

import json
from contextlib import contextmanager

from tests.standins.scripted import HANG, Scripted
from tests.standins.server import Reply

__all__ = ["HANG", "Ollama", "capable"]


def capable(prompt):
    """A reply that every job accepts."""
    return {"items": [], "requests": [], "accepted": []} if "JSON Schema" in prompt else "It is on Friday."


class Ollama(Scripted):
    """It has every model but `missing`, and counts a token for each word. `think: false` stops no reasoning."""

    loose_reply = None  # what it says when it ignores `format`, as some releases do with `think: false`
    sees = True  # one that does not is still asked, without the image

    @contextmanager
    def serving(self, home, hosted=False):
        """Be `home`'s model for every job. A hosted one may not see private folders."""
        with self:
            home.env |= {"SB_OLLAMA_URL": self.url, "BRAIN_MODEL": "ollama:tiny" + (":cloud" if hosted else "")}
            yield self

    def handle(self, request):
        if (request.method, request.path) == ("POST", "/api/show"):
            return Reply({"capabilities": ["completion", *["vision"] * self.sees]})
        if (request.method, request.path) != ("POST", "/api/chat"):
            return Reply("404 page not found", 404)
        body = request.json
        if body["model"] == "missing":
            return Reply({"error": "model 'missing' not found"}, 404)
        prompt = "\n\n".join(message["content"] for message in body["messages"])
        size, context = len(prompt.split()), body.get("options", {}).get("num_ctx", 4096)
        if size > context:
            if body.get("truncate", True):
                prompt = " ".join(prompt.split()[-context // 2 :])
            else:
                return Reply({"error": "the input length exceeds the context length"}, 400)

        def stream(pieces):
            if self.loose_reply and "format" in body and body.get("think") is False:
                pieces = [self.loose_reply]
            thoughts, pieces, cut = self.within(body.get("options", {}).get("num_predict"), pieces)
            parts = [*({"content": "", "thinking": each} for each in thoughts), *({"content": each} for each in pieces)]
            records = [{"message": {"role": "assistant", **part}, "done": False} for part in parts]
            reason = "length" if cut else "stop"
            end = {"done": True, "done_reason": reason, "prompt_eval_count": size, "eval_count": len(parts)}
            records.append({"message": {"role": "assistant", "content": ""}, **end})
            lines = (json.dumps({"model": body["model"], **record}).encode() + b"\n" for record in records)
            return Reply(lines, headers={"Content-Type": "application/x-ndjson"})

        return self.play(prompt, stream)
