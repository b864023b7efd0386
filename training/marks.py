"""Read the corpus, whose marks its README explains."""

import re
import zlib
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from secondbrain.local_models.clauses import AFFAIRS, LABELS, TAGS, Clause, Span

CORPUS = Path(__file__).with_name("corpus")
_MARK = re.compile(r"\{([a-z]+!?)(\d*)(!?) |[{}\[\]<>^]")
_ROLES = {"[": "core", "]": "core", "<": "when", ">": "when", "^": "about"}


@dataclass(frozen=True)
class Message:
    text: str
    clauses: tuple[Clause, ...]
    jobs: tuple[int | None, ...]  # for each clause, the number of the job that it is about
    tagged: tuple[Clause, ...] | None = None  # its names and details, where they are marked


@dataclass(frozen=True)
class Block:
    heading: str
    language: str
    messages: list[Message]

    @property
    def kind(self) -> str:
        """Weeks, diary, lines or jobs."""
        return re.split(r"\W+", self.heading)[1]

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.heading)


def is_held_out(heading: str) -> bool:
    """Whole people are held out, so that no wording of theirs was seen."""
    return zlib.crc32(heading.encode()) % 10 == 0


def blocks(folder: Path = CORPUS) -> list[Block]:
    found: list[Block] = []
    for file in sorted(folder.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").split("\n"), 1):
            if line.startswith("# "):
                found.append(Block(line, file.name[:2], []))
            elif line.strip():
                try:
                    found[-1].messages.append((message if folder == CORPUS else with_tags)(line.strip()))
                except ValueError as error:
                    raise ValueError(f"{file.name}:{number}: {error}") from None
    return found


def with_tags(line: str) -> Message:
    """A line of the corpus of affairs."""
    pieces = line.split("|")
    tags = [piece.partition(" ")[0] for piece in pieces[1::2]]
    if len(pieces) % 2 == 0 or not set(tags) <= set(TAGS[1:]):
        raise ValueError("a tag is unknown, or is not closed")
    pieces[1::2] = [piece.partition(" ")[2] for piece in pieces[1::2]]
    edges = list(accumulate(len(_MARK.sub("", piece)) for piece in pieces))
    tagged = (Clause(tag, *edges[2 * number : 2 * number + 2]) for number, tag in enumerate(tags))
    return replace(message("".join(pieces), AFFAIRS), tagged=tuple(tagged))


def message(line: str, labels: tuple[str, ...] = LABELS) -> Message:
    text, done = "", 0
    clauses: list[Clause] = []
    jobs: list[int | None] = []
    label, start = None, 0
    opened: dict[str, int] = {}
    parts: dict[str, tuple[Span, ...]] = {}
    for mark in _MARK.finditer(line):
        text, done = text + line[done : mark.start()], mark.end()
        role = _ROLES.get(mark[0])
        if mark[1] and label is None and mark[1] + mark[3] in labels:
            label, start, parts = mark[1] + mark[3], len(text), {}
            jobs.append(int(mark[2]) if mark[2] else None)
        elif mark[0] == "}" and label and not opened:
            clauses.append(
                Clause(label, start, len(text), *(parts.get(each, ()) for each in ("core", "when", "about")))
            )
            label = None
        elif role and role in opened and mark[0] in "]>^":
            parts[role] = (*parts.get(role, ()), (opened.pop(role), len(text)))
        elif role and label and not opened and mark[0] in "[<^":
            opened[role] = len(text)
        else:
            raise ValueError(f"{mark[0]!r} is out of place")
    if label:
        raise ValueError("a clause is not closed")
    return Message(text + line[done:], tuple(clauses), tuple(jobs))
