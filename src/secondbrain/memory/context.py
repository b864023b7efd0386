"""What an agent should know now, within a budget of tokens."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from secondbrain.config import memory as settings
from secondbrain.errors import NotFoundError, UsageError, VaultError
from secondbrain.language.sentences import shorten
from secondbrain.memory import entry as entries
from secondbrain.memory.tiers import Standing, Standings
from secondbrain.models import estimate_tokens
from secondbrain.vault import markdown
from secondbrain.vault.goals import read_goals
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

# Dream drops whatever stands between these, so that what we told an agent does not come back as news.
OPENING, CLOSING = "<secondbrain-memory>", "</secondbrain-memory>"
LEAST_BUDGET = 50
DEFAULT_RECENT = 10
PINNED_LENGTH, ENTRY_LENGTH, MENTION_LENGTH = 800, 400, 140
MOST_CORE_NOTES = 15
_GOAL_LEVELS = {"weekly": "This week", "monthly": "This month", "yearly": "This year"}
_LEFT_OUT = "({:,} more did not fit; `brain search` finds them.)"


@dataclass(frozen=True)
class Context:
    text: str  # empty when there is nothing to tell
    paths: list[str]  # the notes that it draws on
    tokens: int  # an estimate
    omitted: int  # lines that did not fit the budget


@dataclass(frozen=True)
class _Line:
    path: str
    text: str


def context(
    workspace: Workspace,
    budget: int | None = None,
    recent: int = DEFAULT_RECENT,
    *,
    allowed: Callable[[str], bool] = lambda _: True,
    project: str = "",
    as_of: date | None = None,
) -> Context:
    """Only notes whose path is `allowed` are drawn on. Being listed here is no access, or nothing would ever fade."""
    budget = workspace.settings[settings.CONTEXT_BUDGET] if budget is None else budget
    if budget < LEAST_BUDGET or recent < 0:
        raise UsageError(f"The budget must be at least {LEAST_BUDGET} tokens, and the number of entries at least 0.")
    with workspace.index.steady():
        sections = _Gatherer(workspace, allowed, as_of).sections(project, recent)
    return _fit(sections, budget)


class _Gatherer:
    def __init__(self, workspace: Workspace, allowed: Callable[[str], bool], as_of: date | None) -> None:
        self._workspace = workspace
        self._allowed = allowed
        self._as_of = as_of
        self._standings = Standings(workspace, as_of)
        self._notes = {
            note.path: self._standings.of(note)
            for note in workspace.index.notes()
            if allowed(note.path) and self._standings.existed(note)
        }
        self._used: set[str] = set()

    def sections(self, project: str, recent: int) -> dict[str, list[_Line]]:
        current = [note for note in self._notes.values() if not note.superseded]
        current.sort(key=_written, reverse=True)
        written = [note for note in current if entries.is_entry(note.note.properties)]
        own = [note for note in written if project and _project(note).casefold() == project.casefold()]
        sections = {f"Project {project}": self._lines(own[:recent], ENTRY_LENGTH)}
        sections["Profile"] = self._profile()
        sections["Goals"] = self._goals()
        sections["Pinned"] = self._lines([note for note in self._notes.values() if note.pinned], PINNED_LENGTH)
        others = [note for note in written if note.path not in self._used]
        sections["Recent entries"] = self._lines(others[: max(0, recent - len(own))], ENTRY_LENGTH)
        core = [note for note in current if self._is_in_use(note)]
        core.sort(key=lambda note: note.last_access, reverse=True)
        sections["In use lately"] = self._lines(core[:MOST_CORE_NOTES], MENTION_LENGTH)
        return sections

    def _is_in_use(self, note: Standing) -> bool:
        """An entry that is merely new is for `recent` to count. A day's note is raw captures."""
        is_raw = note.kind == "daily" or (entries.is_entry(note.note.properties) and note.basis != "touch")
        return note.tier == "core" and not (is_raw or note.path in self._used or self._standings.curve.skips(note.path))

    def _profile(self) -> list[_Line]:
        """The lines of `MEMORY.md`, each section's first led by its heading."""
        path = self._workspace.layout.path("MEMORY.md")
        if (note := self._read(path)) is None:
            return []
        self._used.add(path)
        body = re.sub(r"(?s)<!--(?:(?!<!--).)*?-->|%%.*?%%", "", "\n".join(note.lines[note.properties.lines :]))
        body = re.sub(r"(?m)^\|.*\n\|[-:| ]+$", "", body)  # a table's head
        lines, heading = [], ""
        for line in body.split("\n"):
            if re.match(r"#{1,6} ", line):
                heading = "" if line.startswith("# ") else f"### {markdown.plain(line)}\n"
            elif re.search(r"\w", re.sub(r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\](?!\()", "", line)) and not self._is_later(
                line
            ):
                lines.append(_Line(path, heading + self._safe(markdown.BLOCK_ID.sub("", line), PINNED_LENGTH)))
                heading = ""
        return lines

    def _is_later(self, line: str) -> bool:
        day = re.match(r"[-*| ]*(\d{4}-\d\d-\d\d)", line)
        return bool(self._as_of and day and day[1] > self._as_of.isoformat())

    def _goals(self) -> list[_Line]:
        workspace = self._workspace
        goals = read_goals(workspace.vault, workspace.layout, self._standings.day)
        self._used.update(goal.path for goal in goals)
        return [
            _Line(goal.path, f"- {_GOAL_LEVELS[goal.level]}: {self._safe(goal.title, ENTRY_LENGTH)}")
            for goal in goals
            if goal.path in self._notes
        ]

    def _lines(self, notes: list[Standing], length: int) -> list[_Line]:
        lines = []
        for standing in sorted(notes, key=lambda note: note.superseded):
            if standing.path not in self._used and (text := self._describe(standing, length)):
                lines.append(_Line(standing.path, f"- {text}"))
                old = self._predecessor(standing)
                if old and (text := self._describe(old, MENTION_LENGTH)):
                    lines.append(_Line(old.path, f"  - {text}"))
        return lines

    def _predecessor(self, standing: Standing) -> Standing | None:
        target = entries.link_target(standing.note.properties.text("supersedes"))
        old = self._notes.get(self._workspace.index.resolver().resolve(target, standing.path) or "") if target else None
        return old if old and old.superseded and old.path not in self._used else None

    def _describe(self, standing: Standing, length: int) -> str:
        if (note := self._read(standing.path)) is None:
            return ""
        self._used.add(standing.path)
        text = entries.read(note).content
        if not entries.is_entry(note.properties):
            prose = " ".join(map(markdown.plain, text[: 4 * length].split("\n")))
            text = prose if standing.pinned else note.description or prose
        ended = f"SUPERSEDED{f' on {standing.superseded_on}' if standing.superseded_on else ''}: " * standing.superseded
        about = ", ".join(filter(None, (standing.kind, str(note.date or ""), _project(standing), standing.path)))
        parts = (self._safe(standing.title, MENTION_LENGTH), self._safe(text, length))
        return f"{ended}{': '.join(dict.fromkeys(filter(None, parts)))} ({self._safe(about, ENTRY_LENGTH)})"

    def _read(self, path: str) -> Note | None:
        if path in self._notes:
            with suppress(NotFoundError, VaultError):  # changed since the index was compared with the disk
                return self._workspace.note(path)
        return None

    def _safe(self, text: str, length: int) -> str:
        """On one line, without credentials, and unable to close our wrapping."""
        return shorten(self._workspace.gate.prompt(text[: 8 * length]).text, length).replace(
            CLOSING, CLOSING.replace("/", "\\/")
        )


def _written(note: Standing) -> tuple[datetime, str]:
    return entries.moment(note.note.properties, "created") or datetime.min, note.path


def _project(note: Standing) -> str:
    return markdown.plain(note.note.properties.text("project"))


def _fit(sections: dict[str, list[_Line]], room: int) -> Context:
    """The sections take turns, the shortest so far first, so that a long one cannot crowd out the rest."""
    total = sum(map(len, sections.values()))
    room -= _size(OPENING) + _size(CLOSING)
    if sum(_size(f"## {title}", *(line.text for line in lines)) for title, lines in sections.items() if lines) > room:
        room -= _size(_LEFT_OUT.format(total))
    kept: dict[str, list[_Line]] = {title: [] for title in sections}
    spent = {title: 0 for title, lines in sections.items() if lines}
    while spent:
        title = min(spent, key=spent.__getitem__)
        line = sections[title][len(kept[title])]
        cost = _size(line.text) + (0 if kept[title] else _size(f"## {title}"))
        if fits := cost <= room:
            kept[title].append(line)
            room -= cost
            spent[title] += cost
        if not fits or len(kept[title]) == len(sections[title]):
            del spent[title]
    lines = [line for section in kept.values() for line in section]
    omitted = total - len(lines)
    body = [text for title, part in kept.items() if part for text in (f"## {title}", *(line.text for line in part))]
    body += [_LEFT_OUT.format(omitted)] if omitted else []
    text = "\n".join([OPENING, *body, CLOSING]) if body else ""
    tokens = _size(OPENING, *body, CLOSING) if body else 0
    return Context(text, list(dict.fromkeys(line.path for line in lines)), tokens, omitted)


def _size(*lines: str) -> int:
    """In tokens. The agent's tokenizer is unknown, so the higher of two estimates counts."""
    return sum(max(estimate_tokens(line), len(line) // 4) + 1 for line in lines)
