"""A transcript in WebVTT, SubRip or SubViewer form, cue by cue."""

import html
import re
from collections import Counter
from dataclasses import replace

from secondbrain.encoding import NotTextError
from secondbrain.formats.text import Part, Text

_NAMED = re.compile(r"(?:- |>> )?(?:\[([^\W\d_][^\[\]]{0,40})\]:|([^\W\d_][\w.'’-]*(?:,? [\w.'’()/-]+){0,3}):) +(?=\S)")
_TIMES = re.compile(r"(?m)^.*\d:\d\d.*-->|^\d+:\d\d:\d\d\.\d+,\d")


def form_of(text: str) -> str | None:
    """By how it opens, since such files are often saved as `.txt` or under each other's ending."""
    forms = {
        "vtt": r"WEBVTT\b",
        "srt": r"\d+\s*\n\s*\d+:\d\d?:\d\d?[,.]\d+\s*-->",
        "sbv": r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:",
    }
    return next((form for form, opening in forms.items() if re.match(rf"\s*{opening}", text)), None)


def read_subtitles(text: str, form: str) -> Text:
    import webvtt

    cues = webvtt.from_buffer([line.rstrip() or line * (form == "vtt") for line in text.lstrip().split("\n")], form)
    is_rolling = "><c>" in text  # YouTube's own captions show each line again above the next
    parts, last = [], ""
    for cue in cues.captions:
        lines = [" ".join(html.unescape(re.sub(r"\{\\[^{}]*\}", "", line)).split()) for line in cue.text.split("\n")]
        lines = [line for line in lines if line]
        new, last = lines[1:] if is_rolling and lines[:1] == [last] else lines, lines[-1] if lines else last
        if new:
            parts.append(Part(" ".join(new), seconds=int(cue.start_in_seconds), speaker=html.unescape(cue.voice or "")))
    if not parts:
        raise NotTextError("it holds no subtitles")
    lost = len(_TIMES.findall(text)) - len(cues)
    notices = [f"Subtitles whose times cannot be read: {lost:,} of {lost + len(cues):,}."] if lost > 0 else []
    return Text("transcript", _with_speakers(parts), notices=notices)


def _with_speakers(parts: list[Part]) -> list[Part]:
    """Zoom and Whisper write the name before the words. A lone `Note:` is no name, so it must be the file's habit."""
    found = [None if part.speaker else _NAMED.match(part.text) for part in parts]
    names = Counter(match[1] or match[2] for match in found if match)
    is_habit = 2 * names.total() > len(parts)
    named, speaker = [], ""
    for part, match in zip(parts, found, strict=True):
        if match and (is_habit or names[match[1] or match[2]] > 1):
            speaker = match[1] or match[2]
            named.append(replace(part, text=part.text[match.end() :], speaker=speaker))
        else:
            named.append(replace(part, speaker=part.speaker or speaker))
    return named
