import datetime
from dataclasses import dataclass, field

from secondbrain.formats.places import place_in


@dataclass(frozen=True)
class Source:
    id: int
    title: str
    location: str  # `path:line` of the quote, or a URL
    quote: str
    date: datetime.date | None = None
    project: str = ""  # of a memory entry
    page: int | None = None  # of a PDF
    time: str | None = None  # in a transcript, such as 12:30

    def __post_init__(self) -> None:
        """A document's title ends with them, so that every front end shows them."""
        for name, value in zip(("page", "time"), place_in(self.title), strict=True):
            object.__setattr__(self, name, value)


@dataclass(frozen=True)
class Sentence:
    text: str
    supported: bool
    citations: list[int]
    reason: str = ""  # why it is unsupported


@dataclass(frozen=True)
class Range:
    """The days that a question named. An open end is None."""

    since: datetime.date | None
    until: datetime.date | None
    widened: bool  # nothing in those days answered, so the others were searched


@dataclass(frozen=True)
class Answer:
    answer: str
    sentences: list[Sentence]
    sources: list[Source]  # those cited, in order; empty when nothing answers
    read: int  # documents gathered
    omitted: int  # documents that were found but not read
    range: Range | None = None
    notices: list[str] = field(default_factory=list)
    model: str | None = None  # the one that wrote it; None when it is made of quotes
    closest: list[Source] = field(default_factory=list)  # when nothing answers, passages on the subject
