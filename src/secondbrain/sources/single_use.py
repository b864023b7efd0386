"""Tell an address that only shows a page from one that opening would use up, act on, or sign in with.

It is judged by its looks alone. A page that is wrongly passed over costs a search, and a link that is wrongly opened
may cancel a booking, so a doubt counts against it.
"""

import re
from itertools import pairwise
from urllib.parse import parse_qsl, unquote, urlsplit

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon

# In characters. An article's id after its title, and a video's id alone, are shorter.
SHORTEST_TOKEN, SHORTEST_TOKEN_ALONE = 16, 12
MOST_ODD_PAIRS = 0.25  # of the neighbouring letters in a word. Over half of those in a random run are odd
_WORDS = Lexicon("links")
_TRACKING = re.compile(
    r"(?i)(?:utm_\w+|\w{1,3}clid|[gw]braid|srsltid|igsh(?:id)?|si|mc_[ce]id|mkt_tok|_hs\w+|_g[al]|rcm|share_id|gad_\w+)="
)
_UUID = re.compile(r"(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_COMMIT = re.compile(r"/(?:commits?|blob|tree)/[\da-f]{40}\b")
_WORD = re.compile(r"\d{1,22}|\d{0,4}(?:[a-z]+|[A-Z]+|[a-z]*(?:[A-Z]{1,4}[a-z]{2,})+[A-Z]{0,4})\d{0,4}")
_UNSPEAKABLE = re.compile(r"[b-df-hj-np-tv-xz]{7}|[B-DF-HJ-NP-TV-XZ]{7}")


def without_tracking(url: str) -> str:
    """Such parameters say who shared a link, and change nothing on the page."""
    address, mark, fragment = url.partition("#")
    place, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    return f"{place}{'?' * bool(kept)}{kept}{mark}{fragment}"


def is_single_use(url: str) -> bool:
    try:
        parts = urlsplit(without_tracking(url))
    except ValueError:
        return True
    fragment = parts.fragment.partition(":~:")[0]  # what follows is a passage to highlight
    route, _, hidden = fragment.partition("?") if "?" in fragment or "=" not in fragment else ("", "", fragment)
    path, _, beside = unquote(_COMMIT.sub("", parts.path)).partition(";")
    pairs = parse_qsl(f"{parts.query}&{hidden}&{beside}", keep_blank_values=True)
    steps = [*(parts.hostname or "").split(".")[:-2], *path.split("/"), *(route.split("/") if "/" in route else ())]
    return (
        "@" in parts.netloc
        or any(map(_acts, steps))
        or any(map(_holds_a_token, (path, unquote(route))))
        or any(_is_personal(name, value) for name, value in pairs)
    )


def _is_personal(name: str, value: str) -> bool:
    if _WORDS.words("keys").intersection(_words(name)) or _acts(name) or _holds_a_token(name):
        return True
    if re.match(r"(?i)https?://|/", value):  # where a mail's or a portal's link leads on to
        return is_single_use(value)
    return _acts(value) or _holds_a_token(value)


def _acts(step: str) -> bool:
    """`reset-password` does, and `how-to-reset-a-router` does not."""
    said = set(_words(re.sub(r"\.[a-z]{2,4}$", "", step)))
    plain, alone = said & _WORDS.words("acting"), said & _WORDS.words("acting_alone")
    others = sum(not word.isdigit() for word in said - plain - alone - _WORDS.words("with_them"))
    return bool(plain or alone) and others <= bool(plain)


def _words(step: str) -> list[str]:
    apart = words.fold(" ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", step))))
    return _WORDS.compiled(r"\b{joined}\b").sub(lambda pair: pair[0].replace(" ", ""), apart).split()


def _holds_a_token(text: str) -> bool:
    """A run of characters that is no words, or the address of the person whom the link was made for."""
    if _UUID.search(text) or re.search(r"\w@[\w-]+\.[a-zA-Z]{2}", text.replace("/@", "/")):
        return True
    for run in re.findall(r"[A-Za-z\d_+ =-]+", text):
        pieces = re.findall(r"[A-Za-z\d]+", run)
        odd = sum(len(each) for each in pieces if not _WORD.fullmatch(each) or _is_unspeakable(each))
        if odd >= SHORTEST_TOKEN or (len(run) >= SHORTEST_TOKEN_ALONE and odd > 0.6 * len("".join(pieces))):
            return True
    return False


def _is_unspeakable(piece: str) -> bool:
    """A token in one case has the shape of a long word, or of words run together."""
    for run in re.findall(rf"[a-z]{{{SHORTEST_TOKEN_ALONE},}}|[A-Z]{{{SHORTEST_TOKEN_ALONE},}}", piece):
        odd = [first + second not in _WORDS.words("usual_pairs") for first, second in pairwise(run.lower())]
        if sum(odd) > MOST_ODD_PAIRS * len(odd):
            return True
    return bool(_UNSPEAKABLE.search(piece))
