"""What is read of a document, and how it is written as Markdown in which nothing acts."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from secondbrain.formats.places import clock

STRETCH_SECONDS = 30  # of a transcript, under one time
_ESCAPED = r"[\\\[<`~%#^]"


@dataclass(frozen=True)
class Part:
    """A page, a section or a subtitle's cue. `text` is plain, with an empty line between paragraphs."""

    text: str
    heading: str = ""
    page: int | None = None  # from 1
    seconds: int | None = None  # from the start of the recording
    speaker: str = ""

    @property
    def label(self) -> str:
        if self.page:
            return f"Page {self.page}"
        return self.heading if self.seconds is None else f"At {clock(self.seconds)}"

    @property
    def said(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


@dataclass(frozen=True)
class Text:
    kind: str  # pdf, docx, html, mail, transcript, calendar, export, table or text
    parts: list[Part]
    title: str = ""
    date: datetime.date | None = None
    notices: list[str] = field(default_factory=list)  # what of it was not read, and why
    advice: str = ""  # a better way to bring such a file in

    @property
    def turns(self) -> list[Part]:
        """The parts, with a transcript's cues joined into stretches of one speaker."""
        return list(_turns(self.parts))

    @property
    def plain(self) -> str:
        """All of it, with its own headings and without pages or times."""
        return "\n\n".join(text for part in self.turns for text in (part.heading, part.said) if text)

    @property
    def places(self) -> tuple[tuple[int, str], ...]:
        """The line of `plain` on which each page or time begins, with its label."""
        found, line = [], 1
        for part in self.turns:
            found += [(line, part.label)] if part.page or part.seconds is not None else []
            line += sum(text.count("\n") + 2 for text in (part.heading, part.said) if text)
        return tuple(found)

    @property
    def markdown(self) -> str:
        """Each part under its page, time or heading."""
        blocks, label = [], ""
        for part in self.turns:
            if part.label and part.label != label:
                blocks.append(f"## {inert(label := part.label)}")
            blocks += [inert(part.said)] if part.text else []
        return "\n\n".join(blocks) + "\n"


def inert(text: str) -> str:
    """No heading, tag, checkbox, link, remote image, HTML, comment, or code that an Obsidian plugin would run."""
    return re.sub(rf"\\(?={_ESCAPED})|[\[<`]|(?<=~)~|(?<=%)%|(?<!\S)[#^]", r"\\\g<0>", text)


def unescaped(text: str) -> str:
    """The reverse of `inert`."""
    return re.sub(rf"\\({_ESCAPED})", r"\1", text)


def labelled(names: Sequence[str], values: Sequence[str]) -> str:
    """A table's row as a line that can be understood, and quoted, alone."""
    named = zip([*names, *[""] * len(values)], values, strict=False)
    return "; ".join(f"{name.rstrip(':')}: {value}" if name else value for name, value in named if value)


def _turns(parts: Iterable[Part]) -> Iterator[Part]:
    """Cues break off in mid-sentence, so those of one speaker are joined, up to a sentence's end."""
    turn = None
    for part in parts:
        if turn and turn.seconds is not None and part.seconds is not None and part.speaker == turn.speaker:
            longest = STRETCH_SECONDS * (1 if turn.text.endswith((".", "?", "!", "。")) else 2)
            if 0 <= part.seconds - turn.seconds < longest:
                turn = replace(turn, text=f"{turn.text} {part.text}")
                continue
        if turn:
            yield turn
        turn = part
    if turn:
        yield turn
