"""Find credentials in text: by a vendor's shape, or by a label such as "Password:" before what is no word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("secrets")
# Where a shape has a group named `secret`, only that part goes.
_SHAPES = (
    (
        "private key",
        r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s*+(?:[\w+/=\\]{16,}+|[A-Z][\w-]+: [^\n]*))*+"
        r"(?:\s*[\w+/=\\]*\s*(?:=\S{4}\s*)?-----END [A-Z ]*-----)?",
    ),
    ("GitHub token", r"\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})"),
    ("GitLab token", r"\bglpat-[\w-]{20,}"),
    ("Slack token", r"\b(?:xox[abeprs]|xapp)-[\w-]{10,}"),
    ("Slack webhook", r"https://hooks\.slack\.com/(?P<secret>services/[\w/]{20,})"),
    ("AWS key", r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
    ("Google key", r"\b(?:AIza[\w-]{35}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{20,})"),
    ("Telegram token", r"(?<!\d)\d{6,12}:AA[\w-]{30,}"),
    ("API key", r"(?<![\w-])(?:sk-(?=[\w-]{0,200}\d)[\w-]{24,}|[sr]k_(?:live|test)_\w{16,}|(?:hf|npm|gsk)_\w{30,})"),
    ("token", r"(?<![\w-])eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]{8,}"),
    ("token", r"\b(?:Bearer|Authorization: (?:Basic|Token)) (?P<secret>(?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{15,}[\w=])"),
    ("password", r"://[^\s:/@]{0,100}:(?P<secret>[^\s/@\[<$\{][^\s/]{2,200})@(?=[\w\[])"),
    ("password", r"\bcurl\b[^\n]{0,200}? (?:-u|--user) ['\"]?[^\s:]{1,100}:(?P<secret>[^\s\[<$'\"][^\s'\"]{2,200})"),
)
_MAY_HOLD_A_SHAPE = re.compile(r"\S{15}|-----|://|curl")
_LABEL = r"(?i)(?:(?P<password>{password})|{key})(?![^\W_])"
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
    r"|[A-Za-z_][\w.:]*[(\[]|[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+$|[A-Z]+(?:_[A-Z\d]+)+$|v?\d+(?:\.\d+)+$"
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
    found = []
    for kind, pattern in _SHAPES if _MAY_HOLD_A_SHAPE.search(text) else ():
        for match in re.finditer(pattern, text):
            found.append(Credential(*match.span("secret" if "secret" in match.re.groupindex else 0), kind))
    for label in _WORDS.compiled(_LABEL).finditer(text):
        kind = "password" if label["password"] else "key"
        found += [Credential(*span, kind) for span in _labelled(text, label, in_links)]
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
    if before.lstrip().startswith("|") and (cells := _column(text, label, before)):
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
            lead = "whole field"
        if _is_secret(text[start:end], is_password, lead):
            yield from [] if is_password and _is_household(above, between[0]) else [(start, end)]
            return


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
    if lead == "whole field":
        is_number_and_word = has_digit and " " not in value and not re.match(r"\d+[-–]|\d+[A-Z]", value)
        return (not is_words and " " not in value) or len(parts) > 3 - (" " not in value) or bool(is_number_and_word)
    if lead in ("field", "speech"):
        return not is_words or (value.isdigit() and lead == "speech") or (len(parts) > 3 and "-of-" not in value)
    return not is_words and len(value) >= 8 and bool(has_digit) and not value.isupper()


def _is_jumbled(value: str) -> bool:
    """As no name is, though "KeePassXC" comes near."""
    return len(re.findall(r"[a-z][A-Z]", value)) > 2 and len(re.findall(r"[a-z]{3}", value)) < len(value) / 8


def _is_random(value: str) -> bool:
    """Unlike `report-2026-final` or `session_token_v2`, letters and digits take turns in it."""
    return (
        len(re.findall(r"\d[A-Za-z]|[A-Za-z]\d", value)) > 2 or bool(re.search(r"\d{8}", value)) or _is_jumbled(value)
    )


def _is_household(above: str, between: str) -> bool:
    """By the words next to the label. A label by itself is about what the lines before it are about."""
    sentence = re.split(r"[.!?]\s|\n", above)[-1]
    clause = re.split(r"[,;:(/|]|\s[-–—]\s", sentence)[-1]
    own = [word for word in re.findall(r"[\w-]*\w", clause) if not _WORDS.fullmatch("plain", word.lower())]
    if _names_household(f"{' '.join(own[-3:])} {between}"):
        return True
    is_named = own or _WORDS.compiled("(?i) {for} ").match(between)
    block = re.split(r"\n(?=#)|(?<!#)\n\n", re.sub(r"(?m)^(#.*)\n\n", r"\1\n", above))[-1].split("\n")[-4:]
    since_the_last = _WORDS.compiled(_LABEL).split("\n".join(block))[-1]
    return not is_named and _names_household(since_the_last)


def _names_household(words: str) -> bool:
    is_account = _WORDS.compiled("(?i){account}").search(words)
    return not is_account and bool(_WORDS.compiled(r"(?i)(?<![^\W_]){household}(?![a-z])").search(words))
