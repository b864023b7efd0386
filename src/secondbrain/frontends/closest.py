"""The heading over passages that are on a question's subject and do not answer it."""

from secondbrain.language.lexicon import language_of
from secondbrain.language.messages import Messages


def closest_label(reply: str) -> str:
    """In the language of the `reply` that it follows."""
    return Messages("answers", language_of(reply))("closest")
