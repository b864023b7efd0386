"""Granite with the learned weights: all that its worker process can be asked."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from secondbrain.local_models import likeness, tagger
from secondbrain.local_models.clauses import Affairs, Bearing, Clause, Mention, Span
from secondbrain.local_models.encoder import ModernBert, head, softmax
from secondbrain.local_models.tensors import Floats, learned
from secondbrain.local_models.tokens import Tokenizer

TRUST = 0.7  # in the closer look, which is surer than it is right on people whom it has not met
PER_COSINE, EVEN_COSINE = 25, 0.78
MEANINGS_KEPT = 500
LONGEST_EMBEDDED = 380  # tokens
LONGEST_MEANT = 300  # characters of a clause or a title that count


class Network:
    def __init__(self, folder: Path, weights: Path | None = None) -> None:
        self.tokenize, self.encoder = Tokenizer(folder / "tokenizer.json"), ModernBert(folder / "model.safetensors")
        self.weights = learned(("tagger", "likeness", "pairs", "affairs", "goals"), weights)
        self._meanings: dict[str, likeness.Meaning] = {}

    def clauses(self, texts: Sequence[str]) -> list[list[Clause]]:
        return [tagger.clauses(*each) for each in self._scored(texts, self.weights["tagger"])]

    def affairs(self, texts: Sequence[str]) -> list[Affairs]:
        return [tagger.affairs(*each) for each in self._scored(texts, self.weights["affairs"])]

    def steps(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For a goal and a remark, the chance of each of `STEPS`."""
        ids, weights = [self.pair(*each) for each in pairs], self.weights["goals"]
        read = zip(ids, self.encoder.states([goal + remark for goal, remark in ids], weights), strict=True)
        scores = (head(likeness.seen_together(states, len(goal)), weights) for (goal, _), states in read)
        leans = (lean(self.cosines(goal, [remark])[0]) for goal, remark in pairs)
        return [softmax(own - (odds, 0, 0)).tolist() for own, odds in zip(scores, leans, strict=True)]

    def bearings(self, mention: Mention, titles: Sequence[str]) -> list[Bearing]:
        first = likeness.chances(self.measures(mention, titles), self.weights["likeness"])
        return self.looked_closer(mention, titles, first)

    def expect(self, texts: Sequence[str]) -> None:
        """These will be compared soon, and are encoded faster together."""
        self.meanings(texts[:MEANINGS_KEPT])

    def cosines(self, text: str, others: Sequence[str]) -> list[float]:
        first, *rest = self.meanings([text, *others])
        return [float(first.whole @ each.whole) for each in rest]

    def vectors(self, texts: Sequence[str]) -> Floats:
        ids = [self.tokenize(text).ids for text in texts]
        cut = [[*each[:-1][:LONGEST_EMBEDDED], each[-1]] for each in ids]
        return np.array([states[0] for states in self.encoder.states(cut, {})])

    def measures(self, mention: Mention, titles: Sequence[str]) -> Floats:
        clause, name, *known = self.meanings([mention.clause, mention.name or mention.clause, *titles])
        return likeness.measures(mention, clause, name, known)

    def looked_closer(self, mention: Mention, titles: Sequence[str], first: Floats) -> list[Bearing]:
        places, weights, chances, relations = likeness.likeliest(first), self.weights["pairs"], first.copy(), {}
        pairs = [self.pair(titles[place], mention.clause) for place in places]
        read = self.encoder.states([title + clause for title, clause in pairs], weights)
        for place, (title, _), states in zip(places, pairs, read, strict=True):
            scores = head(likeness.seen_together(states, len(title)), weights)
            chances[place + 1] *= np.exp(scores[0] * TRUST)
            relations[place] = tuple(softmax(scores[1:]).tolist())
        chances = chances[1:] / chances.sum()
        return [Bearing(chance, relations.get(place, ())) for place, chance in enumerate(chances.tolist())]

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

    def _scored(self, texts: Sequence[str], weights: dict[str, Floats]) -> list[tuple[Floats, list[Span]]]:
        tokens = [self.tokenize(text) for text in texts]
        pairs = zip(self.encoder.states([each.ids for each in tokens], weights), tokens, strict=True)
        return [(tagger.scores(states, each, weights), each.words) for states, each in pairs]


def lean(cosine: float) -> float:
    """Log odds of a step towards a goal from likeness alone, which knows more of the world than our corpus teaches."""
    return PER_COSINE * (float(cosine) - EVEN_COSINE)
