"""The encoder's tokens, and the words that they make up."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import ijson
import tiktoken

FIRST, LAST = 179_934, 179_938  # the tokens that the encoder expects around a text
_WORD = re.compile(r"\w+(?:(?:[-/]|(?<=\d)[.,:](?=\d))\w+)*|\S")  # a mark of punctuation counts as one
_PRINTABLE = {*range(33, 127), *range(161, 173), *range(174, 256)}
# tokenizer.json spells each other byte as a letter from U+0100 on.
_BYTES = dict(enumerate((byte for byte in range(256) if byte not in _PRINTABLE), 256))


class Tokens(NamedTuple):
    ids: list[int]
    words: list[tuple[int, int]]  # where each stands in the text
    pieces: list[tuple[int, int]]  # of each word, its first and last token


class Tokenizer:
    """tiktoken gives the same tokens as the publisher's `tokenizers`, in a quarter of the memory."""

    def __init__(self, file: Path) -> None:
        with file.open("rb") as stream:
            pattern = next(ijson.items(stream, "pre_tokenizer.pretokenizers.item.pattern.Regex"))
            stream.seek(0)
            vocabulary = next(ijson.items(stream, "model.vocab"))
        ranks = {token.translate(_BYTES).encode("latin-1"): rank for token, rank in vocabulary.items()}
        del vocabulary
        self._encoding = tiktoken.Encoding("encoder", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})

    def __call__(self, text: str) -> Tokens:
        # With a space before it, the first word has the tokens that it would have anywhere else.
        spaced = " " + re.sub(r"\s", " ", text).replace("’", "'")
        ids = self._encoding.encode_ordinary(spaced)
        ends = list(accumulate(map(len, self._encoding.decode_tokens_bytes(ids))))
        offsets = list(accumulate(len(letter.encode()) for letter in spaced))
        words = [word.span() for word in _WORD.finditer(text)]
        pieces = [(bisect_right(ends, offsets[a]) + 1, bisect_left(ends, offsets[b]) + 1) for a, b in words]
        return Tokens([FIRST, *ids, LAST], words, pieces)
