"""Where our writes go. In a vault with the standard layout that is its root; in any other, one folder."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import cached_property
from itertools import count

from secondbrain.config import Setting, Settings, core
from secondbrain.errors import ConfigError
from secondbrain.vault import daily_language
from secondbrain.vault.files import Vault
from secondbrain.vault.links import name_key
from secondbrain.vault.moment import Locale, depends_on_locale, format_moment, locale_code, locale_codes
from secondbrain.vault.obsidian import ISO_DAY, THINO, DailySettings, text_in

GUEST_FOLDER = "secondbrain"
OWNER_PROPERTY = "secondbrain"  # marks a note as one that we keep, such as `secondbrain: tasks`
_SIGNS = (
    "thoughts/ideas",
    "thoughts/learnings",
    "thoughts/reflections",
    "goals/0-vision-3y.md",
    "goals/2-monthly.md",
    "goals/3-weekly.md",
    "business/crm",
    "MOC/MOC-ideas.md",
    ".memory-config.json",
)


class Layout:
    def __init__(
        self, vault: Vault, settings: Settings, inside: str = "", is_private: Callable[[str], bool] = lambda _: True
    ) -> None:
        """With `inside`, a place that is not private is moved into that folder."""
        self._inside, self._is_private = inside, is_private
        self._vault = vault
        self._settings = settings
        self.obsidian = vault.obsidian
        self._listed: dict[str, tuple[set[str], dict[str, str]]] = {}

    @cached_property
    def is_standard(self) -> bool:
        """Whether the vault is laid out as `init` and Agent Second Brain do it. One matching name is chance."""
        signs = sum((self._vault.root / self._place(sign)).exists() for sign in _SIGNS)
        return signs >= 2 or (signs == 1 and (self._vault.root / self._place("daily")).is_dir())

    def path(self, standard_path: str) -> str:
        """Where a place of the standard layout, such as `summaries`, is in this vault."""
        ours = self._settings[core.FOLDER] or ("" if self.is_standard else GUEST_FOLDER)
        usual = self._place(ours, standard_path)
        if self._is_private(usual):
            return usual
        # Our own `daily` may be the private folder.
        return self._place(self._inside, "" if self._inside.startswith(f"{_join(ours)}/") else ours, standard_path)

    def notes_folder(self, kind: str) -> str:
        return self._place(self._chosen(core.NOTES_FOLDER) or self.path("thoughts"), f"{kind}s")

    def attachments_folder(self, note: str) -> str:
        """For the files that `note` embeds."""
        theirs = self.obsidian.attachments
        if theirs.startswith("./"):
            theirs = _join(note.rpartition("/")[0], theirs)
        theirs = theirs if self._is_private(theirs) and ".." not in theirs.split("/") else ""
        return self._place(self._chosen(core.ATTACHMENTS_FOLDER) or theirs or self.path("attachments"))

    @property
    def tasks_file(self) -> str:
        chosen = self._chosen(core.TASKS_FILE)
        return self._note(chosen) if chosen else self.own_note("Tasks.md", "tasks")

    def own_note(self, standard_path: str, role: str) -> str:
        """Our note for `role`. A user's note that happens to have the name is passed over."""

        def is_ours_or_free(path: str) -> bool:
            if self._vault.locate(path).is_dir():
                return False
            if self._vault.read_bytes(path) is None:
                return True
            from secondbrain.vault import frontmatter

            return frontmatter.read(self._vault.read(path)).text(OWNER_PROPERTY) == role

        return next(filter(is_ours_or_free, map(self.path, numbered(standard_path))))

    @cached_property
    def daily(self) -> DailySettings | None:
        """The user's own. Obsidian saves no settings until one is changed, so then their notes have to show them."""
        daily = self.obsidian.daily
        if (daily and daily.folder) or self.is_standard or not self.obsidian.has_core_daily_notes:
            return daily
        usual = daily or DailySettings("Daily notes", "", "", "")
        for folder in dict.fromkeys((_join(self.obsidian.new_notes_folder), "")):
            if daily_language.daily_notes(self._vault, folder, usual.format or ISO_DAY):
                return usual._replace(folder=folder)
        return daily

    @property
    def daily_format(self) -> str:
        return self.obsidian.daily_format

    @cached_property
    def daily_folder(self) -> str:
        usual = self.daily.folder if self.daily else self.path("daily")
        if self.is_standard and not usual:
            usual = self.path("daily")
        return self._place(self._settings[core.DAILY_FOLDER] or usual)

    @cached_property
    def daily_notes(self) -> list[tuple[date, str]]:
        """The newest first, each with its path within the folder, without `.md`."""
        return daily_language.daily_notes(self._vault, self.daily_folder, self.daily_format)

    @cached_property
    def locales(self) -> list[Locale]:
        """The languages that the daily notes may be in, the likeliest first."""
        start = self.obsidian.week_start
        if language := self._settings[core.DAILY_LANGUAGE]:
            if (code := locale_code(language)) is None:
                raise ConfigError(f"daily_language: Obsidian has no names of days and months for {language!r}.")
            return [Locale(code, start)]
        codes = dict.fromkeys([locale_code(self.obsidian.language) or "en", *locale_codes()])
        notes = self.daily_notes if self._names_need_language else []
        return daily_language.by_names([Locale(code, start) for code in codes], self.daily_format, notes)

    @cached_property
    def _names_need_language(self) -> bool:
        """Most are all digits, and then a capture need not wait for thousands of them to be read."""
        names = "".join(self._spellings(self.daily_folder)[0])
        return depends_on_locale(self.daily_format) or (not names.isascii() and bool(re.search(r"[^\D0-9]", names)))

    def daily_note(self, moment: datetime) -> str:
        locale = self.locales[0] if self._names_need_language else Locale()
        name = format_moment(self.daily_format, moment, locale).replace("\u00a0", " ")  # as Obsidian does in a path
        return self._place(self.daily_folder, f"{name}.md")

    @property
    def writes_bullets(self) -> bool:
        form = self._settings[core.ENTRY_FORM]
        return form == "bullets" or (form == "auto" and self.obsidian.is_on(THINO))

    @property
    def daily_heading(self) -> str:
        """That captures go under. Thino shows only the bullets under its own."""
        thino = self.obsidian.plugin(THINO) if self.writes_bullets else {}
        theirs = text_in(thino, "InsertAfter")
        return self._settings[core.DAILY_HEADING] or (theirs if theirs.startswith("#") else "")

    def places(self, moment: datetime) -> dict[str, str]:
        """Each folder or note that we write to and must read again, with a note that could be in it."""
        today, tasks = self.daily_note(moment), self.tasks_file
        places = {f"{self.daily_folder}/" if self.daily_folder else today: today, tasks: tasks}
        for folder in (self.path(""), self.notes_folder("idea").rpartition("/")[0]):
            places |= {f"{folder}/": f"{folder}/note.md"} if folder and f"{folder}/" not in places else {}
        return places

    def is_second_diary(self, path: str) -> bool:
        """Whether we keep this day's note apart. The user's own note of that name would then take its short links."""
        return not self.is_standard and path.startswith(self.path("daily") + "/")

    def daily_template(self, path: str) -> str | None:
        """As in a link, it may be given by its name alone."""
        chosen = (self.daily and self.daily.template) or self.obsidian.templater_template(path)
        if not chosen.strip("/"):
            return None
        places = [self._note(_join(folder, chosen)) for folder in ("", *self.obsidian.template_folders)]
        return next((place for place in places if self._vault.locate(place).is_file()), places[0])

    def _chosen(self, setting: Setting[str]) -> str:
        chosen = self._settings[setting]
        return chosen if self._is_private(chosen) else ""

    def _place(self, *parts: str) -> str:
        """A path as the vault spells it. A twin in another case or Unicode form would collide once it is synced."""
        path = ""
        for name in _join(*parts).split("/"):
            names, by_key = self._spellings(path)
            path = _join(path, name if name in names else by_key.get(name_key(name), name))
        return path

    def _spellings(self, folder: str) -> tuple[set[str], dict[str, str]]:
        """No container for each name: in a large folder, they would make captures wait for the garbage collector."""
        if folder not in self._listed:
            names = set(self._vault.names_in(folder))
            self._listed[folder] = names, {name_key(name): name for name in sorted(names, reverse=True)}
        return self._listed[folder]

    def _note(self, name: str) -> str:
        return self._place(name if name.lower().endswith(".md") else f"{_join(name)}.md")


def numbered(path: str) -> Iterator[str]:
    """`a.md`, `a-2.md`, `a-3.md` and so on, to find a name that is free."""
    stem, dot, extension = path.rpartition(".")
    yield path
    for number in count(2):
        yield f"{stem}-{number}{dot}{extension}"


def _join(*parts: str) -> str:
    return "/".join(name for part in parts for name in part.replace("\\", "/").split("/") if name not in ("", "."))
