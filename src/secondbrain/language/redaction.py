"""Put a mark in the place of each credential."""

import re
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from secondbrain.language import credentials
from secondbrain.language.credentials import Credential

Keep = Callable[[str, str], str]  # stores a kind and a value, and gives the name by which to ask for them
MARK = re.compile(r"\[redacted [A-Za-z ]+? ([b-z]{6,})\]")  # of a credential that was kept


class Redacted(NamedTuple):
    text: str
    found: list[str]  # the kind of each credential that was taken out

    @property
    def notice(self) -> str:
        return notice_of(self.found)


def notice_of(kinds: list[str]) -> str:
    return f"Redacted what looked like a credential: {', '.join(dict.fromkeys(kinds))}." if kinds else ""


def redact(
    text: str, known: Iterable[str] = (), keep: Keep | None = None, in_links: bool = False, spared: Container[str] = ()
) -> Redacted:
    """`known` are secrets to take out whatever they look like, such as the keys in the settings.

    `spared` are the opposite.
    """
    found = [
        Credential(*match.span(), "key")
        for secret in known
        if len(secret) >= 8 and secret in text
        for match in re.finditer(re.escape(secret), text)
    ]
    found += [each for each in credentials.find(text, in_links) if text[each.start : each.end] not in spared]
    joined: list[Credential] = []
    for each in sorted(found, key=lambda each: each.start):
        if joined and each.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(each.end, joined[-1].end))
        else:
            joined.append(each)
    pieces, done = [], 0
    for start, end, kind in joined:
        pieces += [
            text[done:start],
            f"[redacted {kind} {keep(kind, text[start:end])}]" if keep else f"[redacted {kind}]",
        ]
        done = end
    return Redacted("".join(pieces) + text[done:], [each.kind for each in joined])
