"""The encoders' tokens, and the words that they make up."""

import json
import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import ijson
import regex

FIRST, LAST = 179_934, 179_938  # the tokens that the encoder expects around a text
LONGEST_WORD, LONGEST_PIECE, UNKNOWN_SCORE = 100, 32, -30.0
_WORD = re.compile(r"\w+(?:(?:[-/]|(?<=\d)[.,:](?=\d))\w+)*|\S")  # a mark of punctuation counts as one
_PRINTABLE = {*range(33, 127), *range(161, 173), *range(174, 256)}
# tokenizer.json spells each other byte as a letter from U+0100 on.
_LETTERS = {byte: letter for letter, byte in enumerate(sorted(set(range(256)) - _PRINTABLE), 256)}


class Tokens(NamedTuple):
    ids: list[int]
    words: list[tuple[int, int]]  # where each stands in the text
    pieces: list[tuple[int, int]]  # of each word, its first and last token


class BytePairs:
    """Byte-pair encoding, with the same tokens as the publishers' `tokenizers`.

    That library needs 280 MB for Granite's vocabulary, and tiktoken 80, which beside Whisper would not fit a small
    server.
    """

    def __init__(self, stretch: str, ids: dict[str, int], ranks: dict[str, int]) -> None:
        self._stretch, self.ids, self._ranks = regex.compile(stretch), ids, ranks

    def __call__(self, text: str) -> list[str]:
        return [token for stretch in self._stretch.findall(text) for token in self._merged(stretch)]

    def _merged(self, stretch: str) -> list[str]:
        """From single bytes, the neighbours that make the commonest token are joined, until none make one."""
        whole = stretch.encode().decode("latin-1").translate(_LETTERS)
        parts = [whole] if whole in self._ranks else list(whole)
        while known := [(self._ranks[a + b], at) for at, (a, b) in enumerate(pairwise(parts)) if a + b in self._ranks]:
            at = min(known)[1]
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return parts


class Unigrams:
    """Sentencepiece's way, for a model that comes without sentencepiece's own file."""

    def __init__(self, file: Path) -> None:
        model = json.loads(file.read_bytes())["model"]
        self._known = {piece: (number, score) for number, (piece, score) in enumerate(model["vocab"]) if score}
        self._unknown = (model["unk_id"], UNKNOWN_SCORE)

    def __call__(self, text: str) -> list[int]:
        words = (f"▁{word}" for word in unicodedata.normalize("NFKC", text).split())
        # A script with no spaces has endless words.
        parts = (word[at : at + LONGEST_WORD] for word in words for at in range(0, len(word), LONGEST_WORD))
        return [token for part in parts for token in self._cut(part)]

    def _cut(self, word: str) -> list[int]:
        """Into the pieces that are likeliest together."""
        best: list[tuple[float, list[int]]] = [(0, [])]
        for end in range(1, len(word) + 1):
            pieces = ((start, self._known.get(word[start:end])) for start in range(max(end - LONGEST_PIECE, 0), end))
            ways = [(start, found) for start, found in pieces if found] or [(end - 1, self._unknown)]
            best.append(max((best[start][0] + score, [*best[start][1], token]) for start, (token, score) in ways))
        return best[-1][1]


class Tokenizer:
    """Granite's, whose tokens are numbered in the order of their merging."""

    def __init__(self, file: Path) -> None:
        with file.open("rb") as stream:
            stretch = next(ijson.items(stream, "pre_tokenizer.pretokenizers.item.pattern.Regex"))
            stream.seek(0)
            ids = next(ijson.items(stream, "model.vocab"))
        self._split = BytePairs(stretch, ids, ids)

    def __call__(self, text: str) -> Tokens:
        # With a space before it, the first word has the tokens that it would have anywhere else.
        spaced = " " + re.sub(r"\s", " ", text).replace("’", "'")
        tokens = self._split(spaced)
        ends, offsets = list(accumulate(map(len, tokens))), list(accumulate(len(each.encode()) for each in spaced))
        words = [word.span() for word in _WORD.finditer(text)]
        pieces = [(bisect_right(ends, offsets[a]) + 1, bisect_left(ends, offsets[b]) + 1) for a, b in words]
        return Tokens([FIRST, *(self._split.ids[token] for token in tokens), LAST], words, pieces)
