"""Claude Code, Gemini CLI and Codex, as far as a prompt can make them read a file, and as they print a reply.

The model behind each repeats all that it was sent. Files are looked for in the folder `AGENT_FILES`.
"""

import json
import os
import re
import sys
from pathlib import Path


def sent(prompt, mention):
    files = (Path(os.environ["AGENT_FILES"], name) for name in re.findall(mention, prompt)) if mention else ()
    return "\n".join([prompt, *(file.read_text() for file in files if file.is_file())])


def claude(prompt):
    text = sent(prompt, None if os.environ.get("CLAUDE_CODE_DISABLE_ATTACHMENTS") == "1" else r'(?<!\S)@"?([^\s"]+)')
    result = {"type": "result", "is_error": "fail" in sys.argv, "result": text, "usage": {"output_tokens": 2}}
    # With `verbose` in the user's settings, every event is printed.
    print(json.dumps([{"type": "system"}, {"type": "assistant"}, result] if "verbose" in sys.argv else result))
    sys.exit(result["is_error"])


def gemini(prompt):
    text = sent(prompt, r'(?<!\\)@"?([^\s",;()]+)')
    if "describe" in sys.argv:
        own = Path(".gemini/settings.json")
        is_read = os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true" and own.exists()
        lists = not is_read or json.loads(own.read_text())["context"]["includeDirectoryTree"]
        places = (folder / name for folder in (Path.cwd(), *Path.cwd().parents) for name in (".gemini/.env", ".env"))
        text = f"lists folders: {lists}; {next(place.read_text() for place in places if place.exists())}"
    if "fail" in sys.argv:
        error = json.dumps({"session_id": "1", "error": {"type": "Error", "message": text, "code": 41}}, indent=2)
        sys.exit(f"Loaded cached credentials.\n{'[ERROR] ' * ('labelled' in sys.argv)}{error}")
    print(json.dumps({"response": text}, indent=2))


def codex(prompt):
    text = sent(prompt, r"\$([\w:-]+)")  # a skill
    if "fail" in sys.argv:
        print(json.dumps({"type": "turn.failed", "error": {"message": json.dumps({"error": {"message": text}})}}))
        sys.exit(1)
    print(json.dumps({"type": "item.completed", "item": {"type": "agent_message", "text": text}}))
