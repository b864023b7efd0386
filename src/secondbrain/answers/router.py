"""From a question to requests of sources: as the caller says, else by rules, else as a model proposes."""

import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from secondbrain import plugins
from secondbrain.answers import mentions, question_parts
from secondbrain.answers.reach import Reach
from secondbrain.config import sources as config
from secondbrain.errors import ConfigError, UsageError
from secondbrain.sources.context import Context
from secondbrain.sources.git import subjects_in
from secondbrain.sources.prompt import Prompt
from secondbrain.sources.source import BaseArguments, Dated, Source, Values, load, own_fields, validate
from secondbrain.workspace import Workspace

VAULT = "vault"
# The names of the tools in SecondBrain, which SB_TOOLS_FORCE may hold, by how they start.
_OTHER_NAMES = {"notes": VAULT, "public": "web", "url": "web", "upload": "file", "google": "google_docs"}


@dataclass(frozen=True)
class Request:
    source: str
    arguments: BaseArguments
    chosen_by: str  # you, rules or the model's name
    trusted: bool

    def __str__(self) -> str:
        """As `--source` takes it."""
        return self._written(self.arguments.model_dump(exclude_defaults=True))

    @property
    def place(self) -> str:
        """Without its period."""
        return self._written(_undated(self.arguments.model_dump(exclude_defaults=True)))

    def _written(self, values: Values) -> str:
        pairs = []
        for name, value in values.items():
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            pairs.append(f"{name}={shlex.quote(f'{value:g}' if isinstance(value, float) else text)}")
        return " ".join([self.source, *pairs])


@dataclass
class Route:
    requests: list[Request] = field(default_factory=list)
    with_vault: bool = False
    notices: list[str] = field(default_factory=list)


class Router:
    def __init__(self, workspace: Workspace, question: str, reach: Reach, may_use_model: bool = True) -> None:
        if len(question) > mentions.MAX_QUESTION_LENGTH:
            raise UsageError(f"The question is longer than {mentions.MAX_QUESTION_LENGTH:,} characters.")
        self._workspace, self._reach, self._may_use_model = workspace, reach, may_use_model
        self._text = question_parts.without_style(question)
        self._today = workspace.today()
        self._context = Context(workspace, reach.trusted, reach.uploads)
        self._route = Route()

    def route(self) -> Route:
        """With no requests, the question is for the notes alone."""
        reach, route, settings = self._reach, self._route, self._workspace.settings
        for upload in reach.uploads:
            self._add("file", {"path": upload.name}, "you")
        if chosen := reach.sources or (() if reach.uploads else settings[config.FORCE_SOURCE]):
            for text in chosen:
                self._as_told(text)
            return route
        names = mentions.named(self._text, settings)
        wants_commits = not reach.uploads and mentions.is_about_commits(self._text)
        if wants_commits and settings[config.GIT_REPOSITORY] and "git" not in names:
            names = [name for name in names if name != "file"]  # "which commits changed setup.json?"
        if mentions.is_about_notes(self._text) and not wants_commits:
            if not (reach.uploads or mentions.wants_notes_too(self._text, settings)):
                return route
            route.with_vault = bool(re.search(mentions.NOTES, self._text.lower()))
        prompt = self._prompt(is_forced=False)
        unclear = [name for name in names if not self._by_rules(name, prompt)]
        if wants_commits and not route.requests and not prompt.has("github"):
            return self._own_commits()
        # The rules of one source may have used the very words that mention another, as in a link.
        if not route.requests and (ready := [name for name in unclear if self._is_ready(name)]):
            if self._by_model(ready, self._prompt(is_forced=False)):
                route.with_vault = True  # a model's guess must not hide what the notes say
            else:
                route.notices.append(f'Answered from your notes. To read {ready[0]}, add --source "{ready[0]} …".')
        elif route.requests:
            for name in unclear:
                is_named = prompt.has(rf"\b{name.replace('_', ' ')}\b(?!\.com)") and name not in ("file", "git", "web")
                if is_named and not (self._is_ready(name) and self._by_model([name], prompt)):
                    route.notices.append(f"Did not read {name}: the question does not say what to read there.")
        return route

    def guess(self) -> Route:
        """For a question that names no source: what a model chooses among those that are set up."""
        ready = []
        for name in plugins.names("sources"):
            with suppress(ConfigError):  # one that is broken was not asked for; `brain sources` reports it
                # On the command line git is always ready, in whatever folder the user happens to be.
                ready += [name] * (name != "git" and self._is_ready(name))
        if ready:
            self._by_model(ready, self._prompt(is_forced=False))
        return self._route

    def request(self, name: str, values: Values, chosen_by: str) -> Request:
        """Adds the question's period, unless `values` has its own."""
        source = load(name)
        if issubclass(source.Arguments, Dated):
            if self._reach.since:
                since = self._reach.since - getattr(source, "LAG", timedelta())
                values = _undated(values) | {"since": since.isoformat()}
            elif values == _undated(values):
                subject = str(values.get(next(iter(own_fields(source)), ""), ""))  # such as the channel
                values = values | question_parts.period_near(self._text, self._today, [subject, name.partition("_")[0]])
            if self._reach.until:
                values = values | {"until": self._reach.until.isoformat()}
        if name == "git" and not values.get("sha"):
            values = {"about": subjects_in(question_parts.without_periods(self._text, self._today))} | values
        return Request(name, validate(name, source.Arguments, values), chosen_by, self._reach.trusted)

    def _own_commits(self) -> Route:
        """The question names no repository, so it means the usual one, if there is one."""
        if self._workspace.settings[config.GIT_REPOSITORY]:
            self._by_rules("git", self._prompt(is_forced=True))
        else:
            self._route.notices.append(
                "Answered from your notes. To read commits, run `brain ask` in a repository, or set git_repository."
            )
        return self._route

    def _add(self, name: str, values: Values, chosen_by: str) -> None:
        request = self.request(name, values, chosen_by)
        if not any(replace(other, chosen_by=chosen_by) == request for other in self._route.requests):
            self._route.requests.append(request)

    def _as_told(self, text: str) -> None:
        name, values = parse_source(text)
        prompt = self._prompt(is_forced=True)
        if name == VAULT:
            self._route.with_vault = True
        elif _undated(values) or not (self._by_rules(name, prompt, values) or self._by_model([name], prompt)):
            self._add(name, values, "you")

    def _by_rules(self, name: str, prompt: Prompt, period: Values | None = None) -> bool:
        recognise = getattr(load(name), "recognise", None)
        found = recognise(prompt, self._context) if recognise else []
        for values in found:
            self._add(name, {key: value for key, value in values.items() if value} | (period or {}), "rules")
        return bool(found)

    def _by_model(self, names: list[str], prompt: Prompt) -> bool:
        from secondbrain.answers.source_proposals import propose
        from secondbrain.models import ModelError, model_for

        model = model_for(self._workspace, "routing") if self._may_use_model else None
        if model is None:
            return False
        before = len(self._route.requests)
        try:
            proposed, refusals = propose(model, names, prompt, self._context)
        except ModelError as error:
            self._route.notices.append(f"No source was chosen. {error}")
            return False
        for name, values in proposed:
            try:
                self._add(name, values, model.name)
            except UsageError as error:
                refusals.append(f"Refused a request of {model.name}. {error}")
        self._route.notices += refusals
        return len(self._route.requests) > before

    def _is_ready(self, name: str) -> bool:
        return name not in ("web", "file") and is_ready(load(name), self._context)

    def _prompt(self, is_forced: bool) -> Prompt:
        return Prompt(self._text, bool(question_parts.period_near(self._text, self._today)), is_forced)


def is_ready(source: Source, context: Context) -> bool:
    return bool(source.is_ready(context)) if hasattr(source, "is_ready") else True


def parse_source(text: str) -> tuple[str, Values]:
    """`slack channel=general days=3`, or with a bare value for the source's first argument: `slack general`."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        first, *rest = lexer
    except ValueError:
        raise UsageError(f"Cannot read the source {text!r}. Write it as NAME key=value, with quotes closed.") from None
    name = source_name(first)
    if name == VAULT and rest:
        raise UsageError("The source vault takes no arguments.")
    values: Values = {}
    for word in rest:
        pair = re.fullmatch(r"([\w-]+)=(.*)", word, re.DOTALL)
        key, value = pair.groups() if pair else (next(iter(own_fields(load(name))), word), word)
        if key in values:
            raise UsageError(f"{name} is given {key} twice. Put a value that has spaces in quotes.")
        values[key] = value
    return name, values


def source_name(typed: str) -> str:
    known = {re.sub(r"[\W_]", "", name.lower()): name for name in (VAULT, *plugins.names("sources"))}
    plain = re.sub(r"[\W_]", "", typed.lower())
    starts = {start: name for start, name in (known | _OTHER_NAMES).items() if name != "git"}
    name = known.get(plain) or next((name for start, name in starts.items() if plain.startswith(start)), None)
    if name is None:
        raise UsageError(f"There is no source {typed!r}. There are: {', '.join(known.values())}.")
    return name


def _undated(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in Dated.model_fields}
