"""The encoder with the learned weights: all that the worker process can be asked."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from secondbrain.local_models import likeness, tagger
from secondbrain.local_models.clauses import Clause, Mention
from secondbrain.local_models.encoder import Encoder, Floats, head
from secondbrain.local_models.tokens import Tokenizer

WEIGHTS = Path(__file__).with_name("weights")  # made by `make reader`
MEANINGS_KEPT = 1000
LONGEST_MEANT = 300  # characters of a clause or a title that count


class Network:
    def __init__(self, folder: Path, weights: Path = WEIGHTS) -> None:
        self.tokenize, self.encoder = Tokenizer(folder / "tokenizer.json"), Encoder(folder / "model.safetensors")
        self.weights = {
            file.stem: {name: each.astype(np.float32) for name, each in np.load(file).items()}
            for file in weights.glob("*.npz")
        }
        self._meanings: dict[str, likeness.Meaning] = {}

    def clauses(self, texts: Sequence[str]) -> list[list[Clause]]:
        tokens, weights = [self.tokenize(text) for text in texts], self.weights["tagger"]
        pairs = zip(self.encoder.states([each.ids for each in tokens], weights), tokens, strict=True)
        return [tagger.clauses(tagger.scores(states, each, weights), each.words) for states, each in pairs]

    def chances(self, mention: Mention, titles: Sequence[str]) -> list[float]:
        """For each title, that the mention is about its task."""
        first = likeness.chances(self.measures(mention, titles), self.weights["likeness"])
        return list(map(float, self.looked_closer(mention, titles, first)[1:]))

    def cosines(self, text: str, others: Sequence[str]) -> list[float]:
        first, *rest = self.meanings([text, *others])
        return [float(first.whole @ each.whole) for each in rest]

    def measures(self, mention: Mention, titles: Sequence[str]) -> Floats:
        clause, name, *known = self.meanings([mention.clause, mention.name or mention.clause, *titles])
        return likeness.measures(mention, clause, name, known)

    def looked_closer(self, mention: Mention, titles: Sequence[str], first: Floats) -> Floats:
        places, weights, chances = likeness.likeliest(first), self.weights["pairs"], first.copy()
        pairs = [self.pair(titles[place], mention.clause) for place in places]
        read = self.encoder.states([title + clause for title, clause in pairs], weights)
        for place, (title, _), states in zip(places, pairs, read, strict=True):
            chances[place + 1] *= np.exp(head(likeness.seen_together(states, len(title)), weights)[0])
        return np.asarray(chances / chances.sum())

    def pair(self, title: str, clause: str) -> tuple[list[int], list[int]]:
        return self.tokenize(title[:LONGEST_MEANT]).ids, self.tokenize(clause[:LONGEST_MEANT]).ids[1:]

    def meanings(self, texts: Sequence[str]) -> list[likeness.Meaning]:
        if len(self._meanings) > MEANINGS_KEPT:
            self._meanings = {text: self._meanings[text] for text in texts if text in self._meanings}
        new = {text: self.tokenize(text[:LONGEST_MEANT]) for text in texts if text not in self._meanings}
        read = self.encoder.states([each.ids for each in new.values()], {})
        for (text, tokens), states in zip(new.items(), read, strict=True):
            self._meanings[text] = likeness.meaning(text, tokens, states)
        return [self._meanings[text] for text in texts]
