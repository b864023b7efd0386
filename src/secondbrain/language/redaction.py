"""Recognise credentials, so that they are neither stored nor sent to a model."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from secondbrain.language.lexicon import Lexicon

_WORDS = Lexicon("secrets")
_MIXED = r"(?=[^\s\"']{0,200}[\d_!@#$%^&*+=])(?=[^\s\"']{0,200}[^\W\d_])"  # unlike a word of prose, or a number
# Every picture of a note from Roam has a token, which opens that picture alone. HTML and Markdown may escape the `&`.
_NOT_OF_A_PICTURE = r"(?<!\?alt=media&token)(?<!\?alt=media&amp;token)(?<!\?alt=media\\&token)"
# Every match of `_PATTERNS` has one of these. Plain prose has none, and is spared reading and compiling them.
_MAY_HOLD_ONE = rf"\S{{15}}|-----|://|(?=\S{{6}}){_MIXED}"
# Where a pattern has a group named `secret`, only that part goes.
_PATTERNS = (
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
    ("token", rf"\b(?:Bearer|Authorization: (?:Basic|Token)) (?P<secret>{_MIXED}[\w.~+/=-]{{16,}})"),
    ("password", r"://[^\s:/@]{0,100}:(?P<secret>[^\s/@\[]{3,200})@"),
    (
        "password",
        r"(?i){password}(?: {for}(?: \S{1,40}){1,3}?)?[\"']?"
        rf"(?: ?[:=] ?| {{is}} | [-—] )[\"']?(?P<secret>(?!\[|https?:){_MIXED}[^\s\"']{{5,}}[^\s\"'.,;])",
    ),
    (
        "key",
        rf"(?i)(?:{{key}}|token{_NOT_OF_A_PICTURE})"
        r"[\"']?(?: ?[:=] ?| {is} )[\"']?"
        r"(?P<secret>(?=[\w.+/=-]{0,200}\d)[A-Za-z0-9][\w.+/=-]{14,}[\w=])",
    ),
)


class Redacted(NamedTuple):
    text: str
    found: list[str]  # the kind of each credential that was taken out

    @property
    def notice(self) -> str:
        return notice_of(self.found)


def notice_of(kinds: list[str]) -> str:
    return f"Redacted what looked like a credential: {', '.join(dict.fromkeys(kinds))}." if kinds else ""


def redact(text: str, known: Iterable[str] = ()) -> Redacted:
    """`known` are secrets to take out whatever they look like, such as the keys in the settings."""
    found: list[str] = []
    for secret in known:
        if len(secret) >= 8 and secret in text:
            found.append("key")
            text = text.replace(secret, "[redacted key]")
    for kind, pattern in _PATTERNS if re.search(_MAY_HOLD_ONE, text) else ():
        pieces, done = [], 0
        for match in _WORDS.compiled(pattern).finditer(text):
            start, end = match.span("secret" if "secret" in match.re.groupindex else 0)
            pieces += [text[done:start], f"[redacted {kind}]"]
            found.append(kind)
            done = end
        text = "".join(pieces) + text[done:]
    return Redacted(text, found)
