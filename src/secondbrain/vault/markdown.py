"""The structure of Markdown as Obsidian sees it: headings, links, tags and block ids, outside code."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

CODE = "\x00"  # stands for each character of code in masked text

_INDENTED = re.compile(r"\n(?:[ \t]*|#.*)\n(?: {4}|\t)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]++(.*))?")
_UNDERLINE = re.compile(r" {0,3}(=+|-{2,})[ \t]*")
_NOT_PARAGRAPH = re.compile(r"\s*($|[-*+>|#<\x00]|\d+[.)]\s)")
_LINK = re.compile(
    r"[!\[](?<!\\.)(?:(?<=!)\[|(?<=\[))"  # `![` or `[`, put so that the search can skip to either
    r"(?:\[(?P<wiki>[^\[\]\n]{1,1000}+(?=\]\])|(?:(?!\[\[|\]\])[^\n]){1,1000})\]\]"
    r"|(?P<label>[^\[\]\n]{0,1000}+(?=\])|(?:[^\[\]\n]|\[[^\[\]\n]*\]){0,1000}+)\]"
    r"""\((?P<url><[^<>\n]*>|(?:[^\s()]++|\([^\s()]*\))++)(?: ++["'][^\n)]{0,500}["'])?\))"""
)
_DEFINITION = re.compile(
    r"(?m)^(?:[ ]{0,3}>)*+[ ]{0,3}(?P<whole>\[(?P<label>[^\^\[\]\n][^\[\]\n]{0,999})\]:[ \t]*+\n?[ \t]*+"
    r"""(?P<url><[^<>\n]*>|[^\s<\[\x00][^\s\x00]*+))(?:[ \t]++(?:".*"|'.*'|\(.*\)))?[ \t]*$"""
)
_REFERENCE = re.compile(r"\[([^\[\]\n]{1,1000})\](?!\()")
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
_TAG = re.compile(r"#(?<![^\s*~=]#)((?:[\w/-]|[\u0300-\u036f\u2600-\u27bf\U0001f000-\U0001faff\u200d\ufe0f])+)")
# Code keeps its signs, and so does a name such as `__init__.py`.
_EMPHASIS = re.compile(
    r"(?P<kept>`[^`\n]{1,500}`|(?<!\w)__[a-z_]{1,40}__(?!\w))"
    r"|(?P<sign>\*\*|==|~~|(?<!\w)__|(?<![\w*])[*_])(?=\S)(?P<inner>.{1,500}?)(?<=\S)(?P=sign)(?!\w)"
)
# A `%%` that clings to a word, as in "100%%", opens no comment beyond its line.
_COMMENT = re.compile(r"(?ms)%%[^\n]*?%%|(?<!\S)%%.*?%%|^<!--(?:(?!^<!--).)*?-->")
BLOCK_ID = re.compile(r"(?:^|[ \t])\^([A-Za-z0-9-]+)[ \t]*$", re.MULTILINE)
LIST_MARKER = re.compile(r"[ \t>]*(?:[-*+]|\d{1,9}[.)])[^\S\n]+(?:\[[^\]\n]\](?:[^\S\n]+|$))?")


class Heading(NamedTuple):
    line: int
    level: int
    text: str


class Link(NamedTuple):
    line: int
    target: str  # as written, without its `#` part; empty for a link within the note
    anchor: str  # `Heading#Sub`, `^id` or empty
    label: str
    embed: bool
    wiki: bool
    start: int  # offsets of the whole link in the note's text
    end: int
    uses: tuple[int, ...] | None = None  # for a definition, `[label]: target`: the offsets of what refers to it


def mask_code(text: str) -> str:
    """`text` with code blanked out, every offset and line in its place."""
    if not ("`" in text or "~~~" in text or _INDENTED.search(f"\n\n{text}")):
        return text
    import pyromark

    data, pieces, done = text.encode(), [], 0
    for event, span in pyromark.events_with_range(text):
        # Not `match`, which would double the time. An event is a name, or a dictionary of one name.
        is_code = "Code" in event or ("Start" in event and "CodeBlock" in event["Start"])  # type: ignore[index]
        if is_code and span["start"] >= done:
            code = data[span["start"] : span["end"]].decode()
            pieces += [data[done : span["start"]].decode(), "\n".join(CODE * len(x) for x in code.split("\n"))]
            done = span["end"]
    return "".join(pieces) + data[done:].decode()


def mask_comments(masked: str) -> str:
    """With comments blanked out as well as code."""
    return _COMMENT.sub(lambda comment: re.sub(".", CODE, comment[0]), masked)


def headings(lines: list[str], masked: list[str], first: int = 0) -> list[Heading]:
    found = []
    for index in range(first, len(lines)):
        line = masked[index]
        if "#" in line[:4] and _HEADING.fullmatch(line) and (match := _HEADING.fullmatch(lines[index])):
            title = (match[2] or "").strip()
            bare = title.rstrip("#")
            found.append(Heading(index + 1, len(match[1]), bare.strip() if bare.endswith(" ") else title))
        elif index > first and line[:2] in ("==", "--") and _UNDERLINE.fullmatch(line):
            alone = index - 1 == first or not masked[index - 2].strip()
            if alone and not _NOT_PARAGRAPH.match(masked[index - 1]):
                found.append(Heading(index, 1 if line[0] == "=" else 2, lines[index - 1].strip()))
    return found


def links(text: str, masked: str) -> list[Link]:
    """Links and embeds that point into the vault."""
    found, line, counted = [], 1, 0
    for match in _LINK.finditer(masked, max(masked.find("[") - 1, 0)) if "[" in masked else ():
        wiki = match["wiki"] is not None
        if wiki:
            address, _, label = text[match.start("wiki") : match.end("wiki")].partition("|")
            target, _, anchor = address.removesuffix("\\").partition("#")  # in a table the pipe is `\|`
        elif _SCHEME.match(address := match["url"].strip("<>")):
            continue
        else:
            target, anchor = (unquote(part) for part in address.partition("#")[::2])
            label = text[match.start("label") : match.end("label")]
        start, end = match.span()
        line, counted = line + masked.count("\n", counted, start), start
        found.append(Link(line, target.strip(), anchor.strip(), label, masked[start] == "!", wiki, start, end))
    return sorted([*found, *_definitions(text, masked)], key=lambda link: link.start) if "]:" in masked else found


def _definitions(text: str, masked: str) -> Iterator[Link]:
    """`[Ann]: thanks` is a line of a chat, so one counts only if it is referred to or names a note."""
    matches = list(_DEFINITION.finditer(masked))
    own, uses = {match.start("whole") for match in matches}, defaultdict(list)
    for use in _REFERENCE.finditer(masked) if matches else ():
        if use.start() not in own and not (masked.startswith(":", use.end()) and masked[use.start() - 1] == "\n"):
            uses[" ".join(use[1].casefold().split())].append(use.start())
    line, counted = 1, 0
    for match in matches:
        address, (start, end) = match["url"].strip("<>"), match.span("whole")
        target, anchor = (unquote(part).strip() for part in address.partition("#")[::2])
        used = tuple(uses[" ".join(match["label"].casefold().split())])
        if not _SCHEME.match(address) and (target or anchor) and (used or target.lower().endswith(".md")):
            line, counted = line + masked.count("\n", counted, start), start
            yield Link(line, target, anchor, text[slice(*match.span("label"))], False, False, start, end, used)


def tags(masked: str) -> list[str]:
    if "#" not in masked:
        return []
    lines = "\n".join([line for line in masked.split("\n") if "#" in line])
    return [tag for tag in _TAG.findall(_LINK.sub(" ", lines)) if not tag.isdigit()]


def plain(text: str) -> str:
    """One line of Markdown as a reader sees it: labels for links, and no markers."""

    if text.replace(" ", "").isalnum() or not text:
        return " ".join(text.split())

    def label(match: re.Match[str]) -> str:
        return match["label"] if match["wiki"] is None else match["wiki"].split("|")[-1].split("#^")[0]

    if marker := LIST_MARKER.match(text) or re.match(r"\s*(>\s*)+(\[![\w-]+\][+-]?)?|#{1,6} ", text):
        text = text[marker.end() :]
    text = _LINK.sub(label, BLOCK_ID.sub("", text))
    text = _EMPHASIS.sub(lambda match: match["kept"] or match["inner"], text)
    return " ".join(re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text).split())


def as_item(text: str) -> str:
    """As `inline`, for the start of a list item. It opens no checkbox, and no link that would run into ours."""
    return re.sub(r"^\[(?=.\])|\[(?=\[(?!.*\]\]))", r"\\[", inline(text))


def inline(text: str) -> str:
    """Someone's words made safe for one line of ours: they can open no comment and end in no block id."""
    text = re.sub(r"%(?=%)", "%\\\\", " ".join(text.split())).replace("<!--", "<\\!--")
    return re.sub(r"(?<!\S)\^(?=[A-Za-z0-9-]+(?!\S))", r"\\^", text)
