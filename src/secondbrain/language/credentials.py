"""Find credentials in text: by a vendor's shape, by a label such as "Password:", or by standing near such a word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from secondbrain.language.credential_shapes import Lead, by_shape, fits, is_chosen
from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("secrets")
REACH = 120  # characters on either side of a cue
_CUE = r"(?i)(?:(?P<password>{password})|(?P<key>{key})|(?<![^\W_])(?P<login>{login}))(?![^\W_])"
_TASK_LINE = r"[ \t]*[-*+] \[.\] "  # each stands by itself, though no blank line parts them
_TOKEN = re.compile(r"\w+://\S+|#\S+|\[\[.*?\]\]|\[redacted[^\]]*\]|[~.]?/\S*/\S+|[^\s:/|,;()\"`“”«»]+")
_MARKS = r"[*_`\"'\]~]{0,4}"  # that close a label: **Password**, "password", [password]
# What may lie between a label and its value, in the order in which each is tried.
_WHOSE = r"(?: \([^()\n]{1,40}\)| {for}(?: [^\s:=|]{1,40}(?<![.!?])){1,5}?)?"
_BELOW = r"[ \t]*\n(?:[ \t>]*\n)?(?:[ \t>]*```\w*\n)?[ \t>]*(?:[-*+] )?"
_LEADS: tuple[tuple[Lead, str], ...] = (
    ("field", rf"{_MARKS}{_WHOSE}{_MARKS}[ \t\xa0]*(?:::|:=|=>|[:=：|])(?:[*_]{{1,3}}(?=\s))?(?:{_BELOW}|[ \t\xa0]*)"),
    ("speech", rf"{_MARKS}{_WHOSE}{_MARKS},? (?:{{is}}:?|[-–—→]|->) +"),
    ("below", rf"{_MARKS}{_BELOW}"),
    ("change", rf"{_WHOSE} {{to}} "),
    ("beside", rf"{_MARKS},? +"),
)
_VALUE = re.compile(
    r"(?P<mark>[\"'`]|\*\*|==)(?P<marked>[^\s][^\n]{0,500}?)(?P=mark)(?![^\W_])"
    r"|[“«](?P<quoted>[^\n”»]{1,200})[”»]|(?P<bare>[^\s|]{1,2000}+)"
)
_IN_A_LINK = re.compile(r"=([^\s&#)>\]\"']*[^\s&#)>\]\"'.,])")
_OF_AN_ACCOUNT = re.compile(r"(?i)(?:api|access|auth|refresh|private|client)[_-]?(?:key|token|secret)|password")
_ENDS_ITS_LINE = re.compile(r"[ \t]*(?:$|[|,;]|[#^]|\\$)", re.MULTILINE)


class Credential(NamedTuple):
    start: int
    end: int
    kind: str


class _Value(NamedTuple):
    span: tuple[int, int]
    is_household: bool = False  # such as the wifi's, which is no credential


def find(text: str, in_links: bool = False) -> list[Credential]:
    """They may overlap. A link's own `token` or `pwd` opens only that page, and counts only with `in_links`."""
    found = [Credential(*each) for each in by_shape(text)]
    for cue in _WORDS.compiled(_CUE).finditer(text):
        if re.search(r"\[redacted (?:\w+ )?$", text[max(cue.start() - 20, 0) : cue.start()]):  # our own mark
            continue
        values = [] if cue["login"] else list(_labelled(text, cue, in_links))
        if any(value.is_household for value in values):
            continue
        spans = [value.span for value in values]
        kind = "key" if cue["key"] else "password"
        # Once a label has its value, only the rest of that line may hold another, such as the old password.
        near = (
            span
            for span in _nearby(text, cue)
            if not spans or (span > spans[0] and "\n" not in text[spans[0][0] : span[0]])
        )
        found += [Credential(*span, kind) for span in (*spans, *near)]
    return found


def household_codes(text: str) -> Iterator[str]:
    """What follows the label "password" and is none, as the words around it show."""
    for cue in _WORDS.compiled(_CUE).finditer(text):
        if cue["password"]:
            yield from (text[slice(*value.span)] for value in _labelled(text, cue, False) if value.is_household)


def _labelled(text: str, label: re.Match[str], in_links: bool) -> Iterator[_Value]:
    is_password, above = bool(label["password"]), text[max(label.start() - 200, 0) : label.start()]
    before = above.rpartition("\n")[2]
    if parameter := re.search(r"://\S*[?&;#]([\w-]*)$", before):
        # Every picture of a note from Roam has a token.
        counts = _OF_AN_ACCOUNT.fullmatch(parameter[1] + label[0]) or (in_links and "alt=media" not in before)
        if counts and (value := _IN_A_LINK.match(text, label.end())) and fits(value[1], is_password, "field"):
            yield _Value(value.span(1))
        return
    is_first_row = before.lstrip().startswith("|") and not above.removesuffix(before).rstrip(" \t").endswith("|\n")
    if is_first_row and (cells := _column(text, label, before)):
        yield from (_Value(span) for span in cells if fits(text[slice(*span)], is_password, "whole field"))
        return
    for lead, pattern in _LEADS:
        between = _WORDS.compiled(pattern, re.IGNORECASE).match(text, label.end())
        if not between or not (value := _VALUE.match(text, between.end())):
            continue
        if lead == "change" and not _WORDS.compiled("(?i){changed}").search(before):
            continue
        if lead == "below" and not re.match(r"[ \t>]*(?:#+ |\*\*)|[ \t>]*$", before):
            continue
        start, end = _span(value)
        is_whole = bool(_ENDS_ITS_LINE.match(text, value.end())) or not value["bare"]
        if "\n" in between[0] and (not is_whole or text[start:end].endswith(":")):  # the next field, or a paragraph
            continue
        if between[0] == "=" and (label[0].isupper() or re.search(r"--[\w-]*$", before)):
            lead = "variable"
        elif is_whole and (lead in ("field", "below") or (lead == "speech" and not value["bare"])):
            is_sentence = lead != "field" or _WORDS.compiled("(?i){chore}[^,.;]*$").search(before)
            lead = "whole field" if is_sentence else "form"
        if fits(text[start:end], is_password, lead):
            yield _Value((start, end), is_password and _is_household(above, between[0]))
            return


def _nearby(text: str, cue: re.Match[str]) -> Iterator[tuple[int, int]]:
    """In loose speech, what looks like a credential and stands in the same paragraph as a word for one."""
    above, end = text[max(cue.start() - REACH, 0) : cue.start()], cue.end() + REACH
    above = re.sub(r"^\S+", "", above) if len(above) == REACH else above  # half a word, or half a link
    above = re.split(rf"(?m)\^sb-\w+\n|^{_TASK_LINE}.*\n|\n(?={_TASK_LINE})", above)[-1]
    start = cue.start() - len(_paragraph(above))
    is_heading = above.rpartition("\n")[2].startswith("#")
    below = re.compile(rf"\n(?:#|{_TASK_LINE}{'' if is_heading else '|$'})", re.MULTILINE).search(text, cue.end(), end)
    end = below.start() if below else end
    around = text[start:end]
    is_of_no_service = cue["key"] and not _WORDS.compiled("(?i){service}").search(around)
    if not re.search(r"\d", around) or is_of_no_service or _names_household(around):
        return
    for token in _TOKEN.finditer(text, start, end + REACH):
        value = token[0].strip("*_'[]{}<>").rstrip(".?")
        first = token.start() + token[0].find(value)
        if (
            len(value) < 8
            or token[0].startswith(("[[", "[redacted", "<", "{"))
            or token.start() >= end
            or first <= cue.start() < token.end()
        ):
            continue
        before = text[max(first - 30, 0) : first]
        if _WORDS.compiled(r"(?i)\b{names_no_password}(?: {is})?[\s:*`\"']+$").search(before) or "=" in value:
            continue
        is_paired = re.search(r"\S(?: ?/ ?|:)$", before)  # as in ana / Kettle91
        if fits(value, False, "beside") if cue["key"] else is_chosen(value, bool(cue["password"] or is_paired)):
            yield first, first + len(value)


def _span(value: re.Match[str]) -> tuple[int, int]:
    """Without quotes and emphasis, and without the punctuation of the sentence around it."""
    if not value["bare"]:
        return value.span("marked" if value["marked"] else "quoted")
    bare = value["bare"].rstrip(".,;\"'`”»}")
    bare = bare[:-1] if bare[-1:] in (")", "]") and not re.search(r"[(\[]", bare) else bare
    return value.start(), value.start() + len(bare)


def _column(text: str, label: re.Match[str], before: str) -> list[tuple[int, int]] | None:
    """The cells under a table's heading. None where the label is in no heading."""
    table = re.compile(r"[^\n]{0,500}+\n[ \t]*\|[ \t:|-]+\n((?:[ \t]*\|[^\n]*\n?)*+)").match(text, label.end())
    if not table:
        return None
    cells, cell = [], re.compile(rf"[ \t]*(?:\|[^|\n]*){{{before.count('|') - 1}}}\|[ \t]*")
    for row in re.finditer(r"[^\n]+", table[1]):
        opened = cell.match(text, table.start(1) + row.start())
        value = opened and _VALUE.match(text, opened.end())
        if value and _ENDS_ITS_LINE.match(text, value.end()) and not _names_household(row[0]):
            cells.append(_span(value))
    return cells or None


def _is_household(above: str, between: str) -> bool:
    """By the words next to the label. A label by itself is about what the lines before it are about."""
    sentence = re.split(r"[.!?]\s|\n", above)[-1]
    clause = re.split(r"[,;:(/|]|\s[-–—]\s", sentence)[-1]
    own = [word for word in re.findall(r"[\w-]*\w", clause) if not _WORDS.fullmatch("plain", word.lower())]
    if _names_household(f"{' '.join(own[-3:])} {between}"):
        return True
    is_named = own or _WORDS.compiled("(?i) {for} ").match(between)
    block = _paragraph(above).split("\n")[-5:]
    since_the_last = _WORDS.compiled("(?i){password}").split("\n".join(block))[-1]
    return not is_named and _names_household(since_the_last)


def _paragraph(above: str) -> str:
    """The last one, with its heading if that stands right above it."""
    heading = re.search(r"(?m)^#.*\n\n(?:[^#\n].*+\n?)*+\Z", above)
    return heading[0] if heading else re.split(r"\n\n|\n(?=#)", above)[-1]


def _names_household(words: str) -> bool:
    is_account = _WORDS.compiled("(?i){account}").search(words)
    return not is_account and bool(_WORDS.compiled(r"(?i)(?<![^\W_]){household}(?![a-z])").search(words))
