"""The fields that each command prints with `--json`: run it, and read the types of what it hands to the printer."""

import dataclasses
import shlex
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from secondbrain.brain.upkeep import Schedule
from secondbrain.frontends.cli import output
from secondbrain.tasks.actions import TaskChanged
from tests.release.console import brain, copy_example_vault, isolated
from tests.release.inventory import commands, name_of
from tests.support import THOUGHT

# In order, on the example vault. Each command with `--json` needs one that leaves no list of its own empty.
CALLS = f"""
init | add "{THOUGHT}" | add https://example.com/rye | add --file letter.txt
status | process | report | correct 1 p1 | goals | week
tasks | tasks add Buy ink | tasks change ink --priority 2 | tasks reschedule ink friday | tasks done ink
tasks move mulch Doing | links
tasks reopen ink | tasks cancel ink | tasks add Renew the domain | chat "Paid for the domain" | answer | answer 1 yes
learned | learned --reset | chat "New lead: Globex" | chat "add ink to the shopping list"
agenda | brief | recap | people | people Globe --merge-into Globex | deals | waiting | lists
search rollers | ask "Why did we choose cotton paper?" | verify "Orders take three weeks." | verify --batch
chat "What is the press?" | chat --history | chat --forget | brief "the mill" | related "Letterpress studio" | sources
write-entry --title Ink --content Black | edit Ink --content Blue | show Ink | context | export | import export.json
memory recall ink | memory stats | memory decay | memory pin Ink | memory touch Ink | forget Ink
dream scan | dream status | dream due | dream run --distiller-command false
dream catchup --distiller-command false | dream catchup --dry-run
health | repair | suggest links | move "Setting type by hand" Type | maps | graph | graph export
graph backlinks "Riverside Paper Mill" | graph neighbours "Letterpress studio"
graph path "Letterpress studio" 2026-02-14
log | log 1 | undo | saved add paper "Why did we choose cotton paper?" --when off | saved | saved run paper --dry-run
schedule | schedule run health | schedule install --system cron --print | config | models | index | sync | doctor
add "password: Kettle#91" | redacted | redacted NAME | redacted NAME --restore
backup status | backup on | backup | backup claim | backup off
"""
CLAIM = '{"claim": "Ink is black.", "sources": ["Ink is black."]}'


def json_fields(home):
    """Lines such as `json brain search: hits[].path str`."""
    copy_example_vault(home)
    home.write("secondbrain/goals/1-yearly.md", "## Work\n### Goal 1: Open the studio\n")
    home.write("Board.md", "---\nkanban-plugin: board\n---\n## Next\n\n- [ ] Order mulch\n\n## Doing\n")
    wanted = {name_of(found) for found in commands() if any("--json" in p.opts for p in found.command.params)}
    shapes = [("brain schedule uninstall", fields_of(get_type_hints(Schedule.uninstall)["return"]))]  # never run
    shapes.append(("brain tasks send", fields_of(TaskChanged)))  # needs a service
    with isolated(home) as patch:
        printed, to_json = [], output.to_json
        patch.setattr(output, "to_json", lambda value: printed.append(value) or to_json(value))
        (home.folder / "user" / "letter.txt").write_text("Dear Sam, the paper has come.")
        (home.folder / "user" / "export.json").write_text('{"version": 1, "entries": []}')
        for call in CALLS.strip().replace("\n", "|").split("|"):
            kept = [file.stem for file in home.settings().config_dir.glob("redacted/*.json")]
            words = [kept[0] if word == "NAME" else word for word in shlex.split(call)]
            result = brain([*words, "--json"], CLAIM)
            assert printed, f"`brain {call}` printed no JSON: {result.output}"
            name = next(name for size in (2, 1) if (name := " ".join(["brain", *words[:size]])) in wanted)
            shapes.append((name, list(_of_value(printed.pop()))))
    assert not (missing := wanted - {name for name, _ in shapes}), f"Add a call of {missing} to CALLS in {__file__}."
    lines = {f"json {name}: {path.lstrip('.')} {kind}" for name, fields in shapes for path, kind in fields}
    return {line for line in lines if not line.startswith("json brain config: settings.")}  # pinned as settings


def _of_value(value, path=""):
    if dataclasses.is_dataclass(value):
        yield from fields_of(type(value), path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _of_value(inner, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        assert value or path.startswith((".settings.", ".nodes[]")), f"{path} is empty, so its fields are unknown."
        for inner in value:
            yield from _of_value(inner, f"{path}[]")
    elif value is not None:
        yield path, type(value).__name__


def fields_of(kind, path="", within=()):
    """Each field's path and type. Going by types finds the fields of lists that happen to be empty."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in within:
        yield path, "object"
    elif dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind)
        for field in dataclasses.fields(kind):
            if field.metadata.get("json", True):
                yield from fields_of(hints[field.name], f"{path}.{field.name}", (*within, kind))
    elif is_typeddict(kind):
        for name, inner in get_type_hints(kind).items():
            yield from fields_of(inner, f"{path}.{name}", (*within, kind))
    elif origin in (Union, UnionType):
        for choice in arguments:
            yield from fields_of(choice, path, within)
    elif origin is Literal:
        yield from ((path, repr(choice)) for choice in arguments)
    elif origin is dict:
        yield from fields_of(arguments[1], f"{path}.*", within)
    elif origin is not None:
        for inner in arguments:
            yield from () if inner is ... else fields_of(inner, f"{path}[]", within)
    elif issubclass(kind, tuple):  # a named tuple, which JSON shows as a list
        for number, inner in enumerate(get_type_hints(kind).values()):
            yield from fields_of(inner, f"{path}[{number}]", within)
    else:
        assert kind.__module__ in ("builtins", "datetime", "typing"), f"What are the fields of {kind}?"
        yield path, {type(None): "null", Any: "any"}.get(kind, kind.__name__)
