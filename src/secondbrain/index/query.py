"""What was typed into a search: words, "phrases", -exclusions and filters. Nothing is a syntax error."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from secondbrain.encoding import clean
from secondbrain.errors import UsageError

MAX_QUERY_CHARACTERS = 10_000

_PART = re.compile(
    r"""(?P<minus>(?<!\S)-(?=[^\s\d-]))?(?:
        (?<![^\s-])(?P<operator>tag|path|file|kind):(?:"(?P<quoted>[^"]+)"|(?P<bare>[^\s"]+))
        | (?<![^\s-])\[(?P<key>[^\[\]:\s][^\[\]:]{0,60}):(?P<value>[^\[\]]*)\](?![\](])
        | (?<![^\s-])\#(?P<tag>[\w/-]*[^\W\d][\w/-]*)
        | (?<!\w)["“«„](?P<phrase>[^"“”«»„]+)["”»“]
        | (?P<word>[^\s"“«„]+)
    )""",
    re.VERBOSE | re.IGNORECASE,
)


class Condition(NamedTuple):
    """`field` is tag, path, file, kind, or a property's name in brackets."""

    field: str
    value: str
    negated: bool = False
    is_alternative: bool = False  # typed after OR: either this or the one before must hold


@dataclass
class Query:
    text: str  # the words to rank by, those of the phrases among them
    phrases: list[str] = field(default_factory=list)  # each must stand in a hit
    without: list[str] = field(default_factory=list)  # none may stand in a hit's note
    conditions: list[Condition] = field(default_factory=list)
    since: date | None = None
    until: date | None = None
    as_of: date | None = None  # later notes are not yet written, and have replaced nothing
    by_meaning: bool = False  # too, even where the user has not asked for vectors
    is_question: bool = False  # its words are seldom slips, and are better missed than swapped for others
    with_documents: bool = False  # and drawings; a question always has them
    project: str = ""  # other projects' memory comes after this one's

    def __post_init__(self) -> None:
        _check_length(self.text)
        self.text = clean(self.text)
        self.with_documents |= self.is_question


def parse(typed: str) -> Query:
    _check_length(typed)
    query = Query("", with_documents=True)
    ranked: list[str] = []
    before: list[str] = []  # what each earlier part was: a filter, OR, or anything else
    for part in _PART.finditer(clean(typed)):
        conditions = _conditions(part)
        if conditions:
            if before[-2:] == ["filter", "OR"] and not (part["minus"] and len(conditions) > 1):
                conditions[0] = conditions[0]._replace(is_alternative=True)
                ranked.pop()
            query.conditions += conditions
        elif part["minus"]:
            query.without.append(part["phrase"] or part["word"])
        else:
            ranked.append(part["phrase"] or part["word"] or part["tag"])
            if part["phrase"]:
                query.phrases.append(part["phrase"])
        before.append("filter" if conditions else "OR" if part[0] == "OR" else "")
    query.text = " ".join(ranked)
    return query


def _conditions(part: re.Match[str]) -> list[Condition]:
    negated = bool(part["minus"])
    if part["operator"]:
        return [Condition(part["operator"].lower(), part["quoted"] or part["bare"], negated)]
    if part["key"]:  # `[status:draft OR done]` wants one of its values, and with a minus none
        key, *values = (text.strip(' "') for text in (part["key"].lower(), *part["value"].split(" OR ")))
        return [Condition(f"[{key}]", value, negated, n > 0 and not negated) for n, value in enumerate(values)]
    return [Condition("tag", part["tag"], negated)] if negated and part["tag"] else []


def _check_length(text: str) -> None:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise UsageError(f"The query has {len(text):,} characters; the limit is {MAX_QUERY_CHARACTERS:,}.")
