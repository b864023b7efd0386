"""What the rules found in a message, in the light of the earlier turns: "undo", "the third", "and last week?"."""

from dataclasses import replace
from itertools import islice

from secondbrain.chat.answers import is_about_the_whole
from secondbrain.chat.follow_ups import in_full
from secondbrain.chat.turns import Scene, Turn
from secondbrain.language.calendar_words import number_value
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.periods import find_period
from secondbrain.language.words import content_stems
from secondbrain.tasks.matcher import phrase
from secondbrain.understanding.details import is_date
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.pointers import read_pointer

LONGEST_FRAGMENT = 6  # words
_WORDS = Lexicon("chat")
_ASKING = ("question", "follow_up", "brainstorm")


def continued(scene: Scene, found: list[Intent]) -> list[Intent]:
    """An undo comes back with a run's number as its target, and an answer to our question with that question's."""
    if answer := _answer(scene, found):
        return [answer]
    if (talk := _more_brainstorming(scene, found)) is not None:
        return talk
    asking = [
        intent for intent in found if intent.kind in _ASKING and not (intent.kind == "follow_up" and intent.tentative)
    ]
    talks = any(intent.kind == "brainstorm" for intent in asking)
    if talks or len(asking) > 1:  # they are one matter, which is answered once
        whole = replace(asking[0], kind="brainstorm" if talks else "question", title=scene.turn.message)
        whole = replace(whole, quote=" ".join(intent.quote for intent in asking))
        found = [*(intent for intent in found if intent not in asking), whole]
    return [each for intent in found for each in _concrete(scene, intent)]


def reversals(scene: Scene, turn: Turn, of_undos: bool = False) -> list[int]:
    """The runs of `turn` that still stand, the latest first: its undos, or else all the others."""
    undos = {done.run for done in turn.done if done.action == "undo"}
    journal = scene.workspace.writer.journal
    return [run for run in reversed(turn.runs) if (run in undos) == of_undos and journal.get(run).undone_by is None]


def _answer(scene: Scene, found: list[Intent]) -> Intent | None:
    """Only words that are nothing but an answer. Anything else is a new message, and the question stays open."""
    asked = [question for outcome in (scene.last.outcomes if scene.last else ()) for question in outcome.asked]
    if not asked or len(found) > 1:
        return None
    question, message = asked[0], scene.turn.message
    said = found[0] if found else None
    places = read_pointer(said.target).places if said and said.kind == "choice" else ()
    if not said and len(message.split()) <= LONGEST_FRAGMENT:
        wanted = phrase(read_pointer(message.rstrip(".!")).words).stems
        places = tuple(n for n, name in enumerate(question.choices, 1) if wanted and wanted <= phrase(name).stems)
    if said and said.kind in ("yes", "no"):
        words = said.kind
    elif len(places) == 1 and question.choices:
        words = str(places[0] if places[0] > 0 else len(question.choices))
    else:
        return None
    return Intent(kind="choice", quote=message, title=words, target=str(question.id), is_order=True)


def _more_brainstorming(scene: Scene, found: list[Intent]) -> list[Intent] | None:
    """While ideas are being thrown about, a remark or a question is more of that talk. A remark is kept too."""
    message, said = scene.turn.message, lowered(scene.turn.message)
    if not (scene.last and any(outcome.brainstorm for outcome in scene.last.outcomes)) or _WORDS.search(
        "about_notes", said
    ):
        return None
    talk = Intent(kind="brainstorm", quote=message, title=message)
    is_steering = len(message.split()) <= LONGEST_FRAGMENT and _WORDS.match("steering", said)
    if is_steering and not any(intent.writes and intent.is_order for intent in found):
        return [talk]
    if not found or (found[0].kind == "follow_up" and found[0].tentative):
        return [replace(talk, quote="")]
    return [replace(talk, quote=found[0].quote)] if len(found) == 1 and found[0].kind in _ASKING else None


def _concrete(scene: Scene, intent: Intent) -> list[Intent]:
    if intent.kind in ("question", "follow_up"):
        return _question(scene, intent)
    if intent.kind == "undo" and not intent.target:
        return _undos(scene, intent)
    if intent.kind == "redo":
        undone = next((turn for turn in reversed(scene.earlier) if turn.done), None)
        return _of_runs(intent, reversals(scene, undone, of_undos=True) if undone else [])
    if intent.kind == "choice":
        is_shown = any(outcome.items for turn in scene.fresh for outcome in turn.outcomes)
        return _instead(scene, intent) if is_shown else list(intent.otherwise)
    if intent.kind == "keep":
        return _kept(scene, intent)
    if intent.kind == "correction":
        return _reread(scene, intent)
    return [replace(intent, kind="thank")] if intent.kind in ("yes", "no") else [intent]


def _question(scene: Scene, intent: Intent) -> list[Intent]:
    today, outcomes = scene.turn.at.date(), scene.last.outcomes if scene.last else []
    when = _WORDS.removed("what_about", intent.title).rstrip("?")
    if intent.kind == "follow_up" and outcomes and (listing := outcomes[-1].listing) and is_date(when):
        return [replace(listing, quote=intent.quote, title="", when=when)]
    if intent.kind == "follow_up" and intent.tentative:  # "And then rain" is a thought
        period = find_period(intent.title, today)
        is_period = period and not content_stems(intent.title[: period.start] + intent.title[period.end :])
        is_short = len(intent.title.split()) <= LONGEST_FRAGMENT + 2
        goes_on = is_short and (is_period or _WORDS.match("meant", lowered(intent.title)))
        if not (goes_on and any(outcome.question for outcome in outcomes)):
            return list(intent.otherwise)
        intent = replace(intent, tentative=False)
    is_about_material = scene.turn.materials or (scene.materials and is_about_the_whole(intent.title))
    previous = scene.question if scene.fresh and not is_about_material else ""
    return [replace(intent, kind="question", title=in_full(intent.title, previous, today, intent.kind == "follow_up"))]


def _undos(scene: Scene, intent: Intent) -> list[Intent]:
    """All that the latest message did which still stands, or the latest few."""

    def runs_of(turn: Turn) -> list[int]:
        runs = reversals(scene, turn)
        made = [done.run for done in turn.done if done.action != "capture" and done.run in runs]
        # A thought that was misread keeps its words. A second undo takes those too.
        return list(dict.fromkeys(filter(None, made))) if made and not turn.is_bare_order else runs

    latest = islice(filter(None, map(runs_of, reversed(scene.earlier))), number_value(lowered(intent.title or "1")))
    return _of_runs(intent, [run for runs in latest for run in runs])


def _of_runs(intent: Intent, runs: list[int]) -> list[Intent]:
    """With no target it is refused."""
    return [replace(intent, target=str(run)) for run in runs] or [intent]


def _instead(scene: Scene, choice: Intent) -> list[Intent]:
    """ "The third": a correction of the last order, or a wish to see it."""
    last = scene.fresh[0]
    orders = [intent for intent in last.plan or () if intent.writes]
    counted = next((intent for intent in orders if read_pointer(intent.target).places), None)
    if counted is None:
        return [Intent(kind="read", quote=choice.quote, target=choice.target)]
    noun, target = read_pointer(counted.target).noun, choice.target
    target = f"{target} {noun}" if noun and not read_pointer(target).noun else target
    again = [
        replace(intent, quote=choice.quote, target=target if intent is counted else intent.target) for intent in orders
    ]
    taken_back = [] if _WORDS.search("as_well", lowered(choice.quote)) else reversals(scene, last)
    return [*(Intent(kind="undo", quote=choice.quote, target=str(run)) for run in taken_back), *again]


def _kept(scene: Scene, intent: Intent) -> list[Intent]:
    """ "Keep that" saves words that were taken for a question. Of anything else it makes a note."""
    subjects = (
        [] if scene.turn.materials else next((outcome.subjects for outcome in scene.outcomes if outcome.subjects), [])
    )
    if subjects and subjects[0].kind == "thought" and not subjects[0].id and not any(read_pointer(intent.target)):
        return [replace(intent, text=subjects[0].text)]
    return [replace(intent, kind="note", tentative=bool(intent.otherwise))]


def _reread(scene: Scene, intent: Intent) -> list[Intent]:
    """ "That's not a task" and "that was a question", of the message before."""
    if not (last := scene.last):
        return []
    if intent.title == "question":
        undos = [Intent(kind="undo", quote=intent.quote, target=str(run)) for run in reversals(scene, last)]
        return [*undos, Intent(kind="question", quote=intent.quote, title=last.message)]
    taken_back = [replace(intent, target=item) for outcome in last.outcomes for item in reversed(outcome.filed)]
    is_unkept = not last.entry and not last.done
    return taken_back or [
        replace(intent, kind="keep", text=last.message) if is_unkept else replace(intent, kind="thank")
    ]
