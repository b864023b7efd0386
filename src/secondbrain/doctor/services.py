"""Models and outside services. Each one that is set up is asked a few things that change nothing."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing

from secondbrain.config import delivery, media, sources, tasks
from secondbrain.config import telegram as bot
from secondbrain.doctor.check import Finding, failure, missing_extra
from secondbrain.doctor.rehearsal import Rehearsal
from secondbrain.doctor.trials import checked
from secondbrain.errors import BrainError, RefusedError, ServiceError
from secondbrain.language.redaction import redact
from secondbrain.network import Service
from secondbrain.sources import mcp_config
from secondbrain.sources.context import Context
from secondbrain.sources.credentials import credential, would_renew
from secondbrain.sources.github_api import GitHub
from secondbrain.sources.google_credentials import sign_in
from secondbrain.sources.slack_api import Slack
from secondbrain.sources.window import stamp
from secondbrain.sources.zendesk_api import Zendesk
from secondbrain.tasks.todoist.api import Todoist
from secondbrain.telegram import Telegram
from secondbrain.workspace import Workspace

TIMEOUT_SECONDS = 10


class _Impatient(Context):
    """Someone is waiting, and a failure is an answer."""

    def service(
        self, name: str, root: str, headers: Mapping[str, str] | None = None, kind: type[Service] | None = None
    ) -> Service:
        self._services.append((kind or Service)(name, root, headers, TIMEOUT_SECONDS, attempts=1))
        return self._services[-1]


def models(workspace: Rehearsal) -> Iterator[Finding]:
    found = checked(workspace)
    for name in dict.fromkeys(job.model for job in found.jobs if job.model):
        jobs = [job for job in found.jobs if job.model == name]
        if problem := next((job.problem for job in jobs if job.problem and job.is_needed), None):
            yield failure(problem, f"Try {name} again later, or choose another: `brain config set model NAME`.")
        elif passed := ", ".join(job.job for job in jobs if not job.problem):
            yield Finding("ok", f"{name} ({'hosted' if jobs[0].hosted else 'local'}) works for {passed}")
        else:
            yield Finding(
                "warning", f"{name} cannot describe photos.", "Set vision_model to a model that sees, or to off."
            )


def telegram(workspace: Rehearsal) -> Iterator[Finding]:
    settings = workspace.settings
    if not settings[bot.TOKEN]:
        if settings[bot.ALLOWED_USERS] or "telegram" in map(str.lower, settings[delivery.DELIVER_TO]):
            yield Finding(
                "problem", "There is no token.", "Get one from @BotFather: `brain config set telegram_token`."
            )
        return

    def ask(_: Context) -> str:
        with closing(Telegram(settings, TIMEOUT_SECONDS)) as api:
            name = api.name()
            if not (users := bot.allowed_users(settings)):
                raise ServiceError(
                    f"Nobody may use {name}. Run `brain bot` and write to it to learn your id,"
                    " then `brain config set telegram_users ID`."
                )
            try:
                api.call("getChat", chat_id=users[0])
            except RefusedError:
                raise ServiceError(
                    f"{name} cannot write to user {users[0]}. Start it in Telegram, or correct the id."
                ) from None
        return name

    yield _asked(workspace, ask, bot.API_URL.key)


def deepgram(workspace: Rehearsal) -> Iterator[Finding]:
    def ask(context: Context) -> str:
        service = context.service("Deepgram", context.settings[media.DEEPGRAM_URL], {"Authorization": f"Token {key}"})
        response = service.request("GET", "v1/auth/token")
        if response.status_code in (401, 403):
            raise ServiceError("Deepgram refused the key. Set another with `brain config set deepgram_api_key`.")
        if not response.is_success:
            raise ServiceError(f"Deepgram answered {response.status_code}.")
        if not isinstance(response.json(), dict):  # a hotel's sign-in page answers 200 too
            raise ValueError
        return "The key is accepted"

    if key := workspace.settings[media.DEEPGRAM_KEY]:
        yield _asked(workspace, ask, media.DEEPGRAM_URL.key)


def todoist(workspace: Rehearsal) -> Iterator[Finding]:
    notices: list[str] = []

    def ask(_: Context) -> str:
        with closing(Todoist(Workspace(workspace.settings, notices.append))) as remote:
            remote.project_id(None)  # which gives notice of a todoist_project that is not there
        return "The token is accepted"

    if tasks.list_name(workspace.settings) == "todoist":
        found = _asked(workspace, ask, tasks.TODOIST_URL.key)
        if found.status == "ok" and notices:
            found = Finding("warning", notices[0], "Make it in Todoist, or correct todoist_project.")
        yield found


def github(workspace: Rehearsal) -> Iterator[Finding]:
    def ask(context: Context) -> str:
        if repository:
            next(GitHub(context).pages(f"repos/{repository}/commits", f"repository {repository}", per_page=1), None)
            return f"{repository} can be read"
        return f"Signed in as {next(GitHub(context).pages('user', 'user for this token'))['login']}"

    repository = workspace.settings[sources.GITHUB_REPOSITORY]
    if repository or credential(workspace, sources.GITHUB_TOKEN):
        yield _asked(workspace, ask, sources.GITHUB_URL.key)


def slack(workspace: Rehearsal) -> Iterator[Finding]:
    def ask(context: Context) -> str:
        api = Slack(context)
        url = api.call("auth.test")["url"]
        api.call("conversations.list", types="public_channel", limit=1)
        return f"Signed in to {url}"

    settings = workspace.settings
    if would_renew(workspace, sources.SLACK_TOKEN):
        yield Finding("skipped", "Not asked, since that would renew its stored token. The next question does.")
    elif credential(workspace, sources.SLACK_TOKEN):
        yield _asked(workspace, ask, sources.SLACK_URL.key)
    if settings[delivery.SLACK_WEBHOOK].startswith(("https://", "http://")):
        yield Finding("ok", "A webhook is set. It was not tried, since that would post a message")
    elif settings[delivery.SLACK_WEBHOOK] or "slack" in map(str.lower, settings[delivery.DELIVER_TO]):
        yield Finding("problem", "Reports have no webhook's address.", "Run `brain config set slack_webhook_url`.")


def zendesk(workspace: Rehearsal) -> Iterator[Finding]:
    def ask(context: Context) -> str:
        api = Zendesk(context)
        # The search that questions use: to `users/me`, a stranger is a user too.
        query = f"created>{stamp(workspace.now())}"
        if "results" not in api.get("search/export", {"query": query, "filter[type]": "ticket", "page[size]": 1}):
            raise ServiceError(f"{api.root} does not answer as Zendesk does.")
        return f"The tickets of {api.root} can be read"

    if workspace.settings[sources.ZENDESK_URL] or credential(workspace, sources.ZENDESK_TOKEN):
        yield _asked(workspace, ask, sources.ZENDESK_URL.key)


def google(workspace: Rehearsal) -> Iterator[Finding]:
    """Application Default Credentials are not looked for: the search for them asks a metadata server."""
    if credential(workspace, sources.GOOGLE_SERVICE_ACCOUNT):
        yield from [*missing_extra("google", "Reading Google Docs")] or [
            _asked(workspace, lambda context: f"Signed in as {sign_in(context)[1]}", sources.GOOGLE_TOKEN_URL.key)
        ]


def mcp(workspace: Rehearsal) -> Iterator[Finding]:
    """No server is started: it is someone else's program, and might change something."""
    fix = f"Correct {mcp_config.config_file(workspace.settings)}."
    try:
        servers = mcp_config.servers(workspace.settings)
    except BrainError as error:
        yield Finding("problem", str(error), fix)
        return
    for name, entry in servers.items():
        command = str(entry.get("command") or "")
        if not (command or entry.get("url")):
            yield Finding("problem", f"{name} has no command and no url.", fix)
        elif command and not shutil.which(command):
            program = command.partition(" -")[0]  # options that were put here by mistake may hold a key
            advice = "Install it, or give its full path as `command` and the rest as `args`."
            yield Finding("problem", f"{name} needs the program {program}.", advice)
        else:
            yield Finding("ok", f"{name} is listed, and was not started")
    if servers:
        yield from missing_extra("mcp", "Reading an MCP server")


def _asked(workspace: Rehearsal, ask: Callable[[Context], str], address_setting: str) -> Finding:
    fix = f"Check your connection and the {address_setting} setting, or try again later."
    with closing(_Impatient(workspace)) as context:
        try:
            return Finding("ok", ask(context))
        except BrainError as error:
            return failure(redact(str(error), context.tokens).text, fix)
        except (ValueError, LookupError, TypeError, AttributeError):
            return Finding("problem", "The reply is not one that this service gives.", fix)
