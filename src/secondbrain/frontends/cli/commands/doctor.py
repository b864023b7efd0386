from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from secondbrain.errors import ConfigError
from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, safe, show, show_json, styled

if TYPE_CHECKING:
    from secondbrain.doctor import Check

_MARKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "problem": ("✗", "red"), "skipped": ("-", None)}


@click.command("doctor")
@json_option
def command(as_json: bool) -> None:
    """Check the set-up, and say how to fix each problem.

    It changes nothing, prints no key, and asks only the models and services that you have set up.
    It exits with 1 if it finds a problem, but not for a warning.
    """
    from secondbrain.brain.upkeep import Doctor

    found: Iterable[Check]
    try:
        found = open_brain().doctor.examine()
    except ConfigError as error:
        found = [Doctor.unreadable_settings(error)]
    checks = list(found if as_json else map(_shown, found))
    problems, warnings = (sum(check.status == status for check in checks) for status in ("problem", "warning"))
    if as_json:
        show_json({"ok": not problems, "checks": checks})
    else:
        if off := [check.name for check in checks if check.status == "off"]:
            show(dim(f"\nNot set up: {', '.join(off)}."))
        show(f"{count(problems, 'problem')}, {count(warnings, 'warning')}." if problems or warnings else "All is well.")
    if problems:
        raise SystemExit(1)


def _shown(check: Check) -> Check:
    if check.status in _MARKS:
        show(f"{styled(*_MARKS[check.status])} {styled(f'{check.name:<9}', bold=True)} {safe(check.detail)}")
    if check.fix:
        show(f"{'':<12}→ {safe(check.fix)}")
    return check
