"""What of a search's hits may be cited, and how it reads when it is."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from secondbrain.answers.answer import Source
from secondbrain.answers.quotes import Quote, quotes
from secondbrain.index.search import Hit, Results
from secondbrain.index.vocabulary import Term
from secondbrain.language import words
from secondbrain.language.calendar_words import MONTH, WEEKDAY
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.tasks.lines import is_ours
from secondbrain.vault.layout import OWNER_PROPERTY

PROPERTY_NAME = re.compile(r"^[a-z_-]+:\s")
OUR_DIGEST = "weekly-summary"
_WORDS = Lexicon("questions")
_DAY = f"{MONTH}|{WEEKDAY}"
_PLACEHOLDER = re.compile(r"(?:[^:\[\]]{1,40}: *)?(?:\[[^\[\]]*[^\W\d]{2}[^\[\]]*\]|\{\{.*\}\}|<%.*%>)\W*")
# A heading, an embed, an empty property, or a row of links to get about by.
_NO_STATEMENT = re.compile(
    r"#{1,6} .*|!\[\[[^\]]*\]\]|[a-z_-]+:(?: *(?:\[\]|\"\"))?\s*|\[\[[^\]]*\]\](?: [·|] \[\[[^\]]*\]\])+"
)
_OUR_PROPERTY = re.compile(rf"{OWNER_PROPERTY}: \w+|type: (?:person|firm|crm)")
_TABLE_HEAD = re.compile(r"(?m)^\|.*\n\|[-:| ]+$")


@dataclass(frozen=True)
class Passage:
    hit: Hit
    quotes: tuple[Quote, ...]

    @property
    def label(self) -> str:
        """What it stands under. A day's name says nothing of its subject."""
        hit = self.hit
        return " > ".join(filter(None, ("" if hit.kind == "daily" else hit.title, hit.heading)))


@dataclass(frozen=True)
class Pick:
    hit: Hit
    quote: Quote
    score: float = 0
    coverage: float = 0  # how fully it answers, from 0 to 1
    is_earlier: bool = False  # something that was said later has replaced it

    def source(self, number: int) -> Source:
        hit = self.hit
        return Source(number, hit.title, f"{hit.path}:{self.quote.line}", self.quote.verbatim, hit.date, hit.project)

    @property
    def place(self) -> tuple[date, str, int]:
        return self.hit.date or date.min, self.hit.path, self.quote.line


def passages(hits: list[Hit], question: str = "") -> list[Passage]:
    """Without our own digests, placeholders, bare headings, and lines that were made from an entry.

    Such a line counts where no day's note is among the hits, since the user may have reworded it.
    """
    has_entries = any(hit.kind == "daily" for hit in hits)

    def is_evidence(quote: Quote, hit: Hit, copies: set[int]) -> bool:
        bare = quote.verbatim.strip("> *_")
        is_blank = _PLACEHOLDER.fullmatch(bare) and not hit.speaker  # someone's words in brackets are an aside
        is_empty = is_blank or _NO_STATEMENT.fullmatch(bare) or _OUR_PROPERTY.fullmatch(bare)
        # A question that was asked in a conversation is in the day's note by now.
        is_the_question = quote.text == question.strip() or (quote.text.endswith("?") and quote.text in question)
        return not (is_empty or is_the_question or quote.line in copies)

    found = []
    for hit in (hit for hit in hits if hit.kind != OUR_DIGEST):
        lines = enumerate(hit.text.split("\n"), hit.start_line)
        copies = {n for n, line in lines if has_entries and is_ours(line)}
        copies |= {hit.start_line + hit.text.count("\n", 0, head.start()) for head in _TABLE_HEAD.finditer(hit.text)}
        if kept := tuple(quote for quote in quotes(hit.text, hit.start_line) if is_evidence(quote, hit, copies)):
            found.append(Passage(hit, kept))
    return found


def joined(hit: Hit, run: list[Quote]) -> Quote:
    """Neighbouring sentences or items as one quote."""
    start = hit.text.find(run[0].verbatim, len("\n".join(hit.text.split("\n")[: run[0].line - hit.start_line])))
    end = hit.text.find(run[-1].verbatim, start) + len(run[-1].verbatim)
    text = run[0].text
    for before, quote in pairwise(run):
        text += f"{';' * (quote.line > before.line and before.text[-1] not in '.:!?;,')} {quote.text}"
    return Quote(run[0].line, hit.text[start:end], text)


def terms_in(terms: list[Term], text: str) -> set[Term]:
    folded = words.fold(text)
    present = {*words.split(folded), *words.joined(folded)}
    return {term for term in terms if term.is_among(present)}


def names_a_stranger(question: str, results: Results) -> bool:
    """Whether the question is about someone or something that the vault never names."""
    if _WORDS.search("capitalises_nouns", lowered(question)):
        return False
    said = [question[start:end] for start, end in words.spans(question)[1:]]
    names = {words.fold(name) for name in said if name[0].isupper() and not name.isupper()}
    named = [term for term in results.terms if term.word in names and not re.fullmatch(_DAY, lowered(term.word))]
    return 2 * sum(not term.count for term in named) >= len(named) > 0


def repeats(one: Pick, other: Pick) -> bool:
    """A filed note or task says again what its entry said."""
    first, second = (set(words.content_stems(PROPERTY_NAME.sub("", pick.quote.text))) for pick in (one, other))
    return first <= second or (len(first - second) == 1 and len(first & second) > 2 and one.place[0] == other.place[0])
