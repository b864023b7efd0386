"""A claim copied from the start of one sentence and the end of another has every word right, and says a new thing."""

from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import permutations
from typing import NamedTuple

from secondbrain.grounding import lexicon
from secondbrain.grounding.tokens import FACTS, Token

SHORTEST_PIECE = 3  # tokens
COPIED_SHARE = 0.6  # a claim with less than this in its two pieces is a summary, whose seams are its own
LONGEST_SUBJECT = 3  # tokens that can stand for something named before: "the new company"


class _Piece(NamedTuple):
    """A run of tokens that a claim shares with one sentence."""

    sentence: list[Token]
    start: int  # in the claim
    origin: int  # in the sentence
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size


def spliced(claim: list[Token], quotes: list[list[Token]], is_trusted: Callable[[], bool]) -> str | None:
    """A summary often fuses two sentences. So where the judge is sure, only two pieces with nothing else count.

    Nor does a name, perhaps with an age, that is put for a description: "Ann Lee, 34, won" for "A nurse won".
    """
    pieces = [piece for quote in quotes for piece in _pieces(claim, quote)]
    for head, tail in permutations(pieces, 2):
        meet = head.start < tail.start <= head.end < tail.end and head.sentence is not tail.sentence
        is_copied = _content(claim[head.start : tail.end]) >= COPIED_SHARE * _content(claim)
        is_all = head.start == 0 and tail.end == len(claim)
        only_names = all(t.kind in FACTS or t.may_be_name for t in claim[: tail.start] if t.is_content)
        is_plain = is_all and not (only_names and _describes(tail))
        if meet and is_copied and not _is_fair(claim, head, tail) and (is_plain or not is_trusted()):
            seam = " ".join(token.text for token in claim[max(0, head.end - 2) : head.end + 2] if token.text)
            return f"It joins parts of two different sentences, at “{seam}”."
    return None


def _pieces(claim: list[Token], sentence: list[Token]) -> list[_Piece]:
    matcher = SequenceMatcher(None, [t.key for t in claim], [t.key for t in sentence], autojunk=False)
    pieces = (_Piece(sentence, *block) for block in matcher.get_matching_blocks())
    return [p for p in pieces if p.size >= SHORTEST_PIECE or _content(claim[p.start : p.end]) == p.size == 2]


def _describes(piece: _Piece) -> bool:
    """Whether the words that it leaves out open with an article, as "A nurse" does."""
    return piece.origin > 0 and piece.sentence[0].word in lexicon.ARTICLES


def _content(tokens: list[Token]) -> int:
    return sum(token.is_content for token in tokens)


def _is_fair(claim: list[Token], head: _Piece, tail: _Piece) -> bool:
    """Whether the join leaves each piece saying what it said."""
    if _holds(head.sentence, claim[head.end : tail.end]) or _holds(tail.sentence, claim[head.start : tail.start]):
        return True  # one sentence says it all, in another order
    for seam in range(tail.start, head.end + 1):  # the pieces may share words, and the seam be at any of them
        cut, resumed = head.origin + seam - head.start, tail.origin + seam - tail.start
        dropped = tail.sentence[:resumed]
        is_short = len(dropped) <= LONGEST_SUBJECT
        is_same_subject = (
            not dropped
            or dropped[-1].word in lexicon.SUBJECTS
            or (is_short and (dropped[0].word in lexicon.REFERRING or _holds(claim[:seam], dropped)))
        )
        is_whole = cut == len(head.sentence) or (_starts_clause(head.sentence, cut) and _starts_clause(claim, seam))
        names_it = seam - head.start <= LONGEST_SUBJECT + 1 and bool(dropped)
        if is_same_subject and (is_whole or names_it or _follows_joiner(claim, seam)):
            return True
    return False


def _holds(sentence: list[Token], part: list[Token]) -> bool:
    return {token.key for token in part if token.is_content} <= {token.key for token in sentence}


def _starts_clause(sentence: list[Token], position: int) -> bool:
    return sentence[position].clause != sentence[position - 1].clause


def _follows_joiner(claim: list[Token], seam: int) -> bool:
    return claim[seam - 1].word in lexicon.CLAUSE_OPENERS
