"""What a conversation decided, and who took on what.

The one interpreter reads it, and nothing here finds a title or a date. A chat model is given the dialogue as it is.
The local models and the rules know notes to oneself, so for them each turn is put into such words first: "Can you
send it?" and "Sure" become the second speaker's "I need to send it". Whose a to-do is, is for code to say.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from secondbrain.inbox.transcripts import Turn, speakers_of
from secondbrain.language import sentences
from secondbrain.language.lexicon import Lexicon, known, lowered
from secondbrain.models import Job
from secondbrain.tasks.task import task_id
from secondbrain.understanding import speech, todos, verbs
from secondbrain.understanding.context import Context
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.interpreter import Interpreter
from secondbrain.understanding.thoughts import read_note
from secondbrain.vault.entries import Entry
from secondbrain.workspace import Workspace

PASSAGE_LENGTH = 2000  # characters of dialogue, for a chat model
LONGEST_PLEASANTRY = 2  # words
_WORDS = Lexicon("meetings")
_DECIDED = "Decision: "  # as the rules know it, in any language
_PREFACE = "> Part of a transcript. Give what was decided, and each speaker's tasks, quoting the speaker's own words."


@dataclass(frozen=True)
class Commitment:
    turn: int  # where it was made
    intent: Intent  # a decision, or a task of that turn's speaker


class _Room(Context):
    """What is said here finishes and moves no task of the user's, and "it" is something of the turn before."""

    def __init__(self, workspace: Workspace, places: list[Entry]) -> None:
        super().__init__(workspace)
        self.tasks = {}
        self._before = {place.id: places[max(number - 1, 0) : number] for number, place in enumerate(places)}

    def entries_before(self, entry: Entry) -> list[Entry]:
        return self._before.get(entry.id, [])


class _SharedRoom(_Room):
    """For several speakers at once, whose like to-dos are not one task."""

    def follow(self, intent: Intent, entry: Entry) -> None:
        return None


class Commitments:
    """`places` are the turns as entries. `outer` is told what a chat model got wrong."""

    def __init__(self, outer: Interpreter, turns: list[Turn], places: list[Entry], job: Job | None) -> None:
        self.reader: str | None = None  # the chat model, if one read it
        self._outer, self._turns, self._places, self._job = outer, turns, places, job
        self._speakers = speakers_of(turns)
        self._said = [sentences.split(turn.text) or [""] for turn in turns]

    def find(self) -> list[Commitment]:
        found, unread = self._by_a_chat_model() if self._job else ([], range(len(self._turns)))
        by_speaker: dict[str, list[int]] = {}
        for number in unread:
            by_speaker.setdefault(self._turns[number].speaker, []).append(number)
        found += [each for numbers in by_speaker.values() for each in self._on_this_machine(numbers)]
        distinct = {(each.intent.kind, self._owner(each), lowered(each.intent.title)): each for each in found}
        return sorted(distinct.values(), key=lambda each: (each.turn, each.intent.start))

    def _owner(self, found: Commitment) -> str:
        return self._turns[found.turn].speaker * (found.intent.kind == "task")

    def _interpreter(self, job: Job | None) -> Interpreter:
        room = _SharedRoom if job else _Room
        return Interpreter(room(self._outer.context.workspace, self._places), job, may_wait=self._outer.may_wait)

    def _by_a_chat_model(self) -> tuple[list[Commitment], list[int]]:
        """Also gives the turns that it has not read."""
        interpreter, found, unread = self._interpreter(self._job), list[Commitment](), list[int]()
        for numbers in self._passages():
            lines = [_PREFACE, *(self._turns[number].part.said for number in numbers)]
            starts = list(accumulate(len(line) + 1 for line in lines))
            [reading] = interpreter.interpret([replace(self._places[numbers[0]], text="\n".join(lines))], [])
            self.reader = reading.reader or self.reader
            unread += [] if reading.reader else numbers
            for intent in reading.intents if reading.reader else ():
                number = numbers[min(max(bisect(starts, intent.start) - 1, 0), len(numbers) - 1)]
                quote = intent.quote.removeprefix(f"{self._turns[number].speaker}: ")
                found += self._placed(number, replace(intent, quote=quote, id=""))
        self._outer.dropped += interpreter.dropped
        self._outer.error = interpreter.error or self._outer.error
        return found, unread

    def _passages(self) -> Iterator[list[int]]:
        """None ends between a question and its answer."""
        numbers, size = list[int](), 0
        for number, turn in enumerate(self._turns):
            numbers.append(number)
            size += len(turn.text)
            if size > PASSAGE_LENGTH * (1.5 if turn.text.endswith("?") else 1) or number == len(self._turns) - 1:
                yield numbers
                numbers, size = [], 0

    def _placed(self, number: int, intent: Intent) -> list[Commitment]:
        """A task whose words are a request is that of whoever answers it."""
        if intent.problem or intent.kind not in ("decision", "task", "awaited"):
            return []
        if intent.kind == "decision":
            return [Commitment(number, intent)]
        title = intent.title.partition(": ")[2] if intent.kind == "awaited" else ""
        task = replace(intent, kind="task", title=title[:1].upper() + title[1:] or intent.title)
        if not (intent.quote.endswith("?") or _worded("request", intent.quote)):
            return [Commitment(number, task)] if intent.kind == "task" or not _opens("others", intent.quote) else []
        agreed = self._reply_to(number)
        is_answered = self._is_answered(number) and agreed is not False
        return [Commitment(number + 1, replace(task, sure=task.sure and bool(agreed)))] if is_answered else []

    def _on_this_machine(self, numbers: list[int]) -> Iterator[Commitment]:
        """For the turns of one speaker, who may go back on a to-do or give it another day."""
        interpreter = self._interpreter(None)
        worded = {number: pairs for number in numbers if (pairs := list(self._as_a_note(number)))}
        texts = (" ".join(words for words, _ in pairs) for pairs in worded.values())
        entries = [replace(self._places[number], text=text) for number, text in zip(worded, texts, strict=True)]
        for (number, pairs), reading in zip(worded.items(), interpreter.interpret(entries), strict=True):
            ends = list(accumulate(len(words) + 1 for words, _ in pairs))
            for intent in (each for each in reading.intents if each.title and not each.problem):
                words, quote = pairs[min(bisect(ends, intent.start), len(pairs) - 1)]
                task = interpreter.context.tasks.get(task_id(intent.id))
                intent = replace(intent, quote=quote, id="")
                if intent.kind == "decision":
                    yield Commitment(number, intent)
                elif intent.kind == "task" or (intent.kind == "event" and _worded("promise", quote)):
                    if task:
                        intent = replace(intent, due=task.due)
                    is_doubtful = (
                        _opens("shared", words)
                        or self._is_taken_back(number, quote)
                        or (quote not in self._said[number] and not self._took(number))
                    )
                    if not (words.startswith(_DECIDED) or (task and task.status != "open")):
                        yield Commitment(
                            number, replace(intent, kind="task", labels=(), sure=intent.sure and not is_doubtful)
                        )

    def _as_a_note(self, number: int) -> Iterator[tuple[str, str]]:
        """Each sentence as its speaker would note it, with the words that were said."""
        said, has_names = self._said[number], bool(self._turns[number].speaker)
        if (request := self._request_before(number)) and self._reply_to(number - 1) is not False:
            taken = next(filter(None, (_WORDS.search("taking_it", lowered(each)) for each in said[:2])), None)
            yield f"{request[0]}{taken['when'] if taken else ''}.", request[1]
            said = [each for each in said if not (taken and lowered(each) == taken.string)]
        for place, sentence in enumerate(said):
            following = said[place + 1] if place + 1 < len(said) else ""
            is_last = all(each.endswith("?") for each in said[place + 1 :])
            # "Okay. We're selling it" sums up what another has just said.
            sums_up = place and all(map(_assents, said[:place])) and _opens("shared", sentence)
            is_agreed = is_last and self._reply_to(number) if has_names else _assents(following)
            if decision := _decided(sentence, following, bool(is_agreed or sums_up)):
                yield f"{_DECIDED}{decision}.", sentence
            elif asked := _job("request", sentence):
                if not has_names and following and _assents(following):
                    yield f"{asked}.", sentence
            elif promise := _job("promise", sentence) or (self._reply_to(number) and _job("offer", sentence)):
                yield f"{_naming('listener', promise, self._listener(number))}.", sentence
            elif len(sentence.split()) > LONGEST_PLEASANTRY and not _is_anothers(sentence):
                yield _naming("listener", _bare(sentence), self._listener(number)), sentence

    def _request_before(self, number: int) -> tuple[str, str] | None:
        """What the turn before asks of this one's speaker: as they would note it, and as it was said."""
        if not (number and self._is_answered(number - 1)):
            return None
        for sentence in reversed(self._said[number - 1][-2:]):
            if (job := _job("request", sentence)) and not self._names_another(sentence, number):
                return _naming("asker", job, self._turns[number - 1].speaker), sentence
        return None

    def _listener(self, number: int) -> str:
        """Whom "you" means, where only two talk."""
        others = [name for name in self._speakers if name != self._turns[number].speaker]
        return others[0] if len(others) == 1 else ""

    def _names_another(self, request: str, number: int) -> bool:
        """A request to Tom by name is not taken on by whoever says yes first."""
        called = set(re.findall(r"\w+(?=,)|(?<=, )\w+(?=\?)", request))
        named = [name for name in self._speakers if called.intersection(name.split())]
        return bool(named) and self._turns[number].speaker not in named

    def _is_answered(self, number: int) -> bool:
        own, following = self._turns[number], self._turns[number + 1 : number + 2]
        return bool(following) and (following[0].speaker != own.speaker or not own.speaker)

    def _reply_to(self, number: int) -> bool | None:
        """Whether the next speaker agrees. None if they say neither yes nor no."""
        if not self._is_answered(number):
            return None
        reply = self._said[number + 1][0]
        if _WORDS.search("dissent", lowered(reply)):
            return False
        return _assents(reply) or bool(_WORDS.match("taking_it", lowered(reply))) or None

    def _is_taken_back(self, number: int, quote: str) -> bool:
        return any(one == quote and speech.opens_with_correction(after) for one, after in pairwise(self._said[number]))

    def _took(self, number: int) -> bool:
        return bool(number and self._reply_to(number - 1))


def is_a_conversation(turns: list[Turn]) -> bool:
    """For a recording that tells no voices apart: nobody asks a voice memo to do things, and then says "sure"."""
    said = [sentence for turn in turns for sentence in sentences.split(turn.text)]
    replies = (reply for asked, reply in pairwise(said) if asked.endswith("?"))
    answered = sum(_assents(reply) or bool(_WORDS.match("dissent", lowered(reply))) for reply in replies)
    return answered + sum(bool(_worded("request", each)) for each in said if each.endswith("?")) > 1


def _is_anothers(sentence: str) -> bool:
    """As a bare order is, among people. Also a question, or a promise that `_job` has passed over."""
    bare = _bare(sentence)
    is_an_order = verbs.is_common_verb(lowered(bare).partition(" ")[0]) and not todos.is_announced(bare)
    return is_an_order or sentence.endswith("?") or _opens("others", sentence) or bool(_worded("promise", sentence))


def _naming(pronoun: str, job: str, speaker: str) -> str:
    """In a task list, "me" and "you" are no longer who they were."""
    is_named = speaker and not _WORDS.fullmatch("user", lowered(speaker))
    name = speaker if _WORDS.fullmatch("unnamed", lowered(speaker)) else speaker.partition(" ")[0].rstrip(",")
    for code in known():
        for pattern, anyone in zip(_WORDS.values(pronoun, code), _WORDS.values("anyone", code), strict=False):
            job = re.sub(rf"(?<= )(?:{pattern})\b(?!')", (name if is_named else anyone).replace("\\", ""), job)
    return job


def _decided(sentence: str, following: str, is_agreed: bool) -> str:
    """The words of a decision that only a conversation shows to be one."""
    bare = _bare(sentence)
    if bare.endswith("?") and not is_agreed:
        return ""
    if settled := _WORDS.search("settled", lowered(bare)):
        rest = _bare(f"{bare[: settled.start()].strip(' ,')} {bare[settled.end() :].strip(' ,:.!')}".strip())
        return rest if len(rest.split()) > 2 and not _WORDS.search("dissent", lowered(bare[: settled.start()])) else ""
    told = read_note(bare)
    is_closed = _WORDS.compiled(r"{settled}[.!]*").fullmatch(lowered(_bare(following)))
    if told and told.kind == "decision":
        return told.content.rstrip(".!")
    if is_closed or _WORDS.match("choice", lowered(bare)):
        return bare.rstrip(".!?")
    proposal = _WORDS.match("proposal", lowered(bare)) if is_agreed else None
    if not proposal or any(_WORDS.match(name, proposal["job"]) for name in ("of_the_agenda", "in_the_room")):
        return ""
    return bare[slice(*proposal.span("job"))]


def _job(kind: str, sentence: str) -> str:
    """A request or a promise as a to-do. Empty if it is none, or is over when the meeting is."""
    if not (worded := _worded(kind, sentence)):
        return ""
    language, found = worded
    said = speech.without_hesitations(sentence)
    if _WORDS.match("in_the_room", found["job"]) or (kind == "promise" and said.endswith("?")):
        return ""
    lead = said[: found.start()] * (kind == "promise")  # "If it rains, I'll …" keeps its condition
    return f"{lead}{_WORDS.values('own', language)[0]} {said[slice(*found.span('job'))]}"


def _worded(kind: str, sentence: str) -> tuple[str, re.Match[str]] | None:
    said = lowered(speech.without_hesitations(sentence))
    found = ((code, re.search(pattern, said)) for code in known() for pattern in _WORDS.values(kind, code))
    return next(((code, match) for code, match in found if match), None)


def _assents(sentence: str) -> bool:
    said = lowered(speech.without_hesitations(sentence))
    found = _WORDS.compiled(r"{assent}\b(?:[,.!]|(?: \w+){0,3}[.!]*$)").match(said)
    return bool(found) and not (said.endswith("?") or _WORDS.search("dissent", said))


def _opens(kind: str, sentence: str) -> bool:
    return bool(_WORDS.match(kind, lowered(_bare(sentence))))


def _bare(sentence: str) -> str:
    said = speech.without_hesitations(sentence)
    opening = _WORDS.compiled(r"(?:{opening}\b[, ]*)*+").match(lowered(said))
    return said[opening.end() :] if opening else said
