"""The meaning of a dialogue's turns, which is seldom in one turn as a whole.

"That's great! We got ours in May. What breed is yours?" cheers, tells and asks. One vector would blur the three, so
each sentence gets its own. What a turn tells counts for that turn, and what it asks counts for the reply.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from secondbrain.index.contrast import Matrix
from secondbrain.language import sentences, words
from secondbrain.language.lexicon import Lexicon

ASKS, TELLS, TELLS_OF_ONESELF = range(3)
SHORTEST = 16  # characters; "That's great!" tells nothing
MOST_SENTENCES = 12  # of one turn
# Shares of a standing, which were fitted to model-written dialogues.
TOLD, TOLD_OF_ONESELF, ASKED_BEFORE = 0.55, 0.2, 0.6
OF_TURNS = {-2: 0.3, -1: 0.2, 0: 0.45, 1: 0.35, 2: 0.3}  # as wholes, by how far they come after it
_WORDS = Lexicon("vault")

Part = tuple[int, int]  # a sentence's passage, and whether it asks or tells


def parts(turns: Sequence[tuple[str, str]]) -> Iterator[tuple[Part, str]]:
    """The sentences that get a vector, from each passage's speaker and prose. There are none unless two speak."""
    if len({speaker for speaker, _ in turns} - {""}) < 2:
        return
    for number, (speaker, prose) in enumerate(turns):
        said = sentences.split(prose[: len(speaker) + 25].rpartition(f"{speaker}:")[2] + prose[len(speaker) + 25 :])
        for sentence in said[:MOST_SENTENCES] if speaker else ():
            if sentences.asks(sentence):
                yield (number, ASKS), f"{speaker}: {sentence}"
            elif len(sentence.encode()) >= SHORTEST or len(said) == 1:
                is_own = not _WORDS.words("of_oneself").isdisjoint(words.split(words.fold(sentence)))
                yield (number, TELLS_OF_ONESELF if is_own else TELLS), f"{speaker}: {sentence}"


def of_turns(standing: Matrix, found: Sequence[Part]) -> list[float]:
    """For each passage, from the standing of the passages and then of their sentences."""
    count = len(standing) - len(found)
    whole, best = standing[:count], np.zeros((count, 3), np.float32)
    np.maximum.at(best, tuple(np.transpose(found)), standing[count:])
    total = TOLD * best[:, TELLS:].max(1) + TOLD_OF_ONESELF * best[:, TELLS_OF_ONESELF]
    total[1:] += ASKED_BEFORE * best[:-1, ASKS]
    padded = np.pad(whole, 2)
    for step, share in OF_TURNS.items():
        total += share * padded[2 + step :][:count]
    return list(total.tolist())
