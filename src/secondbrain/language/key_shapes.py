"""Credentials that are known by their shape alone, or by their place in an address or a command."""

import re
from collections.abc import Iterator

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


def by_shape(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the kind of each."""
    for kind, pattern in _SHAPES if _MAY_HOLD_A_SHAPE.search(text) else ():
        for match in re.finditer(pattern, text):
            yield *match.span("secret" if "secret" in match.re.groupindex else 0), kind
