"""One message in, one reply out."""

import hashlib
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime

from secondbrain.chat import answers, listings, turns
from secondbrain.chat.actions import Action, Kind
from secondbrain.chat.answers import OnLine
from secondbrain.chat.references import AmbiguousError
from secondbrain.chat.reply import Exchange, Item, Material, Reply
from secondbrain.chat.settling import kind_of, refuse_undo, settle
from secondbrain.chat.turns import Outcome, Scene, Turn
from secondbrain.chat.wording import numbered, words
from secondbrain.chat.writing import Writing
from secondbrain.encoding import clean
from secondbrain.errors import BrainError, NotFoundError, UsageError
from secondbrain.inbox.capture import MAX_CAPTURE_CHARACTERS
from secondbrain.models import ModelError, model_for
from secondbrain.workspace import Workspace

MAX_MATERIAL_CHARACTERS = 1_000_000
MAX_NAME_LENGTH = 200
_SHOWN = {
    "search": listings.search,
    "read": listings.read,
    "list_tasks": listings.list_tasks,
    "list_goals": listings.list_goals,
    "recap": listings.recap,
}
_WRITTEN = {
    "create_task": Writing.create_task,
    "change_task": Writing.change_task,
    "complete_task": Writing.complete_task,
    "add_subtask": Writing.add_subtask,
    "write_note": Writing.write_note,
}


def classify(
    workspace: Workspace, message: str, conversation: str, at: datetime | None = None, about: Item | None = None
) -> Kind:
    turn = Turn(_name(conversation), "", _tidy(message), workspace.local(at or workspace.now()))
    return kind_of(settle(Scene(workspace, turn, turns.recall(workspace, turn.conversation)).about(about)))


def say(
    workspace: Workspace,
    message: str,
    conversation: str,
    key: str | None = None,
    at: datetime | None = None,
    type: str = "text",
    materials: Sequence[Material] = (),
    on_line: OnLine | None = None,
    about: Item | None = None,
) -> Reply:
    conversation, message = _name(conversation), workspace.redact(_tidy(message))
    if sum(len(material.title) + len(material.text) for material in materials) > MAX_MATERIAL_CHARACTERS:
        raise UsageError(f"The text that comes with a message holds at most {MAX_MATERIAL_CHARACTERS:,} characters.")
    given = [
        Material(" ".join(clean(material.title).split()) or "Attachment", workspace.redact(clean(material.text)))
        for material in materials
    ]
    with _alone(workspace, conversation, key):
        turn = None if key is None else turns.find(workspace, conversation, clean(key))
        if turn and turn.finished:
            return turn.reply(repeated=True)
        resumed = turn is not None
        moment = workspace.local(at or workspace.now())
        turn = turn or Turn(
            conversation, secrets.token_hex() if key is None else clean(key), message, moment, type, given
        )
        earlier = [other for other in turns.recall(workspace, conversation) if other.key != turn.key]
        scene = Scene(workspace, turn, earlier).about(about)
        if not resumed:
            turn.russian = scene.speaks_russian()
            turn.actions = settle(scene)
            turn.kind = kind_of(turn.actions)
            turns.save(workspace, turn)
        _carry_out(scene, resumed, on_line or (lambda _: None))
        return turn.reply()


def _carry_out(scene: Scene, resumed: bool, on_line: OnLine) -> None:
    """The turn is saved after each action, so that a second delivery goes on where the first stopped."""
    turn, streamed = scene.turn, list[str]()

    def stream(line: str) -> None:
        streamed.append(line)
        on_line(line)

    while not turn.finished:
        streamed.clear()
        outcome = _attempt(scene, resumed, stream)
        turn.outcomes.append(outcome)
        is_last = len(turn.outcomes) == len(turn.actions)
        turn.finished = is_last or not (outcome.ok or outcome.done)
        if turn.finished and not is_last:
            turn.outcomes[-1] = outcome = _without_the_rest(scene, outcome)
        turns.save(scene.workspace, turn)
        lines = outcome.text.split("\n")
        for line in lines[len(streamed) :] if lines[: len(streamed)] == streamed else lines:
            on_line(line)


def _without_the_rest(scene: Scene, failed: Outcome) -> Outcome:
    """Later orders may rest on the one that failed, so they are dropped, or wait for the user's choice with it.

    A thought among them is kept now: that choice may never come.
    """
    turn, outcome = scene.turn, failed
    rest = turn.actions[len(turn.outcomes) :]
    if not failed.pending and any(action.do != "capture" for action in rest):
        outcome = replace(failed, text=f"{failed.text} {words(turn.russian, 'left')}")
    for action in rest:
        if action.do == "capture":
            saved = Writing(scene, action).capture()
            pending = [other for other in outcome.pending if other is not action]
            outcome = replace(outcome, text=f"{outcome.text}\n{saved.text}", done=saved.done, pending=pending)
    turn.actions[len(turn.outcomes) :] = []
    return outcome


def _attempt(scene: Scene, resumed: bool, on_line: OnLine) -> Outcome:
    turn = scene.turn
    try:
        return _act(scene, resumed, on_line)
    except AmbiguousError as error:
        text = f"{words(turn.russian, 'which')}\n{numbered([choice.text for choice in error.choices])}"
        return Outcome(text, ok=False, items=error.choices, pending=turn.actions[len(turn.outcomes) :])
    except BrainError as error:
        # A full disk is no answer. The turn stays open, so that a second delivery tries again.
        if not isinstance(error, UsageError | NotFoundError) and not turn.done:
            raise
        return Outcome(str(error), ok=False)


def _act(scene: Scene, resumed: bool, on_line: OnLine) -> Outcome:
    turn = scene.turn
    action = turn.actions[len(turn.outcomes)]
    writing = Writing(scene, action)
    if action.do == "unclear":
        notices = _plan(scene, action)
        if turn.actions[len(turn.outcomes)] is action:
            return replace(writing.capture(), notices=notices)
        return _act(scene, resumed, on_line)
    if action.do == "capture":
        return writing.capture()
    if action.do in _WRITTEN:
        return (writing.made_before() if resumed else None) or _WRITTEN[action.do](writing)
    if action.do in ("undo", "redo"):
        if not action.target.isdigit():
            raise refuse_undo(scene, action)
        return writing.undo(resumed)
    if action.do in _SHOWN:
        return _SHOWN[action.do](scene, action)
    if action.do == "ask":
        return answers.answer(scene, action.text, on_line)
    if action.do == "brainstorm":
        return _brainstorm(scene, action, on_line)
    return Outcome(words(turn.russian, action.do))


def _plan(scene: Scene, unclear: Action) -> list[str]:
    """Put a model's reading in the place of an unclear instruction, or give the notices that say why not."""
    from secondbrain.chat.planning import plan

    turn = scene.turn
    try:
        model = model_for(scene.workspace, "routing")
        actions = plan(model, unclear.text) if model else []
    except BrainError as error:  # a wrong setting too: the words are still to be kept
        return [words(turn.russian, "model failed", error)]
    if actions:
        turn.actions[len(turn.outcomes) : len(turn.outcomes) + 1] = actions
        turns.save(scene.workspace, turn)
    return [words(turn.russian, "refused")] if actions is None else []


def _brainstorm(scene: Scene, action: Action, on_line: OnLine) -> Outcome:
    from secondbrain.chat.brainstorm import talk

    notice = words(scene.turn.russian, "no model")
    if model := model_for(scene.workspace, "answering"):
        try:
            return talk(scene, model, action.text, on_line)
        except ModelError as error:
            notice = words(scene.turn.russian, "model failed", error)
    if re.search(
        r"(?i)\b(?:focus|work on|do (?:next|now|today|first)|my (?:day|week))\b|сосредоточ|сфокус", action.text
    ):
        outcome = listings.list_tasks(scene, Action("list_tasks", action.quote))
    else:
        outcome = answers.answer(scene, action.text, on_line, quoted=True)
    return replace(outcome, notices=[notice, *outcome.notices])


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
