"""The /timezone command. A server's clock is rarely its owner's."""

import re
import zoneinfo
from datetime import datetime

from secondbrain.bot.store import Store
from secondbrain.config import Settings, core
from secondbrain.frontends.telegram.step import Step
from secondbrain.language.styled import literal
from secondbrain.workspace import Workspace


def describe(step: Step) -> str:
    name = step.workspace.settings[core.TIMEZONE]
    return step.say("zone" if name else "no zone", f"{step.workspace.now():%H:%M}", literal(name))


def change(step: Step, words: str) -> None:
    if not words:
        return step.reply(
            describe(step) + (f" {step.say('how to zone')}" if step.workspace.settings[core.TIMEZONE] else "")
        )
    if (zone := _named(words)) is None:
        return step.reply(f"{step.say('bad zone', literal(words[:60]))} {step.say('how to zone')}")
    step.workspace.settings.save(core.TIMEZONE.key, zone)
    step.store.choose("timezone", zone)
    restore(step.workspace, step.store)
    return step.reply(describe(step))


def restore(workspace: Workspace, store: Store) -> None:
    """A zone chosen in the chat wins over TZ, which a container or a server sets for everything that it runs."""
    settings = workspace.settings
    if (zone := store.choice("timezone")) and settings.origin(core.TIMEZONE) not in (None, str(settings.config_file)):
        workspace.settings = Settings({core.TIMEZONE.key: zone}, settings.as_environment())


def _all_year_at(offset: str) -> str | None:
    """Only whole hours have zones of their own."""
    seasons = [datetime(datetime.now().year, month, 1) for month in (1, 7)]
    for zone in sorted(zoneinfo.available_timezones()):
        if all(f"{day.replace(tzinfo=zoneinfo.ZoneInfo(zone)):%z}" == offset for day in seasons):
            return zone
    return None


def _named(words: str) -> str | None:
    """`Europe/Berlin`, `new york` or `UTC+3`."""
    wanted = "_".join(words.lower().split())
    if offset := re.fullmatch(r"(?:utc|gmt)?_?([+-])_?0?(\d\d?)(?::?00)?", wanted):
        wanted = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"  # these names have the sign reversed
    elif offset := re.fullmatch(r"(?:utc|gmt)?_?([+-])_?0?(\d\d?):?(30|45)", wanted):
        return _all_year_at(f"{offset[1]}{offset[2]:0>2}{offset[3]}")
    zones = sorted(zoneinfo.available_timezones() - {"localtime"}, key=lambda zone: (zone.lower() != wanted, zone))
    return next((zone for zone in zones if wanted in (zone.lower(), zone.lower().rpartition("/")[2])), None)
