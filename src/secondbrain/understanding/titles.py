"""Titles and descriptions from the user's own words."""

import re

from secondbrain.language import sentences
from secondbrain.language.lexicon import Lexicon
from secondbrain.tasks.matcher import phrase
from secondbrain.understanding import speech
from secondbrain.vault import markdown

_WORDS = Lexicon("titles")
TITLE_LENGTH = 80
DESCRIPTION_LENGTH = 150
SUBJECT_LENGTH = 60


def plain(text: str) -> str:
    return speech.without_hesitations(" ".join(map(markdown.plain, text.split("\n"))))


def own_words(entry: str) -> str:
    """An entry's text without its files, and without what it quotes or replies to."""
    return re.sub(r"(?m)^(?:>|!\[\[).*", "", entry)


def title(content: str) -> str:
    """The first sentence, up to its reason and without closing tags."""
    first = next(iter(sentences.split(plain(content))), "")
    head = _WORDS.compiled(r",? (?={reason}\b)|; ").split(first)[0]
    head = without_tags(head if len(head.split()) > 2 else first)
    return capitalised(sentences.shorten(head.strip(" .!,;"), TITLE_LENGTH))


def without_tags(text: str) -> str:
    words = text.split()
    while len(words) > 1 and words[-1].startswith("#") and markdown.tags(words[-1]):
        words.pop()
    return " ".join(words)


def with_subject(title: str, before: str) -> str:
    """A title such as "Pay it" is followed by the last sentence of what was said `before` it, in brackets."""
    last = next(reversed(sentences.split(speech.without_hesitations(before))), "")
    subject = sentences.shorten(speech.without_fillers(last).strip(" .!,;:-—"), SUBJECT_LENGTH)
    return f"{title} ({subject})" if phrase(subject).stems else title


def beyond(heading: str, quote: str) -> str:
    """What `quote` says after the words of its title."""
    text, said = plain(quote), heading.removesuffix("…")
    start = text.lower().find(said.lower())
    is_whole = start >= 0 and said == heading  # the end of a sentence that the title cut off says nothing alone
    rest = without_tags(text[start + len(said) :] if is_whole else text).lstrip(" .!?,;:")
    return capitalised(sentences.shorten(rest, DESCRIPTION_LENGTH)) if len(rest.split()) > 1 else ""


def capitalised(text: str) -> str:
    """`iPhone` and addresses keep their spelling."""
    is_plain_word = re.match(r"[^\W\d_]+(?:[ ,']|:(?!\S)|$)", text) and text.split()[0].islower()
    return text[0].upper() + text[1:] if is_plain_word else text
