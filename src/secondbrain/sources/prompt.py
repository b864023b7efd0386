"""A question as the rules of a source see it."""

import re

from secondbrain.language import calendar_words, words
from secondbrain.language.lexicon import Lexicon

URL = r"""\bhttps?://(?:[^\s<>"“”«»`()]|\([^\s<>"()]*\))+(?<![.,;:!?'’*])"""
QUOTED = r"""(?:"[^"\n]{1,200}"|“[^”\n]{1,200}”|«[^»\n]{1,200}»|`[^`\n]{1,200}`|(?<!\w)['‘][^'’\n]{1,200}['’](?!\w))"""
EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
WORDS = Lexicon("sources")
AND = WORDS.fill("(?:,? (?:{and}|&) |, ?)")
_ASKS_TO_READ = r"\b{asks_to_read}\b"
_AFTER_ITEM = r"(?=[,.;:!?)]|\s*$| {after_item}\b)"


class Prompt:
    """`text` has no instructions about style. What one source takes, the next does not see.

    In a pattern, `{name}` stands for the wordings of all languages in the subject `sources`.
    """

    def __init__(self, text: str, is_dated: bool = False, is_forced: bool = False) -> None:
        self.text = text
        self.is_forced = is_forced  # the user chose the source, so the question need not name it
        # Whether it asks to go and read, and does not merely speak of a service.
        self.asks_to_read = is_forced or is_dated or self.has(_ASKS_TO_READ)

    def has(self, pattern: str) -> bool:
        return bool(_compiled(pattern).search(self.text))

    def find(self, *patterns: str) -> list[str]:
        """The first group of each match, without its quotation marks."""
        found = (match[1] for pattern in patterns for match in _compiled(pattern).finditer(self.text))
        return list(dict.fromkeys(map(unquote, found)))

    def first(self, *patterns: str) -> str:
        return next(iter(self.find(*patterns)), "")

    def take(self, pattern: str) -> list[re.Match[str]]:
        matches = list(_compiled(pattern).finditer(self.text))
        self.text = _compiled(pattern).sub(lambda match: " " * len(match[0]), self.text)
        return matches

    def named(self, label: str, bare: str = "") -> list[str]:
        """The values after a label, as in `branch "main"` or `channels named a and b`.

        `bare` is what one looks like without quotation marks. A function word is never one, and several of them
        are read only after a plural.
        """
        one = f"{QUOTED}|{bare}" if bare else QUOTED
        more = QUOTED
        if bare:
            more += rf"|(?(plural)(?!{_ASKS_TO_READ})(?:{bare}){_AFTER_ITEM}|(?!))"
        lead = rf"\b(?:{label})(?P<plural>{{plural}})?(?: {{named}})?[:=]? ?(?<!\w)"
        pattern = rf"{lead}(?P<list>(?:{one})(?:{AND}(?:{more}))*)"
        lists = (match["list"] for match in _compiled(pattern).finditer(self.text))
        values = (
            value
            for listed in lists
            for piece in re.split(f"({QUOTED})", listed)
            for value in ([piece] if re.fullmatch(QUOTED, piece) else re.split(AND, piece))
        )
        return [unquote(value) for value in values if value and not words.is_stop_word(value.lower())]


def count(text: str) -> int:
    """From digits or words. Nothing is 0."""
    return int(text or 0) if not text or text.isdecimal() else calendar_words.number_value(text.lower())


def unquote(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(QUOTED, text) else text


def _compiled(pattern: str) -> re.Pattern[str]:
    return WORDS.compiled(pattern, re.IGNORECASE)
