"""What the doctor finds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from secondbrain import plugins
from secondbrain.doctor.rehearsal import Rehearsal

Status = Literal["ok", "warning", "problem", "off", "skipped"]

# Our errors name the cause, and most go on to say what to do.
_ADVICE = re.compile(
    r"(?<=[.?]) (?=(?:Add|Check|Copy|Get|Give|Install|Make|Put|Raise|Remove|Run|Set|Start|Upgrade|Use|Write) )"
)


@dataclass(frozen=True)
class Check:
    name: str
    status: Status
    detail: str
    fix: str | None  # every warning and problem has one


class Finding(NamedTuple):
    status: Status
    detail: str
    fix: str | None = None


# One that finds nothing is of a part that is not set up. A problem that comes first means that the part is unusable.
Examiner = Callable[[Rehearsal], Iterator[Finding]]


def failure(error: Exception | str, fix: str) -> Finding:
    """`fix` is for an error that gives no advice of its own."""
    detail, *advice = _ADVICE.split(str(error), maxsplit=1)
    return Finding("problem", detail, advice[0] if advice else fix)


def missing_extra(extra: str, purpose: str, status: Status = "problem") -> Iterator[Finding]:
    if not plugins.has_extra(extra):
        yield Finding(status, f"{purpose} needs the {extra} extra.", plugins.how_to_add(extra))
