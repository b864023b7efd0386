"""File a transcript: its note gets the decisions and to-dos, and the user's own to-dos become tasks.

Each links to the turn where it was said. Where it is not known which speaker the user is, they are asked.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from secondbrain.config import filing as config
from secondbrain.errors import BrainError, NotFoundError
from secondbrain.filing.backlog import NOTE_TEXT
from secondbrain.filing.commitments import Commitment, Commitments, is_a_conversation
from secondbrain.formats.places import clock
from secondbrain.formats.text import Text, inert
from secondbrain.inbox import attachments, transcripts
from secondbrain.inbox.transcripts import Turn
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.models import Job, model_for
from secondbrain.people import names
from secondbrain.reports.items import Filed, words_in
from secondbrain.reports.questions import SPEAKER, TRANSCRIPT, Doubt
from secondbrain.runs.changes import ChangeSet
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.interpreter import Interpreter, Reading
from secondbrain.vault import frontmatter, sections
from secondbrain.vault.entries import Entry, make_id
from secondbrain.vault.files import text_note
from secondbrain.vault.layout import numbered
from secondbrain.vault.links import slug
from secondbrain.vault.note import Note
from secondbrain.vault.source_links import SOURCE_LABEL
from secondbrain.workspace import Workspace

ME, EVERYONE, NOBODY = "me", "all", "none"  # a note's property, and its values other than a speaker's name
_WORDS = Lexicon("meetings")
_MAY_HOLD_ONE = attachments.AUDIO_ENDINGS | {"vtt", "srt", "sbv", "txt", "docx", "pdf"}
_OPENING = re.compile(r"\s*(?:# .*|!\[\[[^\]]*\]\])?\s*")  # the lines above the summary


@dataclass(frozen=True)
class Meeting:
    path: str
    before: str | None  # the note as it was read
    text: str  # as it is to be
    item: Filed  # stands for it in the report
    said: list[Reading]  # of the turns that something is to come of
    doubts: list[Doubt]

    def is_as_read(self, changes: ChangeSet) -> bool:
        return changes.read(self.path) == self.before

    def write(self, changes: ChangeSet) -> Filed:
        changes.write(self.path, self.text)
        return replace(self.item, new=self.text != self.before)


@dataclass(frozen=True)
class Transcribed(Reading):
    """An entry that holds transcripts, or whose files do. Its own intents are those of its caption."""

    meetings: list[Meeting] = field(default_factory=list)

    @property
    def left(self) -> str:
        return ""


def interpret(interpreter: Interpreter, entries: list[Entry]) -> list[Reading]:
    """As `Interpreter.interpret`, but what others say in a transcript is never read as the user's own words."""
    taken = set[str]()
    found = {entry: _transcripts_of(interpreter.context.workspace, entry, taken) for entry in entries}
    readings = interpreter.interpret([entry for entry in entries if not found[entry][1]])
    for entry, (caption, notes) in found.items():
        if notes:
            [own] = interpreter.interpret([replace(entry, text=caption)]) if caption else [Reading(entry, [])]
            meetings = [_Reader(interpreter, entry, note, caption).read() for note in notes]
            reader = own.reader or next((one.reader for each in meetings for one in each.said if one.reader), None)
            readings.append(Transcribed(entry, own.intents, reader, meetings=meetings))
    return readings


def is_pasted(entry: Entry) -> bool:
    return entry.type == "text" and bool(transcripts.pasted(entry.text)[1])


def of_note(interpreter: Interpreter, path: str, me: str = "", at: datetime | None = None) -> Transcribed | None:
    """A note that is a transcript, read anew. `me` is the user's answer to who they are in it."""
    workspace = interpreter.context.workspace
    note = workspace.note(path)
    if note.entries or not transcripts.turns_in(note):
        if me:
            raise NotFoundError(f"{path} no longer holds a transcript.")
        return None
    entry = Entry(path, 1, 1, at or workspace.spoken(), NOTE_TEXT, "", make_id(path), False, False)
    return Transcribed(entry, [], meetings=[_Reader(interpreter, entry, note, "").read(me)])


def _transcripts_of(workspace: Workspace, entry: Entry, taken: set[str]) -> tuple[str, list[Note]]:
    """With the entry's other words. The note of a pasted one is yet to be written, and its path joins `taken`."""
    caption, parts = transcripts.pasted(entry.text) if entry.type == "text" else ("", [])
    if parts:
        return caption, [_new_note(workspace, entry, caption, Text("transcript", parts), taken)]
    notes = []
    for file in re.findall(r"!\[\[([^\]|\n]+)\]\]", entry.text):
        if file.rpartition(".")[2].lower() in _MAY_HOLD_ONE or entry.type in ("voice", "audio"):
            with suppress(BrainError):  # most files have no such note
                notes.append(workspace.note(text_note(file)))
    notes = [note for note in notes if transcripts.turns_in(note)]
    return re.sub(r"(?m)^(?:>|!\[\[).*", "", entry.text).strip(), notes


def _new_note(workspace: Workspace, entry: Entry, caption: str, text: Text, taken: set[str]) -> Note:
    say = Messages("reports", language_of(text.plain[:2000]))
    title = shorten(re.split(r"[.:,!\n]", caption)[0], 60)
    if not title or _WORDS.compiled(r"{i_am} ").match(lowered(title)):
        title = say("meeting title", day=say.dated(entry.at.date(), "long day pattern"))
    layout = workspace.layout_for(entry.path)
    for path in numbered(f"{layout.path('transcripts')}/{entry.at.date()}-{slug(title)}.md"):
        if workspace.vault.read_bytes(path) is None:
            if path not in taken:
                break
        elif (kept := workspace.note(path)).properties.text("source") == entry.link:  # it is filed a second time
            return kept
    taken.add(path)
    return Note(path, frontmatter.update(f"# {inert(title)}\n\n{text.markdown}", entry.properties_of("transcript")))


class _Reader:
    """For one transcript, which came with `entry`."""

    def __init__(self, interpreter: Interpreter, entry: Entry, note: Note, caption: str) -> None:
        self._interpreter, self._workspace = interpreter, interpreter.context.workspace
        self._entry, self._note, self._caption = entry, note, caption
        self._turns = transcripts.turns_in(note)
        self._speakers = transcripts.speakers_of(self._turns)
        self._title = re.sub(r" \(\w+\)$", "", note.title)
        self._say = Messages("reports", language_of(" ".join(turn.text for turn in self._turns[:30])))
        # "By Friday" counts from the day of the meeting, where the file's name gives one.
        is_earlier = note.date and note.date < entry.at.date()
        at = datetime.combine(note.date, entry.at.time()) if note.date and is_earlier else entry.at
        self._places = [
            Entry(note.path, turn.line, turn.line, at, "voice", turn.text, turn.block or key, True, True)
            for number, turn in enumerate(self._turns)
            for key in [make_id(at.date(), number, turn.text)]
        ]

    def read(self, me: str = "") -> Meeting:
        me = me or self._who_is_the_user()
        found, said = self._alone() if me == EVERYONE else self._among_others(me)
        mine = [each for each in found if each.intent.kind == "task" and self._is_mine(each, me) and each.intent.sure]
        decisions = [each for each in found if each.intent.kind == "decision"]
        title = self._say("meeting item", title=self._title, decisions=len(decisions), todos=len(mine))
        words = words_in(self._entry, make_id(self._entry.id, self._note.path, me), self._title)
        item = Filed(**vars(words), kind="note", title=title, destination=self._note.path)
        is_open = not me and self._speakers and any(each.intent.kind == "task" for each in found)
        cited = {each.turn for each in found} | {self._turn_of(each) for each in said}
        before = self._note.text if self._workspace.vault.read_bytes(self._note.path) is not None else None
        text = self._summed_up(self._with_ids(cited), found, mine, me)
        return Meeting(self._note.path, before, text, item, said, [self._doubt()] if is_open else [])

    def _who_is_the_user(self) -> str:
        """Empty if that is not known. What is forwarded does not get to say."""
        stated = self._note.properties.text(ME)
        if stated.lower() in (EVERYONE, NOBODY):
            return stated.lower()
        if stated or self._entry.speaker is not None:
            return self._one_of(stated) or ("" if self._speakers else NOBODY)
        if len(self._speakers) < 2 and self._entry.type == "voice" and not is_a_conversation(self._turns):
            return EVERYONE
        said = lowered(self._caption)
        captioned = (said[found.end() :] for found in _WORDS.compiled(r"(?<!\w){i_am} ?(?<!\w)").finditer(said))
        labelled = [name for name in self._speakers if _WORDS.fullmatch("user", lowered(name))]
        by_caption = (
            self._one_of(" ".join(re.split(r"[.,;!\n]", each)[0].split()[:size]))
            for each in captioned
            for size in (3, 2, 1)
        )
        return (
            next(filter(None, by_caption), "")
            or (labelled[0] if len(labelled) == 1 else "")
            or self._one_of(*self._workspace.settings[config.MY_NAME])
            or self._as_before()
        )

    def _one_of(self, *called: str) -> str:
        """The one speaker who has one of these names, whole or in part."""
        keys = [names.keys(name) for name in called]
        same = [name for name in self._speakers if lowered(name) in map(lowered, called)]
        alike = [name for name in self._speakers if any(names.is_alike(names.keys(name), each) for each in keys)]
        return (same or alike)[0] if len(same or alike) == 1 else ""

    def _as_before(self) -> str:
        """By the answers that earlier transcripts hold. "Speaker 1" is someone else each time."""
        earlier = {note.properties.text(ME) for note in self._workspace.index.notes()}
        same = [name for name in self._speakers if name in earlier and not _WORDS.fullmatch("unnamed", lowered(name))]
        return same[0] if len(same) == 1 else ""

    def _alone(self) -> tuple[list[Commitment], list[Reading]]:
        """All of it is the user's own, and is read as any voice note is."""
        readings = self._interpreter.interpret(self._places)
        found = [
            Commitment(number, intent)
            for number, each in enumerate(readings)
            for intent in each.intents
            if intent.kind in ("task", "decision") and not intent.problem
        ]
        # "Scratch that" is about the recording, and must take out no earlier entry.
        kept = ((each, [one for one in each.intents if one.writes and one.effect != "entry"]) for each in readings)
        return found, [Reading(each.entry, intents, each.reader, is_answer=True) for each, intents in kept if intents]

    def _among_others(self, me: str) -> tuple[list[Commitment], list[Reading]]:
        reader = Commitments(self._interpreter, self._turns, self._places, self._job())
        found, said = reader.find(), []
        for each in (each for each in found if each.intent.kind == "task"):
            if self._is_mine(each, me) or not (me or self._speakers):
                # With no voices told apart, each to-do is a question.
                task = each.intent if me else replace(each.intent, sure=False)
                place = replace(self._places[each.turn], type="voice" if me else TRANSCRIPT)
                said.append(replace(self._interpreter.validated(place, [task], reader.reader), is_answer=True))
        return found, said

    def _job(self) -> Job | None:
        """A forwarded transcript goes to no chat model, as no forwarded message does."""
        job = self._interpreter.job if self._entry.speaker is None else None
        with suppress(BrainError):  # the interpreter has said what is wrong with the setting
            model = model_for(self._workspace, job) if job else None
            return job if model and model.may_see(self._note.path) and model.may_see(self._entry.path) else None
        return None

    def _is_mine(self, found: Commitment, me: str) -> bool:
        return bool(me) and me in (EVERYONE, self._turns[found.turn].speaker)

    def _turn_of(self, reading: Reading) -> int:
        return next(number for number, place in enumerate(self._places) if place.id == reading.entry.id)

    def _doubt(self) -> Doubt:
        choices = tuple(Shown("point", name, self._note.path) for name in self._speakers)
        key = make_id(self._note.path, SPEAKER)
        # With a name such as "Speaker 1", the user needs to see who said what.
        first = {turn.speaker: turn.text for turn in reversed(self._turns) if len(turn.text.split()) > 3}
        choices = tuple(
            replace(each, id=each.text, text=f"{each.text}: {shorten(first.get(each.text, '…'), 40)}")
            if _WORDS.fullmatch("unnamed", lowered(each.text))
            else replace(each, id=each.text)
            for each in choices
        )
        asked = Intent(kind=SPEAKER, quote="", title=self._title, id=key, is_order=True, choices=choices)
        return Doubt(replace(self._places[0], text="", at=self._entry.at), asked, self._say.language)

    def _with_ids(self, cited: set[int]) -> str:
        """A block id must end its paragraph."""
        lines = list(self._note.lines)
        for number in sorted(cited, reverse=True):
            if not (turn := self._turns[number]).block:
                follows = turn.line < len(lines) and lines[turn.line].strip()
                lines[turn.line - 1] = f"{lines[turn.line - 1].rstrip()} ^{self._places[number].id}" + "\n" * bool(
                    follows
                )
        return "\n".join(lines)

    def _summed_up(self, text: str, found: list[Commitment], mine: list[Commitment], me: str) -> str:
        """It only adds lines, and takes out those of its own that have moved, so a second reading loses no edit."""
        others = [each for each in found if each.intent.kind == "task" and not self._is_mine(each, me)]
        listed = {
            "meeting decisions": [self._line(each) for each in found if each.intent.kind == "decision"],
            "meeting own": [self._line(each) for each in mine],
            "meeting others": [self._line(each, self._turns[each.turn]) for each in others if each.intent.sure],
        }
        moved = {self._line(each, self._turns[each.turn]) for each in mine if self._speakers}
        note = Note(self._note.path, "\n".join(line for line in text.split("\n") if line not in moved))
        end = note.properties.lines
        if transcript := sections.find_heading(note, self._say("meeting transcript")):
            end = transcript.line - 1
        while not transcript and end < len(note.lines) and _OPENING.fullmatch(note.lines[end]):
            end += 1
        head, rest = "\n".join(note.lines[:end]).rstrip("\n") + "\n" * bool(end), "\n".join(note.lines[end:])
        for heading, lines in listed.items():
            before = sections.find_heading(note, self._say(heading))
            known = "\n".join(note.lines[before.line : sections.section_end(note, before)]) if before else ""
            for line in (line for line in lines if line.rpartition("[[")[2] not in known):
                head = sections.append_under(Note("", head), self._say(heading), f"{line}\n")
        if not transcript and any(listed.values()):
            rest = f"## {self._say('meeting transcript')}\n\n{rest}"
        text = f"{head}\n{rest}" if any(listed.values()) else note.text
        return frontmatter.update(text, {ME: me}) if me else text

    def _line(self, found: Commitment, by: Turn | None = None) -> str:
        intent, seconds, place = found.intent, self._turns[found.turn].seconds, self._places[found.turn]
        who = f"{inert(by.speaker)}: " if by and by.speaker else ""
        day = f", {self._say.day(intent.due, place.at.date(), intent.time)}" if intent.due else ""
        label = SOURCE_LABEL if seconds is None else clock(seconds)
        return f"- {who}{inert(intent.title)}{day} [[#^{place.id}|{label}]]"
