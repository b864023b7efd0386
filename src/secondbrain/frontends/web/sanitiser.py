"""The last word on what a note may put in the page."""

import re

import nh3
from markupsafe import Markup

# A note may write these as HTML too.
PLAIN_TAGS = frozenset(
    "b blockquote br center cite code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i ins kbd li mark ol p pre s"
    " small span strong sub summary sup table tbody td th thead tr u ul".split()
)
WEB_ADDRESS = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_OUR_ADDRESS = re.compile(r"/app/(?:notes/|files/|search\?)|#note-")
_ATTRIBUTES = {
    "*": {"class", "title"},
    "a": {"href"},
    "audio": {"src", "controls", "preload"},
    "details": {"open"},
    "div": {"id"},
    "img": {"src", "alt", "width", "loading"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "video": {"src", "controls", "preload"},
}


def sanitise(html: str, remote_images: bool) -> Markup:
    def allowed(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":
            return value if WEB_ADDRESS.match(value) or _OUR_ADDRESS.match(value) else None
        if attribute == "src":
            is_asked_for = remote_images and tag == "img" and WEB_ADDRESS.match(value)
            return value if is_asked_for or value.startswith("/app/files/") else None
        return value

    tags = {*PLAIN_TAGS, *_ATTRIBUTES} - {"*"}
    return Markup(nh3.clean(html, tags, attributes=_ATTRIBUTES, attribute_filter=allowed, id_prefix="note-"))
