"""Who said what, and when, in a note or in pasted text.

Subtitles and recordings are written down under headings such as `## At 03:10`. Any other transcript is taken as the
program that made it lays it out.
"""

import re
from collections import Counter
from dataclasses import dataclass

from secondbrain.formats import subtitles
from secondbrain.formats.places import place_in, titled
from secondbrain.formats.text import Part, unescaped
from secondbrain.language.calendar_words import WEEKDAY
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.vault import markdown
from secondbrain.vault.note import Note

FEWEST_TURNS = 4
LONGEST_PREFACE = 0.5  # of the text
_WORDS, _VAULT = Lexicon("meetings"), Lexicon("vault")
_CLOCK = r"\d\d?:\d\d(?::\d\d)?"
_TIME = rf"[\[(]?(?P<day>\d[\d./-]{{5,9}},? )?(?P<time>{_CLOCK})(?:[.,]\d+)?(?P<half>\s?[AaPp][Mm])?[\])]?"
_NAME = r"(?:\*\*|\[)?(?P<name>[^\W\d_][\w.'’-]{0,30}(?:,? [\w.'’()/-]{1,30}){0,3}?)(?:\*\*|\])?"
_SAID = r":(?:\*\*)?(?:\s+(?P<said>.*))?"
_OPENINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{_TIME}\s+(?:[-–—] )?{_NAME}(?:{_SAID})?",  # [03:10] Ann: …
        rf"{_NAME},?\s+(?:[-–—|] )?{_TIME}(?:\*\*)?(?:{_SAID})?",  # Ann (03:10): …, or with the words below
        rf"(?:- )?{_NAME} ?{_SAID}",
    )
]
_ONLY_A_TIME = re.compile(rf"(?:#+ )?{_TIME}")
_NOT_SPEECH = re.compile(r"#{1,6} .*|!\[\[[^\]]*\]\]|- .*\[\[#\^.*")  # the last is a line of our own summary


@dataclass(frozen=True)
class Turn:
    speaker: str  # empty where the transcript names none
    seconds: int | None
    text: str
    line: int  # its last, from 1
    block: str = ""  # the id that this line has

    @property
    def part(self) -> Part:
        return Part(self.text, seconds=self.seconds, speaker=self.speaker)


def turns_in(note: Note) -> list[Turn]:
    """Empty unless it is a transcript."""
    lines = [""] * note.properties.lines + note.lines[note.properties.lines :]
    is_timed = any(map(_time_in, lines))
    return _dialogue(lines)[1] or (_turns(lines, set()) if is_timed else [])


def pasted(text: str) -> tuple[str, list[Part]]:
    """The user's own words before a transcript, and its parts. There are none if the text is anything else."""
    if cue := re.search(r"(?m)^WEBVTT\b|^1\n\d+:\d\d:\d\d,\d+ -->", text):
        try:
            rest = text[cue.start() :]
            return text[: cue.start()].strip(), subtitles.read_subtitles(rest, subtitles.form_of(rest) or "vtt").parts
        except Exception:  # the parser has errors of its own. Words that only look like subtitles are an entry
            return "", []
    lines = markdown.mask_code(text).split("\n")
    lines = [line * bool(masked.strip(markdown.CODE)) for line, masked in zip(text.split("\n"), lines, strict=True)]
    first, turns = _dialogue(lines)
    return "\n".join(lines[:first]).strip(), [turn.part for turn in turns]


def speakers_of(turns: list[Turn]) -> list[str]:
    return list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))


def _dialogue(lines: list[str]) -> tuple[int, list[Turn]]:
    """With the number of lines before it. People take turns and speak in sentences, as labels in a list do not."""
    openings = [(number, found) for number, line in enumerate(lines) if (found := _opening(_bare(line)))]
    said = Counter(found["name"] for _, found in openings)
    # A name on a line of its own, with no colon, could be any short line unless it comes again.
    names = {found["name"] for _, found in openings if ":" in found.string[found.end("name") :][:3]}
    names |= {name for name in said if said[name] > 1}
    # Those that stand before the first to come again may head the text, as "Agenda:" does.
    while openings and said[openings[0][1]["name"]] == 1 and _heads(lines, openings):
        names.discard(openings.pop(0)[1]["name"])
    openings = [(number, found) for number, found in openings if found["name"] in names]
    is_timed = any(map(_time_in, lines))
    if not openings or not (is_timed or (len(openings) >= max(FEWEST_TURNS, len(names) + 1) and len(names) > 1)):
        return 0, []
    first = openings[0][0]
    while first and (not lines[first - 1].strip() or _ONLY_A_TIME.fullmatch(_bare(lines[first - 1]))):
        first -= 1
    paragraphs = _turns(lines, names)
    turns = [turn for turn in paragraphs if turn.speaker]
    spoken, whole = (sum(len(turn.text) for turn in each) for each in (turns, paragraphs))
    sentences = sum(turn.seconds is not None or bool(re.search(r"[.?!…。？！]", turn.text)) for turn in turns)
    is_unpunctuated = len(turns) > 3 * len(names) and spoken > 40 * len(turns)
    is_talk = spoken >= (1 - LONGEST_PREFACE) * whole and (2 * sentences > len(turns) or is_unpunctuated)
    return (first, turns) if is_talk and (not is_timed or 2 * len(openings) > len(paragraphs)) else (0, [])


def _heads(lines: list[str], openings: list[tuple[int, re.Match[str]]]) -> bool:
    return not openings[0][1]["said"] and len(openings) > 1 and not "".join(lines[openings[0][0] + 1 : openings[1][0]])


def _turns(lines: list[str], names: set[str]) -> list[Turn]:
    """A paragraph is a turn, so that each has a place of its own."""
    turns: list[Turn] = []
    speaker, seconds, goes_on = "", None, False
    for number, line in enumerate(lines, 1):
        block, said = markdown.BLOCK_ID.search(line), _bare(line)
        if clock := _ONLY_A_TIME.fullmatch(said):
            seconds, said = _seconds(clock["time"]), ""
        elif _NOT_SPEECH.fullmatch(line.strip()):
            time = _time_in(line)
            seconds, said = _seconds(time) if time else seconds, ""
        elif (found := _opening(said)) and found["name"] in names:
            time = found.groupdict().get("time") or ""
            speaker, seconds, said = found["name"], _seconds(time) if time else seconds, found["said"] or ""
            goes_on = False
        if said:
            before = f"{turns.pop().text} " if goes_on else ""
            turns.append(Turn(speaker, seconds, before + said, number, block[1] if block else ""))
        goes_on = bool(said) and not block
    return turns


def _opening(line: str) -> re.Match[str] | None:
    found = next(filter(None, (pattern.fullmatch(line) for pattern in _OPENINGS)), None) if ":" in line[:90] else None
    if not found or any(word.islower() and len(word) > 3 for word in found["name"].split()[1:]):
        return None
    name = lowered(found["name"])
    is_label = name in _WORDS.words("labels") or found["name"].title() in _VAULT.words("labels")
    is_name = not found["name"].islower() or _WORDS.fullmatch("user", name) or _WORDS.fullmatch("unnamed", name)
    return found if is_name and not is_label and not re.fullmatch(WEEKDAY, name) else None


def _time_in(line: str) -> str:
    return (line.startswith("## ") and place_in(titled("", line[3:].strip()))[1]) or ""


def _bare(line: str) -> str:
    return " ".join(unescaped(markdown.BLOCK_ID.sub("", line)).split())


def _seconds(time: str) -> int:
    return sum(int(part) * 60**power for power, part in enumerate(reversed(time.split(":"))))
