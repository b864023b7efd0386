"""Answers from notes' properties: one note's, a list of notes, or their number.

A question is ours only if each of its words is accounted for: as a note's name, a kind of note, a property, a value,
or one of the few words in `properties.toml` that join those. Any other goes on to the notes.
"""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.index.catalog import Having, Holding, Named, NoteInfo
from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, data, languages
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Period, find_period
from secondbrain.language.recognition import language_of
from secondbrain.vault import markdown
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

MOST_NOTES = 20  # named at a time
LONGEST_QUESTION = 24  # words
LONGEST_VALUE = 6  # words; a longer one is prose
# No later capture changes these, as one may change a phone number.
_LASTING = {"author", "director", "artist", "maker", "cast", "year", "genre", "pages", "length"}
_PLACES = {"location", "address"}
_OF_THE_FILE = {"created", "updated", "modified"}  # and not of what the note is about
# Any note may have these, so they do not make it a record of something.
_HOUSEKEEPING = {"tags", "tag", "aliases", "alias", "title", "description", "date", *_OF_THE_FILE}
_NUMBER = r"\d+(?:[.,]\d+)?"
_WORDS = Lexicon("properties")


class _Fact(NamedTuple):
    note: NoteInfo
    key: str  # empty for a note that is listed for its kind alone


class _Bound(NamedTuple):
    holds: Callable[[float, float], bool]
    number: float


@dataclass(frozen=True)
class _Asked:
    said: tuple[str, ...]  # folded words
    language: str

    def means(self, table: str, word: str) -> frozenset[str]:
        return _table(table, self.language).get(word, frozenset())

    def has(self, *roles: str) -> bool:
        return any(role in self.means("role", word) for word in self.said for role in roles)

    @property
    def content(self) -> list[str]:
        return [word for word in self.said if not self.means("role", word)]

    def stem(self, word: str) -> str:
        return words.stem(word, data(self.language, "words")["stemmer"])

    def names(self, word: str, key: str) -> bool:
        """Whether a word asks for a property, by its own name or by another."""
        if self.means("property", word) & _meanings("property", key):
            return True
        own = set(map(self.stem, _split(key)))
        return self.stem(word) in own and own <= set(map(self.stem, self.said))

    def spellings(self, word: str) -> set[str]:
        """What a note may say in its place."""
        names = (f"{table}.{name}" for table in ("kind", "property") for name in self.means(table, word))
        return {word}.union(*map(_WORDS.words, names))


def property_answer(workspace: Workspace, question: str) -> Answer | None:
    said = _split(question)
    if not 1 < len(said) <= LONGEST_QUESTION:
        return None
    # Titles mislead a guess from spelling, so the words that we know decide first.
    known = {
        code: sum(word in _table("role", code) or word in _table("property", code) for word in said)
        for code in dict.fromkeys((language_of(question), *languages()))
    }
    asked = _Asked(said, max(known, key=known.__getitem__))
    return _of_one_note(workspace, asked) or _of_many(workspace, asked, question)


def _of_one_note(workspace: Workspace, asked: _Asked) -> Answer | None:
    said = asked.said
    runs = {" ".join(said[a:b]): (a, b) for a in range(len(said)) for b in range(a + 1, len(said) + 1)}
    found: dict[str, list[_Fact]] = {}
    for note in _notes(workspace, Named(list(runs))):
        own = (" ".join(_split(name)) for name in (note.title, note.path.rpartition("/")[2][:-3], *note.aliases))
        name = max((name for name in own if name in runs), key=len, default="")
        if name and note.kind != "daily":
            start, end = runs[name]
            keys = _keys_asked(replace(asked, said=said[:start] + said[end:]), note)
            found.setdefault(name, []).extend(_Fact(note, key) for key in keys)
    name = max((name for name in found if found[name]), key=len, default="")
    if not name or any(_may_be_outdated(workspace, name, fact) for fact in found[name]):
        return None
    facts = found[name][:MOST_NOTES]
    sentences = [Sentence(f"{fact.note.title} — {_stated(fact)}", True, [n]) for n, fact in enumerate(facts, 1)]
    text = "\n".join(f"{sentence.text} [{n}]" for n, sentence in enumerate(sentences, 1))
    return Answer(text, sentences, _sources(workspace, facts), len({fact.note.path for fact in facts}), 0)


def _keys_asked(asked: _Asked, note: NoteInfo) -> list[str]:
    """`asked` is without the note's name."""
    kind = _kind_words(asked, note)
    wanted = [word for word in asked.content if word not in kind] or asked.content
    if asked.has("above", "below", "least") or not (wanted or asked.has("where")):
        return []
    keys = []
    for key in note.properties.values:
        values, meanings = _values(note, key), _meanings("property", key)
        if not values or key in _OF_THE_FILE or not all(asked.names(word, key) for word in wanted):
            continue
        is_time = bool(read_date(values[0]) or re.fullmatch(r"\d{4}", values[0]))
        refusals = (
            asked.has("when") and not (is_time or "birthday" in meanings),
            asked.has("who") and _number(values) is not None,
            asked.has("where") and not meanings & (_PLACES | {"company"} if wanted else _PLACES),
            asked.has("count") and _number(values) is None,
            # "What did Ann start?" is not after the day in `started`, nor "what about Ann?" after her note's topics.
            is_time and not (asked.has("when") or meanings or key in wanted),
            "topic" in meanings and key not in wanted and key.removesuffix("s") not in wanted,
        )
        keys += [] if any(refusals) else [key]
    return [key for key in keys if key in wanted] or keys


def _may_be_outdated(workspace: Workspace, name: str, fact: _Fact) -> bool:
    """A day's note that speaks of the same thing may be the later word, and the notes' own path weighs that."""
    meanings = _meanings("property", fact.key)
    if meanings & _LASTING:
        return False
    about = set(_split(fact.key)).union(*(_WORDS.words(f"property.{meaning}") for meaning in meanings))
    called = [word for word in name.split() if not words.is_stop_word(word)] or [name]
    return any(note.kind == "daily" for note in _notes(workspace, Holding([called, about])))


def _of_many(workspace: Workspace, asked: _Asked, question: str) -> Answer | None:
    period = None
    asks_had = any("had" in asked.means("property", word) for word in asked.said)
    if asks_had and (period := find_period(question, workspace.today())):
        question = question[: period.start] + question[period.end :]
    numbers = re.findall(rf"(?<![\w.,]){_NUMBER}(?!\w)", question)
    asked = replace(asked, said=_split(question.replace(numbers[0], " ", 1) if numbers else question))
    bound = _bound(asked, float(numbers[0].replace(",", "."))) if numbers else None
    if (
        len(numbers) > 1
        or asked.has("who", "when", "where")
        or (asked.has("one") and not asked.has("which"))
        or (asked.has("above", "below", "least", "or") and not bound)
        or all(map(words.is_stop_word, asked.content))
    ):
        return None
    telling = [word for word in asked.content if not asked.means("property", word)] or asked.content[:1]
    notes = _notes(workspace, Holding([asked.spellings(word) for word in telling]))
    kinds = {note: _kind_words(asked, note) for note in notes if note.kind != "daily"}
    kind = max(kinds.values(), key=len, default=frozenset())
    notes = [note for note in kinds if kinds[note] == kind]
    rest = [word for word in asked.content if word not in kind]
    if not _asks_for_records(asked, notes, kind, bool(rest or bound)):
        return None
    facts = [fact for note in notes if (fact := _fitting(asked, note, rest, bound, period))]
    # That there are none can be said only if some would have fitted with another number.
    any_number = _Bound(lambda *_: True, bound.number) if bound and kind else None
    if not facts and not (any_number and any(_fitting(asked, note, rest, any_number, period) for note in notes)):
        return None
    return _listing(workspace, facts, asked.language)


def _bound(asked: _Asked, number: float) -> _Bound:
    if asked.has("below"):
        return _Bound(operator.le if asked.has("or") else operator.lt, number)
    if asked.has("least") or (asked.has("above") and asked.has("or")):
        return _Bound(operator.ge, number)
    return _Bound(operator.gt if asked.has("above") else operator.eq, number)


def _asks_for_records(asked: _Asked, notes: list[NoteInfo], kind: Collection[str], is_narrowed: bool) -> bool:
    if not kind:  # "what did Kevin Kelly write?" will do, and "what do I have about Kyoto?" will not
        meanings = set[str]().union(*(asked.means("property", word) for word in asked.content))
        return bool(meanings & (_LASTING | {"rating", "status"})) and (
            not all(asked.means("property", word) for word in asked.content) or "rating" in meanings
        )
    if not asked.has("count") and any("#^sb-" in str(note.properties.values) for note in notes):
        return False  # these were made from captures, of which the days' notes may hold more
    if not (is_narrowed or asked.has("count", "which", "mine")):  # "what are evergreen notes?"
        return False
    # A tag or a folder may be only a subject: fourteen notes on #kids are not fourteen kids.
    return asked.has("notes") or any(asked.means("kind", word) for word in kind) or all(map(_is_a_record, notes))


def _is_a_record(note: NoteInfo) -> bool:
    return bool(note.properties.values.keys() - _HOUSEKEEPING)


def _fitting(
    asked: _Asked, note: NoteInfo, rest: list[str], bound: _Bound | None, period: Period | None
) -> _Fact | None:
    """The property by which a note is what the words beside its kind ask for."""
    held = {key: values for key in note.properties.values if (values := _values(note, key))}
    keys, left = [], set(rest)
    if bound:
        named = [key for key in held if any(asked.names(word, key) for word in rest)]
        years = [key for key in held if "year" in _meanings("property", key) and bound.number in range(1000, 3000)]
        numbered = ((key, number) for key in [*named, *years] if (number := _number(held[key])) is not None)
        key, number = next(numbered, ("", 0))
        if not key or not bound.holds(number, bound.number):
            return None
        keys.append(key)
    for key, values in held.items():
        is_named = any(asked.names(word, key) for word in rest)
        for value in (set(_split(value)) for value in values if len(value.split()) <= LONGEST_VALUE):
            # A part of a value, such as a surname, is enough only where the property is named too.
            shared = {word for word in left if {word, asked.stem(word)} & {*value, *map(asked.stem, value)}}
            is_whole = set(map(asked.stem, value)) <= set(map(asked.stem, asked.said))
            is_near_miss = "status" in _meanings("property", key) and not value <= set(asked.said)  # read, reading
            # A lone "read" is one of several signs, and all those are weighed below.
            is_a_sign = len(value) == 1 and any("had" in asked.means("property", word) for word in shared)
            if shared and (is_whole or is_named) and not (is_near_miss or is_a_sign):
                keys.append(key)
                left -= shared
    for word in (word for word in rest if word in left):
        if not any(asked.names(word, key) for key in keys):
            if not (key := _affirming(asked, word, held, period)):
                return None
            keys.append(key)
    return _Fact(note, keys[0] if keys else "")


def _affirming(asked: _Asked, word: str, held: dict[str, list[str]], period: Period | None) -> str:
    """The property that makes a note "seen", "rated" or "favourite", with no value asked for."""
    meanings = asked.means("property", word)
    held = {key: values for key, values in held.items() if not _meanings("value", values[0]) & {"no"}}
    named = [key for key in held if asked.names(word, key)]
    if "had" not in meanings:
        return next((key for key in named if "rating" in meanings or held[key][0].lower() in ("true", "yes")), "")
    if period:
        days = ((key, read_date(value)) for key in named for value in held[key])
        return next((key for key, day in days if day and period.first <= day <= period.last), "")
    rated = (key for key in held if "rating" in _meanings("property", key) and _number(held[key]))
    marked = (
        key
        for key, values in held.items()
        if key == "tags" or "status" in _meanings("property", key)
        if any("had" in _meanings("property", value) or "done" in _meanings("value", value) for value in values)
    )
    return next(iter([*named, *marked, *rated]), "")


def _kind_words(asked: _Asked, note: NoteInfo) -> frozenset[str]:
    """The words that name what a note is: by its categories, type, tags or folders."""
    stated = [value for key in note.properties.values if _meanings("key", key) for value in _values(note, key)]
    folders = note.path.split("/")[:-1]
    folders = folders if _is_a_record(note) else folders[-1:]  # a page of Projects/Roof is no project
    labels = [*stated, *(part for tag in note.tags for part in tag.split("/")), *folders]
    stems = {asked.stem(word): word for word in asked.content}
    found: set[str] = set()
    for label in (label for label in labels if _split(label) != _split(note.title)):  # "Books" is no book
        own = [asked.stem(word) for word in _split(label) if not word.isdigit()]
        if own and all(stem in stems for stem in own):
            found.update(stems[stem] for stem in own)
        # A board game is a game, but a folder of "Thoughts on books" holds no books.
        head = _meanings("kind", _split(label)[-1]) if own and (label in stated or len(own) == 1) else frozenset()
        found.update(word for word in asked.content if asked.means("kind", word) & head)
    # "Read" and "watched" are asked of every property, and not of the tags alone.
    return frozenset(word for word in found if "had" not in asked.means("property", word))


def _listing(workspace: Workspace, facts: list[_Fact], language: str) -> Answer:
    say, shown = Messages("answers", language), facts[:MOST_NOTES]
    named = [f"{fact.note.title} ({_stated(fact)})" if fact.key else fact.note.title for fact in shown]
    cited = [f"{name} [{number}]" for number, name in enumerate(named, 1)]
    text, plain = (
        say("notes found", len(facts), "; ".join(each)) if facts else say("no notes found") for each in (cited, named)
    )
    notices = [Messages("chat", language)("more", len(facts) - len(shown))] if facts != shown else []
    sentence = Sentence(plain, True, list(range(1, len(shown) + 1)))
    return Answer(text, [sentence], _sources(workspace, shown), len(facts), 0, notices=notices)


def _sources(workspace: Workspace, facts: list[_Fact]) -> list[Source]:
    sources = []
    for number, (info, key) in enumerate(facts, 1):
        note = workspace.note(info.path)
        workspace.excerpted.add(info.path)
        key = key or next((name for name in note.properties.values if _meanings("key", name)), "tags")
        block = "\n".join(note.lines[: max(note.properties.lines - 1, 0)])
        found = re.search(rf"""(?im)^["']?{re.escape(key)}["']? *:.*(?:\n[ \t-].*)*""", block)
        line = block.count("\n", 0, found.start()) + 1 if found else 1  # a folder has no line
        sources.append(Source(number, info.title, f"{info.path}:{line}", found[0] if found else info.title, info.date))
    return sources


def _notes(workspace: Workspace, having: Having) -> list[NoteInfo]:
    """Without private notes, those that were replaced, and templates that lie outside their folder."""
    return [
        note
        for note in workspace.index.notes(having)
        if not (note.properties.text("superseded_by") or _is_template(note) or workspace.hides(note.path))
    ]


def _is_template(note: NoteInfo) -> bool:
    return bool(re.search(r"\{\{.*\}\}|<%.*%>", f"{note.title} {[*_texts(note.properties.values.values())]}"))


def _texts(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list):
            yield from _texts(value)
        elif isinstance(value, str):
            yield value


def _values(note: NoteInfo, key: str) -> list[str]:
    texts = (text for text in _texts([note.properties.values[key]]) if ".base" not in text)
    return [value for text in texts if (value := markdown.plain(text) if "[" in text else " ".join(text.split()))]


def _stated(fact: _Fact) -> str:
    return f"{fact.key}: {', '.join(_values(*fact))}"


def _number(values: list[str]) -> float | None:
    """Of "7", "7/10" and "⭐⭐⭐". A date gives its year."""
    if found := re.match(rf"[$€£]?({_NUMBER})", values[0]):
        return float(found[1].replace(",", "."))
    return len(re.findall("[⭐★]", values[0])) or None


@lru_cache(maxsize=20_000)
def _split(text: str) -> tuple[str, ...]:
    return tuple(words.split(words.fold(text)))


@lru_cache(maxsize=20_000)
def _meanings(table: str, name: str) -> frozenset[str]:
    """Of a name in a note, whose language may be any. All its words must agree, as in `phone_number`."""
    each = [frozenset[str]().union(*(_table(table, code).get(w, ()) for code in languages())) for w in _split(name)]
    return frozenset.intersection(*each) if each else frozenset()


@cache
def _table(table: str, language: str) -> dict[str, frozenset[str]]:
    """Each word, with the keys that it stands under."""
    found: dict[str, frozenset[str]] = {}
    for key, listed in data(language, "properties").get(table, {}).items():
        for word in listed.split():
            found[word] = found.get(word, frozenset()) | {key}
    return found
