"""What talking adds to a thought: fillers, hesitations and second thoughts."""

from collections.abc import Iterator

from secondbrain.language.lexicon import Lexicon, lowered

_WORDS = Lexicon("speech")
_HESITATION = r"(?i),? ?\b{hesitation}\b(?![-'])[,.…]*|, {between_commas},"
_STUTTER = r"(?i)\b({stuttered})(?:,? \1\b(?![-']))+"
_CORRECTION = (
    r"(?:^|[,;…—–]\s*|[.!]\s+|\s(?={unpunctuated}))(?:(?:{before_second_thought},? )?{second_thought}\b[,.!]?\s*)++"
)


def without_hesitations(text: str) -> str:
    fluent = " ".join(_WORDS.compiled(_HESITATION).sub(" ", text).split()).lstrip(", ")
    return _WORDS.compiled(_STUTTER).sub(r"\1", fluent)


def without_fillers(text: str) -> str:
    match = _WORDS.compiled(r"(?:{filler}\b[, ]+)*+").match(lowered(text) + " ")
    return text[match.end() :] if match else text


def opens_with_correction(sentence: str) -> bool:
    return bool(_WORDS.compiled(_CORRECTION).match(lowered(without_hesitations(sentence))))


def corrections(text: str) -> Iterator[tuple[str, bool]]:
    """The first attempt, then each correction of it, with whether that takes the thought back."""
    said = lowered(text)
    marks = list(_WORDS.compiled(_CORRECTION).finditer(said))
    ends = [*(mark.start() for mark in marks), len(text)]
    yield text[: ends[0]], False
    for mark, end in zip(marks, ends[1:], strict=True):
        yield text[mark.end() : end].strip(" .!"), bool(_WORDS.compiled("{takes_back}").search(said, mark.start(), end))


def mend(first: str, correction: str) -> str:
    """From "Write to Mike" and "to Mark" comes "Write to Mark"."""
    if denied := _WORDS.compiled(r"(?i){not} (.+?),? (?:{but} )?(\S+)").fullmatch(correction):
        return first.replace(denied[1], denied[2])
    old, new = first.split(), correction.split()
    same = [index for index, word in enumerate(old) if word.lower() == new[0].lower()]
    return " ".join([*old[: same[-1] if same else max(1, len(old) - len(new))], *new])
