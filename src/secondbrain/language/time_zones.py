"""A time zone that is named after a time: "3pm EST", "15:00 по Москве"."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo

from secondbrain.language import lexicon
from secondbrain.language.due_pieces import Piece
from secondbrain.language.wordings import plain, wordings

UNCLEAR = "unclear"  # IST is India's, Ireland's and Israel's
_REACH = 40


def zone_after(text: str, position: int, languages: tuple[str, ...]) -> Piece | None:
    """In capitals the usual language's names count in any other. In small letters "est" and "cet" are French."""
    following = text[position : position + _REACH]
    if not re.match(r",? \(?[^\W\d]", following):
        return None
    if re.match(r",? \(?[A-Z]{2,4}\b", following):
        languages = tuple(dict.fromkeys((*languages, lexicon.USUAL)))
    elif languages[1:]:
        languages = tuple(code for code in languages if code != lexicon.USUAL)
    own = wordings("zones", languages)
    found = own.compiled(r",? (\()?(?P<name>{zone})(?: ?(?P<hours>[+-]\d\d?))?(?!\w|:\d)(?(1)\))").match(
        plain(following)
    )
    if not found:
        return None
    name = own.key_of("zone", found["name"]) or UNCLEAR
    if found["hours"]:
        name = found["hours"] if name == "UTC" else UNCLEAR
    return Piece(position, position + found.end(), {"zone": name})


def localised(day: date, clock: time, zone: str, now: datetime) -> datetime:
    """On the clock of `now`, which without a zone of its own is the system's."""
    return datetime.combine(day, clock, _zone(zone)).astimezone(now.tzinfo).replace(tzinfo=None)


def _zone(name: str) -> tzinfo:
    if name[0] in "+-":
        return timezone(timedelta(hours=int(name)))
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except zoneinfo.ZoneInfoNotFoundError:
        raise ValueError(f"{name} is no time zone") from None
