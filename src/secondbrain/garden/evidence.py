"""Why a link leads nowhere, and which file it may have meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from secondbrain.garden import names
from secondbrain.garden.mentions import read_texts
from secondbrain.garden.renames import Past
from secondbrain.garden.survey import WANTED, Survey, is_attachment
from secondbrain.vault.links import name_key, name_of

MAX_CANDIDATES = 3
MAX_TYPO_NOTES = 2  # a spelling that more notes use is a choice
SLASH_HABIT = 5  # this many names with a slash and no file anywhere show that the owner writes names so


class Candidate(NamedTuple):
    file: str
    kind: str
    reason: str
    sure: bool


class Diagnosis(NamedTuple):
    cause: str
    candidates: list[Candidate]


class Evidence:
    def __init__(self, survey: Survey, past: Past) -> None:
        self._survey = survey
        self._past = past
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_alias: dict[str, list[str]] = defaultdict(list)
        self._by_title: dict[str, list[str]] = defaultdict(list)
        for path in sorted(survey.files - survey.conflicts.keys()):
            key = names.loose(name := name_of(path))
            self._by_name[key].append(path)
            if note := survey.notes.get(path):
                if note.title != name:
                    self._by_title[names.loose(note.title)].append(path)
                for alias in dict.fromkeys(map(names.loose, note.aliases)):
                    self._by_alias[alias].append(path)
        self._near = names.NearNames(self._by_name)

    def diagnose(self, target: str, source: str) -> Diagnosis:
        """The strongest kind of evidence decides, and is sure only when it points at one file."""
        if target.endswith("/"):  # a folder, or a pattern such as `[[prime/#]]`, and so no note's name misspelled
            return Diagnosis(WANTED, [])
        fates = self._past.fates(target, source)
        recorded = [
            Candidate(
                fate.file,
                "moved" if name_of(fate.file) == name_of(target) else "renamed",
                f"{fate.witness} shows the move",
                fate.sure and len(fates) == 1 and not names.bends_number(name_of(target), name_of(fate.file)),
            )
            for fate in fates
            if fate.file
        ]
        if recorded:
            return Diagnosis(recorded[0].kind, recorded[:MAX_CANDIDATES])
        found: list[Candidate] = []
        for look in (self._from_former_place, self._moved, self._same_name, self._mistyped):
            if found := look(target, source):
                break
        if fates:  # what looks like a deleted note is another note
            return Diagnosis("deleted", [one._replace(sure=False) for one in found[:MAX_CANDIDATES]])
        cause = next((one.kind for one in found if one.sure), "attachment" if is_attachment(target) else WANTED)
        if len(found) > 1:
            found = [one._replace(sure=False) for one in sorted(found, key=lambda one: not one.sure)]
        return Diagnosis(cause, found[:MAX_CANDIDATES])

    def is_displaced(self, target: str, source: str) -> bool:
        """Whether a move or a deletion explains the link, which is far quicker to tell than a slip."""
        return any(look(target, source) for look in (self._past.fates, self._from_former_place, self._moved))

    def _from_former_place(self, target: str, source: str) -> list[Candidate]:
        files = {self._survey.resolve(target, place) for place in self._past.former_paths(source)}
        return [Candidate(file, "moved", "the linking note has moved", True) for file in sorted(filter(None, files))]

    def _moved(self, target: str, _: str) -> list[Candidate]:
        folder, slash, name = target.replace("\\", "/").rpartition("/")
        files = self._survey.resolver.named(name) if slash else []
        if not files or not self._is_path(target, name_key(folder)):
            return []
        # Of several, those that still lie in a folder of the same name.
        parent = name_key(folder).rpartition("/")[2]
        closest = [file for file in files if name_key(file).split("/")[-2:-1] == [parent]]
        return [Candidate(file, "moved", "a file of this name is in another folder", True) for file in closest or files]

    def _is_path(self, target: str, folder: str) -> bool:
        """Some people write names such as `go/docs` or `tcp/ip`, where the first part is no folder."""
        if target.startswith((".", "/")) or target.lower().endswith(".md") or is_attachment(target):
            return True
        if not self._namespaces:
            return True
        first = folder.partition("/")[0]
        if first in self._namespaces:
            return False
        elsewhere, nowhere = self._slashed
        return folder in self._folder_sizes or (elsewhere[first] >= SLASH_HABIT and not nowhere[first])

    @cached_property
    def _namespaces(self) -> set[str]:
        """First parts under which too many names have no file at all for moves and deletions to explain it."""
        elsewhere, nowhere = self._slashed
        return {
            first
            for first, count in nowhere.items()
            if count >= SLASH_HABIT and count > (self._folder_sizes[first] + elsewhere[first]) / 4
        }

    @cached_property
    def _slashed(self) -> tuple[Counter[str], Counter[str]]:
        """By first part, how many missing targets have a file of their name elsewhere, and how many have none."""
        parts = [target.split("/") for target in self._wanted_by if "/" in target]
        elsewhere = Counter(part[0] for part in parts if self._survey.resolver.named(part[-1]))
        return elsewhere, Counter(part[0] for part in parts) - elsewhere

    @cached_property
    def _folder_sizes(self) -> Counter[str]:
        """For every run of folder names that a link could begin with, the number of files below."""
        sizes = Counter[str]()
        for folder, size in Counter(file.rpartition("/")[0] for file in self._survey.files).items():
            parts = name_key(folder).split("/")
            sizes.update({"/".join(parts[a : b + 1]): size for b in range(len(parts)) for a in range(b + 1)})
        return sizes

    @cached_property
    def _wanted_by(self) -> dict[str, set[str]]:
        sources = defaultdict(set)
        for link in self._survey.unresolved:
            if link.file is None:
                sources[name_key(link.target)].add(link.path)
        return sources

    def _spellings(self, target: str) -> Iterable[tuple[str, str]]:
        """The name that `target` gives, with the folder that it must lie in: as a whole, then as a path."""
        whole = target[:-3] if target[-3:].lower() == ".md" else target
        yield whole, ""
        folder, slash, name = whole.rpartition("/")
        if slash:
            yield name, names.loose(folder)

    def _same_name(self, target: str, source: str) -> list[Candidate]:
        for name, folder in self._spellings(target):
            key = names.loose(name)
            if not key or not (key in self._by_name or key in self._by_alias or key in self._by_title):
                continue
            found: dict[str, Candidate] = {}
            for file in self._by_title.get(key, ()):
                note = self._survey.notes[file]
                if file != source and note.kind != "daily" and names.numbers(note.title) == names.numbers(name):
                    sure = not names.bends_number(name, name_of(file)) and _clearly_same(name, note.title)
                    found[file] = Candidate(file, "title", "it is the title of this note", sure)
            stronger: dict[str, Candidate] = {}
            for file in self._by_alias.get(key, ()):
                for alias in self._survey.notes[file].aliases:
                    if names.loose(alias) == key and names.numbers(alias) == names.numbers(name):
                        stronger[file] = Candidate(file, "alias", "it is an alias", _clearly_same(name, alias))
            for file in self._by_name.get(key, ()):
                if names.numbers(name_of(file)) == names.numbers(name):
                    reason = "only spacing, punctuation or accents differ"
                    stronger[file] = Candidate(file, "spelling", reason, _clearly_same(name, name_of(file)))
            if fitting := [one for one in (stronger or found).values() if _fits(one.file, folder, target)]:
                return fitting
        return []

    def _mistyped(self, target: str, source: str) -> list[Candidate]:
        found = []
        for name, folder in self._spellings(target):
            for key in sorted(self._near.around(names.loose(name))):
                for file in self._by_name[key]:
                    slip = names.slip(name, name_of(file))
                    if slip and file != source and _fits(file, folder, target):
                        found += self._judge(slip, target, file)
        return found

    def _judge(self, slip: names.Slip, target: str, file: str) -> list[Candidate]:
        if slip.typed + "s" == slip.meant or slip.meant + "s" == slip.typed:
            worth_saying = min(len(slip.typed), len(slip.meant)) > 3
            return [Candidate(file, "plural", "one is the plural of the other", False)] if worth_saying else []
        if not slip.plausible or slip.typed in self._name_words or slip.typed in self.vocabulary:
            return []
        sure = slip.clear or (len(slip.meant) >= 6 and self.vocabulary.is_garbled(slip.typed, slip.meant))
        # Pictures are often named by machine, and `scan-ab` is not `scan-ba`.
        sure = sure and not is_attachment(target) and len(self._wanted_by[name_key(target)]) <= MAX_TYPO_NOTES
        # Where a large vault's prose has neither word, the slip may be in the file's name: the link keeps its words.
        kind = "spelling" if self.vocabulary.is_telling and slip.meant not in self.vocabulary else "typo"
        return [Candidate(file, kind, f"“{slip.typed}” is one letter from “{slip.meant}”", sure)]

    @cached_property
    def vocabulary(self) -> names.Vocabulary:
        return names.Vocabulary(text for _, text in read_texts(self._survey.workspace, self._survey.notes))

    @cached_property
    def _name_words(self) -> set[str]:
        return set(names.words_of(" ".join(map(name_of, self._survey.notes))))


def _clearly_same(one: str, other: str) -> bool:
    """In a very short name every mark counts: `E. P.` need not be `EP`, nor `sí` `si`."""
    return name_key(one) == name_key(other) or len(names.loose(one)) > 4


def _fits(file: str, folder: str, target: str) -> bool:
    """A link to a note is not mended with an attachment, nor the other way round."""
    if file.lower().endswith(".md"):
        same_kind = not is_attachment(target)
    else:
        same_kind = file.rpartition(".")[2].lower() == target.rpartition(".")[2].lower()
    return same_kind and names.loose(file.rpartition("/")[0]).endswith(folder)
