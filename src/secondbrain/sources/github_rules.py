"""The requests that a question plainly makes of GitHub."""

import re

from secondbrain.config import sources
from secondbrain.language import words
from secondbrain.sources.commits import recognise_commits
from secondbrain.sources.context import Context
from secondbrain.sources.prompt import AND, WORDS, Prompt
from secondbrain.sources.source import Values

_NAME = r"[\w.-]*\w"
_FULL_NAME = rf"[a-z\d][\w-]*/{_NAME}(?![\w/])"
_NO_REPOSITORY = r"[\d/]+|{github.no_repository}"
_KINDS = {kind: rf"\b{{github.{kind}}}\b" for kind in ("commits", "issues", "pulls", "releases")}
_ANY_KIND = "|".join(_KINDS.values())
_ACTIVITY = _ANY_KIND + r"|\b{github.activity}\b"
_LINK = rf"(?:https?://)?(?:www\.)?(?<![\w.])github\.com/(?P<repo>[\w-]+/{_NAME})"
_END = r"/?(?:[?#]\S*)?(?![\w/-]|\.\w)"
_LINK_TO_ACTIVITY = (
    rf"{_LINK}/(?:(?P<page>commit|pull|issues|tree|commits)/(?P<id>[\w.-]*\w)(?:/files)?"
    rf"|(?P<list>commits|issues|pulls|releases)){_END}"
)
_PAGES = {"commit": "commits", "pull": "pulls", "tree": "commits"}


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    linked = [_linked(match) for match in prompt.take(_LINK_TO_ACTIVITY)]
    repositories = _repositories(prompt)
    if not (prompt.is_forced or prompt.has(r"github|\b{github.repo}|" + _ANY_KIND)):
        # Nothing but its slash says that "what changed in a/b" is about a repository, and not a folder of notes.
        repositories = [
            name for name in repositories if is_ready(context) and not context.has_folder(name.split("/")[0])
        ]
        if not repositories:
            return linked
    kinds = [kind for kind, pattern in _KINDS.items() if prompt.has(pattern)]
    is_mine = prompt.has(r"\b{mentions:my} (?:\w+ ){0,2}(?:{github.pulls}|{github.my_issues})\b|{did_i}")
    if not repositories:
        if linked:
            return linked
        # "My pull requests" are in every repository; other things, in the usual one.
        is_everywhere = is_mine and "pulls" in kinds and (prompt.has("github") or is_ready(context))
        usual = context.settings[sources.GITHUB_REPOSITORY]
        if is_everywhere:
            repositories, kinds = [""], [kind for kind in kinds if kind in ("issues", "pulls")]
        elif usual and prompt.asks_to_read and (prompt.is_forced or prompt.has(_ACTIVITY)):
            repositories = [usual]
    elif not (prompt.asks_to_read or prompt.has(_ACTIVITY)):
        return linked
    commits = recognise_commits(prompt)
    requests = linked
    for kind in kinds or ["commits"]:
        values = commits
        if kind in ("issues", "pulls"):
            label = "{github.pulls}" if kind == "pulls" else "{github.issue}"
            state = prompt.first(
                rf"\b({{state}}) (?:github )?{label}\b",
                rf"\b{label} (?:\w+ ){{0,3}}({{state}})\b",
            )
            values = {
                "author": "me" if is_mine else commits["author"],
                "state": WORDS.key_of("state", state.lower()) or "",
                "number": prompt.first(rf"\b{label} #?(\d{{1,9}})\b(?! ?{{github.length}})"),
            }
        elif kind == "releases":
            values = {"most": int(prompt.has(r"\b{github.latest_release}\b"))}
        requests += [{"repo": name, "kind": kind} | values for name in repositories]
    return requests


def is_ready(context: Context) -> bool:
    settings = context.settings
    return bool(
        context.token(sources.GITHUB_TOKEN) or settings[sources.GITHUB_REPOSITORY] or settings[sources.GITHUB_USER]
    )


def _linked(match: re.Match[str]) -> Values:
    page = (match["page"] or match["list"]).lower()
    key = {"commit": "sha", "pull": "number", "issues": "number"}.get(page, "branch")
    return {"repo": match["repo"], "kind": _PAGES.get(page, page), key: match["id"]}


def _repositories(prompt: Prompt) -> list[str]:
    # A bare link to a repository, with nothing asked of its activity, is a web page.
    links = prompt.take(_LINK + _END) if prompt.is_forced or prompt.has(_ACTIVITY) else []
    names = [match["repo"].removesuffix(".git") for match in links]
    quote = "[\"'“”`]?"
    one = f"{quote}{_FULL_NAME}{quote}"
    for listed in prompt.find(
        rf"{{github.before_repository}}:? ({one}(?:{AND}{one})*)(?! {{commits.branch_after_name}})",
        rf"(?<![\w/.:~-])({one}){{github.after_repository}}",
    ):
        found = re.findall(_FULL_NAME, listed, re.IGNORECASE)
        names += [name for name in found if not WORDS.compiled(_NO_REPOSITORY).fullmatch(name.lower())]
    if not names:
        owners = prompt.named("{github.owner}", r"[\w-]+")
        repositories = [
            name
            for name in prompt.named("{github.repository}", _NAME)
            if not WORDS.fullmatch("github.no_name", name.lower())
        ] or prompt.find(rf"\b{{the}} {quote}({_NAME}){quote} (?:github )?{{github.repo}}")
        names = [f"{owners[0]}/{name}" for name in repositories] if owners else []
    if not names and prompt.has("github"):
        owned = prompt.take(
            rf"\b(?!github)([\w-]+){{github.possessive}} {quote}({_NAME}){quote}"
            r" (?:github )?{github.repo_in_full}\b"
        )
        names = [f"{match[1]}/{match[2]}" for match in owned if not words.is_stop_word(match[1].lower())]
    return list(dict.fromkeys(names))
