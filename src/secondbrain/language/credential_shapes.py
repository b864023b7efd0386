"""What a credential looks like, as against a word, a name, a link or a piece of code."""

import re
from collections.abc import Iterator
from typing import Literal

from secondbrain.language.lexicon import Lexicon

# How a value follows its label, the plainest first: `NAME=x`; alone after "Password:"; alone after "Change password:",
# or quoted; with more words after it; after "is"; on the next line; after "changed to"; after only a space.
Lead = Literal["variable", "form", "whole field", "field", "speech", "below", "change", "beside"]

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
    ("AWS key", r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b(?<!EXAMPLE)"),
    ("Google key", r"\b(?:AIza[\w-]{35}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{20,})"),
    ("Telegram token", r"(?<!\d)\d{6,12}:AA[\w-]{30,}"),
    ("API key", r"(?<![\w-])(?:sk-(?=[\w-]{0,200}\d)[\w-]{24,}|[sr]k_(?:live|test)_\w{16,}|(?:hf|npm|gsk)_\w{30,})"),
    (
        "API key",
        r"(?<![\w-])(?:SG\.[\w-]{16,}+\.[\w-]{16,}|(?:whsec|shpat|ntn|dop_v1|lin_api)_\w{24,}|pypi-[\w-]{50,})",
    ),
    ("token", r"(?<![\w-])eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]{8,}"),
    ("token", r"\b(?:Bearer|Authorization: (?:Basic|Token)) (?P<secret>(?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{15,}[\w=])"),
    ("password", r"://[^\s:/@]{0,100}:(?!(?i:pass(?:word)?)@)(?P<secret>[^\s/@\[<$\{][^\s/]{2,200})@(?=[\w\[])"),
    (
        "password",
        r"\b(?:curl\b[^\n]{0,200}? (?:-u|--user) ['\"]?[^\s:]{1,100}:|(?:mysql\w*|mariadb)\b[^\n]{0,200}? -p"
        r"|sshpass -p ?|redis-cli\b[^\n]{0,200}? -a )['\"]?(?P<secret>[^\s\[<$'\"][^\s'\"]{2,200})",
    ),
)
_MAY_HOLD_A_SHAPE = re.compile(r"\S{15}|-----|://| -[aup]| --user")
# A link, a path, an address, a variable, a call, a version or a block id says where the credential is, or is none.
_POINTER = re.compile(
    r"\[\[|\[[^\]]*(?:\]\(|$)|\w+://|[~.]*/\w+/|~/|[A-Z]:\\|[<{]|\$[({]|\$[A-Za-z_]+$|[$%][A-Z_\d]+%?$"
    r"|0x[\da-fA-F]{40}$|[A-Za-z_][\w.:]*[(\[]|[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+$|[A-Z]+(?:_[A-Z\d]+)+$"
    r"|v?\d+(?:\.\d+)+$|\^[\w-]+$"
)


def by_shape(text: str) -> Iterator[tuple[int, int, str]]:
    """Those that need no label: the start, the end and the kind of each."""
    for kind, pattern in _SHAPES if _MAY_HOLD_A_SHAPE.search(text) else ():
        for match in re.finditer(pattern, text):
            yield *match.span("secret" if "secret" in match.re.groupindex else 0), kind


def fits(value: str, is_password: bool, lead: Lead) -> bool:
    """Whether `value` may be a password, or else a key. The plainer the lead, the more it may look like words."""
    if not (_may_be_a_password(value, lead) if is_password else _may_be_a_key(value, lead)):
        return False
    return not (len(set(value)) < 3 or _POINTER.match(value) or _WORDS.compiled("(?i){placeholder}").search(value))


def is_chosen(value: str, is_expected: bool) -> bool:
    """A word with digits or signs added, as people make passwords. In lower case, it might be a user's name."""
    is_other = re.search(r"^[#@^-]|^[\da-f-]+$|\.[a-z]{2,4}$|^[a-z]+(?:[-_][a-z\d]+)+$", value)
    has_word = re.search(r"[^\W\d_]{3}|[!#$%&*]", value) and not value.isupper()
    is_odd = fits(value, True, "beside") or re.fullmatch(r"[A-ZА-Я][^\W\d_]{4,}_\d+", value)
    return bool(not is_other and has_word and is_odd and (is_expected or not value.islower()))


def _may_be_a_key(value: str, lead: Lead) -> bool:
    if len(value) < (20 if lead in ("beside", "change") else 15) or not re.fullmatch(r"(?a)[\w.+/~:-]+=*", value):
        return False
    # Unlike `report-2026-final` or `sessionTokenV2`, it keeps changing between digits, small letters and capitals.
    turns = len(re.findall(r"\d[A-Za-z]|[A-Za-z]\d", value))
    is_random = turns > (1 if len(value) > 23 and value.isalnum() else 2) or re.search(r"\d{8}", value)
    return bool(is_random or _is_jumbled(value)) and not _is_words(value)


def _may_be_a_password(value: str, lead: Lead) -> bool:
    if len(value) < 6 or lead == "variable":
        return len(value) >= 6 and not _WORDS.fullmatch("factory", value.lower())
    if not (value.isdigit() or re.search(r"[^\W\d_]", value)):  # such as a date
        return False
    if lead == "form" and value.isalpha() and value.islower():
        return not _WORDS.fullmatch("state", value)
    has_digit, parts = bool(re.search(r"\d", value)), len(_parts(value))
    if lead in ("form", "whole field"):
        is_count = re.match(r"\d+[-–A-Z]", value)  # as in "90-day"
        return parts > 3 if " " in value else not _is_words(value) or parts > 2 or (has_digit and not is_count)
    if lead in ("field", "speech"):
        return not _is_words(value) or (value.isdigit() and lead == "speech") or (parts > 3 and "-of-" not in value)
    return has_digit and len(value) >= 8 and not (_is_words(value) or value.isupper())


def _parts(value: str) -> list[str]:
    plain = _WORDS.compiled(r"(?i)\b{terms}\b").sub("a", value).strip("#*_(~").rstrip("*_!?)")
    return re.split(r"[-–_/'’.:, ]+", plain)


def _is_words(value: str) -> bool:
    """Words, numbers and amounts, however they are joined: `case-sensitive!`, `3-step`, `10am`."""
    return all(re.fullmatch(r"[$€£]?\d*[%+]?[^\W\d_]{0,20}", part) for part in _parts(value)) and not _is_jumbled(value)


def _is_jumbled(value: str) -> bool:
    """As no name is, though "KeePassXC" comes near."""
    return len(re.findall(r"[a-z][A-Z]", value)) > 2 and len(re.findall(r"[a-z]{3}", value)) < len(value) / 8
