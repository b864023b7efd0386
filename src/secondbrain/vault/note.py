"""One note, parsed as far as it is asked about."""

import datetime
import re
from functools import cached_property

from secondbrain.language.lexicon import Lexicon, letters
from secondbrain.vault import entries, frontmatter, markdown
from secondbrain.vault.entries import Entry
from secondbrain.vault.files import is_note
from secondbrain.vault.links import name_key, name_of
from secondbrain.vault.moment import parse_moment

SAVED_PAGE = "link"  # the kind of a note that holds a web page, and so someone else's words
_FOUR_DIGITS = re.compile(r"\d\d\d\d")
_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./ ]?)(\d\d)\2(\d\d)(?:\d{4}|\d{6})?(?![\da-f])")
_LOOSE = re.compile(r"((?:19|20)\d\d)[-./](\d\d?)[-./](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-./])(\d\d?)\2((?:19|20)\d\d)(?!\d)")
_MONTH_NAMED = (
    r"(?:(\d\d?)(?:{after_day}|\.)?(?: {of} |[ -]))?([%s]{3,9})\.?,?[ -]"
    r"(?:(\d\d?){after_day}?,?[ -])?(\d{4})"
)
_WORDS = Lexicon("vault")


class Note:
    """`daily_format` is the Moment format that this vault names its daily notes in."""

    def __init__(self, path: str, text: str, daily_format: str = "") -> None:
        self.path = path
        self.text = text
        self.name = name_of(path)
        self.lines = text.split("\n")
        self.properties = frontmatter.read(text)
        self._daily_format = daily_format

    @property
    def readable(self) -> "Note":
        """Without a drawing's data, and with every line in its place. It is for reading, never for writing back."""
        if "excalidraw-plugin" not in self.properties.values and not self.name.endswith(".excalidraw"):
            return self
        from secondbrain.vault.drawings import without_data

        return Note(self.path, "\n".join(without_data(self.lines, self.properties.lines)), self._daily_format)

    @property
    def is_of_a_file(self) -> bool:
        """The text of a file that is no note. None of its headings is an entry."""
        return self.properties.text("type") == "attachment" or bool(self.path and not is_note(self.path))

    @cached_property
    def masked(self) -> str:
        """The text with its code blanked out."""
        head = sum(len(line) + 1 for line in self.lines[: self.properties.lines])
        return self.text[:head] + markdown.mask_code(self.text[head:])

    @cached_property
    def masked_lines(self) -> list[str]:
        return self.masked.split("\n")

    @cached_property
    def headings(self) -> list[markdown.Heading]:
        return markdown.headings(self.lines, self.masked_lines, self.properties.lines)

    @cached_property
    def links(self) -> list[markdown.Link]:
        """Those in the properties too."""
        return markdown.links(self.text, self.masked)

    @cached_property
    def tags(self) -> list[str]:
        """In lower case, without `#`."""
        listed = [tag.lstrip("#") for item in self.properties.list("tags", "tag") for tag in item.split()]
        written = markdown.tags("\n".join(self.masked_lines[self.properties.lines :]))
        return list(dict.fromkeys(name_key(tag) for tag in listed + written if tag))

    @cached_property
    def block_ids(self) -> list[str]:
        return markdown.BLOCK_ID.findall(self.masked) if "^" in self.text else []

    @cached_property
    def entries(self) -> list[entries.Entry]:
        if not self.date or self.is_of_a_file:
            return []
        return entries.parse(self.path, self.lines, self.date, self.is_daily)

    @property
    def has_waiting(self) -> bool:
        return any(
            not (each.filed or each.is_typed_bullet) for each in self.entries or self.captures_on(datetime.date.min)
        )

    def captures_on(self, day: datetime.date) -> list[Entry]:
        """Our own entries in a note that has been renamed, and no longer says its day."""
        found = entries.parse(self.path, self.lines, day) if "^sb-" in self.text and not self.is_of_a_file else []
        return [entry for entry in found if entry.ours]

    @property
    def aliases(self) -> list[str]:
        return self.properties.list("aliases", "alias")

    @property
    def description(self) -> str:
        return self.properties.text("description")

    @property
    def kind(self) -> str:
        stated = self.properties.text("type") or self.properties.text("kind")
        return markdown.plain(stated).lower() or ("daily" if self.is_daily else "")

    @property
    def is_daily(self) -> bool:
        return self._daily_date is not None or (self.date is not None and not re.search(r"[^\W\d_]", self.name))

    @cached_property
    def title(self) -> str:
        """The `title` property, else a top heading that opens the note, else the file's name."""
        opening = next((n + 1 for n in range(self.properties.lines, len(self.lines)) if self.lines[n].strip()), 0)
        top = [heading.text for heading in self.headings[:1] if heading.level == 1 and heading.line == opening]
        return self.properties.text("title") or markdown.plain("".join(top)) or self.name

    @cached_property
    def date(self) -> datetime.date | None:
        """From the name, else the properties. Never the file's time, which a clone or a sync resets."""
        candidates = (self.name, self.path[-13:-3], *map(self.properties.text, ("date", "created", "created time")))
        return self._daily_date or next(filter(None, map(read_date, candidates)), None)

    @cached_property
    def _daily_date(self) -> datetime.date | None:
        return parse_moment(self._daily_format, self.path[:-3]) if self._daily_format else None


def read_date(text: str) -> datetime.date | None:
    """A full date in a name or a property. `03/04/2026` could be two days, so it is none."""
    if not (text and _FOUR_DIGITS.search(text)):
        return None
    try:
        if match := _YEAR_FIRST.search(text):
            return datetime.date(int(match[1]), int(match[3]), int(match[4]))
        if match := _LOOSE.match(text):
            return datetime.date(int(match[1]), int(match[2]), int(match[3]))
        if match := _YEAR_LAST.search(text):
            first, second = int(match[1]), int(match[3])
            if match[2] == "." or first > 12 or first == second:
                return datetime.date(int(match[4]), second, first)
            return datetime.date(int(match[4]), first, second) if second > 12 else None
        match = _WORDS.compiled(_MONTH_NAMED % letters()).search(" ".join(text.lower().split()))
        if match and (day := match[1] or match[3]):
            names = (named for listed in _WORDS.spelt("months") for named in enumerate(listed.split(), 1))
            months = [number for number, name in names if name.startswith(match[2])]
            return datetime.date(int(match[4]), months[0], int(day)) if months else None
    except ValueError:
        pass
    return None
