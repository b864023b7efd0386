"""One message in, one reply out."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from secondbrain.agenda.requests import REQUESTS
from secondbrain.chat import answers, listings, turns, writes
from secondbrain.chat.answers import OnLine
from secondbrain.chat.continuations import continued
from secondbrain.chat.reply import Exchange, Kind, Material, Reply
from secondbrain.chat.turns import Outcome, Scene, Turn
from secondbrain.encoding import clean
from secondbrain.errors import BrainError, ConfigError, NotFoundError, UsageError
from secondbrain.filing import meetings, pipeline
from secondbrain.inbox.amendments import find_entry
from secondbrain.inbox.capture import MAX_CAPTURE_CHARACTERS
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.recognition import is_foreign
from secondbrain.models import ModelError, model_for
from secondbrain.reports.daybook import AT_ONCE
from secondbrain.reports.items import Report
from secondbrain.understanding import orders
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.interpreter import Interpreter
from secondbrain.understanding.pointers import may_point
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace

MAX_MATERIAL_CHARACTERS = 1_000_000
MAX_NAME_LENGTH = 200
_WORDS = Lexicon("chat")
_SHOWN: dict[str, Callable[[Scene, Intent], Outcome]] = {
    "search": listings.search,
    "read": listings.read,
    "list_tasks": listings.list_tasks,
    "list_goals": listings.list_goals,
    "more": listings.more,
    "recap": listings.recap,
}


def classify(
    workspace: Workspace, message: str, conversation: str, at: datetime | None = None, about: Shown | None = None
) -> Kind:
    turn = Turn(_name(conversation), "", _tidy(message), workspace.local(at or workspace.now()))
    scene = _scene(workspace, turn, about)
    return _kind(Interpreter(scene.context()).validated(scene.as_entry(), _plan(scene)).intents)


def warm_up(workspace: Workspace) -> None:
    """The rules are compiled at their first use, which a door that stays open should not leave to a message."""
    _plan(Scene(workspace, Turn("", "", "Remind me to call on Friday. It rained.", workspace.now()), []))


def receive(
    workspace: Workspace,
    message: str,
    conversation: str,
    key: str,
    at: datetime,
    type: str,
    about: Shown | None,
    place: int,
) -> Turn:
    """The quick part of `say`, which looks at no task and asks no model: the words are on the disk when it returns."""
    with _alone(workspace, _name(conversation), key):
        return _begin(workspace, message, conversation, key, at, type, (), about, place)[0].turn


def say(
    workspace: Workspace,
    message: str,
    conversation: str,
    key: str | None = None,
    at: datetime | None = None,
    type: str = "text",
    materials: Sequence[Material] = (),
    on_line: OnLine | None = None,
    about: Shown | None = None,
) -> Reply:
    with _alone(workspace, _name(conversation), key):
        scene, resumed = _begin(workspace, message, conversation, key, at, type, materials, about)
        if scene.turn.finished:
            return scene.turn.reply(repeated=True)
        _Steps(scene, resumed, on_line or (lambda _: None)).run()
        return scene.turn.reply()


def _begin(
    workspace: Workspace,
    message: str,
    conversation: str,
    key: str | None,
    at: datetime | None,
    type: str,
    materials: Sequence[Material],
    about: Shown | None,
    place: int = 0,
) -> tuple[Scene, bool]:
    """Also gives whether an earlier delivery may have done some of the work."""
    conversation, message = _name(conversation), workspace.redact(_tidy(message))
    if sum(len(material.title) + len(material.text) for material in materials) > MAX_MATERIAL_CHARACTERS:
        raise UsageError(f"The text that comes with a message holds at most {MAX_MATERIAL_CHARACTERS:,} characters.")
    given = [
        Material(" ".join(clean(material.title).split()) or "Attachment", workspace.redact(clean(material.text)))
        for material in materials
    ]
    if turn := None if key is None else turns.find(workspace, conversation, clean(key)):
        turn.materials = turn.materials or given
        return _scene(workspace, turn, about), turn.plan is not None
    moment = workspace.local(at or workspace.now())
    turn = Turn(conversation, secrets.token_hex() if key is None else clean(key), message, moment, type, given, place)
    scene = _scene(workspace, turn, about)
    turn.language, found = scene.language(), _plan(scene)
    turn.kind = _kind(found)
    if _is_worth_keeping(message, found):
        turn.outcomes.append(replace(writes.keep(scene, message), step="keep"))
    turns.save(workspace, turn)
    return scene, False


def _scene(workspace: Workspace, turn: Turn, about: Shown | None) -> Scene:
    return Scene(workspace, turn, turns.before(workspace, turn)).about(about)


def _plan(scene: Scene) -> list[Intent]:
    if meetings.is_pasted(scene.as_entry()):  # a speaker's "undo that" is no order, nor their question the user's
        return []
    return continued(scene, Interpreter(scene.context()).by_rules(scene.as_entry()))


def _kind(intents: list[Intent]) -> Kind:
    if any(intent.effect == "talk" or (intent.writes and intent.is_order) for intent in intents):
        return "instruction"
    return "question" if any(intent.effect == "request" for intent in intents) else "thought"


def _is_worth_keeping(message: str, intents: list[Intent]) -> bool:
    """All but a question, or an order such as "make it urgent", whose words mean nothing outside this conversation."""
    for intent in intents:
        is_new = not (intent.target or intent.origin) and intent.effect != "change" and (intent.title or intent.text)
        is_lost = intent.problem and (intent.title or intent.subtasks)
        is_pointing = intent.is_order and may_point(intent.target) and not (is_new or is_lost)
        if intent.kind == "unclear" or (intent.writes and not is_pointing and intent.effect != "entry"):
            return True
    return not intents or turns.says_more(message, intents)


class _Steps:
    """The turn is saved after each step, so that a second delivery goes on where the first stopped."""

    def __init__(self, scene: Scene, resumed: bool, on_line: OnLine) -> None:
        self._scene, self._turn, self._resumed, self._on_line = scene, scene.turn, resumed, on_line
        self._streamed: list[str] = []

    def run(self) -> None:
        scene, turn = self._scene, self._turn
        if turn.plan is None:  # only now, when the messages before it have been dealt with
            turn.plan = _plan(scene)
            turns.save(scene.workspace, turn)
        talk = [intent for intent in turn.plan if intent.effect == "talk" and intent.kind != "unclear"]
        if all(self._step(f"talk {number}", partial(self._talk, intent)) for number, intent in enumerate(talk)):
            self._step("file", self._file)
        for number, intent in enumerate(intent for intent in turn.plan if intent.effect == "request"):
            self._step(f"request {number}", partial(self._traced_request, intent))
        turn.finished = True
        turns.save(scene.workspace, turn)

    def _step(self, name: str, work: Callable[[], Outcome]) -> bool:
        turn = self._turn
        self._streamed.clear()
        if not (outcome := next((each for each in turn.outcomes if each.step == name), None)):
            try:
                outcome = work()
            except BrainError as error:
                # A full disk is no answer. The turn stays open, so that a second delivery tries again.
                has_acted = any(done.action != "capture" for done in turn.done)
                is_kept = isinstance(error, ConfigError) and turn.entry  # saying it again would double it
                if not (isinstance(error, UsageError | NotFoundError) or has_acted or is_kept):
                    raise
                outcome = Outcome(f"{self._scene.say('captured')} {error}" if is_kept else str(error), ok=False)
            turn.outcomes.append(replace(outcome, step=name))
            turns.save(self._scene.workspace, turn)
        lines = outcome.text.split("\n") if outcome.text else []
        for line in lines[len(self._streamed) :] if lines[: len(self._streamed)] == self._streamed else lines:
            self._on_line(line)
        return outcome.ok or bool(outcome.done)

    def _stream(self, line: str) -> None:
        self._streamed.append(line)
        self._on_line(line)

    def _talk(self, intent: Intent) -> Outcome:
        if intent.kind == "keep":
            return replace(writes.keep(self._scene, intent.text), text=self._scene.say("captured"))
        if intent.kind == "correction":
            return writes.take_back(self._scene, intent)
        return (writes.answer if intent.kind == "choice" else writes.reverse)(self._scene, intent, self._resumed)

    def _file(self) -> Outcome:
        scene, turn, workspace = self._scene, self._turn, self._scene.workspace
        plan = turn.plan or []
        is_kept = any(outcome.step == "keep" for outcome in turn.outcomes)
        if plan and not is_kept and all(intent.effect == "talk" and intent.kind != "unclear" for intent in plan):
            return Outcome("")
        if self._resumed and (report := writes.filed_before(scene)):
            return writes.told(scene, report, [])
        entry = find_entry(workspace, turn.entry.path, turn.entry.id) if turn.entry else scene.as_entry()
        if meetings.is_pasted(entry):
            report = pipeline.file_pasted(workspace, entry, turn.id)
            return writes.told(scene, report, [])
        interpreter = Interpreter(scene.context(), None if entry.filed else "filing")
        [reading] = interpreter.interpret([entry], plan)
        if not is_kept and _is_worth_keeping(turn.message, reading.intents):  # "done", with nothing to be done
            self._step("keep", partial(writes.keep, scene, turn.message))
            reading = replace(reading, entry=find_entry(workspace, entry.path, entry.id))
        turn.kind = _kind(reading.intents)
        if reading.reader or reading.by_meaning:  # it may have found a question, or an undo, that the rules did not
            asked = continued(
                scene, [each for each in reading.intents if not each.writes and each not in plan and not each.problem]
            )
            turn.plan = [*(each for each in plan if each.effect != "request" or each in reading.intents), *asked]
            for number, order in enumerate(each for each in asked if each.kind == "undo"):
                self._step(f"undo {number}", partial(self._talk, order))
        # Words that nothing has come of wait for the evening, when more may be known.
        is_read = reading.entry.line and (reading.intents or reading.reader)
        if is_read or any(intent.writes or intent.problem for intent in reading.intents):
            ensure_vault(workspace)
            return writes.told(scene, pipeline.file(interpreter, [reading], AT_ONCE, step=turn.id), reading.intents)
        unread = Report(None, turn.at.date(), dropped=interpreter.dropped, model_error=interpreter.error)
        outcome = writes.told(scene, unread, [])
        is_thought = turn.entry and not any(intent.effect == "request" for intent in turn.plan or ())
        if is_thought and is_foreign(turn.message):
            return replace(outcome, text=scene.say("other language"))
        if is_thought and reading.lacked_models and interpreter.local.state == "fetching":
            return replace(outcome, text=f"{outcome.text} {scene.say('models coming')}")
        return outcome

    def _traced_request(self, intent: Intent) -> Outcome:
        return self._request(intent).traced(self._scene.workspace)

    def _request(self, intent: Intent) -> Outcome:
        scene = self._scene
        if intent.kind in _SHOWN:
            return _SHOWN[intent.kind](scene, intent)
        if intent.kind in REQUESTS:
            return listings.overview(scene, intent) or answers.answer(scene, intent.quote, self._stream)
        if intent.kind == "question":
            return answers.answer(scene, intent.title or intent.quote, self._stream)
        return self._brainstorm(intent) if intent.kind == "brainstorm" else Outcome(scene.say(intent.kind))

    def _brainstorm(self, intent: Intent) -> Outcome:
        from secondbrain.chat.brainstorm import talk

        # "What should I pack?" may well be in the notes. Only who orders ideas misses a model.
        scene = self._scene
        is_question = orders.WORDS.compiled(r"(?:{opening},? )*{asking}").match(lowered(intent.title))
        notices = [] if is_question else [scene.say("no model")]
        if model := model_for(scene.workspace, "answering"):
            try:
                return talk(scene, model, intent.title, self._stream)
            except ModelError as error:
                notices = [scene.say("model failed", error)]
        if _WORDS.search("what_next", lowered(intent.title)):
            outcome = listings.list_tasks(scene, Intent(kind="list_tasks", quote=intent.quote))
        else:
            outcome = answers.answer(scene, intent.title, self._stream, quoted=True)
        return replace(outcome, notices=[*notices, *outcome.notices])


@contextmanager
def _alone(workspace: Workspace, conversation: str, key: str | None) -> Iterator[None]:
    """A second delivery waits for the first. Nothing else does."""
    if key is None:
        yield
        return
    from filelock import FileLock

    name = hashlib.sha256(f"{conversation}\0{clean(key)}".encode()).hexdigest()[:24]
    file = workspace.state.folder / "turns" / f"{name}.lock"
    lock = FileLock(file)
    with suppress(OSError):  # the state folder is unusable, which the first write will explain
        file.parent.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    try:
        yield
        with suppress(OSError):  # only once the reply is stored, which any later delivery then finds
            file.unlink()
    finally:
        lock.release()


def _tidy(message: str) -> str:
    if len(message) > MAX_CAPTURE_CHARACTERS:
        raise UsageError(f"A message holds at most {MAX_CAPTURE_CHARACTERS:,} characters.")
    message = re.sub(r"[\x00-\x08\x0e-\x1f\x7f\ufeff]", "", clean(message)).replace("\r\n", "\n").strip()
    if not message:
        raise UsageError("The message is empty.")
    return message


def _name(conversation: str) -> str:
    name = clean(conversation).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise UsageError(f"A conversation's name has 1 to {MAX_NAME_LENGTH} characters.")
    return name


def history(workspace: Workspace, conversation: str, limit: int) -> list[Exchange]:
    recalled = turns.recall(workspace, _name(conversation), max(0, min(limit, 2**31)))
    return [Exchange(turn.at, turn.message, turn.reply()) for turn in recalled]


def forget(workspace: Workspace, conversation: str) -> int:
    return turns.forget(workspace, _name(conversation))
