"""The one way from words to intents, whichever door they came through.

The rules read every entry. What they are not sure of goes to a chat model if there is one, and otherwise to the
local models. Whoever read it, the same validator decides what is to be done.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from secondbrain.errors import ConfigError
from secondbrain.models import Job, ModelError, TooLongError, model_for
from secondbrain.understanding import rules, todos
from secondbrain.understanding.context import Context
from secondbrain.understanding.intents import Intent, Proposed
from secondbrain.understanding.local_reader import LocalReader
from secondbrain.understanding.news import read_news
from secondbrain.understanding.pointers import points_back
from secondbrain.understanding.statements import sentences_in
from secondbrain.understanding.validator import Validator
from secondbrain.vault.entries import Entry
from secondbrain.vault.instructions import read_instructions

FAILURES_BEFORE_GIVING_UP = 2
LONGEST_PLAIN_TITLE = 8  # words


class Reader(Protocol):
    """One that knows meaning."""

    name: str

    def may_read(self, entry: Entry) -> bool: ...

    def takes(self, entries: list[Entry]) -> bool:
        """Whether it can read all these at once."""

    def read(self, entries: list[Entry]) -> Proposed:
        """Raises `ModelError`, or `ConfigError` for a wrong setting."""


@dataclass(frozen=True)
class Reading:
    entry: Entry
    intents: list[Intent]
    reader: str | None = None  # the chat model, if one read it
    is_answer: bool = False  # to a question about an entry that is filed already
    by_meaning: bool = False  # the local models read it
    lacked_models: bool = False  # the rules read it because the local models were not there

    @property
    def is_to_be_filed(self) -> bool:
        """An entry on line 0 stands in no note: it is an order about what was shown."""
        return bool(self.entry.line) and not self.is_answer

    @property
    def is_reread(self) -> bool:
        return self.is_answer and self.by_meaning

    @property
    def left(self) -> str:
        """The sentences that nothing came of."""
        return left_over(self.entry, self.intents)


@dataclass
class Interpreter:
    context: Context
    job: Job | None = None  # which chat model may be asked
    dropped: list[str] = field(default_factory=list)  # why each refused proposal was refused
    error: str | None = None  # why the rules read in a reader's place
    may_wait: bool = False  # for the local models to be fetched
    _failures: int = 0

    @cached_property
    def local(self) -> LocalReader:
        return LocalReader(self.context, self.may_wait)

    @property
    def has_chat_model(self) -> bool:
        return self._reader() is not None

    def by_rules(self, entry: Entry) -> list[Intent]:
        """From the wording alone, so it is quick, and not validated yet."""
        entry = replace(entry, at=self.context.workspace.zoned(entry.at))
        return rules.read(entry, self.context.date_order, self.context.conversation.is_correction)

    def interpret(self, entries: list[Entry], found: list[Intent] | None = None) -> list[Reading]:
        """`found` takes the place of the rules' reading, for a single entry whose conversation has a say in it."""
        reader = self._reader() if entries else None
        readings: list[Reading] = []
        batch: dict[Entry, list[Intent]] = {}
        by_rules = [self.by_rules(entry) if found is None else found for entry in entries]
        if len(entries) > 1 and not reader:
            self.local.prepare(entries)
        for entry, intents in zip(entries, by_rules, strict=True):
            is_plain = not (reader and reader.may_read(entry)) or self._is_plain(entry, intents)
            if reader and batch and (is_plain or not reader.takes([*batch, entry])):
                readings += self._consult(reader, batch)
            if is_plain and not (reader and reader.may_read(entry) and self._is_lost(entry, intents)):
                readings.append(self._on_this_machine(entry, intents))
            else:
                batch[entry] = intents
        return readings + (self._consult(reader, batch) if reader and batch else [])

    def again(self, entry: Entry, sentences: list[str]) -> Reading:
        """For an entry that is filed: what the local models find in these of its sentences."""
        self.context.begin(entry)
        found = self.local.read(entry, [])
        new = [one for one in found or () if set(sentences_in(one.quote)) <= set(sentences)]
        return Reading(
            entry, Validator(self.context, entry).validate(new), is_answer=True, by_meaning=found is not None
        )

    def validated(self, entry: Entry, intents: list[Intent], reader: str | None = None) -> Reading:
        self.context.begin(entry)
        return self._checked(entry, intents, reader)

    def _on_this_machine(self, entry: Entry, by_rules: list[Intent]) -> Reading:
        self.context.begin(entry)
        is_talk = by_rules and all(each.effect == "talk" and each.kind != "unclear" for each in by_rules)
        if entry.speaker is not None or is_talk or self.context.conversation.is_correction:
            return self._checked(entry, by_rules)
        found = self.local.read(entry, by_rules)
        reading = self._checked(entry, by_rules if found is None else found, by_meaning=found is not None)
        return replace(reading, by_meaning=found is not None, lacked_models=found is None and self.local.state != "off")

    def _checked(
        self, entry: Entry, intents: list[Intent], reader: str | None = None, by_meaning: bool = False
    ) -> Reading:
        validator = Validator(self.context, entry)
        valid = validator.validate(intents)
        is_stated = left_over(entry, valid) or any(one.writes and not one.is_order for one in valid)
        # News is found in what is left, so it must first be known what the rest is.
        if (is_stated or by_meaning) and reader is None and not self.context.conversation.is_correction:
            news = self.local.news(entry, valid) if by_meaning else None
            valid = validator.validate(read_news(entry, valid, self.context) if news is None else news)
        return Reading(entry, sorted(valid, key=lambda intent: intent.start), reader)

    def _reader(self) -> Reader | None:
        try:
            model = model_for(self.context.workspace, self.job) if self.job else None
        except ConfigError as error:
            model, self.error = None, str(error)
        if model is None:
            return None
        from secondbrain.understanding.model_reader import ModelReader

        return ModelReader(model, self.context)

    def _consult(self, reader: Reader, batch: dict[Entry, list[Intent]]) -> list[Reading]:
        """Empties `batch`. An entry of which the reader gives nothing that holds is read on this machine."""
        from secondbrain.understanding.grounds import Grounds

        proposed = Proposed()
        try:
            proposed = reader.read(list(batch)) if self._failures < FAILURES_BEFORE_GIVING_UP else proposed
        except (ModelError, ConfigError) as error:
            self.error = str(error)
            self._failures += not isinstance(error, TooLongError)
        self.dropped += proposed.dropped
        readings = []
        for entry, by_rules in batch.items():
            grounds = Grounds(self.context, entry, proposed.shown)
            held = grounds.held(proposed.intents.get(entry, []))
            self.dropped += grounds.dropped
            # Questions and talk are the rules' to tell, where they can.
            asked = [intent for intent in by_rules if intent.effect == "request" and not intent.tentative]
            held = [intent for intent in held if intent.writes or not asked] + [
                one for one in asked if self.context.is_live
            ]
            has_read = any(one not in asked for one in held) or proposed.intents.get(entry) == []
            # An order or a question in which the reader sees nothing has still to be answered.
            unclear = [] if held or not self.context.is_live else [intent for intent in by_rules if not intent.writes]
            readings.append(
                self.validated(entry, held + unclear, reader.name)
                if has_read
                else self._on_this_machine(entry, by_rules)
            )
        batch.clear()
        return readings

    def _is_plain(self, entry: Entry, intents: list[Intent]) -> bool:
        """Nothing but plain orders and questions. The user's own rules for sorting are a model's to apply."""
        workspace = self.context.workspace
        for intent in intents:
            if intent.effect == "task" and intent.title:
                is_short = len(intent.title.split()) <= LONGEST_PLAIN_TITLE and not re.search(r"[\d,(]", intent.title)
                has_rules = read_instructions(workspace.vault, workspace.layout, "classification")
                if not (intent.is_order and is_short) or todos.has_pronoun(intent.title) or has_rules:
                    return False
            elif intent.kind == "unclear" or not (
                self.context.is_live and not intent.tentative if intent.effect == "request" else intent.is_order
            ):
                return False
        return bool(intents) and not left_over(entry, intents)

    def _is_lost(self, entry: Entry, intents: list[Intent]) -> bool:
        """A plain order whose task the rules cannot find: "cancel the plumber", with "Get the tap fixed" open."""
        named = [
            intent
            for intent in intents
            if intent.effect == "change" and (intent.tentative or not points_back(intent.target))
        ]
        return not all(map(Validator(self.context, entry).resolves, named[:1]))


def left_over(entry: Entry, intents: list[Intent]) -> str:
    if entry.speaker is not None:
        return "" if intents else entry.text
    quotes = "\0".join(intent.quote for intent in intents)
    left = [text for text in sentences_in(entry.text) if text not in quotes]
    return " ".join(text for text in left if not (intents and (text.endswith(":") or rules.is_filler(text))))
