"""The heading over passages that are on a question's subject and do not answer it."""

from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of


def closest_label(reply: str) -> str:
    """In the language of the `reply` that it follows."""
    return Messages("answers", language_of(reply))("closest")
