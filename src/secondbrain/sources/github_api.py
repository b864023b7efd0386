"""GitHub's REST API: pages, rate limits and refusals."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import httpx

from secondbrain.config import sources
from secondbrain.errors import ServiceError
from secondbrain.network import Service, json_body, retry_after
from secondbrain.sources.context import Context
from secondbrain.sources.replies import Pages, refusal

SECONDARY_LIMIT_SECONDS = 60
_SET_TOKEN = "`brain config set github_token`"


class _Throttled(Service):
    def wait_asked(self, response: httpx.Response) -> float | None:
        if response.status_code not in (403, 429):
            return super().wait_asked(response)
        if (asked := retry_after(response.headers)) is not None:
            return asked
        reset = response.headers.get("x-ratelimit-reset", "")
        if response.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
            return max(int(reset) - time.time(), 0) + 1
        return SECONDARY_LIMIT_SECONDS if "secondary rate limit" in response.text.lower() else None


class GitHub:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._token = context.token(sources.GITHUB_TOKEN)
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        self._service = context.service("GitHub", context.settings[sources.GITHUB_URL], headers, _Throttled)

    def pages(self, path: str, what: str, **query: object) -> Iterator[Any]:
        """The body of each page. `what` names the thing, for when there is none."""
        pages = Pages("GitHub")
        params = {name: value for name, value in query.items() if value} or None
        while path:
            response = self._service.request("GET", path, params=params)
            data = json_body(response, "GitHub")
            if response.status_code == 409 and "empty" in str(data.get("message")).lower():
                return
            if not response.is_success:
                raise self._explain(response, str(data.get("message", "")), what)
            yield data
            path, params = pages.next(response.links.get("next", {}).get("url")), None

    def items(self, path: str, what: str, **query: object) -> Iterator[Any]:
        for page in self.pages(path, what, per_page=100, **query):
            yield from page

    def login(self, name: str) -> str:
        """`me` is the user."""
        if name.lower().lstrip("@") != "me":
            return name.lstrip("@")
        if login := self._context.settings[sources.GITHUB_USER]:
            return login
        advice = "Say who you are with `brain config set github_user NAME`."
        if not self._token:
            raise ServiceError(f"GitHub has no token to know you by. Set one with {_SET_TOKEN}. Or: {advice}")
        try:
            return str(next(self.pages("user", "user for this token"))["login"])
        except ServiceError as error:
            raise ServiceError(f"{error} {advice}") from None

    def _explain(self, response: httpx.Response, said: str, what: str) -> ServiceError:
        status = response.status_code
        if status == 401:
            return ServiceError(f"GitHub refused the token: it is wrong or has expired. Set another with {_SET_TOKEN}.")
        if status in (403, 429) and (wait := self._service.wait_asked(response)) is not None:
            when = self._context.local(datetime.fromtimestamp(time.time() + wait, UTC))
            advice = "" if self._token else f" A token raises it: {_SET_TOKEN}."
            return ServiceError(f"GitHub's rate limit is used up until {when:%H:%M}.{advice}")
        if status == 403:
            needed = response.headers.get("x-accepted-github-permissions") or "read access"
            return ServiceError(f"GitHub refused the {what}: {said.rstrip('.')}. Give the token {needed}.")
        if status == 404:
            advice = "that the token can see it" if self._token else f"for a private one set a token with {_SET_TOKEN}"
            return ServiceError(f"GitHub has no {what}. Check the name, and {advice}.")
        return refusal(response, "GitHub", said)
