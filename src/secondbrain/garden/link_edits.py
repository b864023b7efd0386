"""Point a link somewhere else, keeping its form, label, heading and embed mark."""

import posixpath
import re
from urllib.parse import quote

from secondbrain.garden.proposals import Edit, spliced
from secondbrain.vault import frontmatter
from secondbrain.vault.links import Resolver
from secondbrain.vault.markdown import Link
from secondbrain.vault.note import Note

_BREAKS_LINK = re.compile(r"[#|\n]|\[\[|\]\]|\]$|^\s|\s$")
_MARKDOWN_ADDRESS = re.compile(r"<[^<>\n]*>|\S+")


def is_linkable(path: str) -> bool:
    return not _BREAKS_LINK.search(path.removesuffix(".md"))


def target_for(link: Link, source: str, file: str, resolver: Resolver, relative: bool) -> str:
    """What to write for `file` in the manner of `link`. With `relative`, a path from the linking note."""
    if relative:
        target = posixpath.relpath(f"/{file}", f"/{posixpath.dirname(source)}")
        if not target.startswith("../") and (link.target.startswith("./") or resolver.resolve(target, source) != file):
            target = f"./{target}"
    elif "/" in link.target:
        target = "/" * link.target.startswith("/") + file
    else:
        target = resolver.shortest(file) + ".md" * file.endswith(".md")
    bare = target.removesuffix(".md")
    keeps_extension = link.target.lower().endswith(".md") or resolver.resolve(bare, source) != file
    return target if keeps_extension else bare


def relink(
    note: Note, link: Link, target: str | None = None, anchor: str | None = None, label: str = ""
) -> Edit | None:
    """`label` is added where the link has none. None if the new link would damage the note's properties."""
    written = note.text[link.start : link.end]
    if link.wiki:
        opening = 2 + link.embed
        address, pipe, old_label = written[opening:-2].partition("|")
        if pipe and address.endswith("\\"):
            address, pipe = address[:-1], "\\|"
        old_target, mark, old_anchor = address.partition("#")
        if label and not pipe and not link.embed:
            pipe, old_label = pipe_for(note, link.line), label
        before, after = written[:opening], f"{pipe}{old_label}]]"
    else:
        opening = link.embed + len(link.label) + 3
        match = _MARKDOWN_ADDRESS.search(written if link.uses is not None else written[:-1], opening)
        assert match is not None
        opening = match.start()
        angled = match[0].startswith("<")
        old_target, mark, old_anchor = match[0][angled : len(match[0]) - angled].partition("#")
        before, after = written[: opening + angled], written[match.end() - angled :]
        unsafe = "[%<>]" if angled else r"[%<>()\s\"':]"
        target, anchor = (part and re.sub(unsafe, lambda char: quote(char[0]), part) for part in (target, anchor))

    def edit(escape: dict[int, str]) -> Edit:
        new_target = old_target if target is None else target.translate(escape)
        new_anchor = old_anchor if anchor is None else anchor.translate(escape)
        text = f"{before}{new_target}{mark}{new_anchor}{after}"
        return Edit(note.path, link.line, note.text, link.start, link.end, text)

    if link.line > note.properties.lines:
        return edit({})
    # A quoted property cannot hold its own quotation mark as it is.
    for escape in ({}, {ord("'"): "''"}, {ord('"'): '\\"'}):
        if note.properties.problem or not frontmatter.read(spliced(note.text, [edit(escape)])).problem:
            return edit(escape)
    return None


def pipe_for(note: Note, line: int) -> str:
    """In a table a bare pipe would end the cell."""
    for text in reversed(note.lines[note.properties.lines : line]):
        if "|" not in text:
            break
        if text.lstrip(" \t>").startswith("|") or re.fullmatch(r"[ \t>|:]*-[ \t|:-]*", text):
            return "\\|"
    return "|"
