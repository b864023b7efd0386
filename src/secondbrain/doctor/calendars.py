"""The user's calendars. Each is read afresh, and no copy is kept."""

from collections.abc import Iterator
from datetime import timedelta

from secondbrain.agenda import ics
from secondbrain.agenda.calendars import calendars, fetch, left_out
from secondbrain.doctor.check import Finding
from secondbrain.doctor.rehearsal import Rehearsal
from secondbrain.errors import BrainError

DAYS = 30


def readable(workspace: Rehearsal) -> Iterator[Finding]:
    today = workspace.today()
    for calendar in calendars(workspace):
        try:
            found = ics.read(fetch(workspace, calendar), today, today + timedelta(days=DAYS), workspace.local)
        except BrainError as error:
            fix = "Check its path or address, and set the list again with `brain config set calendars`."
            yield Finding("problem", f"{calendar.name}: {error}", fix)
            continue
        if found.left_out:
            yield Finding(
                "warning", left_out(calendar.name, found), "Correct them in the program that keeps the calendar."
            )
        else:
            yield Finding("ok", f"{calendar.name}, events in the next {DAYS} days: {len(found.events)}")
