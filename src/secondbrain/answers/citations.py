"""A model's text, as it arrives, made into sentences that are each cited or marked."""

import re
from collections.abc import Callable, Sequence

from secondbrain import grounding
from secondbrain.answers import prompts
from secondbrain.answers.answer import Sentence, Source
from secondbrain.answers.material import Shown
from secondbrain.answers.orders import without_orders
from secondbrain.language import sentences
from secondbrain.language.messages import Messages
from secondbrain.sources.document import Document
from secondbrain.vault import markdown

MAX_SENTENCE_LENGTH = 1500
LOOK_AHEAD = 20  # characters of the next sentence, which show that the last one has really ended
# Only we may cite: a model's own `[1]` would make an invention look checked. `rows[1]` is code.
_CITATION_MARK = re.compile(
    r"(?:(?<![\w\])`])|(?=\S{3,12}[.!?]?$))\s*(?:[\[【]\^?\d{1,3}(?:[,;–-] ?\d{1,3})*[\]】])+(?!\()"
)
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_URL = re.compile(r"(?:\w{2,10}://|\bwww\.)[^\s<>\"'`)\]]*[^\s<>\"'`)\].,;:!?]")
_QUOTED = re.compile(r'"([^"]{12,})"|“([^“”]{12,})”|«([^«»]{12,})»')
# `feat: ` stands where a sentence's subject would, and is none. The title keeps it.
_COMMIT_TYPE = re.compile(r"^(?:feat|fix|docs|perf|refactor|chore|build|ci|test|style)(?:\([^)\n]*\))?!?: ")

OnSentence = Callable[[str], None]  # gets each line of the answer, with its marks, once it is checked


class Citer:
    """`originals` are whole documents. Condensed text is never a source: a model wrote it."""

    def __init__(
        self,
        originals: Sequence[Shown],
        judge: grounding.Judge,
        strict: bool,
        say: Messages,
        on_sentence: OnSentence | None,
        asked: grounding.Asked | None = None,
    ) -> None:
        self._judge, self._asked = judge, asked
        self._originals = [(shown.document, shown.superseded) for shown in originals if shown.document]
        self._checked = [_as_checked(document) for document, _ in self._originals]
        self._strict, self._say, self._on_sentence = strict, say, on_sentence
        self._pending = ""
        self._seen: set[str] = set()
        self._ids: dict[tuple[int, int], int] = {}
        self.sentences: list[Sentence] = []
        self.sources: list[Source] = []
        self.lines: list[str] = []
        self.dropped = 0

    def feed(self, piece: str) -> None:
        *whole, self._pending = re.split(r"[\n\r\v\f\x85\u2028\u2029]", self._pending + piece)
        for line in whole:
            self._take_line(line)
        spans = sentences.spans(self._pending)
        if len(spans) > 1 and len(self._pending) - spans[-1][0] >= LOOK_AHEAD:
            self._take_line(self._pending[: spans[-1][0]])
            self._pending = self._pending[spans[-1][0] :]
        elif len(self._pending) > MAX_SENTENCE_LENGTH:
            self.finish()

    def finish(self) -> None:
        self._take_line(self._pending)
        self._pending = ""

    def bears_out(self, sentence: str) -> bool:
        return grounding.check(markdown.plain(_CITATION_MARK.sub("", sentence)), self._checked, self._judge).supported

    def _take_line(self, line: str) -> None:
        # A code fence, or the frame of a document, which small models copy from the prompt.
        if re.fullmatch(r"\s*(?:(?:```|~~~)\w*|</?document\b[^<>]*>)\s*", line):
            return
        for sentence in sentences.split(markdown.plain(_CITATION_MARK.sub("", _INVISIBLE.sub("", line)))):
            text = _CITATION_MARK.sub("", sentence).strip()
            # Small models repeat themselves.
            if re.search(r"[^\W_]", text) and text not in self._seen and not prompts.says_nothing(text):
                self._seen.add(text)
                self._add(self._check(text))

    def _add(self, sentence: Sentence) -> None:
        if self._strict and not sentence.supported:
            self.dropped += 1
            return
        self.sentences.append(sentence)
        self.lines.append(
            f"{sentence.text} {''.join(f'[{id}]' for id in sentence.citations) or self._say('unsupported')}"
        )
        if self._on_sentence:
            self._on_sentence(self.lines[-1])

    def _check(self, text: str) -> Sentence:
        if problem := self._not_verbatim(text):
            return Sentence(text, False, [], problem)
        # What still holds is tried first, so that only a sentence that needs an old note is labelled.
        current = [index for index, (_, superseded) in enumerate(self._originals) if not superseded]
        verdict = grounding.check(text, [self._checked[index] for index in current], self._judge, self._asked)
        if verdict.supported and verdict.evidence:
            return Sentence(text, True, [self._cite(current[found.source], found) for found in verdict.evidence])
        if len(current) < len(self._checked):
            verdict = grounding.check(text, self._checked, self._judge, self._asked)
            if verdict.supported and verdict.evidence:
                citations = [self._cite(found.source, found) for found in verdict.evidence]
                return Sentence(self._say("superseded", text), True, citations)
        return Sentence(text, False, [], verdict.reason)

    def _not_verbatim(self, text: str) -> str | None:
        """An address or a quotation is exact, or it is invented."""
        for url in _URL.findall(text):
            known = (
                f"{source.text} {shown[0].location}"
                for source, shown in zip(self._checked, self._originals, strict=True)
            )
            if not any(url in _URL.findall(place) for place in known if url in place):
                return f"No source has the address {url}"
        for match in _QUOTED.finditer(text):
            quoted = match[match.lastindex or 0]
            if not any(_wording(quoted) in _wording(f"{source.title} {source.text}") for source in self._checked):
                return f"No source has the words “{quoted}”."
        return None

    def _cite(self, index: int, evidence: grounding.Evidence) -> int:
        if (index, evidence.start) not in self._ids:
            document = self._originals[index][0]
            location = document.location_of(evidence.line)
            quote = document.text[evidence.start : evidence.end]
            self.sources.append(
                Source(len(self.sources) + 1, document.title_at(evidence.line), location, quote, document.date)
            )
            self._ids[index, evidence.start] = len(self.sources)
        return self._ids[index, evidence.start]


def _as_checked(document: Document) -> grounding.Source:
    """What the model was told of a document, it may say. Blanks keep the offsets of the text."""
    text = without_orders(document.text)
    if document.source == "vault":
        return grounding.Source(text, document.title, document.date, document.author)
    text = _COMMIT_TYPE.sub(lambda match: " " * len(match[0]), text)
    about = f"{document.called}; {document.group}; {document.source}"
    return grounding.Source(text, document.title, document.date, document.author, about)


def _wording(text: str) -> str:
    """Letters and digits as a reader sees them, since a quotation may differ in markup and punctuation."""
    return re.sub(r"[\W_]+", "", "".join(map(markdown.plain, text.split("\n"))).casefold())
