"""A card's text: what is true now, what is open, and its history. Each line of ours links to the words behind it."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from secondbrain.language.lexicon import USUAL, data, languages
from secondbrain.people.cards import CLOSED_DEALS, DETAILS, Card, News, next_status
from secondbrain.tasks.lines import is_ours, made_from, without_source
from secondbrain.vault import frontmatter, markdown, sections
from secondbrain.vault.entries import make_id
from secondbrain.vault.line_edits import Editor
from secondbrain.vault.note import Note, read_date
from secondbrain.vault.source_links import SOURCE_LABEL

_SECTIONS = ("now", "open", "history")  # in their order
_GATHERING = ("allergy", "contact")  # a new one does not replace the others


class Said(NamedTuple):
    """A line of a card."""

    line: int
    key: str  # of a detail, or the day of some news
    text: str


def blank(card: Card, day: date) -> str:
    return frontmatter.update(f"# {markdown.inline(card.names[0])}\n", {"type": card.sort, "created": str(day)})


class Page(Editor):
    """`language` is for the headings and labels that the card does not have yet."""

    def __init__(self, text: str, language: str = USUAL) -> None:
        super().__init__(text)
        note = self.note
        self._found = {
            (key, code)
            for code in languages()
            for key in _SECTIONS
            if sections.find_heading(note, _word("heading", key, code))
        }
        self._language = next((code for code in (language, *languages()) if ("history", code) in self._found), language)

    def details(self) -> list[Said]:
        """Under "Now", in any language."""
        keys = {_word("detail", key, code).lower(): key for code in languages() for key in DETAILS}
        lines = ((number, *without_source(line).partition(": ")) for number, line in self._items("now"))
        return [Said(number, keys[name.lower()], value) for number, name, _, value in lines if name.lower() in keys]

    def history(self) -> list[Said]:
        lines = ((number, without_source(line)) for number, line in self._items("history"))
        dated = ((number, re.fullmatch(r"(?:(\d{4}-\d\d-\d\d)[ :,—–-]*)?(.*)", text)) for number, text in lines)
        return [Said(number, found[1] or "", found[2]) for number, found in dated if found]

    def add_news(self, news: News, said: str, block: str, source: str, link_to: Callable[[str], str]) -> bool:
        """False if the card has it already. What is older than a detail does not replace it."""
        said, day = markdown.as_item(said), str(news.day)
        if any(said in line and f"#^{news.entry}|" in line for line in self.note.lines):
            return False
        self.add(f"- {day}: {said} {source} ^{block}", self._made("history"))
        properties = frontmatter.read(self.text)
        latest = str(read_date(properties.text("updated")) or "")
        before = properties.text("deal_status").lower()
        status = next_status(before, news.deal_status) if day >= latest or not before else before
        if before in CLOSED_DEALS and status not in CLOSED_DEALS:  # that was another deal's
            self._drop("price")
        for key, value in news.details:
            if key == "alias":
                self.add_aliases([value])
            elif day >= latest or key in _GATHERING or all(each.key != key for each in self.details()):
                shown = link_to(value) if key in ("firm", "contact") else markdown.inline(value)
                self._set(key, shown, f"{source} ^{make_id(block, key, value)}")
        self.text = frontmatter.update(
            self.text, ({"deal_status": status} if status != before else {}) | {"updated": max(day, latest)}
        )
        return True

    def add_aliases(self, aliases: list[str]) -> None:
        known = frontmatter.read(self.text).list("aliases", "alias")
        if new := [each for each in dict.fromkeys(aliases) if each not in known]:
            self.text = frontmatter.update(self.text, {"aliases": [*known, *new]})

    def show_open(self, lines: list[str]) -> None:
        """In place of ours. One that the user has added to is theirs. The section goes with its last line."""
        ours = [(number, line) for number, line in self._items("open") if _is_untouched(line)]
        kept = [line for _, line in self._items("open") if not _is_untouched(line)]
        lines = [line for line in lines if not any(each.startswith(line) for each in kept)]
        if [line for _, line in ours] == lines:
            return
        for number, _ in reversed(ours):
            self.replace(number, "")
        for line in lines:
            self.add(line, self._made("open"))
        if (rest := self.under(self._heading("open"))) and not any(line.strip() for _, line in rest):
            every = self.text.split("\n")
            self.text = "\n".join(every[: rest[0][0] - 2] + every[rest[-1][0] :])

    def take_in(self, other: "Page", names: list[str]) -> None:
        """All of another card. Its properties and details count where this one has none."""
        theirs, moved = other.note, {number for number, line in other._items("open") if _is_untouched(line)}
        own = {each.key for each in self.details()} - set(_GATHERING)
        for each in other.details():
            if each.key not in own and theirs.lines[each.line - 1] not in self.note.lines:
                self.add(theirs.lines[each.line - 1], self._made("now"))
            moved |= {each.line} if each.key not in own or made_from(theirs.lines[each.line - 1]) else set()
        for each in (each for each in other.history() if each.key and is_ours(theirs.lines[each.line - 1])):
            steps = list(takewhile(lambda line: line[:1].isspace(), theirs.lines[each.line :]))
            block = "\n".join([theirs.lines[each.line - 1], *steps])
            moved |= set(range(each.line, each.line + 1 + len(steps)))
            if later := next((one.line for one in self.history() if one.key > each.key), None):
                self.replace(later, f"{block}\n{self.note.lines[later - 1]}")
            else:
                self.add(block, self._made("history"))
        ours = {other._heading(key) for key in _SECTIONS} | {names[0]}
        moved |= {one.line for one in theirs.headings if one.text in ours}
        properties, has = theirs.properties, self.note.properties
        left = [line for n, line in enumerate(theirs.lines, 1) if n > properties.lines and n not in moved]
        # Its own properties are kept as they were written, since YAML holds more than we can set.
        if set(properties.values) - {"type", "created", "updated", "aliases"} or properties.problem:
            left += ["", "```yaml", *theirs.lines[1 : properties.lines - 1], "```"]
        if rest := "\n".join(left).strip("\n"):
            self.text = sections.append(self.text, f"## {markdown.inline(names[0])}\n\n{rest}\n")
        plain = {key: value for key, value in properties.values.items() if isinstance(value, str) and value}
        self.text = frontmatter.update(self.text, {key: plain[key] for key in plain if key not in has.values})
        self.add_aliases(names)

    def _set(self, key: str, value: str, ending: str) -> None:
        own = [each for each in self.details() if each.key == key]
        if any(markdown.plain(value).casefold() == each.text.casefold() for each in own):
            return None
        line = f"- {_word('detail', key, self._language)}: {value} {ending}"
        # A line that the user wrote stays, above the newer one.
        ours = [each.line for each in own if is_ours(self.note.lines[each.line - 1]) and key not in _GATHERING]
        return self.replace(ours[-1], line) if ours else self.add(line, self._made("now"))

    def _drop(self, key: str) -> None:
        for each in reversed(self.details()):
            if each.key == key and is_ours(self.note.lines[each.line - 1]):
                self.replace(each.line, "")

    def _items(self, key: str) -> Iterator[tuple[int, str]]:
        return ((n, line) for n, line in self.under(self._heading(key)) if markdown.LIST_MARKER.match(line))

    def _heading(self, key: str) -> str:
        return _word("heading", key, next((code for code in languages() if (key, code) in self._found), self._language))

    def _made(self, key: str) -> str:
        """The heading of that section, which is put in its place if it is missing."""
        note, title = Note("", self.text), self._heading(key)
        later = (sections.find_heading(note, self._heading(each)) for each in _SECTIONS[_SECTIONS.index(key) + 1 :])
        if not sections.find_heading(note, title) and (following := next(filter(None, later), None)):
            lines, level = note.lines, "#" * following.level
            self.text = "\n".join([*lines[: following.line - 1], f"{level} {title}", "", *lines[following.line - 1 :]])
        return title


def detail_label(key: str, language: str) -> str:
    return _word("detail", key, language)


def _word(table: str, key: str, language: str) -> str:
    return str(data(language, "cards").get(table, {}).get(key) or data(USUAL, "cards")[table][key])


def _is_untouched(line: str) -> bool:
    return line.rstrip().endswith(f"|{SOURCE_LABEL}]]")
