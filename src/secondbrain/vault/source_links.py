"""The link at the end of what we file, back to where it came from: `[[2026-03-11#^sb-4f9a1c2e7b|↗]]`."""

import re

SOURCE_LABEL = "↗"
SOURCE_LINK = re.compile(rf"\[\[[^\[\]]*\|{SOURCE_LABEL}\]\]")
ENTRY_LINK = re.compile(rf"\[\[([^\]#|]*)#\^([\w-]+)\\?\|{SOURCE_LABEL}\]\]")  # gives the note and the block id


def unlinked(text: str) -> str:
    return re.sub(f" ?{SOURCE_LINK.pattern}", "", text)
