import datetime
from dataclasses import dataclass

from secondbrain.formats.places import titled

MAX_FILE_BYTES = 32 * 1024 * 1024  # uploaded or downloaded


@dataclass(frozen=True)
class Document:
    """Something to answer from: a note, a commit, a thread, a ticket, a page."""

    title: str
    location: str  # a URL, or a path to which a citation adds `:line`
    text: str
    date: datetime.date | None = None
    source: str = "vault"  # the name of the source that gave it
    group: str = ""  # its heading in a digest, such as a channel or a repository
    author: str = ""
    headline: str = ""  # a part of `text` that stands for it in a digest; without one, sentences are picked
    called: str = ""  # words by which an answer may refer to it or its author, such as "ticket, customer"
    places: tuple[tuple[int, str], ...] = ()  # the line on which each page or time begins, with its heading

    def title_at(self, line: int) -> str:
        return titled(self.title, next((heading for first, heading in reversed(self.places) if first <= line), ""))

    def location_of(self, line: int) -> str:
        return self.location if "://" in self.location else f"{self.location}:{line}"


@dataclass(frozen=True)
class Upload:
    """A file that came with a question."""

    name: str
    content: bytes
