"""What thumbs and dictation leave out or cut short, put back so that the rules need to know one spelling."""

import re
from functools import cache, partial

from secondbrain.language.lexicon import Lexicon, known
from secondbrain.understanding import verbs
from secondbrain.understanding.todos import run_ons

_WORDS = Lexicon("shorthand")


def spelt_out(text: str) -> str:
    for short, full in _spellings():
        text = short.sub(partial(_in_full, full), text)
    for code in known():
        for ending, cue in _WORDS.values("cue_last", code):
            if last := _WORDS.compiled(ending, re.IGNORECASE).search(text):
                text = f"{cue} {text[: last.start()].rstrip(' ,-—')}"
    return run_ons.with_commas(text)


@cache
def _spellings() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(rf"(?i)(?<![\w#@/\[.'’-])(?:{short})(?![\w@/\]'’-]|\.\w)"), full)
        for code in known()
        for short, full in _WORDS.values("spellings", code)
    ]


def _in_full(full: str, match: re.Match[str]) -> str:
    """In "need 2 water bottles" the number is a number."""
    verb = match.groupdict().get("verb")
    return match[0] if verb and not verbs.is_order(verb.lower(), dated=True) else match.expand(full)
