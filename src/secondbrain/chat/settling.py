"""Turn what a message says into what is to be done, in the light of the earlier turns. No model is asked."""

import re
from dataclasses import replace
from itertools import islice

from secondbrain.chat.actions import SUBTASK, Action, Kind
from secondbrain.chat.follow_ups import in_full
from secondbrain.chat.questions import is_about_the_whole
from secondbrain.chat.references import OVERDUE, matching_tasks
from secondbrain.chat.turns import Scene, Turn
from secondbrain.chat.understanding import only_reads, understand
from secondbrain.chat.wording import words
from secondbrain.errors import UsageError
from secondbrain.language.calendar_words import number_value
from secondbrain.language.lexicon import lowered
from secondbrain.language.periods import find_period
from secondbrain.language.words import content_stems
from secondbrain.tasks.lists import task_list
from secondbrain.understanding.pointers import read_pointer

_ABOUT_NOTES = re.compile(r"\b(?:(?:did|have) (?:i|we)|my notes|i (?:wrote|said)|(?:я|мы) \w+л[аи]?|заметк\w+)\b")
_STEERING = re.compile(
    r"(?:(?:\w+ ){0,3}more|another|make (?:them|it)|something|less|fewer|shorter"
    r"|\w+er(?: ones)?(?: please)?\W*$|go on|continue"
    r"|(?:давай )?еще|больше|короче|по\w+е\W*$|что-(?:то|нибудь)|дальше|продолжай)"
)
LONGEST_FRAGMENT = 6  # words


def settle(scene: Scene) -> list[Action]:
    message = scene.turn.message
    thought = [Action("capture", message, text=message)]
    actions = understand(message)
    first = actions[0]
    if _is_brainstorming(scene) and len(actions) == 1 and not _ABOUT_NOTES.search(lowered(message)):
        talk = Action("brainstorm", message, text=message)
        is_steering = len(message.split()) <= LONGEST_FRAGMENT and _STEERING.match(lowered(message))
        is_doubtful = first.do in ("capture", "unclear", "follow_up") and first.quote == message
        if first.do == "ask" or (first.do == "follow_up" and not first.tentative) or (is_doubtful and is_steering):
            return [talk]
        if is_doubtful and first.do != "unclear" and (first.do == "follow_up" or first.text == message):
            return [*thought, talk]
    if chosen := _choice_in_words(scene):
        return chosen
    settled: list[Action] = []
    for action in actions:
        # Only the first is in doubt: once it holds, "it" in the others has a meaning.
        if action.tentative and action is first and not _holds(scene, action):
            return thought
        settled += _concrete(scene, action) or thought
    return settled


def kind_of(actions: list[Action]) -> Kind:
    if all(action.do == "capture" for action in actions):
        return "thought"
    return "question" if all(action.do == "capture" or only_reads(action) for action in actions) else "instruction"


def _is_brainstorming(scene: Scene) -> bool:
    return any(outcome.brainstorm for turn in scene.fresh[:1] for outcome in turn.outcomes)


def _holds(scene: Scene, action: Action) -> bool:
    """Whether wording that could be a thought has something to act on."""
    last = scene.fresh[0] if scene.fresh else None
    pointer = read_pointer(action.target)
    if action.do == "follow_up":
        asked = last and any(outcome.question for outcome in last.outcomes)
        is_period = (period := find_period(action.text, scene.turn.at.date())) and not content_stems(
            action.text[: period.start] + action.text[period.end :]
        )
        is_correction = re.match(r"i meant? |я имела? в виду |про |об? ", lowered(action.text))
        return bool(asked and (is_period or is_correction) and len(action.text.split()) <= LONGEST_FRAGMENT + 2)
    if pointer.words:
        if OVERDUE.fullmatch(lowered(action.target)):
            return action.do == "change_task"
        found = matching_tasks(task_list(scene.workspace).all(), pointer.words) if scene.workspace.root.exists() else []
        if action.do != "complete_task":
            return bool(found)
        # "The report is done" does not say that it was sent to Anna.
        return len(found) == 1 and 2 * len(content_stems(pointer.words)) >= len(content_stems(found[0].title))
    if last is None:
        return False
    if pointer.places or pointer.every:
        return any(outcome.items for turn in scene.fresh for outcome in turn.outcomes)
    subjects = [item for outcome in last.outcomes for item in outcome.subjects]
    return bool(subjects) and subjects[-1].kind == "task"


def _choice_in_words(scene: Scene) -> list[Action]:
    """After "Which one do you mean?", a few words that fit one of the choices."""
    outcome = scene.fresh[0].outcomes[-1] if scene.fresh else None
    if outcome is None or not outcome.pending or len(scene.turn.message.split()) > LONGEST_FRAGMENT:
        return []
    wanted = set(content_stems(read_pointer(scene.turn.message.rstrip(".!")).words))
    places = [n for n, item in enumerate(outcome.items, 1) if wanted and wanted <= set(content_stems(item.text))]
    return _chosen(scene, str(places[0])) if len(places) == 1 else []


def _concrete(scene: Scene, action: Action) -> list[Action]:
    last = scene.earlier[-1] if scene.earlier else None
    if action.do in ("ask", "follow_up"):
        is_about_material = scene.turn.materials or (scene.materials and is_about_the_whole(action.text))
        previous = scene.question if scene.fresh and not is_about_material else ""
        if last and last.actions and last.actions[-1].do == "list_tasks" and action.do == "follow_up":
            about = understand(f"tasks {re.sub('(?i)^(what|how) about ', '', action.text)}")
            if about[0].do == "list_tasks":
                return [replace(about[0], quote=action.quote)]
        text = in_full(action.text, previous, scene.turn.at.date(), action.do == "follow_up")
        return [Action("ask", action.quote, text=text)]
    is_asked = (
        last and last.outcomes and last.outcomes[-1].pending and all(done.action == "capture" for done in last.done)
    )
    if action.do == "undo" and is_asked and re.match("cancel|forget|отмена", lowered(action.quote)):
        return [Action("thank", action.quote)]  # it drops our question, and leaves the change before that
    if action.do == "undo" and not action.target.isdigit():
        return _undos(scene, action)
    if action.do == "redo":
        undone = next((turn for turn in reversed(scene.earlier) if turn.done), None)
        return _reversals(scene, action, undone, "undo") or [action]
    if action.do == "choose":
        return _chosen(scene, action.target)
    if action.do in ("meant_thought", "meant_question") and last:
        instead = Action("capture" if action.do == "meant_thought" else "ask", action.quote, text=last.message)
        if action.do == "meant_thought" and last.kind == "thought":
            return [Action("thank", action.quote)]
        return [*_reversals(scene, replace(action, do="undo"), last), instead]
    return [] if action.do in ("meant_thought", "meant_question") else [action]


def _chosen(scene: Scene, target: str) -> list[Action]:
    """ "The third": an answer to our question, a correction of the last order, or a wish to see it."""
    last, quote = scene.fresh[0], scene.turn.message
    if pending := last.outcomes[-1].pending:
        return [replace(pending[0], target=target, quote=f"{pending[0].quote} … {quote}"), *pending[1:]]
    counted = [action for action in last.actions if action.do != "undo" and read_pointer(action.target).places]
    if not counted or only_reads(counted[0]):
        return [Action("read", quote, target)]
    noun = read_pointer(counted[0].target).noun
    target = f"{target} {noun}" if noun and not read_pointer(target).noun else target
    again = [
        replace(action, target=target, quote=f"{action.quote} … {quote}") if action is counted[0] else action
        for action in last.actions
        if action.do not in ("undo", "capture")
    ]
    adds = re.match(r"(?:and|also|и|еще|а еще)\b|.*\b(?:too|as well|тоже)\W*$", lowered(quote))
    return again if adds else [*_reversals(scene, Action("undo", quote), last), *again]


def _undos(scene: Scene, action: Action) -> list[Action]:
    """All that the latest message did which still stands, or the latest few. `[action]` is a refusal."""
    standing = ((turn, undos) for turn in reversed(scene.earlier) if (undos := _reversals(scene, action, turn)))
    latest = list(islice(standing, number_value(lowered(action.text or "1"))))
    if not action.target:
        return [undo for _, undos in latest for undo in undos] or [action]
    if not latest:
        return [action]
    [(turn, undos)] = latest
    if action.target == SUBTASK:
        added = {str(done.run) for done in turn.done if done.action == "add_subtask"}
        return [undo for undo in undos if undo.target in added] or [action]
    # "Delete it" must not quietly mean "take back its new date", or reach past what "it" is.
    made = all(done.action not in ("change_task", "complete_task") for done in turn.done)
    named = set(content_stems(read_pointer(action.target).words))
    told = {stem for outcome in turn.outcomes for item in outcome.subjects for stem in content_stems(item.text)}
    is_alone = sum(len(outcome.subjects) for outcome in turn.outcomes) == 1
    is_meant = named <= told and is_alone if named else turn is scene.earlier[-1]
    return undos if made and is_meant else [action]


def _reversals(scene: Scene, action: Action, turn: Turn | None, of: str = "") -> list[Action]:
    """One for each standing run of `turn`, the latest first: its undos if `of` is "undo", else its other runs."""
    runs = [done.run for done in (turn.done if turn else []) if done.run and (done.action == "undo") == bool(of)]
    journal = scene.workspace.writer.journal
    return [replace(action, target=str(run)) for run in reversed(runs) if journal.get(run).undone_by is None]


def refuse_undo(scene: Scene, action: Action) -> UsageError:
    """For an undo or a redo that found no run."""
    key = "nothing to redo" if action.do == "redo" else "cannot delete" if action.target else "nothing to undo"
    return UsageError(words(scene.turn.russian, key))
