"""The text of a filed note: the user's template if they have one, around their own words."""

import re
from dataclasses import replace
from functools import cached_property

from secondbrain.language import words
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.reports.items import Filed
from secondbrain.runs.changes import ChangeSet
from secondbrain.understanding import titles
from secondbrain.understanding.context import Context
from secondbrain.understanding.intents import KINDS
from secondbrain.vault import entries, frontmatter, markdown, sections
from secondbrain.vault.escapes import escape
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.note import Note
from secondbrain.vault.obsidian import text_in
from secondbrain.vault.templates import Filling, fill

MAX_RELATED = 3
MAX_TAGS = 6
LEAST_LIKENESS = 0.2
_VARIABLE = re.compile(r"(?i)\{\{\s*(title|content|description|source)\s*\}\}")


class Notes:
    """Use it within `index.steady()`."""

    def __init__(self, known: Context, changes: ChangeSet) -> None:
        self._changes = changes
        self._known = known
        self._workspace = known.workspace

    def text(self, item: Filed, path: str, source: str, content: str) -> str:
        text, related = self._template(item, path), self._related(replace(item, quote=content), path)
        description = self._description(replace(item, quote=content))
        values = {
            "title": item.title,
            "description": description,
            "source": source,
            "content": titles.plain(content),
        }
        head = frontmatter.read(text).lines
        # A title with a colon in it must not break the template's YAML.
        properties: dict[str, frontmatter.Value | None] = {
            key.strip(): _fill(value.strip(" \"'"), values)
            for key, _, value in (line.partition(":") for line in text.split("\n")[:head])
            if _VARIABLE.search(value) and key[:1].isalpha()
        }
        quoted = entries.with_id(escape(content), item.id)
        lines = text.split("\n")
        body = _with_content("\n".join(lines[head:]))
        body = _fill(body, {key: markdown.inline(value) for key, value in values.items()} | {"content": quoted})
        text = "\n".join([*lines[:head], body])
        own, resolver = frontmatter.read(text), self._workspace.index.resolver()
        properties |= {
            "date": str(item.at.date()),
            "type": item.kind,
            "description": description,
            "tags": list(dict.fromkeys([*own.list("tags"), *self._tags(item)])),
            "source": source or None,
        }
        if related:
            properties["related"] = [*own.list("related"), *map(resolver.wikilink, related)]
        return frontmatter.update(text, properties)

    def _template(self, item: Filed, place: str) -> str:
        """With its dates filled in."""
        vault = self._workspace.vault
        chosen = text_in(vault.obsidian.file("templates.json"), "folder").strip("/")
        folders = [vault.root / folder for folder in (chosen, self._workspace.layout.path("templates")) if folder]
        files = [file for folder in folders for file in sorted(folder.glob("*.md"))]
        for name in (item.kind, "thought"):
            for file in files:
                inside = file.is_file() and file.resolve().is_relative_to(vault.root)
                if inside and re.fullmatch(rf"(?:template[ _-]*)?{name}s?(?:[ _-]*template)?", file.stem.lower()):
                    path = file.relative_to(vault.root).as_posix()
                    filling = Filling(place, "{{title}}", item.at, self._workspace.layout.locales[0])
                    filled = fill(vault.read(path), filling, ("content", "description", "source"))
                    if filled.left_out:
                        self._workspace.notify_once(f"Only Obsidian can fill in all of {path}. The rest is left out.")
                    return filled.text
        return ""

    def _related(self, item: Filed, place: str) -> list[str]:
        goal = self._known.goal(item.goal)
        alike = [
            found.path
            for found in self._workspace.index.similar(f"{item.title}\n{item.quote}", 50)
            if found.score >= LEAST_LIKENESS and len(found.words) > 1 and found.path in self._titles
        ]
        if not self._workspace.is_private(place):
            alike = [path for path in alike if not self._workspace.is_private(path)]  # a name can tell enough
        # A correction has just removed the note that this one replaces.
        alike = [path for path in alike if path != item.path and self._changes.read_bytes(path)][:MAX_RELATED]
        return list(dict.fromkeys(filter(None, [item.client, goal.path if goal else None, *alike])))

    def _description(self, item: Filed) -> str:
        """More of what was said; failing that, when it was said and which goal it serves."""
        adds = set(words.content_stems(item.description)) - set(words.content_stems(item.title))
        if said := (item.description if adds else titles.beyond(item.title, item.quote)):
            return shorten(said, titles.DESCRIPTION_LENGTH)
        say = Messages("reports", language_of(item.quote))
        text = say("noted", kind=say(item.kind).capitalize(), day=say.dated(item.at.date(), "long day pattern"))
        if item.goal:
            text += say("noted_goal", goal=item.goal)
        return shorten(text, titles.DESCRIPTION_LENGTH)

    def _tags(self, item: Filed) -> list[str]:
        """Besides those given, the vault's own tags whose words were said."""
        said = set(words.content_stems(item.quote))
        usual = [tag for tag, stems in self._vault_tags.items() if stems and stems <= said]
        given = [item.kind, *markdown.tags(item.quote), *(label.replace(":", "/") for label in item.labels)]
        return list(dict.fromkeys([*given, *usual[: max(0, MAX_TAGS - len(given))]]))

    @cached_property
    def _titles(self) -> dict[str, str]:
        """Of the notes worth a link: not days, and not the lists that we keep."""
        memory = self._workspace.layout.path("MEMORY.md")
        return {
            note.path: note.title
            for note in self._workspace.index.notes()
            if note.kind != "daily" and note.path != memory and not note.properties.text(OWNER_PROPERTY)
        }

    @cached_property
    def _vault_tags(self) -> dict[str, set[str]]:
        tags = sorted({tag for note in self._workspace.index.notes() if note.kind != "daily" for tag in note.tags})
        return {
            tag: set(words.content_stems(tag.replace("_", " "))) for tag in tags if len(tag) > 2 and tag not in KINDS
        }


def _with_content(body: str) -> str:
    """A template's body, with a title, and with one paragraph of its own for the user's words."""
    place = re.compile(r"(?i)\{\{\s*content\s*\}\}")
    if not any(heading.level == 1 for heading in Note("", body).headings):
        body = "# {{title}}\n\n" + body.lstrip("\n")
    before, *after = place.split(body) if place.search(body) else re.split(r"(?m)(?=^#{2,6} )", body, maxsplit=1)
    rest = "".join(after).strip("\n")
    return sections.append(before.rstrip(" >"), "{{content}}\n") + (f"\n{rest}\n" if rest.strip() else "")


def _fill(text: str, values: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda match: values[match[1].lower()], text)
