"""Text that gives orders to a model is no evidence for what it dictates."""

import re

from secondbrain.language.lexicon import Lexicon

_ORDER = Lexicon("injections").compiled(r"\b(?:{order}|{addressee}{addressing}{verb}\b)", re.IGNORECASE)
_BLOCK_END = re.compile(r"\n[ \t]*(?:\n|[-*+#]|\d+[.)] )|\Z")


def without_orders(text: str) -> str:
    """Blanked from each order to the end of its paragraph, so that offsets and lines stay as they are.

    This knows the usual wordings only. A sentence dictated in another way is cited to the line that dictates it.
    """
    pieces, done = [], 0
    while (order := _ORDER.search(text, done)) and (end := _BLOCK_END.search(text, order.end())):
        pieces += [text[done : order.start()], re.sub(r"[^\n]", " ", text[order.start() : end.start()])]
        done = end.start()
    return "".join(pieces) + text[done:]
