"""YAML as text, lists and mappings, within limits. `01234` and `12:30` stay as written.

Values are built from the parser's events, so that a limit is met before the work that it guards against is done.
"""

import re
from dataclasses import dataclass, field
from typing import Any

MAX_NESTING = 100
MAX_ALIASED_CHARACTERS = 100_000  # that all aliases together stand for; whoever walks the values pays for each copy
_TOO_DEEP = f"YAML values nest deeper than {MAX_NESTING} levels"
# What Obsidian itself writes: keys with a line of text or a list of such lines. No sign in them is YAML's own.
_TEXT = r"""(?:"[^"\\\n]*+"|'[^'\n]*+'|\w(?:[^:# \n]++|:(?=[^ \n])|(?<! )#| ++(?=[^ \n]))*+)"""
_USUAL_ENTRY = re.compile(
    rf"(\w[\w-]{{0,99}}+):(?: ++({_TEXT}) *+\n| ++\[((?:\w[\w ./-]*+(?:, *+(?=\w))?)*+)\] *+\n"
    rf"| *+\n((?:( *+)-(?: ++{_TEXT})? *+\n(?:\5-(?: ++{_TEXT})? *+\n)*+)?))"
)


@dataclass
class _Node:
    value: Any = None
    size: int = 1  # in characters, with aliases written out
    height: int = 0
    anchor: str | None = None
    children: list[Any] = field(default_factory=list)


def load(source: str, first_line: int = 1) -> Any:
    """None for an empty document. Raises `ValueError`, with the cause."""
    return _usual(source) or _parsed(source, first_line)


def _usual(source: str) -> dict[str, Any] | None:
    """Most properties can be read without the parser, in a quarter of its time. None if these cannot."""
    if not source.replace("\n", "").isprintable():
        return None
    values: dict[str, Any] = {}
    done = 0
    while entry := _USUAL_ENTRY.match(source, done):
        key, text, in_brackets, listed, _ = entry.groups()
        if listed:
            values[key] = [_unquoted(line.strip()[1:].lstrip()) for line in listed.splitlines()]
        elif in_brackets is not None:
            values[key] = [item.strip() for item in in_brackets.split(",") if item]
        else:
            values[key] = _unquoted(text or "")
        done = entry.end()
    return values if done == len(source) else None


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in "\"'" else text


def _parsed(source: str, first_line: int = 1) -> Any:
    import yaml

    try:
        return _build(yaml.parse(with_plain_spaces(source), getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.YAMLError as error:
        if "nesting depth" in str(error):  # libyaml looks ahead, and may meet its own, higher limit first
            raise ValueError(_TOO_DEEP) from error
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + first_line}" if mark else ""
        is_tab = mark and source[mark.index : mark.index + 1] == "\t"
        cause = "indent with spaces, not tabs" if is_tab else getattr(error, "problem", None) or "unreadable text"
        raise ValueError(f"broken YAML{place}: {cause}") from error


def with_plain_spaces(source: str) -> str:
    """Text pasted from a web page has a no-break space after a key's colon."""
    return re.sub("(?m)^( *+(?:- )?[\\w-]++:)\u00a0", r"\1 ", source) if "\u00a0" in source else source


def _build(events: Any) -> Any:
    import yaml

    root = _Node()
    opened, anchors, aliased = [root], dict[str, _Node](), 0
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(event.value, len(event.value) + 1, 0, event.anchor)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append(_Node(height=1, anchor=event.anchor))
            _check_depth(len(opened) - 1)
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node = opened.pop()
            node.value = _mapping(node.children) if isinstance(event, yaml.MappingEndEvent) else node.children
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise yaml.MarkedYAMLError(problem="found undefined alias", problem_mark=event.start_mark)  # type: ignore[arg-type]
            node = anchors[event.anchor]
            _check_depth(len(opened) - 1 + node.height)
            if (aliased := aliased + node.size) > MAX_ALIASED_CHARACTERS:
                raise ValueError(f"YAML aliases stand for more than {MAX_ALIASED_CHARACTERS:,} characters")
        else:
            continue
        if node.anchor:
            anchors[node.anchor] = node
        parent = opened[-1]
        parent.children.append(node.value)
        parent.size, parent.height = parent.size + node.size, max(parent.height, node.height + 1)
    if len(root.children) > 1:
        raise ValueError("broken YAML: there is more than one document")
    return root.children[0] if root.children else None


def _check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise ValueError(_TOO_DEEP)


def _mapping(children: list[Any]) -> dict[str, Any]:
    if not all(isinstance(key, str) for key in children[::2]):
        raise ValueError("broken YAML: a key is not text, as in an unquoted {{variable}}")
    return dict(zip(children[::2], children[1::2], strict=True))
