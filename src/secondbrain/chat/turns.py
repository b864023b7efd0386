"""What a conversation remembers, and where. Trouble with the database is a notice: it must not cost a capture."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from itertools import accumulate, takewhile

from pydantic import TypeAdapter

from secondbrain.answers.answer import Sentence, Source
from secondbrain.chat.points import place
from secondbrain.chat.reply import Done, Kind, Material, Reply
from secondbrain.config import conversation as config
from secondbrain.errors import BrainError, ConfigError
from secondbrain.inbox.spoken import spoken_in
from secondbrain.language import sentences
from secondbrain.language.lexicon import USUAL
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.reports.items import Question
from secondbrain.runs.state import Schema
from secondbrain.understanding.context import FRESH, Context, Conversation
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.references import References
from secondbrain.understanding.rules import is_filler
from secondbrain.vault.entries import Entry, make_id
from secondbrain.workspace import Workspace

RECALLED = 50  # turns that "it" and "undo" can reach back over
ANY_NOTE = "*"  # in place of a path, when it is not known which notes a text draws on
SCHEMA = Schema(
    "conversation",
    [
        """
        create table turns (
            id integer primary key autoincrement, conversation text not null, key text not null, turn text not null,
            unique (conversation, key))
        """,
        # A turn names its language, and one that was cut off between its steps ends there.
        """
        update turns set turn = json_set(turn, '$.language', 'ru') where json_extract(turn, '$.russian');
        update turns set turn = json_set(turn, '$.finished', json('true')) where json_array_length(turn, '$.outcomes');
        update turns set turn = json_remove(turn, '$.russian', '$.actions')
        """,
    ],
)


@dataclass(frozen=True)
class Outcome:
    """What came of one step."""

    text: str
    ok: bool = True
    sentences: list[Sentence] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    done: list[Done] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    items: list[Shown] = field(default_factory=list)  # what "the second one" now counts among
    subjects: list[Shown] = field(default_factory=list)  # what "it" now means
    question: str = ""  # the user's, in full, for a follow-up to build on
    origins: list[Shown] = field(default_factory=list)  # what the tasks among `subjects` were made of
    paths: list[str] = field(default_factory=list)  # further notes that `text` may have drawn on
    brainstorm: bool = False
    listing: Intent | None = None  # the request that gave `items`, so that the list can go on
    asked: list[Question] = field(default_factory=list)  # of the user
    filed: list[str] = field(default_factory=list)  # the ids of its items in the day's report
    run: int | None = None  # of a filing, even one that only marked the entry
    step: str = ""
    closest: list[Source] = field(default_factory=list)  # shown in place of an answer

    @property
    def drawn_on(self) -> list[str]:
        """The notes whose words it may show."""
        quoted = (place(source)[0] for source in (*self.sources, *self.closest))
        paths = [*self.paths, *(done.path for done in self.done), *quoted]
        things = (*self.items, *self.subjects, *self.origins)
        return list(filter(None, [*paths, *(path for thing in things for path in (thing.path, thing.drawn_from))]))

    def traced(self, workspace: Workspace) -> "Outcome":
        """What it shows says which private note it may come from, so that "save that" keeps it private."""
        paths = self.drawn_on
        if ANY_NOTE in paths and not workspace.is_outward:
            listing = workspace.index.listing()
            paths += [*listing.notes, *listing.documents]
        private = next((path for path in paths if workspace.is_private(path)), "")

        def traced(thing: Shown) -> Shown:
            if thing.path:
                return replace(thing, drawn_from=thing.path) if workspace.is_private(thing.path) else thing
            return replace(thing, drawn_from=private)

        if not private:
            return self
        return replace(self, items=[*map(traced, self.items)], subjects=[*map(traced, self.subjects)])


@dataclass
class Turn:
    conversation: str
    key: str
    message: str
    at: datetime
    type: str = "text"
    materials: list[Material] = field(default_factory=list)
    place: int = 0  # in the order of sending, where a door may hand messages over in another
    language: str = USUAL
    kind: Kind = "thought"
    plan: list[Intent] | None = None  # what the rules found, in the light of the earlier turns
    outcomes: list[Outcome] = field(default_factory=list)  # one for each step that is over
    finished: bool = False
    files: list[str] = field(default_factory=list)  # that came with it, and are kept in the vault

    @property
    def id(self) -> str:
        """Makes its writes safe to repeat."""
        return make_id(self.conversation, self.key, 0)

    @property
    def entry(self) -> Shown | None:
        """Its words in the daily note."""
        kept = (outcome for outcome in self.outcomes if any(done.action == "capture" for done in outcome.done))
        return next((outcome.subjects[0] for outcome in kept), None)

    @property
    def done(self) -> list[Done]:
        """What the message did comes before the keeping of its words."""
        made = [done for outcome in self.outcomes for done in outcome.done]
        return sorted(made, key=lambda done: done.action == "capture")

    @property
    def runs(self) -> list[int]:
        """In their order."""
        made = {*(done.run for done in self.done), *(outcome.run for outcome in self.outcomes)}
        return sorted(filter(None, made))

    @property
    def is_bare_order(self) -> bool:
        """Its words hold nothing that would be missed once the order is undone."""
        plan = self.plan or []
        return bool(plan) and all(intent.is_order for intent in plan) and not says_more(self.message, plan)

    def reply(self, repeated: bool = False) -> Reply:
        outcomes = self.outcomes
        return Reply(
            "\n".join(outcome.text for outcome in outcomes if outcome.text),
            self.kind,
            all(outcome.ok for outcome in outcomes),
            [sentence for outcome in outcomes for sentence in outcome.sentences],
            [source for outcome in outcomes for source in outcome.sources],
            next((outcome.items for outcome in reversed(outcomes) if outcome.items), []),
            self.done,
            [notice for outcome in outcomes for notice in outcome.notices],
            repeated,
            [question for outcome in outcomes for question in outcome.asked],
            [source for outcome in outcomes for source in outcome.closest],
        )


@dataclass(frozen=True)
class Scene:
    """A turn under way, and those before it."""

    workspace: Workspace
    turn: Turn
    earlier: list[Turn]  # the latest last

    def __post_init__(self) -> None:
        self.turn.at = self.workspace.spoken(self.turn.at)  # whether the turn is new or was read back

    @property
    def outcomes(self) -> list[Outcome]:
        """The latest first."""
        return [outcome for turn in (*self.earlier, self.turn) for outcome in turn.outcomes][::-1]

    @property
    def say(self) -> Messages:
        return Messages("chat", self.turn.language)

    @property
    def last(self) -> Turn | None:
        """The turn before, if that was just now."""
        return next(iter(self.fresh), None)

    @property
    def items(self) -> list[Shown]:
        return next((outcome.items for outcome in self.outcomes if outcome.items), [])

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

    def language(self) -> str:
        """A message that does not show its own, such as "ok", goes on in that of the last, or of the last entries."""
        if self.earlier:
            return language_of(self.turn.message, self.earlier[-1].language)
        return spoken_in(self.workspace, self.turn.message)

    def as_entry(self) -> Entry:
        """The message as the interpreter takes it, while it stands in no note."""
        turn = self.turn
        path = self.workspace.layout.daily_note(turn.at)
        return Entry(path, 0, 0, turn.at, turn.type, turn.message, make_id(turn.id), False, False)

    def context(self) -> Context:
        before = [outcome for turn in self.earlier for outcome in turn.outcomes][::-1]
        given = [Shown("material", material.text, id=material.title) for material in self.turn.materials]
        last = self.last.outcomes[::-1] if self.last else []
        conversation = Conversation(
            lists=[outcome.items for outcome in before if outcome.items],
            subjects=list(filter(None, [given, *(outcome.subjects for outcome in before)])),
            fresh=given or next((outcome.subjects for outcome in last if outcome.subjects), []),
            made={
                origin: task.id
                for outcome in reversed(before)
                for origin, task in zip(outcome.origins, outcome.subjects, strict=False)
            },
            entry=self.last.entry.id if self.last and self.last.entry else "",
            just_changed=any(
                done.action not in ("create_task", "capture") for outcome in last for done in outcome.done
            ),
            just_refused=not all(outcome.ok for outcome in last),
            language=self.turn.language,
        )
        return Context(self.workspace, conversation)

    def pointed_at(self, target: str) -> Shown:
        return References(self.context(), self.as_entry(), self.say).things(target).things[0]

    def about(self, item: Shown | None) -> "Scene":
        """For a reply to an older message: "it" is that message's `item`, whatever has been said since."""
        latest = [subject.id for turn in self.fresh[:1] for subject in turn.outcomes[-1].subjects]
        if item is None or latest == [item.id]:
            return self
        shown = Turn(self.turn.conversation, "", item.text, self.turn.at, outcomes=[Outcome("", subjects=[item])])
        return Scene(self.workspace, self.turn, [*self.earlier, shown])


def says_more(message: str, intents: list[Intent]) -> bool:
    """Whether the message has words that none of the intents quotes."""
    rest = " ".join(message.split())
    for sentence in (each for intent in intents for each in sentences.split(" ".join(intent.quote.split()))):
        rest = rest.replace(sentence, " ", 1)
    return not all(map(is_filler, sentences.split(rest)))


def recall(workspace: Workspace, conversation: str, limit: int = RECALLED) -> list[Turn]:
    """The latest last."""
    return _select(workspace, "conversation = ? order by id desc limit ?", conversation, limit)[::-1]


def before(workspace: Workspace, turn: Turn) -> list[Turn]:
    """The turns that were sent before this one, the latest last."""
    recalled = recall(workspace, turn.conversation)
    recalled += [] if any(other.key == turn.key for other in recalled) else [turn]
    latest = accumulate((other.place for other in recalled), max)
    places = {other.key: other.place or so_far for other, so_far in zip(recalled, latest, strict=True)}
    return list(takewhile(lambda other: other.key != turn.key, sorted(recalled, key=lambda other: places[other.key])))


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
