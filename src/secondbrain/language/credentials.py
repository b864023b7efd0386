"""Find credentials in text: by a vendor's shape, by a label such as "Password:", or by standing near such a word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from secondbrain.language.key_shapes import by_shape
from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("secrets")
REACH = 120  # characters on either side of a cue
_CUE = r"(?i)(?:(?P<password>{password})|(?P<key>{key})|(?<![^\W_])(?P<login>{login}))(?![^\W_])"
_TOKEN = re.compile(r"\w+://\S+|\[\[.*?\]\]|\[redacted[^\]]*\]|[~.]?/\S*/\S+|[^\s:/|,;()\"`“”«»]+")
_MARKS = r"[*_`\"'\]~]{0,4}"  # that close a label: **Password**, "password", [password]
# What may lie between a label and its value, in the order in which each is tried.
_WHOSE = r"(?: \([^()\n]{1,40}\)| {for}(?: [^\s:=|]{1,40}(?<![.!?])){1,5}?)?"
_BELOW = r"[ \t]*\n(?:[ \t>]*\n)?(?:[ \t>]*```\w*\n)?[ \t>]*(?:[-*+] )?"
_LEADS = (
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
# A link, a path, an address, a variable or a call says where the credential is.
_POINTER = re.compile(
    r"\[\[|\[[^\]]*(?:\]\(|$)|\w+://|[~.]*/\w+/|~/|[A-Z]:\\|[<{]|\$[({]|\$[A-Za-z_]+$|[$%][A-Z_\d]+%?$"
    r"|0x[\da-fA-F]{40}$|[A-Za-z_][\w.:]*[(\[]|[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+$|[A-Z]+(?:_[A-Z\d]+)+$|v?\d+(?:\.\d+)+$"
)
_IN_A_LINK = re.compile(r"=([^\s&#)>\]\"']*[^\s&#)>\]\"'.,])")
_OF_AN_ACCOUNT = re.compile(r"(?i)(?:api|access|auth|refresh|private|client)[_-]?(?:key|token|secret)|password")
_ENDS_ITS_LINE = re.compile(r"[ \t]*(?:$|[|,;]|[#^]|\\$)", re.MULTILINE)


class Credential(NamedTuple):
    start: int
    end: int
    kind: str


def find(text: str, in_links: bool = False) -> list[Credential]:
    """They may overlap. A link's own `token` or `pwd` opens one booking or one meeting, and counts only with `in_links`."""
    found = [Credential(*each) for each in by_shape(text)]
    for cue in _WORDS.compiled(_CUE).finditer(text):
        spans = [] if cue["login"] else list(_labelled(text, cue, in_links))
        kind = "key" if cue["key"] else "password"
        found += [Credential(*span, kind) for span in spans or _nearby(text, cue)]
    return found


def _labelled(text: str, label: re.Match[str], in_links: bool) -> Iterator[tuple[int, int]]:
    is_password, above = bool(label["password"]), text[max(label.start() - 200, 0) : label.start()]
    before = above.rpartition("\n")[2]
    if parameter := re.search(r"://\S*[?&;#]([\w-]*)$", before):
        # Every picture of a note from Roam has a token.
        counts = _OF_AN_ACCOUNT.fullmatch(parameter[1] + label[0]) or (in_links and "alt=media" not in before)
        if counts and (value := _IN_A_LINK.match(text, label.end())) and _is_secret(value[1], is_password, "field"):
            yield value.span(1)
        return
    is_first_row = before.lstrip().startswith("|") and not above.removesuffix(before).rstrip(" \t").endswith("|\n")
    if is_first_row and (cells := _column(text, label, before)):
        yield from (span for span in cells if _is_secret(text[slice(*span)], is_password, "whole field"))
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
            # "Change password: tomorrow" is a sentence.
            lead = (
                "form"
                if lead == "field" and not _WORDS.compiled("(?i){chore}[^,.;]*$").search(before)
                else "whole field"
            )
        if _is_secret(text[start:end], is_password, lead):
            yield from [] if is_password and _is_household(above, between[0]) else [(start, end)]
            return


def _nearby(text: str, cue: re.Match[str]) -> Iterator[tuple[int, int]]:
    """In loose speech, what looks like a credential and stands in the same paragraph as a word for one."""
    above, end = text[max(cue.start() - REACH, 0) : cue.start()], cue.end() + REACH
    above = re.sub(r"^\S+", "", above) if len(above) == REACH else above  # half a word, or half a link
    start = cue.start() - len(_paragraph(above))
    is_heading = above.rpartition("\n")[2].startswith("#")
    below = re.compile(r"\n#" if is_heading else r"\n[\n#]").search(text, cue.end(), end)
    end = below.start() if below else end
    around = text[start:end]
    is_of_no_service = cue["key"] and not _WORDS.compiled("(?i){service}").search(around)
    if not re.search(r"\d", around) or is_of_no_service or _names_household(around):
        return
    for token in _TOKEN.finditer(text, start, end + REACH):
        value = token[0].strip("*_'").rstrip(".?")
        first = token.start() + token[0].find(value)
        if token.start() >= end or first <= cue.start() < token.end():
            continue
        before = text[max(first - 30, 0) : first]
        if _WORDS.compiled(r"(?i)\b{names_no_password}(?: {is})?[\s:*`\"']+$").search(before) or "=" in value:
            continue
        is_paired = re.search(r"\S(?: ?/ ?|:)$", before)  # as in ana / Kettle91
        if _is_secret(value, False, "beside") if cue["key"] else _is_chosen(value, bool(cue["password"] or is_paired)):
            yield first, first + len(value)


def _is_chosen(value: str, is_expected: bool) -> bool:
    """A word with digits or signs added, as people make passwords. In lower case, it might as well be a user's name."""
    is_other = re.search(r"^[#@^-]|^[\da-f-]+$|\.[a-z]{2,4}$|^[a-z]+(?:[-_][a-z\d]+)+$", value)
    has_word = re.search(r"[^\W\d_]{3}|[!#$%&*]", value) and not value.isupper()
    is_odd = _is_secret(value, True, "beside") or re.fullmatch(r"[A-ZА-Я][^\W\d_]{4,}_\d+", value)
    return bool(not is_other and has_word and is_odd and (is_expected or not value.islower()))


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


def _is_secret(value: str, is_password: bool, lead: str) -> bool:
    """The plainer the lead, the less the value may look like words."""
    if _POINTER.match(value) or _WORDS.compiled("(?i){placeholder}").search(value) or len(set(value)) < 3:
        return False
    parts = re.split(
        r"[-–_/'’.:, ]+", _WORDS.compiled(r"(?i)\b{terms}\b").sub("a", value).strip("#*_(~").rstrip("*_!?)")
    )
    is_words = all(re.fullmatch(r"[$€£]?\d*[%+]?(?:[^\W\d_]{0,20})", part) for part in parts) and not _is_jumbled(value)
    has_digit, has_letter = re.search(r"\d", value), re.search(r"[^\W\d_]", value)
    if not is_password:
        is_long = len(value) >= (20 if lead in ("beside", "change") else 15)
        return is_long and not is_words and bool(re.fullmatch(r"[\w.+/=~:-]+", value, re.ASCII)) and _is_random(value)
    if len(value) < 6 or (lead != "variable" and not has_letter and not value.isdigit()):
        return False
    if lead == "variable":
        return True
    if lead == "form" and value.isalpha() and value.islower():
        return not _WORDS.fullmatch("state", value)
    if lead in ("whole field", "form"):
        is_number_and_word = has_digit and " " not in value and not re.match(r"\d+[-–]|\d+[A-Z]", value)
        return (not is_words and " " not in value) or len(parts) > 3 - (" " not in value) or bool(is_number_and_word)
    if lead in ("field", "speech"):
        return not is_words or (value.isdigit() and lead == "speech") or (len(parts) > 3 and "-of-" not in value)
    return not is_words and len(value) >= 8 and bool(has_digit) and not value.isupper()


def _is_jumbled(value: str) -> bool:
    """As no name is, though "KeePassXC" comes near."""
    return len(re.findall(r"[a-z][A-Z]", value)) > 2 and len(re.findall(r"[a-z]{3}", value)) < len(value) / 8


def _is_random(value: str) -> bool:
    """Unlike `report-2026-final` or `sessionTokenV2`, it keeps changing between digits, small letters and capitals."""
    turns = len(re.findall(r"\d[A-Za-z]|[A-Za-z]\d", value))
    return (
        turns > 2
        or bool(re.search(r"\d{8}", value))
        or _is_jumbled(value)
        or (turns > 1 and len(value) > 23 and value.isalnum())
    )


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
