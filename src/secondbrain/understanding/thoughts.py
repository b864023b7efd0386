"""Tell an idea, learning, reflection, decision or project by the words that announce it."""

from typing import NamedTuple

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import speech

_WORDS = Lexicon("thoughts")
_KINDS = ("project", "idea", "learning", "reflection", "decision")  # in the order that they are tried


class Reading(NamedTuple):
    kind: str
    content: str  # the sentence without the words that announced it


def read_note(sentence: str) -> Reading | None:
    text = speech.without_fillers(speech.without_hesitations(sentence))
    said = lowered(text)
    if _WORDS.match("no_thought", said):
        return None
    for kind in _KINDS:
        if match := _WORDS.compiled(rf"{{label.{kind}}}\s*(?::|[-—–]\s)\s*|{{opening.{kind}}}").match(said):
            return Reading(kind, text[match.end() :])
    return None
