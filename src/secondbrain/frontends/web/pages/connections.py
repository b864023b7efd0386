import time
from typing import Any
from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from secondbrain.errors import UsageError
from secondbrain.frontends.web.bodies import Body, Words
from secondbrain.frontends.web.replies import TheBrain, reply, set_cookie
from secondbrain.frontends.web.views import TheWords, done, page

STATE_COOKIE = "brain_state"
SIGN_IN_SECONDS = 600
MOST_ATTEMPTS = 20

router = APIRouter(prefix="/app/connections")


class Pasted(Body):
    token: str
    address: Words = ""
    user: Words = ""
    client_id: Words = ""


class Client(Body):
    client_id: Words = ""
    client_secret: Words = ""


@router.get("")
def connections(request: Request, brain: TheBrain) -> Response:
    return page(request, "connections", connections=brain.connections.listed(), origin=_origin(request))


@router.post("/{service}")
def connect(brain: TheBrain, _: TheWords, service: str, pasted: Pasted) -> Response:
    account = brain.connections.connect(service, pasted.token, pasted.address, pasted.user, pasted.client_id)
    return done(_("Connected"), account=account)


@router.delete("/{service}")
def disconnect(brain: TheBrain, _: TheWords, service: str) -> Response:
    brain.connections.disconnect(service)
    return done(_("Disconnected"))


@router.post("/{service}/sign-in")
def begin(request: Request, brain: TheBrain, service: str, client: Client) -> Response:
    redirect = f"{_origin(request)}{router.prefix}/{service}/back"
    attempt, address = brain.connections.begin_sign_in(service, redirect, client.client_id, client.client_secret)
    attempts = request.app.state.attempts
    attempts[attempt.state] = (attempt, time.monotonic() + SIGN_IN_SECONDS)
    for state in list(attempts)[:-MOST_ATTEMPTS]:
        attempts.pop(state, None)
    response = reply({"go": address})
    set_cookie(request, response, STATE_COOKIE, attempt.state, SIGN_IN_SECONDS)
    return response


@router.get("/{service}/back")
def finish(request: Request, brain: TheBrain, _: TheWords, service: str, state: str = "", code: str = "") -> Response:
    """A state works once, for a short time, and only in the browser that began the sign-in."""
    attempts: dict[str, tuple[Any, float]] = request.app.state.attempts
    found = attempts.pop(state, None) if state == request.cookies.get(STATE_COOKIE) else None
    if not found or found[0].service != service or found[1] < time.monotonic():
        raise UsageError(_("This sign-in was not begun in this browser, or is too old."))
    if not code:
        raise UsageError(
            _("The sign-in to {service} was not allowed, so nothing was connected.", service=service.title())
        )
    brain.connections.finish_sign_in(found[0], code)
    return RedirectResponse(router.prefix, 303)


def _origin(request: Request) -> str:
    """The address in the browser, which a proxy may hide. The guard has checked these headers."""
    page = urlsplit(request.headers.get("origin") or str(request.base_url))
    return f"{page.scheme}://{page.netloc}"
