"""The to-dos and thoughts in what someone states, as opposed to what they order or ask."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from secondbrain.language import sentences
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import speech, titles, todos, verbs
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.intents import NOTE_KINDS, Intent
from secondbrain.understanding.thoughts import read_note
from secondbrain.vault import checkboxes, markdown
from secondbrain.vault.entries import Entry

_WORDS, _LISTS = Lexicon("statements"), Lexicon("lists")
_BETWEEN = r"(?i),? {orders:and} |[,;] "
LONGEST_THING = 5  # words, on a list or in its name
MAX_SENTENCE_LENGTH = 2000  # anything longer is pasted data, not a thought
MAX_SPOKEN_LENGTH = 3000  # of a typed entry; a longer one is likely an article, whose advice is not a task list


class Sentence(NamedTuple):
    start: int
    end: int
    listed: bool


def read_statements(entry: Entry, said: list[Sentence], date_order: str) -> list[Intent]:
    return _Reader(entry, date_order).read(said)


def is_spoken(entry: Entry) -> bool:
    """Whether it may hold orders, as an article or a caption does not."""
    return entry.type == "voice" or (entry.type == "text" and len(entry.text) <= MAX_SPOKEN_LENGTH)


def sentences_of(text: str) -> Iterator[Sentence]:
    """Code, quotations, files and checkboxes (tasks already) are left out. A correction stays with what it corrects."""
    offset = 0
    for line, masked in zip(text.split("\n"), markdown.mask_code(text).split("\n"), strict=True):
        if (
            masked.strip(markdown.CODE + " \t")
            and not re.match(r"\s*(>|#+ |!\[\[[^\]]*\]\]\s*$)", line)
            and not checkboxes.is_checkbox(line)
        ):
            bullet = markdown.LIST_MARKER.match(line)
            first = bullet.end() if bullet else 0
            found: list[Sentence] = []
            for start, end in sentences.spans(line[first:]):
                sentence = Sentence(offset + first + start, offset + first + end, bool(bullet))
                if found and speech.opens_with_correction(text[sentence.start : sentence.end]):
                    sentence = sentence._replace(start=found.pop().start)
                found.append(sentence)
            yield from found
        offset += len(line) + 1


def sentences_in(text: str) -> list[str]:
    return [text[start:end] for start, end, _ in sentences_of(text)]


def around(said: list[Sentence], start: int, end: int) -> tuple[int, int] | None:
    """From the first to the last of the sentences that a stretch touches."""
    touched = [each for each in said if each.start < end and start < each.end]
    return (touched[0].start, touched[-1].end) if touched else None


def as_task(words: Intent, task: Timing, clause: str = "") -> Intent:
    """Tags that close the title become labels, as do those of the `clause` that it was cut from."""
    title = titles.without_tags(task.rest)
    return replace(
        words,
        kind="task",
        title=titles.capitalised(title.strip(" .!,;")),
        due=task.due,
        time=task.time,
        repeat=task.repeat,
        priority=1 if todos.is_urgent(clause or words.quote) else 4,
        labels=tuple(tag for tag in markdown.tags(clause or task.rest) if tag not in markdown.tags(title)),
        is_labelled=words.is_labelled or todos.is_labelled(words.quote),
    )


def _is_a_list(heading: str) -> bool:
    """A to-do list is none."""
    is_named = _LISTS.search("named", heading) and len(heading.split()) <= LONGEST_THING
    is_of_tasks = _WORDS.fullmatch("tasks_heading", heading) or _LISTS.compiled("{orders:task}").search(heading)
    return bool((is_named and not is_of_tasks) or _LISTS.fullmatch("shopping", heading))


def _is_another_deed(sentence: str) -> bool:
    """As "Published the draft", which is no part of the note before it. "Tried it twice" is."""
    said = lowered(speech.without_fillers(sentence))
    is_deed = verbs.tells_of_the_past(_WORDS.removed("speaker", said).partition(" ")[0])
    return is_deed and not _WORDS.search("refers_back", said)


class _Reader:
    def __init__(self, entry: Entry, date_order: str) -> None:
        self._entry = entry
        self._date_order = date_order
        self._orders = is_spoken(entry)
        self._items: list[Intent] = []
        self._before: list[str] = []  # what the last sentences were about
        self._note_start: int | None = None  # of a note that the next sentence may continue

    def read(self, said: list[Sentence]) -> list[Intent]:
        pending = [each for each in said if each.end - each.start <= MAX_SENTENCE_LENGTH][::-1]
        while pending:
            sentence, listed = pending.pop(), []
            is_heading = bool(pending) and pending[-1].listed and self._is_heading(sentence)
            while is_heading and pending and pending[-1].listed:
                listed.append(pending.pop())
            if not self._read_list(sentence, listed):
                self._read_sentence(sentence)
                for each in listed:  # the steps of a recipe, or the parts of an idea
                    self._read_sentence(each, orders=False)
        return [item for item in self._items if item.title]

    def _timing(self, text: str) -> Timing:
        return read_timing(text, self._entry.at, self._date_order)

    def _is_heading(self, sentence: Sentence) -> bool:
        said = lowered(self._entry.text[sentence.start : sentence.end])
        if sentence.listed or said.endswith(":"):
            return not sentence.listed
        name = self._timing(said.strip("*_: ")).rest
        return not name or bool(_WORDS.fullmatch("tasks_heading", name) or _WORDS.fullmatch("shopping_heading", name))

    def _blank(self, start: int, end: int) -> Intent:
        return Intent(kind="", quote=self._entry.text[start:end], start=start)

    def _read_list(self, head: Sentence, listed: list[Sentence]) -> bool:
        """A heading with its tasks, on the lines below or after its colon. A heading that is a task has subtasks."""
        text = self._entry.text
        said = text[head.start : head.end]
        colon = re.search(r":?[*_]*$" if listed else r"(?::| [-—–]) ", said)
        if not colon:
            return False
        heading, inline = said[: colon.start()], said[colon.end() :]
        if read_note(heading + ": x"):
            return False
        when = self._timing(heading.strip("*_ "))
        name = lowered(speech.without_fillers(when.rest))
        lines = [each for each in listed if not todos.is_done(text[each.start : each.end])]
        parts = tuple(titles.capitalised(text[each.start : each.end].strip(" .,;")) for each in lines)
        whole = replace(self._blank(head.start, (listed or [head])[-1].end), is_labelled=True)
        things = parts or tuple(
            titles.capitalised(each.strip(" .")) for each in _LISTS.compiled(_BETWEEN).split(inline)
        )
        if _is_a_list(name) and not when.due and all(0 < len(each.split()) <= LONGEST_THING for each in things):
            self._items.append(replace(whole, kind="list_item", title=when.rest, subtasks=things))
        elif _WORDS.fullmatch("shopping_heading", name):
            title = f"{when.rest}: {inline}" if inline else when.rest
            self._items.append(replace(as_task(whole, replace(when, rest=title)), subtasks=parts))
        elif _WORDS.fullmatch("tasks_heading", name) or (_WORDS.fullmatch("loose_heading", name) if name else when.due):
            find = todos.listed_tasks if _WORDS.fullmatch("tasks_heading", name) else todos.find_tasks
            before = len(self._items)
            for start, end, _ in lines if listed else [head._replace(start=head.end - len(inline))]:
                for task in find(text[start:end], self._timing):
                    quoted = replace(self._blank(start, end), is_labelled=True) if listed else whole
                    self._items.append(as_task(quoted, task if task.due else replace(when, rest=task.rest)))
            if len(self._items) == before:
                return False
        elif listed and len(tasks := todos.find_tasks(heading, self._timing, self._orders)) == 1:
            self._items.append(replace(as_task(whole, tasks[0]), subtasks=parts))
        else:
            return False
        self._note_start = None
        return True

    def _read_sentence(self, sentence: Sentence, orders: bool = True) -> None:
        text, words = self._entry.text, self._blank(sentence.start, sentence.end)
        continues = self._note_start is not None and "\n\n" not in text[self._note_start : sentence.start]
        continues = continues and not _is_another_deed(words.quote)
        if note := read_note(words.quote):
            # "It turns out that …, so I need to" holds a task too, but "Lesson: you have to" does not.
            then = _WORDS.compiled("(?i),? {therefore} (.*)").search(note.content)
            tasks = todos.find_tasks(then[1], self._timing, orders=False) if then else []
            self._items.append(replace(words, kind=note.kind, title=titles.title(note.content)))
        else:
            # After "Idea: a quiz.", "Make it short" is more of the idea.
            orders = orders and self._orders and not continues
            tasks = todos.find_tasks(words.quote, self._timing, orders, self._before)
        self._items += [as_task(words, task) for task in tasks]
        if note or tasks:
            self._before = [self._items[-1].title]
        elif not continues:
            self._before, self._note_start = [*self._before[-2:], titles.plain(words.quote)], None
        if note or tasks:
            self._note_start = None if tasks else sentence.start
        elif continues and self._items[-1].kind in NOTE_KINDS:
            title = self._items[-1].title or titles.title(words.quote)
            self._items[-1] = replace(self._items[-1], title=title, quote=text[self._note_start : sentence.end])
