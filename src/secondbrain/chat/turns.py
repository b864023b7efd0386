"""What a conversation remembers, and where. Trouble with the database is a notice: it must not cost a capture."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache

from pydantic import TypeAdapter

from secondbrain.answers.answer import Sentence, Source
from secondbrain.chat.actions import Action, Kind
from secondbrain.chat.reply import Done, Item, Material, Reply
from secondbrain.config import conversation as config
from secondbrain.errors import BrainError, ConfigError
from secondbrain.language.words import is_russian
from secondbrain.runs.state import Schema
from secondbrain.workspace import Workspace

RECALLED = 50  # turns that "it" and "undo" can reach back over
FRESH = timedelta(minutes=30)  # for this long, a bare "done" or "Tuesday" continues the last turn
ANY_NOTE = "*"  # in place of a path, when it is not known which notes a text draws on
SCHEMA = Schema(
    "conversation",
    [
        """
        create table turns (
            id integer primary key autoincrement, conversation text not null, key text not null, turn text not null,
            unique (conversation, key))
        """
    ],
)


@dataclass(frozen=True)
class Outcome:
    """What came of one action."""

    text: str
    ok: bool = True
    sentences: list[Sentence] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    done: list[Done] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)  # what "the second one" now counts among
    subjects: list[Item] = field(default_factory=list)  # what "it" now means
    question: str = ""  # in full, for a follow-up to build on
    origins: list[Item] = field(default_factory=list)  # what the tasks among `subjects` were made of
    pending: list[Action] = field(default_factory=list)  # the first waits for the user to choose among `items`
    paths: list[str] = field(default_factory=list)  # further notes that `text` may have drawn on
    brainstorm: bool = False


@dataclass
class Turn:
    conversation: str
    key: str
    message: str
    at: datetime
    type: str = "text"
    materials: list[Material] = field(default_factory=list)
    russian: bool = False
    kind: Kind = "thought"
    actions: list[Action] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)  # one for each action that is over
    finished: bool = False

    @property
    def done(self) -> list[Done]:
        return [done for outcome in self.outcomes for done in outcome.done]

    def reply(self, repeated: bool = False) -> Reply:
        outcomes = self.outcomes
        return Reply(
            "\n".join(outcome.text for outcome in outcomes),
            self.kind,
            all(outcome.ok for outcome in outcomes),
            [sentence for outcome in outcomes for sentence in outcome.sentences],
            [source for outcome in outcomes for source in outcome.sources],
            next((outcome.items for outcome in reversed(outcomes) if outcome.items), []),
            self.done,
            [notice for outcome in outcomes for notice in outcome.notices],
            repeated,
        )


@dataclass(frozen=True)
class Scene:
    """A turn under way, and those before it."""

    workspace: Workspace
    turn: Turn
    earlier: list[Turn]  # the latest last

    @property
    def outcomes(self) -> list[Outcome]:
        """The latest first."""
        return [outcome for turn in (*self.earlier, self.turn) for outcome in turn.outcomes][::-1]

    @property
    def items(self) -> list[Item]:
        return next((outcome.items for outcome in self.outcomes if outcome.items), [])

    @property
    def subjects(self) -> list[Item]:
        return next((outcome.subjects for outcome in self.outcomes if outcome.subjects), [])

    @property
    def fresh(self) -> list[Turn]:
        """The turns of the last few minutes, the latest first."""
        return [turn for turn in reversed(self.earlier) if turn.outcomes and abs(self.turn.at - turn.at) <= FRESH]

    @property
    def question(self) -> str:
        return next((outcome.question for outcome in self.outcomes if outcome.question), "")

    @property
    def materials(self) -> list[Material]:
        """This turn's, or those that the questions leading up to it were about."""
        for turn in (self.turn, *self.fresh):
            if turn.materials or (turn is not self.turn and turn.kind != "question"):
                return turn.materials
        return []

    def about(self, item: Item | None) -> "Scene":
        """For a reply to an older message: "it" is that message's `item`, whatever has been said since."""
        latest = [subject.id for turn in self.fresh[:1] for subject in turn.outcomes[-1].subjects]
        if item is None or latest == [item.id]:
            return self
        shown = Turn(self.turn.conversation, "", item.text, self.turn.at, outcomes=[Outcome("", subjects=[item])])
        return Scene(self.workspace, self.turn, [*self.earlier, shown])

    def speaks_russian(self) -> bool:
        """A message without words, such as `2`, goes on in the language of the last."""
        has_words = re.search(r"[^\W\d_]{2}", self.turn.message)
        return is_russian(self.turn.message) if has_words else any(turn.russian for turn in self.earlier[-1:])


def recall(workspace: Workspace, conversation: str, limit: int = RECALLED) -> list[Turn]:
    """The latest last."""
    return _select(workspace, "conversation = ? order by id desc limit ?", conversation, limit)[::-1]


def find(workspace: Workspace, conversation: str, key: str) -> Turn | None:
    return next(iter(_select(workspace, "conversation = ? and key = ?", conversation, key)), None)


def save(workspace: Workspace, turn: Turn) -> None:
    kept = workspace.settings[config.CHAT_TURNS]
    if kept < RECALLED:
        raise ConfigError(f"chat_turns must be at least {RECALLED}, not {kept}.")
    try:
        with workspace.state.transaction(SCHEMA) as db:
            db.execute(
                "insert into turns (conversation, key, turn) values (?, ?, ?)"
                " on conflict do update set turn = excluded.turn",
                (turn.conversation, turn.key, _codec().dump_json(turn, exclude_defaults=True).decode()),
            )
            db.execute(
                "delete from turns where id in"
                " (select id from turns where conversation = ? order by id desc limit -1 offset ?)",
                (turn.conversation, min(kept, 2**31)),
            )
    except BrainError as error:
        workspace.notify(f"This message will not be remembered. {error}")


def names(workspace: Workspace) -> list[str]:
    """The one used last comes first."""
    with workspace.state.transaction(SCHEMA) as db:
        return [row[0] for row in db.execute("select conversation from turns group by 1 order by max(id) desc")]


def forget(workspace: Workspace, conversation: str) -> int:
    with workspace.state.transaction(SCHEMA) as db:
        return db.execute("delete from turns where conversation = ?", (conversation,)).rowcount


def _select(workspace: Workspace, condition: str, *values: object) -> list[Turn]:
    try:
        with workspace.state.transaction(SCHEMA) as db:
            rows = db.execute(f"select turn from turns where {condition}", values).fetchall()
    except BrainError as error:
        workspace.notify(f"The earlier messages cannot be read. {error}")
        return []
    return [_codec().validate_json(row[0]) for row in rows]


@cache
def _codec() -> TypeAdapter[Turn]:
    return TypeAdapter(Turn)
