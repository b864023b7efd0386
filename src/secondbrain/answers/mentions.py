"""Which live sources a question speaks of as places to look.

Every question passes through here, so it imports no source, and in doubt the answer is: none.
"""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from secondbrain import plugins
from secondbrain.config import Settings
from secondbrain.errors import ConfigError
from secondbrain.language.lexicon import Lexicon
from secondbrain.sources.mcp_config import servers

MAX_QUESTION_LENGTH = 10_000
_WORDS = Lexicon("mentions")
_IN = r"\b{in} (?:{our} )?"
# `web` and `file` come last, since they take the addresses that no other source has taken.
_BUILT_IN = {
    "github": _IN + r"github\b(?! {no_place.github})|github\.com/|\b{my} (?:\w+ ){0,2}{pulls}|{source.github}",
    "git": "{source.git}",
    "slack": _IN + r"slack\b(?! {no_place.service})|slack\.com/archives/|{source.slack}",
    "zendesk": _IN + r"zen ?desk\b(?! {no_place.service})|{source.zendesk}",
    "google_docs": r"\b{google}[ -]?{doc}|docs\.google\.com/document/",
    "web": r"\bhttps?://",
    "file": r"(?<![\w/:.-])(?:~|\.\.?)?/\w|\w\.(?:pdf|txt|html?|csv|json|log|ya?ml|rst)\b|{source.file}",
}
BUILT_IN = (*_BUILT_IN, "mcp")

NOTES = _WORDS.any("notes")
_WITH_NOTES = r"\b{and_before_notes} (?:{in_notes} )?{notes}|{notes}[^.?!]{0,80}?(?:,| \b{and_after_notes}\b) "


def mentioned(question: str, settings: Settings) -> list[str]:
    return named(question, settings) or ["git"] * is_about_commits(question)


def is_about_commits(question: str) -> bool:
    """Whether it asks for commits that were made, even if it names no repository. Advice is for the notes."""
    text = " ".join(question[:MAX_QUESTION_LENGTH].lower().split())
    if not any(word in text for word in _WORDS.words("needed.commits")):
        return False
    if _WORDS.compiled("{notes}|{commits.advice}").search(text):
        return False
    return bool(
        _WORDS.search("commits.asked", text) or (_WORDS.search("commits.meant", text) and not is_about_notes(text))
    )


def named(question: str, settings: Settings) -> list[str]:
    if len(question) > MAX_QUESTION_LENGTH:  # it is refused, and need not be read first
        return []
    text = " ".join(question.lower().split())
    names = [
        name
        for name, pattern in _BUILT_IN.items()
        if any(word in text for word in _WORDS.words(f"needed.{name}")) and _WORDS.compiled(pattern).search(text)
    ]
    others = [name for name in _plugins() if _is_a_place(name, text)]
    with suppress(ConfigError):  # a damaged list must not stop questions to the notes; `brain sources` reports it
        others += ["mcp"] * any(_is_a_place(server, text) for server in servers(settings))
    return others + names


def is_about_notes(question: str) -> bool:
    return bool(_WORDS.compiled("{notes}|{own_past}").search(" ".join(question.lower().split())))


def wants_notes_too(question: str, settings: Settings) -> bool:
    """Whether the notes are one place among others, and the source is not merely what the notes are about."""
    text = " ".join(question.lower().split())
    joined = _WORDS.compiled(_WITH_NOTES).search(text)
    if not joined or not mentioned(f"{text[: joined.start()]} {text[joined.end() :]}", settings):
        return False
    is_a_topic = _WORDS.search("notes_about", joined[0])
    return not is_a_topic or bool(_WORDS.search("compare", text))


def _is_a_place(name: str, text: str) -> bool:
    word = "[ _-]".join(map(re.escape, re.split(r"[ _-]", name.lower())))
    described = rf"\b{_WORDS.any('the')} (?={word} {_WORDS.any('after_a_place')}\b)"
    return bool(re.search(rf"(?:{_WORDS.fill(_IN)}|{described}){word}(?![\w-])", text))


@cache
def _plugins() -> list[str]:
    """Asking for entry points costs a tenth of a whole answer, so first see whether another package has any."""
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):  # noqa: PTH208
                if name.endswith(("dist-info", "egg-info")) and not re.match(r"secondbrain(?:-\d|\.egg)", name):
                    with suppress(OSError):
                        if b"[secondbrain.sources]" in Path(folder, name, "entry_points.txt").read_bytes():
                            return [name for name in plugins.names("sources") if name not in BUILT_IN]
    return []
