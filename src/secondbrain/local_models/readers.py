"""The models that read a question or a claim together with a passage.

Each is all that its worker process can be asked.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from secondbrain.local_models.clauses import Finding
from secondbrain.local_models.encoder import Deberta, Roberta, gelu, head, softmax
from secondbrain.local_models.likeness import seen_together
from secondbrain.local_models.tensors import Floats, learned
from secondbrain.local_models.tokens import BytePairs, Unigrams

OPEN, CLOSE, UNKNOWN = 0, 2, 3  # RoBERTa's tokens
FIRST, BETWEEN = 1, 2  # DeBERTa's
LONGEST_QUESTION, LONGEST_PAIR, LONGEST_ANSWER = 96, 384, 30  # tokens
PUBLISHED = 0.25  # the share of the publisher's own score, to which our head adds
BREAK = "\0"  # as a piece, it parts an earlier note from a later one
ANSWERS, REPLACES, HOLDS_IT = range(3)  # the head's outputs; the last is of a token
_GPT2_STRETCH = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


class Pair(NamedTuple):
    ids: list[int]
    edges: list[int]  # where each piece of the passage starts, and where the last ends


class Ranker:
    """A reranker for many languages. Our changes teach it that being on the subject is not answering."""

    def __init__(self, folder: Path, weights: Path | None = None) -> None:
        from sentencepiece import SentencePieceProcessor

        self._pieces = SentencePieceProcessor(model_proto=(folder / "sentencepiece.bpe.model").read_bytes())
        self.encoder = Roberta(folder / "model.safetensors", layers=12)
        self.weights = learned(("answers", "support"), weights)

    def findings(self, question: str, passages: Sequence[Sequence[str]]) -> list[Finding]:
        return self.read(question, passages, "answers", ANSWERS)

    def replacements(self, question: str, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Finding]:
        """Of an earlier and a later passage, whether the later changes the answer. The place is one of its pieces."""
        found = self.read(question, [[" ".join(old), BREAK, *new] for old, new in pairs], "answers", REPLACES)
        return [each._replace(shares=each.shares[2:]) for each in found]

    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        """The publisher's own score, since a search should find what is merely on the subject too."""
        pairs = [self.pair(question, [each]).ids for each in passages]
        return [self._published(states[0]) for states in self.encoder.states(pairs, {})]

    def support(self, claim: str, evidence: str) -> float:
        return self.read(claim, [[evidence]], "support", ANSWERS)[0].odds

    def pair(self, question: str, pieces: Sequence[str]) -> Pair:
        def ids(text: str) -> list[int]:
            # The publisher's numbers are those of sentencepiece, moved up by one.
            return (
                [CLOSE, CLOSE]
                if text == BREAK
                else [each + 1 if each else UNKNOWN for each in self._pieces.encode(text)]
            )

        return _paired(ids(question), map(ids, pieces))

    def read(self, question: str, passages: Sequence[Sequence[str]], task: str, output: int) -> list[Finding]:
        pairs, weights, found = [self.pair(question, each) for each in passages], self.weights[task], []
        for (_, edges), states in zip(pairs, self.encoder.states([each.ids for each in pairs], weights), strict=True):
            seen = seen_together(states, edges[0])
            odds = head(seen, weights)[output] + (PUBLISHED * self._published(states[0]) if output == ANSWERS else 0)
            around = np.tile(seen[: 2 * states.shape[1]], (len(states) - edges[0], 1))
            holds = softmax(head(np.concatenate([around, states[edges[0] :]], 1), weights)[:, HOLDS_IT])
            found.append(Finding(float(odds), _shares(holds, edges)))
        return found

    def _published(self, first: Floats) -> float:
        hidden = np.tanh(self.encoder.linear("classifier.dense", first, {}))
        return float(self.encoder.linear("classifier.out_proj", hidden, {})[0])


class Spotter:
    """For English prose, as its publisher trained it: it marks the answer's words, or finds that there are none."""

    def __init__(self, folder: Path) -> None:
        model = json.loads((folder / "tokenizer.json").read_bytes())["model"]
        ranks = {"".join(merge.split(" ")): rank for rank, merge in enumerate(model["merges"])}
        self._split = BytePairs(_GPT2_STRETCH, model["vocab"], ranks)
        self._encoder = Roberta(folder / "model.safetensors", layers=6)

    def pair(self, question: str, pieces: Sequence[str]) -> Pair:
        def ids(text: str) -> list[int]:
            return [self._split.ids[token] for token in self._split(text)]

        return _paired(ids(question), (ids(f" {each}".rstrip()) for each in pieces))

    def findings(self, question: str, passages: Sequence[Sequence[str]]) -> list[Finding]:
        pairs, found = [self.pair(question, each) for each in passages], []
        for (_, edges), states in zip(pairs, self._encoder.states([each.ids for each in pairs], {}), strict=True):
            starts, ends = self._encoder.linear("qa_outputs", states, {}).T
            spans = starts[edges[0] :, None] + ends[edges[0] :]
            is_a_span = np.triu(np.tril(np.ones(spans.shape, bool), LONGEST_ANSWER))
            best = np.where(is_a_span, spans, -np.inf).max(1)
            found.append(Finding(float(best.max() - starts[0] - ends[0]), _shares(softmax(best), edges)))
        return found


class Reasoner:
    """Whether a claim follows from some evidence. One is for English, and one for the rest."""

    def __init__(self, folder: Path) -> None:
        self._split = Unigrams(folder / "tokenizer.json")
        self._encoder = Deberta(folder / "model.safetensors", layers=12)

    def pair(self, claim: str, evidence: str) -> list[int]:
        claimed = self._split(claim)[:LONGEST_QUESTION]
        return [FIRST, *self._split(evidence)[: LONGEST_PAIR - len(claimed)], BETWEEN, *claimed, BETWEEN]

    def support(self, claim: str, evidence: str) -> float:
        [states] = self._encoder.states([self.pair(claim, evidence)], {})
        pooled = gelu(self._encoder.linear("pooler.dense", states[0], {}))
        follows, unrelated, denied = self._encoder.linear("classifier", pooled, {})
        return float(follows - np.logaddexp(unrelated, denied))


def _paired(question: list[int], pieces: Iterable[list[int]]) -> Pair:
    parts = [[OPEN, *question[:LONGEST_QUESTION], CLOSE, CLOSE], *pieces]
    ids = [token for part in parts for token in part][: LONGEST_PAIR - 1]
    return Pair([*ids, CLOSE], [min(edge, len(ids)) for edge in accumulate(map(len, parts))])


def _shares(of_tokens: Floats, edges: list[int]) -> tuple[float, ...]:
    return tuple(float(part.sum()) for part in np.split(of_tokens, [edge - edges[0] for edge in edges[1:-1]]))
