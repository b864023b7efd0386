"""The wording that announces a task, or shows that it is none: each language's `todos.toml`, and shared shapes."""

import re
from collections import defaultdict

from secondbrain.language.lexicon import USUAL, Lexicon, known

CUES = Lexicon("todos")
_KINDS = ("reminder", "plain", "weak", "asked", "dropped", "future", "impersonal", "owing")  # as they are tried
CUE = rf"\b(?:{'|'.join(f'(?P<{kind}>{{cue.{kind}}})' for kind in _KINDS)})(?= |$)"
LABEL = r"{label}\s*(?::|[-—–]\s)\s*"
DAY = r"\b(?:{calendar:weekday}|{calendar:month}|{calendar:ordinal}|{near_day})\b"
DONE = r"(?:[-—–:,(]\s*{done_after}\)?|[✓✔✅]|{done_last})[.!\s]*$|^(?:\[x\]|[✓✔✅]|{done_label}(?: \w+)?:)"


def slots(match: re.Match[str]) -> dict[str, str]:
    """Its groups. One that matched nothing, or that this wording lacks, is empty."""
    return defaultdict(str, match.groupdict(""))


def usual(name: str) -> str:
    """Words that we add only to read them again, so that one language's will do."""
    return str(CUES.values(name, USUAL)[0])


def rewritten(words: Lexicon, name: str, text: str) -> str:
    """By a value that lists patterns, each with its replacement."""
    for code in known():
        for pattern, replacement in words.values(name, code):
            text = re.sub(pattern, replacement, text)
    return text
