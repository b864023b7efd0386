"""Where sentences begin and end."""

import re

from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("sentences")
_END = r"""(?<![.!?…])[.!?…]++["'”»)\]*_]*+(?=\s|$)|[。！？]+[”」』）]*"""
_UNBROKEN = r"\[\[[^\[\]\n]*\]\]|\[[^\[\]\n]*\]\([^\s()]*\)|`[^`\n]+`"


def spans(text: str) -> list[tuple[int, int]]:
    """Start and end offsets. A line break ends no sentence: split lines first where it should."""
    masked = _WORDS.compiled(_UNBROKEN).sub(lambda match: "X" * len(match[0]), text)
    ends = [match.end() for match in _WORDS.compiled(_END).finditer(masked) if _ends_sentence(masked, match)]
    found = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if piece := text[start:end].strip():
            first = text.index(piece[0], start)
            found.append((first, first + len(piece)))
    return found


def split(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def asks(text: str) -> bool:
    return text.rstrip(" *_").endswith(("?", "？"))


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    following = text[end.end() : end.end() + 5].lstrip()[:1]
    if end[0] != ".":
        return not (following.islower() and end[0] not in "!?")
    before = text[max(0, end.start() - 12) : end.start()]
    word = re.split(r"[\s(\"«]", before)[-1]
    is_initial = len(word) == 1 and word.isupper() and word not in _WORDS.words("no_initials")
    is_numbering = word.isdigit() and before.strip() == word and len(word) < 3
    is_ordinal = word.isdigit() and _WORDS.search("ordinal_day", text[max(0, end.start() - 8) : end.end() + 5])
    if is_initial or is_numbering or is_ordinal or word.lower() in _WORDS.words("abbreviations"):
        return False
    return following.isupper() or word.lower() not in _WORDS.words("may_end")


def shorten(text: str, length: int) -> str:
    """At most `length` characters on one line, cut between words."""
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    cut = text[:length].rpartition(" ")[0] or text[: length - 1]
    return cut.rstrip(" ,;:-—") + "…"
